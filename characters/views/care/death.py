"""These views take the word on a character at 0 HP, lay the dead to rest, and name their heir."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.play.dying import WORDS
from characters.engine.sheet import Sheet
from characters.forms.succession import EpitaphForm, FarewellForm
from characters.models import Character, Succession
from characters.operations import succession as settling
from characters.operations.acting import refuse_repeat
from characters.operations.succession import GRAVE, HEIR, SPLIT, STASH, Farewell
from characters.queries import successions
from characters.queries.parties import roster_names
from characters.queries.records import record_of
from characters.views.posting import get_or_post, intent_of, refusals_shown_on, sent, status_of
from characters.views.sheet import character_context, render_tab
from eda_site.pages import go_back, render_panel


@get_or_post
def fate(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    if request.method == "POST":
        settling.say_fate(character, intent_of(request), request.POST.get("word", ""))
        return go_back(request, reverse("sheet", args=[character.pk]))
    context = character_context(character)
    if successions.has_the_say(request.user, character):
        context["words"] = WORDS[context["sheet"].status]
    return render_panel(request, "care/fate.html", context)


@get_or_post
def succession(request: HttpRequest, character_id: str) -> HttpResponse:
    """Lay a dead character to rest or, once that is done, show and amend what was settled."""
    character = access.character_play(request, character_id)
    if request.method == "POST":
        refuse_repeat(character, intent_of(request))
    sheet = record_of(character).sheet
    standing = successions.of_present_deaths() if sheet.is_dead else Succession.objects.all()
    settled = standing.filter(character=character).first()
    if not (settled or sheet.is_dead):
        messages.info(request, f"{character} is not dead.")
        return redirect("sheet", character.pk)
    # A farewell that somebody else has made first is refused, and never read as an amendment.
    is_farewell = not settled or "belongings" in request.POST
    form = _form(request, character, sheet, None if is_farewell else settled)
    if form.is_valid():
        with refusals_shown_on(form):
            _write(request, character, form)
            return redirect("succession", character.pk)
    context: dict[str, Any] = {"form": form}
    if settled and not is_farewell:
        context |= {"settled": settled, "bequests": successions.bequests_told(settled)}
    return render_tab(request, character, "succession", status_of(form), **context)


@require_POST
def undo(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    settling.undo_succession(character, intent_of(request))
    messages.success(request, f"Undone. {character} has their belongings again.")
    return redirect("sheet", character.pk)


def _form(
    request: HttpRequest, dead: Character, sheet: Sheet, settled: Succession | None
) -> EpitaphForm:
    if settled:
        form = EpitaphForm(sent(request), initial={"epitaph": sheet.persona.epitaph})
        if not settled.heir and (heirs := successions.possible_heirs(dead)):
            form.ask_heir({heir.pk: str(heir) for heir in heirs})
    else:
        living = roster_names(dead.party) if dead.party else {}
        places = {STASH: "The stash"} if dead.party else {}
        places |= {HEIR: "The heir", **living, GRAVE: "The grave"}
        purses = places | ({SPLIT: "Everyone, equally"} if living else {})
        form = FarewellForm(sent(request), sheet, places, purses)
    is_open = not settled or not settled.heir or settled.xp is None
    if is_open and successions.has_the_say(request.user, dead):
        heir = settled.heir if settled else None
        average = successions.average_xp(dead.party, heir) if dead.party else None
        hint = f"{dead} had earned {sheet.xp_earned}."
        hint = hint if average is None else f"The party's average is {average}. {hint}"
        form.ask_xp(settled.xp if settled and settled.xp is not None else average, hint)
    return form


def _write(request: HttpRequest, dead: Character, form: EpitaphForm) -> None:
    typed, intent = form.cleaned_data, intent_of(request)
    if not isinstance(form, FarewellForm):
        settling.amend(dead, intent, **form.amendments)
        messages.success(request, "Saved.")
        return
    farewell = Farewell(
        epitaph=typed["epitaph"],
        belongings=form.destinations,
        purse=typed["purse"],
        xp=typed.get("xp"),
    )
    settling.lay_to_rest(dead, intent, farewell)
