"""These views show a finished character's sheet and history, and explain its numbers."""

from functools import cache, partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.explaining import explanations
from characters.engine.play.board import PlaySheet
from characters.engine.record import Record
from characters.engine.telling import history_line, tell
from characters.models import Character
from characters.queries.keepsakes import portrait_revision
from characters.queries.play_log import recent_log
from characters.queries.records import record_of
from characters.queries.reviews import review_of
from characters.queries.stash import stash_entries
from characters.queries.successions import has_the_say, last_record
from characters.topics import about_number
from characters.views.play.context import board_context, dock_context
from eda_site.pages import render_panel

HISTORY_PAGE = 30


def character_context(character: Character, record: Record | None = None) -> dict[str, Any]:
    record = record or record_of(character)
    return {"character": character, "record": record, "sheet": record.sheet}


def render_tab(
    request: HttpRequest, character: Character, tab: str, status: int = 200, **context: Any
) -> HttpResponse:
    """Render character/<tab>.html in the character's frame. A draft goes to its review."""
    if character.is_draft and not access.owns(request.user, character):
        return redirect("party", character.party_id)
    if character.is_draft:
        return redirect("review", character.pk)
    context |= character_context(character, context.get("record"))
    context |= {"tab": tab, "portrait": cache(partial(portrait_revision, character))}
    context = dock_context(character, context["record"]) | context
    context["can_edit"] = access.owns(request.user, character)
    context["has_the_say"] = lambda: has_the_say(request.user, character)
    return render(request, f"character/{tab}.html", context, status=status)


@require_safe
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id)
    context = board_context(character)
    if context["record"].is_dead and (last := last_record(character)) is not context["record"]:
        context |= {"record": last, "board": PlaySheet(last), "is_last_sheet": True}
    context["recent"] = recent_log(character)
    # Until a character has played or earned anything, their player's next step is the PDF.
    has_begun = context["recent"] or context["record"].sheet.xp_earned
    context["is_new"] = access.owns(request.user, character) and not has_begun
    return render_tab(request, character, "sheet", review=review_of(character), **context)


@require_safe
def advance(request: HttpRequest, character_id: str) -> HttpResponse:
    return render_tab(request, access.character_write(request, character_id), "advance")


@require_safe
def more(request: HttpRequest, character_id: str) -> HttpResponse:
    return render_tab(request, access.character_write(request, character_id), "more")


@require_safe
def history(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id)
    build = record_of(character).build
    places = range(len(build.entries))[::-1]
    page = Paginator(places, HISTORY_PAGE).get_page(request.GET.get("page"))
    undo = reverse("propose", args=[character.pk, "undo"])
    undos = {p: f"{undo}?entry={p}" for p in page} | _stash_undos(character, list(page))
    lines = [
        (history_line(build, p), tell(build, build.entries[p]), build.can_undo(p) and undos[p])
        for p in page
    ]
    return render_tab(request, character, "history", page=page, lines=lines)


def _stash_undos(character: Character, places: list[int]) -> dict[int, str]:
    """Return where to undo each entry that went through a stash that the owner can reach."""
    entries = stash_entries().filter(
        character=character, place__in=places, action__party__members__user=character.owner_id
    )
    return {
        place: reverse("party_undo_transfer", args=transfer)
        for place, *transfer in entries.values_list("place", "action__party", "action__key")
    }


@require_safe
def explain(request: HttpRequest, character_id: str, key: str) -> HttpResponse:
    character = access.character_read(request, character_id)
    return explanation_panel(request, character_context(character, last_record(character)), key)


def explanation_panel(request: HttpRequest, context: dict[str, Any], key: str) -> HttpResponse:
    explanation = explanations(context["sheet"]).get(key)
    if not explanation:
        raise access.Gone("That is no longer on the sheet.")
    more = {"explained": explanation, "about": about_number(context["sheet"], key)}
    return render_panel(request, "character/explain.html", context | more)
