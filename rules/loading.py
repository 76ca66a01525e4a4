"""This module validates the fixtures, loads them, and builds the book from them or the tables."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import yaml
from django.db import transaction
from pydantic import TypeAdapter, ValidationError

from eda_site.paths import FIXTURES
from rules import book, models
from rules.book import BOOK, Rule, Rulebook
from rules.checking import mistakes

_YAML = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

# The code under which each cost of a talent is stored.
_COST_CODES = {
    "Passive": "passive",
    "Free": "free",
    "1 AP": "one-ap",
    "Reaction": "reaction",
    "Action": "action",
}
_COST_LABELS = {code: label for label, code in _COST_CODES.items()}


class BadRules(Exception):
    """This error says why a fixture cannot be loaded, and names the file and the rule."""


@dataclass(frozen=True)
class Kind:
    """A kind pairs one class of rule with its fixture and its table."""

    # Both the fixture's name and the Rulebook's field.
    plural: str
    rule: type[Rule]
    table: type[models.Rule]

    @cached_property
    def adapter(self) -> TypeAdapter[Rule]:
        return TypeAdapter(self.rule)

    @cached_property
    def columns(self) -> list[str]:
        return [field.name for field in fields(self.rule)]

    def row(self, rule: Rule, position: int) -> models.Rule:
        values = encoded(self.adapter.dump_python(rule, mode="json"))
        return self.table(pack_id=values.pop("pack"), position=position, **values)


KINDS = (
    Kind("attributes", book.Attribute, models.Attribute),
    Kind("lineages", book.Lineage, models.Lineage),
    Kind("heritages", book.Heritage, models.Heritage),
    Kind("skills", book.Skill, models.Skill),
    Kind("styles", book.Style, models.Style),
    Kind("talents", book.Talent, models.Talent),
    Kind("items", book.Item, models.Item),
    Kind("spells", book.Spell, models.Spell),
    Kind("rituals", book.Ritual, models.Ritual),
    Kind("conditions", book.Condition, models.Condition),
    Kind("injuries", book.Injury, models.Injury),
    Kind("diseases", book.Disease, models.Disease),
    Kind("creatures", book.Creature, models.Creature),
)


def encoded(rule: dict[str, Any]) -> dict[str, Any]:
    """Return a rule's JSON as it is stored, with codes in place of display text."""
    return rule | {"cost": _COST_CODES[rule["cost"]]} if "cost" in rule else rule


def decoded(rule: dict[str, Any]) -> dict[str, Any]:
    """Undo `encoded`. A label passes too, since `loaddata` stores a fixture as it is written."""
    return rule | {"cost": _COST_LABELS[rule["cost"]]} if rule.get("cost") in _COST_LABELS else rule


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_bytes(), _YAML)


def read_fixtures(folder: Path = FIXTURES) -> Rulebook:
    """Validate the fixtures and give the book that they hold. This needs no database."""
    rulebook = _assemble({kind.plural: _read_fixture(folder, kind) for kind in KINDS})
    found = [
        f"{kind.plural}.yaml, {rule.slug}: {mistake}"
        for kind in KINDS
        for rule in getattr(rulebook, kind.plural).values()
        for mistake in mistakes(rule, rulebook)
    ]
    if found:
        raise BadRules("\n".join(found))
    return rulebook


def load_book(folder: Path = FIXTURES) -> bool:
    """Bring the tables up to date with the fixtures, and say whether anything had changed."""
    digest = _digest(folder)
    if models.Pack.objects.filter(slug=BOOK, revision__startswith=digest).exists():
        return False
    rulebook = read_fixtures(folder)
    # Retired rules outlive their fixtures, so the digest alone does not name the tables' contents.
    revision = f"{digest}-{secrets.token_hex(8)}"
    with transaction.atomic():
        defaults = {"name": "Core Rulebook", "revision": revision}
        models.Pack.objects.update_or_create(slug=BOOK, defaults=defaults)
        for kind in KINDS:
            store_rules(kind, BOOK, list(getattr(rulebook, kind.plural).values()))
    return True


def current_rulebook() -> Rulebook:
    """The book as the database holds it now: one query, unless it has changed."""
    return rulebook_at(models.Pack.objects.values_list("revision", flat=True).get(slug=BOOK))


@lru_cache(maxsize=4)
def rulebook_at(revision: str) -> Rulebook:
    return _assemble({kind.plural: read_table(kind, BOOK) for kind in KINDS})


def _assemble(rules: Mapping[str, Iterable[Rule]]) -> Rulebook:
    by_slug: dict[str, Any] = {
        plural: {rule.slug: rule for rule in found} for plural, found in rules.items()
    }
    return Rulebook(**by_slug)


def read_table(kind: Kind, pack: str) -> Iterator[Rule]:
    rows = kind.table.objects.filter(pack=pack).values(*kind.columns)
    return (kind.adapter.validate_python(decoded(row)) for row in rows)


def _read_fixture(folder: Path, kind: Kind) -> Iterator[Rule]:
    path = folder / f"{kind.plural}.yaml"
    try:
        rows = [row["fields"] for row in read_yaml(path)]
    except (OSError, yaml.YAMLError, KeyError, TypeError) as error:
        raise BadRules(f"{path.name} is not a Django fixture: {error}") from error
    seen = set()
    for number, row in enumerate(rows, 1):
        try:
            rule = kind.adapter.validate_python(row)
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            name = row.get("slug", number) if isinstance(row, dict) else number
            raise BadRules(f"{path.name}, {name}: {'; '.join(causes)}") from error
        if rule.slug in seen:
            raise BadRules(f"{path.name}, {rule.slug}: the slug is used twice")
        if rule.is_homebrew:
            raise BadRules(f"{path.name}, {rule.slug}: a rule of the book names no pack")
        seen.add(rule.slug)
        yield rule


def store_rules(kind: Kind, pack: str, rules: Sequence[Rule]) -> None:
    kind.table.objects.bulk_create(
        [kind.row(rule, position) for position, rule in enumerate(rules)],
        update_conflicts=True,
        unique_fields=["pack", "slug"],
        update_fields=[*(set(kind.columns) - {"pack", "slug"}), "position"],
    )
    # Characters may own a rule that has left the fixtures, so it is retired and kept.
    gone = kind.table.objects.filter(pack=pack).exclude(slug__in=[rule.slug for rule in rules])
    gone.update(retired=True)


def _digest(folder: Path) -> str:
    contents = (path.read_bytes() for path in sorted(folder.glob("*.yaml")))
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:32]
