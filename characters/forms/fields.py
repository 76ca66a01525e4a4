"""Fields that any form can use."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines

from characters.engine.money import UnclearAmount, parse_coin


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
