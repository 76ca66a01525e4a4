"""These forms take what a player types: a character's texts, a roll, or a gauge's change."""

import re
from typing import Any, get_args

from django import forms
from django.http import QueryDict

from characters.engine.choices import NAME_LENGTH, STORY_LENGTH
from characters.engine.numerals import plain_numerals
from characters.engine.words import signed
from characters.forms.editing import EditingForm
from characters.forms.fields import LongTextField, MarkdownField, SuggestionInput, WholeNumberField
from characters.marrow.engine.gauge_changes import GaugeChange, How
from characters.marrow.engine.pools import FACES, MOST_DICE, Attempt, Roll
from characters.marrow.engine.sheet import Pool, Sheet
from characters.marrow.loading import marrow_rules

TEXTS = ("name", "profession", "player", "story")


class LifeForm(EditingForm):
    """This form takes a character's name, profession, player and story."""

    name = forms.CharField(label="Character's name", max_length=NAME_LENGTH, required=False)
    profession = forms.CharField(
        max_length=NAME_LENGTH,
        required=False,
        help_text="How you have made your living. Where it applies, a challenge is skilled.",
        widget=SuggestionInput(marrow_rules().folk.professions),
    )
    player = forms.CharField(max_length=NAME_LENGTH, required=False)
    story = MarkdownField(max_length=STORY_LENGTH, required=False)
    seen_name = forms.CharField(widget=forms.HiddenInput, required=False)
    seen_profession = forms.CharField(widget=forms.HiddenInput, required=False)
    seen_player = forms.CharField(widget=forms.HiddenInput, required=False)
    seen_story = LongTextField(widget=forms.HiddenInput, required=False)

    def __init__(self, sent: QueryDict | None, texts: dict[str, str]) -> None:
        super().__init__(sent, initial=texts | {f"seen_{key}": texts[key] for key in TEXTS})

    def texts(self, prefix: str = "") -> dict[str, str]:
        return {key: self.cleaned_data[prefix + key] for key in TEXTS}


class _FacesField(forms.CharField):
    """This field takes the faces of real d20s, with spaces or commas between them."""

    widget = forms.TextInput(attrs={"autocomplete": "off", "placeholder": "17, 4, 20"})

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;.+]+", text := plain_numerals(super().clean(value)))
        for word in words or text.split():
            if not word.isdecimal() or int(word) not in FACES:
                raise forms.ValidationError(f'"{word}" is not on a d20. Type numbers from 1 to 20.')
        if len(words) > MOST_DICE:
            raise forms.ValidationError(f"A pool has {MOST_DICE} dice at most.")
        return [int(word) for word in words]


class RollForm(forms.Form):
    """This form asks how one pool is rolled, and has only the fields that apply to it."""

    dice = WholeNumberField(min_value=1, max_value=MOST_DICE, required=False)
    shift = forms.TypedChoiceField(label="Shift the DC", coerce=int, initial=0)
    needed = WholeNumberField(label="Successes needed", min_value=0, max_value=99, required=False)
    skilled = forms.BooleanField(label="A talent or my profession applies", required=False)
    one_handed = forms.BooleanField(label="In one hand", required=False)
    pays_ap = forms.BooleanField(required=False)
    faces = _FacesField(
        label="Real dice",
        max_length=200,
        required=False,
        help_text="Leave this empty, and ours are rolled.",
    )

    def __init__(self, sent: QueryDict | None, sheet: Sheet, pool: Pool) -> None:
        can_pay = sheet.gauges["ap"].left >= pool.ap
        super().__init__(sent, initial={"dice": pool.dice.value or None, "pays_ap": can_pay})
        most = sheet.build.rules.figures.most_shift
        shifts = [(by, _shift_name(by)) for by in range(-most, most + 1)]
        self.fields["shift"].choices = shifts  # type: ignore[attr-defined]
        self.fields["pays_ap"].label = f"Spend {pool.ap} AP"
        if pool.kind == "attack":
            self.fields["needed"].label = "The target's armor"
            self.fields["needed"].help_text = "With it, a hit's spare dice are counted."
        if pool.kind == "casting":
            self.fields["dice"].help_text = f"Up to {pool.dice}."
        applies = {
            "needed": pool.kind != "casting" and not pool.ignores_armor,
            "skilled": pool.kind == "challenge" and not pool.is_skilled,
            "one_handed": pool.one_handed_shift,
            "pays_ap": pool.ap,
        }
        self.fields = {name: f for name, f in self.fields.items() if applies.get(name, True)}

    def start_from(self, roll: Roll) -> None:
        """Fill in an earlier roll. Only a casting keeps its size: Help and Luck do not last."""
        said = roll.attempt
        self.initial.update(shift=said.shift, skilled=said.skilled, one_handed=said.one_handed)
        self.initial["needed"] = roll.needed - 1 if roll.needed and roll.is_hit else roll.needed
        if roll.kind == "casting":
            self.initial["dice"] = len(roll.faces)

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["dice"] or self.cleaned_data["faces"]):
            self.add_error("dice", "Say how many dice to roll, or type your own.")

    def attempt(self) -> Attempt:
        said = self.cleaned_data
        return Attempt(**{name: said[name] for name in said.keys() - {"dice", "faces"}})


def _shift_name(by: int) -> str:
    return f"{signed(by)}, {'easier' if by < 0 else 'harder'}" if by else "None"


class GaugeForm(forms.Form):
    """This form changes a gauge. Its `do` is the button that was pressed."""

    amount = WholeNumberField(min_value=0, max_value=9999, required=False)
    do = forms.ChoiceField(choices=[(do, do) for do in get_args(How)])

    def clean(self) -> None:
        said = self.cleaned_data
        if not self.errors and said["do"] != "fill" and said["amount"] is None:
            self.add_error("amount", "Type a number first.")

    def change(self) -> GaugeChange:
        return GaugeChange(self.cleaned_data["do"], self.cleaned_data["amount"] or 0)
