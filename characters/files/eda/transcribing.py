"""This module makes a character from a filled-in PDF that has no character file inside it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from django.utils import timezone

from characters.engine.choices import STORY_LENGTH
from characters.engine.faults import Fault
from characters.engine.journal import JournalText
from characters.engine.transcribing.history import Transcription, transcribe
from characters.engine.transcribing.transcript import label_of
from characters.files.attachments import NoAttachment, attached_file, is_pdf
from characters.files.eda import sheet_fields
from characters.files.eda.attack_rows import read_attack_rows
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.sheet_fields import FilledSheet
from characters.files.errors import Unreadable
from characters.files.form_fields import form_fields, is_scan
from characters.files.limits import MOST_FILE_BYTES
from rules.book import Rulebook
from rules.switches import Switches

_BY_HAND = "You can type it in from “I have a character on paper”, on the site's front page."
_SCAN = "This PDF is a scan or a photo: it has no character file inside it, and no fields to read."
_FLATTENED = (
    "This PDF has no character file inside it, and no form fields. Printing to a new PDF or "
    "flattening it leaves both out: use the copy that was downloaded or typed in, saved as it is."
)
_OTHER_FORM = (
    "This PDF has no character file inside it, and its fields are not those of a blank Eda sheet. "
    "A character's own sheet has the file only when its owner downloads it."
)
_EMPTY = "This is a blank sheet: none of its fields is filled in. Save it after typing in it."


def _filled_sheet(pdf: bytes, book: Rulebook, switches: Switches) -> FilledSheet:
    if not (fields := form_fields(pdf)):
        raise Unreadable(f"{_SCAN if is_scan(pdf) else _FLATTENED} {_BY_HAND}")
    is_authors = sheet_fields.is_authors(fields)
    if not is_authors and not sheet_fields.is_our_blank(fields):
        raise Unreadable(f"{_OTHER_FORM} {_BY_HAND}")
    if not any(field.text for field in fields):
        raise Unreadable(_EMPTY)
    sheet = (sheet_fields.authors_sheet if is_authors else sheet_fields.our_sheet)(fields, book)
    read_attack_rows(sheet, book, switches, give_scores=is_authors)
    return sheet


def read_filled_sheet(pdf: bytes, book: Rulebook) -> CharacterBundle:
    """A field that cannot be read makes the sheet unreadable. A broken rule stops nothing."""
    sheet = _filled_sheet(pdf, book, Switches())
    made = by_the_book(sheet, book)
    causes = []
    for note in made.unreadable:
        label, source = label_of(book, note.field), sheet.sources.get(note.field)
        place = f"{source} ({label})" if source and source != label else label
        causes.append(f"In the field {place}: {note.message}")
    if causes:
        raise Unreadable(" ".join(causes))
    return bundle_from(made, sheet.typed)


def filled_sheet_in(data: bytes, book: Rulebook, switches: Switches) -> FilledSheet | None:
    """Return the filled sheet that this file is, if it is one."""
    if not is_pdf(data) or len(data) > MOST_FILE_BYTES:
        return None
    # Importing an unreadable file says why it is so.
    with suppress(Unreadable):
        try:
            attached_file(data)
        except NoAttachment:
            return _filled_sheet(data, book, switches)
    return None


def bundle_from(made: Transcription, typed: Mapping[str, str]) -> CharacterBundle:
    """The journal keeps the typed notes, and all else that the character comes in without."""
    book = made.record.build.book
    told = [(note, label_of(book, note.field)) for note in made.notes]
    texts = {
        "Notes from paper": typed.get("notes", "").strip(),
        "Left out when coming from paper": "\n".join(
            f"{label}: {note.message}" for note, label in told if note.is_left_out
        ),
    }
    return CharacterBundle(
        made.record,
        journal=tuple(
            JournalText(date=timezone.localdate(), title=title, text=text[:STORY_LENGTH])
            for title, text in texts.items()
            if text
        ),
        problems=tuple(Fault(n.rule, n.message, n.field, key=label) for n, label in told if n.rule),
        notices=tuple(f"{label}: {note.message}" for note, label in told if not note.rule),
    )


def by_the_book(sheet: FilledSheet, book: Rulebook) -> Transcription:
    made = transcribe(book, Switches(), sheet.typed)
    return replace(made, notes=(*made.notes, *sheet.notes))
