"""These views take a finished character from paper: typed in, or from a PDF with a problem."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from characters import access
from characters.engine.transcribing.transcript import label_of
from characters.files.eda.transcribing import bundle_from, sheet_to_correct
from characters.forms.transcribing import TranscriptForm
from characters.models import Party
from characters.operations.acting import AlreadyDone
from characters.operations.transcribing import store_transcribed
from characters.queries.parties import switches_of
from characters.views.keeping.uploads import held_upload, hold_for_preview
from characters.views.posting import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
)
from eda_site.pages import UNPROCESSABLE
from rules.loading import current_rulebook
from rules.packs import pack_revision_of
from rules.switches import Switches


@get_or_post
def from_paper(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and "upload" in request.GET:
        return _filled_in(request)
    initial = {"npc": "npc" in request.GET}
    book = current_rulebook()
    form = TranscriptForm(sent(request), book, Switches(), offers_npc=True, initial=initial)
    return _take(request, form, None)


@get_or_post
def from_paper_in(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    book, switches = pack_revision_of(party_id).rulebook(), switches_of(seat.party)
    is_npc = seat.is_gm and "npc" in request.GET
    initial = {"npc": is_npc, "player": "" if is_npc else seat.name}
    form = TranscriptForm(sent(request), book, switches, offers_npc=seat.is_gm, initial=initial)
    return _take(request, form, seat.party)


def open_to_correct(request: HttpRequest, name: str, data: bytes) -> HttpResponse | None:
    """If an upload is a filled-in sheet with a problem, lead to the page that can correct it."""
    if not sheet_to_correct(data, current_rulebook()):
        return None
    upload = hold_for_preview(request, name, data)
    return redirect(reverse("from_paper", query={"upload": str(upload.pk)}))


def _filled_in(request: HttpRequest) -> HttpResponse:
    try:
        upload = held_upload(request, UUID(request.GET["upload"]))
    except ValueError:
        raise Http404 from None
    if not upload:
        return redirect("import")
    book = current_rulebook()
    if not (sheet := sheet_to_correct(bytes(upload.data), book)):
        return redirect("import_preview", upload.pk)
    # What has no field on the page would be gone once the page is sent.
    for note in sheet.notes:
        if note.is_left_out:
            sheet.keep(label_of(book, note.field), note.message)
    form = TranscriptForm(sheet.typed, book, Switches(), offers_npc=True, earlier_notes=sheet.notes)
    return _page(request, form, file_name=upload.name)


def _take(request: HttpRequest, form: TranscriptForm, party: Party | None) -> HttpResponse:
    if not is_committing(request):
        return _page(request, form, party=party)
    if form.is_valid() and form.is_accepted and form.result:
        intent, bundle = intent_of(request), bundle_from(form.result, form.typed)
        with suppress(AlreadyDone), refusals_shown_on(form):
            made = store_transcribed(intent, bundle, party)
            joined = f", and has joined {party}" if party else ""
            messages.success(request, f"{made} has come in from paper{joined}.")
        if not form.errors:
            return redirect("sheet", intent.new_id)
    return _page(request, form, UNPROCESSABLE, party=party)


def _page(
    request: HttpRequest, form: TranscriptForm, status: int = 200, **context: Any
) -> HttpResponse:
    form.show_problems()
    context |= {"form": form, "house_rules": form.switches.house_rules()}
    return render(request, "transcribing/page.html", context, status=status)
