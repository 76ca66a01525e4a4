"""The document's Pen, for print templates. The words given to a tag name its form field."""

import re

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.printing.pen import Pen
from characters.templatetags.eda import emblem
from rules.book import Rule

register = template.Library()


def _pen(context: Context) -> Pen:
    pen: Pen = context["pen"]
    return pen


@register.simple_tag(takes_context=True)
def figure(context: Context, value: object, *words: str) -> SafeString:
    """What the app knows, which on a blank sheet is left to the player."""
    return space(context, *words) if context.get("blank") else format_html("{}", value)


@register.simple_tag(takes_context=True)
def space(context: Context, *words: str, value: object = "") -> SafeString:
    return _pen(context).space(" ".join(map(str, words)), value)


@register.simple_tag(takes_context=True)
def lines(context: Context, label: str, to_foot: bool = False) -> SafeString:
    return _pen(context).lines(label, to_foot)


@register.simple_tag(takes_context=True)
def boxes(context: Context, label: str, total: int = 1, ticked: int = 0) -> SafeString:
    return _pen(context).boxes(label, total, ticked)


@register.simple_tag(takes_context=True)
def tally(context: Context, *words: str) -> SafeString:
    return _pen(context).tally(" ".join(words))


@register.filter
def marked(rule: Rule) -> SafeString:
    """What follows a rule's name: a mark if it is homebrew."""
    return SafeString(' <small class="homebrew">homebrew</small>' * rule.is_homebrew)


@register.filter
def unbroken(text: str) -> str:
    """Keep each number on one line with its unit."""
    return re.sub(r"(?<=\d) (?=(m|AP|HP|IP|XP|DoS|hours?|minutes?)\b)", "\N{NO-BREAK SPACE}", text)


@register.simple_tag
def crest(heritage: str) -> SafeString:
    """An emblem with a title, since a tagged PDF announces every picture."""
    return SafeString(emblem(heritage).replace(">", "><title>Emblem</title>", 1))
