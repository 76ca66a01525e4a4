"""These operations move things and coin through a party's stash. All sides change, or none does."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.utils import timezone

from characters.engine.bequests import LEFT_TO
from characters.engine.entries import Coin, Drop, Entry, Gain, Undo
from characters.engine.giving import arriving, uses_on_arrival
from characters.engine.money import format_coin
from characters.engine.stash.loot import Loot
from characters.engine.stash.things import Stack, thing_from
from characters.engine.stash.transfers import Stash, Transfer
from characters.engine.state import Differences, counter
from characters.models import Action, Character, Member, Party, StashTransfer
from characters.operations.acting import AlreadyDone, Intent, Refusal, acting_on
from characters.operations.carrying import take_along
from characters.operations.history import record_entries
from characters.operations.ledger import Ledger
from characters.operations.noting_play import note_play
from characters.operations.parties.awards import naming
from characters.operations.parties.locking import seated
from characters.queries.parties import characters_of, name_in_party, roster_names
from characters.queries.records import record_of
from characters.queries.stash import (
    STACKS,
    StashLine,
    own_in_play,
    stash_entries,
    stash_lines,
    stash_of,
)
from rules.renaming import Renames, renamed


def drop_loot(party: Party, intent: Intent, loot: Loot, note: str = "") -> StashLine:
    """A GM adds loot, from `read_loot` or a `LootField`."""
    with _opening(party, intent) as (seat, stash):
        if not seat.is_gm:
            raise Refusal(f"Only a GM of {party} can do that.")
        if loot.problems:
            raise Refusal(*loot.problems)
        stacks = tuple(line.stack for line in loot.lines)
        transfer = Transfer(kind="loot", stacks=stacks, copper=loot.copper, note=note)
        return _write(party, intent, stash, transfer)


def claim(
    party: Party,
    intent: Intent,
    character: str,
    *,
    thing: str = "",
    units: int = 1,
    copper: int = 0,
) -> StashLine:
    """A player takes some of a thing, or coin, for their character with this id."""
    with _opening(party, intent) as (seat, stash):
        taker, stacks = _own(seat, character), _stacks(stash, thing, units)
        transfer = Transfer(kind="claim", stacks=stacks, copper=copper, characters=_side(taker))
        line = _write(party, intent, stash, transfer)
        entries: list[Entry] = [Coin(copper=copper)] if copper else []
        uses: Differences = {}
        for stack in stacks:
            if stack.thing.carried:
                take_along(taker, stack.thing.carried.rules)
            record = record_of(taker)
            gain = arriving(record.build, stack.thing.item, stack.thing.custom, units)
            uses = uses_on_arrival(record, gain, stack.thing.used)
            entries.append(gain)
        _record(taker, intent, entries, "Claimed from the stash", uses)
        return line


def put_in(
    party: Party, intent: Intent, character: str, *, item: str = "", units: int = 1, copper: int = 0
) -> StashLine:
    """A player returns some of a possession, or coin, from their character with this id."""
    with _opening(party, intent) as (seat, stash):
        giver = _own(seat, character)
        entries: list[Entry] = [Drop(item=item, units=units)] if item else []
        entries += [Coin(copper=-copper)] if copper else []
        thing = thing_from(record_of(giver), item, stash.book)
        _record(giver, intent, entries, "Put in the stash")
        stacks = (Stack(thing, units),) if thing else ()
        transfer = Transfer(kind="return", stacks=stacks, copper=copper, characters=_side(giver))
        return _write(party, intent, stash, transfer)


def bequeath(
    party: Party, intent: Intent, dead: Character, items: Collection[str], copper: int
) -> StashLine:
    """Put in all that a dead character has of these possessions, and this coin."""
    with _opening(party, intent) as (_, stash):
        record = record_of(dead)
        gear = [owned for owned in record.sheet.gear if owned.id in items]
        things = ((thing_from(record, owned.id, stash.book), owned.units) for owned in gear)
        stacks = tuple(Stack(thing, units) for thing, units in things if thing)
        entries: list[Entry] = [Drop(item=owned.id, units=owned.units) for owned in gear]
        entries += [Coin(copper=-copper)] if copper else []
        _record(dead, intent, entries, f"{LEFT_TO}the stash")
        transfer = Transfer(kind="return", stacks=stacks, copper=copper, characters=_side(dead))
        return _write(party, intent, stash, transfer)


def split_coin(party: Party, intent: Intent, among: Collection[str], copper: int) -> StashLine:
    """Give equal shares of this much to the characters with these ids. The remainder stays."""
    with _opening(party, intent) as (_, stash):
        names = {pk: name for pk, name in roster_names(party).items() if pk in among}
        if not names or len(names) < len(set(among)):
            raise Refusal("The party has changed since you chose. Check who gets a share.")
        if reasons := stash.shortages(Transfer(kind="split", copper=copper)):
            raise Refusal(*reasons)
        if (share := copper // len(names)) < 1:
            raise Refusal(f"{format_coin(copper)} is less than a copper each.")
        for character in characters_of(party).filter(pk__in=names):
            with naming(character):
                _record(character, intent, [Coin(copper=share)], "A share of the party's purse")
        transfer = Transfer(kind="split", copper=share * len(names), characters=names)
        return _write(party, intent, stash, transfer)


def spend(
    party: Party, intent: Intent, note: str, *, thing: str = "", units: int = 1, copper: int = 0
) -> StashLine:
    """The party pays from its purse, or gives up a thing, and no character gets it."""
    with _opening(party, intent) as (_, stash):
        stacks = _stacks(stash, thing, units)
        transfer = Transfer(kind="spend", stacks=stacks, copper=copper, note=note)
        return _write(party, intent, stash, transfer)


def undo_transfer(party: Party, intent: Intent, key: UUID) -> StashLine:
    """Take it back in the stash and in every history, unless something later rests on it."""
    with seated(party, intent) as seat:
        if not (row := party.stash_transfers.filter(key=key).first()):
            raise Refusal("That is not in this stash's history.")
        [line] = stash_lines(party, [row])
        if not line.may_undo(seat, set(intent.user.characters.values_list("pk", flat=True))):
            raise Refusal("Only a GM, or whoever did that, can undo it.")
        if line.undone:
            raise Refusal("That has already been undone.")
        if party.log.filter(key=key, kind="rest", undone_at=None).exists():
            raise Refusal("That paid for downtime. Undo the downtime, in the party's log.")
        without = stash_of(party, without=key)
        if later := without.overdrawn_by:
            raise Refusal(f"First undo what rests on it: {later.told(without.book)}.")
        for character, name in sorted(line.transfer.characters.items()):
            _undo_side(party, intent, line, character, name)
        row.undone_at = timezone.now()
        row.save(update_fields=["undone_at"])
    return line


def rename_things(party: Party, renames: Renames) -> None:
    """Call this in a locked party, as entries of its pack take other slugs."""
    for row in party.stash_transfers.all() if renames else ():
        if (stacks := renamed(row.stacks, renames)) != row.stacks:
            row.stacks = stacks
            row.save(update_fields=["stacks"])


def refuse_repeated_transfer(party: Party, intent: Intent) -> None:
    if party.stash_transfers.filter(key=intent.key).exists():
        raise AlreadyDone


@contextmanager
def _opening(party: Party, intent: Intent) -> Iterator[tuple[Member, Stash]]:
    """The stash is read under the party's lock, so two claims on one sword give one sword."""
    with seated(party, intent) as seat:
        if not seat.party.has_stash:
            raise Refusal(f"{party} has no stash.")
        refuse_repeated_transfer(party, intent)
        yield seat, stash_of(party)


