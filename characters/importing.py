"""This module imports the characters of an upload, over as many requests as that takes."""

import time
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from uuid import uuid5

from django.db import transaction

from characters.files.dossier import BaseBundle
from characters.files.errors import Unreadable
from characters.files.importing import ImportCandidate, each_candidate
from characters.files.night import ImportAnswers, with_fields
from characters.games import import_bundles, read_any, updater_for
from characters.models import Character, Upload
from characters.operations.acting import AlreadyDone, Intent, Refusal, refuse_past_limit
from characters.operations.updating import preview_update, update_character
from eda_site.models import User
from rules.loading import current_rulebook

_LONGEST_PAUSE = 0.2
# No more characters than this are compared with one file, the latest changed first.
_MOST_COMPARED = 10


@dataclass
class ImportProgress:
    """This is how far an import has come after one request."""

    # These include the characters that earlier requests brought in.
    imported: list[Character] = field(default_factory=list)
    unreadable: list[ImportCandidate] = field(default_factory=list)
    # These are the places in the upload that are ticked and still to be read.
    remaining: list[int] = field(default_factory=list)
    updated: list[Character] = field(default_factory=list)
    # These say which updates were refused, and which of a PDF's fields were left out.
    warnings: list[str] = field(default_factory=list)


def read_upload(
    name: str, data: bytes, only: Container[str] | None = None
) -> Iterator[ImportCandidate]:
    book = current_rulebook()
    try:
        yield from each_candidate(
            name, data, lambda file: with_fields(read_any(file, book), file), only
        )
    except Unreadable as error:
        raise Refusal(f"{name} cannot be imported.", str(error)) from error


def same_characters(user: User, bundle: BaseBundle) -> list[Character]:
    """Return the user's own characters that this file is a version of, the likeliest first."""
    if bundle.is_draft:
        return []
    kind = updater_for(bundle)
    own = user.characters.filter(game=bundle.game, binned_at=None).exclude(finished_at=None)
    likely = own.filter(pk__in=own.filter(kind.likely(bundle)).values("pk"))
    latest = likely.select_related("eda", "party").order_by("-changed_at")
    found = [c for c in latest[:_MOST_COMPARED] if kind(c, bundle).is_same_character()]
    return sorted(found, key=lambda c: (c.name != bundle.given_name, not c.party_id))


def upload_intent(intent: Intent, upload: Upload) -> Intent:
    """Keyed by the upload and not by the form, each comes in once however often it is asked for."""
    return replace(intent, key=uuid5(upload.pk, str(intent.user.pk)))


@transaction.atomic
def import_as_new(
    intent: Intent, place: int, bundle: BaseBundle, answers: ImportAnswers, source: str
) -> Character:
    """Store a new character, with whatever was typed in their PDF."""
    kind = updater_for(bundle)
    if not preview_update(kind, None, bundle, answers).night:
        return import_bundles(intent, {place: bundle})[0]
    (character,) = import_bundles(intent, {place: replace(bundle, binned=False)})
    update_character(kind, character, intent.step(f"typed {place}"), bundle, answers, source)
    return character


def import_upload(
    intent: Intent,
    upload: Upload,
    ticked: Container[str],
    updating: Mapping[str, str] | None = None,
) -> ImportProgress:
    """Each character has a transaction of its own, so that other writers get their turn.

    `ticked` are the places to import as new. `updating` gives others a character to update.
    """
    intent, data = upload_intent(intent, upload), bytes(upload.data)
    places = [str(place) for place, _ in enumerate(read_upload(upload.name, data, only=()))]
    ids = {place: intent.step(place).new_id for place in places}
    imported = Character.objects.filter(pk__in=ids.values())
    done = set(imported.values_list("pk", flat=True))
    new = {place for place in places if place in ticked and ids[place] not in done}
    refuse_past_limit(intent.user, len(new))
    progress, wanted = ImportProgress(), {*new, *(updating or ())}
    for place, candidate in enumerate(read_upload(upload.name, data, wanted)):
        if str(place) not in wanted:
            continue
        if candidate.dossier:
            start = time.monotonic()
            to = None if str(place) in new else (updating or {})[str(place)]
            with suppress(AlreadyDone):
                progress.warnings += _take(intent, place, candidate, to)
            # SQLite has no queue for its lock: a waiting writer must find it free when it looks.
            time.sleep(min(time.monotonic() - start, _LONGEST_PAUSE))
        elif candidate.error:
            progress.unreadable.append(candidate)
        else:
            progress.remaining.append(place)
    progress.imported = list(imported)
    keys = [intent.step(f"update {place}").key for place in places]
    progress.updated = list(intent.user.characters.filter(actions__key__in=keys).distinct())
    return progress


def _take(intent: Intent, place: int, candidate: ImportCandidate, to: str | None) -> list[str]:
    """Take all that is ticked at first, and return a warning of whatever was not."""
    bundle, name = candidate.dossier, candidate.file_name
    assert bundle
    kind, intent_to_update = updater_for(bundle), intent.step(f"update {place}")
    same = same_characters(intent.user, bundle) if to else []
    character = next((each for each in same if each.pk == to), None)
    if to and not character:
        return [f"{name} was left out, as its character is no longer here."]
    changes = preview_update(kind, character, bundle, ImportAnswers()).changes
    if not character:
        import_as_new(intent, place, bundle, ImportAnswers(), name)
    else:
        try:
            update_character(kind, character, intent_to_update, bundle, ImportAnswers(), name)
        except AlreadyDone:
            raise
        except Refusal as refusal:
            return [f"{character} was not updated. {refusal}"]
    return [f"{name}: {c.field.label} is left out. {c.problem}" for c in changes if c.problem]
