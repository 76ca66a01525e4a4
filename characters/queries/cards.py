"""These queries read what a list of characters shows."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from characters.models import Character
from characters.queries.keepsakes import portrait_revisions

IN_PLAY = Q(binned_at=None, retired_at=None)
RETIRED = Q(binned_at=None, retired_at__isnull=False)
BINNED = Q(binned_at__isnull=False)


class CharacterCard(NamedTuple):
    """A character card is one character in a list, with its sheet and portrait."""

    character: Character
    # Its own game's.
    sheet: object
    # The portrait's revision, if there is one.
    portrait: str | None


def cards_of(
    characters: Iterable[Character], sheets_of: Callable[[list[Character]], Mapping[str, object]]
) -> list[CharacterCard]:
    if not (characters := list(characters)):
        return []
    sheets, portraits = sheets_of(characters), portrait_revisions(characters)
    return [CharacterCard(c, sheets[c.pk], portraits.get(c.pk)) for c in characters]


def count_retired_and_binned(characters: QuerySet[Character]) -> dict[str, int]:
    """Count the characters that are retired, and those in the bin."""
    return characters.aggregate(
        retired=Count("pk", filter=RETIRED), binned=Count("pk", filter=BINNED)
    )


# These names were released, and programs may use them.
Card = CharacterCard
shelved = count_retired_and_binned
