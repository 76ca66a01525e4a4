"""`quote` prices and judges a history entry, for a button, a POST and a file alike."""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from characters.engine import entries as history
from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.creation import NPC_FAULT, choice_gaps
from characters.engine.entries import Entry
from characters.engine.faults import Fault
from characters.engine.learning import choice_faults, quote_choice, quote_talent
from characters.engine.quotes import Quote, charge, refuse
from characters.engine.revising import quote_rechoice, quote_undo
from characters.engine.trading import quote_acquiring, quote_releasing
from characters.engine.training import quote_raise, quote_skill
from rules.book import Rulebook
from rules.switches import Switches


def quote(build: Build, entry: Entry) -> Quote:
    try:
        # An entry outside its limits could be written, and then never be read back.
        history.ENTRY.validate_python(entry)
    except ValidationError as error:
        return Quote(entry, tuple(map(_outside_limits, error.errors())))
    return _judge(build, entry)


def _outside_limits(error: ErrorDetails) -> Fault:
    return Fault("unreadable", f"{str(error['loc'][-1]).capitalize()}: {error['msg']}.")


def _judge(build: Build, entry: Entry) -> Quote:  # noqa: C901 - one case for each kind of entry
    match entry:
        case history.Learn() | history.Grant():
            return quote_talent(build, entry)
        case history.Choose():
            return quote_choice(build, entry)
        case history.Unlock() | history.Train() | history.Fumble():
            return quote_skill(build, entry)
        case history.Raise():
            return quote_raise(build, entry)
        case history.Buy() | history.Gain():
            return quote_acquiring(build, entry)
        case history.Sell() | history.Use() | history.Drop():
            return quote_releasing(build, entry)
        case history.Undo():
            return quote_undo(build, entry)
        case history.Rechoose():
            return quote_rechoice(build, entry)
        case history.Start() if build.entries:
            return refuse(entry, Fault("duplicate", "Only the first entry can open the purse."))
        case history.Adjust() if entry.target not in build.book.targets:
            return refuse(entry, Fault("unknown", f'There is no number "{entry.target}".'))
    return charge(build, entry)


def quote_all(build: Build, entries: Iterable[Entry]) -> tuple[Build, list[Quote]]:
    """Judge each entry by what stands after those before it, and give the Build at the end."""
    build = build.after()
    quotes = []
    for entry in entries:
        quotes.append(quote(build, entry))
        build.add(quotes[-1].entry)
    return build, quotes


def replay(
    book: Rulebook, choices: Choices, options: Switches, entries: Iterable[Entry]
) -> tuple[Build, list[Fault]]:
    """Judge a whole character. A faulty entry is reported and counted as far as it can be."""
    start = Build(book, choices, options)
    build, quotes = quote_all(start, entries)
    problems = [NPC_FAULT] if build.is_npc else [gap.fault for gap in choice_gaps(start)]
    if free := book.talents.get(choices.talent):
        named = choice_faults(build, free, choices.talent_choice)
        problems += (replace(fault, key="talent_choice") for fault in named)
    for place, judged in enumerate(quotes):
        problems += (replace(r, entry=place) for r in judged.reasons if r.rule != "dependent")
    return build, problems
