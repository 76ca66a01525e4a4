"""This query cuts a player's characters into pages, and searches them."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from characters.engine.choices import UNNAMED
from characters.models import Character
from rules.search import SearchIndex, SearchText

# Every card on a page costs a replay of its character's history.
PAGE_SIZE = 12


@dataclass(frozen=True)
class Listing:
    """A listing is one page of the characters that a query finds, or of all if there is none."""

    page: Page[str]
    characters: list[Character]
    query: str
    total: int

    @property
    def is_searchable(self) -> bool:
        return self.total > PAGE_SIZE or bool(self.query)


def listing_of(characters: QuerySet[Character], query: str, page_number: str | None) -> Listing:
    rows = list(characters.values_list("pk", "name", "party__name"))
    query = query.strip()
    found = SearchIndex(rows, _search_text).search(query) if query else rows
    page = Paginator([pk for pk, _, _ in found], PAGE_SIZE).get_page(page_number)
    shown = characters.in_bulk(list(page))
    return Listing(page, [shown[pk] for pk in page if pk in shown], query, len(rows))


def _search_text(row: tuple[str, str, str | None]) -> SearchText:
    _, name, party = row
    return SearchText(name or UNNAMED, labels=[party or ""])
