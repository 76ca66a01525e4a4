"""These helpers render a party's tabs and panels."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters import access
from characters.models import Member
from characters.operations.parties import sample
from eda_site.pages import render_panel


def render_party_tab(
    request: HttpRequest, seat: Member, tab: str, status: int = 200, **context: Any
) -> HttpResponse:
    """Render party/<tab>.html in the party's frame, which keeps itself up to date."""
    context |= {"seat": seat, "party": seat.party, "tab": tab}
    return render(request, f"party/{tab}.html", context, status=status)


def render_party_panel(
    request: HttpRequest, seat: Member, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"seat": seat, "party": seat.party}
    return render_panel(request, f"party/{name}.html", context, status)


def known_name(request: HttpRequest) -> str:
    """Return what the last party called this visitor, or else their account's name."""
    last = access.seats(request).exclude(name=sample.GM_NAME).order_by("joined_at").last()
    return last.name if last else request.user.get_username() or ""
