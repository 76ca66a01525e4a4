"""These views list the visitor's parties, and make or rename one."""

from contextlib import suppress

from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.parties import FoundingForm, PartyNameForm
from characters.models import Character
from characters.operations.acting import AlreadyDone
from characters.operations.parties import founding
from characters.operations.parties.sample import sample_party
from characters.queries.parties import GMS_NPC
from characters.views.parties.frame import known_name, render_party_panel
from characters.views.posting import get_or_post, intent_of, refusals_shown_on, sent, status_of
from eda_site.limits import SAMPLES, client_of, spend
from eda_site.pages import go_back


@get_or_post
def parties(request: HttpRequest) -> HttpResponse:
    form = FoundingForm(sent(request), initial={"player": known_name(request)})
    if form.is_valid():
        with refusals_shown_on(form):
            intent, typed = intent_of(request), form.cleaned_data
            with suppress(AlreadyDone):
                founding.found_party(intent, typed["name"], typed["player"], typed["game"])
            return redirect("party", intent.new_id)
    present = Character.objects.filter(
        ~GMS_NPC, party=OuterRef("party"), binned_at=None, retired_at=None
    )
    size = present.values("party").annotate(size=Count("pk")).values("size")
    seats = access.seats(request).annotate(size=Coalesce(Subquery(size), 0))
    context = {
        "form": form,
        "seats": seats.order_by(F("party__binned_at").desc(nulls_first=True), "-joined_at"),
    }
    return render(request, "party/list.html", context, status=status_of(form))


@require_safe
def more(request: HttpRequest, party_id: str) -> HttpResponse:
    """This released address leads to the Setup tab."""
    return redirect("party_members", access.party_run(request, party_id, access.ANY_GAME).party_id)


@get_or_post
def rename(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME)
    form = PartyNameForm(sent(request), initial={"name": seat.party.name})
    if form.is_valid():
        founding.rename_party(seat.party, intent_of(request), form.cleaned_data["name"])
        return go_back(request, reverse("party_members", args=[party_id]))
    return render_party_panel(request, seat, "rename", status_of(form), form=form)


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    spend(SAMPLES, client_of(request))
    intent = intent_of(request)
    with suppress(AlreadyDone):
        sample_party(intent)
    return redirect("party", intent.new_id)
