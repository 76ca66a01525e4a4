"""This module builds a form from questions about one of the rules' dataclasses."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from characters.forms.fields import LongTextField, WholeNumberField
from rules.book import Rulebook

Schema = dict[str, Any]
Values = dict[str, Any]
# Answers by their value, or groups of them by their heading.
Options = Callable[[Rulebook], Mapping[str, str | Mapping[str, str]]]

_LONG = 1000
_PICKS_NAMED = 6


@dataclass(frozen=True)
class Question:
    """A question describes the form field for one key of a rule."""

    # The key that it fills. One inside another is written "uses.count".
    path: str
    label: str
    hint: str = ""
    options: Options | None = None
    # What no answer is called. Inside an optional key, no answer leaves that whole key out.
    nothing: str = ""
    # Questions of one fold stand together, behind its name.
    fold: str = ""
    field: Callable[..., forms.Field] | None = None

    @property
    def name(self) -> str:
        return self.path.replace(".", "-")


@dataclass(frozen=True)
class Questions:
    """These are the questions about one dataclass, whose schema gives their limits."""

    title: str
    shape: type
    asked: tuple[Question, ...] = ()
    # Lists within it, each of whose rows has questions of its own.
    lists: tuple["Rows", ...] = ()
    # The answers with which a new one begins.
    start: Values = field(default_factory=dict)
    # It is offered last, since few rules need it.
    is_rare: bool = False

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.shape)

    @cached_property
    def schema(self) -> Schema:
        return self.adapter.json_schema()

    def most(self, rows: "Rows") -> int:
        return int(self.schema_at(rows.path)[0]["maxItems"])

    def schema_at(self, path: str) -> tuple[Schema, bool]:
        """Return the key's JSON Schema, and whether the key is required."""
        schema, required = self.schema, True
        for key in path.split("."):
            named = schema.get("properties")
            required &= not named or key in schema.get("required", ())
            schema = named[key] if named else schema["additionalProperties"]
            schema = schema | next(iter(schema.get("anyOf", ())), {})
            if "$ref" in schema:
                schema = self.schema["$defs"][schema["$ref"].rpartition("/")[2]]
        return schema, required


@dataclass(frozen=True)
class Example:
    """An example is a row that is already filled in."""

    title: str
    row: Any


# Examples by their keys, in groups by their headings.
ExampleMenu = Mapping[str, Mapping[str, Example]]


@dataclass(frozen=True)
class Rows:
    """This describes a list in a rule, and the kinds of row that it can hold."""

    path: str
    title: str
    hint: str
    kinds: Mapping[str, Questions]
    examples: Callable[[Rulebook], ExampleMenu] = lambda book: {}
    is_folded: bool = False
    # Only one row is of use, and it is of the first kind.
    is_single: bool = False


class _BoundCheckboxes(forms.BoundField):
    """This field lets the page draw its boxes, since a template for each would be slow."""

    def groups(self) -> dict[str, list[tuple[str, str, bool]]]:
        picked, choices = set(self.value() or ()), self.field.widget.choices
        grouped = (
            choices if any(isinstance(inner, list) for _, inner in choices) else [("", choices)]
        )
        return {
            heading: [(value, label, value in picked) for value, label in inner]
            for heading, inner in grouped
        }

    def picked(self) -> list[str]:
        names = [name for group in self.groups().values() for _, name, is_on in group if is_on]
        if len(names) > _PICKS_NAMED:
            names[_PICKS_NAMED - 1 :] = [f"and {len(names) - _PICKS_NAMED + 1} more"]
        return names


class _CheckboxesField(forms.MultipleChoiceField):
    """This field takes several answers, as checkboxes."""

    widget = forms.CheckboxSelectMultiple
    bound_field_class = _BoundCheckboxes


