"""A character as its file: one entry to a line, for a person to read and edit."""

import base64
import json
import re
from dataclasses import asdict
from typing import Any

from characters.engine.entries import ENTRY, Entry
from characters.engine.homebrew import owned_homebrew
from characters.engine.state import counter
from characters.files.dossier import Dossier
from characters.files.layout import LAYOUT
from characters.files.portraits import MEDIA_TYPE
from rules.packs import as_json
from rules.switches import Switches


def write_character(dossier: Dossier) -> bytes:
    record = dossier.record
    equipped = [possession.id for possession in record.sheet.gear if possession.equipped]
    said = {(counter("equipped", possession), 1) for possession in equipped}
    defaults = asdict(Switches())
    keys = {
        "player": record.persona.player,
        "draft": dossier.is_draft,
        "retired": dossier.retired,
        **asdict(record.build.origin),
        "story": record.persona.story,
        "options": {k: v for k, v in asdict(record.build.options).items() if v != defaults[k]},
        "homebrew": as_json(owned_homebrew(record)),
        "equipped": equipped,
        "state": dict(sorted(record.state.counters.items() - said)),
        "history": [_entry(entry) for entry in record.build.entries],
        "journal": [asdict(j) | {"date": j.date.isoformat()} for j in dossier.journal],
        "portrait": dossier.portrait and data_url(dossier.portrait),
    }
    heading = {"format": LAYOUT.format, "version": LAYOUT.version, "name": record.persona.name}
    return laid_out(heading | {key: value for key, value in keys.items() if value}).encode()


def data_url(portrait: bytes) -> str:
    return f"data:{MEDIA_TYPE};base64,{base64.b64encode(portrait).decode()}"


def file_name(name: str, game: str = "eda") -> str:
    """It is found again inside a PDF by its ending."""
    return f"{file_stem(name)}.{game}.json"


def file_stem(name: str) -> str:
    """Safe on any system."""
    stem = re.sub(r"[\W_]+", "-", name).strip("-")[:50].rstrip("-") or "character"
    is_device = re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem)
    return f"{stem}{'-character' if is_device else ''}"


def _entry(entry: Entry) -> dict[str, Any]:
    keys = ENTRY.dump_python(entry, mode="json", exclude_defaults=True)
    signature = {key: keys.pop(key) for key in ("note", "by", "at") if key in keys}
    return {"do": entry.do, **keys, **signature}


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
