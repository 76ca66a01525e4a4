"""From a request to print options, and from a Document to a response, for any game."""

from contextlib import suppress
from typing import Any, TypeVar

from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.http import content_disposition_header

from characters.files.writing import file_stem
from characters.forms.printing import PAPERS, PrintForm
from characters.printing.binding import Document
from characters.printing.jobs import NoPango, PreviewJob, Printed, PrintError
from characters.printing.press import LONG_DOCUMENT, PdfQueue, long_pdf_queue, pdf_queue
from eda_site.limits import PDFS, OverLimit, client_of, spend

Form = TypeVar("Form", bound=PrintForm)

PAPER_COOKIE = "paper"
UNAVAILABLE = 503


def print_form(request: HttpRequest, kind: type[Form]) -> Form:
    """The options in the query, valid. Without a paper there, it is the one chosen last."""
    last = request.COOKIES.get(PAPER_COOKIE)
    sent: dict[str, Any] = {"paper": last if last in PAPERS else "a4"}
    sent |= {name: request.GET.get(name, "").strip().lower() for name in request.GET}
    form = kind({name: value for name, value in sent.items() if value not in ("0", "no", "off")})
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    return form


def remember_paper(response: HttpResponse, form: PrintForm) -> HttpResponse:
    response.set_cookie(
        PAPER_COOKIE,
        form.cleaned_data["paper"],
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def queue_for(parts: int) -> PdfQueue:
    return long_pdf_queue if parts > LONG_DOCUMENT else pdf_queue


def warm(request: HttpRequest, document: Document) -> None:
    """Begin a PDF that is likely to be asked for. Past the limit, only asking is refused."""
    if settings.PRINT_AHEAD:
        with suppress(OverLimit):
            count_pdf(request, document)
            queue_for(len(document.pages)).warm(document.job)


def count_pdf(request: HttpRequest, document: Document) -> None:
    """Call before asking the pdf_queue for it. One that is already made costs nothing."""
    if not queue_for(len(document.pages)).has(document.job):
        # With the disk full nothing can be counted, and players need paper all the more.
        with suppress(OperationalError):
            spend(PDFS, client_of(request))


def send_pdf(request: HttpRequest, document: Document, name: str) -> HttpResponse:
    """The download, named after any text. Without Pango, the same pages to print."""
    count_pdf(request, document)
    try:
        pdf = queue_for(len(document.pages)).print(document.job)
    except NoPango as error:
        return _in_browser(request, document, str(error))
    except PrintError as error:
        page = render(request, "print/trouble.html", {"trouble": error}, status=UNAVAILABLE)
        page["Retry-After"] = "5"
        return page
    return download(pdf, name)


def download(pdf: Printed, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{file_stem(name)}.pdf") or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(pdf.content, content_type="application/pdf", headers=headers)


def send_preview(request: HttpRequest, document: Document) -> HttpResponse:
    """A picture of the PDF's first pages."""
    count_pdf(request, document)
    try:
        pdf = queue_for(len(document.pages)).print(document.job)
        picture = pdf_queue.print(PreviewJob(pdf.content))
    except PrintError:
        return redirect(static("print/no-preview.svg"))
    return HttpResponse(picture.content, content_type="image/jpeg")


def _in_browser(request: HttpRequest, document: Document, notice: str) -> HttpResponse:
    page = HttpResponse(document.for_browser(notice))
    # The portrait is written into the page. The decorator marks the response that it is given.
    csp_update({"img-src": [SELF, "data:"]})(lambda _: page)(request)
    return page
