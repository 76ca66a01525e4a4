"""These views serve the installed app, and the sheets that its service worker caches."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.fingerprints import fingerprint
from characters.models import Character
from characters.views.sheet import character_context
from eda_site import paths

MOST_COPIES = 20
INK = "#221b17"
ASSETS = ("icon.svg", "css/fonts.css", "css/base.css", "css/parts.css", "css/sheet.css")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "Eda Character Builder",
        "short_name": "Eda",
        "id": reverse("home"),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": INK,
        "theme_color": INK,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the root, since it controls only the addresses below its own."""
    script = (paths.STATIC / "js" / "service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def copies(request: HttpRequest) -> HttpResponse:
    """List every address that the device should cache. One that has changed has a new query."""
    if not request.user.is_authenticated:
        # The worker may outlive the clearing of its device, and must not fill it again.
        return JsonResponse({"addresses": []})
    fonts = sorted(f"fonts/{font.name}" for font in paths.STATIC.glob("fonts/*.woff2"))
    assets = [static(name) for name in (*ASSETS, *fonts)]
    # The date is how a change to the rules reaches a character who has not changed.
    version = f"{timezone.now().date()}{assets}"
    revisions = dict(_cached_characters(request).values_list("pk", "revision"))
    pages = [
        reverse("offline_sheet", args=[pk], query={"v": fingerprint(version, revision)})
        for pk, revision in revisions.items()
    ]
    pages.append(reverse("offline", query={"v": fingerprint(version, revisions)}))
    return JsonResponse({"addresses": pages + assets})


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/index.html", {"characters": _cached_characters(request)})


@require_safe
def sheet_copy(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if character.is_draft:
        raise Http404
    return render(request, "offline/sheet.html", character_context(character))


def _cached_characters(request: HttpRequest) -> QuerySet[Character]:
    in_play = access.own_characters(request).filter(
        game="eda", finished_at__isnull=False, retired_at=None, binned_at=None
    )
    return in_play.order_by("-changed_at")[:MOST_COPIES]
