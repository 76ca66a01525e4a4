"""Fields that any form can use."""

from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines

from characters.engine.entries import MOST_QUANTITY
from characters.engine.money import UnclearAmount, parse_coin
from characters.engine.play import tending


class LongText(forms.CharField):
    """Browsers send CRLF, which would count twice against the limit and never equal the saved."""

    widget = forms.Textarea(attrs={"rows": 6})

    def to_python(self, value: Any) -> str:
        return normalize_newlines(super().to_python(value) or "")


class CoinField(forms.CharField):
    """An amount as people type it, cleaned to copper. Left empty, it is None."""

    widget = forms.TextInput(attrs={"autocomplete": "off", "placeholder": "12, 12.5 or 1 gp 20 sp"})

    def __init__(self, *, signed: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.signed = signed

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        try:
            copper = parse_coin(text) if text else None
        except UnclearAmount as question:
            raise forms.ValidationError(str(question)) from question
        if copper and copper < 0 and not self.signed:
            raise forms.ValidationError("A price cannot be below 0.")
        return copper


class Suggesting(forms.TextInput):
    """Free text, with suggestions that the browser offers."""

    def __init__(self, suggestions: tuple[str, ...]) -> None:
        super().__init__({"autocomplete": "off"})
        self.suggestions = suggestions

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"{name}-ideas"}, renderer)
        ideas = format_html_join("", '<option value="{}">', ((idea,) for idea in self.suggestions))
        return format_html('{}<datalist id="{}-ideas">{}</datalist>', box, name, ideas)


def tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def how_many(*, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(
        label="How many", min_value=1, max_value=MOST_QUANTITY, initial=1, required=required
    )


class DiceField(forms.IntegerField):
    """What two real dice showed, where 00 is 100."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, label: str) -> None:
        message = "Dice show 01 to 99, or 00 for 100."
        super().__init__(
            label=label,
            required=False,
            validators=[MinValueValidator(1, message), MaxValueValidator(100, message)],
            error_messages={"invalid": message},
        )

    def to_python(self, value: Any) -> int | None:
        return 100 if str(value).strip() == "00" else super().to_python(value)


def figure(label: str, least: int = 0, *, required: bool = False) -> forms.IntegerField:
    field = forms.IntegerField(
        label=label, min_value=least, max_value=tending.MOST_IN_A_POOL, required=required
    )
    if least >= 0:
        field.widget.attrs["inputmode"] = "numeric"
    return field
