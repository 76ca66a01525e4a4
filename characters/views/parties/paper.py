"""These helpers begin any game's party PDF once, and follow it though the party changes."""

from collections.abc import Callable
from typing import NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters.forms.printing import PrintForm
from characters.models import Member, Party
from characters.printing.binding import Document
from characters.printing.jobs import NoPango, PrintError, Progress
from characters.views import paper
from characters.views.parties.frame import render_party_tab

DocumentBuilder = Callable[[HttpRequest, Party], Document]


class Ticket(NamedTuple):
    """A Ticket names a Job in an address. It is signed for one party, and fetches no other's."""

    digest: str
    parts: int


def show_progress(request: HttpRequest, seat: Member, build: DocumentBuilder) -> HttpResponse:
    if not (ticket := _ticket(request, seat.party)):
        return _begin(request, seat.party, build(request, seat.party))
    made, trouble = Progress(), ""
    try:
        made = paper.queue_for(ticket.parts).progress(ticket.digest)
    except NoPango:
        return redirect(reverse("party_pdf", args=[seat.party_id], query=request.GET))
    except PrintError as error:
        trouble = str(error)
    # Each part is at least a page, and some run over.
    expected = max(ticket.parts, made.pages) + 1
    return render_party_tab(
        request, seat, "printing", progress=made, expected=expected, trouble=trouble
    )


def send_party_pdf(request: HttpRequest, party: Party, build: DocumentBuilder) -> HttpResponse:
    """Send the PDF that was begun while it is cached, or else the party as it is now."""
    ticket = _ticket(request, party)
    if ticket and (pdf := paper.queue_for(ticket.parts).made(ticket.digest)):
        return paper.download(pdf, party.name)
    return paper.send_pdf(request, build(request, party), party.name)


def _begin(request: HttpRequest, party: Party, document: Document) -> HttpResponse:
    ticket = Ticket(document.job.digest, len(document.pages))
    paper.count_pdf(request, document)
    paper.queue_for(ticket.parts).begin(document.job)
    query = request.GET.dict() | {"ticket": _signer(party).sign_object(ticket)}
    response = redirect(reverse("party_print_progress", args=[party.pk], query=query))
    return paper.remember_paper(response, paper.print_form(request, PrintForm))


def _ticket(request: HttpRequest, party: Party) -> Ticket | None:
    try:
        return Ticket(*_signer(party).unsign_object(request.GET.get("ticket", "")))
    except signing.BadSignature:
        return None


def _signer(party: Party) -> signing.Signer:
    return signing.Signer(salt=f"the PDF of {party.pk}")
