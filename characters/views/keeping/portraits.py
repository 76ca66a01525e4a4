"""These views send a character's portrait, and let its owner set, crop and remove it."""

from dataclasses import asdict

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_cookie

from characters import access
from characters.files.portraits import MEDIA_TYPE, cropped, size_of
from characters.forms.portraits import CropForm
from characters.forms.uploads import PortraitForm
from characters.models import Character
from characters.operations.portraits import (
    crop_portrait,
    remove_portrait,
    restore_portrait,
    set_portrait,
)
from characters.queries.keepsakes import current_portrait, has_removed_portrait
from characters.views.posting import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
    status_of,
)
from eda_site.pages import go_back, render_panel, way_back

_CACHED_SECONDS = 12 * 60 * 60


@require_safe
@vary_on_cookie
def picture(
    request: HttpRequest, character_id: str, revision: str, whole: bool = True
) -> HttpResponse:
    """A new picture or crop has a new address, so the service worker can keep this one for good.

    Plain HTTP has no worker, so there the browser's own cache keeps it. Signing out does not clear
    that, but it gives the picture only to a request with the same session's cookie.
    """
    shown = current_portrait(access.character_read(request, character_id, access.ANY_GAME))
    if not shown or shown.revision != revision:
        raise Http404
    jpeg = bytes(shown.jpeg)
    response = HttpResponse(jpeg if whole else cropped(jpeg, shown.crop), content_type=MEDIA_TYPE)
    keeping = {"no_store": True} if settings.HTTPS else {"max_age": _CACHED_SECONDS}
    patch_cache_control(response, private=True, **keeping)
    return response


@get_or_post
def portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    form = PortraitForm(request.POST, request.FILES) if request.method == "POST" else PortraitForm()
    if form.is_valid():
        with refusals_shown_on(form):
            set_portrait(character, intent_of(request), form.cleaned_data["picture"].read())
            messages.success(request, f"{character} has a new portrait. Select it to crop it.")
            return _done(request, character)
    return _panel(request, character, form)


@get_or_post
def crop(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    form = CropForm(sent(request))
    if form.is_valid() and is_committing(request):
        crop_portrait(character, intent_of(request), form.crop(), form.cleaned_data["seen"])
        messages.success(request, "The crop is saved.")
        return _done(request, character)
    return _panel(request, character, PortraitForm(), form if form.is_bound else None)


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


def _panel(
    request: HttpRequest,
    character: Character,
    form: PortraitForm,
    sent_crop: CropForm | None = None,
) -> HttpResponse:
    context = {"character": character, "form": form, "back": way_back(request, "")}
    if shown := current_portrait(character):
        chosen = sent_crop.crop() if sent_crop and sent_crop.is_valid() else shown.crop
        width, height = size_of(bytes(shown.jpeg))
        left, top, side = chosen.square(width, height)
        context |= {
            "portrait": shown.revision,
            "crop_form": sent_crop or CropForm(initial=asdict(chosen) | {"seen": shown.revision}),
            "width": width,
            "height": height,
            "left": left,
            "top": top,
            "side": side,
        }
    else:
        context["was_removed"] = has_removed_portrait(character)
    return render_panel(request, "keeping/portrait.html", context, status_of(sent_crop or form))


def _done(request: HttpRequest, character: Character) -> HttpResponse:
    return go_back(request, reverse("sheet", args=[character.pk]))