def _own(seat: Member, character: str) -> Character:
    if not (own := own_in_play(seat).filter(pk=character).first()):
        raise Refusal(f"That takes a character of your own who is in play in {seat.party}.")
    return own


def _side(character: Character) -> dict[str, str]:
    return {character.pk: name_in_party(character)}


def _stacks(stash: Stash, thing: str, units: int) -> tuple[Stack, ...]:
    if thing and thing not in stash.things:
        raise Refusal("That is no longer in the stash.")
    return (Stack(stash.things[thing], units),) if thing else ()


def _write(party: Party, intent: Intent, stash: Stash, transfer: Transfer) -> StashLine:
    if not transfer.amounts or transfer.copper < 0 or any(s.units < 1 for s in transfer.stacks):
        raise Refusal("Name an item, or some coin.")
    if reasons := stash.shortages(transfer):
        raise Refusal(*reasons)
    row = StashTransfer.objects.create(
        party=party,
        key=intent.key,
        author=intent.user,
        kind=transfer.kind,
        stacks=STACKS.dump_python(transfer.stacks, mode="json"),
        copper=transfer.copper,
        characters=transfer.characters,
        note=transfer.note,
    )
    if transfer.kind == "loot":
        note_play(party.pk, by_gm=True)
    return stash_lines(party, [row])[0]


def _record(
    character: Character,
    intent: Intent,
    entries: list[Entry],
    note: str,
    uses: Differences | None = None,
) -> None:
    noted = [replace(entry, note=note) for entry in entries]
    record_entries(character, replace(intent, role=Action.Role.STASH), noted, uses)


def _undo_side(party: Party, intent: Intent, line: StashLine, character_id: str, name: str) -> None:
    """Once a character has left, only their own player can still change their history."""
    if not (character := Character.objects.filter(pk=character_id).first()):
        raise Refusal(f"{name} has been deleted, so this can no longer be undone.")
    is_own_and_free = not character.party_id and character.owner_id == intent.user.pk
    if character.party_id != party.pk and not is_own_and_free:
        raise Refusal(f"{name} has left the party. This can be undone if they come back.")
    entries = stash_entries().filter(character=character, action__key=line.key)
    places = tuple(entries.order_by("place").values_list("place", flat=True))
    intent = replace(intent, role=Action.Role.STASH)
    with naming(character), acting_on(character, intent, binned=True) as action:
        # The undo is this party's word, wherever the character is.
        Action.objects.filter(pk=action.pk).update(party=party)
        ledger = Ledger(action)
        for gain in (e for p in places if isinstance(e := ledger.build.entries[p], Gain)):
            is_last = ledger.build.units_of(gain.item) == gain.units
            used = ledger.state[counter("used", gain.item)]
            if is_last and used > line.transfer.stacks[0].thing.used:
                raise Refusal("It has been used since. Put it in the stash instead.")
        ledger.append(Undo(entries=places))
