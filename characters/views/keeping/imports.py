"""These views import a file in two steps: it is sent, then shown before any of it is saved."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters import access
from characters.engine.words import counted
from characters.files.writing import file_name
from characters.forms.uploads import ImportForm
from characters.games import GAMES
from characters.importing import import_upload, read_upload
from characters.models import Upload
from characters.operations.acting import Refusal
from characters.operations.uploads import release_upload
from characters.queries.cards import BINNED
from characters.views.keeping.uploads import held_upload, hold_for_preview
from characters.views.posting import get_or_post, intent_of, refusals_shown_on, status_of
from characters.views.transcribing import open_to_correct


@get_or_post
def choose_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_shown_on(form):
            file = form.cleaned_data["file"]
            if correcting := open_to_correct(request, file.name, data := file.read()):
                return correcting
            list(read_upload(file.name, data, only=()))
            return redirect("import_preview", hold_for_preview(request, file.name, data).pk)
    return render(request, "files/import.html", {"form": form}, status=status_of(form))


@get_or_post
def look_over(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    if not (upload := held_upload(request, upload_id)):
        return redirect("home")
    if request.method == "POST":
        return _save(request, upload)
    candidates = list(read_upload(upload.name, bytes(upload.data)))
    names = set(access.own_characters(request).exclude(BINNED).values_list("name", flat=True))
    context = {
        "upload": upload,
        "candidates": candidates,
        "readable": sum(not candidate.error for candidate in candidates),
        "names": names,
        "file_names": {file_name(name, game) for name in names for game in GAMES},
    }
    return render(request, "files/preview.html", context)


def _save(request: HttpRequest, upload: Upload) -> HttpResponse:
    progress = import_upload(intent_of(request), upload, set(request.POST.getlist("take")))
    for candidate in progress.unreadable:
        messages.error(request, f"{candidate.file_name} cannot be imported. {candidate.error}")
    if progress.remaining:
        return render(request, "files/progress.html", {"upload": upload, "progress": progress})
    if not (characters := progress.imported):
        raise Refusal("Tick at least one character to import.")
    release_upload(upload)
    if len(characters) > 1:
        messages.success(request, f"Imported {counted(len(characters), 'character')}.")
        return redirect("home")
    messages.success(request, f"Imported {characters[0]}.")
    return redirect("sheet", characters[0].pk)
