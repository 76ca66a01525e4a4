"""Each view shows what a move stands to do, and then makes it."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.play import taps
from characters.engine.play.hits import likeliest_reaction
from characters.engine.play.moves import IllegalMove
from characters.engine.play.rolls import INITIATIVE, rollables
from characters.engine.play.tending import POOLS
from characters.engine.table.rounds import initiative_edges_from_allies
from characters.forms.playing import HitForm, MoveForm, PoolForm, RestForm, RollForm
from characters.models import Character, LogLine
from characters.operations.acting import Intent, Refusal
from characters.operations.playing import Decide, d100, play, undo_move
from characters.operations.table import answer_hit, wait_for_rearguard
from characters.queries.records import record_of
from characters.queries.table import progress_around, table_of
from characters.views.posting import get_or_post, intent_of, is_committing, refusals_shown_on, sent
from characters.views.sheet import character_context
from eda_site.pages import UNPROCESSABLE, go_back, render_panel


@get_or_post
def roll(request: HttpRequest, character_id: str, key: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    record = record_of(character)
    if key not in rollables(record.sheet):
        raise access.Gone("That is no longer in hand or on the sheet, so it cannot be rolled.")
    party = character.party if key == INITIATIVE else None
    lent = initiative_edges_from_allies(table_of(party), character.pk) if party else ()
    return _serve(request, character, RollForm(record, sent(request), key, lent))


@get_or_post
def hit(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    return _serve(request, character, HitForm(record_of(character), sent(request)))


@get_or_post
def enemy_hit(request: HttpRequest, character_id: str, line_id: int) -> HttpResponse:
    """Serve the form for a hit, filled in from an enemy's attack in the GM's fight."""
    character = access.character_play(request, character_id)
    is_gm = access.seats(request).filter(party=character.party_id, is_gm=True).exists()
    try:
        attack = progress_around(character).hit_on(character.pk, line_id, with_secrets=is_gm)
    except IllegalMove as reason:
        messages.error(request, str(reason))
        return _back_to_play(request, character)
    record = record_of(character)
    values = sent(request) or {
        "damage": attack.report.damage,
        "critical": attack.is_critical,
        "reaction": likeliest_reaction(record),
    }
    form = HitForm(record, values)
    form.attacker = attack.who
    return _serve(request, character, form, partial(answer_hit, line_id))


@require_POST
def wait(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    wait_for_rearguard(character, intent_of(request))
    return _back_to_play(request, character)


@get_or_post
def rest(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    return _serve(request, character, RestForm(record_of(character), sent(request)))


@get_or_post
def set_pool(request: HttpRequest, character_id: str, pool: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    if pool not in POOLS:
        raise Http404
    return _serve(request, character, PoolForm(record_of(character), sent(request), pool))


@require_POST
def tap(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    name = request.POST.get("tap", "")
    play(character, intent_of(request), lambda record: taps.tap(record, name))
    return _back_to_play(request, character)


@require_POST
def undo(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    try:
        line_id = int(request.POST.get("line", ""))
    except ValueError as error:
        raise Refusal("That is not in this character's log.") from error
    line = undo_move(character, intent_of(request), line_id)
    messages.success(request, f"Undone: {line.report['title']}.")
    return _back_to_play(request, character)


def _serve(
    request: HttpRequest,
    character: Character,
    form: MoveForm,
    write: Callable[[Character, Intent, Decide], LogLine] = play,
) -> HttpResponse:
    if character.is_draft:
        return redirect("play", character.pk)
    committing = is_committing(request)
    if committing and form.is_valid():
        with refusals_shown_on(form):
            write(character, intent_of(request), lambda record: form.move(record, d100))
            return _back_to_play(request, character)
    context = character_context(character) | {"form": form, "is_live": not committing}
    try:
        context["preview"] = form.preview()
    except IllegalMove as reason:
        context["obstacle"] = "" if form.non_field_errors() else str(reason)
    return render_panel(request, form.template, context, UNPROCESSABLE if committing else 200)


def _back_to_play(request: HttpRequest, character: Character) -> HttpResponse:
    return go_back(request, reverse("play", args=[character.pk]))
