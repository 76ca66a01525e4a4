"""These forms take what a GM adds to a game session, and the XP that its end offers."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from characters.engine.choices import NAME_LENGTH, STORY_LENGTH
from characters.engine.table.rounds import XP_AWARDS
from characters.forms.editing import EditingForm
from characters.forms.fields import CharactersField, LongTextField, MarkdownField, refuse_newcomers


class GameSessionForm(EditingForm):
    """This form names a game session, and adds to its recap."""

    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    text = MarkdownField(
        label="In your words",
        max_length=STORY_LENGTH,
        required=False,
        help_text="Every player can read this.",
    )
    seen_name = forms.CharField(widget=forms.HiddenInput, required=False)
    seen_text = LongTextField(widget=forms.HiddenInput, required=False)

    def texts(self, prefix: str = "") -> dict[str, str]:
        return {key: self.cleaned_data[prefix + key] for key in ("name", "text")}


class GameSessionAwardForm(forms.Form):
    """This form takes the XP for a game session, and who gets it, out of `names` by id."""

    xp = forms.TypedChoiceField(choices=[(xp, xp) for xp in XP_AWARDS], coerce=int)

    def __init__(self, data: QueryDict, names: Mapping[str, str]) -> None:
        super().__init__(data)
        self.names = names
        self.fields["to"] = CharactersField(names, "Check who gets it.")

    def clean(self) -> None:
        refuse_newcomers(self, self.names)
