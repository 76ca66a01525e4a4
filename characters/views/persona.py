"""These views edit a character's name, player and story, during creation and after it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from characters import access
from characters.forms.persona import PersonaForm
from characters.models import Character
from characters.operations.persona import edit_persona
from characters.queries.records import record_of
from characters.views.posting import clashes_shown_on, get_or_post, intent_of
from characters.views.sheet import character_context
from eda_site.pages import UNPROCESSABLE, go_back, render_panel


def save_persona(request: HttpRequest, character: Character) -> dict[str, Any] | None:
    """Save what was sent, or give the context for showing the form."""
    if request.method != "POST":
        return {"form": PersonaForm.showing(record_of(character).persona), "status": 200}
    form = PersonaForm(request.POST)
    if form.is_valid():
        with clashes_shown_on(form):
            edit_persona(character, intent_of(request), form.persona("seen_"), form.persona())
            return None
    return {"form": form, "status": UNPROCESSABLE}


@get_or_post
def story(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if context := save_persona(request, character):
        context |= character_context(character)
        return render_panel(request, "character/story.html", context, context["status"])
    return go_back(request, reverse("sheet", args=[character.pk]))
