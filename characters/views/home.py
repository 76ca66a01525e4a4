"""This view is the front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.files.eda.ready_made import ready_mades
from characters.games import sheets_of
from characters.queries.cards import IN_PLAY, cards_of, count_retired_and_binned
from characters.views.keeping.listing import requested_listing
from rules.loading import current_rulebook


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    own = access.own_characters(request)
    listing = requested_listing(request, own.filter(IN_PLAY).order_by("-changed_at", "pk"))
    counts = count_retired_and_binned(own)
    counts["binned"] += access.binned_parties(request).count()
    seats = list(access.seats(request).filter(party__binned_at=None).order_by("-joined_at"))
    is_returning = bool(listing.total or seats)
    context = {
        "is_returning": is_returning,
        "seats": seats,
        "ready_mades": {} if is_returning else ready_mades(current_rulebook()),
        "listing": listing,
        "cards": cards_of(listing.characters, sheets_of),
        "counts": counts,
    }
    return render(request, "home.html", context)
