"""These queries count each character's rolls in a party's log, from the last checkpoint on."""

from collections.abc import Iterable

from django.db.models import Q

from characters.models import LogLine, RollCount
from characters.queries.batching import matching_any


def roll_counts(party_id: str, character_ids: Iterable[str]) -> dict[str, RollCount]:
    """Return the counts of these characters as the log stands, by id. Nothing is saved."""
    counts = {pk: RollCount(party_id=party_id, character_id=pk) for pk in character_ids}
    stored = RollCount.objects.filter(party=party_id, character__in=counts)
    counts |= {count.character_id: count for count in stored}
    marks = {pk: (count.last_line, count.last_undo) for pk, count in counts.items()}
    # Each of the two conditions has an index of its own.
    made = [Q(party=party_id, character=pk, pk__gt=line) for pk, (line, _) in marks.items()]
    undone = [Q(character=pk, undone_in__gt=undo) for pk, (_, undo) in marks.items()]
    columns = "pk", "party", "character", "who", "rolled", "typed", "fumbled", "undone_in"
    rows = LogLine.objects.values_list(*columns, named=True)
    # An undo is read before its roll, so that no undo is counted without the roll.
    undos = list(matching_any(rows, undone))
    for line in sorted(matching_any(rows, made)):
        count = counts[line.character]
        count.last_line, count.name = line.pk, line.who
        count.rolls += line.rolled
        count.typed += line.typed
        count.fumbles += line.fumbled
    for line in undos:
        count = counts[line.character]
        count.last_undo = max(count.last_undo, line.undone_in)
        if line.party == party_id:
            count.undone += line.rolled
            count.fumbles -= line.fumbled
    return counts
