"""This module says which field of a filled-in PDF is which field of a typed sheet.

It knows two sheets: the one by Eda's author, by its fields' names, and our blank one, by their
tooltips.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from characters.engine.faults import BrokenRule
from characters.engine.transcribing.figures import FIGURES
from characters.engine.transcribing.notes import FieldNote, quoted
from characters.engine.typed_names import NameIndex, NameReader, split_list
from characters.engine.typed_numbers import count_marks
from characters.files.form_fields import TICKED, FormField
from rules.book import Rulebook
from rules.names import slug_of

_AUTHORS_FIELDS = {
    "char_name": "name",
    "player_name": "player",
    "xp": "xp",
    "hp_cur": "hp",
    "hp_max": "max_hp",
    "ip_cur": "ip",
    "ip_max": "max_ip",
    "speed": "speed",
    "defense": "defense",
    "defense_bloody": "bleeding_defense",
    "reaction_pool": "reactions",
    "injuries": "ailments",
}
_AUTHORS_COINS = {"gold_gp": "gp", "silver_sp": "sp", "copper_cp": "cp"}
# An earlier edition's skills mostly have their old names as aliases. This one does not.
_OLD_SKILLS = {"arcana": "occult-knowledge"}
_OUR_FIELDS = {
    "Name": "name",
    "Player": "player",
    "Heritage": "heritage",
    "Lineage": "lineage",
    "XP earned": "xp",
    "Unspent XP": "unspent",
    "Purse": "coin",
    "Current HP": "hp",
    "Current IP": "ip",
    "Temporary HP": "temporary_hp",
    "Injury or disease": "ailments",
    "Notes": "story",
    "Notes on the fight": "notes",
} | {figure.label: key for key, figure in FIGURES.items()}


class AttackRow(NamedTuple):
    """An attack row names a weapon, a combat style or both, with figures as they were typed."""

    name: str
    score: str
    damage: str
    # This is what the PDF calls the field of the score.
    source: str


@dataclass
class FilledSheet:
    """A filled sheet holds a PDF's texts under the fields that `transcribe` takes."""

    typed: dict[str, str] = field(default_factory=dict)
    # This is what the PDF calls each of those fields.
    sources: dict[str, str] = field(default_factory=dict)
    attacks: list[AttackRow] = field(default_factory=list)
    # These are about what has no field of its own.
    notes: list[FieldNote] = field(default_factory=list)

    def add(self, key: str, text: str, source: str = "", joint: str = "\n") -> None:
        if text:
            self.typed[key] = joint.join(filter(None, (self.typed.get(key), text)))
            self.sources[key] = ", ".join(
                dict.fromkeys(filter(None, (self.sources.get(key), source)))
            )

    def keep(self, subject: str, text: str) -> None:
        """Keep for the journal what the rules have no place for."""
        self.add("notes", text and ": ".join(filter(None, (subject, text))))


def is_authors(fields: Iterable[FormField]) -> bool:
    return {"char_name", "attr_str"} <= {_own_name(each) for each in fields}


def is_our_blank(fields: Iterable[FormField]) -> bool:
    return {"Name", "Heritage", "Lineage"} <= {each.label for each in fields}


def authors_sheet(fields: Iterable[FormField], book: Rulebook) -> FilledSheet:
    texts = defaultdict(str, {_own_name(each): each.text for each in fields})
    sheet, names = FilledSheet(), NameReader(book)
    for name, key in (
        _AUTHORS_FIELDS | {f"attr_{a}": f"attribute-{a}" for a in book.attributes}
    ).items():
        sheet.add(key, texts[name], name)
    for name, coin in _AUTHORS_COINS.items():
        if (text := texts[name]).strip("-–—"):
            sheet.add("coin", text if text[-1].isalpha() else f"{text} {coin}", name, " ")
    _read_origin(sheet, book, texts["lineage"], texts["heritage_traits"])
    _read_skills(sheet, book, texts)
    for row in _rows(texts, "inv_item"):
        sheet.add("gear", texts[f"inv_item_{row}"])
    for row in _rows(texts, "talent_name"):
        name, tier, effect = (texts[f"talent_{part}_{row}"] for part in ("name", "tier", "effect"))
        _read_talent(sheet, names, name, tier, effect)
    for row in _rows(texts, "wep_name"):
        name, score, damage, note = (
            texts[f"wep_{p}_{row}"] for p in ("name", "mod", "dmg", "note")
        )
        _read_attack(sheet, AttackRow(name, score, damage, f"wep_mod_{row}"), note)
    for line in texts["conditions"].splitlines():
        # This field is the journal too, where a sentence may mention someone else's condition.
        parts = split_list(line)[:20]
        is_list = parts and all(names.ailment(part).rule for part in parts)
        sheet.add("ailments" if is_list else "notes", line.strip())
    return sheet


