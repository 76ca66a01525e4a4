"""These operations lay a dead character to rest, provide for their heir, and undo both."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.db import transaction

from characters.engine.entries import Award, Undo
from characters.engine.play.dying import pronounce
from characters.engine.record import Record
from characters.engine.state import counter
from characters.models import Action, Character, LogLine, Succession
from characters.operations.acting import Intent, Refusal, acting_on
from characters.operations.history import record_entries
from characters.operations.ledger import Ledger
from characters.operations.parties import stash
from characters.operations.parties.awards import naming
from characters.operations.parties.gifts import bequeath
from characters.operations.playing import play
from characters.queries.parties import roster_names
from characters.queries.records import record_of
from characters.queries.successions import (
    awaiting_heir,
    has_the_say,
    of_present_deaths,
    possible_heirs,
)

# Where something can go, other than to a companion by id. Only coin can be split.
HEIR, STASH, GRAVE, SPLIT = "heir", "stash", "grave", "split"


@dataclass(frozen=True, kw_only=True)
class Farewell:
    """A farewell is an epitaph, where each possession and the purse go, and the heir's XP."""

    epitaph: str = ""
    # By possession. One that is left out goes to the grave.
    belongings: Mapping[str, str] = field(default_factory=dict)
    purse: str = GRAVE
    xp: int | None = None


def say_fate(character: Character, intent: Intent, word: str) -> LogLine:
    """Say that a character is stable, dead or revived."""
    if not has_the_say(intent.user, character):
        raise Refusal(f"That is for a GM of {character.party} to say.")
    return play(character, intent, lambda record: pronounce(record, word))


def lay_to_rest(character: Character, intent: Intent, farewell: Farewell) -> Succession:
    with _settling(character, intent, farewell.epitaph) as dead:
        record = record_of(dead)
        if not record.sheet.is_dead:
            raise Refusal(f"{dead} is not dead.")
        if of_present_deaths().filter(character=dead).exists():
            raise Refusal(f"{dead} has been laid to rest already.")
        Succession.objects.filter(character=dead).delete()
        left: dict[str, list[str]] = {farewell.purse: []}
        for owned in record.sheet.gear:
            left.setdefault(farewell.belongings.get(owned.id, GRAVE), []).append(owned.id)
        succession = Succession(character=dead, party=dead.party)
        succession.heirlooms, succession.leaves_purse = left.pop(HEIR, []), farewell.purse == HEIR
        _choose_xp(succession, intent, farewell.xp)
        _share_out(succession, intent, left, farewell.purse, _coin_of(record))
        succession.save()
    return succession


def amend(
    character: Character,
    intent: Intent,
    *,
    epitaph: str | None = None,
    xp: int | None = None,
    heir: str = "",
) -> None:
    """Change the epitaph, choose the heir's XP, or name the heir."""
    with _settling(character, intent, epitaph) as dead:
        succession = _succession_of(dead)
        if not record_of(dead).is_dead:
            raise Refusal(f"{dead} is not dead.")
        was_due = bool(succession.heir and succession.xp is None)
        if succession.xp is None or not succession.heir:
            _choose_xp(succession, intent, xp)
        if heir and not succession.heir:
            if not (named := next((c for c in possible_heirs(dead) if c.pk == heir), None)):
                raise Refusal("That character can no longer be the heir.")
            _provide_for(succession, named, intent)
        elif was_due:
            _award_xp(succession, intent)
        succession.save()


def inherit(character: Character, intent: Intent) -> None:
    """Call this as a character is finished in a party or joins one, under the party's lock.

    They become the heir of their player's dead, if one waits. A refusal leaves that waiting.
    """
    if character.party_id and (succession := awaiting_heir(character.party_id, character.owner_id)):
        dead = succession.character
        if record_of(dead).sheet.is_dead and character in possible_heirs(dead):
            with suppress(Refusal), transaction.atomic():
                _provide_for(succession, _fresh(character), intent)
                succession.save()


def undo_succession(character: Character, intent: Intent) -> None:
    """Take back every bequest and the heir's XP, or nothing. The heir and the epitaph stay."""
    with _settling(character, intent, None) as dead:
        succession = _succession_of(dead)
        for key in map(UUID, reversed(succession.keys)):
            _take_back(succession, intent.step(str(key)), key)
        succession.delete()


@contextmanager
def _settling(character: Character, intent: Intent, epitaph: str | None) -> Iterator[Character]:
    """The request's own action takes the locks, refuses a repeat, and writes any epitaph."""
    with transaction.atomic():
        with acting_on(character, intent) as action:
            dead = action.character
            if dead.owner_id != intent.user.pk and not has_the_say(intent.user, dead):
                raise Refusal(f"{dead} is not yours.")
            if epitaph is not None:
                dead.eda.epitaph = epitaph
                dead.eda.save(update_fields=["epitaph"])
        yield dead


