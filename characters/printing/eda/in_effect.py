"""This module parts a character's usual scores from what is in effect for now.

Paper outlasts a wound or a rage, so it shows the scores without them, and what they change apart.
"""

from collections.abc import Iterator
from dataclasses import replace

from characters.engine.numbers import Number
from characters.engine.play.tending import lasting_rules
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.engine.state import State, Subject, counter

_PASSING: tuple[Subject, ...] = ("condition", "injury", "disease", "lasting")


def usual_sheet(record: Record) -> Sheet:
    """Return the sheet with no ailment, and no talent or item switched on. Gear stays as it is."""
    passing = tuple(counter(subject, "") for subject in _PASSING)
    counters = record.state.counters
    usual = {name: value for name, value in counters.items() if not name.startswith(passing)}
    return record.sheet if usual == counters else replace(record, state=State(usual)).sheet


def names_in_effect(record: Record) -> list[str]:
    """Name all that `usual_sheet` leaves out."""
    switched_on = record.state.about("lasting")
    names = [rule.name for slug, rule in lasting_rules(record).items() if slug in switched_on]
    return [*names, *(ailment.name for ailment in record.sheet.ailments)]


def changed_numbers(usual: Sheet, current: Sheet) -> dict[Number, Number]:
    """Map each usual number that has another value for now to the current one."""
    now = dict(numbers_of(current))
    pairs = ((number, now.get(place, number)) for place, number in numbers_of(usual))
    return {number: other for number, other in pairs if number.value != other.value}


def numbers_of(sheet: Sheet) -> Iterator[tuple[tuple[str, str], Number]]:
    """Yield the numbers of the first page in order, each after a key for its place."""
    vitals = sheet.vitals
    yield from ((("attribute", slug), line.score) for slug, line in sheet.attributes.items())
    pools = (vitals.max_hp, vitals.max_ip, vitals.reactions, vitals.speed)
    for number in (*pools, vitals.initiative, vitals.casting, sheet.defense.total):
        yield ("vital", number.label), number
    for attack in sheet.attacks:
        for figure in filter(None, (attack.target, attack.damage, attack.critical_damage)):
            yield (attack.id, figure.label), figure
    for place, way in enumerate(sheet.active_defenses):
        yield (way.kind, str(place)), way.target
    yield from ((("skill", slug), line.score) for slug, line in sheet.trainable.items())
