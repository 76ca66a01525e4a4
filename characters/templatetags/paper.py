"""These tags serve printed templates. The words given to a tag label its form field."""

import re

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.engine.numbers import Number
from characters.engine.words import with_minus
from characters.printing.pen import FieldWriter
from characters.templatetags.eda import emblem
from rules.book import Rule

register = template.Library()


def _fields(context: Context) -> FieldWriter:
    fields: FieldWriter = context["fields"]
    return fields


@register.simple_tag(takes_context=True)
def number_or_space(context: Context, value: object, *words: str) -> SafeString:
    """Write a number that the app knows. A blank sheet leaves room for it."""
    return number_space(context, *words) if context.get("blank") else format_html("{}", value)


@register.simple_tag(takes_context=True)
def in_effect(context: Context, number: Number | None, divisor: int = 1) -> SafeString:
    """Write in brackets what a usual number is for now, if what is in effect changes it."""
    now = context["layout"].changed.get(number)
    if not number or not now or now.value // divisor == number.value // divisor:
        return SafeString()
    return format_html(' <small class="in-effect">({})</small>', with_minus(now.value // divisor))


@register.simple_tag(takes_context=True)
def space(context: Context, *words: str, value: object = "") -> SafeString:
    return _fields(context).space(" ".join(map(str, words)), value)


@register.simple_tag(takes_context=True)
def number_space(context: Context, *words: str, value: object = "") -> SafeString:
    return _fields(context).space(" ".join(map(str, words)), value, centered=True)


@register.simple_tag(takes_context=True)
def lines(context: Context, label: str, to_foot: bool = False) -> SafeString:
    return _fields(context).lines(label, to_foot)


@register.simple_tag(takes_context=True)
def boxes(context: Context, label: str, total: int = 1, ticked: int = 0) -> SafeString:
    return _fields(context).boxes(label, total, ticked)


@register.simple_tag(takes_context=True)
def tally(context: Context, *words: str) -> SafeString:
    return _fields(context).tally(" ".join(words))


@register.simple_tag
def star(*numbers: Number | None) -> SafeString:
    """Return the mark that follows a name if any of its numbers has a remark."""
    has_remarks = any(getattr(number, "remarks", ()) for number in numbers)
    return SafeString('&nbsp;<span class="accent">✦</span>' * has_remarks)


@register.simple_tag(takes_context=True)
def footer(context: Context, name: str, document: str) -> str:
    """Return the line at the foot of a sheet's pages."""
    hint = "import this PDF to restore the character" if context.get("carries_file") else ""
    return " · ".join(filter(None, (name, document, hint)))


@register.filter
def homebrew_mark(rule: Rule) -> SafeString:
    """Return the mark that follows the name of a homebrew rule."""
    return SafeString(' <small class="homebrew">homebrew</small>' * rule.is_homebrew)


@register.filter(is_safe=True)
def trim_line_ends(html: str) -> str:
    """Remove the space at the end of each block.

    With a space there, WeasyPrint breaks a text that just fills its line after its first word.
    """
    return re.sub(r"(?<![ \n])[ \n]++(?=</(?:p|td|th|li|div|h\d)>|<br>)", "", html)


@register.filter
def keep_units(text: str) -> str:
    """Keep each number on one line with its unit."""
    return re.sub(r"(?<=\d) (?=(m|AP|HP|IP|XP|DoS|hours?|minutes?)\b)", "\N{NO-BREAK SPACE}", text)


@register.simple_tag
def titled_emblem(heritage: str) -> SafeString:
    """Return an emblem with a title, since a tagged PDF announces every picture."""
    return SafeString(emblem(heritage).replace(">", "><title>Emblem</title>", 1))
