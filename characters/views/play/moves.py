"""Each view shows what a move stands to do, and then makes it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import AdjustByHand, Command
from characters.engine.combat.landing import likeliest_reaction
from characters.engine.combat.rollables import INITIATIVE
from characters.engine.combat.taking_hits import SETTLED
from characters.engine.play import taps
from characters.engine.play.moves import IllegalMove, Objection, Shortfall
from characters.engine.play.tending import POOLS
from characters.engine.table.fighting import act, combat_of
from characters.engine.turn.keys import command_of
from characters.engine.turn.prompts import PlayerTurn, attacker_of, check_in_time
from characters.forms.actions import ActionForm
from characters.forms.playing import CheckForm, HitForm, MoveForm, PoolForm, RestForm, RollForm
from characters.models import Character
from characters.operations.acting import Refusal
from characters.operations.downtime import take_rest
from characters.operations.playing import d100, play, refuse_raising, undo_move
from characters.operations.table import run_command, run_gm_action
from characters.queries.records import record_of
from characters.queries.table import combat_around, round_token, scene_of, table_around
from characters.views.posting import get_or_post, intent_of, is_committing, refusals_shown_on, sent
from characters.views.sheet import character_context
from eda_site.pages import UNPROCESSABLE, go_back, render_panel

_LONGEST_TAP = 200


@get_or_post
def roll(request: HttpRequest, character_id: str, key: str) -> HttpResponse:
    """Serve the form for an action, a score, or the GM's request."""
    character = access.character_play(request, character_id)
    turn, data = PlayerTurn(table_around(character), character.pk), sent(request)
    if bare := command_of(turn.me, key):
        return serve(request, character, ActionForm(turn.combat, data, key, bare), turn.moment)
    if key.startswith("request:"):
        asked = next((a.request for a in turn.asked if a.key == key), None)
        if not asked or asked.key not in turn.me.profile.rollables:
            raise access.Gone("The GM is not waiting for that roll.")
        return serve(request, character, RollForm(turn.combat, turn.who, data, asked.key, asked))
    if key not in turn.me.profile.rollables:
        raise access.Gone("That is no longer in hand or on the sheet, so it cannot be rolled.")
    form = RollForm(turn.combat, turn.who, data, key)
    return serve(request, character, form, turn.moment if key == INITIATIVE else "")


@get_or_post
def hit(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    return serve(request, character, HitForm(combat_around(character), character.pk, sent(request)))


@get_or_post
def enemy_hit(request: HttpRequest, character_id: str, line_id: int) -> HttpResponse:
    """Serve the form for a hit, filled in from an enemy's attack in the GM's fight."""
    character = access.character_play(request, character_id)
    is_gm = _is_gm(request, character)
    table = table_around(character)
    named = (e for e in table.course.open_hits if line_id in (e.id, e.public_id))
    own = (e for e in named if e.blow.target == character.pk)
    if not (attack := next((e for e in own if is_gm or not e.secret), None)):
        messages.error(request, SETTLED)
        return back_to_play(request, character)
    combat, blow = combat_of(table, "" if attack.secret else character.pk), attack.blow
    values = sent(request) or {
        "damage": blow.damage,
        "kind": "" if blow.kind == "physical" else blow.kind,
        "critical": blow.critical,
        "direct": blow.direct,
        "resisted": blow.resisted,
        "reaction": likeliest_reaction(combat, combat[character.pk], blow),
    }
    form = HitForm(combat, character.pk, values)
    form.attacker, form.answers = attacker_of(combat, attack), attack.id
    return serve(request, character, form, is_secret=attack.secret)


@get_or_post
def rest(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    return serve(request, character, RestForm(record_of(character), sent(request)))


@get_or_post
def set_pool(request: HttpRequest, character_id: str, pool: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    if pool not in POOLS:
        raise Http404
    if pool == "hp" and is_committing(request):
        refuse_raising(character, intent_of(request))
    return serve(request, character, PoolForm(record_of(character), sent(request), pool))


@require_POST
def tap(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    name = request.POST.get("tap", "")
    if name in ("+hp", "-dead", "+stable"):
        refuse_raising(character, intent_of(request))
    # A command is stored, so it takes no name that a file could not hold.
    if (sign := taps.SIGNS.get(name[:1])) and name.isprintable() and len(name) <= _LONGEST_TAP:
        run_command(
            character, intent_of(request), AdjustByHand(who=character.pk, what=name[1:], by=sign)
        )
    else:
        play(character, intent_of(request), lambda record: taps.tap(record, name))
    return back_to_play(request, character)


@require_POST
def undo(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    try:
        line_id = int(request.POST.get("line", ""))
    except ValueError as error:
        raise Refusal("That is not in this character's log.") from error
    line = undo_move(character, intent_of(request), line_id)
    messages.success(request, f"Undone: {line.report['title']}.")
    return back_to_play(request, character)


def serve(
    request: HttpRequest,
    character: Character,
    form: MoveForm,
    moment: str = "",
    *,
    is_secret: bool = False,
) -> HttpResponse:
    if character.is_draft:
        return redirect("play", character.pk)
    committing = is_committing(request)
    form.by_gm = "anyway" in request.POST and _is_gm(request, character)
    if committing and form.is_valid():
        with refusals_shown_on(form):
            _write(request, character, form, is_secret=is_secret)
            return back_to_play(request, character)
    context = character_context(character) | {
        "form": form,
        "is_live": not committing,
        "moment": moment,
    }
    try:
        context["preview"] = form.preview()
    except IllegalMove as reason:
        context["obstacle"] = "" if form.non_field_errors() else str(reason)
        context["can_overrule"] = isinstance(reason, Objection) or (
            isinstance(reason, Shortfall) and _is_gm(request, character)
        )
    return render_panel(request, form.template, context, UNPROCESSABLE if committing else 200)


def _is_gm(request: HttpRequest, character: Character) -> bool:
    return access.seats(request).filter(party=character.party_id, is_gm=True).exists()


def _write(request: HttpRequest, character: Character, form: MoveForm, *, is_secret: bool) -> None:
    intent = intent_of(request)
    if not isinstance(form, CheckForm):
        make = take_rest if isinstance(form, RestForm) else play
        make(character, intent, lambda record: form.move(record, d100))
    elif is_secret and character.party:
        # Only the GM's side of the table has the hit.
        run_gm_action(
            character.party, intent, lambda table: act(table, form.command(combat_of(table)), d100)
        )
    else:
        play_in_time(request, character, form.command, form.who)


def play_in_time(
    request: HttpRequest, character: Character, decide: Callable[[Combat], Command], who: str = ""
) -> None:
    """Play a command, unless its form names a moment from which the fight has moved on.

    `who` acts, if that is a companion and not the character.
    """

    def in_time(combat: Combat) -> Command:
        if seen := request.POST.get("moment"):
            fight = scene_of(character.party_id).fight if character.party_id else None
            check_in_time(
                combat, round_token(None if combat.solo else fight), who or character.pk, seen
            )
        return decide(combat)

    run_command(character, intent_of(request), in_time)


def back_to_play(request: HttpRequest, character: Character) -> HttpResponse:
    return go_back(request, reverse("play", args=[character.pk]))
