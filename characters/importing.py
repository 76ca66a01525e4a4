"""This module imports the characters of an upload, over as many requests as that takes."""

import time
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from uuid import uuid5

from characters.files.errors import Unreadable
from characters.files.importing import ImportCandidate, each_candidate
from characters.games import import_bundles, read_any
from characters.models import Character, Upload
from characters.operations.acting import AlreadyDone, Intent, Refusal, refuse_past_limit
from rules.loading import current_rulebook

LONGEST_PAUSE = 0.2


@dataclass
class ImportProgress:
    """This is how far an import has come after one request."""

    # These include the characters that earlier requests brought in.
    imported: list[Character] = field(default_factory=list)
    unreadable: list[ImportCandidate] = field(default_factory=list)
    # These are the places in the upload that are ticked and still to be read.
    remaining: list[int] = field(default_factory=list)


def read_upload(
    name: str, data: bytes, only: Container[str] | None = None
) -> Iterator[ImportCandidate]:
    try:
        yield from each_candidate(name, data, partial(read_any, book=current_rulebook()), only)
    except Unreadable as error:
        raise Refusal(f"{name} cannot be imported.", str(error)) from error


def import_upload(intent: Intent, upload: Upload, ticked: Container[str]) -> ImportProgress:
    """Each character has a transaction of its own, so that other writers get their turn."""
    # Keyed by the upload and not by the form, each comes in once however often it is asked for.
    intent = replace(intent, key=uuid5(upload.pk, str(intent.user.pk)))
    data = bytes(upload.data)
    places = [str(place) for place, _ in enumerate(read_upload(upload.name, data, only=()))]
    ids = {place: intent.step(place).new_id for place in places}
    imported = Character.objects.filter(pk__in=ids.values())
    done = set(imported.values_list("pk", flat=True))
    wanted = {place for place in places if place in ticked and ids[place] not in done}
    refuse_past_limit(intent.user, len(wanted))
    progress = ImportProgress()
    for place, candidate in enumerate(read_upload(upload.name, data, wanted)):
        if str(place) not in wanted:
            continue
        if candidate.dossier:
            start = time.monotonic()
            with suppress(AlreadyDone):
                import_bundles(intent, {place: candidate.dossier})
            # SQLite has no queue for its lock: a waiting writer must find it free when it looks.
            time.sleep(min(time.monotonic() - start, LONGEST_PAUSE))
        elif candidate.error:
            progress.unreadable.append(candidate)
        else:
            progress.remaining.append(place)
    progress.imported = list(imported)
    return progress
