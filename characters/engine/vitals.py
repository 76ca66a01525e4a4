"""This module derives HP, IP, Reactions, Speed, initiative and rest from the attributes."""

from collections.abc import Mapping
from dataclasses import dataclass

from characters.engine.defenses import best_check, rolled_on
from characters.engine.influences import Influences
from characters.engine.lines import AttributeLine
from characters.engine.numbers import Number, Part, half_of, number, tens_digit_of, total, within
from characters.engine.state import (
    HP_LOST,
    IP_LOST,
    OPENING_REACTIONS,
    REACTIONS_SPENT,
    TEMPORARY_HP,
    State,
)
from rules.effects import Scale

REST_HP = 4


@dataclass(frozen=True)
class Vitals:
    """Vitals are the numbers that come from the attributes, and how much is left of each pool."""

    max_hp: Number
    max_ip: Number
    reactions: Number
    speed: Number
    initiative: Number
    casting: Number
    # What a night restores when nothing stands in its way.
    rest_hp: Number
    rest_ip: Number
    hp: int
    ip: int
    temporary_hp: int
    reactions_left: int


def vitals(influences: Influences, attributes: Mapping[str, AttributeLine], state: State) -> Vitals:
    def derived(label: str, target: str, base: Part) -> Number:
        parts = within([base, *influences.parts(target)], 0)
        return number(label, _scaled(parts, target, influences), influences.remarks(target))

    con, ins, agi = attributes["con"].settled, attributes["ins"].settled, attributes["agi"]
    max_hp = derived("HP", "hp", Part("CON", con))
    max_ip = derived("IP", "ip", half_of("INS", ins))
    quickness = tens_digit_of("AGI", agi.score.value)
    reactions = derived("Reactions", "reactions", quickness)
    first = best_check(agi.check, "initiative", influences, attributes)
    return Vitals(
        max_hp=max_hp,
        max_ip=max_ip,
        reactions=reactions,
        speed=derived("Speed", "speed", quickness),
        initiative=rolled_on("Initiative", first, influences, "initiative"),
        casting=rolled_on("Casting", attributes["ins"].check, influences, "casting"),
        rest_hp=number("HP a night", [Part("base", REST_HP), tens_digit_of("CON", con)]),
        rest_ip=number("IP a night", [tens_digit_of("INS", ins)]),
        hp=max(max_hp.value - max(state[HP_LOST], 0), 0),
        ip=max(max_ip.value - max(state[IP_LOST], 0), 0),
        temporary_hp=max(state[TEMPORARY_HP], 0),
        # An ally's gift can take Reactions past the maximum.
        reactions_left=max(reactions.value - state[REACTIONS_SPENT], 0)
        + max(state[OPENING_REACTIONS], 0),
    )


def _scaled(parts: list[Part], target: str, influences: Influences) -> list[Part]:
    for influence in influences.of_kind(Scale):
        if influence.effect.what == target:
            change = total(parts) * influence.effect.percent // 100 - total(parts)
            parts = [*parts, Part(influence.source, change)]
    return parts
