from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.files.portraits import MEDIA_TYPE
from characters.forms.uploads import PortraitForm
from characters.models import Character
from characters.operations.portraits import remove_portrait, restore_portrait, set_portrait
from characters.queries.keepsakes import has_removed_portrait, portrait_of, portrait_revision
from characters.views.asking import get_or_post, intent_of, refusals_shown_on, status_of
from eda_site.pages import go_back, render_panel, way_back

YEAR = 365 * 24 * 60 * 60


@require_safe
@cache_control(private=True, max_age=YEAR, immutable=True)
def picture(request: HttpRequest, character_id: str, revision: str) -> HttpResponse:
    """A new portrait has a new address, so a browser can keep this one for good."""
    character = access.character_read(request, character_id, access.ANY_GAME)
    if revision != portrait_revision(character) or not (jpeg := portrait_of(character)):
        raise Http404
    return HttpResponse(jpeg, content_type=MEDIA_TYPE)


@get_or_post
def portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    form = PortraitForm(request.POST, request.FILES) if request.method == "POST" else PortraitForm()
    if form.is_valid():
        with refusals_shown_on(form):
            set_portrait(character, intent_of(request), form.cleaned_data["picture"].read())
            messages.success(request, f"{character} has a new portrait.")
            return _done(request, character)
    context = {
        "character": character,
        "form": form,
        "portrait": portrait_revision(character),
        "was_removed": has_removed_portrait(character),
        "back": way_back(request, ""),
    }
    return render_panel(request, "keeping/portrait.html", context, status_of(form))


@require_POST
def remove(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    remove_portrait(character, intent_of(request))
    undo = reverse("portrait", args=[character.pk])
    messages.success(request, "The portrait is removed.", extra_tags=undo)
    return _done(request, character)


@require_POST
def restore(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    restore_portrait(character, intent_of(request))
    messages.success(request, "The portrait is back.")
    return _done(request, character)


def _done(request: HttpRequest, character: Character) -> HttpResponse:
    return go_back(request, reverse("sheet", args=[character.pk]))
