"""Who is at the table, and with which characters."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.parties import SeatForm
from characters.operations.parties import founding, joining, seats
from characters.views.asking import get_or_post, intent_of, sent, status_of
from characters.views.parties.frame import render_party_panel, render_party_tab
from eda_site.pages import go_back


@require_safe
def members(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id, access.ANY_GAME)
    party, link = seat.party, ""
    characters = party.characters.filter(binned_at=None).order_by("name")
    table = [
        (member, [character for character in characters if character.owner_id == member.user_id])
        for member in party.members.all()
    ]
    if seat.is_gm and party.invite:
        link = reverse("invite", args=[party.invite])
    return render_party_tab(request, seat, "members", table=table, link=link)


@require_POST
def change_invite(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id, access.ANY_GAME).party
    if secret := request.POST.get("revoke"):
        founding.revoke_invite(party, intent_of(request), secret)
    else:
        founding.open_invite(party, intent_of(request))
    return redirect("party_members", party_id)


@get_or_post
def member(request: HttpRequest, party_id: str, member_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME)
    party = seat.party
    if not (chosen := party.members.filter(pk=member_id).first()):
        raise access.Gone("That player is no longer in the party.")
    if request.method != "POST":
        return render_party_panel(request, seat, "member", member=chosen)
    if "remove" in request.POST:
        seats.remove(party, intent_of(request), member_id)
        told = "is out of the party and keeps their characters. The old invite link is revoked"
    else:
        is_gm = request.POST.get("role") == "gm"
        seats.set_gm(party, intent_of(request), member_id, is_gm=is_gm)
        told = "is now a GM" if is_gm else "is now a player"
    messages.success(request, f"{chosen} {told}.")
    return redirect("party_members", party_id)


@get_or_post
def own_seat(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id, access.ANY_GAME)
    form = SeatForm(sent(request), initial={"player": seat.name})
    if form.is_valid():
        seats.rename_seat(seat.party, intent_of(request), form.cleaned_data["player"])
        return redirect("party_members", party_id)
    return render_party_panel(request, seat, "seat", status_of(form), form=form)


@require_POST
def leave(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_read(request, party_id, access.ANY_GAME).party
    seats.leave(party, intent_of(request))
    messages.success(request, f"You have left {party}. Your characters are still yours.")
    return redirect("home")


@require_POST
def withdraw(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id, access.ANY_GAME)
    character = access.party_character(seat, character_id)
    if not seat.is_gm and not access.owns(request.user, character):
        raise Http404
    joining.withdraw(seat.party, character, intent_of(request))
    messages.success(request, f"{character} is out of the party, and has lost nothing.")
    return redirect("party_members", party_id)


@require_POST
def hand_over(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME)
    character = access.party_character(seat, character_id)
    to = next((m for m in seat.party.members.all() if m.pk == request.POST.get("to")), None)
    joining.hand_over(seat.party, character, intent_of(request), to.pk if to else "")
    messages.success(request, f"{character} now belongs to {to}.")
    return go_back(request, reverse("party_members", args=[party_id]))


@require_safe
def place(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    """What can be done about a character's place in the party."""
    seat = access.party_read(request, party_id, access.ANY_GAME)
    character = access.party_character(seat, character_id)
    if not seat.is_gm and not access.owns(request.user, character):
        raise Http404
    others = seat.party.members.exclude(pk=seat.pk)
    return render_party_panel(request, seat, "place", placed=character, others=others)
