"""This form takes a finished character as its player has it on paper."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from characters.engine.choices import NAME_LENGTH, STORY_LENGTH
from characters.engine.fingerprints import fingerprint
from characters.engine.transcribing.figures import FIGURES
from characters.engine.transcribing.history import Transcription, transcribe
from characters.engine.transcribing.notes import FieldNote
from characters.engine.transcribing.transcript import label_of
from characters.engine.typed_names import NameIndex
from characters.forms.fields import CoinField, LongTextField, NumberInput, tick
from rules.book import TIERS, Rule, Rulebook, Skill, Talent
from rules.switches import Switches

# The page always offers these. The other figures show only if a PDF brought them.
_USUAL_NUMBERS = ("hp", "ip", "max_hp", "max_ip", "defense", "speed", "reactions", "unspent")
_MOST_ROWS = 12
_LISTS = {
    "talents": (2, "Berserk, Weapon Spec. (Hand Axe)"),
    "gear": (4, "Hand axe\nGambeson (worn)\nTorch x3\nRapier (Finesse, damage 5)"),
    "ailments": (2, "Exhaustion 1, Broken Ribs (treated)"),
    "story": (3, ""),
    "notes": (3, ""),
}


class ScoreRow(NamedTuple):
    """A score row is the tick and the number of one skill or style."""

    skill: Skill
    trained: bool
    typed: str
    # This is what the score comes to if it is left empty.
    placeholder: int | str
    notes: list[FieldNote]


class TierTicks(NamedTuple):
    """These are one tier's talents, each with whether it is ticked, and the names of those."""

    tier: int
    talents: list[tuple[Talent, bool]]
    ticked: list[str]


class TranscriptForm(forms.Form):
    """This form hands its texts to the engine, which reads a PDF's in the same way.

    The ticks and scores are too many to render as Django's fields, so the page writes them itself.
    """

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        book: Rulebook,
        switches: Switches,
        *,
        offers_npc: bool,
        earlier_notes: Iterable[FieldNote] = (),
        initial: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        self.book, self.switches, self.earlier_notes = book, switches, tuple(earlier_notes)
        self.result: Transcription | None = None
        if offers_npc:
            self.fields["npc"] = tick("An NPC, outside the rules")
        for name in ("name", "player"):
            self._add(name, forms.CharField(max_length=NAME_LENGTH))
        self._add_choice("heritage", book.heritages.values(), "Choose")
        self._add_choice("lineage", book.lineages.values(), "Work it out")
        self._add("coin", forms.CharField(widget=CoinField.widget))
        rare = (*FIGURES, "temporary_hp", *(f"fumbles-{slug}" for slug in book.trainable))
        self.further = list(dict.fromkeys((*_USUAL_NUMBERS, *filter(self.data.get, rare))))
        for name in ("xp", *(f"attribute-{slug}" for slug in book.attributes), *self.further):
            number = NumberInput({"inputmode": "numeric"})
            self._add(name, forms.CharField(widget=number))
        for name, (rows, example) in _LISTS.items():
            shown = min(max(rows, self.data.get(name, "").count("\n") + 1), _MOST_ROWS)
            box = forms.Textarea({"rows": shown, "placeholder": example or False})
            self._add(name, LongTextField(max_length=STORY_LENGTH, widget=box))
        self.fields["talents"].label = "Type them"
        self.fields["gear"].label = "One to a line"

    def _add(self, name: str, field: forms.Field) -> None:
        field.label, field.required = label_of(self.book, name), False
        self.fields[name] = field

    def _add_choice(self, name: str, rules: Iterable[Rule], empty: str) -> None:
        """A PDF may give any text for the rule, which then stays as one of the options."""
        rules, typed = list(rules), self.data.get(name, "")
        options = {"": empty} | {rule.slug: rule.name for rule in rules if not rule.retired}
        if typed not in options:
            rule = NameIndex(rules).exactly(typed)
            if rule:
                options.pop(rule.slug, None)
            options[typed] = rule.name if rule else typed[:NAME_LENGTH]
        self._add(name, forms.CharField(widget=forms.Select(choices=options.items())))

    @property
    def typed(self) -> dict[str, str]:
        own = {name: str(value) for name, value in self.cleaned_data.items() if value}
        listed = (name for name in self.data if name.startswith(("trained-", "score-", "talent-")))
        return {name: self.data[name] for name in listed} | own

    def clean(self) -> None:
        self.result = transcribe(self.book, self.switches, self.typed)
        for name, notes in self.notes_by_field.items():
            if name in self.fields:
                self[name].help_text = " ".join(n.message for n in notes if not n.rule)

    def show_problems(self) -> None:
        """Put each problem beside its field. It stops nothing, so it is no error until shown."""
        # This runs `clean`, if nothing has yet.
        self.is_valid()
        for note in self.notes:
            if note.rule and note.field in self.fields:
                self.add_error(note.field, note.message)

    @property
    def notes(self) -> list[FieldNote]:
        notes = (*self.result.notes, *self.earlier_notes) if self.result else ()
        return sorted(notes, key=lambda note: not note.rule)

    @cached_property
    def notes_by_field(self) -> dict[str, list[FieldNote]]:
        grouped = defaultdict(list)
        for note in self.notes:
            grouped[note.field].append(note)
        return dict(grouped)

    @property
    def labelled_notes(self) -> list[tuple[str, FieldNote]]:
        return [(label_of(self.book, note.field), note) for note in self.notes]

    @property
    def notes_mark(self) -> str:
        return " ".join(fingerprint(note.field, note.message) for note in self.notes)

    @property
    def is_accepted(self) -> bool:
        """Say whether all is readable, and the player has seen every note that there is on it."""
        is_seen = set(self.notes_mark.split()) <= set(self.cleaned_data.get("seen", "").split())
        return is_seen and self.result is not None and not self.result.unreadable

    @property
    def attribute_fields(self) -> list[forms.BoundField]:
        return [self[f"attribute-{slug}"] for slug in self.book.attributes]

    @property
    def further_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.further, "ailments", "story", "notes")]

    @property
    def has_further(self) -> bool:
        return any(field.value() or field.errors for field in self.further_fields)

    @property
    def skill_rows(self) -> list[ScoreRow]:
        return self._rows(self.book.skills)

    @property
    def style_rows(self) -> list[ScoreRow]:
        return self._rows(self.book.styles)

    def _rows(self, skills: Mapping[str, Skill]) -> list[ScoreRow]:
        sheet = self.result.record.sheet if self.result else None
        lines = sheet.trainable if sheet else {}
        return [
            ScoreRow(
                skill,
                trained=f"trained-{slug}" in self.data,
                typed=self.data.get(f"score-{slug}", ""),
                placeholder=(lines[slug].score.value or "") if slug in lines else "",
                notes=self.notes_by_field.get(f"score-{slug}", []),
            )
            for slug, skill in skills.items()
            if not skill.retired or f"trained-{slug}" in self.data or self.data.get(f"score-{slug}")
        ]

    @property
    def tiers(self) -> list[TierTicks]:
        talents = sorted(self.book.talents.values(), key=lambda talent: talent.name)
        ticks = [(talent, f"talent-{talent.slug}" in self.data) for talent in talents]
        return [
            TierTicks(tier, offered, [talent.name for talent, on in offered if on])
            for tier in TIERS
            if (offered := [(t, on) for t, on in ticks if t.tier == tier and (on or not t.retired)])
        ]
