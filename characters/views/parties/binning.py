"""These views move a party to the bin, restore it, and delete it for good."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters import access
from characters.engine.words import listed
from characters.operations.parties.binning import bin_party, restore_party
from characters.operations.parties.founding import delete_party
from characters.queries.party_contents import PartyContents
from characters.views.parties.frame import render_party_panel
from characters.views.posting import get_or_post, intent_of


@get_or_post
def move_to_bin(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME, binned=True)
    if request.method != "POST":
        return render_party_panel(request, seat, "delete", contents=PartyContents(seat.party))
    bin_party(seat.party, intent_of(request))
    undo = reverse("party_restore", args=[party_id])
    messages.success(request, f"{seat.party} is in the bin.", extra_tags=undo)
    return redirect("parties")


@get_or_post
def restore(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME, binned=True)
    if request.method != "POST":
        return render_party_panel(request, seat, "restore")
    told = f"{seat.party} is restored."
    if absent := restore_party(seat.party, intent_of(request)):
        names = listed(sorted(map(str, absent)))
        told += f" {names} joined another party meanwhile. Only their players can bring them back."
    messages.success(request, told)
    return redirect("party", party_id)


@get_or_post
def delete_for_good(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME, binned=True)
    if request.method != "POST":
        contents = PartyContents(seat.party)
        return render_party_panel(request, seat, "delete_for_good", contents=contents)
    delete_party(seat.party, intent_of(request), seen=request.POST.get("seen", ""))
    messages.success(request, f"{seat.party} is deleted for good.")
    return redirect("bin")
