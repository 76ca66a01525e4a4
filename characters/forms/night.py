"""This proposal takes what a pencil recorded in a night on paper."""

from collections.abc import Callable
from functools import cached_property, partial

from django import forms

from characters.engine.entries import MOST_XP, Entry
from characters.engine.night import Night, ailments_typed, items_typed, night_move
from characters.engine.numerals import UnclearText
from characters.engine.play.moves import Move
from characters.engine.state import Differences
from characters.engine.typed_names import NameReader
from characters.forms.advancing import skill_choices
from characters.forms.fields import CoinField, NumberInput, SuggestionInput, WholeNumberField
from characters.forms.proposal import Proposal
from rules.book import Condition

_FUMBLE_ROWS = 4
_LIST_LENGTH = 1000
_LISTS = ("gained", "used", "lost", "injuries", "healed")


class _NightListField(forms.CharField):
    """This field takes a list of names, and cleans it to their part of a night."""

    def __init__(self, label: str, read: Callable[[str], Night], widget: forms.TextInput) -> None:
        super().__init__(label=label, required=False, max_length=_LIST_LENGTH, widget=widget)
        self.read = read

    def clean(self, value: object) -> Night:
        try:
            return self.read(text) if (text := super().clean(value)) else Night()
        except UnclearText as question:
            raise forms.ValidationError(str(question)) from question


class NightForm(Proposal):
    """This form records the XP, pools, coin, items, injuries and fumbles of a night on paper."""

    template = "proposals/night.html"
    title = "After a night on paper"
    about = "Copy over what the pencil says. Leave empty whatever did not change."

    def prepare(self) -> None:
        vitals = self.record.sheet.vitals
        self._add_pool("hp", vitals.hp, vitals.max_hp.value)
        self._add_pool("ip", vitals.ip, vitals.max_ip.value)
        self.fields["xp"] = WholeNumberField(
            label="XP earned", min_value=0, max_value=MOST_XP, required=False
        )
        self.fields["coin"] = CoinField(
            label="Coin gained",
            signed=True,
            required=False,
            help_text='For a loss, write "-12".',
            widget=NumberInput({"autocomplete": "off", "placeholder": "1 gp 20 sp"}),
        )
        self._add_items()
        self._add_injuries()
        # There are always empty rows to fill, however many are in use.
        used = [row for row in range(1, 40) if self.given(f"fumble_{row}")]
        choices = skill_choices(self.record.sheet, "None")
        for row in range(1, max(_FUMBLE_ROWS - 2, *used, 0) + 3):
            self.fields[f"fumble_{row}"] = forms.ChoiceField(
                label=f"Fumble {row}", choices=choices, required=False
            )

    def clean(self) -> None:
        if not self.errors and not self.entries() and not self.differences():
            raise forms.ValidationError("Enter at least one change.")

    def night(self) -> Night:
        typed = self.cleaned_data
        night = Night({"xp": typed["xp"] or 0, "coin": typed["coin"] or 0}, note=typed["note"])
        for pool in ("hp", "ip"):
            if None not in (now := typed[pool], seen := typed[f"seen_{pool}"]):
                night += Night({pool: now - seen})
        for name, value in typed.items():
            if name.startswith("fumble_") and value:
                night += Night({f"fumble:{value}": 1})
        return sum((typed[name] for name in _LISTS if name in typed), night)

    def entries(self) -> list[Entry]:
        return list(self._move.entries)

    def differences(self) -> Differences:
        return self._move.differences

    def ailments_told(self) -> tuple[str, ...]:
        if not self.is_valid():
            return ()
        night = self.cleaned_data["injuries"] + self.cleaned_data.get("healed", Night())
        return night_move(self.record, night).report.lines

    @cached_property
    def _move(self) -> Move:
        return night_move(self.record, self.night())

    @cached_property
    def _names(self) -> NameReader:
        return NameReader(self.book)

    def _add_pool(self, pool: str, left: int, most: int) -> None:
        self.fields[pool] = WholeNumberField(
            label=f"{pool.upper()} now, of {most}",
            min_value=0,
            max_value=most,
            required=False,
            initial=left,
        )
        # The pool changes by the difference from this, so that a hit entered elsewhere counts too.
        self.fields[f"seen_{pool}"] = forms.IntegerField(
            widget=forms.HiddenInput,
            min_value=0,
            max_value=MOST_XP,
            required=pool == "hp" or bool(self.given(pool)),
            initial=left,
        )

    def _add_items(self) -> None:
        def read(kind: str, text: str) -> Night:
            return items_typed(text, self.build, self._names, kind)

        example = forms.TextInput({"autocomplete": "off", "placeholder": "2 torches, a silver key"})
        self.fields["gained"] = _NightListField("Items gained", partial(read, "item"), example)
        owned = tuple(possession.item.piece for possession in self.record.sheet.gear)
        for name, label, kind in ("used", "used up", "consumed"), ("lost", "lost", "lost"):
            widget = SuggestionInput(owned)
            self.fields[name] = _NightListField(f"Items {label}", partial(read, kind), widget)

    def _add_injuries(self) -> None:
        def read(text: str, *, healed: bool = False) -> Night:
            return ailments_typed(text, self._names, healed=healed)

        rules = (*self.book.injuries.values(), *self.book.diseases.values())
        known = SuggestionInput(tuple(rule.name for rule in rules if not rule.retired))
        self.fields["injuries"] = _NightListField("New injuries and diseases", read, known)
        ailments = self.record.sheet.ailments
        if had := tuple(a.rule.name for a in ailments if not isinstance(a.rule, Condition)):
            healed = partial(read, healed=True)
            self.fields["healed"] = _NightListField("Healed or cured", healed, SuggestionInput(had))
