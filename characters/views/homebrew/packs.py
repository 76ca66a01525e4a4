"""The pack file, out and in. What one holds is shown before any of it is taken."""

from dataclasses import asdict
from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters.files.eda.homebrew import SharedPack, read_pack, write_pack
from characters.files.errors import Unreadable
from characters.files.writing import file_stem
from characters.forms.uploads import PackForm
from characters.operations.acting import Refusal
from characters.operations.homebrew import take_in
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.uploads import release_upload
from characters.queries.parties import switches_of
from characters.views.asking import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    status_of,
)
from characters.views.homebrew.frame import brewer, consequences, render_page
from characters.views.keeping.waiting import send_ahead, sent_ahead
from characters.views.parties.house_rules import switched
from rules.book import Rulebook
from rules.homebrew import find_rule


@require_safe
def export(request: HttpRequest, party_id: str) -> FileResponse:
    seat, edition = brewer(request, party_id)
    data = write_pack(SharedPack(seat.party.name, switches_of(seat.party), edition.pack))
    name = f"{file_stem(seat.party.name)}.eda-pack.json"
    return FileResponse(BytesIO(data), as_attachment=True, filename=name)


@get_or_post
def choose_file(request: HttpRequest, party_id: str) -> HttpResponse:
    seat, edition = brewer(request, party_id)
    form = PackForm(request.POST, request.FILES) if request.method == "POST" else PackForm()
    if form.is_valid():
        with refusals_shown_on(form):
            file = form.cleaned_data["file"]
            _read(file.name, data := file.read(), edition.book)
            return redirect("pack_preview", party_id, send_ahead(request, file.name, data).pk)
    return render_page(request, seat, "import", status_of(form), form=form)


@get_or_post
def look_over(request: HttpRequest, party_id: str, upload_id: UUID) -> HttpResponse:
    seat, edition = brewer(request, party_id)
    if not (upload := sent_ahead(request, upload_id)):
        return redirect("homebrew", party_id)
    shared = _read(upload.name, bytes(upload.data), edition.book)
    ticked = set(request.POST.getlist("take")) if request.method == "POST" else {"switches"}
    if is_committing(request):
        with transaction.atomic():
            intent = intent_of(request)
            take_in(seat.party, intent, shared.pack, replacing="differing" in ticked)
            if "switches" in ticked:
                set_house_rules(seat.party, intent, asdict(shared.switches))
            release_upload(upload)
        messages.success(request, f"Imported {shared.name or upload.name}.")
        return redirect("homebrew", party_id)
    new, differing = edition.pack.compared(shared.pack)
    hidden = [
        rule
        for key in sorted(shared.pack.hidden - edition.pack.hidden)
        if (rule := find_rule(edition.book, key))
    ]
    pack = edition.pack.joined(shared.pack, replacing="differing" in ticked)
    changing = [*new, *hidden, *(differing if "differing" in ticked else ())]
    context = consequences(seat, edition, pack, changing)
    if shared.switches != switches_of(seat.party):
        context |= {"other_switches": True, "switched": switched(seat.party, shared.switches)}
    context |= {"new": new, "differing": differing, "hidden": hidden, "ticked": ticked}
    return render_page(request, seat, "pack", upload=upload, shared=shared, **context)


def _read(name: str, data: bytes, book: Rulebook) -> SharedPack:
    try:
        return read_pack(data, book)
    except Unreadable as error:
        raise Refusal(f"{name} cannot be imported.", str(error)) from error
