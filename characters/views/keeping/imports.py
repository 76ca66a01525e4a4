"""These views import a file in two steps: it is sent, then shown before any of it is saved."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst

from characters import access
from characters.engine.words import counted, listed
from characters.files.importing import ImportCandidate
from characters.files.night import ImportAnswers
from characters.files.writing import file_name
from characters.forms.uploads import ImportForm
from characters.games import GAMES, updater_for
from characters.importing import import_upload, read_upload
from characters.models import Upload
from characters.operations.acting import Refusal
from characters.operations.updating import UpdatePreview, preview_update
from characters.operations.uploads import release_upload
from characters.queries.cards import BINNED
from characters.queries.updates import latest_updates
from characters.views.keeping.updates import NEW, own_versions
from characters.views.keeping.uploads import held_upload, hold_for_preview
from characters.views.posting import get_or_post, intent_of, refusals_shown_on, status_of
from characters.views.transcribing import open_to_correct

# A character that one already has gets a choice, named for its place in the upload.
_CHOICE = "choice-"


@get_or_post
def choose_file(request: HttpRequest, party_id: str = "") -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    party = access.party_read(request, party_id).party if party_id else None
    if form.is_valid():
        with refusals_shown_on(form):
            file = form.cleaned_data["file"]
            if correcting := open_to_correct(request, file.name, data := file.read(), party):
                return correcting
            list(read_upload(file.name, data, only=()))
            return redirect("import_preview", hold_for_preview(request, file.name, data).pk)
    context = {
        "form": form,
        "party": party,
        "updates": latest_updates(access.own_characters(request)),
    }
    return render(request, "files/import.html", context, status=status_of(form))


@get_or_post
def look_over(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    if not (upload := held_upload(request, upload_id)):
        return redirect("home")
    if request.method == "POST":
        return _save(request, upload)
    candidates = read_upload(upload.name, bytes(upload.data))
    found = [_compared(request, candidate) for candidate in candidates]
    if len(found) == 1 and (preview := found[0][1]) and (preview.updater or preview.changes):
        return redirect("import_changes", upload.pk, 0)
    names = set(access.own_characters(request).exclude(BINNED).values_list("name", flat=True))
    context = {
        "upload": upload,
        "found": found,
        "readable": sum(not candidate.error for candidate, _ in found),
        "names": names,
        "file_names": {file_name(name, game) for name in names for game in GAMES},
    }
    return render(request, "files/preview.html", context)


def _compared(
    request: HttpRequest, candidate: ImportCandidate
) -> tuple[ImportCandidate, UpdatePreview | None]:
    if not (bundle := candidate.dossier):
        return candidate, None
    character = next(iter(own_versions(request, bundle)), None)
    try:
        return candidate, preview_update(updater_for(bundle), character, bundle, ImportAnswers())
    except Refusal as refusal:
        return ImportCandidate(candidate.file_name, error=str(refusal)), None


def _save(request: HttpRequest, upload: Upload) -> HttpResponse:
    chosen = {
        name.removeprefix(_CHOICE): str(value)
        for name, value in request.POST.items()
        if name.startswith(_CHOICE) and value
    }
    ticked = {*request.POST.getlist("take"), *(p for p, to in chosen.items() if to == NEW)}
    updating = {place: to for place, to in chosen.items() if to != NEW}
    progress = import_upload(intent_of(request), upload, ticked, updating)
    for candidate in progress.unreadable:
        messages.error(request, f"{candidate.file_name} cannot be imported. {candidate.error}")
    for warning in progress.warnings:
        messages.warning(request, warning)
    if progress.remaining:
        choices = {place: updating.get(str(place), NEW) for place in progress.remaining}
        context = {"upload": upload, "progress": progress, "choices": choices}
        return render(request, "files/progress.html", context)
    done = {"imported": progress.imported, "updated": progress.updated}
    if not (characters := [*progress.imported, *progress.updated]):
        raise Refusal("Tick at least one character to import.")
    release_upload(upload)
    is_one = len(characters) == 1
    told = (
        f"{verb} {these[0] if is_one else counted(len(these), 'character')}"
        for verb, these in done.items()
        if these
    )
    messages.success(request, f"{capfirst(listed(told))}.")
    if progress.updated:
        # That page lists each update with its Undo.
        return redirect("import")
    return redirect("sheet", characters[0].pk) if is_one else redirect("home")
