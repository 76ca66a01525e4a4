"""These views show an Eda character to whoever has its share link."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.files.eda.dossier import bundle_of
from characters.models import Character
from characters.printing.eda.documents import character_document
from characters.queries.keepsakes import portrait_revision
from characters.queries.successions import last_record
from characters.views import paper
from characters.views.gear import possession_panel
from characters.views.printing import options_of
from characters.views.sheet import character_context, explanation_panel


@require_safe
def page(request: HttpRequest, secret: str) -> HttpResponse:
    character = access.shared_character(secret)
    context = _context(character) | {"portrait": portrait_revision(character)}
    return render(request, "sharing/eda.html", context)


@require_safe
def pdf(request: HttpRequest, secret: str) -> HttpResponse:
    """Send the sheet without history or journal, even to its owner, who may pass it on."""
    character = access.shared_character(secret)
    chosen = options_of(request)
    options = replace(chosen, history=False, journal=False)
    bundle = bundle_of(character, journal=False)
    document = character_document(bundle, options, with_file=False, shown=last_record(character))
    return paper.send_pdf(request, document, character.name)


@require_safe
def explain(request: HttpRequest, secret: str, key: str) -> HttpResponse:
    return explanation_panel(request, _context(access.shared_character(secret)), key)


@require_safe
def possession(request: HttpRequest, secret: str, possession_id: str) -> HttpResponse:
    return possession_panel(request, _context(access.shared_character(secret)), possession_id)


def _context(character: Character) -> dict[str, Any]:
    shared_at = reverse("shared", args=[character.share_link.secret])
    return character_context(character, last_record(character)) | {"shared_at": shared_at}
