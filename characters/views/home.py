from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.games import sheets_of
from characters.queries.cards import IN_PLAY, cards_of, shelved
from characters.views.quick_start import front_context


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    own = access.own_characters(request)
    cards = cards_of(own.filter(IN_PLAY).order_by("-changed_at"), sheets_of)
    counts = shelved(own)
    counts["binned"] += access.binned_parties(request).count()
    context = {"cards": cards, "shelved": counts}
    return render(request, "home.html", context | front_context())
