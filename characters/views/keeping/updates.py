"""These views show what a file or a filled-in PDF would change, take it, and undo it."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from characters import access
from characters.files.dossier import BaseBundle
from characters.files.night import ImportAnswers
from characters.forms.updating import answers_in
from characters.games import UPDATERS, updater_for
from characters.importing import import_as_new, read_upload, same_characters, upload_intent
from characters.models import Character, Update, Upload
from characters.operations.acting import Refusal
from characters.operations.updating import preview_update, undo_update, update_character
from characters.operations.uploads import release_upload
from characters.views.keeping.uploads import held_upload
from characters.views.posting import get_or_post, intent_of, is_committing, refusals_shown_on, sent
from eda_site.pages import UNPROCESSABLE, go_back, render_panel

# This stands in place of a character's id, to ask for a new one.
NEW = "new"


def own_versions(request: HttpRequest, bundle: BaseBundle) -> list[Character]:
    return same_characters(request.user, bundle) if request.user.is_authenticated else []


@get_or_post
def compare(request: HttpRequest, upload_id: UUID, place: int) -> HttpResponse:
    if not (upload := held_upload(request, upload_id)):
        return redirect("home")
    candidates = list(read_upload(upload.name, bytes(upload.data), {str(place)}))
    if place >= len(candidates):
        raise Http404
    source, bundle = candidates[place].file_name, candidates[place].dossier
    if not bundle:
        raise Refusal(f"{source} cannot be imported.", candidates[place].error)
    versions, is_alone = own_versions(request, bundle), len(candidates) == 1
    character = _chosen(request, versions)
    answers = answers_in(sent(request), bundle, afresh="afresh" in request.GET)
    # The fields depend on the file, so this form only carries refusals.
    form = forms.Form(sent(request))
    if is_committing(request):
        with refusals_shown_on(form):
            done = _take(request, upload, place, bundle, character, answers, source)
            if not is_alone:
                return redirect("import_preview", upload.pk)
            release_upload(upload)
            return redirect("sheet", done.pk)
    context = {
        "upload": upload,
        "source": source,
        "is_alone": is_alone,
        "bundle": bundle,
        "ours": character,
        "others": [other for other in versions if other != character],
        "preview": preview_update(updater_for(bundle), character, bundle, answers),
        "answers": answers,
        "form": form,
    }
    return render(
        request, "files/update.html", context, status=UNPROCESSABLE if form.errors else 200
    )


def _chosen(request: HttpRequest, versions: list[Character]) -> Character | None:
    """A form names the character that it showed, so that no other is ever changed by it."""
    wanted = request.POST.getlist("to") or request.GET.getlist("to")
    if NEW in wanted or not (wanted or versions):
        return None
    if found := next((c for c in versions if not wanted or c.pk in wanted), None):
        return found
    raise access.Gone("That character is no longer here. Choose the file again.")


def _take(
    request: HttpRequest,
    upload: Upload,
    place: int,
    bundle: BaseBundle,
    character: Character | None,
    answers: ImportAnswers,
    source: str,
) -> Character:
    intent = intent_of(request)
    if not character:
        character = import_as_new(upload_intent(intent, upload), place, bundle, answers, source)
        messages.success(request, f"Imported {character}.")
        return character
    update = update_character(updater_for(bundle), character, intent, bundle, answers, source)
    undo = reverse("undo_update", args=[character.pk, update.pk])
    messages.success(request, f"Updated {update.character}.", extra_tags=undo)
    return character


@get_or_post
def undo(request: HttpRequest, character_id: str, update_id: int) -> HttpResponse:
    character = access.character_own(request, character_id)
    update = get_object_or_404(Update, character=character, pk=update_id)
    if request.method != "POST":
        context = {"character": character, "update": update}
        return render_panel(request, "files/undo_update.html", context)
    undo_update(UPDATERS[character.game], update, intent_of(request))
    messages.success(request, f"The {'update' if update.source else 'night'} is undone.")
    return go_back(request, reverse("sheet", args=[character.pk]))
