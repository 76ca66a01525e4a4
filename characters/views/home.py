from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.queries.records import records_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    kept = access.own_characters(request).filter(binned_at=None, retired_at=None)
    characters = list(kept.order_by("-changed_at"))
    records = records_of(characters) if characters else {}
    cards = [(character, records[character.pk].sheet) for character in characters]
    return render(request, "home.html", {"cards": cards})
