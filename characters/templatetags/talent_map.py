"""The map's stones, cards, paths and filters, put together from pieces that are each rendered once.

A template loop over every talent would take longer than all the rest of the page. No piece names
a character: its links are relative to the map, and it is kept under all that it shows.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.engine.mapping.finding import Sieve
from characters.engine.mapping.paths import Path
from characters.engine.mapping.prospects import Prospect
from characters.engine.mapping.pyramid import Stone, TierRow
from characters.engine.planning.steps import Step, fingerprint_of_steps
from characters.engine.record import Record
from characters.forms.talents import ACTION_COSTS
from rules.book import TIERS, Rulebook, Talent

register = template.Library()

register.filter("fingerprint", fingerprint_of_steps)


@register.simple_tag
def stones(row: TierRow) -> SafeString:
    return SafeString(" ".join(_stone(stone, row.tier, row.price) for stone in row.stones))


@register.simple_tag
def talent_cards(
    record: Record, talents: Iterable[Talent], prospects: Mapping[str, Prospect]
) -> SafeString:
    book = record.build.book
    roles = {step.talent.slug: _role(step) for step in record.plan.route.steps if step.talent}
    cards = []
    for talent in talents:
        prospect = prospects[talent.slug]
        face = _face(book, talent.slug, can_learn=prospect.state == "ready")
        verdict = _verdict(prospect, roles.get(talent.slug, ""))
        cards.append(f'<li class="talent {prospect.state}">{face}{verdict}</li>')
    return SafeString("".join(cards))


@register.simple_tag
def tag_paths(paths: Iterable[Path]) -> SafeString:
    return SafeString("".join(map(_path, paths)))


@register.simple_tag
def talent_filters(book: Rulebook, sieve: Sieve) -> SafeString:
    return SafeString(_filters(book, replace(sieve, words="")))


def _role(step: Step) -> str:
    return "Goal" if step.is_goal else "On your route"


@lru_cache(maxsize=2048)
def _stone(stone: Stone, tier: int, price: int) -> str:
    return _piece("stone", stone=stone, tier=tier, price=price)


@lru_cache(maxsize=8192)
def _face(book: Rulebook, slug: str, *, can_learn: bool) -> str:
    talent = book.talents[slug]
    lists = [book.tags[tag] for tag in talent.tags]
    return _piece("face", talent=talent, lists=lists, can_learn=can_learn)


@lru_cache(maxsize=4096)
def _verdict(prospect: Prospect, role: str) -> str:
    return _piece("verdict", prospect=prospect, role=role)


@lru_cache(maxsize=1024)
def _path(path: Path) -> str:
    return _piece("path", path=path)


@lru_cache(maxsize=256)
def _filters(book: Rulebook, sieve: Sieve) -> str:
    return _piece("filters", book=book, sieve=sieve, tiers=TIERS, costs=ACTION_COSTS)


def _piece(name: str, **context: object) -> str:
    return " ".join(render_to_string(f"talents/pieces.html#{name}", context).split())
