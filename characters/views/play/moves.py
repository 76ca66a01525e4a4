"""Each view shows what a move stands to do, and then makes it."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from characters import access
from characters.engine.play import taps
from characters.engine.play.moves import NotNow
from characters.engine.play.rolls import rollables
from characters.engine.play.tending import POOLS
from characters.forms.playing import HitForm, MoveForm, PoolForm, RestForm, RollForm
from characters.models import Character
from characters.operations.acting import Refusal
from characters.operations.playing import d100, play, undo_move
from characters.queries.records import record_of
from characters.views.asking import intent_of, refusals_shown_on
from characters.views.sheet import character_context
from eda_site.pages import UNPROCESSABLE, go_back, render_panel


@require_http_methods(["GET", "POST"])
def roll(request: HttpRequest, character_id: str, key: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    record = record_of(character)
    if key not in rollables(record.sheet):
        raise Http404
    return _serve(request, character, RollForm(record, _sent(request), key))


@require_http_methods(["GET", "POST"])
def hit(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    return _serve(request, character, HitForm(record_of(character), _sent(request)))


@require_http_methods(["GET", "POST"])
def rest(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    return _serve(request, character, RestForm(record_of(character), _sent(request)))


@require_http_methods(["GET", "POST"])
def set_pool(request: HttpRequest, character_id: str, pool: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    if pool not in POOLS:
        raise Http404
    return _serve(request, character, PoolForm(record_of(character), _sent(request), pool))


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


def _sent(request: HttpRequest) -> Mapping[str, Any] | None:
    return request.POST if request.method == "POST" else None


def _serve(request: HttpRequest, character: Character, form: MoveForm) -> HttpResponse:
    if character.is_draft:
        return redirect("play", character.pk)
    committing = form.is_bound and "preview" not in request.POST
    if committing and form.is_valid():
        with refusals_shown_on(form):
            play(character, intent_of(request), lambda record: form.move(record, d100))
            return _back_to_play(request, character)
    context = character_context(character) | {"form": form, "is_live": not committing}
    try:
        context["preview"] = form.preview()
    except NotNow as reason:
        context["obstacle"] = "" if form.non_field_errors() else str(reason)
    return render_panel(request, form.template, context, UNPROCESSABLE if committing else 200)


def _back_to_play(request: HttpRequest, character: Character) -> HttpResponse:
    return go_back(request, reverse("play", args=[character.pk]))
