"""A GM's verdicts and notes."""

from django import forms

from characters.engine.choices import NOTE_LENGTH, STORY_LENGTH
from characters.engine.entries import MOST_ENTRIES
from characters.forms.editing import EditingForm
from characters.forms.fields import LongText


class ApprovalForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=MOST_ENTRIES)


class SendBackForm(ApprovalForm):
    note = LongText(
        label="What should change", max_length=NOTE_LENGTH, help_text="It shows on their sheet."
    )


class NoteForm(EditingForm):
    text = LongText(label="Notes", max_length=STORY_LENGTH, required=False)
    seen_text = LongText(widget=forms.HiddenInput, required=False)
