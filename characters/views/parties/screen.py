"""The party at a glance."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.queries.parties import characters_of
from characters.views.parties.frame import render_party_tab


@require_safe
def screen(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    return render_party_tab(request, seat, "screen", characters=characters_of(seat.party))
