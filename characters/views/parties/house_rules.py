"""These views set the house rules of a party, or of a character outside any."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters import access
from characters.engine.house_rules import switching
from characters.forms.switches import SwitchesForm
from characters.models import Party
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.switches import set_own_switches
from characters.queries.parties import named_roster, switches_of
from characters.queries.records import record_of
from characters.views.parties.frame import render_party_tab
from characters.views.posting import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
    status_of,
)
from eda_site.pages import go_back, render_panel
from rules.switches import Switches

SAVED = "The house rules are saved."


def switched(party: Party, wanted: Switches) -> list[dict[str, object]]:
    """Return the name of each character whose sheet these switches would change, and how."""
    effects = ((r.persona.name, switching(r, wanted)) for r in named_roster(party).values())
    return [{"character": name, "changes": changes} for name, changes in effects if changes]


@get_or_post
def party_rules(request: HttpRequest, party_id: str) -> HttpResponse:
    allowed = access.party_run if request.method == "POST" else access.party_read
    seat = allowed(request, party_id)
    switches = switches_of(seat.party)
    form, affected = SwitchesForm(sent(request), switches), None
    if form.is_valid() and is_committing(request):
        with refusals_shown_on(form):
            set_house_rules(seat.party, intent_of(request), form.moved())
            messages.success(request, SAVED)
            return redirect("party_rules", party_id)
    if form.is_valid() and form.moved():
        affected = switched(seat.party, replace(switches, **form.moved()))
    context = {"form": form, "affected": affected, "house_rules": switches.house_rules()}
    return render_party_tab(request, seat, "rules", status_of(form), **context)


@get_or_post
def own_rules(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if character.party_id and request.method != "POST":
        return redirect("party_rules", character.party_id)
    record = record_of(character)
    switches = record.build.switches
    form = SwitchesForm(sent(request), switches, finished=not character.is_draft)
    if form.is_valid() and is_committing(request):
        with refusals_shown_on(form):
            set_own_switches(character, intent_of(request), form.moved())
            messages.success(request, SAVED)
            return go_back(request, reverse("sheet", args=[character.pk]))
    context = {"character": character, "form": form}
    if form.is_valid():
        context["preview"] = {"changes": switching(record, replace(switches, **form.moved()))}
    return render_panel(request, "character/house_rules.html", context, status_of(form))
