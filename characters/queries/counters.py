"""What play has moved, for characters of any game."""

from collections import defaultdict

from django.db.models import Sum

from characters.models import Character, StateChange


def counters_of(characters: list[Character]) -> dict[str, dict[str, int]]:
    states: dict[str, dict[str, int]] = defaultdict(dict)
    changes = StateChange.objects.filter(character__in=characters)
    totals = changes.values_list("character", "counter").annotate(total=Sum("amount"))
    for character, counter, total in totals.exclude(total=0):
        states[character][counter] = total
    return states
