from typing import Any

from django import forms


class PreviewedForm(forms.Form):
    @property
    def values(self) -> dict[str, Any]:
        """The fields that are valid so far, from which a preview is made."""
        self.is_valid()
        return getattr(self, "cleaned_data", {})
