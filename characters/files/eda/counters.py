"""This module reads a file's `equipped` and `state` as the engine's State."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import get_args

from characters.engine.build import Build
from characters.engine.faults import Fault, unknown
from characters.engine.possessions import Possession, definition, possessions
from characters.engine.state import PLAIN_COUNTERS, State, Subject, counter
from characters.files.eda.layout import CharacterFile
from characters.files.eda.naming import SlugResolver
from characters.files.errors import hint_for
from rules.book import Rule
from rules.names import slug_of

# The kind of rule that a counter is about, where its subject does not say.
_KINDS = {"treated": "injury", "felt": "injury", "incubating": "disease", "curse": "condition"}


def read_state(file: CharacterFile, build: Build, names: SlugResolver) -> tuple[State, list[Fault]]:
    counters = {names.qualified(name): level for name, level in file.state.items() if level}
    problems = [replace(f, key="state") for name in counters for f in _counter_faults(build, name)]
    owned = _by_any_name(possessions(build, State()))
    for name in file.equipped:
        slug = names.slug("item", name)
        if possession := owned.get(slug) or owned.get(slug_of(name)):
            counters.setdefault(counter("equipped", possession), 1)
        else:
            problems += (replace(f, key="equipped") for f in _equipped_faults(build, slug))
    return State(counters), problems


def _by_any_name(owned: list[Possession]) -> dict[str, str]:
    """An id wins over the book item that a memento counts as, and that over a name."""
    return (
        {slug_of(p.item.name): p.id for p in owned}
        | {p.item.slug: p.id for p in reversed(owned)}
        | {p.id: p.id for p in owned}
    )


def _equipped_faults(build: Build, slug: str) -> Iterator[Fault]:
    item = definition(build, slug)
    if not item:
        own = {key: found for key in build.custom_items if (found := definition(build, key))}
        yield unknown("item", slug, {**build.book.items, **own})
    elif not item.innate:
        yield Fault("unknown", f"{item.name} is equipped, but is not among the possessions.", slug)


def _counter_faults(build: Build, name: str) -> Iterator[Fault]:
    book = build.book
    ailments: dict[str, Mapping[str, Rule]] = {
        "condition": book.conditions,
        "curse": book.conditions,
        "injury": book.injuries,
        "treated": book.injuries,
        "felt": book.injuries,
        "disease": book.diseases,
        "incubating": book.diseases,
    }
    subject, colon, slug = name.partition(":")
    known = get_args(Subject) if colon else PLAIN_COUNTERS
    if subject not in known:
        yield Fault("unknown", f'There is no counter "{subject}". {hint_for(subject, known)}', name)
    elif subject in ailments and slug not in ailments[subject]:
        kind = _KINDS.get(subject, subject)
        yield unknown(kind, slug, ailments[subject])
