"""`{% kept line can_edit %}...{% endkept %}` renders a fragment once for the values that it names.

The fragment sees those values and nothing else, not even the request, so it cannot be stale or show
what is another's. They must be frozen and compare by content, as the engine's values do, or be
lists of such values.
"""

from functools import lru_cache
from typing import Any

from django import template
from django.db.models import Model
from django.template import Context, Node, NodeList, Origin, Template, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString

from characters.models.keys import new_id
from characters.templatetags.reference import ROOT, rules_root

register = template.Library()

# Takes the place of the character's id in addresses, so that characters can share a fragment.
_ANYONE = new_id()


@register.tag
def kept(parser: Parser, token: Token) -> Node:
    """Takes names, and `name=value` pairs."""
    pairs = [bit if "=" in bit else f"{bit}={bit}" for bit in token.split_contents()[1:]]
    named = token_kwargs(pairs, parser)
    fragment = parser.parse(("endkept",))
    parser.delete_first_token()
    return _Kept(named, fragment, parser.origin)


class _Kept(Node):
    def __init__(
        self, named: dict[str, FilterExpression], nodelist: NodeList, origin: Origin | None
    ) -> None:
        self.named, self.nodelist = named, nodelist
        self.fragment = Template("", origin)
        self.fragment.nodelist = nodelist

    def render(self, context: Context) -> SafeString:
        own = getattr(context.get("character"), "pk", None) or _ANYONE
        values = [rules_root(context), *(value.resolve(context) for value in self.named.values())]
        shared = [_for_anyone(value, own) for value in values]
        return SafeString(_rendered(self, *shared).replace(_ANYONE, own))


def _for_anyone(value: object, own: str) -> object:
    if isinstance(value, str):
        return value.replace(own, _ANYONE)
    return tuple(value) if isinstance(value, list) else value


class _OnlyNamed(Context):
    """Notes what is asked for in vain. An error would not get past `{% if a and b %}`."""

    def __init__(self, named: dict[str, object]) -> None:
        super().__init__(named, use_l10n=False)
        self.missed: list[str] = []

    def __getitem__(self, key: Any) -> Any:
        for layer in reversed(self.dicts):
            if key in layer:
                return layer[key]
        self.missed.append(key)
        raise KeyError(key)


@lru_cache(maxsize=10_000, typed=True)
def _rendered(node: _Kept, root: str, *values: object) -> str:
    if any(isinstance(value, Model) for value in values):
        raise TemplateSyntaxError("A row compares by its key alone, so it cannot be kept.")
    context = _OnlyNamed({ROOT: root, **dict(zip(node.named, values, strict=True))})
    html = node.fragment.render(context)
    if context.missed:
        raise TemplateSyntaxError(f"Add `{context.missed[0]}` to the names of this {{% kept %}}.")
    return html
