"""These queries read what earlier updates did to a character."""

from collections import Counter, defaultdict

from django.db.models import Q, QuerySet

from characters.engine.merging import UndoneUpdate
from characters.models import Character, Update

_UPDATES_SHOWN = 10


def latest_updates(characters: QuerySet[Character]) -> QuerySet[Update]:
    """Return the latest updates from files that can still be undone."""
    updates = Update.objects.filter(character__in=characters.filter(binned_at=None), undone_in=None)
    shown = updates.exclude(source="").select_related("character", "action")
    return shown.order_by("-pk")[:_UPDATES_SHOWN]


def taken_from(character: Character, printing: str) -> dict[str, tuple[str, Counter[str]]]:
    """Return, by field of this printing, its text when last taken and all that it has given."""
    taken: dict[str, tuple[str, Counter[str]]] = {}
    standing = Update.objects.filter(
        character=character, printing=printing, undone_in=None, line__undone_at=None
    )
    for update in standing.order_by("pk"):
        if update.afresh:
            taken = {}
        for field, (text, amounts) in update.taken.items():
            total = taken[field][1] if field in taken else Counter()
            total.update(amounts)
            taken[field] = text, total
    return taken


def undone_updates(character: Character) -> list[UndoneUpdate]:
    pairs = list(character.updates.exclude(undone_in=None).values_list("action", "undone_in"))
    rows = character.history.filter(action__in=[action for pair in pairs for action in pair])
    places = defaultdict(list)
    for action, place in rows.values_list("action", "place"):
        places[action].append(place)
    return [UndoneUpdate(places[action], places[undo]) for action, undo in pairs]


def journal_known(character: Character) -> list[tuple[object, ...]]:
    """Return each entry's date, title and text. One that the player deleted is not wanted back."""
    taken_back = Q(undone_in__isnull=False) | Q(line__undone_at__isnull=False)
    undone = character.updates.filter(taken_back).values_list("journal", flat=True)
    gone = {entry for entries in undone for entry in entries}
    rows = character.journal.values_list("pk", "deleted_at", "date", "title", "text")
    return [row[2:] for row in rows if not (row[1] and row[0] in gone)]
