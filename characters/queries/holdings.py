"""What a user would lose with their account, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet, prefetch_related_objects

from characters.engine.fingerprints import fingerprint
from characters.engine.words import listed
from characters.models import Character, Member, Party
from eda_site.models import User
from eda_site.passwords import folded

NAMES_SHOWN = 4


@dataclass(frozen=True)
class Holdings:
    user: User
    characters: list[Character]
    seats: list[Member]

    def __bool__(self) -> bool:
        return bool(self.characters or self.seats)

    @property
    def name(self) -> str:
        """A guest goes by what a party calls them."""
        return self.user.username or next((seat.name for seat in self.seats), str(self.user))

    @property
    def parties_run(self) -> list[Party]:
        return [seat.party for seat in self.seats if seat.is_gm]

    @property
    def summary(self) -> str:
        """How one guest is told from another."""
        joined = [seat.party for seat in self.seats if not seat.is_gm]
        parts = (("Plays", self.characters), ("Runs", self.parties_run), ("Belongs to", joined))
        told = " ".join(f"{verb} {_some(things)}." for verb, things in parts if things)
        return told or "Has no characters yet."

    @property
    def mark(self) -> str:
        """Changes when anything comes or goes, so that a form can say what its sender saw."""
        characters = sorted(character.pk for character in self.characters)
        seats = sorted((seat.pk, seat.is_gm) for seat in self.seats)
        return fingerprint(self.user.pk, characters, seats)


def holdings_of(user: User) -> Holdings:
    """The bin included."""
    return _holdings(user, user.characters.all(), user.seats.select_related("party"))


def holdings_of_each(users: Sequence[User]) -> list[Holdings]:
    prefetch_related_objects(list(users), "characters", "seats__party")
    return [_holdings(user, user.characters.all(), user.seats.all()) for user in users]


def owns_or_runs_anything(user: User) -> bool:
    return user.characters.exists() or user.seats.filter(is_gm=True).exists()


def empty_guests() -> QuerySet[User]:
    """A seat counts: its player may be waiting for the GM to hand them a character."""
    return User.objects.filter(username=None, characters=None, seats=None)


def players(search: str = "") -> QuerySet[User]:
    """Everyone who can be told from the rest, newest first, by part of any name or by an id."""
    named = Q(name__icontains=search) | Q(pk=search)
    characters = Character.objects.filter(named, owner=OuterRef("pk"))
    seats = Member.objects.filter(named | Q(party__name__icontains=search), user=OuterRef("pk"))
    found = Q(folded_name__contains=folded(search)) | Q(Exists(characters)) | Q(Exists(seats))
    return User.objects.filter(found).order_by("-pk")


def _holdings(user: User, characters: QuerySet[Character], seats: QuerySet[Member]) -> Holdings:
    newest_first = sorted(characters, key=lambda character: character.changed_at, reverse=True)
    in_play_first = sorted(newest_first, key=lambda c: bool(c.binned_at or c.retired_at))
    return Holdings(user, in_play_first, list(seats))


def _some(things: Sequence[object]) -> str:
    names = [str(thing) for thing in things]
    if len(names) > NAMES_SHOWN:
        names[NAMES_SHOWN - 1 :] = [f"{len(names) - NAMES_SHOWN + 1} more"]
    return listed(names)
