"""These views are the seven steps of creation.

Each choice saves at once and shows its step again.
"""

from itertools import groupby
from random import Random
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine import advice
from characters.engine.build import Build
from characters.engine.choices import CHOSEN_SKILLS
from characters.engine.explaining import explanations
from characters.engine.kit import dispensable, starting_kit
from characters.engine.planning.goals import sought_goals
from characters.engine.words import listed
from characters.files.eda.recipes import recipes
from characters.forms.steps import FreeTalentChoiceForm, MementoForm
from characters.models import Character
from characters.operations import drafts
from characters.operations.quick_start import buy_kit
from characters.operations.random_choices import choose_for_player, roll_persona
from characters.queries.records import record_of
from characters.topics import about_number
from characters.views.gear import shop_context
from characters.views.paper import warm_later
from characters.views.persona import save_persona
from characters.views.posting import get_or_post, intent_of, refusals_shown_on
from characters.views.printing import sheet_document
from characters.views.quick_start import roll_context
from characters.views.step_frame import PAGES, render_step, tell_choice
from eda_site.pages import UNPROCESSABLE


@require_POST
def choose_for_me(request: HttpRequest, character_id: str) -> HttpResponse:
    character, part = access.character_write(request, character_id), request.POST.get("choose", "")
    tell_choice(request, choose_for_player(character, intent_of(request), part, Random()))
    return redirect("heritage" if part == "talent" else part, character.pk)


@get_or_post
def lineage(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if request.method == "POST":
        drafts.choose_lineage(character, intent_of(request), request.POST.get("lineage", ""))
        return redirect("lineage", character.pk)
    options = advice.lineage_options(record_of(character))
    return render_step(request, character, "lineage", options=options)


@require_safe
def body(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    sheet = record_of(character).sheet
    explained, keys = explanations(sheet), ("hp", "ip", "reactions", "speed", "initiative", "rest")
    values = [(explained[key], about_number(sheet, key)) for key in keys]
    return render_step(request, character, "body", values=values)


@get_or_post
def heritage(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    record = record_of(character)
    build, sent = record.build, request.POST
    own = build.memento and build.heritage and build.memento not in build.heritage.mementos
    memento = MementoForm(
        sent if "memento" in sent else None,
        initial={"memento": build.choices.memento if own else ""},
    )
    choice = FreeTalentChoiceForm(sent if "choice" in sent else None).ask_for(build)
    if request.method == "POST" and (part := _save_heritage(request, character, memento, choice)):
        return redirect(f"{request.path}#{part}")
    options = advice.heritage_options(record)
    opened = (option for option in options if option.heritage is build.heritage)
    return render_step(
        request,
        character,
        "heritage",
        UNPROCESSABLE if request.method == "POST" else 200,
        options=options,
        chosen=next(opened, None),
        is_open=bool(build.heritage) and "compare" not in request.GET,
        talents=advice.talent_options(build),
        mementos=advice.memento_options(build),
        memento_form=memento,
        choice_form=choice,
    )


def _save_heritage(
    request: HttpRequest, character: Character, memento: MementoForm, choice: FreeTalentChoiceForm
) -> str | None:
    """Save the one thing that was sent, and name the part of the page that comes next."""
    intent, sent = intent_of(request), request.POST
    if memento.is_valid():
        with refusals_shown_on(memento):
            drafts.choose_memento(character, intent, memento.cleaned_data["memento"])
            return "memento"
    elif choice.is_valid():
        named = choice.cleaned_data
        drafts.name_talent_choice(character, intent, named["talent"], named.get("choice", ""))
        return "memento"
    if memento.is_bound or choice.is_bound:
        return None
    if "talent" in sent:
        drafts.choose_talent(character, intent, sent.get("talent", ""))
        return "talent"
    if back := drafts.choose_heritage(character, intent, sent.get("heritage", "")):
        messages.info(request, f"This heritage trains {listed(back)}. Choose anew in Skills.")
    return "chosen"


@get_or_post
def skills(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if request.method == "POST":
        if "give_back" in request.POST:
            drafts.give_back_skill(character, intent_of(request), request.POST.get("give_back", ""))
        else:
            drafts.pick_skill(character, intent_of(request), request.POST.get("pick", ""))
        return redirect("skills", character.pk)
    build = record_of(character).build
    options = sorted(advice.skill_options(build), key=lambda o: (-o.trained, o.skill.attribute))
    by_attribute = groupby(
        options, key=lambda option: build.book.attributes[option.skill.attribute]
    )
    groups = [(attribute, list(group)) for attribute, group in by_attribute]
    left = CHOSEN_SKILLS - len(build.choices.skills)
    return render_step(request, character, "skills", groups=groups, left=left)


@get_or_post
def style(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if request.method == "POST":
        drafts.choose_style(character, intent_of(request), request.POST.get("style", ""))
        return redirect("style", character.pk)
    options = advice.style_options(record_of(character).build)
    options.sort(key=lambda option: (not option.has_weapon, -option.scores.trained))
    return render_step(request, character, "style", options=options)


@get_or_post
def life(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if context := save_persona(request, character):
        return render_step(request, character, "life", **context)
    if "choose" in request.POST:
        roll_persona(character, intent_of(request).step("roll"), Random())
    then = request.POST.get("then", "")
    return redirect(then if then in PAGES else "life", character.pk)


@get_or_post
def equipment(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    without = request.GET.getlist("without")
    if request.method == "POST":
        if "remove" in request.POST:
            drafts.take_from_basket(character, intent_of(request), request.POST.get("remove", ""))
        elif "kit" in request.POST:
            buy_kit(character, intent_of(request), request.POST.get("kit", ""), without)
        else:
            drafts.add_to_basket(character, intent_of(request), request.POST.get("add", ""))
        return redirect(request.get_full_path())
    build = record_of(character).build
    context = shop_context(request, build, for_sale=True)
    if build.lineage and build.heritage and build.choices.style:
        context |= _kit_context(build, without)
    return render_step(request, character, "equipment", **context)


def _kit_context(build: Build, without: list[str]) -> dict[str, Any]:
    """Another kit does without one more thing. After the last comes the first again."""
    kit = starting_kit(build, recipes().supplies, without)
    spare = dispensable(build, kit, without)
    next_without = [*without, spare] if spare else []
    return {"kit": kit, "has_other_kit": bool(spare or without), "next_without": next_without}


@get_or_post
def review(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if request.method == "POST":
        drafts.finish(character, intent_of(request))
        warm_later(request, character.pk, sheet_document)
        messages.success(request, f"{character} is ready for the road.")
        return redirect("sheet", character.pk)
    record = record_of(character)
    goals = [record.build.book.talents[slug] for slug in sought_goals(record.build, record.state)]
    whole, rolled = "whole" in request.GET, roll_context(request, character)
    return render_step(request, character, "review", goals=goals, whole=whole, **rolled)
