"""These views turn a share link on and off in any game, and serve its portrait."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.files.portraits import MEDIA_TYPE, cropped
from characters.models import ShareLink
from characters.operations import sharing
from characters.queries.keepsakes import portrait_and_crop
from characters.views.posting import get_or_post, intent_of
from eda_site.pages import is_in_panel, render_panel


@get_or_post
def share(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    if request.method == "POST":
        change = sharing.share if "on" in request.POST else sharing.stop_sharing
        change(character, intent_of(request))
        if not is_in_panel(request):
            return redirect("share", character.pk)
    link = ShareLink.objects.filter(character=character).first()
    path = reverse("shared", args=[link.secret]) if link else None
    return render_panel(request, "sharing/share.html", {"character": character, "path": path})


@require_safe
def portrait(request: HttpRequest, secret: str) -> HttpResponse:
    jpeg, crop = portrait_and_crop(access.shared_character(secret, access.ANY_GAME))
    if not jpeg:
        raise Http404
    return HttpResponse(cropped(jpeg, crop), content_type=MEDIA_TYPE)
