"""This module reads the guides to play and our rulings from fixtures/reference."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from eda_site.paths import FIXTURES
from rules.loading import read_yaml
from rules.reference.links import Link, Phrase
from rules.values import Strict

_LINK = re.compile(r"\[([^]]+)]\(([^)]+)\)")


@dataclass(frozen=True, kw_only=True)
class Topic(Strict):
    """A topic is a part of a guide, and also the meaning of a game term."""

    slug: str
    name: str
    aliases: tuple[str, ...] = ()
    text: str

    @property
    def paragraphs(self) -> list[Phrase]:
        return [phrase_of(line) for line in self.text.splitlines() if line]


@dataclass(frozen=True, kw_only=True)
class Guide(Strict):
    """A guide explains one subject of play, topic by topic."""

    title: str
    lead: str
    topics: tuple[Topic, ...]


@dataclass(frozen=True, kw_only=True)
class Ruling(Strict):
    """A ruling says how we read an unclear passage of the book, and why."""

    slug: str
    name: str
    book: str
    ours: str
    why: str
    # The fields of Switches that change it.
    switches: tuple[str, ...] = ()
    # The paths of the pages that it bears on, each of which links to it.
    bears_on: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        return f"rulings/{self.slug}/"


def phrase_of(text: str) -> Phrase:
    """Read links written as [Dodge](combat/dodge/)."""
    pieces = _LINK.split(text)
    links = [Link(name, path) for name, path in zip(pieces[1::3], pieces[2::3], strict=True)]
    return (pieces[0], *(p for pair in zip(links, pieces[3::3], strict=True) for p in pair))


@cache
def guides() -> Mapping[str, Guide]:
    return TypeAdapter(dict[str, Guide]).validate_python(_read("guides"))


@cache
def topics() -> Mapping[str, Topic]:
    """Return the reference's topics by path."""
    return {f"{slug}/{t.slug}/": t for slug, guide in guides().items() for t in guide.topics}


@cache
def rulings_by_subject() -> Mapping[str, list[Ruling]]:
    return TypeAdapter(dict[str, list[Ruling]]).validate_python(_read("rulings"))


@cache
def rulings() -> Mapping[str, Ruling]:
    return {ruling.slug: ruling for group in rulings_by_subject().values() for ruling in group}


def rulings_on(*paths: str) -> list[Ruling]:
    return [ruling for ruling in rulings().values() if not set(paths).isdisjoint(ruling.bears_on)]


def _read(name: str) -> Any:
    return read_yaml(FIXTURES / "reference" / f"{name}.yaml")
