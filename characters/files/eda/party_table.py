"""This module writes a party's summary for a spreadsheet."""

import csv
from collections.abc import Sequence
from io import StringIO
from unicodedata import normalize

from characters.engine.sheet import Sheet

_FORMULA_MARKS = ("=", "+", "-", "@")
_FIRST_COLUMN, _LAST_COLUMN = "Character", "Counted in the scores for now"


def party_csv(sheets: Sequence[Sheet], in_effect: Sequence[Sequence[str]] = ()) -> bytes:
    """Write a row for each sheet. `in_effect` names the temporary effects in each one's scores."""
    rows = [_row(sheet) for sheet in sheets]
    columns = list(dict.fromkeys(name for row in rows for name in row)) or [_FIRST_COLUMN]
    if in_effect:
        columns.append(_LAST_COLUMN)
        for row, names in zip(rows, in_effect, strict=True):
            row[_LAST_COLUMN] = "; ".join(names)
    text = StringIO()
    # With every text quoted, a reader that splits at semicolons finds no new cell inside one.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(name, "")) for name in columns] for row in rows)
    # Without the byte order mark, Excel takes UTF-8 for the machine's own code page.
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str | int) -> str | int:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, str) and normalize("NFKC", cell).lstrip().startswith(_FORMULA_MARKS):
        return f"'{cell}"
    return cell


def _row(sheet: Sheet) -> dict[str, str | int]:
    vitals = sheet.vitals
    row: dict[str, str | int] = {
        _FIRST_COLUMN: sheet.persona.name,
        "Player": sheet.persona.player,
        "Heritage": sheet.heritage.name if sheet.heritage else "",
        "HP": vitals.hp,
        "Maximum HP": vitals.max_hp.value,
        "IP": vitals.ip,
        "Maximum IP": vitals.max_ip.value,
        "Reactions": vitals.reactions_left,
        "Maximum Reactions": vitals.reactions.value,
        "Defense": sheet.defense.total.value,
        "Conditions": "; ".join(ailment.name for ailment in sheet.ailments),
        "Unspent XP": sheet.xp,
        "Earned XP": sheet.xp_earned,
        "Purse in copper": sheet.copper,
        "Talents": "; ".join(line.talent.name for line in sheet.talents),
    }
    attributes = [line.score for line in sheet.attributes.values()]
    for score in attributes + [line.score for line in sheet.trainable.values()]:
        # A homebrew skill may be called anything, "HP" included.
        row[f"{score.label} (score)" if score.label in row else score.label] = score.value
    return row
