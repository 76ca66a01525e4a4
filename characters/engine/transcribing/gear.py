"""This module turns a typed list of gear into a memento, possessions and what is worn."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any

from characters.engine.build import MEMENTO, Build
from characters.engine.choices import NAME_LENGTH, NOTE_LENGTH, Choices, find_memento
from characters.engine.entries import MOST_QUANTITY, CustomItem, Gain
from characters.engine.equipping import equip, equip_if_free
from characters.engine.possessions import possessions
from characters.engine.state import State
from characters.engine.trading import new_possession_id
from characters.engine.transcribing.notes import FieldNote, quoted
from characters.engine.transcribing.transcript import guess_note
from characters.engine.typed_names import NameIndex, TypedName
from characters.engine.words import listed
from rules.book import SLOTS, Heritage, Item, Rulebook

_WORN = ("worn", "equipped", "wielded", "held", "at hand")
_STOWED = ("stowed", "packed", "spare", "in pack", "unequipped")
_FIGURE = re.compile(r"(damage|dmg|defen[sc]e|def)\.?:? ?([0-9]{1,3})")


@dataclass
class TypedGear:
    """Typed gear is what a list of items comes to."""

    memento: str = ""
    entries: list[Gain] = field(default_factory=list)
    state: State = field(default_factory=State)
    notes: list[FieldNote] = field(default_factory=list)


def gear_from(
    book: Rulebook, heritage: Heritage | None, lines: Iterable[TypedName[Item]]
) -> TypedGear:
    gear, lines = TypedGear(), [line for line in lines if line.count]
    remarks: dict[str, list[str]] = {}
    if memento := next((line for line in lines if _is_memento(book, heritage, line)), None):
        lines.remove(memento)
        gear.memento, remarks[MEMENTO] = memento.name, _remarks(memento)
    build = Build(book, Choices(heritage=heritage.slug if heritage else "", memento=gear.memento))
    for line in lines:
        if line.count > MOST_QUANTITY:
            message = f"{line.count} of {quoted(line.name)} is more than {MOST_QUANTITY:,}."
            gear.notes.append(FieldNote("gear", message, "unreadable"))
        elif not (line.rule and line.rule.innate):
            gear.entries.append(entry := _gain(build, line))
            build.add(entry)
            remarks.setdefault(entry.item, []).extend(_remarks(line))
        if line.is_guess:
            gear.notes.append(guess_note("gear", line))
    gear.notes += _own_item_notes([line for line in lines if not line.rule])
    gear.state = _equipped(build, remarks)
    return gear


def _remarks(line: TypedName[Item]) -> list[str]:
    return [part.strip().lower() for part in line.remark.split(",")]


def _is_memento(book: Rulebook, heritage: Heritage | None, line: TypedName[Item]) -> bool:
    memento = find_memento(heritage, line.name)
    if not memento or len(line.name) > NAME_LENGTH:
        return False
    item = book.items.get(memento.item or "")
    is_offered = not line.rule and heritage is not None and memento in heritage.mementos
    return line.count in (1, item.lot if item else 1) and (is_offered or MEMENTO in _remarks(line))


def _gain(build: Build, line: TypedName[Item]) -> Gain:
    is_said = set(_remarks(line)) <= {*_WORN, *_STOWED}
    remark = "" if is_said else line.remark[:NOTE_LENGTH]
    if item := line.rule:
        lots = ceil(line.count / item.lot)
        return Gain(item=item.slug, quantity=lots, units=line.count, note=remark)
    custom = typed_custom_item(build.book, line.name, _remarks(line))
    is_plain = custom.kind == "gear"
    text = f"{line.name[NAME_LENGTH:]} {remark if is_plain else ''}".strip()
    return Gain(
        item=new_possession_id(build, custom.name),
        custom=replace(custom, text=text),
        quantity=line.count,
        units=line.count,
        note="" if is_plain else remark,
    )


def typed_custom_item(book: Rulebook, name: str, remarks: list[str]) -> CustomItem:
    """Read any figures in the remarks, as in "Rapier (Finesse, damage 5)"."""
    found = filter(None, map(_FIGURE.fullmatch, remarks))
    figures: dict[str, Any] = {
        "defense" if match[1].startswith("def") else "damage": int(match[2]) for match in found
    }
    index = NameIndex(book.styles.values())
    styles = tuple(
        dict.fromkeys(s.slug for r in remarks if r not in SLOTS and (s := index.exactly(r)))
    )
    if styles or "damage" in figures:
        figures |= {"kind": "weapon", "styles": styles[:8]}
    elif "defense" in figures:
        figures["kind"] = next((remark for remark in remarks if remark in SLOTS), "armor")
    return CustomItem(name=name[:NAME_LENGTH].strip(), **figures)


def _own_item_notes(lines: list[TypedName[Item]]) -> list[FieldNote]:
    def told(group: list[TypedName[Item]], hint: str = "") -> FieldNote:
        names = listed(quoted(line.name) + f" ×{line.count}" * (line.count > 1) for line in group)
        becomes = "becomes an item" if len(group) == 1 else "become items"
        return FieldNote("gear", f"{names} {becomes} of your own.{hint}")

    plain = [line for line in lines if not line.nearest]
    doubted = [told([line], line.hint) for line in lines if line.nearest]
    return [*doubted, told(plain)] if plain else doubted


def _equipped(build: Build, remarks: dict[str, list[str]]) -> State:
    """What is marked as worn goes on, and then the best of the rest that finds a free place."""
    state = State()
    owned = [p for p in possessions(build, state) if p.item.can_equip]
    worn = [p for p in owned if not set(remarks[p.id]).isdisjoint(_WORN)]
    for possession in worn:
        state = state.after(equip(build, state, possession.id))
    for possession in sorted(owned, key=lambda p: -p.item.defense):
        if possession not in worn and set(remarks[possession.id]).isdisjoint(_STOWED):
            state = state.after(equip_if_free(build, state, possession.id))
    return state
