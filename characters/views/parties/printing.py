"""The whole party on paper, and in a spreadsheet."""

from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.files.exporting import dossier_of
from characters.files.party_table import party_csv
from characters.files.writing import file_stem
from characters.forms.printing import EdaPrintForm, PrintForm
from characters.models import Member, Party
from characters.printing.binding import Document
from characters.printing.eda.options import EdaOptions
from characters.printing.eda.party import party_document
from characters.printing.jobs import NoPango, PrintError, Progress
from characters.printing.press import press
from characters.queries.parties import roster
from characters.views import paper
from characters.views.parties.frame import render_party_tab


@require_safe
def print_page(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    form = paper.print_form(request, EdaPrintForm)
    del form.fields["journal"]
    response = render_party_tab(request, seat, "print", form=form, size=len(roster(seat.party)))
    return paper.remember_paper(response, form)


@require_safe
def progress(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    return show_progress(request, seat, _document(request, seat.party))


def show_progress(request: HttpRequest, seat: Member, document: Document) -> HttpResponse:
    """Begins the PDF of any game's party, and is asked again until it is ready."""
    made, trouble = Progress(), ""
    paper.count_pdf(request, document)
    try:
        made = press.progress(document.job)
    except NoPango:
        return redirect(reverse("party_pdf", args=[seat.party_id], query=request.GET))
    except PrintError as error:
        trouble = str(error)
    # Each part is at least a page, and some run over.
    expected = max(len(document.pages), made.pages) + 1
    response = render_party_tab(
        request, seat, "printing", progress=made, expected=expected, trouble=trouble
    )
    return paper.remember_paper(response, paper.print_form(request, PrintForm))


@require_safe
def pdf(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    return paper.send_pdf(request, _document(request, party), party.name)


@require_safe
def table(request: HttpRequest, party_id: str) -> FileResponse:
    party = access.party_run(request, party_id).party
    data = BytesIO(party_csv([record.sheet for record in roster(party).values()]))
    name = f"{file_stem(party.name)}.csv"
    return FileResponse(data, as_attachment=True, filename=name, content_type="text/csv")


def _document(request: HttpRequest, party: Party) -> Document:
    options = EdaOptions(**paper.print_form(request, EdaPrintForm).cleaned_data)
    dossiers = [dossier_of(character, journal=False) for character in roster(party)]
    return party_document(party.name, dossiers, options)
