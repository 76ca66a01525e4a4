"""These views show a party's screen, and the journals that are shared with it."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.models import Party
from characters.queries.game_sessions import game_sessions_of, text_of
from characters.queries.gathering import cached_overview
from characters.queries.keepsakes import journal_entries
from characters.queries.parties import name_in_party, switches_of
from characters.queries.recaps import cached_recap
from characters.views.keeping.journal import JOURNAL_PAGE
from characters.views.parties.frame import render_party_tab


@require_safe
def screen(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    overview = cached_overview(seat.party, with_grid=request.GET.get("skills") == "all")
    summaries, drafts = overview.characters, overview.drafts
    owners = {summary.owner_id for summary in summaries} | {draft.owner_id for draft, _ in drafts}
    named = tuple(each.name + each.epitaph for each in (*summaries, *overview.fallen))
    return render_party_tab(
        request,
        seat,
        "screen",
        rows=[(summary, seat.is_gm or summary.owner_id == seat.user_id) for summary in summaries],
        fallen=[(dead, seat.is_gm or dead.owner_id == seat.user_id) for dead in overview.fallen],
        npcs=overview.npcs if seat.is_gm else [],
        heirs=overview.heirs_awaiting_xp if seat.is_gm else {},
        unreviewed=overview.unreviewed,
        names=overview.columns,
        drafts=drafts,
        needs_one=not seat.is_gm and seat.user_id not in owners,
        fight=overview.fight,
        grid=overview.grid,
        trained=overview.trained,
        untrained=overview.untrained,
        house_rules=switches_of(seat.party).house_rules(),
        **_latest_sessions(seat.party, named),
    )


def _latest_sessions(party: Party, names: tuple[str, ...]) -> dict[str, Any]:
    """Return the running game session, and the players' recap of the last that ended."""
    latest = game_sessions_of(party)[:2]
    ended = next((session for session in latest if session.end), None)
    return {
        "running": next((session for session in latest if not session.end), None),
        "titles": [(session.pk, session.title, session.end) for session in latest],
        "session": ended,
        "text": text_of(ended) if ended else "",
        "recap": cached_recap(party, ended, names) if ended else (),
    }


@require_safe
def journal(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    writer = access.shared_journal(seat, character_id)
    pages = Paginator(journal_entries(writer).reverse(), JOURNAL_PAGE)
    page = pages.get_page(request.GET.get("page"))
    return render_party_tab(request, seat, "journal", writer=name_in_party(writer), page=page)
