"""This module derives Defense, and the three active defenses: Dodge, Parry and Block."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from characters.engine.attacks import Attack
from characters.engine.build import Build
from characters.engine.influences import Influences
from characters.engine.lines import AttributeLine, SkillLine
from characters.engine.numbers import Number, Part, number, total, within
from characters.engine.possessions import Possession, slot_of
from characters.engine.talents import abilities
from rules.book import RANGED_STYLES, SHIELDS, Item, Skill
from rules.effects import Underlay, UseAttribute


@dataclass(frozen=True)
class Defense:
    """Defense is what comes off the damage of each hit, with the share of each thing worn."""

    total: Number
    armor: int
    helmet: int
    shield: int
    # What the last part of the total adds to keep it from falling below 0.
    floor: int = 0

    @property
    def other(self) -> int:
        """Talents, and whatever else is not worn."""
        return self.total.value - self.armor - self.helmet - self.shield


@dataclass(frozen=True)
class ActiveDefense:
    """An active defense is a Dodge, Parry or Block, with its target number."""

    kind: Literal["dodge", "parry", "block"]
    target: Number
    outcome: str
    # The weapon or shield that it is made with, and the style that a fumble would improve.
    using: str = ""
    style: Skill | None = None
    # What a success takes off the damage, before DoS.
    takes_off: int = 0
    # What the character lacks to make it.
    lacking: str = ""
    # A Parry on an attribute is for melee alone, and this takes its place against a ranged attack.
    at_range: "ActiveDefense | None" = None

    @property
    def name(self) -> str:
        return self.kind.capitalize()


def defense(build: Build, influences: Influences, gear: list[Possession]) -> Defense:
    worn = {slot_of(p.item): p.item for p in gear if p.equipped}

    def piece(slot: str) -> list[Part]:
        return [Part(worn[slot].name, worn[slot].defense)] if slot in worn else []

    armor = _body_armor(worn.get("armor"), worn.get("underlay"))
    unslotted = [
        Part(p.item.name, p.item.defense) for p in gear if p.applies and not slot_of(p.item)
    ]
    parts = [*armor, *piece("helmet"), *piece("shield"), *piece("greaves"), *unslotted]
    parts += influences.parts("defense")
    parts = [part for part in parts if part.amount] or armor[:1]
    held = within(parts, None if build.switches.negative_defense else 0)
    return Defense(
        number("Defense", held, influences.remarks("defense")),
        armor=total(armor),
        helmet=total(piece("helmet")),
        shield=total(piece("shield")),
        floor=total(held) - total(parts),
    )


def active_defenses(
    build: Build,
    influences: Influences,
    gear: list[Possession],
    attributes: Mapping[str, AttributeLine],
    skills: Mapping[str, SkillLine],
    attacks: list[Attack],
) -> list[ActiveDefense]:
    able = abilities(build)

    def lacking(kind: str, means: object, need: str) -> str:
        return "Needs its talent." if kind not in able else "" if means else need

    dodge = ActiveDefense(
        "dodge",
        rolled_on("Dodge", attributes["agi"].check, influences, "dodge"),
        "Success: no damage.",
        lacking=lacking("dodge", True, ""),
    )
    shield = next((p.item for p in gear if p.equipped and p.item.kind == "shield"), None)
    block = ActiveDefense(
        "block",
        rolled_on("Block", skills[SHIELDS].score, influences, "block"),
        "Success: DoS off the damage. Failure: half damage.",
        using=shield.name if shield else "",
        style=skills[SHIELDS].skill,
        lacking=lacking("block", shield, "Needs a shield in hand."),
    )
    parries = list(_parries(influences, attributes, skills, attacks, lacking("parry", True, "")))
    unarmed = ActiveDefense(
        "parry",
        number("Parry", []),
        "Success: weapon damage + DoS off the damage.",
        lacking=lacking("parry", parries, "Needs a melee weapon in hand."),
    )
    return [dodge, *(parries or [unarmed]), block]


def rolled_on(label: str, base: Number, influences: Influences, target: str) -> Number:
    """A roll that is another check under its own name, with its own modifiers."""
    parts = [Part(base.label.removesuffix(" check"), base.value), *influences.parts(target)]
    return number(label, within(parts, 0), influences.remarks(target), base.all_remarks)


def best_check(
    usual: Number, what: str, influences: Influences, attributes: Mapping[str, AttributeLine]
) -> Number:
    others = [i.effect.attribute for i in influences.of_kind(UseAttribute) if i.effect.what == what]
    return max([usual, *(attributes[slug].check for slug in others)], key=lambda n: n.value)


def _body_armor(armor: Item | None, under: Item | None) -> list[Part]:
    outer = armor or under
    parts = [Part(outer.name, outer.defense) if outer else Part("No armor", 0)]
    if armor and under:
        layer = next(effect for effect in under.effects if isinstance(effect, Underlay))
        both = max(armor.defense, under.defense, min(armor.defense + layer.amount, layer.limit))
        parts.append(Part(under.name, both - armor.defense))
    return parts


def _parries(
    influences: Influences,
    attributes: Mapping[str, AttributeLine],
    skills: Mapping[str, SkillLine],
    attacks: list[Attack],
    lacking: str,
) -> Iterator[ActiveDefense]:
    """Yield a Parry for each melee weapon held, in its better style."""
    melee = [a for a in attacks if a.is_held and a.style.slug not in RANGED_STYLES]
    by_skill = sorted(melee, key=lambda attack: skills[attack.style.slug].score.value)
    for attack in reversed({attack.weapon.name: attack for attack in by_skill}.values()):
        in_style = skills[attack.style.slug].score
        check = best_check(in_style, "parry", influences, attributes)
        takes_off = attack.damage.value if attack.damage else 0
        parry = ActiveDefense(
            "parry",
            rolled_on("Parry", in_style, influences, "parry"),
            f"Success: {takes_off} + DoS off the damage.",
            using=attack.weapon.name,
            style=attack.style,
            takes_off=takes_off,
            lacking=lacking,
        )
        if check is not in_style:
            target = rolled_on("Parry", check, influences, "parry")
            parry = replace(parry, target=target, style=None, at_range=parry)
        yield parry
