"""These views show what purchases do in a fight, and answer "What should I buy?"."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.worth.purchases import priced
from characters.engine.worth.tactics import ROUNDS_OF_DAMAGE
from characters.engine.worth.weighing import FIGHT_LABELS, enemy_named, known_enemies
from characters.forms.worth import UNKNOWN_PURCHASE, SpendingForm, known_purchases
from characters.queries.records import record_of
from characters.queries.worth import recommendation_for, worth_for
from characters.views.sheet import render_tab
from eda_site.pages import is_in_panel
from rules.book import Rulebook

_ENEMY_COOKIE = "eda_enemy"


def enemy_context(request: HttpRequest, book: Rulebook) -> dict[str, Any]:
    """The enemy is the one in the address, or the last one chosen, or else the ordinary one."""
    slug = request.GET.get("enemy") or request.COOKIES.get(_ENEMY_COOKIE, "")
    return {
        "enemy": enemy_named(book, slug),
        "enemies": known_enemies(book).values(),
        "rounds_of_damage": ROUNDS_OF_DAMAGE,
    }


def remembering_enemy(
    request: HttpRequest, response: HttpResponse, context: dict[str, Any]
) -> HttpResponse:
    if "enemy" in request.GET:
        slug, is_secure = context["enemy"].slug, request.is_secure()
        response.set_cookie(_ENEMY_COOKIE, slug, secure=is_secure, httponly=True, samesite="Lax")
    return response


@require_safe
def worth(request: HttpRequest, character_id: str) -> HttpResponse:
    """Show the figures: as a part of the page that asks for them, or as a page of their own."""
    character = access.character_write(request, character_id)
    if character.is_draft:
        return redirect("review", character.pk)
    record = record_of(character)
    if (purchases := known_purchases(record.build, request.GET.get("way", ""))) is None:
        raise access.Gone(UNKNOWN_PURCHASE)
    context = enemy_context(request, record.build.book)
    context["character"] = character
    context["worth"] = worth_for(character, record, purchases, context["enemy"])
    if is_in_panel(request):
        template = "worth/cell.html" if "brief" in request.GET else "worth/figures.html"
    else:
        template, context["lines"] = "worth/page.html", priced(record.build, purchases)
    return remembering_enemy(request, render(request, template, context), context)


@require_safe
def what_to_buy(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if character.is_draft:
        return redirect("review", character.pk)
    record = record_of(character)
    context = enemy_context(request, record.build.book)
    form = SpendingForm(record, request.GET, context["enemy"].slug)
    if form.is_valid():
        aim, xp, copper = (form.cleaned_data[name] for name in ("aim", "xp", "coin"))
        context["found"] = recommendation_for(character, record, aim, context["enemy"], xp, copper)
        context |= {"is_for_fights": aim in FIGHT_LABELS, "xp": xp, "copper": copper}
    response = render_tab(request, character, "what_to_buy", record=record, form=form, **context)
    return remembering_enemy(request, response, context)
