"""These views take the GM's actions, from a form or from one tap."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.play.moves import IllegalMove
from characters.engine.table import enemies, rolls, rounds, taps
from characters.engine.table.calls import GmAction, Table
from characters.forms.table import GmActionForm
from characters.models import Party
from characters.operations.playing import d100
from characters.operations.table import award_for_fight, let_hits_land, run_gm_action, undo_line
from characters.queries.moved_templates import with_moved_template
from characters.queries.table import table_of
from characters.views.posting import (
    IncompletePost,
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
)
from eda_site.pages import UNPROCESSABLE, go_back, render_panel

MOST_DIGITS = 18
Form = TypeVar("Form", bound=GmActionForm)


@get_or_post
def ask(
    request: HttpRequest, party_id: str, form_class: type[GmActionForm], piece_id: int = 0
) -> HttpResponse:
    party = access.party_run(request, party_id).party
    return answer_form(request, party, lambda table: form_class(table, sent(request), piece_id))


def take_form(request: HttpRequest, party: Party, form: GmActionForm) -> None:
    run_gm_action(party, intent_of(request), lambda table: form.action(table, d100))


def answer_form(
    request: HttpRequest,
    party: Party,
    make_form: Callable[[Table], Form],
    take: Callable[[Form], None] | None = None,
) -> HttpResponse:
    """Show or preview a form in its panel, or take its action: by `take`, if that is given."""
    try:
        form = make_form(table_of(party))
    except IllegalMove as reason:
        messages.error(request, str(reason))
        return back_to_table(request, party.pk)
    # A row's own button, pressed with nothing typed, asks for the whole form.
    opening = "quick" in request.POST and not form.has_changed()
    committing = is_committing(request) and not opening
    if committing and form.is_valid():
        with refusals_shown_on(form):
            (take or partial(take_form, request, party))(form)
            return back_to_table(request, party.pk)
    context = {"party": party, "form": form, "is_live": not committing}
    return render_panel(request, form.template, context, UNPROCESSABLE if committing else 200)


@require_POST
def advance(request: HttpRequest, party_id: str) -> HttpResponse:
    seen = request.POST.get("seen", "")
    return take_action(request, party_id, lambda table: rounds.advance(table, seen, d100))


@require_POST
def end(request: HttpRequest, party_id: str) -> HttpResponse:
    return take_action(request, party_id, rounds.end)


@require_POST
def award(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    award_for_fight(party, intent_of(request), _number(request, "xp", (0, *rounds.XP_AWARDS)))
    return back_to_table(request, party_id)


@require_POST
def tap(request: HttpRequest, party_id: str, piece_id: int) -> HttpResponse:
    name = request.POST.get("tap", "")
    party = access.party_run(request, party_id).party

    def decide(table: Table) -> GmAction:
        seen = with_moved_template(table, party.pk, piece_id) if name == "field" else table
        return taps.tap(seen, piece_id, name)

    line = run_gm_action(party, intent_of(request), decide)
    if name.startswith("remove"):
        messages.success(request, f"{line.report['title']} is removed. The log can undo that.")
    return back_to_table(request, party_id)


@require_POST
def land(request: HttpRequest, party_id: str, line_id: int) -> HttpResponse:
    def decide(table: Table) -> GmAction:
        enemy_id = _number(request, "enemy") if request.POST.get("enemy") else None
        return enemies.deal_hit(table, line_id, enemy_id, d100)

    return take_action(request, party_id, decide)


@require_POST
def nod(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    hits = request.POST.get("hits", "").split(",")
    if not all(hit.isdecimal() and len(hit) <= MOST_DIGITS for hit in hits):
        raise IncompletePost
    let_hits_land(party, intent_of(request), [int(hit) for hit in hits])
    return back_to_table(request, party_id)


@require_POST
def roll_injury(request: HttpRequest, party_id: str) -> HttpResponse:
    return take_action(request, party_id, lambda table: rolls.roll_injury(table, d100))


@require_POST
def undo(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    line = undo_line(party, intent_of(request), _number(request, "line"))
    messages.success(request, f"Undone: {line.report['title']}.")
    return back_to_table(request, party_id)


def take_action(
    request: HttpRequest, party_id: str, decide: Callable[[Table], GmAction]
) -> HttpResponse:
    run_gm_action(access.party_run(request, party_id).party, intent_of(request), decide)
    return back_to_table(request, party_id)


def _number(request: HttpRequest, name: str, among: tuple[int, ...] = ()) -> int:
    """Return the number that a button sent."""
    text = request.POST.get(name, "")
    if not text.isdecimal() or len(text) > MOST_DIGITS or (among and int(text) not in among):
        raise IncompletePost
    return int(text)


def back_to_table(request: HttpRequest, party_id: str) -> HttpResponse:
    return go_back(request, reverse("party_table", args=[party_id]))
