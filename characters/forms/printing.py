"""These forms take the print options from the query, so that each version has an address."""

from django import forms

from characters.forms.fields import tick

PAPERS = {"a4": "A4", "letter": "US Letter"}


class PrintForm(forms.Form):
    """A PrintForm takes the `Options` of any game."""

    paper = forms.ChoiceField(
        choices=PAPERS,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "The paper can be a4 or letter."},
    )
    fillable = tick("Fillable", "With boxes to type in and tick on a screen.")
    ink_saving = tick("Save ink", "Black only, with no shading.")
    one_sided = tick(
        "Printing on one side",
        "Leaves out the blank pages that give each player leaves of their own.",
    )
    journal = tick("Put the journal in the backup", "Anyone who has the PDF could read it.")


class EdaPrintForm(PrintForm):
    """An EdaPrintForm takes `EdaOptions`."""

    cards = tick("Cards to cut out", "One for each talent, spell and ritual.")
    reminder = tick("The rules on one page")
    history = tick("XP history")
    dark_texts = tick("Rituals and curios in full", "Some are gruesome.")

    field_order = ["paper", "fillable", "ink_saving", "cards", "reminder", "history", "dark_texts"]
