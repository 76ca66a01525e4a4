"""A party's summary and all its sheets, as one Document."""

from collections.abc import Sequence
from dataclasses import replace

from characters.engine.party import skill_grid
from characters.files.eda.dossier import Dossier
from characters.printing.binding import Document, Section, build_document
from characters.printing.eda.documents import STYLESHEETS, character_parts, reminder
from characters.printing.eda.options import EdaOptions

# As many characters as the skill grid has room for across a page.
COLUMNS = 8


def party_document(name: str, dossiers: Sequence[Dossier], options: EdaOptions) -> Document:
    """It carries no character file: those are their owners'. The rules come once, at the end."""
    sheets = [dossier.record.sheet for dossier in dossiers]
    grid = skill_grid(sheets)
    runs = [
        {"sheets": sheets[start : start + COLUMNS], "span": f"{start}:{start + COLUMNS}"}
        for start in range(0, len(sheets), COLUMNS)
    ]
    summary = {"name": name, "sheets": sheets, "grid": grid, "runs": runs}
    parts = [Section("print/eda/party.html", summary)]
    for dossier in dossiers:
        parts += character_parts(dossier, replace(options, reminder=False))
    if options.reminder and dossiers:
        parts.append(reminder(dossiers[0].record.build))
    return build_document(
        f"{name}: Eda party", parts, options, (*STYLESHEETS, "css/print-party.css")
    )
