"""These tags write POST forms with their tokens, and ids, ages, scripts and Markdown."""

from datetime import datetime, timedelta
from uuid import uuid4

from django import template
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.context import RequestContext
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from eda_site import markdown
from eda_site.hosting.joining import LIBRARIES
from eda_site.hosting.static_files import is_served

register = template.Library()

register.filter("markdown", markdown.to_html)
register.filter("without_markdown", markdown.to_line)


@register.simple_block_tag(takes_context=True)
def form(
    context: RequestContext, content: SafeString, route: str = "", *args: str, **attributes: str
) -> SafeString:
    """A real form that htmx also sends, and that acts once however often it is sent.

    Without a route it posts to its own page. `hx_trigger="..."` becomes `hx-trigger="..."`.
    """
    request = context.request
    action = reverse(route, args=args) if route else request.get_full_path()
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}"{1}>{2}{3}{4}</form>',
        action,
        flatatt({name.replace("_", "-"): value for name, value in attributes.items()}),
        _tokens(request),
        _hidden("back", request.get_full_path()) if route and request.method == "GET" else "",
        content,
    )


@register.simple_tag(takes_context=True)
def form_tokens(context: RequestContext) -> SafeString:
    """Return the CSRF token and the idempotency key, which a hand-written POST form needs."""
    return _tokens(context.request)


@register.simple_tag
def unique_id() -> str:
    """Return a new id, for an element that a refresh should replace and not reuse."""
    return f"n{uuid4().hex[:8]}"


@register.simple_tag
def unjoined_libraries() -> SafeString:
    """Return a script tag for each library, unless start-up has joined them to the site's own."""
    addresses = ([static(name)] for name in LIBRARIES if is_served(name))
    return format_html_join("", '<script src="{}" defer></script>', addresses)


@register.filter
def ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, depth=1)} ago"


def _tokens(request: HttpRequest) -> SafeString:
    # Masking the CSRF token is slow, and a page can hold many forms.
    if "EDA_FORM_TOKENS" not in request.META:
        token, once = _hidden("csrfmiddlewaretoken", get_token(request)), uuid4().hex
        request.META["EDA_FORM_TOKENS"] = token + _hidden("once", once)
    return SafeString(request.META["EDA_FORM_TOKENS"])


def _hidden(name: str, value: str) -> SafeString:
    return format_html('<input type="hidden" name="{}" value="{}">', name, value)
