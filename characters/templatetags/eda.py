"""These filters and tags show coin, remarks, emblems and homebrew on any page."""

import json
from collections.abc import Iterable
from functools import cache

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from characters import access
from characters.engine import money, words
from characters.engine.numbers import Number, Remark
from characters.engine.planning.steps import fingerprint_of_steps
from characters.engine.play.board import PlaySheet
from characters.engine.play.tending import Gauge
from characters.engine.possessions import Possession, requirement_of
from characters.engine.record import Record
from characters.engine.tiles import SheetTiles
from characters.models import JournalEntry
from eda_site.paths import TEMPLATES
from rules.book import Rule, Rulebook
from rules.homebrew import homebrew_in, kind_of

register = template.Library()

register.filter("coin", money.format_coin)
register.filter("signed", words.signed)
register.filter("fingerprint", fingerprint_of_steps)
register.filter("kind_of", kind_of)
register.filter("listed", words.listed)
register.filter("owns", access.owns)
register.filter("requirement", requirement_of)


@register.filter
def homebrew_tag(rule: object) -> SafeString:
    """Return the tag that follows a homebrew rule's name, or nothing for the book's."""
    is_homebrew = getattr(rule, "is_homebrew", False)
    return SafeString(' <span class="tag warn">Homebrew</span>' if is_homebrew else "")


@register.filter
def remark_spans(remarks: Iterable[Remark]) -> SafeString:
    pairs = ((remark.source, remark.text) for remark in remarks)
    return format_html_join("", '<span class="remark"><b>{}:</b> {}</span> ', pairs)


@register.filter
def tiles_of(record: Record) -> SheetTiles:
    return SheetTiles(record)


@register.filter
def gauges(record: Record) -> list[Gauge]:
    return PlaySheet(record).gauges


@register.filter
def explained_by(roll_key: str) -> str:
    """Return the key of the number that explains a roll."""
    return "casting" if roll_key.startswith(("spell:", "ritual:")) else roll_key


@register.filter
def figures(owned: Possession) -> str:
    """Return what a weapon or a piece of armor does, in a line."""
    item = owned.item
    found = (
        f"Damage {item.damage}" if item.damage is not None else "",
        f"Defense {item.defense}" if item.defense else "",
        "Memento" if owned.is_memento else "Your own" if owned.is_custom else "",
    )
    return " · ".join(filter(None, found))


@register.filter
def names(rules: Iterable[Rule]) -> list[str]:
    return [rule.name for rule in rules]


@register.filter
def times(units: int) -> str:
    """Return the count that follows the name of an item, if there are several."""
    return f" ×{units}" if units > 1 else ""


@register.filter
def sum_of_parts(number: Number) -> str:
    """Return how a number adds up, such as "3 Force + 1 Dagger"."""
    return " + ".join(f"{part.amount}\N{NO-BREAK SPACE}{part.label}" for part in number.parts)


@register.filter
def homebrew_names(book: Rulebook) -> list[str]:
    return [rule.name for rule in homebrew_in(book)]


@register.filter
def editable_values(entry: JournalEntry) -> str:
    """Return the values of a journal entry's form, as JSON."""
    values = {"date": entry.date.isoformat(), "title": entry.title, "text": entry.text}
    return json.dumps(values, ensure_ascii=False)


@register.filter
def game_partial(game: str, name: str) -> str:
    """Return the name of the partial that this game supplies to a page that all games share."""
    return f"games/{game}.html#{name}"


@register.simple_tag
def emblem(heritage: str) -> SafeString:
    """A heritage's emblem, inline so that it takes the color of its text."""
    return _emblems().get(heritage) or _emblems()["unknown"]


@cache
def _emblems() -> dict[str, SafeString]:
    return {path.stem: SafeString(path.read_text()) for path in TEMPLATES.glob("emblems/*.svg")}
