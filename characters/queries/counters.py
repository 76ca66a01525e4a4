"""These queries add up a character's state changes, in any game, from the last checkpoint on."""

from collections import Counter, defaultdict

from django.db.models import OuterRef, Q, Subquery, Sum

from characters.models import Character, StateChange, StateCheckpoint
from characters.queries.batching import matching_any


def counters_of(
    characters: list[Character], before: int | None = None
) -> dict[str, dict[str, int]]:
    """Return each character's counters that are not 0: now, or before the action with this id."""
    checkpoints, changes = StateCheckpoint.objects.all(), StateChange.objects.all()
    if before is not None:
        checkpoints = checkpoints.filter(action__lte=before)
    latest = checkpoints.filter(character=OuterRef("pk")).order_by("-action_id").values("pk")[:1]
    wanted = Character.objects.filter(pk__in=[character.pk for character in characters])
    found = StateCheckpoint.objects.filter(pk__in=wanted.values(latest=Subquery(latest)))

    totals: dict[str, Counter[str]] = {character.pk: Counter() for character in characters}
    starts = dict.fromkeys(totals, 0)
    for character, action, counters in found.values_list("character", "action", "counters"):
        totals[character], starts[character] = Counter(counters), action
    end = Q() if before is None else Q(action__lt=before)
    since = [Q(character=character, action__gte=start) & end for character, start in starts.items()]
    sums = changes.values_list("character", "counter").annotate(total=Sum("amount"))
    for character, counter, total in matching_any(sums, since):
        totals[character][counter] += total

    states: dict[str, dict[str, int]] = defaultdict(dict)
    for character, counted in totals.items():
        states[character] = {name: total for name, total in sorted(counted.items()) if total}
    return states
