"""This module builds one Document of a party's summary and all its sheets."""

from collections.abc import Sequence
from dataclasses import replace

from characters.engine.party import skill_grid
from characters.files.eda.dossier import CharacterBundle
from characters.printing.binding import Document, Section, build_document, leaf_stylesheets
from characters.printing.eda.documents import STYLESHEETS, character_parts, reminder
from characters.printing.eda.layout import Layout
from characters.printing.eda.options import EdaOptions

# The skill grid has room for this many characters across a page.
COLUMNS = 8


def party_document(name: str, dossiers: Sequence[CharacterBundle], options: EdaOptions) -> Document:
    """It carries no character file: those are their owners'. The rules come once, at the end."""
    layouts = [Layout(bundle.record) for bundle in dossiers]
    sheets = [layout.usual for layout in layouts]
    grid = skill_grid(sheets)
    runs = [
        {"sheets": sheets[start : start + COLUMNS], "span": f"{start}:{start + COLUMNS}"}
        for start in range(0, len(sheets), COLUMNS)
    ]
    summary = {
        "name": name,
        "layouts": layouts,
        "grid": grid,
        "runs": runs,
        "has_brackets": any(layout.changed for layout in layouts),
    }
    parts = [Section("print/eda/party.html", summary)]
    for bundle in dossiers:
        parts += character_parts(bundle, replace(options, reminder=False))
    if options.reminder and dossiers:
        parts.append(reminder(dossiers[0].record.build))
    stylesheets = (*STYLESHEETS, "css/print-party.css", *leaf_stylesheets(options))
    return build_document(f"{name}: Eda party", parts, options, stylesheets)
