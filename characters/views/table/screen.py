"""These views show the table and its log to every member of a party."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.dice import DIFFICULTIES
from characters.engine.table.rounds import XP_AWARDS
from characters.engine.table.scene import TURNS
from characters.engine.table.tracker import Tracker
from characters.queries.encounters import encounters_in_play
from characters.queries.play_log import log_page, party_log, read_log
from characters.queries.table import LOG_FILTERS, table_of
from characters.views.parties.frame import render_party_tab

RECENT_LINES = 10
LOG_PAGE = 40


@require_safe
def table(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    table = table_of(seat.party)
    injuries = (injury for injury in table.book.injuries.values() if not injury.retired)
    return render_party_tab(
        request,
        seat,
        "table",
        view=Tracker(table, with_secrets=seat.is_gm),
        here=request.path,
        encounters=encounters_in_play(seat.party, table.scene) if seat.is_gm else None,
        own=set(seat.party.characters.filter(owner=seat.user_id).values_list("pk", flat=True)),
        log=read_log(party_log(seat.party, with_secrets=seat.is_gm)[:RECENT_LINES]),
        turns=TURNS,
        xp_awards=XP_AWARDS,
        difficulties=DIFFICULTIES,
        injuries=sorted(injuries, key=lambda injury: injury.first_roll),
    )


@require_safe
def log(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    lines, only = party_log(seat.party, with_secrets=seat.is_gm), request.GET.get("only", "")
    shown = lines.filter(LOG_FILTERS[only]) if only in LOG_FILTERS else lines
    page = log_page(shown, request.GET.get("page"), LOG_PAGE)
    return render_party_tab(
        request,
        seat,
        "log",
        page=page,
        log=read_log(page),
        filters=LOG_FILTERS,
        only=only if only in LOG_FILTERS else "",
    )
