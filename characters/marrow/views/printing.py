"""These views serve Marrow's print page, its PDFs, and the schema of its file."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.printing import PrintForm
from characters.marrow.files.dossier import bundle_of
from characters.marrow.files.layout import published_schema
from characters.marrow.printing import blank_document, document
from characters.marrow.views.sheet import render_tab
from characters.models import Character
from characters.printing.binding import Document
from characters.printing.options import Options
from characters.views import paper
from characters.views.keeping.exports import send_schema


def print_form(request: HttpRequest) -> PrintForm:
    form = paper.print_form(request, PrintForm)
    del form.fields["journal"]
    return form


def options_of(request: HttpRequest) -> Options:
    return Options(**print_form(request).cleaned_data)


def sheet_document(request: HttpRequest, character: Character) -> Document:
    is_owner = access.owns(request.user, character)
    options = Options(**paper.sheet_form(request, PrintForm).cleaned_data)
    return document(bundle_of(character), options, with_file=is_owner)


@require_safe
def print_page(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id, "marrow")
    form, is_owner = paper.sheet_form(request, PrintForm), access.owns(request.user, character)
    del form.fields["journal"]
    paper.warm(request, sheet_document(request, character))
    if character.is_draft and is_owner:
        response = paper.render_draft_page(request, character, form)
    else:
        response = render_tab(request, character, "print", form=form, backs_up=is_owner)
    return paper.remember_options(request, response, form)


@require_safe
def pdf(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id, "marrow")
    return paper.send_pdf(request, sheet_document(request, character), character.name)


@require_safe
def preview(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id, "marrow")
    return paper.send_preview(request, sheet_document(request, character))


@require_safe
def blank_pdf(request: HttpRequest) -> HttpResponse:
    return paper.send_pdf(request, blank_document(options_of(request)), "Marrow blank sheet")


@require_safe
@cache_control(public=True, max_age=60 * 60)
def schema(request: HttpRequest) -> HttpResponse:
    return send_schema(published_schema())
