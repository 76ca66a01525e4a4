"""This module compares two sheets, for the preview of a purchase, an undo or a choice."""

from collections import Counter
from dataclasses import dataclass

from characters.engine.faults import added
from characters.engine.money import format_coin
from characters.engine.possessions import full_hands
from characters.engine.sheet import PartialSheet, Sheet

ABSENT = "none"


@dataclass(frozen=True)
class Change:
    """A change is one labelled value, before and after."""

    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Changes:
    """These are all the differences between two sheets. They are false if there are none."""

    numbers: list[Change]
    skills: list[Change]
    gained: list[str]
    lost: list[str]
    # What stops working or becomes illegal.
    broken: list[str]

    def __bool__(self) -> bool:
        return any((self.numbers, self.skills, self.gained, self.lost, self.broken))


def changes(before: Sheet, after: Sheet) -> Changes:
    had, has = _features(before), _features(after)
    return Changes(
        numbers=_differences(_gear(before), _gear(after))
        + _differences(_numbers(before), _numbers(after)),
        skills=_differences(_skills(before), _skills(after)),
        gained=[name for name in has if name not in had],
        lost=[name for name in had if name not in has],
        broken=broken(before, after),
    )


def broken(before: PartialSheet, after: PartialSheet) -> list[str]:
    found = [fault.message for fault in added(before.faults, after.faults)]
    usable = {possession.id for possession in before.gear if not possession.unmet}
    for possession in after.gear:
        item = possession.item
        if possession.unmet and possession.id in usable and item.requirement:
            old, new = (s.attributes[item.requirement.attribute].score for s in (before, after))
            least = possession.unmet.split()[-1].rstrip("+")
            found.append(f"{old.label} {old} to {new}: your {item.name} needs {least}.")
    found += (clash for clash in full_hands(after.gear) if clash not in full_hands(before.gear))
    working = {line.talent.slug for line in before.talents if not line.idle}
    idle = (line for line in after.talents if line.idle and line.talent.slug in working)
    return found + [f"{line.talent.name}: {line.idle}" for line in idle]


def _differences(before: dict[str, str], after: dict[str, str]) -> list[Change]:
    pairs = ((k, before.get(k, ABSENT), after.get(k, ABSENT)) for k in before | after)
    return [Change(label, old, new) for label, old, new in pairs if old != new]


def _numbers(sheet: Sheet) -> dict[str, str]:
    vitals = sheet.vitals
    numbers = [
        *(line.score for line in sheet.attributes.values()),
        *(vitals.max_hp, vitals.max_ip, vitals.reactions, vitals.speed, vitals.initiative),
        *(sheet.defense.total, vitals.rest_hp, vitals.rest_ip),
    ]
    shown = {number.label: str(number) for number in numbers}
    for attack in sheet.attacks:
        damage = f", damage {attack.damage}" if attack.damage else ""
        reach = f", range {attack.range} m" if attack.range else ""
        shown[f"{attack.weapon.name} ({attack.style.name})"] = f"{attack.target}{damage}{reach}"
    for way in sheet.active_defenses:
        if not way.lacking:
            shown[f"{way.name} ({way.using})" if way.using else way.name] = str(way.target)
    return shown | {"Unspent XP": str(sheet.xp), "Purse": format_coin(sheet.copper)}


def _gear(sheet: Sheet) -> dict[str, str]:
    units: Counter[str] = Counter()
    for possession in sheet.gear:
        units[possession.item.piece] += possession.units
    return {name: str(count) for name, count in units.items()}


def _skills(sheet: Sheet) -> dict[str, str]:
    return {line.skill.name: str(line.score) for line in sheet.trainable.values()}


def _features(sheet: Sheet) -> list[str]:
    return [
        *([sheet.heritage.trait.name] if sheet.heritage else []),
        *(f"{t.talent.name} ({t.choice})" if t.choice else t.talent.name for t in sheet.talents),
        *(f"training in {line.skill.name}" for line in sheet.trained),
        *(["spells"] if sheet.spells else []),
        *(["rituals"] if sheet.rituals else []),
    ]
