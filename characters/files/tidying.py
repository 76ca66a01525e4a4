"""This module coerces a file's loosely typed JSON to a dataclass, guided by its JSON Schema."""

import re
from copy import deepcopy
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar
from unicodedata import normalize

from pydantic import TypeAdapter, ValidationError

from characters.engine.journal import YEARS
from characters.files.decoding import Decoded, set_once
from characters.files.errors import Place, Unreadable, hint_for, shown
from rules.names import slug_of

Schema = dict[str, Any]
Shape = TypeVar("Shape")

# Text that may be no longer than this is a name, and stays on one line.
LINE_LENGTH = 120

_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_WHOLE = re.compile(r"([-+]?[0-9]{1,30})(?:[.,]0{1,2})?")
_GROUPED = re.compile(r"[-+]?[0-9]{1,3}(?:[.,'’\s][0-9]{3}){1,9}")
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)", r"(?P<month>[A-Z]{3,9})\.?", r"(?P<year>\d{4})"
_DATES = (
    re.compile(rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}"),
    re.compile(rf"{_DAY}[- ]{_MONTH},?[- ]{_YEAR}"),
    re.compile(rf"{_MONTH} {_DAY},? {_YEAR}"),
)
_YES_NO = {"true": True, "yes": True, "on": True, "1": True}
_YES_NO |= {"false": False, "no": False, "off": False, "0": False}


class FileFormat(Generic[Shape]):
    """A file format is a dataclass, with the name and version that its files state."""

    def __init__(self, shape: type[Shape], format: str, version: int) -> None:
        self.shape, self.format, self.version = shape, format, version

    @cached_property
    def adapter(self) -> TypeAdapter[Shape]:
        return TypeAdapter(self.shape)

    @cached_property
    def schema(self) -> Schema:
        return self.adapter.json_schema()

    def published(self, title: str) -> Schema:
        """Return the JSON Schema of a clean file. Reading is more forgiving than it is."""
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            **deepcopy(self.schema),
            "title": title,
            "patternProperties": {"^[_$]": {"description": "A comment."}},
        }

    def read(self, document: Decoded) -> Shape:
        self._check_heading(document)
        tidied = self._tidy(document.values, self.schema, ())
        try:
            return self.adapter.validate_python(tidied)
        except ValidationError as error:
            first = error.errors()[0]
            raise Unreadable(f"{first['msg']}.", first["loc"]) from error

    def _check_heading(self, document: Decoded) -> None:
        """Check the format and version first: if they are wrong, other errors mislead."""
        stated = format_of(document)
        if stated != self.format:
            found = f'Its "format" is {shown(stated)}' if stated else 'It states no "format"'
            raise Unreadable(f'This is not an "{self.format}" file. {found}.')
        version = _value_of(document.values, "version")
        if version is not None and (version := _integer(version, {}, ("version",))) > self.version:
            raise Unreadable(
                f"The file is version {version}, from a later release than this one, which "
                f"reads up to version {self.version}. Upgrade eda to open it."
            )

    def _tidy(self, value: Any, schema: Schema, place: Place) -> Any:
        if "$ref" in schema:
            return self._tidy(value, self.schema["$defs"][schema["$ref"].split("/")[-1]], place)
        if "anyOf" in schema:
            return self._either(value, schema["anyOf"], place)
        if "discriminator" in schema:
            return self._tidy(value, _variant(value, schema["discriminator"], place), place)
        match schema.get("type"):
            case "object":
                return self._object(_expect(value, dict, "an object in { }", place), schema, place)
            case "array":
                return self._list(value, schema, place)
        return _scalar(value, schema, place)

    def _either(self, value: Any, schemas: list[Schema], place: Place) -> Any:
        if _is_blank(value) and {"type": "null"} in schemas:
            return None
        refusals = []
        for schema in (schema for schema in schemas if schema != {"type": "null"}):
            try:
                return self._tidy(value, schema, place)
            except Unreadable as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _object(self, values: dict[str, Any], schema: Schema, place: Place) -> dict[str, Any]:
        _check_length(len(values), None, schema.get("maxProperties"), "keys", place)
        tidied: dict[str, Any] = {}
        for written, value in values.items():
            if written.lstrip().startswith(("_", "$", "//", "#")):
                continue
            key, inner = _property(written, schema, place)
            # A null is a key left out, unless the layout gives it a meaning of its own.
            if not _is_blank(value) or (value is None and "anyOf" in inner):
                set_once(tidied, key, self._tidy(value, inner, (*place, key)), place)
            elif value is not None and inner.get("type") == "string" and _is_free(inner):
                set_once(tidied, key, "", place)
        for key in schema.get("required", ()):
            if key not in tidied:
                raise Unreadable(f'"{key}" is missing.', place)
        return tidied

    def _list(self, value: Any, schema: Schema, place: Place) -> list[Any]:
        if isinstance(value, str) and schema["items"].get("type") == "string":
            value = value.split(",", 1000)
        items = _expect(value, list, "a list in [ ]", place)
        _check_length(len(items), schema.get("minItems"), schema.get("maxItems"), "items", place)
        return [
            self._tidy(item, schema["items"], (*place, number))
            for number, item in enumerate(items)
            # Objects are referred to by their positions, so a gap among them cannot be closed.
            if not _is_blank(item) or "discriminator" in schema["items"]
        ]


def format_of(document: Decoded) -> str:
    """The format that a document states, by which a reader is chosen for it."""
    stated = _value_of(document.values, "format")
    return slug_of(stated[:100]) if isinstance(stated, str) else ""


