"""This module says what each field of Marrow's fillable sheet means."""

from dataclasses import replace

from characters.engine.choices import STORY_LENGTH
from characters.engine.night import Night
from characters.engine.typed_numbers import pool_change_typed
from characters.files.night import NightReader
from characters.files.printed_fields import PrintedField
from characters.marrow.engine.sheet import COUNTERS
from characters.marrow.files.dossier import CharacterBundle


class MarrowNightReader(NightReader[CharacterBundle]):
    """This reader takes the gauges. All else that was typed goes on the end of the story."""

    def read(self, field: PrintedField) -> Night:
        for slug, gauge in self.printed.sheet.gauges.items():
            most = gauge.most.value
            if field.boxes and field.label == gauge.name:
                return Night({slug: min(gauge.lost, field.boxes) - int(field.text)})
            if field.label == f"Current {gauge.name}":
                return Night({slug: pool_change_typed(field.text or str(most), gauge.left, most)})
        return self.as_written(field)

    def tell(self, night: Night) -> list[str]:
        before, after = self.current.sheet.gauges, self.after(night).sheet.gauges
        moved = (slug for slug in before if before[slug].left != after[slug].left)
        lines = [f"{before[slug].name} {before[slug].left} → {after[slug].left}." for slug in moved]
        return [*lines, *(["It goes into the story and notes."] if night.journal else [])]

    def reasons_against(self, night: Night) -> list[str]:
        if night.amounts and self.current.is_draft:
            return ["A draft cannot take this. Finish the steps first."]
        if len(self.after(night).sheet.story) > STORY_LENGTH:
            return [f"The story and notes hold at most {STORY_LENGTH:,} letters."]
        return []

    def after(self, night: Night) -> CharacterBundle:
        sheet = self.current.sheet
        counters, story = dict(sheet.counters), sheet.story
        for slug, amount in night.amounts.items():
            gauge = sheet.gauges[slug]
            counters[COUNTERS[slug]] = gauge.most.value - gauge.within(gauge.left + amount)
        if night.journal not in story:
            story = f"{story}\n\n{night.journal}".strip()
        return replace(self.current, sheet=replace(sheet, counters=counters, story=story))
