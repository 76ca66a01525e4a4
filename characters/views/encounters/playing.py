"""These views start an encounter, give its XP and its loot, and print its cards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine.words import listed
from characters.forms.printing import PrintForm
from characters.operations.parties import encounters as operations
from characters.printing.eda.enemy_cards import enemy_cards_document
from characters.printing.options import Options
from characters.queries.encounters import find_groups, groups_of
from characters.views import paper
from characters.views.encounters.frame import address_of, encounter_run
from characters.views.parties.stash import announce_transfer
from characters.views.posting import intent_of
from eda_site.pages import go_back
from rules.packs import pack_revision_of


@require_POST
def start(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    operations.start(seat.party, intent_of(request), encounter_id)
    if gone := [f.name for f in find_groups(seat.party, groups_of(encounter)) if not f.creature]:
        messages.warning(request, f"Gone, and so left out: {listed(gone)}.")
    return redirect("party_table", party_id)


@require_POST
def award(request: HttpRequest, party_id: str) -> HttpResponse:
    operations.award_their_xp(access.party_run(request, party_id).party, intent_of(request))
    return go_back(request, reverse("party_table", args=[party_id]))


@require_POST
def drop_loot(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    line = operations.drop_its_loot(seat.party, intent_of(request), encounter_id)
    return announce_transfer(request, seat.party, line, address_of(encounter))


@require_safe
def cards(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    groups = find_groups(seat.party, groups_of(encounter))
    options = Options(paper=paper.print_form(request, PrintForm).cleaned_data["paper"])
    book = pack_revision_of(party_id).gm_rulebook()
    document = enemy_cards_document(encounter.name, book, groups, options)
    return paper.send_pdf(request, document, f"{encounter} cards")
