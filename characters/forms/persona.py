"""This form takes a character's name, player and story."""

from dataclasses import asdict

from django import forms

from characters.engine.choices import NAME_LENGTH, STORY_LENGTH, Persona
from characters.forms.editing import EditingForm
from characters.forms.fields import LongTextField, MarkdownField


class PersonaForm(EditingForm):
    """This form edits a Persona, and notices an edit that was made elsewhere."""

    name = forms.CharField(label="Character's name", max_length=NAME_LENGTH, required=False)
    player = forms.CharField(label="Player", max_length=NAME_LENGTH, required=False)
    story = MarkdownField(label="Course of Life", max_length=STORY_LENGTH, required=False)
    seen_name = forms.CharField(widget=forms.HiddenInput, required=False)
    seen_player = forms.CharField(widget=forms.HiddenInput, required=False)
    seen_story = LongTextField(widget=forms.HiddenInput, required=False)

    @classmethod
    def showing(cls, persona: Persona) -> "PersonaForm":
        texts = asdict(persona)
        return cls(initial=texts | {f"seen_{key}": text for key, text in texts.items()})

    def persona(self, prefix: str = "") -> Persona:
        edited = asdict(Persona()).keys() & self.fields.keys()
        return Persona(**{key: self.cleaned_data[prefix + key] for key in edited})
