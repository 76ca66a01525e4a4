"""These operations make and undo a GM's awards, for all of those chosen or for none."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.utils import timezone

from characters.engine.entries import Award, Coin, Entry, Gain, Undo
from characters.models import Action, Character, Party
from characters.operations.acting import AlreadyDone, Intent, Refusal, acting_on
from characters.operations.history import record_entries
from characters.operations.ledger import Ledger
from characters.operations.noting_play import note_play
from characters.operations.parties.locking import running
from characters.queries.awards import PartyAward, party_awards
from characters.queries.parties import characters_of, name_in_party


def award(
    party: Party,
    intent: Intent,
    to: Collection[str],
    entries: Sequence[Entry],
    *,
    is_play: bool = True,
) -> PartyAward:
    """Give XP, coin, items, grants or adjustments to the characters with the ids `to`.

    Unless `is_play` is false, XP, coin and items can start a game session.
    """
    intent = replace(intent, role=Action.Role.GM)
    with running(party, intent) as party:
        characters = characters_of(party).filter(pk__in=to)
        if not to or len(characters) < len(set(to)):
            raise Refusal("The party has changed since you chose. Check who gets it.")
        for character in characters:
            with naming(character):
                record_entries(character, intent, entries)
        if is_play and any(isinstance(entry, Award | Coin | Gain) for entry in entries):
            note_play(party.pk, by_gm=True)
        return party_awards(party, [intent.key])[0]


def undo_award(party: Party, intent: Intent, key: UUID) -> PartyAward:
    """Take it back from all who are still in the party, unless one of them has spent it."""
    intent = replace(intent, role=Action.Role.GM)
    with running(party, intent) as party:
        if not (found := party_awards(party, [key])):
            raise Refusal("Nobody who got that is still in the party.")
        reasons: list[str] = []
        for character, places in found[0].places.items():
            try:
                with naming(character), acting_on(character, intent, binned=True) as action:
                    ledger = Ledger(action)
                    if standing := tuple(filter(ledger.build.can_undo, places)):
                        ledger.append(Undo(entries=standing))
            except AlreadyDone:
                raise
            except Refusal as refusal:
                reasons += refusal.reasons
        if reasons:
            raise Refusal("The award was not undone, for anyone.", *reasons)
        if found[0].undone:
            raise Refusal("That has already been undone.")
        # A fight's XP has a line in the log, under the same key.
        lines = party.log.filter(character=None, key=key, undone_at=None)
        lines.update(undone_at=timezone.now(), undone_by_gm=True)
    return found[0]


def allow_own_awards(party: Party, intent: Intent, *, allowed: bool) -> None:
    with running(party, intent):
        Party.objects.filter(pk=party.pk).update(own_awards=allowed)


@contextmanager
def naming(character: Character) -> Iterator[None]:
    """Say whom a refusal is about, where it could be any of several."""
    try:
        yield
    except AlreadyDone:
        raise
    except Refusal as refusal:
        name = name_in_party(character)
        raise Refusal(*(f"{name}: {reason}" for reason in refusal.reasons)) from refusal
