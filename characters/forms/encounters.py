"""These forms take an encounter's name, notes and rewards, and the size of one of its groups."""

from collections.abc import Mapping
from typing import Any

from django import forms

from characters.engine.choices import NAME_LENGTH, STORY_LENGTH
from characters.engine.encounters.groups import MOST_ENEMIES
from characters.forms.editing import EditingForm
from characters.forms.fields import LongTextField, MarkdownField, WholeNumberField, tick
from characters.forms.stash import LootField
from characters.models import Encounter
from rules.book import Rulebook

_MOST_XP = 1000


class NewEncounterForm(forms.Form):
    """This form names a new encounter."""

    name = forms.CharField(
        label="Prepare an encounter",
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"placeholder": "Ambush on the old road", "autocomplete": "off"}),
    )


class EncounterForm(EditingForm):
    """This form changes all of an encounter but its groups."""

    name = forms.CharField(max_length=NAME_LENGTH)
    shows_name = tick("Players see this name once the fight begins")
    notes = MarkdownField(max_length=STORY_LENGTH, required=False)
    xp = WholeNumberField(label="XP for each", min_value=0, max_value=_MOST_XP, required=False)
    seen_name = forms.CharField(widget=forms.HiddenInput, required=False)
    seen_notes = LongTextField(widget=forms.HiddenInput, required=False)
    seen_loot = LongTextField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Mapping[str, Any] | None, book: Rulebook, saved: Encounter) -> None:
        texts = {"name": saved.name, "notes": saved.notes, "loot": saved.loot}
        seen = {f"seen_{key}": text for key, text in texts.items()}
        others = {"xp": saved.xp or None, "shows_name": saved.shows_name}
        super().__init__(data, initial={**texts, **seen, **others})
        self.fields["loot"] = LootField(book, required=False)
        # Each also carries what the GM saw, so that only their own changes are made.
        for name in others:
            self.fields[name].show_hidden_initial = True

    @property
    def seen(self) -> dict[str, str]:
        return {key: self.cleaned_data[f"seen_{key}"] for key in self.typed}

    @property
    def typed(self) -> dict[str, str]:
        values, loot = self.cleaned_data, self.cleaned_data["loot"]
        return {"name": values["name"], "notes": values["notes"], "loot": loot.text if loot else ""}

    @property
    def changes(self) -> dict[str, object]:
        values = {"xp": self.cleaned_data["xp"] or 0, "shows_name": self.cleaned_data["shows_name"]}
        return {name: value for name, value in values.items() if name in self.changed_data}


class GroupForm(forms.Form):
    """This form sets how many are in a group, and whether they are secret."""

    count = WholeNumberField(label="How many", min_value=0, max_value=MOST_ENEMIES)
    secret = tick("Secret, until you show them")


class GroupTapForm(forms.Form):
    """This form reads what one of a group's buttons sends."""

    step = forms.IntegerField(widget=forms.HiddenInput, min_value=-1, max_value=1, required=False)
    count = forms.IntegerField(
        widget=forms.HiddenInput, min_value=0, max_value=MOST_ENEMIES, required=False
    )
    secret = forms.NullBooleanField()

    def clean_step(self) -> int:
        return self.cleaned_data["step"] or 0
