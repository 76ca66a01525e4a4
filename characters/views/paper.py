"""These helpers read print options from a request and answer with a Document, for any game."""

from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from threading import Timer
from typing import Any, TypeVar

from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import OperationalError, connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils import timezone
from django.utils.http import content_disposition_header

from characters import access
from characters.files.writing import file_stem
from characters.forms.printing import PAPERS, PrintForm
from characters.models import Character
from characters.printing.binding import Document
from characters.printing.jobs import NoPango, PreviewJob, Printed, PrintError
from characters.printing.press import LONG_DOCUMENT, PdfQueue, long_pdf_queue, pdf_queue
from eda_site.cookies import set_lasting_cookie
from eda_site.limits import PDFS, OverLimit, client_of, spend
from eda_site.pages import is_prefetch

Form = TypeVar("Form", bound=PrintForm)

PAPER_COOKIE = "paper"
_TICKS_COOKIE = "eda_print_ticks"
# The journal is private, so it is ticked anew for each PDF.
_REMEMBERED_TICKS = {"fillable", "ink_saving", "cards", "reminder", "history", "dark_texts"}
UNAVAILABLE = 503
# By then the page that follows an action has been sent.
_WARM_AFTER_SECONDS = 0.5


def print_form(request: HttpRequest, kind: type[Form], ticked: Iterable[str] = ()) -> Form:
    """Return the query's options, valid. Without a paper there, it is the one chosen last."""
    last = request.COOKIES.get(PAPER_COOKIE)
    sent: dict[str, Any] = {"paper": last if last in PAPERS else "a4"} | dict.fromkeys(ticked, "on")
    sent |= {name: request.GET.get(name, "").strip().lower() for name in request.GET}
    form = kind({name: value for name, value in sent.items() if value not in ("0", "no", "off")})
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    return form


def sheet_form(request: HttpRequest, kind: type[Form]) -> Form:
    """Return the options for one character. An address that names none gets those ticked last."""
    names_options = not request.GET.keys().isdisjoint(kind.base_fields)
    form = print_form(request, kind, () if names_options else _ticked_last(request))
    del form.fields["one_sided"]
    return form


def remember_paper(response: HttpResponse, form: PrintForm) -> HttpResponse:
    set_lasting_cookie(response, PAPER_COOKIE, form.cleaned_data["paper"])
    return response


def remember_options(request: HttpRequest, response: HttpResponse, form: PrintForm) -> HttpResponse:
    """Remember the paper and the ticks, including those that only the other game has."""
    ticked = {name for name in form.fields if form.cleaned_data[name]}
    ticked |= _ticked_last(request) - form.fields.keys()
    set_lasting_cookie(response, _TICKS_COOKIE, ".".join(sorted(ticked & _REMEMBERED_TICKS)))
    return remember_paper(response, form)


def _ticked_last(request: HttpRequest) -> set[str]:
    return set(request.COOKIES.get(_TICKS_COOKIE, "").split(".")) & _REMEMBERED_TICKS


def render_draft_page(request: HttpRequest, character: Character, form: PrintForm) -> HttpResponse:
    """Show the print page of its owner's draft, which has no tabs yet."""
    context = {"character": character, "form": form, "backs_up": True}
    return render(request, "print/draft.html", context)


def queue_for(parts: int) -> PdfQueue:
    return long_pdf_queue if parts > LONG_DOCUMENT else pdf_queue


def warm(request: HttpRequest, document: Document) -> None:
    """Begin a PDF that is likely to be asked for. Past the limit, only asking is refused."""
    if settings.PRINT_AHEAD and not is_prefetch(request):
        with suppress(OverLimit):
            count_pdf(request, document)
            queue_for(len(document.pages)).warm(document.job)


def warm_later(
    request: HttpRequest, character_id: str, sheet: Callable[[HttpRequest, Character], Document]
) -> None:
    """Begin a PDF after the reply has gone. Laying it out takes as long as the reply itself."""
    # A new thread has neither the request's time zone nor anything to close its connection.
    zone = timezone.get_current_timezone()

    def lay_out() -> None:
        # The character may be gone by then, and the query may hold a bad print option.
        with closing(connection), timezone.override(zone), suppress(Http404, BadRequest):
            warm(request, sheet(request, access.character_own(request, character_id)))

    if settings.PRINT_AHEAD:
        timer = Timer(_WARM_AFTER_SECONDS, lay_out)
        timer.name, timer.daemon = "pdf-ahead", True
        timer.start()


def count_pdf(request: HttpRequest, document: Document) -> None:
    """Count a PDF against the client's limit. One that is already made costs nothing."""
    if not queue_for(len(document.pages)).has(document.job):
        # With the disk full nothing can be counted, and players need paper all the more.
        with suppress(OperationalError):
            spend(PDFS, client_of(request))


def send_pdf(request: HttpRequest, document: Document, name: str) -> HttpResponse:
    """Send the PDF under this name. Without Pango, send its pages for the browser to print."""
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
    """Send a picture of the PDF's first pages."""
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
