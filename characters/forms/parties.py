"""These forms name a party and its members, and choose who is handed a character."""

from collections.abc import Mapping
from typing import Any

from django import forms

from characters.engine.choices import NAME_LENGTH


class PartyNameForm(forms.Form):
    """This form names a party."""

    name = forms.CharField(label="The party's name", max_length=NAME_LENGTH)


class SeatForm(forms.Form):
    """This form takes the name by which a party knows a member."""

    player = forms.CharField(
        label="Your name", max_length=NAME_LENGTH, help_text="As the table knows you."
    )


class FoundingForm(SeatForm, PartyNameForm):
    """This form starts a party."""

    game = forms.ChoiceField(
        choices={"eda": "Eda", "marrow": "Marrow, a draft game"},
        initial="eda",
        widget=forms.RadioSelect,
        help_text="A party takes the characters of one game.",
    )


class HandOverForm(forms.Form):
    """This form chooses a character's new owner. Nobody is chosen at first: it cannot be undone."""

    def __init__(self, data: Mapping[str, Any] | None, members: Mapping[str, str]) -> None:
        super().__init__(data)
        self.fields["to"] = forms.ChoiceField(
            label="Hand over to",
            choices=dict(members),
            widget=forms.RadioSelect,
            error_messages={
                "required": "Choose who gets the character.",
                "invalid_choice": "That player is no longer in the party.",
            },
        )
