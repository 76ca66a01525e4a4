"""This module turns bytes into JSON values, for a file as people really save and edit it."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from characters.files.attachments import attached_file, is_pdf
from characters.files.errors import Place, Unreadable, shown
from characters.files.limits import (
    MOST_DEPTH,
    MOST_DIGITS,
    MOST_FILE_BYTES,
    MOST_VALUES,
    megabytes,
)

# Each pattern also matches what is never closed, so that no search starts twice over one text.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*+|/\*.*?(?:\*/|\Z))", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*+[\]}}])|([\u00a0\u200b\ufeff])", re.DOTALL)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_TOO_DEEP = f"The file is nested more than {MOST_DEPTH} levels deep."
_TOO_MANY = f"The file holds more than {MOST_VALUES:,} values."
_NOT_UNICODE = "The file is not UTF-8, so it was read as Windows-1252. Check any accented letters."
_OTHER_KINDS = {
    b"PK\3\4": "a zip archive or an office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "rich text. Save it as plain text",
    b"SQLite format": "a database",
}
_SYNTAX = {
    "Expecting value": "a value is missing, or text lacks its double quotes",
    "Expecting property name": "a key in double quotes should come here",
    "Expecting ','": "a comma or a closing bracket is missing before this",
    "Expecting ':'": "a colon is missing before this",
    "Unterminated string": "the quote that opens here is never closed",
    "Extra data": "more follows after the closing bracket",
    "Invalid \\": "a backslash must be written twice",
}


@dataclass(frozen=True)
class Decoded:
    """This is the JSON object in a file, with notices of anything that was guessed."""

    values: dict[str, Any]
    # What was guessed, which the reader should be told.
    notices: tuple[str, ...] = ()


def read_path(path: Path) -> bytes:
    """Reads just enough past the limit for `decode` to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from error


def decode(data: bytes) -> Decoded:
    """Parse the JSON object in a file, or in the file that is attached to one of our PDFs."""
    if len(data) > MOST_FILE_BYTES:
        raise Unreadable(f"The file is larger than {megabytes(MOST_FILE_BYTES)}.")
    if is_pdf(data):
        data = attached_file(data)
    text, notices = _text(data)
    values = _checked(_parse(text), ())
    if not isinstance(values, dict):
        raise Unreadable(f"The file holds {shown(values)}, where ours hold one object in {{ }}.")
    return Decoded(values, notices)


def _text(data: bytes) -> tuple[str, tuple[str, ...]]:
    for opening, kind in _OTHER_KINDS.items():
        if data.startswith(opening):
            raise Unreadable(f"This is not one of our files: it is {kind}.")
    stated = json.detect_encoding(data)
    decoded = UnicodeDammit(data, [stated, "windows-1252", "latin-1"])
    is_as_stated = decoded.original_encoding == stated
    if decoded.unicode_markup and not is_as_stated and stated != "utf-8":
        raise Unreadable("The text is damaged: it does not keep to the encoding that it begins in.")
    return decoded.unicode_markup or "", () if is_as_stated else (_NOT_UNICODE,)


def _parse(text: str) -> Any:
    text = re.sub("\r\n?", "\n", text).rstrip("\0\x1a \t\n")
    if text.lstrip().startswith("```"):  # Copied from a chat, with its fence.
        text = re.sub(r"(?m)^```\w*$", "", text, count=2)
    if not text:
        raise Unreadable("The file is empty.")
    bare, strings = re.subn(_STRING, "", text, count=2 * MOST_VALUES, flags=re.DOTALL)
    if strings == 2 * MOST_VALUES or sum(map(bare.count, ",/\u00a0\u200b\ufeff")) > MOST_VALUES:
        raise Unreadable(_TOO_MANY)
    if bare.count("[") + bare.count("{") > MOST_VALUES:
        raise Unreadable(_TOO_DEEP if "]" not in bare and "}" not in bare else _TOO_MANY)
    # Comments and a comma after the last value are not JSON, but leave no doubt of what is meant.
    # The parsers that take them either refuse a line break inside text (jsonyx, pyjson5) or need
    # seconds for a megabyte (json5), so they are blanked for the standard one.
    text = _LAST_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text))
    try:
        return json.loads(text, strict=False, object_pairs_hook=tuple, parse_int=_integer)
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Unreadable(_syntax_message(error)) from error


def _blanked(match: re.Match[str]) -> str:
    """Replace a match with spaces, so that errors still report the right line and column."""
    if not match.lastindex:
        return match[0]
    return "\n".join(" " * len(line) for line in match[0].split("\n"))


def _integer(digits: str) -> int:
    """Python refuses to read a very long number. Cut short, it is still past every limit."""
    return int(digits[:MOST_DIGITS])


def _syntax_message(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    if not error.doc.lstrip().startswith(("{", "[")):
        return "This is not one of our files: they are JSON, and line 1 should begin with {."
    is_open = error.msg.startswith("Unterminated") and "\n" not in error.doc[error.pos :]
    if error.pos >= len(error.doc.rstrip()) or (is_open and not error.doc.endswith("}")):
        return f"The file stops at line {error.lineno}, before its end. Was it cut short?"
    cause = next((ours for its, ours in _SYNTAX.items() if error.msg.startswith(its)), error.msg)
    if rest.startswith(tuple("“”„‘’'")):
        cause = 'only straight double quotes (") can stand around text'
    return f"At line {error.lineno}, column {error.colno}, near {shown(rest)}: {cause}."


def _checked(value: Any, place: Place) -> Any:
    """Objects come from the parser as tuples of pairs, so that a repeated key can be seen."""
    if len(place) > MOST_DEPTH:
        raise Unreadable(_TOO_DEEP)
    if isinstance(value, str) and (found := _UNSTORABLE.search(value)):
        what = "a NUL character" if found[0] == "\0" else "half of a character"
        raise Unreadable(f"the text holds {what}, {shown(found[0])}. Take it out.", place)
    if isinstance(value, list):
        return [_checked(item, (*place, number)) for number, item in enumerate(value)]
    if not isinstance(value, tuple):
        return value
    values: dict[str, Any] = {}
    for key, item in value:
        set_once(values, _checked(key, (*place, key)), _checked(item, (*place, key)), place)
    return values


def set_once(values: dict[str, Any], key: str, value: Any, place: Place) -> None:
    if values.setdefault(key, value) is not value and values[key] != value:
        both = f"as {shown(values[key])} and as {shown(value)}"
        raise Unreadable(f"the key is given twice, {both}. Keep one.", (*place, key))
