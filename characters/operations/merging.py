"""This updater brings an Eda character up to date, by merging a file's history with its own."""

from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import asdict, replace
from functools import cached_property, partial
from typing import Any, ClassVar

from django.db.models import Q, Sum

from characters.engine.build import Build
from characters.engine.changes import Change, Changes, changes
from characters.engine.consequences import consequences
from characters.engine.entries import Entry, Undo
from characters.engine.homebrew import owned_homebrew
from characters.engine.merging import Merge, have_one_past, merge, reversal
from characters.engine.night import Night, night_move
from characters.engine.play.tally import undoing
from characters.engine.play.tending import gauges, lasting_rules
from characters.engine.record import Record
from characters.engine.review import told_in_full
from characters.engine.state import Differences, State
from characters.files.eda.dossier import CharacterBundle, bundle_of
from characters.files.eda.night import EdaNightReader
from characters.models import Action, Character, HistoryEntry, Update
from characters.operations.acting import Intent, acting_on
from characters.operations.carrying import carried_with, carry
from characters.operations.ledger import Ledger
from characters.operations.night import barred_from_each, write_night
from characters.operations.playing import undo_move
from characters.operations.updater import HISTORY, STATE, FileDifference, FileStanding, Updater
from characters.queries.records import record_of, rulebooks_of
from characters.queries.updates import undone_updates
from characters.queries.vouching import why_player_may_not
from rules.homebrew import Homebrew
from rules.packs import stored_homebrew

_OTHER_CHOICES = (
    "The file's creation choices",
    "They differ from those here. Change them under More, then Creation choices.",
)


class _MergingLedger(Ledger):
    """This ledger keeps each entry's own time, by which it is known in the next file."""

    def signed(self, entry: Entry) -> Entry:
        # A file's word that a GM wrote an entry counts for nothing in a party.
        return replace(entry, by=super().signed(entry).by) if self.character.party_id else entry


