"""These functions tell a creature's attacks and abilities, as its stat block shows them."""

from dataclasses import dataclass

from rules.book import USUAL_ATTRIBUTE, Creature, CreatureAttack, Rulebook
from rules.reference.links import Phrase
from rules.reference.third_person import tell_of_creature


@dataclass(frozen=True)
class StatLine:
    """A stat line is one attack or ability, with what it does in play."""

    name: str
    text: str
    doings: list[Phrase]


@dataclass(frozen=True)
class ToldCreature:
    """This is a creature in words, for reference/stat_block.html."""

    creature: Creature
    attributes: dict[str, int]
    sections: dict[str, list[StatLine]]


def tell_creature(book: Rulebook, creature: Creature) -> ToldCreature:
    attacks = [
        StatLine(a.name, _figures(a), tell_of_creature(book, a.effects)) for a in creature.attacks
    ]
    abilities = [
        StatLine(
            ability.name,
            f"{ability.text} {ability.uses.label}.".strip() if ability.uses else ability.text,
            tell_of_creature(book, ability.effects, ability.lasting),
        )
        for ability in creature.abilities
    ]
    return ToldCreature(
        creature,
        {slug.upper(): creature.attributes.get(slug, USUAL_ATTRIBUTE) for slug in book.attributes},
        {"Attacks": attacks, "Abilities": abilities},
    )


def _figures(attack: CreatureAttack) -> str:
    kind = "" if attack.kind == "physical" else f"{attack.kind} "
    return (
        f"{attack.score} to hit{' at range' * attack.ranged}, {attack.damage} + DoS {kind}damage."
    )
