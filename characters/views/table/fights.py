"""These views list a party's fights for its GM, and send any of them as a fight file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.play.moves import IllegalMove
from characters.engine.table.scene import FIGHT
from characters.files.eda.fight_writing import write_fight
from characters.files.writing import file_stem
from characters.queries.fights import first_lines
from characters.queries.play_log import log_page
from characters.queries.table import scene_of
from eda_site.pages import render_panel

_PAGE = 20


@require_safe
def fights(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    page = log_page(first_lines(party), request.GET.get("page"), _PAGE)
    context = {
        "party": party,
        "page": page,
        "fights": [(line, line.change.after[str(FIGHT)]["name"]) for line in page],
        "is_running": bool(scene_of(party.pk).fight),
    }
    return render_panel(request, "table/fights.html", context)


@require_safe
def download(request: HttpRequest, party_id: str, line_id: int | None = None) -> HttpResponse:
    party = access.party_run(request, party_id).party
    try:
        content = write_fight(party, line_id)
    except IllegalMove as reason:
        raise Http404(str(reason)) from reason
    name = f"{file_stem(f'{party} fight')}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(content, content_type="application/json", headers=headers)
