"""This module reads rows that meet any of many conditions."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

Row = TypeVar("Row")

# SQLite refuses an expression of more than 1,000 terms.
BATCH_SIZE = 200


def matching_any(rows: QuerySet[Model, Row], conditions: Sequence[Q]) -> Iterator[Row]:
    """Yield the rows that meet one of the conditions, with one query for each batch of them."""
    for start in range(0, len(conditions), BATCH_SIZE):
        either = Q()
        for condition in conditions[start : start + BATCH_SIZE]:
            either |= condition
        yield from rows.filter(either)
