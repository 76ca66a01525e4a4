"""This updater brings an Eda character up to date from a sheet that was filled in again."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from characters.engine.entries import Entry
from characters.engine.journal import JournalText
from characters.engine.merging import Merge, have_one_past, merge_entries
from characters.engine.record import Record
from characters.engine.review import told_in_full
from characters.engine.state import State
from characters.engine.transcribing.catching_up import (
    advances_to_match,
    belongings_to_match,
    state_to_match,
)
from characters.operations.ledger import Ledger
from characters.operations.merging import EdaUpdater
from characters.operations.updater import HISTORY, FileDifference, FileStanding
from characters.queries.records import record_of
from characters.queries.updates import journal_known
from characters.queries.vouching import why_player_may_not

_BELONGINGS = "belongings"


class SheetUpdater(EdaUpdater):
    """This updater compares totals, since a history worked out from a sheet is not the true one."""

    ledger = Ledger

    def is_same_character(self) -> bool:
        ours, heritage = record_of(self.character).build, self.theirs.record.build.choices.heritage
        is_namesake = self.character.name.casefold() == self.theirs.given_name.casefold()
        return is_namesake and not ours.is_npc and heritage in ("", ours.choices.heritage)

    @property
    def standing(self) -> FileStanding:
        # This very sheet made the character, so whatever differs has happened here since.
        ours, theirs = self.ours.record.build, self.theirs.record.build
        if have_one_past(ours, theirs, same_name=True) and len(ours.entries) > len(theirs.entries):
            return "behind"
        return super().standing

    @property
    def left_out(self) -> list[tuple[str, str]]:
        return [*self._merge.left_out, *self._belongings.left_out]

    @cached_property
    def new_values(self) -> dict[str, tuple[Any, Any]]:
        """A field that is empty, or that the sheet lacks, takes nothing away."""
        return {key: (old, new) for key, (old, new) in super().new_values.items() if new}

    @cached_property
    def new_journal(self) -> list[JournalText]:
        """A sheet's notes have no date and grow over time, so they are compared line by line."""
        known = {line for *_, text in journal_known(self.character) for line in _lines(str(text))}
        new = [(j, [n for n in _lines(j.text) if n not in known]) for j in self.theirs.journal]
        return [replace(entry, text="\n".join(lines)) for entry, lines in new if lines]

    def differences_in_play(self) -> Iterator[FileDifference]:
        labels = {HISTORY: "XP, training and talents to add", _BELONGINGS: "Gear and coin"}
        for key, found in ((HISTORY, self._merge), (_BELONGINGS, self._belongings)):
            if lines := [told_in_full(found.build, entry) for entry in found.added]:
                yield FileDifference(key, labels[key], lines, only_adds=key == HISTORY)
        yield from self._state_difference({HISTORY, _BELONGINGS})

    def _added(self, keys: Collection[str]) -> list[Entry]:
        # A talent can be for a weapon that is new too.
        return [*(self._belongings.added if _BELONGINGS in keys else ()), *super()._added(keys)]

    def _their_state(self, ours: Record) -> State:
        return state_to_match(ours, self.theirs.record)

    @cached_property
    def _record(self) -> Record:
        return replace(self.ours.record, build=self._build)

    @cached_property
    def _belongings(self) -> Merge:
        entries = belongings_to_match(self._record, self.theirs.record)
        barred = partial(why_player_may_not, self.character, self._build)
        return merge_entries(self._build, entries, barred)

    @cached_property
    def _merge(self) -> Merge:
        entries = advances_to_match(self._record, self.theirs.record)
        barred = partial(why_player_may_not, self.character, self._build)
        found = merge_entries(self._belongings.build, entries, barred)
        found.only_ours = advances_to_match(self.theirs.record, self._record)
        return found


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
