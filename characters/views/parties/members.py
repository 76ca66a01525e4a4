"""These views show and change a party's members, and the places of their characters."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine.party import tell_apart
from characters.forms.parties import HandOverForm, SeatForm
from characters.models import Character, Member
from characters.operations.acting import Refusal
from characters.operations.parties import founding, joining, seats
from characters.queries.parties import GMS_NPC, characters_of, name_in_party
from characters.views.parties.frame import render_party_panel, render_party_tab
from characters.views.posting import get_or_post, intent_of, refusals_shown_on, sent, status_of
from eda_site.pages import go_back, render_panel


@require_safe
def members(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id, access.ANY_GAME)
    party = seat.party
    characters = party.characters.filter(binned_at=None).order_by("name")
    if not seat.is_gm:
        characters = characters.filter(~GMS_NPC)
    table = [
        (member, [character for character in characters if character.owner_id == member.user_id])
        for member in party.members.all()
    ]
    return render_party_tab(request, seat, "members", table=table)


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
        owned = party.characters.filter(owner=chosen.user_id).order_by("name")
        characters = [str(c) for c in owned.filter(binned_at=None)]
        return render_party_panel(request, seat, "member", member=chosen, characters=characters)
    if "remove" in request.POST:
        seats.remove(party, intent_of(request), member_id)
        told = "is out of the party" + (". The invite link is replaced" if party.invite else "")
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
    party = access.party_read(request, party_id, access.ANY_GAME, binned=True).party
    seats.leave(party, intent_of(request))
    messages.success(request, f"You have left {party}. Your characters are still yours.")
    return redirect("home")


@require_POST
def withdraw(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id, access.ANY_GAME)
    character = access.party_character(seat, character_id)
    if not seat.is_gm and not access.owns(request.user, character):
        raise Http404
    name = name_in_party(character)
    joining.withdraw(seat.party, character, intent_of(request))
    messages.success(request, f"{name} is out of the party, and keeps all that they have.")
    return redirect("party_members", party_id)


@require_POST
def hand_over(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME)
    character = access.party_character(seat, character_id)
    receivers = _receivers(seat)
    form = HandOverForm(request.POST, receivers)
    if form.is_valid():
        with refusals_shown_on(form):
            to = form.cleaned_data["to"]
            joining.hand_over(seat.party, character, intent_of(request), to)
            messages.success(request, f"{character} now belongs to {receivers[to]}.")
            return go_back(request, reverse("party_members", args=[party_id]))
    if not access.owns(request.user, character):
        raise Refusal(f"{character} is not yours to hand over.")
    return _place_panel(request, seat, character, form)


@require_safe
def place(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    """Show what can be done about a character's place in the party."""
    seat = access.party_read(request, party_id, access.ANY_GAME)
    character = access.party_character(seat, character_id)
    if not seat.is_gm and not access.owns(request.user, character):
        raise Http404
    can_hand_over = seat.is_gm and access.owns(request.user, character)
    form = HandOverForm(None, _receivers(seat)) if can_hand_over else None
    return _place_panel(request, seat, character, form)


def _place_panel(
    request: HttpRequest, seat: Member, character: Character, form: HandOverForm | None
) -> HttpResponse:
    name = name_in_party(character)
    context = {"party": seat.party, "placed": character, "name": name, "form": form}
    return render_panel(request, "party/place.html", context, status_of(form) if form else 200)


def _receivers(seat: Member) -> dict[str, str]:
    """Return the other real members by id. Two of one name are told apart by their characters."""
    members = seat.party.members.exclude(pk=seat.pk).filter(user__is_stand_in=False)
    plays = {c.owner_id: f"plays {c}" for c in characters_of(seat.party)}
    return tell_apart({m.pk: (m.name, plays.get(m.user_id, "no character")) for m in members})
