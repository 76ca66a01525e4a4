"""These views serve the installed app, and the copies that its service worker keeps."""

from functools import cache
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from rjsmin import jsmin

from characters import access
from characters.engine.fingerprints import fingerprint
from characters.forms.journal import EditJournalEntryForm, JournalEntryForm
from characters.models import Character
from characters.queries.keepsakes import journal_entries
from characters.queries.parties import switches_of
from characters.views.play.context import board_context
from characters.views.sheet import character_context
from eda_site import paths
from eda_site.hosting.joining import LIBRARIES
from eda_site.hosting.static_files import is_served
from rules.loading import current_rulebook
from rules.packs import pack_revisions
from rules.reference.chapters import RulesInForce
from rules.reference.whole import homebrew_part, parts_of
from rules.switches import Switches

MOST_COPIES = 20
MOST_JOURNAL_ENTRIES = 10
INK = "#221b17"
WORKER = paths.STATIC / "js" / "service-worker.js"
# What the copies load. A font for another script is in the browser's own cache once it was shown.
ASSETS = (
    "*.svg",
    *(f"css/{name}.css" for name in ("site", "fonts", "base", "parts", "sheet")),
    *(f"css/{name}.css" for name in ("play", "marrow", "keeping", "offline")),
    "fonts/*-latin-[0-9]*.woff2",
    "js/*.js",
)
UNUSED_ASSETS = {"js/crop.js", "js/service-worker.js"}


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
@gzip_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the root, since it controls only the addresses below its own."""
    return HttpResponse(jsmin(WORKER.read_bytes()), content_type="text/javascript")


@require_safe
def copies(request: HttpRequest) -> HttpResponse:
    """List every address that the device should keep. One that has changed has a new query."""
    characters = list(_cached_characters(request))
    parties = dict(access.seats(request).values_list("party", "party__game"))
    games = {character.game for character in characters} | set(parties.values())
    # Nothing is fetched for a newcomer, nor by a worker that outlives the clearing of its device.
    if not games:
        return JsonResponse({"addresses": []})
    assets = _assets()
    packs = pack_revisions([None, *parties])

    def address(route: str, shown: object, *args: str) -> str:
        return reverse(route, args=args, query={"v": fingerprint(_release(), assets, shown)})

    # The date is how a change to a party's rules reaches a character who has not changed.
    today = timezone.now().date()
    pages = [address("offline_sheet", (today, c.revision), c.pk) for c in characters]
    names = sorted((character.pk, character.name) for character in characters)
    pages.append(address("offline", (today, names, sorted(games))))
    if "eda" in games:
        revisions = sorted({(pack.book_revision, pack.revision) for pack in packs.values()})
        pages.append(address("offline_rules", revisions))
    if "marrow" in games:
        pages.append(address("marrow_offline_rules", None))
    # The worker fetches in this order, so that it never holds a page without its styles.
    return JsonResponse({"addresses": assets + pages})


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    characters = sorted(_cached_characters(request), key=lambda one: str(one).casefold())
    games = {*(c.game for c in characters), *(seat.party.game for seat in access.seats(request))}
    return render_copy(request, "index", characters=characters, games=games)


@require_safe
def sheet_copy(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if character.is_draft:
        raise Http404
    context = board_context(character)
    context |= character_context(character, context["record"])
    context |= {
        "page": Paginator(journal_entries(character).reverse(), MOST_JOURNAL_ENTRIES).page(1),
        "form": JournalEntryForm(initial={"date": timezone.localdate()}),
        "edit_form": EditJournalEntryForm(),
    }
    return render_copy(request, "sheet", **context)


@require_safe
def rules_copy(request: HttpRequest) -> HttpResponse:
    """Show the whole of Eda's rules, after the homebrew of the visitor's parties."""
    parties = [seat.party for seat in access.seats(request) if seat.party.game == "eda"]
    packs = pack_revisions(party.pk for party in parties)
    homebrew = [
        homebrew_part(f"Homebrew of {party}", RulesInForce(pack.rulebook(), switches_of(party)))
        for party in parties
        if (pack := packs[party.pk]).slug
    ]
    book = parts_of(RulesInForce(current_rulebook(), Switches()))
    parts = [part for part in (*homebrew, *book) if part.articles]
    return render_copy(
        request,
        "rules",
        title="The rules of Eda",
        parts=parts,
        live=reverse("rules"),
        rules_root="#",
    )


def render_copy(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    # The worker fetches a copy unseen, so only the reply to a change may use up messages.
    messages = {} if "HX-Request" in request.headers else {"messages": ()}
    return render(request, f"offline/{name}.html", context | messages)


def _cached_characters(request: HttpRequest) -> QuerySet[Character]:
    in_play = access.own_characters(request).filter(
        finished_at__isnull=False, retired_at=None, binned_at=None
    )
    return in_play.order_by("-changed_at")[:MOST_COPIES]


@cache
def _assets() -> list[str]:
    found = (path for pattern in ASSETS for path in paths.STATIC.glob(pattern))
    names = {path.relative_to(paths.STATIC).as_posix() for path in found}
    wanted = *LIBRARIES, *sorted(names - UNUSED_ASSETS)
    return [static(name) for name in wanted if is_served(name)]


@cache
def _release() -> str:
    """Return a value that changes with any upgrade of the templates or of the rules' text."""
    files = sorted([*paths.TEMPLATES.rglob("*.html"), *paths.FIXTURES.rglob("*.yaml")])
    return fingerprint(*(file.read_bytes() for file in files))
