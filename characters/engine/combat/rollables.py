"""This module lists the numbers that a combatant can roll against, by key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from characters.engine.attacks import Attack
from characters.engine.defenses import ActiveDefense
from characters.engine.lines import AttributeLine, SkillLine
from characters.engine.numbers import Number, Remark
from characters.engine.vitals import Vitals
from rules.book import Ritual, Skill, Spell
from rules.names import slug_of

INITIATIVE = "initiative"
BACKFIRE_FROM = 95


class Scores(Protocol):
    """These are the lines that rolls are made on. A Sheet has them, and so has a Profile."""

    @property
    def attributes(self) -> Mapping[str, AttributeLine]: ...
    @property
    def trainable(self) -> Mapping[str, SkillLine]: ...
    @property
    def vitals(self) -> Vitals: ...
    @property
    def attacks(self) -> Sequence[Attack]: ...
    @property
    def active_defenses(self) -> Sequence[ActiveDefense]: ...
    @property
    def spells(self) -> Sequence[Spell]: ...
    @property
    def rituals(self) -> Sequence[Ritual]: ...


@dataclass(frozen=True, kw_only=True)
class Rollable:
    """A rollable is a number on the sheet that a check can be made against."""

    title: str
    number: Number
    # What a fumble improves.
    skill: Skill | None = None
    on_damage: tuple[Remark, ...] = ()
    needs: int = 0
    fails_from: int = 100
    # What someone else's effect must name to bear on the roll, and on its damage.
    targets: tuple[str, ...] = ()
    damage_targets: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class AttackRoll(Rollable):
    """An attack roll is a rollable that deals damage with a weapon."""

    attack: Attack


@dataclass(frozen=True, kw_only=True)
class CastingRoll(Rollable):
    """A casting roll is a rollable that casts a spell or performs a ritual."""

    spell: Spell


def rollables(sheet: Scores) -> dict[str, Rollable]:
    """Return them by key: "initiative", "attribute:str", "skill:stealth", "attack:ID"..."""
    targets = (INITIATIVE, *_of_check("agi"))
    first = Rollable(title="Initiative", number=sheet.vitals.initiative, targets=targets)
    found = {INITIATIVE: first}
    for slug, line in sheet.attributes.items():
        found[f"attribute:{slug}"] = Rollable(
            title=line.attribute.name, number=line.check, targets=_of_check(slug)
        )
    for slug, row in sheet.trainable.items():
        found[f"skill:{slug}"] = Rollable(
            title=row.skill.name, number=row.score, skill=row.skill, targets=_of_skill(row.skill)
        )
    found |= {f"attack:{attack.id}": _attack(attack) for attack in sheet.attacks}
    found |= {f"spell:{spell.slug}": _casting(sheet, spell) for spell in sheet.spells}
    return found | {f"ritual:{ritual.slug}": _casting(sheet, ritual) for ritual in sheet.rituals}


def reactions(sheet: Scores) -> dict[str, ActiveDefense]:
    """Return them by key: "dodge", "block", and "parry:long-sword" for each weapon."""
    return {
        f"parry:{slug_of(active.using)}" if active.kind == "parry" else active.kind: active
        for active in sheet.active_defenses
    }


def reaction_roll(active: ActiveDefense) -> Rollable:
    under = _of_skill(active.style) if active.style else _of_check("agi")
    return Rollable(
        title=active.name, number=active.target, skill=active.style, targets=(active.kind, *under)
    )


def casting_roll(sheet: Scores) -> Rollable:
    targets = ("casting", *_of_check("ins"))
    return Rollable(title="Casting", number=sheet.vitals.casting, targets=targets)


def _of_check(attribute: str) -> tuple[str, ...]:
    return f"check:{attribute}", "checks"


def _of_skill(skill: Skill) -> tuple[str, ...]:
    return f"skill:{skill.slug}", "skills"


def _attack(attack: Attack) -> AttackRoll:
    figures = [number for number in (attack.damage, attack.critical_damage) if number]
    return AttackRoll(
        title=attack.weapon.name,
        number=attack.target,
        skill=attack.style,
        on_damage=tuple(remark for number in figures for remark in number.all_remarks),
        targets=("attack", *_of_skill(attack.style)),
        damage_targets=("damage", "critical-damage") if figures else (),
        attack=attack,
    )


def _casting(sheet: Scores, spell: Spell) -> CastingRoll:
    return CastingRoll(
        title=spell.name,
        number=sheet.vitals.casting,
        needs=spell.dos,
        fails_from=BACKFIRE_FROM if isinstance(spell, Ritual) else 100,
        targets=("casting", *_of_check("ins")),
        spell=spell,
    )
