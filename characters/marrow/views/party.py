"""These views show a Marrow party's sheets side by side, on screen and on paper."""

from contextlib import suppress
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.marrow.files.dossier import bundle_of
from characters.marrow.operations.building import build_in
from characters.marrow.printing import party_document
from characters.marrow.queries import roster
from characters.marrow.views.printing import options_of, print_form
from characters.models import Party
from characters.operations.acting import AlreadyDone
from characters.printing.binding import Document
from characters.queries.keepsakes import portrait_revisions
from characters.queries.parties import character_names, drafts_of, player_names
from characters.views import paper
from characters.views.parties.frame import render_party_tab
from characters.views.parties.joining import bring, free_to_join
from characters.views.parties.paper import send_party_pdf, show_progress
from characters.views.posting import get_or_post, intent_of


@require_safe
def screen(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id, "marrow")
    party, sheets = seat.party, roster(seat.party)
    players = player_names(party)
    readable = {c for c in sheets if seat.is_gm or c.owner_id == seat.user_id}
    portraits = portrait_revisions(readable)
    columns = [
        {
            "character": character,
            "sheet": sheet,
            "player": players.get(character.owner_id, ""),
            "is_open": character in readable,
            "portrait": portraits.get(character.pk),
        }
        for character, sheet in sheets.items()
    ]
    drafts = drafts_of(party)
    context = {
        "seat": seat,
        "party": party,
        "tab": "screen",
        "columns": columns,
        "needs_one": not seat.is_gm and all(c.owner_id != seat.user_id for c in (*sheets, *drafts)),
        "drafts": [(draft, players.get(draft.owner_id, "")) for draft in drafts],
    }
    return render(request, "marrow/party.html", context)


@get_or_post
def join(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id, "marrow")
    if request.method == "POST":
        return bring(request, seat.party)
    offers = [{"character": character} for character in free_to_join(request, seat.party)]
    return render_party_tab(request, seat, "join", offers=offers)


@require_POST
def build(request: HttpRequest, party_id: str) -> HttpResponse:
    seat, intent = access.party_read(request, party_id, "marrow"), intent_of(request)
    at_random = "random" in request.POST
    with suppress(AlreadyDone):
        build_in(seat.party, intent, at_random=at_random)
    return redirect("marrow_step", intent.new_id, "review" if at_random else "level")


@require_safe
def print_page(request: HttpRequest, party_id: str) -> HttpResponse:
    seat, form = access.party_run(request, party_id, "marrow"), print_form(request)
    size = len(roster(seat.party))
    context = {"seat": seat, "party": seat.party, "tab": "print", "form": form, "size": size}
    return paper.remember_paper(render(request, "marrow/party_print.html", context), form)


@require_safe
def progress(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, "marrow")
    return show_progress(request, seat, _document)


@require_safe
def pdf(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id, "marrow").party
    return send_party_pdf(request, party, _document)


def _document(request: HttpRequest, party: Party) -> Document:
    names, players = character_names(party), player_names(party)
    bundles = []
    for character, sheet in roster(party).items():
        named = replace(sheet, name=names[character.pk], player=players.get(character.owner_id, ""))
        bundles.append(replace(bundle_of(character), sheet=named))
    return party_document(party.name, bundles, options_of(request))
