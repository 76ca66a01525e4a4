"""This base form can be previewed before all of its fields are valid."""

from typing import Any

from django import forms


class PreviewedForm(forms.Form):
    """A previewed form gives a live preview whichever of its fields are valid so far."""

    @property
    def values(self) -> dict[str, Any]:
        """The fields that are valid so far, from which a preview is made."""
        self.is_valid()
        return getattr(self, "cleaned_data", {})
