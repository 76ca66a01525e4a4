"""This module reads loot as a GM types it: "2 daggers, a silver ring, 3 gp 40 sp"."""

import re
from dataclasses import dataclass, field, replace

from characters.engine.entries import MOST_QUANTITY
from characters.engine.giving import custom_copy
from characters.engine.money import MOST_COPPER, UnclearAmount, format_coin, parse_coin
from characters.engine.recap.happenings import full_stop
from characters.engine.stash.things import Stack, Thing
from characters.engine.transcribing.gear import typed_custom_item
from characters.engine.typed_names import NameReader, TypedName, split_list, without_article
from rules.book import Item, Rulebook

_MOST_LINES = 100

_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_AMOUNT = re.compile(
    r"(?=.*\d)(?:[-\d\s.,+]|\band\b|gold|silver|copper|[gsc]p?|piece|coin)+", re.IGNORECASE
)
_AND = re.compile(r" (?:and|&|\+) (?![^(]*\))", re.IGNORECASE)
_BEGINS_A_LINE = re.compile(r"\d|(?:an?|the|some|one|two|three|four|five) ", re.IGNORECASE)
_DOZENS = re.compile(r"^(half )?(?:a |([0-9]{1,3}) )?dozen (?:of )?", re.IGNORECASE)
_CONTAINER = re.compile(r"(?:an? )?(?:bag|purse|pouch|sack|pile) (?:of|with) ", re.IGNORECASE)


@dataclass(frozen=True)
class LootLine:
    """A loot line is a stack, with how it was read if the GM should check that."""

    stack: Stack
    told: str
    doubt: str = ""


@dataclass
class Loot:
    """Loot is what a typed list comes to. It can be dropped only if it has no problems."""

    text: str
    lines: list[LootLine] = field(default_factory=list)
    copper: int = 0
    problems: list[str] = field(default_factory=list)


def read_loot(book: Rulebook, text: str) -> Loot:
    loot, names = Loot(text), NameReader(book)
    listed = split_list(_THOUSANDS.sub("", text))
    if len(listed) > _MOST_LINES:
        return Loot(text, problems=[f"Drop at most {_MOST_LINES} things at a time."])
    for part in (part for line in listed for part in _parts(names, line)):
        if _AMOUNT.fullmatch(coin := _CONTAINER.sub("", part, count=1)):
            _add_coin(loot, coin)
        elif problem := _problem(typed := names.item(without_article(_DOZENS.sub(_count, part)))):
            loot.problems.append(problem)
        else:
            stack = Stack(_thing(book, typed), typed.count)
            loot.lines.append(LootLine(stack, stack.told(book), _doubt(typed)))
    if loot.copper > MOST_COPPER:
        loot.problems.append(f"Drop at most {format_coin(MOST_COPPER)} at a time.")
    return loot


def _parts(names: NameReader, line: str) -> list[str]:
    """Part "a rope and 3 gp" at its "and", and leave "mortar and pestle" whole."""
    line = line.removeprefix("and ").removesuffix(".")
    if names.item(line).rule:
        return [line]
    first, *others = _AND.split(line)
    parts = [first]
    for part in others:
        if _BEGINS_A_LINE.match(part) or names.item(part).rule:
            parts.append(part)
        else:
            parts[-1] += f" and {part}"
    return parts


def _count(dozens: re.Match[str]) -> str:
    return f"{(6 if dozens[1] else 12) * int(dozens[2] or 1)} "


def _add_coin(loot: Loot, text: str) -> None:
    if not any(map(str.isalpha, text)):
        loot.problems.append(f"“{text}” of what? Name the coin or the item, as in “40 sp”.")
        return
    try:
        copper = parse_coin(text)
    except UnclearAmount as question:
        loot.problems.append(f"“{text}”: {question}")
    else:
        loot.copper += abs(copper)


def _problem(typed: TypedName[Item]) -> str:
    if not typed.name.strip():
        return "One of these has no name."
    if not 1 <= typed.count <= MOST_QUANTITY:
        return f"“{typed.name}”: the count must be from 1 to {MOST_QUANTITY:,}."
    if typed.rule and (typed.rule.innate or typed.rule.service):
        return f"{typed.rule.name} cannot be carried. Put it in quotes for an item of that name."
    return ""


def _thing(book: Rulebook, typed: TypedName[Item]) -> Thing:
    if typed.rule and not typed.remark:
        return Thing(item=typed.rule.slug)
    if typed.rule:
        text = f"{full_stop(_capitalized(typed.remark))}\n{typed.rule.text}".strip()[:2000]
        return Thing(custom=replace(custom_copy(book, typed.rule), text=text))
    remarks = [part.strip().lower() for part in typed.remark.split(",")]
    name = _capitalized(typed.name.strip())
    custom = typed_custom_item(book, name, remarks)
    rest = name[len(custom.name) :], _capitalized(typed.remark) if custom.kind == "gear" else ""
    return Thing(custom=replace(custom, text=" ".join(rest).strip()))


def _doubt(typed: TypedName[Item]) -> str:
    if typed.is_guess:
        return f"Read from “{typed.name}”."
    # The last word says what a thing is: a silver ring is no near miss for a silver bell.
    *others, last = typed.name.lower().removesuffix("s").split() or [""]
    is_near = typed.nearest and (not others or last in typed.nearest.name.lower())
    return typed.hint.strip() if is_near else ""


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
