"""This template tag shows a link for another device, with its QR code."""

from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.template.context import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString

from eda_site.hosting.addresses import reachable_url

register = template.Library()

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}


@register.inclusion_tag("parts/link.html", takes_context=True)
def link_with_code(context: RequestContext, path: str, label: str) -> dict[str, Any]:
    """A link for another device: its QR code, its address and a button that copies it."""
    url = reachable_url(context.request, path)
    is_local = urlsplit(url).hostname in _LOOPBACK
    return {"url": url, "label": label, "code": _qr_code(url, label), "is_local": is_local}


def _qr_code(url: str, label: str) -> SafeString:
    # Dark on light in either theme: not every camera reads the reverse.
    svg = segno.make_qr(url, error="m").svg_inline(
        omitsize=True, dark="#221b17", light="#fff", svgclass=None, lineclass=None
    )
    return format_html(
        '<div class="qr" role="img" aria-label="{} as a QR code">{}</div>', label, SafeString(svg)
    )
