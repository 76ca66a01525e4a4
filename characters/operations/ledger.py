"""The ledger writes to an Eda character's history and state, inside one action."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from characters.engine.advancement import quote_all
from characters.engine.consequences import Consequences, consequences
from characters.engine.entries import (
    ENTRY,
    MOST_ENTRIES,
    Entry,
    Switch,
)
from characters.engine.house_rules import LONGEST_HISTORY
from characters.engine.quotes import Quote
from characters.engine.state import State
from characters.files.limits import MOST_HISTORY_BYTES, megabytes
from characters.models import Action, Character, HistoryEntry
from characters.operations.acting import Intent, Refusal, acting_on, write_state
from characters.queries.records import record_of
from characters.queries.vouching import why_player_may_not

_COLUMNS = {"do", "paid", "note", "by", "at"}


class Ledger:
    """A ledger writes to one locked character. Its `build` and `state` follow what is written."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.character = action.character
        # As they were found, and so most likely with their sheet worked out already.
        self.opening = record = record_of(self.character)
        self.build, self.state, self.persona = record.build, record.state, record.persona

    def append(self, *entries: Entry, differences: Mapping[str, int] | None = None) -> list[Quote]:
        """Judge the entries in turn, and write all with their prices and consequences, or none."""
        if self.character.is_draft:
            raise Refusal(f"{self.character} is still a draft. Finish the seven steps first.")
        is_player = self.action.role == Action.Role.PLAYER
        is_house_rule = not is_player and all(isinstance(entry, Switch) for entry in entries)
        most = LONGEST_HISTORY if is_house_rule else MOST_ENTRIES
        if len(self.build.entries) + len(entries) > most:
            raise Refusal(f"A history holds at most {most:,} entries.")
        if self.build.size > MOST_HISTORY_BYTES and not is_house_rule:
            raise Refusal(f"This history is full: it has passed {megabytes(MOST_HISTORY_BYTES)}.")
        if is_player and (reasons := why_player_may_not(self.character, self.build, entries)):
            raise Refusal(*reasons)
        build, quotes = quote_all(self.build, map(self.signed, entries))
        if reasons := [reason.message for quote in quotes for reason in quote.reasons]:
            raise Refusal(*dict.fromkeys(reasons))
        write_entries(self.action, [quote.entry for quote in quotes], len(self.build.entries))
        self._follow(consequences(self.build, build, self.state, entries, differences))
        self.build = build
        return quotes

    def move(self, differences: Mapping[str, int]) -> None:
        self._follow(consequences(self.build, self.build, self.state, differences=differences))

    def signed(self, entry: Entry) -> Entry:
        if self.action.role == Action.Role.GM:
            return replace(entry, by="GM", at=self.action.at)
        if self.action.role == Action.Role.GIFT:
            return replace(entry, by="A gift", at=self.action.at)
        if self.action.role == Action.Role.STASH:
            return replace(entry, by="The stash", at=self.action.at)
        return replace(entry, by=self.persona.player or "Player", at=self.action.at)

    def _follow(self, following: Consequences) -> None:
        write_consequences(self.action, self.state, following)
        self.state = following.applied_to(self.state)


@contextmanager
def ledger_of(character: Character, intent: Intent) -> Iterator[Ledger]:
    with acting_on(character, intent) as action:
        yield Ledger(action)


def write_consequences(action: Action, state: State, following: Consequences) -> None:
    write_state(action, following.differences)
    moved = state.after(following.differences)
    for maximum in following.maximums:
        correction = {maximum.counter: maximum.correction(moved)}
        write_state(action, correction, old_maximum=maximum.old, new_maximum=maximum.new)


def write_entries(action: Action, entries: Sequence[Entry], first_place: int = 0) -> None:
    """Write entries as they are. Only a history that was judged elsewhere skips `append`."""
    HistoryEntry.objects.bulk_create(_rows(action, entries, first_place))


def _rows(action: Action, entries: Iterable[Entry], first_place: int) -> Iterator[HistoryEntry]:
    for place, entry in enumerate(entries, first_place):
        details = ENTRY.dump_python(entry, mode="json", exclude=_COLUMNS)
        yield HistoryEntry(
            character=action.character,
            action=action,
            place=place,
            # Deeper down a null can mean something: a switch's "no score cap".
            details={key: value for key, value in details.items() if value is not None},
            **{column: getattr(entry, column, None) for column in _COLUMNS},
        )
