"""This module reads a Marrow character's file. A broken rule is reported, and stops nothing."""

from collections.abc import Iterator, Mapping
from typing import Any

from characters.engine.choices import NAME_LENGTH
from characters.engine.faults import Fault, unknown
from characters.files.decoding import Decoded, set_once
from characters.files.errors import hint_for
from characters.files.portraits import read_portrait
from characters.marrow.engine.choices import KINDS, Build, Kind, join_pick, split_pick
from characters.marrow.engine.rules import Rule
from characters.marrow.engine.sheet import COUNTERS, LUCK, Sheet
from characters.marrow.files.dossier import CharacterBundle
from characters.marrow.files.layout import CHARACTER_FORMAT, CharacterFile
from characters.marrow.loading import marrow_rules
from rules.names import slug_of


def read_document(document: Decoded) -> CharacterBundle:
    file = CHARACTER_FORMAT.read(document)
    stats, state = _by_slug(file.stats, "stats"), _by_slug(file.state, "state")
    counters = {name: state[name] for name in COUNTERS.values() if state.get(name)}
    sheet = Sheet(_build(file, stats), file.name, file.player, file.story, counters)
    return CharacterBundle(
        sheet,
        portrait=read_portrait(file.portrait) if file.portrait else None,
        portrait_crop=file.portrait_crop,
        is_draft=file.draft,
        retired=file.retired,
        problems=(*_left_out(sheet, stats, state), *sheet.faults),
        notices=document.notices,
    )


def _build(file: CharacterFile, stats: dict[str, int]) -> Build:
    blank = Build(marrow_rules())
    picks: dict[str, Any] = {
        kind: tuple(_pick(blank, kind, name) for name in names)
        for kind in KINDS
        if (names := getattr(file, kind)) is not None
    }
    known = {slug: value for slug, value in stats.items() if slug in blank.rules.stats}
    return blank.but(level=file.level, stats=known, profession=file.profession, **picks)


def _by_slug(written: dict[str, int], key: str) -> dict[str, int]:
    values: dict[str, int] = {}
    for name, value in written.items():
        set_once(values, slug_of(name) or name, value, (key,))
    return values


def _pick(build: Build, kind: Kind, written: str) -> str:
    name, speciality = split_pick(written) if kind == "talents" else (written, "")
    return join_pick(_slug(name, build.offered(kind)), speciality)[:NAME_LENGTH].strip()


def _slug(name: str, rules: Mapping[str, Rule]) -> str:
    """Turn a name into a slug. An unknown one is left for `judging` to report."""
    slug = slug_of(name) or name
    named = (r.slug for r in rules.values() if slug in map(slug_of, (r.name, *r.aliases)))
    return next(named, slug)


def _left_out(sheet: Sheet, stats: dict[str, int], state: dict[str, int]) -> Iterator[Fault]:
    """What a character has no place for, and so does not keep."""
    luck, rules = sheet.gauges["luck"].most.value, sheet.build.rules
    for slug, value in stats.items():
        if slug == LUCK.slug and value != luck:
            yield Fault("creation", f"Luck cannot be bought: it is {luck}, not {value}.")
        elif slug != LUCK.slug and slug not in rules.stats:
            yield unknown("stat", slug, rules.stats, key="stats")
    for name in state:
        if name not in COUNTERS.values():
            hint = hint_for(name, COUNTERS.values())
            yield Fault("unknown", f'There is no counter "{name}". {hint}', key="state")
