"""This tag draws a link as a card."""

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def linkcard(content: SafeString, name: str, route: str, *args: str, panel: bool = False) -> str:
    """A list's card that leads to a page or opens a panel. Its content says what is there."""
    card = {"name": name, "href": reverse(route, args=args), "panel": panel, "about": content}
    return render_to_string("parts/link_card.html", card)
