"""This module derives the sheet's attacks: from weapons, from talents and unarmed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from characters.engine.build import Build
from characters.engine.influences import Influences, WeaponIdentity
from characters.engine.lines import AttributeLine, SkillLine
from characters.engine.numbers import Number, Part, Remark, number, tens_digit_of, within
from characters.engine.possessions import Possession
from rules.book import Item, Skill
from rules.effects import GiveAttack, Scale, UseAttribute
from rules.names import slug_of


@dataclass(frozen=True)
class Attack:
    """An attack is one weapon used in one style, with its target number and damage."""

    # Tells this line from every other on the sheet.
    id: str
    weapon: Item
    style: Skill
    target: Number
    # DoS is added in play. A net has no damage at all.
    damage: Number | None
    critical_damage: Number | None
    range: int | None
    # False for a fist, a claw or a bash.
    is_held: bool

    @property
    def weapon_key(self) -> str:
        """Return the id of the possession, or else the weapon's slug."""
        return self.id.rpartition(":")[0]

    @property
    def second_target(self) -> int:
        return self.target.value // 2

    @property
    def strength(self) -> tuple[int, int]:
        """Return its target number and then its damage, by which attacks are ranked."""
        return self.target.value, self.damage.value if self.damage else 0


def attack_lines(
    build: Build,
    influences: Influences,
    gear: list[Possession],
    attributes: Mapping[str, AttributeLine],
    skills: Mapping[str, SkillLine],
) -> list[Attack]:
    held = {p.id: p.item for p in gear if p.equipped}
    innate = {slug: item for slug, item in build.book.items.items() if item.innate}
    given: dict[str, Item] = {}
    for item in _given_weapons(influences, gear):
        # Of two of one name, that with a note of a limit gives way.
        if item.slug not in given or not item.text:
            given[item.slug] = item
    return [
        attack_line(influences, key, weapon, skills[style], attributes, is_held=key in held)
        for key, weapon in (held | given | innate).items()
        for style in weapon.styles
        if style in skills
    ]


def _given_weapons(influences: Influences, gear: list[Possession]) -> Iterator[Item]:
    shield = next((p.item for p in gear if p.equipped and p.item.kind == "shield"), None)
    for influence in influences.of_kind(GiveAttack):
        given = influence.effect
        text = given.text
        if given.damage != "shield":
            damage = given.damage
        elif shield:
            damage = shield.defense
        else:
            damage, text = 0, "Needs a shield in hand."
        yield Item(
            slug=slug_of(given.name),
            name=given.name,
            text=text,
            kind="weapon",
            styles=(given.style,),
            damage=damage,
        )


def attack_line(
    influences: Influences,
    key: str,
    weapon: Item,
    style: SkillLine,
    attributes: Mapping[str, AttributeLine],
    is_held: bool,
) -> Attack:
    this = WeaponIdentity(key, (weapon.slug, slug_of(weapon.name)))

    def figure(label: str, target: str, parts: list[Part], *extra: Remark) -> Number:
        shared = influences.remarks(target)
        own = [r for r in influences.remarks(target, weapon=this) if r not in shared]
        inherited = shared + style.score.all_remarks if target == "attack" else shared
        parts = within(parts + influences.parts(target, weapon=this), 0)
        return number(f"{weapon.name} {label}", parts, (*own, *extra), inherited)

    tools = _tool_remarks(influences, style, attributes) if weapon.tool else ()
    target = figure("attack", "attack", [Part(style.skill.name, style.score.value)], *tools)
    damage = critical = None
    if weapon.damage is not None:
        damage = figure("damage", "damage", [Part(weapon.name, weapon.damage)])
        digit = tens_digit_of(style.skill.name, style.score.value)
        critical = figure(
            "critical damage", "critical-damage", [Part("damage", damage.value), digit]
        )
    return Attack(
        id=f"{key}:{style.skill.slug}",
        weapon=weapon,
        style=style.skill,
        target=target,
        damage=damage,
        critical_damage=critical,
        range=_range(influences, weapon),
        is_held=is_held,
    )


def _tool_remarks(
    influences: Influences, style: SkillLine, attributes: Mapping[str, AttributeLine]
) -> Iterator[Remark]:
    """Say what a tool's attack would gain by using another attribute."""
    divisor = 1 if style.trained else 2
    usual = attributes[style.skill.attribute].score.value // divisor
    for influence in influences.of_kind(UseAttribute):
        other = attributes[influence.effect.attribute]
        gain = other.score.value // divisor - usual
        if influence.effect.what == "tool-attack" and gain > 0:
            text = f"+{gain} by using {other.score.label}"
            yield Remark(influence.source, text, amount=gain, key=influence.key)


def _range(influences: Influences, weapon: Item) -> int | None:
    meters = weapon.range
    for influence in influences.of_kind(Scale):
        if meters and influence.effect.what == "range":
            meters = meters * influence.effect.percent // 100
    return meters
