"""These views start a character from a concept, alone or in a party."""

from contextlib import suppress
from random import Random

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.concepts import nearest_concepts
from characters.engine.planning.goals import plan_of
from characters.files.eda.recipes import concepts
from characters.models import Party
from characters.operations import quick_start as operations
from characters.operations.acting import AlreadyDone
from characters.queries.parties import switches_of
from characters.views.paper import warm_later
from characters.views.posting import get_or_post, intent_of
from characters.views.printing import sheet_document
from eda_site.pages import render_panel
from rules.loading import current_rulebook
from rules.packs import pack_revision_of
from rules.search import LONGEST_QUERY
from rules.switches import Switches


@require_safe
def concept_list(request: HttpRequest, party_id: str = "") -> HttpResponse:
    search = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    nearest = nearest_concepts(concepts(), search)
    context = {
        "party": _party(request, party_id),
        "search": search,
        "nearest": nearest,
        "others": [concept for concept in concepts() if concept not in nearest],
    }
    return render(request, "quick_start/concepts.html", context)


@get_or_post
def concept(request: HttpRequest, slug: str, party_id: str = "") -> HttpResponse:
    party = _party(request, party_id)
    if not (wanted := next((one for one in concepts() if one.slug == slug), None)):
        raise Http404
    if request.method != "POST":
        book = pack_revision_of(party.pk).rulebook() if party else current_rulebook()
        record = operations.concept_start(wanted, book, switches_of(party) if party else Switches())
        plan = plan_of(record.build, record.state)
        context = {"concept": wanted, "party": party, "sheet": record.sheet, "plan": plan}
        return render_panel(request, "quick_start/concept.html", context)
    intent, as_draft = intent_of(request), "change" in request.POST
    with suppress(AlreadyDone):
        made = operations.take_concept(intent, wanted, Random(), party=party, as_draft=as_draft)
        if not as_draft:
            warm_later(request, made.pk, sheet_document)
            messages.success(request, f"{made} is yours, and ready for the road.")
    return redirect("lineage" if as_draft else "sheet", intent.new_id)


def _party(request: HttpRequest, party_id: str) -> Party | None:
    return access.party_read(request, party_id).party if party_id else None
