"""These views export a pack, and import one after showing what it would change."""

from functools import partial
from io import BytesIO
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters import access
from characters.files.eda.homebrew import SharedPack, read_pack, write_pack
from characters.files.errors import Unreadable
from characters.files.writing import file_stem
from characters.forms.homebrew.importing import PackImportForm
from characters.forms.uploads import PackForm
from characters.operations.acting import Refusal
from characters.operations.homebrew import edit_pack
from characters.operations.pack_editor import PackEditor
from characters.operations.uploads import release_upload
from characters.queries.parties import switches_of
from characters.views.homebrew.frame import gm_and_pack, preview, render_page
from characters.views.keeping.uploads import held_upload, hold_for_preview
from characters.views.posting import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
    status_of,
)
from rules.book import Rulebook
from rules.homebrew import Pack, find_rule, key_of
from rules.merging import conflicts
from rules.packs import pack_revision_of


@require_safe
def export(request: HttpRequest, party_id: str) -> FileResponse:
    seat, pack_revision = (
        access.party_run(request, party_id, binned=True),
        pack_revision_of(party_id),
    )
    data = write_pack(SharedPack(seat.party.name, switches_of(seat.party), pack_revision.pack))
    name = f"{file_stem(seat.party.name)}.eda-pack.json"
    return FileResponse(BytesIO(data), as_attachment=True, filename=name)


@get_or_post
def choose_file(request: HttpRequest, party_id: str) -> HttpResponse:
    seat, pack_revision = gm_and_pack(request, party_id)
    form = PackForm(request.POST, request.FILES) if request.method == "POST" else PackForm()
    if form.is_valid():
        with refusals_shown_on(form):
            file = form.cleaned_data["file"]
            _read(file.name, data := file.read(), pack_revision.book)
            return redirect("pack_preview", party_id, hold_for_preview(request, file.name, data).pk)
    return render_page(request, seat, "import", status_of(form), form=form)


@get_or_post
def preview_import(request: HttpRequest, party_id: str, upload_id: UUID) -> HttpResponse:
    seat, pack_revision = gm_and_pack(request, party_id)
    if not (upload := held_upload(request, upload_id)):
        return redirect("homebrew", party_id)
    shared = _read(upload.name, bytes(upload.data), pack_revision.book)
    found = conflicts(pack_revision.book, pack_revision.pack, shared.pack)
    form = PackImportForm(sent(request), found, switches_of(seat.party), shared.switches)
    edit = partial(PackEditor.import_pack, pack=shared.pack, chosen=form.resolutions())
    if is_committing(request) and form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            edit_pack(seat.party, intent_of(request), edit, form.switches())
            release_upload(upload)
            messages.success(request, f"Imported {shared.name or upload.name}.")
            return redirect("homebrew", party_id)
    context = preview(seat, pack_revision, edit, form.switches())
    context |= _additions(
        pack_revision.book, pack_revision.pack, context.get("pack", pack_revision.pack)
    )
    context |= {"form": form, "upload": upload, "shared": shared}
    return render_page(request, seat, "pack", status_of(form), **context)


def _additions(book: Rulebook, old: Pack, new: Pack) -> dict[str, Any]:
    """Return the entries that the import adds, and the book entries that it hides."""
    added = (rule for key, rule in new.by_key.items() if key not in old.by_key)
    return {
        "new": [rule for rule in added if rule.retired or not find_rule(book, key_of(rule))],
        "hidden": [find_rule(book, key) for key in sorted(new.hidden - old.hidden)],
    }


def _read(name: str, data: bytes, book: Rulebook) -> SharedPack:
    try:
        return read_pack(data, book)
    except Unreadable as error:
        raise Refusal(f"{name} cannot be imported.", str(error)) from error
