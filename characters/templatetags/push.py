"""This tag tells a page where its WebSocket is."""

from django import template
from django.http import HttpRequest

from characters.push import SOCKET_PATH

register = template.Library()


@register.simple_tag
def socket_path(request: HttpRequest) -> str:
    """Return nothing under a plain WSGI server, which has no sockets."""
    return SOCKET_PATH if "asgi.scope" in request.META else ""
