"""These views take a finished character from paper: typed in, or from a filled-in PDF."""

from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from characters import access
from characters.engine.transcribing.catching_up import is_transcribed
from characters.engine.transcribing.notes import FieldNote
from characters.engine.transcribing.transcript import label_of
from characters.files.eda.transcribing import bundle_from, by_the_book, filled_sheet_in
from characters.files.eda.writing import write_character
from characters.forms.transcribing import TranscriptForm
from characters.models import Character, Member, Party, Upload
from characters.operations.acting import AlreadyDone
from characters.operations.transcribing import store_transcribed
from characters.queries.parties import switches_of
from characters.views.keeping.updates import own_versions
from characters.views.keeping.uploads import held_upload, hold_for_preview
from characters.views.posting import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
)
from eda_site.pages import UNPROCESSABLE
from rules.book import Rulebook
from rules.loading import current_rulebook
from rules.packs import pack_revision_of
from rules.switches import Switches

_ALREADY_HERE = "You have this character already. Update shows what differs before it changes them."


@get_or_post
def from_paper(request: HttpRequest) -> HttpResponse:
    return _serve(request, None, current_rulebook(), Switches())


@get_or_post
def from_paper_in(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    return _serve(request, seat, pack_revision_of(party_id).rulebook(), switches_of(seat.party))


def open_to_correct(
    request: HttpRequest, name: str, data: bytes, party: Party | None
) -> HttpResponse | None:
    """Open a filled-in sheet in From paper, if it has a problem or a party's rules apply to it."""
    if not (sheet := filled_sheet_in(data, book := current_rulebook(), Switches())):
        return None
    made = by_the_book(sheet, book)
    own = own_versions(request, bundle_from(made, sheet.typed))
    party_id = party.pk if party else own[0].party_id if own else None
    if not (party_id or made.problems):
        return None
    query = {"upload": str(hold_for_preview(request, name, data).pk)}
    if party_id:
        return redirect(reverse("party_from_paper", args=[party_id], query=query))
    return redirect(reverse("from_paper", query=query))


def _serve(
    request: HttpRequest, seat: Member | None, book: Rulebook, switches: Switches
) -> HttpResponse:
    party, offers_npc = seat.party if seat else None, not seat or seat.is_gm
    new_form = partial(TranscriptForm, book=book, switches=switches, offers_npc=offers_npc)
    if request.method == "POST" or "upload" not in request.GET:
        is_npc = offers_npc and "npc" in request.GET
        initial = {"npc": is_npc, "player": seat.name if seat and not is_npc else ""}
        return _take(request, new_form(sent(request), initial=initial), party)
    if not (upload := _upload_asked_for(request)):
        return redirect("import")
    if not (sheet := filled_sheet_in(bytes(upload.data), book, switches)):
        return redirect("import_preview", upload.pk)
    # What has no field on the page would be gone once the page is sent.
    for note in sheet.notes:
        if note.is_left_out:
            sheet.keep(label_of(book, note.field), note.message)
    form = new_form(sheet.typed, earlier_notes=sheet.notes)
    return _page(request, form, party=party, file_name=upload.name, own=_own(request, form))


def _upload_asked_for(request: HttpRequest) -> Upload | None:
    try:
        return held_upload(request, UUID(request.GET["upload"]))
    except ValueError:
        raise Http404 from None


def _own(request: HttpRequest, form: TranscriptForm) -> Character | None:
    """Return the visitor's character that this is a sheet of, and have the form tell of them."""
    if not (form.is_valid() and form.result and is_transcribed(form.result.record.build)):
        return None
    versions = own_versions(request, bundle_from(form.result, form.typed))
    # A form that is sent twice finds the character that it made the first time.
    made = intent_of(request).new_id if versions and is_committing(request) else None
    if not versions or any(version.pk == made for version in versions):
        return None
    form.earlier_notes += (FieldNote("name", _ALREADY_HERE),)
    return versions[0]


def _take(request: HttpRequest, form: TranscriptForm, party: Party | None) -> HttpResponse:
    own = _own(request, form)
    if not is_committing(request):
        return _page(request, form, party=party, own=own)
    if form.is_valid() and form.is_accepted and form.result:
        intent, bundle = intent_of(request), bundle_from(form.result, form.typed)
        if "update" in request.POST and own:
            upload = hold_for_preview(request, "a sheet on paper", write_character(bundle))
            return redirect(reverse("import_changes", args=[upload.pk, 0], query={"to": own.pk}))
        # If the name was changed since Update was offered, nobody is made in its place.
        if "update" not in request.POST:
            with suppress(AlreadyDone), refusals_shown_on(form):
                made = store_transcribed(intent, bundle, party)
                joined = f", and has joined {party}" if party else ""
                messages.success(request, f"{made} has come in from paper{joined}.")
            if not form.errors:
                return redirect("sheet", intent.new_id)
    return _page(request, form, UNPROCESSABLE, party=party, own=own)


def _page(
    request: HttpRequest, form: TranscriptForm, status: int = 200, **context: Any
) -> HttpResponse:
    form.show_problems()
    context |= {"form": form, "house_rules": form.switches.house_rules()}
    return render(request, "transcribing/page.html", context, status=status)
