"""The party at a glance."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.party import skill_grid
from characters.engine.sheet import Sheet
from characters.models import Character
from characters.queries.keepsakes import journal_entries, portrait_revisions
from characters.queries.parties import drafts_of, player_names, roster, switches_of
from characters.queries.reviews import sent_back
from characters.queries.table import scene_of
from characters.views.keeping.journal import JOURNAL_PAGE
from characters.views.parties.frame import render_party_tab


@dataclass(frozen=True)
class Row:
    character: Character
    sheet: Sheet
    player: str
    # Whether this visitor may open the whole sheet, and so its portrait.
    is_open: bool
    portrait: str | None
    is_sent_back: bool


@require_safe
def screen(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    party, records = seat.party, roster(seat.party)
    players = player_names(party)
    readable = {c for c in records if seat.is_gm or c.owner_id == seat.user_id}
    portraits, returned, drafts = portrait_revisions(readable), sent_back(party), drafts_of(party)
    rows = [
        Row(
            c,
            record.sheet,
            players.get(c.owner_id, ""),
            is_open=c in readable,
            portrait=portraits.get(c.pk),
            is_sent_back=c in readable and c.pk in returned,
        )
        for c, record in records.items()
    ]
    return render_party_tab(
        request,
        seat,
        "screen",
        rows=rows,
        drafts=[(draft, players.get(draft.owner_id, "")) for draft in drafts],
        needs_one=not (seat.is_gm or readable or any(d.owner_id == seat.user_id for d in drafts)),
        fight=scene_of(party.pk).fight,
        grid=skill_grid([row.sheet for row in rows]),
        house_rules=switches_of(party).house_rules(),
    )


@require_safe
def journal(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    writer = access.shared_journal(seat, character_id)
    pages = Paginator(journal_entries(writer).reverse(), JOURNAL_PAGE)
    page = pages.get_page(request.GET.get("page"))
    return render_party_tab(request, seat, "journal", writer=writer, page=page)
