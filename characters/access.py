"""These functions decide who may read or change what. Anyone else gets a 404.

An owner reads and changes a character. A GM of its party reads it, runs it at the table and judges
it. A fellow player sees the party's pages, and no sheet. A view names the game that it is for,
and to it another game's characters and parties do not exist either.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Character, Member, Party
from eda_site.models import Session, User

ANY_GAME = ""
POLL_ROUTES = ("party_poll", "character_poll", "play_poll")


class Gone(Exception):
    """A stale link names something that has since been removed. The message says what happened."""


class Closed(Exception):
    """A member has asked for a page that is for GMs, or for one of a party that is in the bin."""

    def __init__(self, seat: Member) -> None:
        self.seat = seat


class Visitor(NamedTuple):
    """A visitor is a user on one device, for as long as its session lasts."""

    user_id: int
    session_key: str


class Watch(NamedTuple):
    """A watch is a poll that a socket holds open: who asks, by which route, and about what."""

    visitor: Visitor
    route: str
    watched_id: str


class Reading(NamedTuple):
    """A reading is the revision that a watch may see, and how to tell that it still holds."""

    revision: str
    # This changes with the party, or with the character if they have none. It is never sent.
    stamp: str
    party_id: str | None
    character_id: str | None = None


def of_game(game: str) -> Q:
    """Return the condition that a character belongs to this game."""
    return Q(game=game) if game else Q()


def owns(user: User | AnonymousUser, character: Character) -> bool:
    return character.owner_id == user.pk


def own_characters(request: HttpRequest) -> QuerySet[Character]:
    """Return all the visitor's characters, of any game and including those in the bin."""
    if not request.user.is_authenticated:
        return Character.objects.none()
    return Character.objects.filter(owner=request.user).select_related("eda", "party")


def character_own(request: HttpRequest, character_id: str) -> Character:
    """Return the visitor's own character, of any game."""
    return character_write(request, character_id, ANY_GAME)


def character_read(request: HttpRequest, character_id: str, game: str = "eda") -> Character:
    """Return a character to its owner or GM. The GM may not read its journal or its file."""
    character = get_object_or_404(Character.objects.select_related("eda", "party"), pk=character_id)
    if not owns(request.user, character):
        runs_party = seats(request).filter(party=character.party_id, is_gm=True).exists()
        if character.binned_at or not runs_party:
            raise Http404
    return _of_game(character, game)


def character_revision(request: HttpRequest, character_id: str) -> str:
    """Return the revision that a poll compares, for a character of any game."""
    return character_read(request, character_id, ANY_GAME).revision


def play_revision(request: HttpRequest, character_id: str) -> str:
    """Return their party's revision if they have one, since it also changes with the table."""
    character = character_read(request, character_id, ANY_GAME)
    return (character.party or character).revision


def character_play(request: HttpRequest, character_id: str) -> Character:
    """The owner and the GM both roll for a character and change their state."""
    return character_read(request, character_id)


def character_write(request: HttpRequest, character_id: str, game: str = "eda") -> Character:
    return _of_game(get_object_or_404(own_characters(request), pk=character_id), game)


def shared_character(secret: str, game: str = "eda") -> Character:
    """Return a character to anyone who has its read-only link."""
    present = Character.objects.filter(binned_at=None).select_related("eda", "share_link")
    return get_object_or_404(present, of_game(game), share_link__secret=secret)


def seats(request: HttpRequest) -> QuerySet[Member]:
    if not request.user.is_authenticated:
        return Member.objects.none()
    return Member.objects.filter(user=request.user).select_related("party")


def binned_parties(request: HttpRequest) -> QuerySet[Party]:
    """Return the parties in the bin that the visitor runs, latest first."""
    run = seats(request).filter(is_gm=True).values("party")
    return Party.objects.filter(pk__in=run).exclude(binned_at=None).order_by("-binned_at")


def party_read(
    request: HttpRequest, party_id: str, game: str = "eda", *, binned: bool = False
) -> Member:
    """Return the visitor's membership, which has the `party` and says whether they are a GM."""
    seat = get_object_or_404(seats(request), party=party_id)
    if game not in {ANY_GAME, seat.party.game}:
        raise Http404
    if seat.party.binned_at and not binned:
        raise Closed(seat)
    return seat


def party_revision(request: HttpRequest, party_id: str) -> str:
    return party_read(request, party_id, ANY_GAME, binned=True).revision


def party_run(
    request: HttpRequest, party_id: str, game: str = "eda", *, binned: bool = False
) -> Member:
    if not (seat := party_read(request, party_id, game, binned=binned)).is_gm:
        raise Closed(seat)
    return seat


def party_character(seat: Member, character_id: str) -> Character:
    """Return a character of the seat's party, of any game and whoever owns it."""
    present = Character.objects.filter(party=seat.party, binned_at=None)
    if not (character := present.select_related("eda", "party").filter(pk=character_id).first()):
        raise Gone("That character is no longer in the party.")
    return character


def shared_journal(seat: Member, character_id: str) -> Character:
    character = party_character(seat, character_id)
    if not character.journal_shared:
        raise Gone("That journal is not shared, or no longer is.")
    return character


def invited_to(secret: str) -> Party | None:
    return Party.objects.filter(invite=secret, binned_at=None).first()


def read_watches(watches: Collection[Watch]) -> dict[Watch, Reading]:
    """Answer many polls in three queries. Those that would get a 404 are left out."""
    sessions = Session.objects.live().filter(pk__in={w.visitor.session_key for w in watches})
    signed_in = set(sessions.values_list("pk", flat=True))
    live = [watch for watch in watches if watch.visitor.session_key in signed_in]
    revisions = "party__revision", "party__secret_revision"
    members = Member.objects.filter(user__in={watch.visitor.user_id for watch in live})
    members = members.select_related("party").only("user", "is_gm", *revisions).order_by()
    seats = {(seat.user_id, seat.party_id): seat for seat in members}
    rows = Character.objects.select_related("party").only(
        "owner", "binned_at", "revision", *revisions
    )
    characters = rows.in_bulk({watch.watched_id for watch in live if watch.route != "party_poll"})
    return {watch: reading for watch in live if (reading := _reading(watch, seats, characters))}


def _reading(
    watch: Watch, seats: dict[tuple[int, str], Member], characters: dict[str, Character]
) -> Reading | None:
    user_id = watch.visitor.user_id
    if watch.route == "party_poll":
        seat = seats.get((user_id, watch.watched_id))
        return Reading(seat.revision, _stamp(seat.party), seat.party_id) if seat else None
    if not (character := characters.get(watch.watched_id)):
        return None
    party, seat = character.party, seats.get((user_id, character.party_id or ""))
    if character.owner_id != user_id and not (seat and seat.is_gm and not character.binned_at):
        return None
    revision = party.revision if party and watch.route == "play_poll" else character.revision
    stamp = _stamp(party) if party else character.revision
    return Reading(revision, stamp, character.party_id, character.pk)


def _stamp(party: Party) -> str:
    return party.revision + party.secret_revision


def _of_game(character: Character, game: str) -> Character:
    if game not in {ANY_GAME, character.game}:
        raise Http404
    return character
