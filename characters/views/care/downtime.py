"""These views preview days of downtime and pass them, for one character or for a party."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters import access
from characters.engine.money import format_coin
from characters.engine.play.downtime import Downtime, spend_downtime
from characters.engine.play.moves import IllegalMove
from characters.engine.table import downtime as together
from characters.forms.care import DowntimeForm, PartyDowntimeForm
from characters.operations.downtime import take_downtime, take_party_downtime
from characters.queries.stash import stash_of
from characters.queries.table import table_of
from characters.views.parties.frame import render_party_panel
from characters.views.posting import get_or_post, intent_of, is_committing, refusals_shown_on, sent
from characters.views.sheet import character_context
from eda_site.pages import UNPROCESSABLE, go_back, render_panel


@get_or_post
def downtime(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    if character.is_draft:
        return redirect("play", character.pk)
    context = character_context(character)
    record, held = context["record"], stash_of(character.party).copper if character.party else 0
    purses = {"own": f"Own purse, {format_coin(record.sheet.copper)}"}
    purses |= {"party": f"The party's, {format_coin(held)}"} if character.party else {}
    form = DowntimeForm(sent(request), record.build.book, purses)
    days, cared_for = form.downtime, form.values.get("cared_for", False)
    if (committing := is_committing(request)) and form.is_valid() and days:
        with refusals_shown_on(form):
            take_downtime(character, intent_of(request), days, cared_for=cared_for)
            return go_back(request, reverse("play", args=[character.pk]))
    try:
        if days:
            context["reports"] = [("", spend_downtime(record, days, cared_for=cared_for).report)]
            _check_purse(days, 1, held)
    except IllegalMove as reason:
        context["obstacle"] = "" if form.non_field_errors() else str(reason)
    context |= {"form": form, "is_live": not committing}
    return render_panel(
        request, "care/downtime.html", context, UNPROCESSABLE if committing else 200
    )


@get_or_post
def party_downtime(request: HttpRequest, party_id: str) -> HttpResponse:
    party = (seat := access.party_run(request, party_id)).party
    table, held = table_of(party), stash_of(party).copper
    sheets = {who: record.sheet for who, record in table.records.items()}
    names = {w: s.persona.name for w, s in sheets.items() if s.status in ("standing", "stable")}
    purses = {"own": "Each one's purse", "party": f"The party's, {format_coin(held)}"}
    form = PartyDowntimeForm(sent(request), table.book, purses, names)
    days, resting, cared_for = form.downtime, form.resting, form.values.get("cared_for", ())
    if (committing := is_committing(request)) and form.is_valid() and days:
        with refusals_shown_on(form):
            take_party_downtime(party, intent_of(request), days, resting, cared_for)
            messages.success(request, f"{days.title}. The party's log can undo it.")
            return go_back(request, reverse("party", args=[party.pk]))
    context: dict[str, Any] = {"form": form, "is_live": not committing}
    context["fight"] = table.scene.fight
    context["dying"] = {w: s.persona.name for w, s in sheets.items() if s.status == "dying"}
    try:
        if days:
            moves = together.party_downtime(table, days, resting, cared_for).moves
            context["reports"] = [(names[who], move.report) for who, move in moves]
            context["total"] = days.price * len(resting)
            _check_purse(days, len(resting), held)
    except IllegalMove as reason:
        context["obstacle"] = "" if form.non_field_errors() else str(reason)
    status = UNPROCESSABLE if committing else 200
    return render_party_panel(request, seat, "downtime", status, **context)


def _check_purse(days: Downtime, people: int, held: int) -> None:
    if days.party_pays and days.price * people > held:
        raise IllegalMove(f"The party's purse holds only {format_coin(held)}.")
