"""These views show the table and its log to every member of a party."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.combat.combats import TURNS
from characters.engine.dice import DIFFICULTIES
from characters.engine.table.rounds import XP_AWARDS
from characters.engine.table.tracker import Tracker
from characters.queries.encounters import encounters_in_play
from characters.queries.play_log import log_page, party_actions, party_log, read_actions, read_log
from characters.queries.table import LOG_FILTERS, table_of
from characters.views.parties.frame import render_party_tab

RECENT_LINES = 10
LOG_PAGE = 40


@require_safe
def table(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    table = table_of(seat.party)
    injuries = (injury for injury in table.book.injuries.values() if not injury.retired)
    latest = party_actions(seat.party, with_secrets=seat.is_gm)[:RECENT_LINES]
    return render_party_tab(
        request,
        seat,
        "table",
        view=Tracker(table, with_secrets=seat.is_gm),
        here=request.path,
        encounters=encounters_in_play(seat.party, table.scene) if seat.is_gm else None,
        own=set(seat.party.characters.filter(owner=seat.user_id).values_list("pk", flat=True)),
        log=read_actions(latest, with_secrets=seat.is_gm),
        turns=TURNS,
        xp_awards=XP_AWARDS,
        difficulties=DIFFICULTIES,
        injuries=sorted(injuries, key=lambda injury: injury.first_roll),
    )


@require_safe
def log(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    only, number = request.GET.get("only", ""), request.GET.get("page")
    if only in LOG_FILTERS:
        # A filter looks for single rolls, so nothing is folded.
        lines = party_log(seat.party, with_secrets=seat.is_gm).filter(LOG_FILTERS[only])
        page = log_page(lines, number, LOG_PAGE)
        shown = read_log(page)
    else:
        page = log_page(party_actions(seat.party, with_secrets=seat.is_gm), number, LOG_PAGE)
        shown = read_actions(page, with_secrets=seat.is_gm)
    return render_party_tab(
        request,
        seat,
        "log",
        page=page,
        log=shown,
        filters=LOG_FILTERS,
        only=only if only in LOG_FILTERS else "",
    )
