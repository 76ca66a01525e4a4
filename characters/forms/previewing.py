"""This base form can be previewed before all of its fields are valid."""

from typing import Any

from django import forms

_WITHOUT_ERROR_TEXT = ("at", "edge", "guards", "hit", "how", "offers", "reaction", "seen")


class PreviewedForm(forms.Form):
    """A previewed form gives a live preview whichever of its fields are valid so far."""

    @property
    def values(self) -> dict[str, Any]:
        """The fields that are valid so far, from which a preview is made."""
        self.is_valid()
        return getattr(self, "cleaned_data", {})

    @property
    def is_incomplete(self) -> bool:
        """Whether a field is wrong that has no place on the page to show its error."""
        return not self.errors.keys().isdisjoint(_WITHOUT_ERROR_TEXT)
