"""This module holds the view for a form that fails the CSRF check."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

_NOT_TYPED = ("csrfmiddlewaretoken", "once", "back", "seen_", "password")


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Refuse a form that fails the CSRF check, and hand back any long text that was in it."""
    texts = [
        text
        for name, text in request.POST.items()
        if isinstance(text, str) and len(text) > 20 and not any(n in name for n in _NOT_TYPED)
    ]
    return render(request, "expired_form.html", {"texts": texts}, status=403)
