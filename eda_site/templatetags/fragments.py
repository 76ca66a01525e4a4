"""This tag marks the parts of a page that need not be sent to a browser that holds them.

A fragment stands between two comments that bear its key. A request lists the keys that it holds,
the reply has `<!--held KEY-->` in their place, and static/js/fragments.js puts them back.
"""

import re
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

HELD = "Eda-Fragments"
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
        content = None
        if self.values:
            values = [_plain(value.resolve(context)) for value in self.values]
            key = _digest(ascii((self.name, values, _circumstances(request))))
        else:
            content = self.nodelist.render(context)
            key = _digest(_FORM_TOKENS.sub("", content))
        if key in request.headers.get(HELD, ""):
            return f"<!--held {key}-->"
        if content is None:
            content = self.nodelist.render(context)
        return f"<!--fragment {key}-->{content}<!--/{key}-->"


def _plain(value: object) -> object:
    """Refuse a value whose repr may stay the same when it changes, as a model's does."""
    if isinstance(value, tuple):
        return [_plain(part) for part in value]
    if value is None or isinstance(value, str | int | datetime):
        return value
    raise TypeError(f"A fragment's key takes text, numbers and times, not {type(value).__name__}.")


def _circumstances(request: HttpRequest) -> tuple[object, ...]:
    address = request.method, request.path, request.META.get("QUERY_STRING")
    return _release(), request.user.pk, address, timezone.get_current_timezone_name()


@cache
def _release() -> str:
    """Return a value that an upgrade changes, since a page can stay open through one."""
    templates = "".join(path.read_text("utf-8") for path in sorted(paths.TEMPLATES.rglob("*.html")))
    return _digest(version("eda-character-builder") + templates)


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=6).hexdigest()