def _fresh(character: Character) -> Character:
    return Character.objects.select_related("eda", "party").get(pk=character.pk)


def _coin_of(dead: Record) -> int:
    """A history from a file can end in debt, which nobody inherits."""
    return max(dead.sheet.copper, 0)


def _succession_of(dead: Character) -> Succession:
    if not (succession := Succession.objects.filter(character=dead).first()):
        raise Refusal(f"{dead} has not been laid to rest, or that has been undone.")
    if succession.party_id not in (None, dead.party_id):
        raise Refusal(f"{dead} has left {succession.party}. Bring them back to it first.")
    return succession


def _choose_xp(succession: Succession, intent: Intent, xp: int | None) -> None:
    if xp is None:
        return
    if not has_the_say(intent.user, succession.character):
        raise Refusal("A GM chooses the XP that the next character starts at.")
    succession.xp, succession.chosen_by = xp, intent.user


def _step(succession: Succession, intent: Intent, name: str) -> Intent:
    step = intent.step(name)
    succession.keys = [*succession.keys, str(step.key)]
    return step


def _share_out(
    succession: Succession, intent: Intent, left: dict[str, list[str]], purse: str, copper: int
) -> None:
    dead, party = succession.character, succession.party
    living = roster_names(party) if party else {}
    coin = {purse: copper}
    if purse == SPLIT and living:
        coin = dict.fromkeys(living, copper // len(living)) | {STASH: copper % len(living)}
    for to in dict.fromkeys([*left, *coin]):
        items, share = left.get(to, []), coin.get(to, 0)
        if to in (HEIR, GRAVE) or not (items or share):
            continue
        step = _step(succession, intent, to)
        if party and to == STASH:
            stash.bequeath(party, step, _fresh(dead), items, share)
        elif to in living:
            bequeath(dead, Character.objects.get(pk=to), step, items, share)
        else:
            raise Refusal("The party has changed since you chose. Check who gets what.")


def _provide_for(succession: Succession, heir: Character, intent: Intent) -> None:
    succession.heir, dead = heir, _fresh(succession.character)
    copper = _coin_of(record_of(dead)) if succession.leaves_purse else 0
    bequeath(dead, heir, _step(succession, intent, "heirlooms"), succession.heirlooms, copper)
    _award_xp(succession, intent)


def _award_xp(succession: Succession, intent: Intent) -> None:
    """In a party it is written as the award of the GM who chose it, whoever's request this is."""
    if not succession.heir or succession.xp is None:
        return
    heir = _fresh(succession.heir)
    if heir.party_id != succession.party_id:
        raise Refusal(f"{heir} is no longer at the same table.")
    if (xp := succession.xp - record_of(heir).build.xp_earned) > 0:
        role = Action.Role.GM if succession.party else Action.Role.PLAYER
        step = _step(succession, intent, "xp")
        step = replace(step, user=succession.chosen_by or intent.user, role=role)
        record_entries(heir, step, [Award(xp=xp, note=f"Heir to {succession.character}")])


def _take_back(succession: Succession, intent: Intent, key: UUID) -> None:
    party = succession.party
    if party and (transfer := party.stash_transfers.filter(key=key).first()):
        if not transfer.undone_at:
            stash.undo_transfer(party, intent, key)
        return
    actions = Action.objects.filter(key=key).select_related("character").order_by("-pk")
    # The receiver may have passed it on, and it would then be in the party twice.
    is_one_sided = len(actions) == 1 and actions[0].role == Action.Role.GIFT
    if party and is_one_sided and actions[0].entries.exists():
        raise Refusal("Someone who got a bequest has been deleted, so this cannot be undone.")
    for action in actions:
        character, places = action.character, action.entries.values_list("place", flat=True)
        if character.party_id != succession.party_id or (
            not party and character.owner_id != intent.user.pk
        ):
            raise Refusal(f"{character} is no longer at the same table, so this cannot be undone.")
        step = replace(intent.step(str(action.pk)), role=Action.Role(action.role))
        with naming(character), acting_on(character, step, binned=True) as undoing:
            ledger = Ledger(undoing)
            if character != succession.character:
                _refuse_if_used(ledger, action)
            if standing := tuple(sorted(filter(ledger.build.can_undo, places))):
                ledger.append(Undo(entries=standing))


def _refuse_if_used(ledger: Ledger, bequest: Action) -> None:
    """Taking back an item that has been used since would give its uses back."""
    used = (
        counter("used", item)
        for item in bequest.entries.values_list("details__item", flat=True)
        if item
    )
    since = ledger.character.state_changes.filter(action__gt=bequest, amount__gt=0)
    if since.filter(counter__in=[name for name in used if ledger.state[name]]).exists():
        raise Refusal("Something that was left to them has been used since. Regain its uses first.")
