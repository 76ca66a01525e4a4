"""This module tells a history in a player's words, with prices and balances."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from characters.engine import entries as history
from characters.engine.build import MEMENTO, Build, opening
from characters.engine.choices import Choices
from characters.engine.entries import Entry
from characters.engine.money import format_coin
from characters.engine.possessions import definition
from characters.engine.words import listed, signed
from rules.book import Rule, Rulebook


@dataclass(frozen=True)
class HistoryLine:
    """A history line is an entry, with what it did to the balances and what they came to."""

    place: int
    entry: Entry
    xp_change: int
    copper_change: int
    xp: int
    copper: int
    undone: bool


def history_lines(build: Build) -> list[HistoryLine]:
    return [history_line(build, place) for place in range(len(build.entries))]


def history_line(build: Build, place: int) -> HistoryLine:
    entry, (xp, copper) = build.entries[place], build.balances[place]
    if place:
        old_xp, old_copper = build.balances[place - 1]
    elif isinstance(entry, history.Start):
        old_xp = old_copper = 0
    else:
        start = opening(build.book, build.origin, build.options)
        old_xp, old_copper = start.xp, start.copper
    is_undone = place in build.undone
    return HistoryLine(place, entry, xp - old_xp, copper - old_copper, xp, copper, is_undone)


def tell(build: Build, entry: Entry) -> str:
    """Describe an entry as a phrase, such as "Learned Blocker"."""
    match entry:
        case history.Acquire() | history.Release():
            return _tell_item(build, entry)
        case history.Learn() | history.Grant() | history.Choose():
            verb = {"learn": "Learned", "grant": "Granted", "choose": "Chose for"}[entry.do]
            choice = f" ({_name(build.book.items, entry.choice)})" if entry.choice else ""
            return f"{verb} {_name(build.book.talents, entry.talent)}{choice}"
        case history.Unlock() | history.Train() | history.Fumble() | history.Raise():
            return _tell_score(build.book, entry)
        case history.Undo():
            undone = [build.entries[p] for p in entry.entries if p < len(build.entries)]
            told = [tell(build, e) for e in undone if not isinstance(e, history.Undo)]
            return f"Undid: {'; '.join(told)}"
        case history.Rechoose():
            return f"Changed creation choices to {_tell_choices(build.book, entry.choices)}"
        case history.Switch():
            return _tell_switch(build, entry)
        case history.Adjust():
            target = build.book.targets.get(entry.target, entry.target)
            return f"Adjusted {target} by {signed(entry.amount)}"
    return _tell_balance(entry)


def _name(rules: Mapping[str, Rule], slug: str) -> str:
    return rules[slug].name if slug in rules else slug


def _tell_switch(build: Build, entry: history.Switch) -> str:
    """An entry holds all the house rules, of which only those that it changed are told."""
    earlier = takewhile(lambda each: each is not entry, build.entries)
    options = [build.options, *(e.options for e in earlier if isinstance(e, history.Switch))]
    old, new = options[-1].house_rules(), entry.options.house_rules()
    changes = {
        "added": [f"“{rule}”" for rule in new if rule not in old],
        "dropped": [f"“{rule}”" for rule in old if rule not in new],
    }
    told = "; ".join(f"{verb} {listed(rules)}" for verb, rules in changes.items() if rules)
    return f"House rules: {told or 'unchanged'}"


def _tell_balance(entry: history.Start | history.Award | history.Coin) -> str:
    match entry:
        case history.Start(npc=True):
            return "Made as an NPC, outside the rules"
        case history.Start() if entry.from_paper:
            return "Set out, with a history worked out from paper"
        case history.Start():
            return "Set out"
        case history.Award():
            return f"Earned {entry.xp} XP" if entry.xp >= 0 else f"Lost {-entry.xp} XP"
        case history.Coin():
            verb = "Gained" if entry.copper >= 0 else "Spent or lost"
            return f"{verb} {format_coin(abs(entry.copper))}"


def _tell_score(
    book: Rulebook, entry: history.Unlock | history.Train | history.Fumble | history.Raise
) -> str:
    if isinstance(entry, history.Raise):
        return f"Raised {entry.attribute.upper()} by {entry.points}"
    skill = _name(book.trainable, entry.skill)
    match entry:
        case history.Unlock():
            return f"Unlocked {skill}"
        case history.Train():
            return f"Trained {skill} by {entry.points}"
        case history.Fumble():
            return f"Fumbled {skill}: {'no point at the cap' if entry.wasted else '+1'}"


def _tell_item(
    build: Build, entry: history.Buy | history.Gain | history.Sell | history.Use | history.Drop
) -> str:
    verbs = {"buy": "Bought", "gain": "Got", "sell": "Sold", "use": "Used", "drop": "Gave up"}
    units = entry.units or getattr(entry, "quantity", 1)
    count = f" ×{units}" if units > 1 else ""
    if not isinstance(entry, history.Acquire):
        return f"{verbs[entry.do]} {_piece(build, entry, entry.item)}{count}"
    name = entry.custom.name if entry.custom else _piece(build, entry, entry.item)
    if not entry.made_from:
        return f"{verbs[entry.do]} {name}{count}"
    source = _piece(build, entry, entry.made_from)
    return f"Customized {source}{count}" + (f" as {name}" if name != source else "")


def _piece(build: Build, entry: Entry, possession: str) -> str:
    """Name the possession as it was when the entry was made."""
    if possession == MEMENTO and (memento := build.past_mementos.get(entry)):
        return memento.name
    item = definition(build, possession)
    return item.piece if item else possession


def _tell_choices(book: Rulebook, choices: Choices) -> str:
    return listed(
        [
            _name(book.lineages, choices.lineage),
            _name(book.heritages, choices.heritage),
            _name(book.talents, choices.talent),
            *(_name(book.skills, skill) for skill in choices.skills),
            _name(book.styles, choices.style),
        ]
    )
