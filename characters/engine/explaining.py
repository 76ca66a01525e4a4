"""This module explains each number on a sheet, under the key that its address uses."""

from collections.abc import Iterator
from dataclasses import dataclass

from characters.engine.lines import AttributeLine, SkillLine
from characters.engine.numbers import Number
from characters.engine.sheet import Sheet


@dataclass(frozen=True)
class Explanation:
    """An explanation says what a number means and what it is made of."""

    title: str
    meaning: str
    numbers: list[Number]
    # Set where XP can improve it.
    attribute: AttributeLine | None = None
    skill: SkillLine | None = None


def explanations(sheet: Sheet) -> dict[str, Explanation]:
    return dict([*_of_vitals(sheet), *_of_scores(sheet), *_of_fighting(sheet)])


def _of_vitals(sheet: Sheet) -> Iterator[tuple[str, Explanation]]:
    vitals = sheet.vitals
    meanings = {
        "hp": (
            "Health Points",
            "Damage that gets past your Defense comes off these. At 0 you are dead or dying.",
            [vitals.max_hp],
        ),
        "ip": (
            "Instinct Points",
            "Your nerve. Spells, pushing a roll and terror all drain it. At 0 you are Frightened.",
            [vitals.max_ip],
        ),
        "reactions": (
            "Reactions",
            "Each Dodge, Parry or Block spends one, and they must last the whole fight.",
            [vitals.reactions],
        ),
        "speed": ("Speed", "The meters that one Move action takes you.", [vitals.speed]),
        "initiative": (
            "Initiative",
            "Rolled every round. Succeed, and you act before the enemies; fail, and after them.",
            [vitals.initiative],
        ),
        "defense": ("Defense", "Taken off the damage of every hit.", [sheet.defense.total]),
        "casting": ("Casting", "Rolled for every spell and ritual.", [vitals.casting]),
        "rest": (
            "A night's rest",
            "What eight hours of sleep give back.",
            [vitals.rest_hp, vitals.rest_ip],
        ),
    }
    yield from ((key, Explanation(*parts)) for key, parts in meanings.items())


def _of_scores(sheet: Sheet) -> Iterator[tuple[str, Explanation]]:
    for slug, line in sheet.attributes.items():
        numbers = [line.score, *([line.check] if len(line.check.parts) > 1 else [])]
        attribute = line.attribute
        yield f"attribute:{slug}", Explanation(attribute.name, attribute.text, numbers, line)
    for slug, row in sheet.trainable.items():
        yield f"skill:{slug}", Explanation(row.skill.name, row.skill.text, [row.score], skill=row)


def _of_fighting(sheet: Sheet) -> Iterator[tuple[str, Explanation]]:
    for attack in sheet.attacks:
        meaning = (
            f"{attack.weapon.text} A hit adds its DoS to the damage. "
            f"A second attack in one turn is at half: {attack.second_target}."
        )
        numbers = [n for n in (attack.target, attack.damage, attack.critical_damage) if n]
        title = f"{attack.weapon.name} ({attack.style.name})"
        yield f"attack:{attack.id}", Explanation(title, meaning.strip(), numbers)
    for place, active in enumerate(sheet.active_defenses):
        meaning = f"Spend a Reaction when you are attacked. {active.outcome} {active.lacking}"
        title = f"{active.name} with {active.using}" if active.using else active.name
        numbers = [active.target] if active.target.parts else []
        yield f"defense:{place}", Explanation(title, meaning.strip(), numbers)
