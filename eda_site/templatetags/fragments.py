"""This tag marks the parts of a page that need not be sent to a browser that holds them.

A fragment stands between two comments that bear its key. A request lists the keys that it holds,
the reply has `<!--held KEY-->` in their place, and static/js/fragments.js puts them back.
"""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from hashlib import blake2b
from importlib.metadata import version

from django import template
from django.http import HttpRequest
from django.template.base import NodeList, Parser, Token, Variable
from django.template.context import Context
from django.utils import timezone

from eda_site import paths

register = template.Library()

_PLAIN = str | int | datetime | None
_HELD = "Eda-Fragments"
# They differ on every page, and the browser renews them in a fragment that it puts back.
_FORM_TOKENS = re.compile(r'name="(?:csrfmiddlewaretoken|once)" value="\w+"')


@register.tag
def fragment(parser: Parser, token: Token) -> "FragmentNode":
    """Mark a fragment: `{% fragment "name" %}...{% endfragment %}`.

    It is keyed by its content, so it cannot be stale, and holding it saves bytes. Given values
    after its name, it is keyed by them, and holding it also saves rendering it. They must cover
    all that it shows, but for the user, the address and the time zone, which every key includes.
    """
    _, name, *values = token.split_contents()
    content = parser.parse(("endfragment",))
    parser.delete_first_token()
    # Unlike a filter expression, a Variable raises an error for a name that is misspelt.
    return FragmentNode(name, [Variable(value) for value in values], content)


class FragmentNode(template.Node):
    """This node renders a fragment, or a placeholder if the browser holds it."""

    def __init__(self, name: str, values: list[Variable], nodelist: NodeList) -> None:
        self.name, self.values, self.nodelist = name, values, nodelist

    def render(self, context: Context) -> str:
        request: HttpRequest | None = getattr(context, "request", None)
        if request is None:
            return self.nodelist.render(context)
        held = request.headers.get(_HELD, "")
        if not self.values:
            return self._keyed_by_content(context, held)
        values = [_plain(value.resolve(context)) for value in self.values]
        key = _digest(ascii((self.name, values, _circumstances(request))))
        # Other values may well give the same content.
        return (
            _placeholder(key) if key in held else _mark(key, self._keyed_by_content(context, held))
        )

    def _keyed_by_content(self, context: Context, held: str) -> str:
        content = self.nodelist.render(context)
        key = _digest(_FORM_TOKENS.sub("", content))
        return _placeholder(key) if key in held else _mark(key, content)


def _placeholder(key: str) -> str:
    return f"<!--held {key}-->"


def _mark(key: str, content: str) -> str:
    return f"<!--fragment {key}-->{content}<!--/{key}-->"


def _plain(value: object) -> object:
    """Return all that a value holds. A model is refused, since it can lead to any other row."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, tuple | list):
        return [_plain(part) for part in value]
    if isinstance(value, Mapping):
        return _plain(list(value.items()))
    if is_dataclass(value):
        return [_plain(getattr(value, field.name)) for field in fields(value)]
    raise TypeError(f"A fragment cannot be keyed by a {type(value).__name__}.")


def _circumstances(request: HttpRequest) -> tuple[object, ...]:
    address = request.method, request.path, request.META.get("QUERY_STRING")
    # A request that is refused early, as for its host, has not been given its user.
    user = request.user.pk if hasattr(request, "user") else None
    return _release(), user, address, timezone.get_current_timezone_name()


@cache
def _release() -> str:
    """Return a value that an upgrade changes, since a page can stay open through one."""
    templates = "".join(path.read_text("utf-8") for path in sorted(paths.TEMPLATES.rglob("*.html")))
    return _digest(version("eda-character-builder") + templates)


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=6).hexdigest()
