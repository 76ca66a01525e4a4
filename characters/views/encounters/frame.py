"""These helpers find the encounter that an address names, and lead back to its page."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from characters import access
from characters.models import Encounter, Member
from characters.queries.encounters import encounters_of
from eda_site.pages import go_back


def encounter_run(
    request: HttpRequest, party_id: str, encounter_id: str
) -> tuple[Member, Encounter]:
    seat = access.party_run(request, party_id)
    if not (encounter := encounters_of(seat.party).filter(pk=encounter_id).first()):
        raise access.Gone("This party has no such encounter.")
    return seat, encounter


def address_of(encounter: Encounter, route: str = "encounter") -> str:
    return reverse(route, args=[encounter.party_id, encounter.pk])


def back_to(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    return go_back(request, address_of(encounter))