class EdaUpdater(Updater[CharacterBundle]):
    """This updater adds a file's new entries as the player's own, under their party's rules."""

    reader = EdaNightReader
    ledger: ClassVar[type[Ledger]] = _MergingLedger
    labels = {"name": "Name", "player": "Player", "story": "Course of Life", "epitaph": "Epitaph"}

    @staticmethod
    def likely(theirs: CharacterBundle) -> Q:
        entries = theirs.record.build.entries
        named = Q(name__iexact=theirs.given_name)
        first = next(((place, entry.at) for place, entry in enumerate(entries) if entry.at), None)
        return named | Q(history__place=first[0], history__at=first[1]) if first else named

    def is_same_character(self) -> bool:
        same_name = self.character.name.casefold() == self.theirs.given_name.casefold()
        ours = record_of(self.character).build
        return have_one_past(ours, self.theirs.record.build, same_name=same_name)

    @staticmethod
    def bundle_of(character: Character) -> CharacterBundle:
        return bundle_of(character, journal=False)

    @staticmethod
    def values_of(bundle: CharacterBundle) -> dict[str, Any]:
        return asdict(bundle.record.persona)

    @staticmethod
    def save_values(character: Character, values: dict[str, Any]) -> None:
        character.name = values["name"]
        character.eda.player, character.eda.story = values["player"], values["story"]
        character.eda.epitaph = values.get("epitaph", character.eda.epitaph)
        character.eda.save()

    @property
    def standing(self) -> FileStanding:
        if self._merge.added or self._merge.left_out:
            return "diverged" if self._merge.only_ours else "ahead"
        return "behind" if self._merge.only_ours else "level"

    @property
    def only_here(self) -> list[str]:
        return [told_in_full(self._merge.build, entry) for entry in self._merge.only_ours]

    @property
    def left_out(self) -> list[tuple[str, str]]:
        differ = self.ours.record.build.origin != self.theirs.record.build.origin
        return [*([_OTHER_CHOICES] if differ else []), *self._merge.left_out]

    def differences_in_play(self) -> Iterator[FileDifference]:
        if added := self._merge.added:
            lines = [told_in_full(self._merge.build, entry) for entry in added]
            yield FileDifference(HISTORY, "History to add", lines, only_adds=True)
        yield from self._state_difference({HISTORY})

    def _state_difference(self, keys: set[str]) -> Iterator[FileDifference]:
        before, after = (_in_play(self.after(k).record) for k in (keys, {*keys, STATE}))
        if moved := [Change(k, before[k], after[k]) for k in before if before[k] != after[k]]:
            yield FileDifference(STATE, "The state of play, as the file has it", changes=moved)

    def after(self, keys: Collection[str]) -> CharacterBundle:
        record = self.ours.record
        if added := self._added(keys):
            build = self._build.after(*added)
            following = consequences(self._build, build, record.state, added)
            record = Record(build, following.applied_to(record.state), record.persona)
        if STATE in keys:
            record = replace(record, state=self._their_state(record))
        return replace(self.ours, record=record)

    def barred(self, current: CharacterBundle, night: Night) -> list[str]:
        entries = night_move(current.record, night).entries if self.character.party_id else ()
        return barred_from_each(self.character, current.record.build, entries)

    def changes_to(self, after: CharacterBundle) -> Changes:
        before = self.ours.record
        found = changes(before.sheet, after.record.sheet)
        old, new = _pools(before), _pools(after.record)
        pools = [Change(name, old[name], new[name]) for name in old if old[name] != new[name]]
        return replace(found, numbers=[*pools, *found.numbers])

    def write_play(self, action: Action, intent: Intent, keys: Collection[str]) -> None:
        if (added := self._added(keys)) and self._homebrew:
            carry(action.character, self._homebrew)
        ledger = self.ledger(action)
        if added:
            ledger.append(*added)
        if STATE in keys:
            wanted = self._their_state(Record(ledger.build, ledger.state))
            names = (*ledger.state.counters, *wanted.counters)
            ledger.move(ledger.state.differences_to({name: wanted[name] for name in names}))

    @classmethod
    def write_night(cls, update: Update, intent: Intent, night: Night) -> None:
        write_night(update, intent, night)

    @staticmethod
    def undo_play(update: Update, intent: Intent) -> None:
        if update.line and not update.line.undone_at:
            undo_move(update.character, intent.step("night"), update.line.pk)
        with acting_on(update.character, intent.step("file")) as action:
            ledger = _MergingLedger(action)
            sums = update.action.state_changes.values_list("counter").annotate(Sum("amount"))
            written: Differences = {name: total for name, total in sums if total}
            wanted = ledger.state.after(undoing(ledger.state, written))
            places = HistoryEntry.objects.filter(action=update.action).values_list(
                "place", flat=True
            )
            if entries := reversal(ledger.build, set(places)):
                sign = partial(Ledger.signed, ledger)
                ledger.append(*(sign(e) if isinstance(e, Undo) else e for e in entries))
            ledger.move(ledger.state.differences_to({name: wanted[name] for name in written}))
            update.undone_in = action

    def _added(self, keys: Collection[str]) -> list[Entry]:
        return self._merge.added if HISTORY in keys else []

    def _their_state(self, ours: Record) -> State:
        return self.theirs.record.state

    @cached_property
    def _homebrew(self) -> Homebrew | None:
        """Return what the character would carry with the file's homebrew. A party has its own."""
        if self.character.party_id:
            return None
        owned = owned_homebrew(self.theirs.record).rules
        return carried_with(self.character, self.ours.record.build.book, owned)

    @cached_property
    def _build(self) -> Build:
        build = self.ours.record.build
        if not self._homebrew:
            return build
        twin, eda = copy(self.character), copy(self.character.eda)
        eda.homebrew = stored_homebrew(self._homebrew)
        twin.eda = eda
        return Build(rulebooks_of([twin])[twin], build.origin, build.options, build.entries)

    @cached_property
    def _merge(self) -> Merge:
        if self.character.is_draft:
            return Merge(self._build)
        barred = partial(why_player_may_not, self.character, self._build)
        return merge(self._build, self.theirs.record.build, barred, undone_updates(self.character))


def _pools(record: Record) -> dict[str, str]:
    return {f"{gauge.name} now": str(gauge.left) for gauge in gauges(record.sheet).values()}


def _in_play(record: Record) -> dict[str, str]:
    sheet, state, talents = record.sheet, record.state, record.build.book.talents
    lasting, goals = state.about("lasting"), state.about("goal")
    lists = {
        "Ailments": [f"{a.name}{' (treated)' * a.treated}" for a in sheet.ailments],
        "Equipped": [possession.item.piece for possession in sheet.gear if possession.equipped],
        "Uses spent": [f"{use.name} {use.used}" for use in sheet.limited_uses if use.used],
        "In effect": [rule.name for slug, rule in lasting_rules(record).items() if slug in lasting],
        "Goals": [talents[slug].name for slug in goals if slug in talents],
    }
    return _pools(record) | {k: ", ".join(sorted(names)) or "none" for k, names in lists.items()}
