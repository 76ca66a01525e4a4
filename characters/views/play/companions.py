"""These views let a player act for their Mud Golem, or for a companion that the GM gave them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.combat.commands import AdjustByHand
from characters.engine.turn.companions import Companion
from characters.engine.turn.keys import command_of
from characters.engine.turn.prompts import PlayerTurn
from characters.forms.actions import ActionForm
from characters.models import Character
from characters.queries.table import table_around
from characters.views.play.moves import back_to_play, play_in_time, serve
from characters.views.posting import get_or_post, sent
from eda_site.pages import render_panel


@require_safe
def actions(request: HttpRequest, character_id: str, piece_id: int) -> HttpResponse:
    character = access.character_play(request, character_id)
    if not (companion := _find(PlayerTurn(table_around(character), character.pk), piece_id)):
        return _gone(request, character)
    context = {
        "character": character,
        "companion": companion,
        "menu": companion.menu,
        "opens": reverse("companion", args=[character.pk, piece_id]),
    }
    return render_panel(request, "play/all_actions.html", context)


@get_or_post
def act(request: HttpRequest, character_id: str, piece_id: int, key: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    turn = PlayerTurn(table_around(character), character.pk)
    if not (companion := _find(turn, piece_id)):
        return _gone(request, character)
    if not (bare := command_of(companion.who, key)):
        raise access.Gone(f"{companion.who.name} has no such action.")
    if passed := request.POST.get("pass"):
        if passed in companion.who.state.counters and passed.startswith("offer:"):
            command = AdjustByHand(who=bare.who, what=passed, by=-1)
            play_in_time(request, character, lambda _: command, bare.who)
        return back_to_play(request, character)
    return serve(request, character, ActionForm(turn.combat, sent(request), key, bare), turn.moment)


def _find(turn: PlayerTurn, piece_id: int) -> Companion | None:
    return next((each for each in turn.companions if each.who.id == str(piece_id)), None)


def _gone(request: HttpRequest, character: Character) -> HttpResponse:
    messages.error(request, f"{character} has no such companion at the table.")
    return back_to_play(request, character)
