"""These views serve the steps of creation, which stay open to a finished character."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from characters import access
from characters.marrow.engine.choices import KINDS, SPECIALITY_LENGTH, Build, join_pick
from characters.marrow.engine.choosing import drop, move_stat, take
from characters.marrow.engine.judging import KINDS_AT, STEPS
from characters.marrow.engine.offers import rule_options, stat_options, unknown_picks
from characters.marrow.engine.pools import dc_lines
from characters.marrow.engine.sheet import Sheet
from characters.marrow.forms import LifeForm
from characters.marrow.loading import marrow_rules
from characters.marrow.operations import building
from characters.marrow.queries import sheet_of
from characters.marrow.views.printing import sheet_document
from characters.models import Character
from characters.operations.acting import AlreadyDone, Refusal
from characters.views.paper import warm_later
from characters.views.posting import (
    IncompletePost,
    clashes_shown_on,
    get_or_post,
    intent_of,
    sent,
    status_of,
)
from characters.views.step_frame import StepLink

PAGES = STEPS | {"review": "Review"}


@get_or_post
def new(request: HttpRequest) -> HttpResponse:
    """Show the first step before there is a draft, so that merely looking creates nothing."""
    if request.method != "POST":
        return _render(request, None, Sheet(Build(marrow_rules())), "level")
    is_random = "random" in request.POST
    level = building.offered_level(request.POST.get("random" if is_random else "level", ""))
    intent = intent_of(request)
    with suppress(AlreadyDone):
        (building.roll_draft if is_random else building.start_draft)(intent, level)
    return redirect("marrow_step", intent.new_id, "review" if is_random else "stats")


@get_or_post
def step(request: HttpRequest, character_id: str, step: str) -> HttpResponse:
    character = access.character_write(request, character_id, "marrow")
    if step not in PAGES:
        raise Http404
    if step == "life":
        return _life(request, character)
    if request.method != "POST":
        return _render(request, character, sheet_of(character), step)
    if step == "review":
        return _finish(request, character)
    building.choose(character, intent_of(request), _change(request.POST))
    return _redirect_to_next(request, character, step)


def _life(request: HttpRequest, character: Character) -> HttpResponse:
    sheet = sheet_of(character)
    form = LifeForm(sent(request), building.texts_of(sheet))
    if form.is_valid():
        with clashes_shown_on(form):
            building.edit_texts(character, intent_of(request), form.texts("seen_"), form.texts())
            return _redirect_to_next(request, character, "life")
    return _render(request, character, sheet, "life", status_of(form), form=form)


def _finish(request: HttpRequest, character: Character) -> HttpResponse:
    building.finish(character, intent_of(request))
    warm_later(request, character.pk, sheet_document)
    messages.success(request, f"{character} is ready for the table.")
    return redirect("sheet", character.pk)


def _redirect_to_next(request: HttpRequest, character: Character, step: str) -> HttpResponse:
    if (then := request.POST.get("then", "")) == "sheet":
        return redirect("sheet", character.pk)
    return redirect("marrow_step", character.pk, then if then in PAGES else step)


def _change(pressed: QueryDict) -> Callable[[Build], Build]:
    """A button is named for what it does and to which list, as "take-weapons" is."""
    if "level" in pressed:
        level = building.offered_level(pressed.get("level", ""))
        return lambda build: build.but(level=level)
    for name, by in (("raise", 1), ("lower", -1)):
        if name in pressed:
            return partial(move_stat, stat=pressed.get(name, ""), by=by)
    for kind in KINDS:
        if pick := pressed.get(f"drop-{kind}"):
            return partial(drop, kind=kind, pick=pick)
        if slug := pressed.get(f"take-{kind}"):
            return partial(take, kind=kind, pick=join_pick(slug, _speciality(pressed, slug)))
    raise IncompletePost


def _speciality(pressed: QueryDict, slug: str) -> str:
    typed = " ".join(pressed.get("speciality", "").split())
    if ":" in slug or len(typed) > SPECIALITY_LENGTH or "\0" in typed:
        raise Refusal(f"A speciality is one line of {SPECIALITY_LENGTH} letters at most.")
    return typed


def _render(
    request: HttpRequest,
    character: Character | None,
    sheet: Sheet,
    step: str,
    status: int = 200,
    **context: Any,
) -> HttpResponse:
    build, kinds = sheet.build, KINDS_AT.get(step, ())
    context |= _frame(character, sheet, step) | {
        "game": "marrow",
        "rules": build.rules,
        "dc_lines": dc_lines(build.rules.figures),
        "stats": stat_options(build),
        "options": {kind: rule_options(build, kind) for kind in kinds},
        "unknown_picks": [(kind, pick) for kind in kinds for pick in unknown_picks(build, kind)],
        "speciality_length": SPECIALITY_LENGTH,
        "whole": step == "review" and "whole" in request.GET,
    }
    return render(request, f"marrow/steps/{step}.html", context, status=status)


def _frame(character: Character | None, sheet: Sheet, step: str) -> dict[str, Any]:
    faults = sheet.faults_by_step
    links = [
        StepLink(
            slug,
            name,
            url=reverse("marrow_step", args=[character.pk, slug]) if character else "",
            is_done=bool(character) and faults.get(slug) == [],
        )
        for slug, name in PAGES.items()
    ]
    place = list(PAGES).index(step)
    # A base character has nothing to choose among the abilities, so Next and Back pass them by.
    idle = "" if sheet.level.abilities or faults["abilities"] else "abilities"
    ahead = [to for to in links[place + 1 :] if to.slug != idle]
    if character and not character.is_draft:
        # Only what is left to choose lies between a finished character and its sheet.
        done = StepLink("sheet", "Sheet", reverse("sheet", args=[character.pk]), is_done=False)
        ahead = [*(to for to in ahead if faults.get(to.slug)), done]
    return {
        "character": character,
        "sheet": sheet,
        "steps": links,
        "step": links[place],
        "typing_form": "life" if step == "life" else "",
        "step_number": place + 1 if step in STEPS else None,
        "previous_step": next((to for to in reversed(links[:place]) if to.slug != idle), None),
        "next_step": next(iter(ahead), None),
        "step_faults": faults.get(step),
        "gaps": [(to, fault) for to in links for fault in faults.get(to.slug, ())],
    }
