"""These views show a Marrow character to whoever has its share link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.marrow.files.dossier import bundle_of
from characters.marrow.printing import document
from characters.marrow.views.printing import options_of
from characters.marrow.views.sheet import sheet_context
from characters.views.paper import send_pdf


@require_safe
def page(request: HttpRequest, secret: str) -> HttpResponse:
    character = access.shared_character(secret, "marrow")
    return render(request, "marrow/shared.html", sheet_context(character))


@require_safe
def pdf(request: HttpRequest, secret: str) -> HttpResponse:
    character = access.shared_character(secret, "marrow")
    pages = document(bundle_of(character), options_of(request), with_file=False)
    return send_pdf(request, pages, character.name)
