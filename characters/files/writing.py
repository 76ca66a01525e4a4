"""This module names a file, and lays out its JSON for a person to read and edit."""

import json
import re
from typing import Any


def file_name(name: str, game: str = "eda") -> str:
    """Return a character file's name. Its suffix is how it is found among a PDF's attachments."""
    return f"{file_stem(name)}.{game}.json"


def file_stem(name: str) -> str:
    """Return the name in a form that any file system accepts."""
    stem = re.sub(r"[\W_]+", "-", name).strip("-")[:50].rstrip("-") or "character"
    is_device = re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem)
    return f"{stem}{'-character' if is_device else ''}"


def laid_out(keys: dict[str, Any]) -> str:
    lines = (f'  "{key}": {_value(value)}' for key, value in keys.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _value(value: Any, indent: str = "  ") -> str:
    """A list of objects has a line for each, also where an object holds such lists."""
    inner = indent + "  "
    if _lists_objects(value):
        lines = (inner + json.dumps(item, ensure_ascii=False) for item in value)
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    if isinstance(value, dict) and any(map(_lists_objects, value.values())):
        lines = (f'{inner}"{key}": {_value(item, inner)}' for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)


def _lists_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
