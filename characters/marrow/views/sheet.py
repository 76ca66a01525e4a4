"""These views serve a finished character's pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters import access
from characters.marrow.engine.pools import dc_lines
from characters.marrow.queries import latest_rolls, sheet_of
from characters.models import Character
from characters.queries.keepsakes import portrait_revision


def sheet_context(character: Character) -> dict[str, Any]:
    sheet = sheet_of(character)
    return {
        "character": character,
        "sheet": sheet,
        "portrait": portrait_revision(character),
        "dc_lines": dc_lines(sheet.build.rules.figures),
    }


def render_tab(
    request: HttpRequest, character: Character, tab: str, **context: Any
) -> HttpResponse:
    """Render marrow/<tab>.html in the character's frame. A draft goes to its review."""
    can_edit = access.owns(request.user, character)
    if character.is_draft and not can_edit:
        return redirect("party", character.party_id)
    if character.is_draft:
        return redirect("marrow_step", character.pk, "review")
    context |= sheet_context(character) | {"tab": tab, "can_edit": can_edit}
    return render(request, f"marrow/{tab}.html", context)


@require_safe
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id, "marrow")
    rolls, can_play = latest_rolls(character), not character.binned_at
    earlier = [(row.pk, row.undone, roll) for row, roll in rolls[1:]]
    context = {"rolls": rolls, "earlier_rolls": earlier, "can_play": can_play}
    return render_tab(request, character, "sheet", **context)


@require_safe
def more(request: HttpRequest, character_id: str) -> HttpResponse:
    return render_tab(request, access.character_write(request, character_id, "marrow"), "more")
