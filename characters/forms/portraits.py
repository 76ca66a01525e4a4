"""This form takes the crop of a portrait from three sliders."""

from django import forms

from characters.engine.crop import MOST_ZOOM, Crop


class _Slider(forms.NumberInput):
    """This widget is a range input."""

    input_type = "range"


class CropForm(forms.Form):
    """This form holds a crop, and the revision of the portrait on which it was chosen."""

    zoom = forms.IntegerField(min_value=100, max_value=MOST_ZOOM, widget=_Slider)
    x = forms.IntegerField(label="Left to right", min_value=0, max_value=100, widget=_Slider)
    y = forms.IntegerField(label="Top to bottom", min_value=0, max_value=100, widget=_Slider)
    seen = forms.CharField(widget=forms.HiddenInput)

    def crop(self) -> Crop:
        return Crop(**{name: self.cleaned_data[name] for name in ("x", "y", "zoom")})
