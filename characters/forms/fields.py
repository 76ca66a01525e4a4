"""These are the fields and widgets that any form can use."""

from collections.abc import Mapping
from typing import Any, get_args

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines

from characters.engine.dice import DIFFICULTIES
from characters.engine.entries import MOST_QUANTITY
from characters.engine.money import UnclearAmount, parse_coin
from characters.engine.numerals import UnclearText, parse_d100, parse_whole_number
from characters.engine.play import tending
from characters.engine.words import listed
from rules.facts import DamageKind

# What a form is bound to, if anything was sent.
Data = Mapping[str, Any] | None


class LongTextField(forms.CharField):
    """This field takes several lines of text, with each line ending as one character.

    Browsers send CRLF, which would count twice against the limit and never equal the saved text.
    """

    widget = forms.Textarea(attrs={"rows": 6})

    def to_python(self, value: Any) -> str:
        return normalize_newlines(super().to_python(value) or "")


class MarkdownField(LongTextField):
    """This field takes text that is shown as Markdown, and says so."""

    def __init__(self, *, help_text: str = "", **options: Any) -> None:
        hint = "You can write **bold**, *italic*, # headings and - lists."
        super().__init__(help_text=f"{help_text} {hint}".strip(), **options)


class CoinField(forms.CharField):
    """This field takes an amount of coin and cleans it to copper, or to None if it is empty."""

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


class SuggestionInput(forms.TextInput):
    """This text box takes any text, and has the browser offer suggestions."""

    def __init__(self, suggestions: tuple[str, ...]) -> None:
        super().__init__({"autocomplete": "off"})
        self.suggestions = suggestions

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"{name}-ideas"}, renderer)
        ideas = format_html_join("", '<option value="{}">', ((idea,) for idea in self.suggestions))
        return format_html('{}<datalist id="{}-ideas">{}</datalist>', box, name, ideas)


class CharactersField(forms.MultipleChoiceField):
    """This field has a box for each character, given as names by id.

    If one is required, all begin ticked. `advice` is for when a ticked one has left the party.
    """

    widget = forms.CheckboxSelectMultiple

    def __init__(
        self, names: Mapping[str, str], advice: str = "Choose again.", **options: Any
    ) -> None:
        errors = {
            "required": "Tick at least one character.",
            "invalid_choice": f"Someone has left the party since you chose. {advice}",
        }
        options.setdefault("initial", list(names) if options.get("required", True) else [])
        super().__init__(choices=dict(names), error_messages=errors, **options)


def difficulty(usual: int | None = None) -> forms.TypedChoiceField:
    """Return a menu of the book's difficulties, and of the `usual` DoS if that is none of them."""
    named = {dos: f"{name}: {dos} DoS" for dos, name in DIFFICULTIES.items()}
    unnamed = {} if usual is None else {usual: f"{usual} DoS"}
    return forms.TypedChoiceField(
        label="Difficulty",
        choices=sorted((unnamed | named).items()),
        initial=usual,
        coerce=int,
        empty_value=None,
        required=False,
    )


def damage_kind() -> forms.TypedChoiceField:
    kinds = {kind: kind.capitalize() for kind in get_args(DamageKind) if kind != "physical"}
    return forms.TypedChoiceField(
        label="Kind of damage", choices={"": "Physical"} | kinds, required=False, empty_value=None
    )


def tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class NumberInput(forms.TextInput):
    """This is a text box for a number, so that the server sees exactly what was typed.

    A browser's own number box drops what it does not expect: Chromium sends "1,5" as 15.
    """


class WholeNumberField(forms.IntegerField):
    """This field takes a whole number from any keyboard, and asks about one that is unclear."""

    widget: Any = NumberInput
    parse = staticmethod(parse_whole_number)
    default_error_messages = {
        "min_value": "Type %(limit_value)s or more.",
        "max_value": "Type %(limit_value)s or less.",
    }

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # An iPhone's number pad has no minus sign.
        is_unsigned = isinstance(self.min_value, int) and self.min_value >= 0
        return {
            "autocomplete": "off",
            "inputmode": is_unsigned and "numeric",
            "data-max": self.max_value or False,
        }

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return self.parse(str(value))
        except UnclearText as question:
            raise forms.ValidationError(str(question), code="unclear") from question


class DiceField(WholeNumberField):
    """This field takes what two real ten-sided dice showed, where 00 is 100."""

    widget = forms.TextInput
    parse = staticmethod(parse_d100)

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, min_value=1, max_value=100)


def how_many(*, required: bool = True) -> WholeNumberField:
    return WholeNumberField(
        label="How many", min_value=1, max_value=MOST_QUANTITY, initial=1, required=required
    )


def figure(label: str, least: int = 0, *, required: bool = False) -> WholeNumberField:
    return WholeNumberField(
        label=label, min_value=least, max_value=tending.MOST_IN_A_POOL, required=required
    )


def refuse_newcomers(form: forms.Form, names: Mapping[str, str]) -> None:
    """Refuse a share-out if one of `names` has joined since its page listed them, as `listed`."""
    seen = form.data.get("listed", "").split()
    if seen and (joined := [name for pk, name in names.items() if pk not in seen]):
        raise forms.ValidationError(
            f"{listed(joined)} joined while you were choosing, so nothing is given yet. "
            "Check who gets it, and send it again."
        )