class _CommaListField(forms.CharField):
    """This field takes a list of words, typed with commas between them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [word for part in super().clean(value).split(",") if (word := part.strip())]


class QuestionsForm(forms.Form):
    """This form asks questions about `start`, and leaves its other keys as they are."""

    def __init__(
        self, questions: Questions, book: Rulebook, start: Values, data: Any, prefix: str = ""
    ) -> None:
        super().__init__(data, prefix=prefix or None)
        self.questions, self.start = questions, start
        for question in questions.asked:
            field = _field(question, *questions.schema_at(question.path), book)
            self.fields[question.name] = field
            outer = question.path.rpartition(".")[0]
            if (value := value_at(start, question.path)) is not None:
                self.initial[question.name] = value
            elif outer and value_at(start, outer) is not None:
                self.initial[question.name] = questions.schema_at(question.path)[0].get("default")

    def folds(self) -> Iterator[tuple[str, list[forms.BoundField], bool]]:
        """Each fold's name and fields, and whether it holds an answer or an error."""
        for fold in dict.fromkeys(("", *(question.fold for question in self.questions.asked))):
            fields = [self[asked.name] for asked in self.questions.asked if asked.fold == fold]
            yield fold, fields, any(field.errors or _is_answered(field) for field in fields)

    def values(self) -> Values:
        values = deepcopy(self.start)
        for question in self.questions.asked:
            set_at(values, question.path, self.cleaned_data[question.name])
        for question in self.questions.asked:
            if question.nothing and "." in question.path and not self.cleaned_data[question.name]:
                set_at(values, question.path.rpartition(".")[0], None)
        return values

    def validated(self, values: Values) -> Any:
        """Return the dataclass, or else None after adding an error to the field at fault."""
        try:
            return self.questions.adapter.validate_python(values)
        except ValidationError as error:
            for fault in error.errors():
                place = "-".join(map(str, fault["loc"]))
                name = next((name for name in self.fields if place.startswith(name)), None)
                self.add_error(name, f"{fault['msg']}.")
            return None


def _is_answered(field: forms.BoundField) -> bool:
    return str(field.value() or 0) != str(field.field.initial or 0)


def value_at(values: Any, path: str) -> Any:
    for key in path.split("."):
        values = None if values is None else values.get(key)
    return values


def set_at(values: Values, path: str, value: Any) -> None:
    """No answer takes the key out, so that its default applies."""
    *outer, key = path.split(".")
    for step in outer:
        values = values.setdefault(step, {})
    if value is None or value == "":
        values.pop(key, None)
    else:
        values[key] = value


def _field(question: Question, schema: Schema, required: bool, book: Rulebook) -> forms.Field:
    common: Values = {
        "label": question.label,
        "help_text": question.hint,
        "required": required,
        "initial": schema.get("default"),
    }
    if question.field:
        return question.field(**common)
    words = {word: _worded(word) for word in schema.get("enum", [schema.get("const")]) if word}
    if question.options or words:
        options = list((question.options(book) if question.options else words).items())
        if schema["type"] == "array":
            return _picks(options, schema, common)
        if question.nothing or required:
            options.insert(0, ("", question.nothing or "Choose one"))
            common["initial"] = None
        return forms.ChoiceField(choices=options, **common)
    match schema["type"]:
        case "integer":
            least, most = schema["minimum"], schema["maximum"]
            return WholeNumberField(min_value=least, max_value=most, **common)
        case "boolean":
            return forms.BooleanField(**common)
        case "array":
            return _CommaListField(max_length=_LONG, **common)
    text = LongTextField if schema["maxLength"] > _LONG else forms.CharField
    return text(max_length=schema["maxLength"], **common)


def _picks(options: list[tuple[str, Any]], schema: Schema, common: Values) -> _CheckboxesField:
    least, most = schema.get("minItems", 0), schema["maxItems"]

    def check_count(picked: list[str]) -> None:
        if not least <= len(picked) <= most:
            wanted = f"exactly {most}" if least == most else f"at most {most}"
            raise forms.ValidationError(f"Choose {wanted}, not {len(picked)}.")

    return _CheckboxesField(choices=options, validators=[check_count], **common)


def _worded(word: str) -> str:
    return word[0].upper() + word[1:].replace("-", " ")
