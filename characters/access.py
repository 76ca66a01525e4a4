"""Who may read or change what. To anyone else it does not exist.

An owner reads and changes a character. A GM of its party reads it, runs it at the table and judges
it. A fellow player sees the party's pages, and no sheet. A view names the game that it is for,
and to it another game's characters and parties do not exist either.
"""

from collections.abc import Callable
from typing import TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Character, Member, Party
from eda_site.models import User
from eda_site.prepared import prepared

Row = TypeVar("Row")

ANY_GAME = ""


class Gone(Exception):
    """A stale link to a part of something that the visitor may see, with what became of it."""


def of_game(game: str) -> Q:
    """The characters that have this game's part."""
    return Q(**{f"{game}__isnull": False}) if game else Q()


def owns(user: User | AnonymousUser, character: Character) -> bool:
    return character.owner_id == user.pk


def own_characters(request: HttpRequest) -> QuerySet[Character]:
    """All that the visitor owns, in any game, the bin included."""
    if not request.user.is_authenticated:
        return Character.objects.none()
    return Character.objects.filter(owner=request.user).select_related("eda", "party")


def character_own(request: HttpRequest, character_id: str) -> Character:
    """For what only an owner may do, in any game."""
    return character_write(request, character_id, ANY_GAME)


def character_read(request: HttpRequest, character_id: str, game: str = "eda") -> Character:
    """For the owner and the GM. The journal, and any file that holds it, is not the GM's."""
    return _of_game(_one(_readable_character, request, character_id), game)


def character_revision(request: HttpRequest, character_id: str) -> str:
    """All that a poll needs, in any game."""
    return _one(_readable_revision, request, character_id)


def play_revision(request: HttpRequest, character_id: str) -> str:
    """Their party's, which changes with its table and with each of its characters."""
    return _one(_play_revision, request, character_id)


def character_play(request: HttpRequest, character_id: str) -> Character:
    """The owner and the GM both roll for a character and change their state."""
    return character_read(request, character_id)


def character_write(request: HttpRequest, character_id: str, game: str = "eda") -> Character:
    return _of_game(_one(_own_character, request, character_id), game)


def shared_character(secret: str, game: str = "eda") -> Character:
    """For anyone who has its read-only link."""
    present = Character.objects.filter(binned_at=None).select_related("eda", "share_link")
    return get_object_or_404(present, of_game(game), share_link__secret=secret)


def seats(request: HttpRequest) -> QuerySet[Member]:
    if not request.user.is_authenticated:
        return Member.objects.none()
    return Member.objects.filter(user=request.user).select_related("party")


def party_read(request: HttpRequest, party_id: str, game: str = "eda") -> Member:
    """For any member. Their seat has the `party`, and says whether each `is_gm`."""
    seat = _one(_seat, request, party_id)
    if game not in {ANY_GAME, seat.party.game}:
        raise Http404
    return seat


def party_revision(request: HttpRequest, party_id: str) -> str:
    return _one(_seat, request, party_id).revision


def party_run(request: HttpRequest, party_id: str, game: str = "eda") -> Member:
    if not (seat := party_read(request, party_id, game)).is_gm:
        raise Http404
    return seat


def party_character(seat: Member, character_id: str) -> Character:
    """A character of the seat's party, in any game and whoever owns it."""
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
    return Party.objects.filter(invite=secret).first()


def _of_game(character: Character, game: str) -> Character:
    if game not in {ANY_GAME, character.game}:
        raise Http404
    return character


def _one(rows: Callable[[int, str], list[Row]], request: HttpRequest, key: str) -> Row:
    if (user_id := request.user.pk) is None or not (found := rows(user_id, key)):
        raise Http404
    return found[0]


def _readable(user_id: int, character_id: str) -> QuerySet[Character]:
    """Their own, or one of a party that they run."""
    run = Member.objects.filter(user=user_id, is_gm=True).values("party")
    allowed = Q(owner=user_id) | Q(party__in=run, binned_at=None)
    return Character.objects.filter(allowed, pk=character_id)


@prepared
def _play_revision(user_id: int, character_id: str) -> QuerySet[Character, str]:
    revision = Coalesce("party__revision", "revision")
    return _readable(user_id, character_id).values_list(revision, flat=True)


@prepared
def _readable_character(user_id: int, character_id: str) -> QuerySet[Character]:
    return _readable(user_id, character_id).select_related("eda", "party")


@prepared
def _readable_revision(user_id: int, character_id: str) -> QuerySet[Character, str]:
    return _readable(user_id, character_id).values_list("revision", flat=True)


@prepared
def _own_character(user_id: int, character_id: str) -> QuerySet[Character]:
    return Character.objects.filter(owner=user_id, pk=character_id).select_related("eda", "party")


@prepared
def _seat(user_id: int, party_id: str) -> QuerySet[Member]:
    return Member.objects.filter(user=user_id, party=party_id).select_related("party")
