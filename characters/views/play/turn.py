"""These views list a character's actions, end their turn, and answer a hit in one tap."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine.combat.commands import AdjustByHand, Wait
from characters.engine.state import counter
from characters.engine.turn.effects import auras_around
from characters.engine.turn.prompts import PlayerTurn
from characters.forms.turns import TurnForm
from characters.operations.acting import Refusal
from characters.queries.table import combat_around, table_around
from characters.views.play.moves import back_to_play, play_in_time
from characters.views.posting import IncompletePost, get_or_post
from eda_site.pages import render_panel


@require_safe
def actions(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    if character.is_draft:
        return redirect("play", character.pk)
    turn, opens = (
        PlayerTurn(table_around(character), character.pk),
        reverse("play", args=[character.pk]),
    )
    context = {"character": character, "turn": turn, "menu": turn.menu, "opens": f"{opens}roll/"}
    return render_panel(request, "play/all_actions.html", context)


@require_POST
def turn(request: HttpRequest, character_id: str) -> HttpResponse:
    character, form = access.character_play(request, character_id), TurnForm(request.POST)
    if not form.is_valid():
        raise IncompletePost
    play_in_time(request, character, lambda combat: form.command(combat, character.pk))
    return back_to_play(request, character)


@require_POST
def wait(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    play_in_time(request, character, lambda _: Wait(who=character.pk))
    return back_to_play(request, character)


@get_or_post
def auras(request: HttpRequest, character_id: str) -> HttpResponse:
    """List the auras around a character, or flip the one that a button names as "KEY ID"."""
    character = access.character_play(request, character_id)
    if character.is_draft:
        return redirect("play", character.pk)
    combat = combat_around(character)
    found = auras_around(combat, combat[character.pk])
    if request.method != "POST":
        return render_panel(request, "play/auras.html", {"character": character, "auras": found})
    way = "drop" if "drop" in request.POST else "restore"
    key, _, who = request.POST.get(way, "").rpartition(" ")
    if not any(aura.key == key and each.id == who for aura in found for each in aura.reaches):
        raise Refusal("That aura no longer reaches them.")
    command = AdjustByHand(who=who, what=counter("dropped", key), by=1 if way == "drop" else -1)
    play_in_time(request, character, lambda _: command)
    return back_to_play(request, character)
