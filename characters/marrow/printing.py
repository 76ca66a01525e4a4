"""This module builds Marrow's Documents: a sheet, a blank one, and a party."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from characters.files.writing import file_name
from characters.marrow.engine.choices import Build
from characters.marrow.engine.judging import MissingChoice
from characters.marrow.engine.pools import dc_lines
from characters.marrow.engine.sheet import Sheet
from characters.marrow.files.dossier import CharacterBundle
from characters.marrow.files.writing import write_character
from characters.marrow.loading import marrow_rules
from characters.printing.binding import Document, Section, build_document, leaf_stylesheets
from characters.printing.jobs import Attachment
from characters.printing.options import Options
from characters.printing.portraits import portrait_url

STYLESHEETS = ("css/print-marrow.css",)
# This many characters stand side by side on a page.
COLUMNS = 4
# To stay on one page, a sheet gives up large type and then spare rows, but never any words.
# What the page cannot hold runs on to the next.
AIRY_LINES, ROOMY_LINES, PAGE_LINES = 15, 24, 34
LETTERS_TO_A_LINE = 120
# Above this, a counter is a number to write and not a row of boxes.
MOST_BOXES = 14
BLANK_BOXES = {"armor": 12, "ap": 12, "luck": 4}
BLANK_ROWS = {"attacks": 4, "castings": 6, "reactions": 4, "talents": 4, "abilities": 2}


def document(dossier: CharacterBundle, options: Options, *, with_file: bool) -> Document:
    """The file holds the whole bundle, so it is for the character's owner alone."""
    attachments = (_file(dossier),) if with_file else ()
    title = f"{dossier.name}: Marrow character sheet"
    return build_document(title, [_sheet_part(dossier, options)], options, STYLESHEETS, attachments)


def blank_document(options: Options) -> Document:
    spare = {name: range(count) for name, count in BLANK_ROWS.items()}
    blank = {"blank": True, "spare": spare, "blank_boxes": BLANK_BOXES}
    context = _context(Sheet(Build(marrow_rules()))) | blank
    parts = [Section("marrow/print/sheet.html", context)]
    return build_document("Marrow character sheet", parts, options, STYLESHEETS)


def party_document(name: str, dossiers: Sequence[CharacterBundle], options: Options) -> Document:
    """It carries no character file: those are their owners'."""
    sheets = [bundle.sheet for bundle in dossiers]
    # Five stand as three and two, not as four and one.
    width = ceil(len(sheets) / ceil(len(sheets) / COLUMNS)) if sheets else COLUMNS
    runs = [sheets[start : start + width] for start in range(0, len(sheets), width)]
    summary = Section("marrow/print/party.html", {"name": name, "runs": runs})
    parts = [summary, *(_sheet_part(bundle, options) for bundle in dossiers)]
    stylesheets = (*STYLESHEETS, *leaf_stylesheets(options))
    return build_document(f"{name}: Marrow party", parts, options, stylesheets)


def _file(bundle: CharacterBundle) -> Attachment:
    name, content = file_name(bundle.name, bundle.game), write_character(bundle)
    return Attachment(name, content, "Import this PDF to restore the character.")


def _sheet_part(bundle: CharacterBundle, options: Options) -> Section:
    sheet = bundle.sheet
    found = (*bundle.problems, *sheet.faults)
    faults = list(dict.fromkeys(fault.message for fault in found))
    lines = _lines(sheet, faults)
    # Smaller type is no help to a story that will run on anyway.
    if (with_story := lines + _story_lines(sheet.story)) <= PAGE_LINES:
        lines = with_story
    is_crowded = lines > ROOMY_LINES
    context = {
        "bundle": bundle,
        "faults": faults,
        "is_illegal": any(not isinstance(fault, MissingChoice) for fault in found),
        "portrait": portrait_url(bundle.portrait, options, bundle.portrait_crop),
        "is_airy": lines <= AIRY_LINES,
        "is_crowded": is_crowded,
        "spare": {} if is_crowded else {"attacks": range(1 + (lines <= AIRY_LINES))},
    }
    return Section("marrow/print/sheet.html", _context(sheet) | context)


def _lines(sheet: Sheet, faults: list[str]) -> int:
    """Estimate how many lines of the page its lists and its player's words take."""
    weapons = sum(1 + len(pool.traits) // 2 for pool in sheet.attacks)
    castings = 2 * len(sheet.castings) + 2 * bool(sheet.castings)
    abilities = 2 * len(sheet.build.abilities) + 2 * bool(sheet.build.abilities)
    columns = max(2 * len(sheet.reactions), 2 * len(sheet.talents) + abilities)
    words = (sheet.name * 2, sheet.profession, sheet.player, *faults, *dict(sheet.talents))
    return weapons + castings + columns + sum(map(len, words)) // 80 + 2 * bool(faults)


def _story_lines(story: str) -> int:
    """Count the story's lines beyond the few for which a page always has room."""
    return max(0, sum(1 + len(line) // LETTERS_TO_A_LINE for line in story.splitlines()) - 3)


def _context(sheet: Sheet) -> dict[str, Any]:
    return {
        "sheet": sheet,
        "dc_lines": dc_lines(sheet.build.rules.figures),
        "most_boxes": MOST_BOXES,
        "attack_labels": ("Weapon", "Pool", "DC", "AP", "Attributes"),
        "casting_labels": ("Incantation", "Pool", "DC", "AP", "Effect"),
    }
