"""The party at a glance."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.queries.gathering import gathering_of
from characters.queries.keepsakes import journal_entries
from characters.queries.parties import switches_of
from characters.views.keeping.journal import JOURNAL_PAGE
from characters.views.parties.frame import render_party_tab


@require_safe
def screen(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    gathering = gathering_of(seat.party)
    glances, drafts = gathering.glances, gathering.drafts
    owners = {glance.owner_id for glance in glances} | {draft.owner_id for draft, _ in drafts}
    return render_party_tab(
        request,
        seat,
        "screen",
        rows=[(glance, seat.is_gm or glance.owner_id == seat.user_id) for glance in glances],
        names=tuple(glance.name for glance in glances),
        drafts=drafts,
        needs_one=not seat.is_gm and seat.user_id not in owners,
        fight=gathering.fight,
        grid=gathering.grid,
        house_rules=switches_of(seat.party).house_rules(),
    )


@require_safe
def journal(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    writer = access.shared_journal(seat, character_id)
    pages = Paginator(journal_entries(writer).reverse(), JOURNAL_PAGE)
    page = pages.get_page(request.GET.get("page"))
    return render_party_tab(request, seat, "journal", writer=writer, page=page)
