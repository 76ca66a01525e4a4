"""These views export characters as files, an archive or Markdown, and serve the file's schema."""

from io import BytesIO
from tempfile import TemporaryFile

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from characters import access
from characters.files.archives import IN_PARTS, is_past_limits
from characters.files.eda.layout import published_schema
from characters.files.eda.text import as_markdown
from characters.files.tidying import Schema
from characters.games import export_all, file_of
from characters.operations.acting import Refusal
from characters.queries.keepsakes import journal_entries
from characters.queries.records import record_of
from eda_site.pages import render_panel


@require_safe
def export(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    context = {"character": character, "has_journal": journal_entries(character).exists()}
    return render_panel(request, "files/export.html", context)


@require_safe
def character_file(request: HttpRequest, character_id: str) -> FileResponse:
    character = access.character_own(request, character_id)
    name, content = file_of(character, journal=request.GET.get("journal") != "no")
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)


@require_safe
def everyone(request: HttpRequest) -> FileResponse:
    characters = access.own_characters(request).order_by("created_at")
    if not characters:
        raise Refusal("You have no characters to export yet.")
    archive = TemporaryFile()  # noqa: SIM115 - the response closes it once it is sent
    export_all(characters, archive)
    if is_past_limits(archive):
        messages.warning(request, f"Your archive is too large to import at once. {IN_PARTS}")
    archive.seek(0)
    name = f"eda-characters-{timezone.localdate()}.zip"
    return FileResponse(archive, as_attachment=True, filename=name, content_type="application/zip")


@require_safe
def markdown(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_read(request, character_id)
    context = {"character": character, "markdown": as_markdown(record_of(character).sheet)}
    return render_panel(request, "files/markdown.html", context)


@require_safe
@cache_control(public=True, max_age=60 * 60)
def schema(request: HttpRequest) -> HttpResponse:
    return send_schema(published_schema())


def send_schema(schema: Schema) -> HttpResponse:
    """Send a schema to any origin, so that an editor in a browser can check a file against it."""
    return JsonResponse(
        schema,
        content_type="application/schema+json",
        headers={"Access-Control-Allow-Origin": "*"},
        json_dumps_params={"indent": 2},
    )
