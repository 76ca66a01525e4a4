"""These views list a party's encounters, and show, change, copy and delete one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine.encounters.groups import MOST_ENEMIES, summary
from characters.engine.encounters.starting import living
from characters.engine.stash.loot import read_loot
from characters.forms.encounters import EncounterForm, NewEncounterForm
from characters.operations.parties import encounters as operations
from characters.queries.encounters import encounters_in_play, encounters_of, find_groups, groups_of
from characters.queries.parties import roster_names
from characters.queries.table import scene_of, table_of
from characters.views.encounters.frame import address_of, back_to, encounter_run
from characters.views.encounters.odds import odds_context
from characters.views.parties.frame import render_party_panel, render_party_tab
from characters.views.posting import (
    clashes_shown_on,
    get_or_post,
    intent_of,
    refusals_shown_on,
    sent,
    status_of,
)
from rules.packs import pack_revision_of

_ENCOUNTERS_PAGE = 12


@get_or_post
def encounter_list(request: HttpRequest, party_id: str) -> HttpResponse:
    party = (seat := access.party_run(request, party_id)).party
    form = NewEncounterForm(sent(request))
    if form.is_valid():
        with refusals_shown_on(form):
            made = operations.prepare(party, intent_of(request), form.cleaned_data["name"])
            return redirect(address_of(made))
    deleted = encounters_of(party).exclude(deleted_at=None).order_by("-deleted_at")
    is_bin, scene = "deleted" in request.GET, scene_of(party.pk)
    rows = deleted if is_bin else encounters_of(party).filter(deleted_at=None)
    page = Paginator(rows, _ENCOUNTERS_PAGE).get_page(request.GET.get("page"))
    return render_party_tab(
        request,
        seat,
        "encounters",
        status_of(form),
        form=form,
        page=page,
        listed=[(encounter, summary(groups_of(encounter))) for encounter in page],
        is_bin=is_bin,
        deleted=deleted.count(),
        fight=scene.fight,
        running=encounters_in_play(party, scene).running,
    )


@require_safe
def show(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    table, groups = table_of(seat.party), find_groups(seat.party, groups_of(encounter))
    return render_party_tab(
        request,
        seat,
        "encounter",
        encounter=encounter,
        groups=groups,
        has_enemies=any(found.creature for found in groups),
        most=MOST_ENEMIES,
        loot=encounter.loot and read_loot(table.book, encounter.loot),
        records=living(table),
        fight=table.scene.fight,
        running=encounters_in_play(seat.party, table.scene).running,
        **odds_context(request, encounter, table, groups),
    )


@get_or_post
def edit(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    form = EncounterForm(sent(request), pack_revision_of(party_id).rulebook(), encounter)
    if form.is_valid():
        with clashes_shown_on(form):
            intent = intent_of(request)
            operations.edit(seat.party, intent, encounter_id, form.seen, form.typed, form.changes)
            return back_to(request, encounter)
    return render_party_panel(
        request, seat, "encounters/edit", status_of(form), form=form, encounter=encounter
    )


@require_POST
def set_present(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    changes = {
        who: is_there
        for name, is_there in (("present", True), ("absent", False))
        if (who := request.POST.get(name, "")) in roster_names(seat.party)
    }
    operations.set_present(seat.party, intent_of(request), encounter_id, changes)
    return back_to(request, encounter)


@require_POST
def copy(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    made = operations.copy(seat.party, intent_of(request), encounter_id)
    messages.success(request, f"This is a copy of {encounter}.")
    return redirect(address_of(made))


@require_POST
def delete(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    operations.set_deleted(seat.party, intent_of(request), encounter_id, deleted=True)
    undo = address_of(encounter, "encounter_restore")
    messages.success(request, f"{encounter} is deleted.", extra_tags=undo)
    return redirect("party_encounters", party_id)


@get_or_post
def restore(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    if request.method != "POST":
        return render_party_panel(request, seat, "encounters/restore", encounter=encounter)
    operations.set_deleted(seat.party, intent_of(request), encounter_id, deleted=False)
    messages.success(request, f"{encounter} is back.")
    return redirect(address_of(encounter))
