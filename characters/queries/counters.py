"""What play has moved, for characters of any game."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet, Sum

from characters.models import Character, StateChange
from eda_site.prepared import prepared


def counters_of(characters: list[Character]) -> dict[str, dict[str, int]]:
    states: dict[str, dict[str, int]] = defaultdict(dict)
    for character, counter, total in _totals([c.pk for c in characters]):
        states[character][counter] = total
    return states


@prepared
def _totals(ids: list[str]) -> QuerySet[StateChange, tuple[Any, ...]]:
    rows = StateChange.objects.filter(character__in=ids).values_list("character", "counter")
    return rows.annotate(total=Sum("amount")).exclude(total=0)
