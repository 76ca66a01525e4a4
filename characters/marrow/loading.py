"""This module reads and checks Marrow's fixtures. Nobody edits them, so they have no tables."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import yaml
from pydantic import TypeAdapter, ValidationError

from characters.marrow.engine.rules import Rules
from eda_site.paths import FIXTURES

FOLDER = FIXTURES / "marrow"


class BadFixture(Exception):
    """A fixture cannot be read, or names something that does not exist."""


@cache
def marrow_rules() -> Rules:
    return read_rules(FOLDER)


def read_rules(folder: Path) -> Rules:
    kinds = get_type_hints(Rules)
    rules = Rules(**{name: _read(folder / f"{name}.yaml", kind) for name, kind in kinds.items()})
    if mistakes := list(_broken_references(rules)):
        raise BadFixture("\n".join(mistakes))
    return rules


def _read(path: Path, kind: Any) -> Any:
    is_list = get_origin(kind) is dict
    shape: Any = list.__class_getitem__(get_args(kind)[1]) if is_list else kind
    adapter = TypeAdapter(shape)
    try:
        found = adapter.validate_python(yaml.safe_load(path.read_bytes()))
    except (OSError, yaml.YAMLError, ValidationError) as error:
        raise BadFixture(f"{path.name}: {error}") from error
    if not is_list:
        return found
    by_slug = {rule.slug: rule for rule in found}
    if repeated := [rule.slug for rule in found if by_slug[rule.slug] is not rule]:
        raise BadFixture(f"{path.name}, {repeated[0]}: this slug is used twice.")
    return by_slug


def _broken_references(rules: Rules) -> Iterator[str]:
    weapons, abilities = rules.weapons.values(), rules.abilities.values()
    stats = [
        *(("weapons", weapon.slug, weapon.stat) for weapon in weapons),
        *(("incantations", slug, rule.stat) for slug, rule in rules.incantations.items()),
        *(("abilities", ability.slug, stat) for ability in abilities for stat in ability.needs),
    ]
    for kind, slug, stat in stats:
        if stat not in rules.stats:
            yield f'{kind}.yaml, {slug}: there is no stat "{stat}".'
    for weapon in weapons:
        for attribute in weapon.attributes.keys() - rules.attributes.keys():
            yield f'weapons.yaml, {weapon.slug}: there is no attribute "{attribute}".'
    for slug, talent in rules.talents.items():
        if talent.speciality and not rules.folk.specialities.get(slug):
            yield f"folk.yaml: {slug} has no specialities."
