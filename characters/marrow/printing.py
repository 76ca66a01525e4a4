"""Marrow's printed matter, as Documents: a sheet of one page, a blank one, and a party."""

from collections.abc import Sequence
from typing import Any

from characters.files.writing import file_name
from characters.marrow.engine.choices import Build
from characters.marrow.engine.pools import dc_lines
from characters.marrow.engine.sheet import Sheet
from characters.marrow.files.dossier import Dossier
from characters.marrow.files.writing import write_character
from characters.marrow.loading import marrow_rules
from characters.printing.binding import Document, Part, bind
from characters.printing.jobs import Attachment
from characters.printing.options import Options
from characters.printing.portraits import portrait_url

STYLESHEETS = ("css/print-marrow.css",)
# As many characters as stand side by side on a page.
COLUMNS = 4
# A sheet with more rows than this is set closer, and with no spare ones.
ROOMY_ROWS = 13
# Of a story, as much is printed as the page has room for. The attached file holds it all.
STORY_LETTERS, CROWDED_STORY_LETTERS = 520, 160


def document(dossier: Dossier, options: Options, *, with_file: bool) -> Document:
    """The file holds all of the Dossier, so it is for the character's owner alone."""
    attachments = (_file(dossier),) if with_file else ()
    title = f"{dossier.name}: Marrow character sheet"
    return bind(title, [_sheet_part(dossier, options)], options, STYLESHEETS, attachments)


def blank_document(options: Options) -> Document:
    context = _context(Sheet(Build(marrow_rules()))) | {"blank": True}
    parts = [Part("marrow/print/sheet.html", context)]
    return bind("Marrow character sheet", parts, options, STYLESHEETS)


def party_document(name: str, dossiers: Sequence[Dossier], options: Options) -> Document:
    """It carries no character file: those are their owners'."""
    sheets = [dossier.sheet for dossier in dossiers]
    runs = [sheets[start : start + COLUMNS] for start in range(0, len(sheets), COLUMNS)]
    summary = Part("marrow/print/party.html", {"name": name, "runs": runs})
    parts = [summary, *(_sheet_part(dossier, options) for dossier in dossiers)]
    return bind(f"{name}: Marrow party", parts, options, STYLESHEETS)


def _file(dossier: Dossier) -> Attachment:
    name, content = file_name(dossier.name, dossier.game), write_character(dossier)
    return Attachment(name, content, "Import this PDF to restore the character.")


def _sheet_part(dossier: Dossier, options: Options) -> Part:
    sheet = dossier.sheet
    faults = dict.fromkeys(fault.message for fault in (*dossier.problems, *sheet.faults))
    lists = (sheet.attacks, sheet.castings, sheet.reactions, sheet.talents, sheet.build.abilities)
    is_crowded = sum(map(len, (*lists, faults, sheet.traits))) > ROOMY_ROWS
    context = {
        "dossier": dossier,
        "faults": list(faults),
        "portrait": portrait_url(dossier.portrait, options),
        "is_crowded": is_crowded,
        "story": " ".join(sheet.story.split()),
        "story_letters": CROWDED_STORY_LETTERS if is_crowded else STORY_LETTERS,
    }
    return Part("marrow/print/sheet.html", _context(sheet) | context)


def _context(sheet: Sheet) -> dict[str, Any]:
    figures = sheet.build.rules.figures
    return {"sheet": sheet, "figures": figures, "dc_lines": dc_lines(figures)}
