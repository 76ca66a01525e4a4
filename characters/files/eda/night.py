"""This module says what each field of Eda's fillable sheet means."""

import re
from dataclasses import replace
from datetime import date
from functools import cached_property

from django.utils import timezone

from characters.engine.advancement import quote_all
from characters.engine.choices import NAME_LENGTH, STORY_LENGTH
from characters.engine.consequences import consequences
from characters.engine.entries import MOST_QUANTITY
from characters.engine.journal import JournalText
from characters.engine.money import format_coin, parse_coin
from characters.engine.night import (
    TITLE,
    Night,
    ailments_typed,
    items_typed,
    night_move,
)
from characters.engine.numerals import UnclearText, plain_numerals
from characters.engine.play.tally import MOST_IN_A_POOL
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.engine.state import TEMPORARY_HP, State, counter
from characters.engine.typed_names import NameReader
from characters.engine.typed_numbers import change_typed, pool_change_typed, tally_typed, xp_typed
from characters.files.eda.dossier import CharacterBundle
from characters.files.night import NightReader
from characters.files.printed_fields import PrintedField
from rules.book import Condition


class EdaNightReader(NightReader[CharacterBundle]):
    """This reader knows the labels of Eda's sheet, which are the same in every release."""

    def read(self, field: PrintedField) -> Night:
        text, sheet = field.text, self._sheet
        name, _, kind = field.label.rpartition(" ")
        if field.boxes:
            return self._boxes(field)
        if field.label in ("Current HP", "Current IP"):
            return self._pool(kind.lower(), text)
        if field.label == "Temporary HP":
            had = sheet.vitals.temporary_hp
            return Night({TEMPORARY_HP: pool_change_typed(text or "0", had, MOST_IN_A_POOL)})
        if field.label == "Purse":
            return self._purse(text)
        if kind == "count":
            return self._count(field, name)
        return self._filled_in(field) if text else Night()

    def tell(self, night: Night) -> list[str]:
        lines = night_move(self.current.record, night).report.lines if night.amounts else ()
        return [*lines, *(["It goes into the journal."] if night.journal else [])]

    def reasons_against(self, night: Night) -> list[str]:
        if night.amounts and self.current.is_draft:
            return ["A draft cannot take this. Finish the seven steps first."]
        record = self.current.record
        _, quotes = quote_all(record.build, night_move(record, night).entries)
        return list(dict.fromkeys(fault.message for quote in quotes for fault in quote.reasons))

    def after(self, night: Night) -> CharacterBundle:
        record = self.current.record
        move = night_move(record, night)
        build, _ = quote_all(record.build, move.entries)
        following = consequences(record.build, build, record.state, move.entries, move.differences)
        return replace(
            self.current,
            record=Record(build, following.applied_to(record.state), record.persona),
            journal=(*self.current.journal, *journal_texts(night, timezone.localdate())),
        )

    @property
    def _sheet(self) -> Sheet:
        return self.printed.record.sheet

    @cached_property
    def _names(self) -> NameReader:
        return NameReader(self.current.record.build.book)

    def _filled_in(self, field: PrintedField) -> Night:
        """Read a field that is empty when it is printed."""
        text, (name, _, kind) = field.text, field.label.rpartition(" ")
        if field.label == "XP since printing":
            has_words = re.search(r"[^\W\d]{3}", text)
            return Night({"xp": xp_typed(text, self._sheet.xp)}, text if has_words else "")
        if field.label == "Injury or disease":
            return ailments_typed(text, self._names) or self.as_written(field)
        if field.label == "Item":
            if text.startswith("×"):
                raise UnclearText("This row has a count and no item. Type the item's name.")
            items = items_typed(text, self.printed.record.build, self._names)
            return items or self.as_written(field)
        if field.label == "Talent":
            return self._talent(text)
        if kind == "fumbles":
            for record in (self.printed.record, self.current.record):
                for slug, line in record.sheet.trainable.items():
                    if line.skill.name == name:
                        return Night({f"fumble:{slug}": tally_typed(text)})
        return self.as_written(field)

    def _pool(self, pool: str, text: str) -> Night:
        """An empty box says that nothing is lost, of the maximum with or without any ailment."""
        record, vitals = self.printed.record, self._sheet.vitals
        left, most = getattr(vitals, pool), getattr(vitals, f"max_{pool}").value
        if not text and left == most:
            return Night()
        worn = {counter("equipped", key): 1 for key in record.state.about("equipped")}
        usual = getattr(Record(record.build, State(worn)).sheet.vitals, f"max_{pool}").value
        if not text:
            return Night({pool: 0 if left == usual else most - left})
        return Night({pool: pool_change_typed(text, left, max(most, usual))})

    def _purse(self, text: str) -> Night:
        copper = self._sheet.copper
        if not text:
            raise UnclearText(f'It held {format_coin(copper)}. If all is spent, type "0".')
        if plain_numerals(text) == plain_numerals(format_coin(copper)):
            return Night()
        return Night({"coin": change_typed(text, copper, parse_coin)})

    def _count(self, field: PrintedField, piece: str) -> Night:
        gear = sorted(self._sheet.gear, key=lambda possession: not possession.equipped)
        alike = [p for p in gear if p.item.piece.split() == piece.split()]
        if field.number >= len(alike):
            # The book has renamed it since.
            slug = self._names.item(piece).rule
            alike = [p for p in gear if slug and p.id == slug.slug] * (field.number + 1)
        if not alike:
            raise UnclearText(f"{piece} is not in the pack that this sheet was printed from.")
        owned = alike[field.number]
        change = pool_change_typed(field.text or "0", owned.units, max(MOST_QUANTITY, owned.units))
        return Night({f"item:{owned.id}": change})

    def _talent(self, text: str) -> Night:
        typed = self._names.talent(text.partition(";")[0])
        if not typed.rule:
            raise UnclearText(f'There is no talent "{typed.name[:60]}".{typed.hint}')
        choice = typed.remark[:NAME_LENGTH] if typed.rule.choice else ""
        return Night({f"talent:{typed.rule.slug}:{choice}": 1})

    def _boxes(self, field: PrintedField) -> Night:
        sheet, ticked = self._sheet, int(field.text)
        if field.label == "Reaction spent":
            left = min(sheet.vitals.reactions_left, field.boxes)
            return Night({"reactions": field.boxes - ticked - left})
        for use in sheet.limited_uses:
            if use.name == field.label:
                return Night({f"used:{use.slug}": ticked - min(use.used, field.boxes)})
        levels = {a.rule.slug: a.level for a in sheet.ailments if isinstance(a.rule, Condition)}
        for slug, condition in self.current.record.build.book.conditions.items():
            if field.label in (condition.name, *condition.aliases):
                return Night({f"condition:{slug}": ticked - levels.get(slug, 0)})
        return Night(journal=f"{field.label}: {ticked} ticked" if ticked else "")


def journal_texts(night: Night, today: date) -> list[JournalText]:
    """Return the night's notes as journal entries: one, unless they are too long for that."""
    starts = range(0, len(night.journal), STORY_LENGTH)
    texts = (night.journal[start : start + STORY_LENGTH] for start in starts)
    return [JournalText(date=today, title=TITLE, text=text) for text in texts]
