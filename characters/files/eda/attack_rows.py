"""This module reads a filled sheet's attack rows, which name combat styles, weapons or both."""

import re
from contextlib import suppress
from dataclasses import dataclass

from characters.engine.numerals import UnclearText
from characters.engine.sheet import Sheet
from characters.engine.transcribing.history import transcribe
from characters.engine.transcribing.notes import FieldNote, quoted
from characters.engine.transcribing.transcript import typed_number
from characters.engine.typed_names import NameIndex, NameReader, split_list
from characters.files.eda.sheet_fields import AttackRow, FilledSheet
from characters.files.form_fields import TICKED
from rules.book import Item, Rulebook, Style
from rules.names import slug_of
from rules.switches import Switches

_MOST_ROWS = 20


@dataclass(frozen=True)
class _Named:
    row: AttackRow
    style: Style | None
    weapon: Item | None
    # This is the weapon as it was typed, which the book may lack.
    weapon_name: str


def read_attack_rows(
    filled: FilledSheet, book: Rulebook, switches: Switches, *, give_scores: bool
) -> None:
    """Add the rows' weapons to the gear, and compare their figures.

    With `give_scores`, the sheet has no other place for styles, so the rows also say which are
    trained and how high.
    """
    names = NameReader(book)
    rows = [_named(row, book, names) for row in filled.attacks[:_MOST_ROWS]]
    if not rows:
        return
    for named in rows:
        _add_weapon(filled, names, named)
    sheet = transcribe(book, switches, filled.typed).record.sheet
    # A row that names only a style states its score, with no weapon's bonus in it.
    for named in sorted(rows, key=lambda named: (bool(named.weapon_name), not named.style)):
        _read_row(filled, book, sheet, named, give_scores=give_scores)


def _named(row: AttackRow, book: Rulebook, names: NameReader) -> _Named:
    styles = NameIndex(book.styles.values())
    if weapon := names.items.exactly(row.name):
        return _Named(row, None, weapon, row.name)
    style, others = None, []
    for part in filter(None, map(str.strip, re.split(r"[(),/:]| [-–] ", row.name[:200]))):
        typed = styles.find(re.sub("(?i) (style|weapons?)$", "", part))
        if typed.rule and not style and not names.items.exactly(part):
            style = typed.rule
        else:
            others.append(part)
    return _Named(row, style, names.item(others[0]).rule if others else None, " ".join(others[:1]))


def _add_weapon(filled: FilledSheet, names: NameReader, named: _Named) -> None:
    if not named.weapon_name:
        return
    lines = split_list(filled.typed.get("gear", ""))
    owned = [names.item(line) for line in lines[:200]]
    if named.weapon:
        if all(typed.rule is not named.weapon for typed in owned):
            filled.add("gear", named.weapon_name)
        return
    damage = _number(named.row.damage)
    figures = (named.style and named.style.name, damage is not None and f"damage {damage}")
    remark = ", ".join(figure for figure in figures if figure)
    same = [n for n, typed in enumerate(owned) if slug_of(typed.name) == slug_of(named.weapon_name)]
    line = lines.pop(same[0]) if same else named.weapon_name
    lines.append(f"{line} ({remark})" if remark and not line.endswith(")") else line)
    filled.typed["gear"] = "\n".join(lines)


def _read_row(
    filled: FilledSheet, book: Rulebook, sheet: Sheet, named: _Named, *, give_scores: bool
) -> None:
    row, score = named.row, _number(named.row.score)
    if not (style := named.style or _likeliest_style(filled, book, sheet, named.weapon, score)):
        if row.score:
            message = f"{quoted(row.name)} names no style, so its score of {quoted(row.score)} is"
            filled.notes.append(FieldNote("styles", f"{message} left out.", is_left_out=True))
        return
    key, line = f"score-{style.slug}", sheet.styles[style.slug]
    attacks = (a for a in sheet.attacks if a.style.slug == style.slug)
    attack = next((a for a in attacks if named.weapon and a.weapon.slug == named.weapon.slug), None)
    bonus = attack.target.value - line.score.value if attack else 0
    if give_scores and key not in filled.typed:
        filled.add(key, row.score if score is None else str(score - bonus), row.source)
        attribute = sheet.attributes[style.attribute].score.value
        is_default = bool(named.weapon and named.weapon.innate)
        # An untrained style begins at half of its attribute, and a trained one at all of it.
        if not is_default if score is None else score - bonus > attribute * 3 // 4:
            filled.typed[f"trained-{style.slug}"] = TICKED
    elif score is not None:
        stated = _number(filled.typed.get(key, "")) if give_scores else line.score.value
        if stated is not None and score != stated + bonus:
            message = (
                f"{quoted(row.name)} hits on {score} here, and on {stated + bonus} by the rules."
            )
            filled.notes.append(FieldNote(key, message))
    damage = _number(row.damage)
    if attack and attack.damage and damage not in (None, attack.damage.value):
        message = f"{quoted(row.name)} does {damage} damage here, and {attack.damage} by the rules."
        filled.notes.append(FieldNote("gear", message))


def _likeliest_style(
    filled: FilledSheet, book: Rulebook, sheet: Sheet, weapon: Item | None, score: int | None
) -> Style | None:
    """Of a weapon's styles, take the one whose known or starting score is nearest."""

    def distance(style: Style) -> tuple[int, bool]:
        attribute = sheet.attributes[style.attribute].score.value
        is_trained = f"trained-{style.slug}" in filled.typed
        known = _number(filled.typed.get(f"score-{style.slug}", ""))
        starts = [attribute, attribute // 2] if known is None else [known]
        # A score can be above where it starts, and never below.
        gaps = (score - start for start in starts if score is not None and score >= start)
        return min(gaps, default=1000), not is_trained

    slugs = weapon.styles if weapon else ()
    return min((book.styles[s] for s in slugs if s in sheet.styles), key=distance, default=None)


def _number(text: str) -> int | None:
    with suppress(UnclearText):
        return typed_number(re.sub(r"(?i) ?\+ ?dos$", "", text))
    return None
