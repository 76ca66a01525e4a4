"""These views make and undo a GM's awards and exceptions."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.preview import preview
from characters.forms.awards import AdjustForm, GrantForm, PartyAwardForm
from characters.models import Party
from characters.operations.acting import AlreadyDone, refuse_repeat
from characters.operations.parties.awards import allow_own_awards, award, undo_award
from characters.queries.awards import PartyAward, award_keys, party_awards, undo_previews
from characters.queries.parties import GMS_NPC, characters_of, name_in_party, roster_names
from characters.queries.records import record_of
from characters.views.parties.frame import render_party_panel, render_party_tab
from characters.views.posting import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
    status_of,
)
from eda_site.pages import UNPROCESSABLE, go_back, render_panel
from rules.packs import pack_revision_of

AWARDS_PAGE = 15
EXCEPTIONS = {"grant": GrantForm, "adjust": AdjustForm}


@get_or_post
def awards(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    party, characters = seat.party, roster_names(seat.party)
    npcs = dict(characters_of(party).filter(GMS_NPC).values_list("pk", "name"))
    form = PartyAwardForm(sent(request), characters, pack_revision_of(party.pk).rulebook(), npcs)
    # A repeat is told so even if someone has joined since, or the GM would award it again.
    if form.is_bound and party_awards(party, [intent_of(request).key]):
        raise AlreadyDone
    if form.is_valid():
        with refusals_shown_on(form):
            given = award(party, intent_of(request), form.cleaned_data["to"], form.entries())
            announce(request, party, given)
            return redirect("party_awards", party_id)
    keys = list(dict.fromkeys(award_keys(party)))
    page = Paginator(keys, AWARDS_PAGE).get_page(request.GET.get("page"))
    context = {
        "characters": characters | npcs,
        "page": page,
        "party_awards": party_awards(party, list(page)),
    }
    return render_party_tab(request, seat, "awards", status_of(form), form=form, **context)


@get_or_post
def undo(request: HttpRequest, party_id: str, key: UUID) -> HttpResponse:
    seat = access.party_run(request, party_id)
    if not (found := party_awards(seat.party, [key])):
        raise access.Gone("Nobody who got that is still in the party.")
    if request.method != "POST":
        previews = undo_previews(seat.party, found[0])
        is_refused = any(shown.reasons for _, shown in previews)
        return render_party_panel(
            request, seat, "undo_award", award=found[0], previews=previews, is_refused=is_refused
        )
    undone = undo_award(seat.party, intent_of(request), key)
    messages.success(request, f"Undone for {undone.names}: {undone.told}.")
    return go_back(request, reverse("party_awards", args=[party_id]))


@require_POST
def own_awards(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_run(request, party_id).party
    allow_own_awards(party, intent_of(request), allowed=request.POST.get("allowed") == "yes")
    return redirect("party_awards", party_id)


@get_or_post
def exception(request: HttpRequest, party_id: str, character_id: str, kind: str) -> HttpResponse:
    party = (seat := access.party_run(request, party_id)).party
    character = access.party_character(seat, character_id)
    posted = request.method == "POST"
    form = EXCEPTIONS[kind](record_of(character), request.POST, bound=posted)
    committing = is_committing(request)
    if committing:
        refuse_repeat(character, intent_of(request))
    if committing and form.is_valid():
        with refusals_shown_on(form):
            given = award(party, intent_of(request), [character.pk], form.entries())
            announce(request, party, given)
            return go_back(request, reverse("party_review", args=[party_id]))
    context = {
        "party": party,
        "form": form,
        "told_of": name_in_party(character),
        "preview": preview(form.record, form.entries()) if form.is_valid() else None,
        "is_live": not committing,
    }
    return render_panel(
        request, "party/exception.html", context, UNPROCESSABLE if committing else 200
    )


def announce(request: HttpRequest, party: Party, given: PartyAward) -> None:
    undo = reverse("party_undo_award", args=[party.pk, given.key])
    messages.success(request, f"{given.names}: {given.told}.", extra_tags=undo)
