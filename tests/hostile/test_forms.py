"""Every form and query of every route gets hostile values. None breaks, and none lets them out."""

import re
from random import Random

import pytest
from django.urls import resolve

from tests.hostile.exploring import Explorer, kind_of
from tests.hostile.filling import faults_in
from tests.hostile.values import DEPTH, HOSTILE

pytestmark = pytest.mark.slow

# What SQLite lets pass and PostgreSQL does not. Every field gets these; the mixes bring the rest.
ALWAYS = ("a NUL", "too long as text or as a number")
IN_EVERY_FORM = {"once", "back"}


def one_value_each(form, tried):
    """Typed fields apart from the others, whose refusal would end the request before its time."""
    module = resolve(form.address.partition("?")[0]).func.__module__
    where = module, kind_of(form.address)[1:] or kind_of(form.address), form.method
    for button in _by_name(form.buttons) if DEPTH > 1 else form.buttons[:1]:
        for typed in (True, False):
            names = [n for n in form.names if (n in form.typed) == typed and n not in IN_EVERY_FORM]
            names = [n for n in names if n in form.values or n in button]
            if DEPTH > 1 or not tried >= {(where, name) for name in names}:
                tried.update((where, name) for name in names)
                for what in (HOSTILE if DEPTH > 1 else ALWAYS) if names else ():
                    yield what, dict.fromkeys(names, HOSTILE[what]), button, None


def _by_name(buttons):
    return list({tuple(button): button for button in reversed(buttons)}.values())[::-1]


def mixes(form):
    """Seeded by the form alone, so that a new route changes what no other one is sent."""
    dice = Random(f"{form} {form.names}")
    is_plain = form.method == "get" or IN_EVERY_FORM.issuperset(form.names)
    for number in range(DEPTH - is_plain):
        button = dice.choice(form.buttons)
        ordinary = form.values | button
        names = [name for name in form.names if name in ordinary]
        hostile = {n: most for n, most in form.typed.items() if dice.random() < 0.5}
        for name in dice.sample(names, min(len(names), 2)):
            hostile[name] = _spliced(ordinary[name], dice.choice(list(HOSTILE.values())), dice)
        htmx = {"HX-Request": "true", "HX-Current-URL": "http://testserver/"}
        yield f"mix {number} of {list(hostile)}", hostile, button, dice.choice((None, htmx))


def _spliced(ordinary, hostile, dice):
    """In place of the whole value, or of one part of such a one as "+condition:prone"."""
    parts = list(re.finditer(r"\w[\w-]*", ordinary)) if isinstance(ordinary, str) else []
    if len(parts) < 2:
        return hostile
    part = dice.choice(parts)
    return ordinary[: part.start()] + hostile + ordinary[part.end() :]


def test_no_value_in_any_field_of_any_form_breaks_a_page_or_gets_out(world, doors):
    found = Explorer(world, doors)
    found.knock(doors)
    tried, faults = set(), {}
    for form in found.forms:
        for what, *sending in (*one_value_each(form, tried), *mixes(form)):
            for fault in faults_in(world, form, *sending):
                faults.setdefault(f"{form}: {fault}", what)
    assert not faults, "\n".join(f"{fault} ({what})" for fault, what in faults.items())
    # Behind a link, in a draft, in a row of a list, outside its form's tags, and read by hand.
    assert {"memento", "pick", "effects-1-amount", "tap", "page"} <= {name for _, name in tried}
