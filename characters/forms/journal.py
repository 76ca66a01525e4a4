"""These forms write and edit a journal entry."""

from dataclasses import asdict, fields
from datetime import date
from typing import Any, Self

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from characters.engine.choices import NAME_LENGTH, STORY_LENGTH
from characters.engine.journal import YEARS, JournalText
from characters.forms.editing import EditingForm
from characters.forms.fields import LongTextField, MarkdownField

_FIRST_DAY, _LAST_DAY = date(YEARS[0], 1, 1), date(YEARS[-1], 12, 31)
_WHICH_YEARS = f"The year should be from {YEARS[0]} to {YEARS[-1]}."


class JournalEntryForm(forms.Form):
    """This form takes a new journal entry."""

    # Year first only, since 01/02 can be read two ways.
    date = forms.DateField(
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date", "min": _FIRST_DAY, "max": _LAST_DAY}, "%Y-%m-%d"),
        validators=[
            MinValueValidator(_FIRST_DAY, _WHICH_YEARS),
            MaxValueValidator(_LAST_DAY, _WHICH_YEARS),
        ],
        error_messages={"invalid": "Write the date year first, as in 2031-12-24."},
    )
    title = forms.CharField(max_length=NAME_LENGTH, required=False)
    text = MarkdownField(label="What happened", max_length=STORY_LENGTH, required=False)

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["title"] or self.cleaned_data["text"]):
            self.add_error("text", "Write something, or give the entry a title.")

    def journal_text(self, prefix: str = "") -> JournalText:
        return JournalText(
            **{key.name: self.cleaned_data[prefix + key.name] for key in fields(JournalText)}
        )


class EditJournalEntryForm(JournalEntryForm, EditingForm):
    """This form edits a journal entry, and notices an edit that was made elsewhere."""

    seen_date = forms.DateField(widget=forms.HiddenInput)
    seen_title = forms.CharField(widget=forms.HiddenInput, required=False)
    seen_text = LongTextField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # The panel opens over the page's own form, whose fields have the usual ids.
        self.auto_id = "edit_%s"

    @classmethod
    def showing(cls, journal_text: JournalText) -> Self:
        saved = asdict(journal_text)
        return cls(initial=saved | {f"seen_{key}": value for key, value in saved.items()})
