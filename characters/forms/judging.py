"""These forms take a GM's verdicts and notes."""

from django import forms

from characters.engine.choices import NOTE_LENGTH, STORY_LENGTH
from characters.engine.house_rules import LONGEST_HISTORY
from characters.forms.editing import EditingForm
from characters.forms.fields import LongTextField, MarkdownField


class VerdictForm(forms.Form):
    """This form says how many entries of the history the GM had before them."""

    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=LONGEST_HISTORY)


class ApprovalForm(VerdictForm):
    """This form approves a sheet as the GM's page showed it."""

    persona_mark = forms.CharField(widget=forms.HiddenInput, required=False)


class SendBackForm(VerdictForm):
    """This form sends a sheet back with a note."""

    note = LongTextField(
        label="What should change", max_length=NOTE_LENGTH, help_text="It shows on their sheet."
    )


class NoteForm(EditingForm):
    """This form edits a private note."""

    text = MarkdownField(label="Notes", max_length=STORY_LENGTH, required=False)
    seen_text = LongTextField(widget=forms.HiddenInput, required=False)
