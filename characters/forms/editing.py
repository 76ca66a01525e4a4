"""This base form lets two edits of the same texts be merged, so that neither is lost."""

from django import forms


class EditingForm(forms.Form):
    """Each field of this form has a hidden `seen_` twin: its text when the page was made.

    That tells an edit from an old copy.
    """

    # What was saved elsewhere meanwhile, by field.
    other_versions: dict[str, str] = {}

    def now_seeing(self, saved: dict[str, str]) -> None:
        """Count these saved texts as seen, so that sending the form again replaces them."""
        self.other_versions = saved
        self.data = {**dict(self.data.items()), **{f"seen_{k}": text for k, text in saved.items()}}