@lru_cache(maxsize=1000)
def _letters(word: str) -> str:
    """Normalize a key, so that "Two Hands", "two-hands" and "twoHands" are equal."""
    return slug_of(word).replace("-", "")


def _spelling(word: str, known: list[str]) -> str | None:
    if word in known:
        return word
    return next((other for other in known if _letters(other) == _letters(word[:100])), None)


def _value_of(values: dict[str, Any], key: str) -> Any:
    if key in values:
        return values[key]
    return next((value for written, value in values.items() if _spelling(written, [key])), None)


def _property(written: str, schema: Schema, place: Place) -> tuple[str, Schema]:
    if "properties" not in schema:
        _check_length(len(written), 1, 120, "letters in its key", (*place, written))
        return written.strip(), schema["additionalProperties"]
    known = list(schema["properties"])
    if not (key := _spelling(written, known)):
        hint = f'{hint_for(written.lower(), known)} A key of your own should begin with "_".'
        raise Unreadable(f"there is no such key. {hint}", (*place, written))
    return key, schema["properties"][key]


def _variant(value: Any, discriminator: Schema, place: Place) -> Schema:
    key, variants = discriminator["propertyName"], discriminator["mapping"]
    kind = _value_of(_expect(value, dict, "an object in { }", place), key)
    if _is_blank(kind):
        raise Unreadable(f'"{key}" is missing. {hint_for("", variants)}', place)
    return {"$ref": variants[_word(kind, list(variants), (*place, key))]}


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _is_free(schema: Schema) -> bool:
    return not schema.keys() & {"enum", "const", "format", "minLength"}


def _expect(value: Any, kind: type, name: str, place: Place) -> Any:
    if not isinstance(value, kind):
        raise Unreadable(f"this should be {name}, not {shown(value)}.", place)
    return value


def _scalar(value: Any, schema: Schema, place: Place) -> Any:
    match schema.get("type"), schema.get("format"):
        case "integer", _:
            return _integer(value, schema, place)
        case "boolean", _:
            return _yes_or_no(value, place)
        case "string", "date" | "date-time":
            moment = _moment(value, place)
            return moment.date() if schema["format"] == "date" else moment.astimezone(UTC)
        case "string", _ if "enum" in schema or "const" in schema:
            return _word(value, schema.get("enum") or [schema["const"]], place)
        case "string", _:
            return _text(value, schema, place)
    return value


def _integer(value: Any, schema: Schema, place: Place) -> int:
    written = "" if isinstance(value, list | dict) else str(value).strip().replace("−", "-")
    if not (whole := _WHOLE.fullmatch(written)):
        grouped = isinstance(value, str) and _GROUPED.fullmatch(written)
        hint = f" Write {re.sub('[^-0-9]', '', written)} if that is meant." if grouped else ""
        raise Unreadable(f"this should be a whole number, not {shown(value)}.{hint}", place)
    number = int(whole[1])
    least: int = schema["const"] if "const" in schema else schema.get("minimum", number)
    if number < least:
        raise Unreadable(f"this should be {least:,} or more, not {number}.", place)
    if number > (most := schema.get("maximum", number)):
        raise Unreadable(f"this should be {most:,} or less, not {number}.", place)
    return number


def _yes_or_no(value: Any, place: Place) -> bool:
    if (answer := _YES_NO.get(str(value).strip().lower())) is None:
        raise Unreadable(f"this should be true or false, not {shown(value)}.", place)
    return answer


def _word(value: Any, known: list[str], place: Place) -> str:
    written = _expect(value, str, "text", place)
    if (word := _spelling(written, known)) is None:
        raise Unreadable(f"{shown(value)} is not known. {hint_for(written.lower(), known)}", place)
    return word


def _text(value: Any, schema: Schema, place: Place) -> str:
    if type(value) is int:
        value = str(value)
    text = _TERMINAL_COLOR.sub("", _expect(value, str, "text", place))
    text = re.sub("\r\n?", "\n", text).strip()
    most = schema.get("maxLength")
    _check_length(len(text), schema.get("minLength"), most, "letters", place)
    if most and most <= LINE_LENGTH:
        text = re.sub("[\1-\x1f\xa0]+", " ", text).strip()
    return normalize("NFC", text) if most else text


def _moment(value: Any, place: Place) -> datetime:
    """A time without a zone is UTC. A date such as 01/02 is refused: it reads two ways."""
    written = _expect(value, str, "a date in quotes", place).strip().upper()
    try:
        moment = datetime.fromisoformat(_year_first(written))
    except ValueError:
        cause = f'{shown(value)} is not a date written year first, as in "2031-12-24".'
        raise Unreadable(cause, place) from None
    if moment.year not in YEARS:
        raise Unreadable(f"the year should be from {YEARS[0]} to {YEARS[-1]}.", place)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _year_first(written: str) -> str:
    """2031/3/4, 4 MAR 2031 and MARCH 4, 2031 as 2031-03-04, before any time that follows."""
    if not (found := next(filter(None, (form.match(written) for form in _DATES)), None)):
        return written
    month = found["month"]
    number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
    return f"{found['year']}-{number:02}-{found['day']:0>2}{written[found.end() :]}"


def _check_length(size: int, least: int | None, most: int | None, what: str, place: Place) -> None:
    if least and size < least:
        raise Unreadable(f"this has {size} {what}, and needs at least {least}.", place)
    if most and size > most:
        raise Unreadable(f"this has {size:,} {what}, and the most is {most:,}.", place)


# These names were released, and programs may use them.
Layout = FileFormat
