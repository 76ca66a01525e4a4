"""These queries read what was settled at a death, and who may settle it."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, QuerySet, Sum

from characters.engine.bequests import before_bequests
from characters.engine.entries import Coin, Drop, Undo
from characters.engine.money import format_coin
from characters.engine.possessions import definition
from characters.engine.recap.happenings import full_stop
from characters.engine.record import Record
from characters.engine.state import HP_LOST
from characters.engine.words import listed
from characters.models import Character, Party, StateChange, Succession
from characters.queries.parties import GMS_NPC, roster
from characters.queries.records import record_of, records_of
from eda_site.models import User


def of_present_deaths() -> QuerySet[Succession]:
    """Return the successions of those who have not been brought back to life since."""
    healed = StateChange.objects.filter(
        character=OuterRef("character"),
        counter=HP_LOST,
        amount__lt=0,
        action__at__gt=OuterRef("at"),
        action__log_line__undone_at=None,
    )
    return Succession.objects.filter(~Exists(healed))


def awaiting_heir(party_id: str, player_id: int) -> Succession | None:
    """Return the succession to which this player's next character in the party is the heir."""
    waiting = of_present_deaths().filter(
        party=party_id,
        character__party=party_id,
        character__owner=player_id,
        character__binned_at=None,
        heir=None,
    )
    return waiting.select_related("character").order_by("-at").first()


def heirs_awaiting_xp(party: Party) -> dict[str, str]:
    """Return, by the id of each of the dead, the id of an heir whose XP no GM has chosen yet."""
    waiting = of_present_deaths().filter(party=party, xp=None, heir__isnull=False)
    return dict(waiting.values_list("character", "heir"))


def last_record(character: Character) -> Record:
    """Return the Record that a sheet shows: for the dead, with all that they have since left."""
    record = record_of(character)
    if not record.is_dead:
        return record
    if not Succession.objects.filter(character=character).exists():
        return before_bequests(record)
    keys = of_present_deaths().filter(character=character).values_list("keys", flat=True).first()
    rows = character.history.filter(action__key__in=keys or ()).values_list("place", "action")
    if not (bequests := {place: action for place, action in rows if record.build.can_undo(place)}):
        return record
    # What was in hand was put down as it was passed on.
    changes = StateChange.objects.filter(action__in=bequests.values()).values_list("counter")
    back = {name: -amount for name, amount in changes.annotate(Sum("amount"))}
    build = record.build.after(Undo(entries=tuple(sorted(bequests))))
    return Record(build, record.state.after(back), record.persona)


def has_the_say(user: User | AnonymousUser, character: Character) -> bool:
    """Say whether the user is the character's GM or, with no party, their player."""
    if not character.party:
        return character.owner_id == user.pk
    gms = character.party.members.filter(is_gm=True)
    return isinstance(user, User) and gms.filter(user=user).exists()


def average_xp(party: Party, heir: Character | None = None) -> int | None:
    """Return the XP that the living but the heir have earned on average, if any are left."""
    earned = [record.build.xp_earned for each, record in roster(party).items() if each != heir]
    return sum(earned) // len(earned) if earned else None


def possible_heirs(dead: Character) -> list[Character]:
    """Return the same player's living characters at the same table, the newest first."""
    own = Character.objects.filter(
        ~GMS_NPC, owner=dead.owner_id, party=dead.party_id, eda__isnull=False
    )
    own = own.filter(binned_at=None, retired_at=None, finished_at__isnull=False)
    found = list(own.exclude(pk=dead.pk).select_related("eda").order_by("-finished_at")[:12])
    records = records_of(found)
    return [character for character in found if not records[character.pk].sheet.is_dead]


def bequests_told(succession: Succession) -> list[str]:
    """Tell where the belongings have gone, in a sentence for each receiver."""
    build = record_of(succession.character).build
    rows = succession.character.history.filter(action__key__in=succession.keys).order_by("place")
    goods: dict[str, list[str]] = {}
    for place in rows.values_list("place", flat=True):
        if place in build.undone:
            continue
        if isinstance(entry := build.entries[place], Coin):
            goods.setdefault(entry.note, []).append(format_coin(-entry.copper))
        elif isinstance(entry, Drop) and (item := definition(build, entry.item)):
            count = f" ×{entry.units}" * (entry.units > 1)
            goods.setdefault(entry.note, []).append(item.piece + count)
    return [full_stop(f"{note}: {listed(each)}") for note, each in goods.items()]
