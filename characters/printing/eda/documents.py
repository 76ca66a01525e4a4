"""This module builds the Documents of an Eda character and of a blank sheet."""

from dataclasses import replace

from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.creation import NPC_FAULT
from characters.engine.record import Record
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.writing import write_character
from characters.files.writing import file_name
from characters.printing.binding import Document, Section, build_document
from characters.printing.eda.extras import card_rows, xp_history
from characters.printing.eda.layout import Layout
from characters.printing.eda.options import EdaOptions
from characters.printing.jobs import Attachment
from characters.printing.portraits import portrait_url
from rules.book import Rulebook

STYLESHEETS = ("css/print-eda.css",)


def character_document(
    dossier: CharacterBundle, options: EdaOptions, *, with_file: bool, shown: Record | None = None
) -> Document:
    """The file holds the whole bundle, so it is for the character's owner alone.

    The pages show the bundle's Record, or `shown`: the dead as they were before their bequests.
    Fields that can be filled in are compared with the file on import, so they always follow it.
    """
    is_read_back = with_file and options.fillable
    record = shown if shown and not is_read_back else dossier.record
    attachments = (_file(dossier, options),) if with_file else ()
    title = f"{dossier.name}: Eda character sheet"
    parts = character_parts(replace(dossier, record=record), options)
    return build_document(title, parts, options, STYLESHEETS, attachments)


def character_parts(dossier: CharacterBundle, options: EdaOptions) -> list[Section]:
    """Return one character's pages, to print alone or with a party's."""
    record = dossier.record
    portrait = portrait_url(dossier.portrait, options, dossier.portrait_crop)
    # The subtitle marks an NPC.
    faults = (f.message for f in (*dossier.problems, *record.sheet.faults) if f != NPC_FAULT)
    layout = Layout(record, portrait, tuple(dict.fromkeys(faults)), dossier.is_draft)
    parts = _sheet_parts(layout)
    if options.history:
        parts.append(
            Section("print/eda/history.html", {"layout": layout, "rows": xp_history(record.build)})
        )
    if options.reminder:
        parts.append(reminder(record.build))
    if options.cards and (rows := card_rows(layout.usual, options.dark_texts)):
        parts.append(Section("print/eda/cards.html", {"rows": rows, "name": layout.name}))
    return parts


def blank_document(book: Rulebook, options: EdaOptions) -> Document:
    build = Build(book, Choices())
    parts = _sheet_parts(Layout(Record(build), blank=True))
    if options.reminder:
        parts.append(reminder(build))
    return build_document("Eda character sheet", parts, options, STYLESHEETS)


def _file(bundle: CharacterBundle, options: EdaOptions) -> Attachment:
    content = write_character(bundle if options.journal else replace(bundle, journal=()))
    return Attachment(file_name(bundle.name), content, "Import this PDF to restore the character.")


def _sheet_parts(layout: Layout) -> list[Section]:
    context = {"layout": layout, "sheet": layout.usual, "blank": layout.blank}
    return [Section("print/eda/front.html", context), Section("print/eda/back.html", context)]


def reminder(build: Build) -> Section:
    conditions = [rule for rule in build.book.conditions.values() if not rule.retired]
    injuries = [rule for rule in build.book.injuries.values() if not rule.retired]
    context = {"conditions": conditions, "injuries": injuries, "switches": build.switches}
    return Section("print/eda/reminder.html", context)
