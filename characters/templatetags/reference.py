"""These tags link into the rules reference from any page. None of them costs a query."""

from collections.abc import Iterable
from itertools import chain

from django import template
from django.forms.utils import pretty_name
from django.template import Context
from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from characters.engine.money import format_coin
from characters.forms.switches import SwitchesForm
from characters.templatetags.eda import homebrew_tag
from rules.book import Rule
from rules.reference import prose
from rules.reference.chapters import SortedCell, Value
from rules.reference.links import Link, path_of
from rules.switches import Switches

register = template.Library()

ROOT = "rules_root"
# The games without homebrew, whose one reference serves everyone.
_FIXED_ROOTS = {"marrow": "marrow_rules"}


@register.simple_tag(takes_context=True)
def rules_root(context: Context) -> str:
    """Return the address of the page's reference: its character's, its party's or everyone's."""
    # The lowest layer lasts for the whole render, through every include.
    cache = context.render_context.dicts[0]
    if ROOT not in cache:
        cache[ROOT] = _root(context)
    return str(cache[ROOT])


def _root(context: Context) -> str:
    if root := context.get(ROOT):
        return str(root)
    if volume := context.get("volume"):
        return str(volume.root)
    # By the route, whose view has let the visitor in: a share link or an invitation has no id.
    route = getattr(getattr(context.get("request"), "resolver_match", None), "kwargs", {})
    character, party = context.get("character"), context.get("party")
    if fixed := _FIXED_ROOTS.get(context.get("game") or getattr(party or character, "game", "")):
        return reverse(fixed)
    if party and "party_id" in route:
        return reverse("party_reference", args=[party.pk])
    if character and "character_id" in route and context.get("record"):
        return reverse("character_reference", args=[character.pk])
    return reverse("rules")


@register.simple_tag(takes_context=True)
def term(context: Context, meant: Rule | str, name: str = "") -> SafeString:
    """Link a rule, or a topic by its path, so that its meaning opens in a dialog."""
    root = rules_root(context)
    if not isinstance(meant, Rule):
        return _anchor(root, meant, name or prose.topics()[meant].name)
    # A share link shows a character's homebrew, and opens no reference that has it.
    if meant.is_homebrew and root == reverse("rules"):
        return conditional_escape(name or meant.name)
    return _anchor(root, path_of(meant), name or meant.name)


@register.simple_tag(takes_context=True)
def our_rulings(context: Context, *rulings: str | Iterable[prose.Ruling]) -> SafeString:
    """Write a line of links to rulings, which are given as slugs or as a list of rulings."""
    lists = ([prose.rulings()[one]] if isinstance(one, str) else one for one in rulings)
    links = [term(context, ruling.path, ruling.name) for ruling in chain(*lists)]
    return _line("Our rulings" if len(links) > 1 else "Our ruling", links)


@register.simple_tag(takes_context=True)
def in_the_rules(context: Context, *about: Rule | str | Iterable[Rule | str] | None) -> SafeString:
    """Lines that link these rules and topics, and every ruling that bears on one of them."""
    meant = [*chain(*([one] if isinstance(one, Rule | str) else one for one in about if one))]
    paths = [path_of(one) if isinstance(one, Rule) else one for one in meant]
    links = [term(context, one) for one in meant]
    lines = _line("In the rules", links), our_rulings(context, prose.rulings_on(*paths))
    return format_html('<div class="stack tight">{}{}</div>', *lines) if meant else SafeString("")


@register.simple_tag(takes_context=True)
def switch_rulings(context: Context) -> SafeString:
    return our_rulings(context, [ruling for ruling in prose.rulings().values() if ruling.switches])


@register.simple_tag(takes_context=True)
def linked_text(context: Context, pieces: Iterable[Value], between: str = "") -> SafeString:
    """Words and links of the reference. From a term opened in place, others open in place too."""
    root, in_place = rules_root(context), bool(context.get("in_place"))
    return SafeString(between.join(_piece(piece, root, in_place=in_place) for piece in pieces))


@register.simple_tag
def switch_setting(name: str, switches: Switches) -> str:
    """A switch by its label on the house rules form, and how it stands."""
    value = getattr(switches, name)
    setting = ("on" if value else "off") if isinstance(value, bool) else value
    label = SwitchesForm.base_fields[name].label or pretty_name(name)
    changed = "" if value == getattr(Switches(), name) else " here, by a house rule"
    return f"“{label}”, which is {'none' if setting is None else setting}{changed}."


@register.filter
def is_term(path: str) -> bool:
    """A term fits in a dialog. A table or a whole guide does not."""
    return path.count("/") > 1


def _anchor(root: str, path: str, name: str) -> SafeString:
    return format_html('<a class="term" href="{}{}" data-term>{}</a>', root, path, name)


def _line(lead: str, links: list[SafeString]) -> SafeString:
    line = '<p class="quiet small name">{}: {}</p>'
    return format_html(line, lead, SafeString(" · ".join(links))) if links else SafeString("")


def _piece(piece: Value, root: str, *, in_place: bool) -> str:
    if isinstance(piece, Link):
        opens = " data-term" if in_place and is_term(piece.path) else ""
        anchor = '<a href="{}{}"{}>{}</a>{}'
        return format_html(anchor, root, piece.path, opens, piece.name, homebrew_tag(piece))
    if isinstance(piece, SortedCell) and not piece.words:
        return format_coin(piece.number)
    return conditional_escape(str(piece))
