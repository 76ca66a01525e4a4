"""These views lead from an invite link to a character in the party."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.house_rules import joining_preview
from characters.forms.parties import SeatForm
from characters.models import Character, Party
from characters.operations.acting import AlreadyDone, Refusal
from characters.operations.parties import joining
from characters.operations.parties.seats import take_seat
from characters.queries.parties import switches_of
from characters.queries.records import records_of
from characters.queries.successions import awaiting_heir
from characters.views.parties.frame import known_name, render_party_tab
from characters.views.posting import get_or_post, intent_of, refusals_shown_on, sent, status_of
from characters.views.quick_start import ready_mades_for, steering_context
from rules.packs import pack_revision_of


@get_or_post
def invite(request: HttpRequest, secret: str) -> HttpResponse:
    if not (party := access.invited_to(secret)):
        return render(request, "party/dead_invite.html", status=404)
    if access.seats(request).filter(party=party).exists():
        has_one = access.own_characters(request).filter(party=party, binned_at=None).exists()
        return redirect("party" if has_one else "party_join", party.pk)
    form = SeatForm(sent(request), initial={"player": known_name(request)})
    if form.is_valid():
        with refusals_shown_on(form):
            take_seat(party, intent_of(request), form.cleaned_data["player"])
            return redirect("party_join", party.pk)
    context = {"party": party, "form": form, "gms": party.members.filter(is_gm=True)}
    return render(request, "party/invite.html", context, status=status_of(form))


@get_or_post
def join(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    party = seat.party
    if request.method == "POST":
        return bring(request, party)
    offers = _offers(party, free_to_join(request, party))
    rules = switches_of(party).house_rules()
    ways = steering_context(pack_revision_of(party.pk).rulebook(), request.GET)
    ways["ready_mades"] = ready_mades_for(party)
    ways["succession"] = awaiting_heir(party.pk, seat.user_id)
    return render_party_tab(request, seat, "join", offers=offers, house_rules=rules, **ways)


def free_to_join(request: HttpRequest, party: Party) -> list[Character]:
    """Return the visitor's characters of this party's game, whichever that is."""
    own = access.own_characters(request).filter(access.of_game(party.game))
    free = own.filter(binned_at=None, retired_at=None).exclude(party=party)
    return list(free.order_by("-changed_at"))


def bring(request: HttpRequest, party: Party) -> HttpResponse:
    own = access.own_characters(request).filter(access.of_game(party.game))
    character = next((c for c in own if c.pk == request.POST.get("character")), None)
    if not character:
        raise Refusal("Choose one of your characters from this page.")
    joining.admit(party, character, intent_of(request))
    messages.success(request, f"{character} has joined {party}.")
    return redirect("party", party.pk)


def _offers(party: Party, characters: list[Character]) -> list[dict[str, object]]:
    """Return each character, with what the party's rules would do to it."""
    records, pack_revision, switches = (
        records_of(characters),
        pack_revision_of(party.pk),
        switches_of(party),
    )
    offers: list[dict[str, object]] = []
    for character in characters:
        record = records[character.pk]
        under = joining_preview(
            record, pack_revision.book, pack_revision.pack, switches, is_draft=character.is_draft
        )
        offers.append({"character": character, "sheet": record.sheet, "arrival": under})
    return offers


@require_POST
def build(request: HttpRequest, party_id: str) -> HttpResponse:
    seat, intent = access.party_read(request, party_id), intent_of(request)
    with suppress(AlreadyDone):
        joining.build_in(seat.party, intent)
    return redirect("lineage", intent.new_id)
