"""These views make a character in one click: rolled, or ready-made."""

from contextlib import suppress
from random import Random
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine.homebrew import not_on_offer, rules_change
from characters.engine.record import Record
from characters.files.eda.ready_made import ready_mades
from characters.files.eda.recipes import recipes
from characters.models import Character, Party
from characters.operations import quick_start as operations
from characters.operations.acting import AlreadyDone
from characters.queries.homebrew import under_switches
from characters.queries.parties import switches_of
from characters.queries.records import record_of
from characters.views.paper import warm_later
from characters.views.posting import get_or_post, intent_of
from characters.views.printing import sheet_document
from eda_site.pages import render_panel
from rules.book import Rulebook
from rules.loading import current_rulebook
from rules.packs import pack_revision_of


def roll_context(request: HttpRequest, character: Character) -> dict[str, Any]:
    """Another roll is offered only while the draft is as the dice left it."""
    if request.GET.get("rolled") != str(character.revision):
        return {}
    return steering_context(record_of(character).build.book, request.GET)


def steering_context(book: Rulebook, asked: QueryDict) -> dict[str, Any]:
    heritages = [heritage for heritage in book.heritages.values() if not heritage.retired]
    steering, roles = _steering(asked), recipes().roles
    wanted = next((role for role in roles if role.slug == steering["role"]), None)
    return {"steering": steering, "roles": roles, "wanted_role": wanted, "heritages": heritages}


@require_POST
def quick_start(request: HttpRequest) -> HttpResponse:
    intent = intent_of(request)
    with suppress(AlreadyDone):
        made = operations.quick_start(intent, Random(), **_steering(request.POST))
        return redirect(_address_of_roll(request, made))
    return redirect("review", intent.new_id)


@require_POST
def quick_start_in(request: HttpRequest, party_id: str) -> HttpResponse:
    party, intent = access.party_read(request, party_id).party, intent_of(request)
    with suppress(AlreadyDone):
        made = operations.quick_start_in(party, intent, Random(), **_steering(request.POST))
        return redirect(_address_of_roll(request, made))
    return redirect("review", intent.new_id)


@require_POST
def roll_again(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    rolled, steering = request.POST.get("rolled", ""), _steering(request.POST)
    made = operations.roll_again(character, intent_of(request), Random(), rolled, **steering)
    return redirect(_address_of_roll(request, made))


@require_safe
def ready_made_list(request: HttpRequest) -> HttpResponse:
    context = {"ready_mades": ready_mades(current_rulebook())}
    return render(request, "quick_start/ready_mades.html", context)


@get_or_post
def ready_made(request: HttpRequest, heritage: str) -> HttpResponse:
    record = ready_mades(current_rulebook()).get(heritage)
    if not record:
        raise Http404
    if request.method != "POST":
        return render_panel(request, "quick_start/ready_made.html", {"sheet": record.sheet})
    intent, as_draft = intent_of(request), "change" in request.POST
    with suppress(AlreadyDone):
        made = operations.take_ready_made(intent, heritage, as_draft=as_draft)
        if not as_draft:
            warm_later(request, made.pk, sheet_document)
            messages.success(request, f"{made} is yours, and ready for the road.")
    return redirect("review" if as_draft else "sheet", intent.new_id)


@get_or_post
def ready_made_in(request: HttpRequest, party_id: str, heritage: str) -> HttpResponse:
    party = access.party_read(request, party_id).party
    if not (record := ready_mades_for(party).get(heritage)):
        raise access.Gone("That ready-made character is not on offer in this party.")
    if request.method != "POST":
        context = {"sheet": record.sheet, "party": party}
        return render_panel(request, "quick_start/ready_made.html", context)
    intent, as_draft = intent_of(request), "change" in request.POST
    with suppress(AlreadyDone):
        made = operations.take_ready_made_in(party, intent, heritage, as_draft=as_draft)
        messages.success(request, f"{made} is yours, and has joined {party}.")
    is_draft = access.character_write(request, intent.new_id).is_draft
    return redirect("review" if is_draft else "sheet", intent.new_id)


def ready_mades_for(party: Party) -> dict[str, Record]:
    """Return them as they would start in the party, less any that has what it does without."""
    pack_revision, switches = pack_revision_of(party.pk), switches_of(party)
    moved = {
        slug: rules_change(record, pack_revision.book, pack_revision.pack, is_draft=True).after
        for slug, record in ready_mades(current_rulebook()).items()
    }
    return {
        slug: under_switches(record, switches, is_draft=True)
        for slug, record in moved.items()
        if not not_on_offer(record)
    }


def _steering(sent: QueryDict) -> dict[str, str]:
    return {name: sent.get(name, "") for name in ("heritage", "role")}


def _address_of_roll(request: HttpRequest, character: Character) -> str:
    steered = {name: slug for name, slug in _steering(request.POST).items() if slug}
    query = steered | {"rolled": str(character.revision)}
    return reverse("review", args=[character.pk], query=query)
