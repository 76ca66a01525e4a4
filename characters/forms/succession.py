"""These forms take a dead character's epitaph, where their belongings go, and their heir."""

from collections.abc import Mapping
from typing import Any

from django import forms

from characters.engine.choices import NOTE_LENGTH
from characters.engine.entries import MOST_XP
from characters.engine.money import format_coin
from characters.engine.sheet import Sheet
from characters.engine.words import with_count
from characters.forms.fields import Data, WholeNumberField

_CHANGED = {"invalid_choice": "The party has changed since you chose. Choose again."}


class EpitaphForm(forms.Form):
    """This form takes an epitaph, and any of the other things that are still to be settled."""

    epitaph = forms.CharField(max_length=NOTE_LENGTH, required=False, show_hidden_initial=True)

    @property
    def amendments(self) -> dict[str, Any]:
        """An epitaph that was left as it stood is left out, so as not to replace a newer one."""
        is_edited = "epitaph" in self.changed_data
        return {k: value for k, value in self.cleaned_data.items() if k != "epitaph" or is_edited}

    def ask_xp(self, offered: int | None, hint: str) -> None:
        self.fields["xp"] = WholeNumberField(
            label="XP of the next character",
            help_text=hint,
            initial=offered,
            min_value=0,
            max_value=MOST_XP,
            required=False,
        )

    def ask_heir(self, names: Mapping[str, str]) -> None:
        self.fields["heir"] = forms.ChoiceField(
            label="The heir",
            choices={"": "Not made yet", **names},
            required=False,
            error_messages=_CHANGED,
        )


class FarewellForm(EpitaphForm):
    """This form lays a character to rest. `places` and `purses` name where things can go."""

    def __init__(
        self, data: Data, sheet: Sheet, places: Mapping[str, str], purses: Mapping[str, str]
    ) -> None:
        super().__init__(data, initial={"epitaph": sheet.persona.epitaph})
        self.gear = sheet.gear
        self.fields["belongings"] = forms.ChoiceField(
            label="Belongings go to", choices=dict(places), error_messages=_CHANGED
        )
        self.fields["purse"] = forms.ChoiceField(
            label=f"{format_coin(sheet.copper)} goes to",
            choices=dict(purses),
            error_messages=_CHANGED,
        )
        for owned in sheet.gear:
            self.fields[f"item-{owned.id}"] = forms.ChoiceField(
                label=with_count(owned.item.piece, owned.units),
                choices={"": "With the rest", **places},
                required=False,
                error_messages=_CHANGED,
            )

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("item-")]

    @property
    def item_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("item-")]

    @property
    def destinations(self) -> dict[str, str]:
        typed = self.cleaned_data
        return {p.id: typed[f"item-{p.id}"] or typed["belongings"] for p in self.gear}
