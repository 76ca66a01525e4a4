"""This form sets the house rules."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms

from characters.engine.house_rules import AT_CREATION
from characters.forms.fields import WholeNumberField, tick
from rules.switches import Switches


class SwitchesForm(forms.Form):
    """This form has a field for each of `Switches`, explained in a sentence."""

    other_heritages = tick(
        "Talents of other heritages",
        "After creation, any heritage's talents can be bought, along that heritage's tag path.",
    )
    general_is_tag = tick(
        "General talents need a tag path",
        "Above tier 1, a General talent needs a General talent in the tier below.",
    )
    defenses_need_talents = tick(
        "Dodge, Parry and Block need their talents",
        "The book lists them both for everyone and as talents; unticked, anyone can use them.",
    )
    requirements_inclusive = tick(
        "Meeting an item's requirement is enough",
        "The book's “STR > 50” is met by 50, where otherwise it takes 51.",
    )
    spells_need_spell_craft = tick(
        "Spells need Spell Craft", "Only those with the talent can cast; unticked, anyone can."
    )
    negative_defense = tick(
        "Defense can fall below 0", "Bleeding can make it negative, which adds to damage taken."
    )
    score_cap = WholeNumberField(
        min_value=1,
        max_value=1000,
        required=False,
        help_text="The most that an attribute, skill or style can reach. Empty for no cap.",
    )
    starting_xp = WholeNumberField(
        label="Starting XP",
        min_value=0,
        max_value=100_000,
        help_text="Given to each character that is finished from now on.",
    )
    extra_silver = WholeNumberField(
        min_value=0,
        max_value=1_000_000,
        help_text="Added to the heritage's purse of each that is finished from now on.",
    )

    def __init__(
        self, data: Mapping[str, Any] | None, switches: Switches, *, finished: bool = False
    ) -> None:
        super().__init__(data, initial=asdict(switches))
        for name in AT_CREATION if finished else ():
            del self.fields[name]
        # The page carries what it showed, which tells a moved switch from an old copy.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def moved(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
