"""Who may read or change what. To anyone else it does not exist.

An owner reads and changes a character. A GM of its party reads it, runs it at the table and judges
it. A fellow player sees the party's pages, and no sheet. A view names the game that it is for,
and to it another game's characters and parties do not exist either.
"""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Character, Member, Party
from eda_site.models import User

ANY_GAME = ""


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


def readable_characters(request: HttpRequest) -> QuerySet[Character]:
    """The visitor's own and those of the parties that they run, in any game."""
    if not request.user.is_authenticated:
        return Character.objects.none()
    run = Q(party__in=seats(request).filter(is_gm=True).values("party"), binned_at=None)
    return Character.objects.filter(Q(owner=request.user) | run).select_related("eda", "party")


def character_own(request: HttpRequest, character_id: str) -> Character:
    """For what only an owner may do, in any game."""
    return get_object_or_404(own_characters(request), pk=character_id)


def character_read(request: HttpRequest, character_id: str, game: str = "eda") -> Character:
    """For the owner and the GM. The journal, and any file that holds it, is not the GM's."""
    return get_object_or_404(readable_characters(request), of_game(game), pk=character_id)


def character_play(request: HttpRequest, character_id: str) -> Character:
    """The owner and the GM both roll for a character and change their state."""
    return character_read(request, character_id)


def character_write(request: HttpRequest, character_id: str, game: str = "eda") -> Character:
    return get_object_or_404(own_characters(request), of_game(game), pk=character_id)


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
    return get_object_or_404(seats(request), _playing(game), party=party_id)


def party_run(request: HttpRequest, party_id: str, game: str = "eda") -> Member:
    return get_object_or_404(seats(request), _playing(game), party=party_id, is_gm=True)


def party_character(seat: Member, character_id: str) -> Character:
    """A character of the seat's party, in any game and whoever owns it."""
    present = Character.objects.filter(party=seat.party, binned_at=None)
    return get_object_or_404(present.select_related("eda", "party"), pk=character_id)


def shared_journal(seat: Member, character_id: str) -> Character:
    character = party_character(seat, character_id)
    if not character.journal_shared:
        raise Http404
    return character


def invited_to(secret: str) -> Party | None:
    return Party.objects.filter(invite=secret).first()


def _playing(game: str) -> Q:
    return Q(party__game=game) if game else Q()
