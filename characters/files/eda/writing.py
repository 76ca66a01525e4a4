"""This module writes an Eda character file, one entry to a line so that people can edit it."""

from dataclasses import asdict
from typing import Any

from characters.engine.entries import ENTRY, Entry
from characters.engine.homebrew import owned_homebrew
from characters.engine.state import counter
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.layout import CHARACTER_FORMAT
from characters.files.portraits import data_url
from characters.files.writing import laid_out
from rules.packs import as_json
from rules.switches import Switches


def write_character(dossier: CharacterBundle) -> bytes:
    record = dossier.record
    equipped = [possession.id for possession in record.sheet.gear if possession.equipped]
    worn = {(counter("equipped", possession), 1) for possession in equipped}
    defaults = asdict(Switches())
    keys = {
        "player": record.persona.player,
        "draft": dossier.is_draft,
        "retired": dossier.retired,
        **asdict(record.build.origin),
        "story": record.persona.story,
        "epitaph": record.persona.epitaph,
        "options": {k: v for k, v in asdict(record.build.options).items() if v != defaults[k]},
        "homebrew": as_json(owned_homebrew(record)),
        "equipped": equipped,
        "state": dict(sorted(record.state.counters.items() - worn)),
        "history": [_entry(entry) for entry in record.build.entries],
        "journal": [asdict(j) | {"date": j.date.isoformat()} for j in dossier.journal],
        "portrait": dossier.portrait and data_url(dossier.portrait),
        "portrait_crop": dossier.chosen_crop,
    }
    heading = {
        "format": CHARACTER_FORMAT.format,
        "version": CHARACTER_FORMAT.version,
        "name": record.persona.name,
    }
    return laid_out(heading | {key: value for key, value in keys.items() if value}).encode()


def _entry(entry: Entry) -> dict[str, Any]:
    keys = ENTRY.dump_python(entry, mode="json", exclude_defaults=True)
    signature = {key: keys.pop(key) for key in ("note", "by", "at") if key in keys}
    return {"do": entry.do, **keys, **signature}
