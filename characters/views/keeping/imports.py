"""An import in two steps: a file is sent, and what it holds is shown before any is saved."""

from collections.abc import Container
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters import access
from characters.engine.words import counted
from characters.files.errors import Unreadable
from characters.files.importing import Finding, findings_in
from characters.forms.uploads import ImportForm
from characters.games import import_dossiers, read_any
from characters.models import Upload
from characters.operations.acting import Refusal
from characters.operations.uploads import release_upload
from characters.queries.cards import BINNED
from characters.views.asking import get_or_post, intent_of, refusals_shown_on, status_of
from characters.views.keeping.waiting import send_ahead, sent_ahead
from rules.loading import current_rulebook


@get_or_post
def choose_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_shown_on(form):
            file = form.cleaned_data["file"]
            _findings(file.name, data := file.read(), only=())
            return redirect("import_preview", send_ahead(request, file.name, data).pk)
    return render(request, "files/import.html", {"form": form}, status=status_of(form))


@get_or_post
def look_over(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    if not (upload := sent_ahead(request, upload_id)):
        return redirect("home")
    if request.method == "POST":
        return _save(request, upload)
    findings = _findings(upload.name, bytes(upload.data))
    context = {
        "upload": upload,
        "findings": findings,
        "readable": sum(bool(finding.dossier) for finding in findings),
        "names": set(access.own_characters(request).exclude(BINNED).values_list("name", flat=True)),
    }
    return render(request, "files/preview.html", context)


def _save(request: HttpRequest, upload: Upload) -> HttpResponse:
    ticked = set(request.POST.getlist("take"))
    findings = _findings(upload.name, bytes(upload.data), ticked)
    dossiers = {n: f.dossier for n, f in enumerate(findings) if f.dossier and str(n) in ticked}
    characters = import_dossiers(intent_of(request), dossiers)
    release_upload(upload)
    if len(characters) > 1:
        messages.success(request, f"Imported {counted(len(characters), 'character')}.")
        return redirect("home")
    messages.success(request, f"Imported {characters[0]}.")
    return redirect("sheet", characters[0].pk)


def _findings(name: str, data: bytes, only: Container[str] | None = None) -> list[Finding]:
    try:
        return findings_in(name, data, partial(read_any, book=current_rulebook()), only)
    except Unreadable as error:
        raise Refusal(f"{name} cannot be imported.", str(error)) from error
