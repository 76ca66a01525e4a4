"""Naming a party and its people."""

from django import forms

from characters.engine.choices import NAME_LENGTH


class PartyNameForm(forms.Form):
    name = forms.CharField(label="The party's name", max_length=NAME_LENGTH)


class SeatForm(forms.Form):
    player = forms.CharField(
        label="Your name", max_length=NAME_LENGTH, help_text="As the table knows you."
    )


class FoundingForm(SeatForm, PartyNameForm):
    game = forms.ChoiceField(
        choices={"eda": "Eda", "marrow": "Marrow, a draft game"},
        initial="eda",
        widget=forms.RadioSelect,
        help_text="A party takes the characters of one game.",
    )