def our_sheet(fields: Iterable[FormField], book: Rulebook) -> FilledSheet:
    columns: dict[str, list[str]] = defaultdict(list)
    for each in fields:
        columns[each.label].append(each.text)

    def rows(*labels: str) -> Iterable[tuple[str, ...]]:
        return zip(*(columns[label] for label in labels), strict=False)

    sheet, names = FilledSheet(), NameReader(book)
    for label, key in _our_keys(book).items():
        for text in columns[label]:
            marks = count_marks(text) if key.startswith("fumbles-") else 0
            sheet.add(key, str(marks or text), label)
    for name, count in rows("Item", "Count"):
        sheet.add("gear", f"{name} ×{count.strip('x×')}" if name and count else name)
    for name, tier, effect in rows("Talent", "Tier", "Effect"):
        _read_talent(sheet, names, name, tier, effect)
    for name, score, damage, note in rows("Weapon", "To hit", "Damage", "Weapon notes"):
        _read_attack(sheet, AttackRow(name, score, damage, "To hit"), note)
    sheet.add("ailments", "\n".join(_ticked_conditions(book, columns)))
    sheet.keep("Limited uses", ", ".join(filter(None, columns["Limited use"])))
    # The first release's blank sheet has one box for the XP earned and spent.
    for text in columns["XP since printing"]:
        if text.isdigit():
            sheet.add("xp", text, "Earned and spent")
        else:
            sheet.keep("XP earned and spent", text)
    return sheet


def _our_keys(book: Rulebook) -> dict[str, str]:
    keys = _OUR_FIELDS | {a.name: f"attribute-{slug}" for slug, a in book.attributes.items()}
    for slug, skill in book.trainable.items():
        keys[skill.name] = f"score-{slug}"
        keys |= {f"{skill.name} {kind}": f"{kind}-{slug}" for kind in ("trained", "fumbles")}
    return keys


def _ticked_conditions(book: Rulebook, columns: dict[str, list[str]]) -> Iterator[str]:
    """A condition has a box for each of its levels, and the highest tick counts."""
    for condition in book.conditions.values():
        levels = (f"{condition.name} {n + 1}" for n in range(len(condition.levels)))
        yield from [label for label in (condition.name, *levels) if any(columns[label])][-1:]


def _own_name(form_field: FormField) -> str:
    """Some editors put every field under a parent of their own."""
    return form_field.name.rpartition(".")[2].lower()


def _rows(names: Iterable[str], prefix: str) -> list[int]:
    found = (re.fullmatch(f"{prefix}_([1-9][0-9]?)", name) for name in names)
    return sorted(int(match[1]) for match in found if match)


def _read_origin(sheet: FilledSheet, book: Rulebook, text: str, traits: str) -> None:
    """Part "Warden (lineage c)" into its two rules. The trait can stand in for the heritage."""
    words = [word for word in slug_of(text).split("-") if word not in ("lineage", "heritage")]
    letters = [word for word in words if len(word) == 1]
    sheet.add("lineage", letters[-1] if letters else "", "lineage")
    rest = " ".join(word for word in words if len(word) > 1)
    index = NameIndex(book.heritages.values())
    named = {found.slug for word in words if (found := index.exactly(word))}
    by_trait = [h for h in book.heritages.values() if slug_of(h.trait.name) in slug_of(traits)]
    heritage = named.pop() if len(named) == 1 else rest
    sheet.add("heritage", heritage or (by_trait[0].slug if by_trait else ""), "lineage")
    if not by_trait or slug_of(traits) != slug_of(by_trait[0].trait.name):
        sheet.keep("Heritage traits", traits)


def _read_skills(sheet: FilledSheet, book: Rulebook, texts: dict[str, str]) -> None:
    index = NameIndex(book.trainable.values())
    found = (re.fullmatch(r"skill_(\w{1,60})_(?:trained|val)", n) for n, t in texts.items() if t)
    names = dict.fromkeys(match[1] for match in found if match)
    # Two old skills can be one of today's, whose own name then has the last word.
    for name in sorted(names, key=lambda name: slug_of(name) not in book.trainable)[:200]:
        score, trained = texts.get(f"skill_{name}_val", ""), texts.get(f"skill_{name}_trained")
        said = ", ".join(filter(None, (score, trained and "trained")))
        old_name = quoted(name.replace("_", " ").title())
        if not (skill := index.find(_OLD_SKILLS.get(name, name.replace("_", " "))).rule):
            message = f"The book has no skill {old_name}, so this is left out: {said}."
            rule: BrokenRule | None = "unknown" if trained else None
            sheet.notes.append(FieldNote("skills", message, rule, is_left_out=True))
            continue
        key, trained_key = f"score-{skill.slug}", f"trained-{skill.slug}"
        if key in sheet.typed and score and (sheet.typed[key] != score):
            message = f"{old_name} ({said}) is part of this skill today."
            sheet.notes.append(FieldNote(key, message, is_left_out=True))
        # The score of the one that is trained is the one that counts.
        if score and (key not in sheet.typed or (trained and trained_key not in sheet.typed)):
            sheet.typed[key], sheet.sources[key] = score, f"skill_{name}_val"
        if trained and slug_of(trained) not in ("off", "no"):
            sheet.typed[trained_key] = TICKED


def _read_talent(sheet: FilledSheet, names: NameReader, name: str, tier: str, effect: str) -> None:
    sheet.add("talents", name)
    sheet.keep(name, effect)
    talent, digits = names.talent(name).rule if name else None, re.findall("[0-9]+", tier)
    if talent and digits and digits != [str(talent.tier)]:
        message = f"{talent.name} is of tier {talent.tier}, where the sheet says {quoted(tier)}."
        sheet.notes.append(FieldNote("talents", message))


def _read_attack(sheet: FilledSheet, row: AttackRow, note: str) -> None:
    if row.name:
        sheet.attacks.append(row)
    sheet.keep(row.name, note)
