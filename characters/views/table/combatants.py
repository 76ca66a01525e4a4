"""These views let the GM act for any combatant, and change anything about them by hand."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.combat.combats import NOT_AT_TABLE
from characters.engine.combat.commands import AdjustByHand
from characters.engine.combat.options import ActionOption, options
from characters.engine.state import COVER
from characters.engine.table import rounds
from characters.engine.table.calls import Table
from characters.engine.table.fighting import act
from characters.engine.table.tracker import COVERS, Row, Tracker, key_of
from characters.forms.table_commands import ActForm, CommandForm, NumberForm
from characters.operations.playing import d100
from characters.queries.table import table_of
from characters.views.posting import (
    IncompletePost,
    get_or_post,
    refusals_shown_on,
    sent,
    status_of,
)
from characters.views.table.calls import answer_form, back_to_table, take_action, take_form
from eda_site.pages import render_panel

# What a button sends to change one counter: "condition:prone=1".
_CHANGE = re.compile(r"([!-~]{1,200})=(-?[0-9])")


@get_or_post
def combatant(request: HttpRequest, party_id: str, who: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    if "place" in request.POST:
        where = request.POST["place"]
        return take_action(request, party_id, lambda table: rounds.place(table, who, where))
    tracker = Tracker(table_of(party), with_secrets=True)
    if not (row := tracker.rows.get(who)):
        messages.error(request, NOT_AT_TABLE)
        return back_to_table(request, party_id)
    form = NumberForm(tracker.table, sent(request), who)
    if form.is_valid():
        with refusals_shown_on(form):
            take_form(request, party, form)
            return back_to_table(request, party_id)
    context = {"party": party, "form": form, "row": row, **_controls(row)}
    return render_panel(request, "table/combatant.html", context, status_of(form))


@get_or_post
def fighter(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    character = access.party_character(access.party_run(request, party_id), character_id)
    return combatant(request, party_id, character.pk)


@get_or_post
def command(
    request: HttpRequest, party_id: str, form_class: type[CommandForm], **ids: Any
) -> HttpResponse:
    party = access.party_run(request, party_id).party
    return answer_form(request, party, lambda table: form_class(table, sent(request), **ids))


@get_or_post
def take_option(request: HttpRequest, party_id: str, **ids: Any) -> HttpResponse:
    def make_form(table: Table) -> ActForm:
        form = ActForm(table, sent(request), **ids)
        form.open_on(request.GET.get("option", ""))
        return form

    return answer_form(request, access.party_run(request, party_id).party, make_form)


@require_POST
def adjust(request: HttpRequest, party_id: str, who: str) -> HttpResponse:
    access.party_run(request, party_id)
    if not (change := _CHANGE.fullmatch(request.POST.get("change", ""))):
        raise IncompletePost
    step = AdjustByHand(who=who, what=change[1], by=int(change[2]))
    return take_action(request, party_id, lambda table: act(table, step, d100))


def _controls(row: Row) -> dict[str, Any]:
    combat, who = row.tracker.combat, row.who
    own: dict[str, ActionOption] = {}
    common: dict[str, ActionOption] = {}
    for option in options(combat, who.id):
        (common if option.group == "basic" else own)[key_of(option)] = option
    conditions = (each for each in combat.book.conditions.values() if not each.retired)
    features, used = who.profile.features, who.state.about("used")
    return {
        "hits": [(hit, combat.combatants.get(hit.blow.attacker)) for hit in row.hits],
        "own_options": own,
        "common_options": common,
        "conditions": [c for c in conditions if c.levels or c.slug not in who.profile.conditions],
        "ending": [effect for effect in row.effects if who.count(effect.counter)],
        "spent": [features[key] for key in used if key in features],
        "covers": {name: level - who.count(COVER) for level, name in enumerate(COVERS)},
    }
