"""These views serve Eda's print page and its PDFs."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.files.eda.dossier import bundle_of
from characters.forms.printing import EdaPrintForm
from characters.models import Character
from characters.printing.binding import Document
from characters.printing.eda.documents import blank_document, character_document
from characters.printing.eda.options import EdaOptions
from characters.queries.successions import last_record
from characters.views import paper
from characters.views.sheet import render_tab
from rules.loading import current_rulebook


def options_of(request: HttpRequest) -> EdaOptions:
    return EdaOptions(**paper.print_form(request, EdaPrintForm).cleaned_data)


def sheet_document(request: HttpRequest, character: Character) -> Document:
    """Return the sheet that this request asks for, with the character file for its owner."""
    options = EdaOptions(**paper.sheet_form(request, EdaPrintForm).cleaned_data)
    is_owner = access.owns(request.user, character)
    bundle = bundle_of(character, journal=is_owner and options.journal)
    return character_document(bundle, options, with_file=is_owner, shown=last_record(character))


@require_safe
def print_page(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id)
    form, is_owner = paper.sheet_form(request, EdaPrintForm), access.owns(request.user, character)
    if not is_owner:
        del form.fields["journal"]
    paper.warm(request, sheet_document(request, character))
    if character.is_draft and is_owner:
        response = paper.render_draft_page(request, character, form)
    else:
        response = render_tab(request, character, "print", form=form, backs_up=is_owner)
    return paper.remember_options(request, response, form)


@require_safe
def pdf(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id)
    return paper.send_pdf(request, sheet_document(request, character), character.name)


@require_safe
def preview(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id)
    return paper.send_preview(request, sheet_document(request, character))


@require_safe
def blank_pdf(request: HttpRequest) -> HttpResponse:
    document = blank_document(current_rulebook(), options_of(request))
    return paper.send_pdf(request, document, "Eda blank sheet")
