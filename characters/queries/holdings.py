"""These queries say what a user has, and so would lose with their account, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When, prefetch_related_objects

from characters.engine.fingerprints import fingerprint
from characters.engine.words import listed
from characters.models import Character, Member, Party
from characters.queries.party_contents import PartyContents, parties_ending_with
from eda_site.models import User
from rules.search import SearchIndex, SearchText

NAMES_SHOWN = 4
# A database takes only so many values in one query.
_MOST_MATCHES = 5000


@dataclass(frozen=True)
class AccountContents:
    """An account's contents are one user's characters, and their seats in parties."""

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

    @cached_property
    def parties_ending(self) -> list[PartyContents]:
        return parties_ending_with(self.user)

    @property
    def parties_left(self) -> list[Party]:
        """Return the parties that would go on without them."""
        ending = [contents.party for contents in self.parties_ending]
        return [seat.party for seat in self.seats if seat.party not in ending]

    @property
    def summary(self) -> str:
        """Say what they play and run, by which one guest is told from another."""
        joined = [seat.party for seat in self.seats if not seat.is_gm]
        parts = (("Plays", self.characters), ("Runs", self.parties_run), ("Belongs to", joined))
        told = " ".join(f"{verb} {_some(things)}." for verb, things in parts if things)
        return told or "Has no characters yet."

    @property
    def mark(self) -> str:
        """Return a fingerprint of the contents, so that a form can say what its sender saw."""
        characters = sorted(character.pk for character in self.characters)
        seats = sorted((seat.pk, seat.is_gm) for seat in self.seats)
        ending = [contents.mark for contents in self.parties_ending]
        return fingerprint(self.user.pk, characters, seats, ending)


def account_contents(user: User) -> AccountContents:
    """Return all that a user has, including what is in the bin."""
    return _contents(user, user.characters.all(), user.seats.select_related("party"))


def contents_of_accounts(users: Sequence[User]) -> list[AccountContents]:
    prefetch_related_objects(list(users), "characters", "seats__party")
    return [_contents(user, user.characters.all(), user.seats.all()) for user in users]


def owns_or_runs_anything(user: User) -> bool:
    return user.characters.exists() or user.seats.filter(is_gm=True).exists()


def empty_guests() -> QuerySet[User]:
    """A seat counts: its player may be waiting for the GM to hand them a character."""
    return User.objects.filter(username=None, characters=None, seats=None)


def players(search: str = "") -> QuerySet[User]:
    """List everyone who has a name, a character or a seat, newest first.

    A search keeps those with a matching name of any kind, or with that id, the best match first.
    """
    characters = Character.objects.filter(owner=OuterRef("pk"))
    seats = Member.objects.filter(user=OuterRef("pk"))
    if not search:
        known = Q(username__isnull=False) | Q(Exists(characters)) | Q(Exists(seats))
        return User.objects.filter(known).order_by("-pk")
    # An id, or a name such as "???", has no words for the search to find.
    exact = Q(pk=search) | Q(name=search)
    ranks = [
        Q(Exists(characters.filter(exact))) | Q(Exists(seats.filter(exact))) | Q(username=search),
        *(Q(pk__in=users) for users in _users_by_match(search)),
    ]
    rank = Case(*(When(matches, then=place) for place, matches in enumerate(ranks)))
    return User.objects.alias(rank=rank).filter(rank__isnull=False).order_by("rank", "-pk")


def _users_by_match(search: str) -> list[list[int]]:
    """Group the ids of the users that a search finds by how well they match, the best first.

    SQLite cannot ignore accents or the case of "Å", so the names are compared here.
    """
    names = [
        *User.objects.exclude(username=None).values_list("pk", "username"),
        *Character.objects.values_list("owner", "name"),
        *Member.objects.values_list("user", "name"),
        *Member.objects.values_list("user", "party__name"),
    ]
    index = SearchIndex(names, lambda row: SearchText(row[1] or ""))
    groups = groupby(index.matches(search)[:_MOST_MATCHES], key=itemgetter(1))
    return [[user for (user, _), _ in matches] for _, matches in groups]


def _contents(
    user: User, characters: QuerySet[Character], seats: QuerySet[Member]
) -> AccountContents:
    newest_first = sorted(characters, key=lambda character: character.changed_at, reverse=True)
    in_play_first = sorted(newest_first, key=lambda c: bool(c.binned_at or c.retired_at))
    return AccountContents(user, in_play_first, list(seats))


def _some(things: Sequence[object]) -> str:
    names = [str(thing) for thing in things]
    if len(names) > NAMES_SHOWN:
        names[NAMES_SHOWN - 1 :] = [f"{len(names) - NAMES_SHOWN + 1} more"]
    return listed(names)


# These names were released, and programs may use them.
Holdings = AccountContents
holdings_of = account_contents
holdings_of_each = contents_of_accounts
