"""This module filters and sorts a chapter's table. It ignores a query that it cannot read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from rules.book import Rule
from rules.names import slug_of
from rules.reference.chapters import Chapter, Column, RulesInForce, SortedCell, Value
from rules.reference.finding import Index
from rules.reference.links import Link, link

_NAME = Column("Name", lambda rule, _: [rule.name])
_SOURCE = Column("Source", lambda r, _: ["Homebrew" if r.is_homebrew else "The book"], filters=True)


@dataclass(frozen=True)
class ChapterRow:
    """A row shows one rule in a table."""

    link: Link
    text: str
    cells: list[tuple[str, list[Value]]]


@dataclass(frozen=True)
class Filter:
    """A filter offers the values of one column to narrow a table by."""

    column: Column
    options: Mapping[str, str]
    chosen: str


@dataclass(frozen=True)
class Heading:
    """A heading names a column, and links to the table sorted by it."""

    label: str
    # The query that sorts by it, and how it is sorted now, in the words of aria-sort.
    query: str
    order: str


@dataclass(frozen=True)
class ChapterTable:
    """A table is a chapter's rules, filtered and sorted."""

    headings: list[Heading]
    rows: list[ChapterRow]
    filters: list[Filter]
    query: str
    sort: str
    total: int


def table_of(
    chapter: Chapter, at: RulesInForce, index: Index, asked: Mapping[str, str]
) -> ChapterTable:
    offered = [rule for rule in chapter.rules(at.book).values() if not rule.retired]
    filters = _filters((*chapter.columns, _SOURCE), offered, at, asked)
    query, sort = asked.get("q", "").strip(), asked.get("sort", "")
    rules = [rule for rule in _found(offered, index, query) if _passes(rule, filters, at)]
    columns = [c for c in chapter.columns if c.in_table and any(c.read(r, at) for r in rules)]
    if by := next((c for c in (_NAME, *columns) if c.key == sort.removeprefix("-")), None):
        rules = _sorted(rules, by, at, descending=sort.startswith("-"))
    kept = {"q": query} | {one.column.key: one.chosen for one in filters}
    return ChapterTable(
        [_heading(column, sort, kept) for column in (_NAME, *columns)],
        [ChapterRow(link(r), r.text, [(c.label, c.read(r, at)) for c in columns]) for r in rules],
        filters,
        query,
        sort if by else "",
        len(offered),
    )


def _found(rules: list[Rule], index: Index, query: str) -> list[Rule]:
    if not query:
        return rules
    by_path = {link(rule).path: rule for rule in rules}
    # A heritage's trait and mementos are terms too, at its path.
    paths = dict.fromkeys(term.path for term in index.search(query))
    return [by_path[path] for path in paths if path in by_path]


def _filters(
    columns: Iterable[Column], rules: list[Rule], at: RulesInForce, asked: Mapping[str, str]
) -> list[Filter]:
    filters = []
    for column in (column for column in columns if column.filters):
        values = sorted({value for rule in rules for value in column.read(rule, at)}, key=_order)
        options = {slug_of(str(value)): str(value) for value in values}
        chosen = asked.get(column.key, "")
        if len(options) > 1:
            filters.append(Filter(column, options, chosen if chosen in options else ""))
    return filters


def _passes(rule: Rule, filters: list[Filter], at: RulesInForce) -> bool:
    return all(
        any(slug_of(str(value)) == one.chosen for value in one.column.read(rule, at))
        for one in filters
        if one.chosen
    )


def _order(value: Value) -> tuple[int, str]:
    return value.number if isinstance(value, SortedCell) else 0, str(value).casefold()


def _sorted(rules: list[Rule], by: Column, at: RulesInForce, *, descending: bool) -> list[Rule]:
    """Empty cells come last either way."""
    filled = [rule for rule in rules if by.read(rule, at)]
    filled.sort(key=lambda rule: [_order(value) for value in by.read(rule, at)], reverse=descending)
    return filled + [rule for rule in rules if not by.read(rule, at)]


def _heading(column: Column, sort: str, kept: Mapping[str, str]) -> Heading:
    order = {column.key: "ascending", f"-{column.key}": "descending"}.get(sort, "")
    keys = {**kept, "sort": f"-{column.key}" if order == "ascending" else column.key}
    return Heading(column.label, urlencode({k: v for k, v in keys.items() if v}), order)


# These names were released, and programs may use them.
Table = ChapterTable
Row = ChapterRow
