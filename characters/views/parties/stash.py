"""These views show a party's stash, and move things and coin through it."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.forms.stash import ClaimForm, GoodsForm, LootForm, SpendForm, SplitForm
from characters.models import Member, Party
from characters.operations.acting import Intent, Refusal
from characters.operations.parties import stash as transfers
from characters.queries.encounters import with_loot_waiting
from characters.queries.parties import roster_names
from characters.queries.records import record_of
from characters.queries.stash import StashLine, own_in_play, stash_lines, stash_of
from characters.views.parties.frame import render_party_panel, render_party_tab
from characters.views.posting import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
    status_of,
)
from eda_site.pages import UNPROCESSABLE, go_back
from rules.packs import pack_revision_of

_HISTORY_PAGE = 8
_STACKS_SHOWN = 30
_ENCOUNTERS_SHOWN = 8
_LONGEST_MESSAGE = 120


@require_safe
def stash(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_read(request, party_id)
    party, own, contents = seat.party, _own_names(seat), stash_of(seat.party)
    rows = party.stash_transfers.order_by("-pk")
    page = Paginator(rows, _HISTORY_PAGE).get_page(request.GET.get("page"))
    stacks = contents.stacks
    shown = stacks if "all" in request.GET else stacks[:_STACKS_SHOWN]
    context: dict[str, Any] = {
        "copper": contents.copper,
        "stacks": [(stack, stack.thing.definition(contents.book)) for stack in shown],
        "more": len(stacks) - len(shown),
        "own": own,
        "chosen": _chosen(request, own),
        "page": page,
        "lines": [(line, line.may_undo(seat, own)) for line in stash_lines(party, page)],
    }
    return render_party_tab(request, seat, "stash", **context)


@get_or_post
def loot(request: HttpRequest, party_id: str) -> HttpResponse:
    party = (seat := access.party_run(request, party_id)).party
    form = LootForm(sent(request), pack_revision_of(party.pk).rulebook())

    def write(intent: Intent) -> StashLine:
        return transfers.drop_loot(party, intent, **form.cleaned_data)

    waiting = with_loot_waiting(party)[:_ENCOUNTERS_SHOWN]
    return _panel(request, seat, "loot", form, write, waiting=waiting)


@require_POST
def claim_one(request: HttpRequest, party_id: str) -> HttpResponse:
    party = access.party_read(request, party_id).party
    # No id has a NUL, which PostgreSQL would refuse to look for.
    character, thing = (request.POST.get(k, "").replace("\0", "") for k in ("character", "thing"))
    line = transfers.claim(party, intent_of(request), character, thing=thing)
    return announce_transfer(request, party, line)


@get_or_post
def claim(request: HttpRequest, party_id: str) -> HttpResponse:
    party = (seat := access.party_read(request, party_id)).party
    own, thing = _own_names(seat), request.GET.get("thing", "")
    form = ClaimForm(sent(request), thing, own, _chosen(request, own))

    def write(intent: Intent) -> StashLine:
        return transfers.claim(party, intent, thing=thing, **form.cleaned_data)

    return _panel(request, seat, "claim", form, write, own=own, **_at_stake(party, thing))


@get_or_post
def spend(request: HttpRequest, party_id: str) -> HttpResponse:
    party = (seat := access.party_read(request, party_id)).party
    form = SpendForm(sent(request), thing := request.GET.get("thing", ""))

    def write(intent: Intent) -> StashLine:
        return transfers.spend(party, intent, thing=thing, **form.cleaned_data)

    return _panel(request, seat, "spend", form, write, **_at_stake(party, thing))


@get_or_post
def put_in(request: HttpRequest, party_id: str) -> HttpResponse:
    party = (seat := access.party_read(request, party_id)).party
    # Another of the player's characters never stands in for the one that the link named.
    own = own_in_play(seat)
    giver = next((c for c in own if request.GET.get("as", c.pk) == c.pk), None)
    if not giver:
        raise Refusal(f"That takes a character of your own who is in play in {party}.")
    sheet = record_of(giver).sheet
    gear = [owned for owned in sheet.gear if not owned.item.service]
    form = GoodsForm(sent(request), gear, request.GET.get("item", ""))

    def write(intent: Intent) -> StashLine:
        return transfers.put_in(party, intent, giver.pk, **form.cleaned_data)

    return _panel(request, seat, "put_in", form, write, giver=giver, purse=sheet.copper)


@get_or_post
def split(request: HttpRequest, party_id: str) -> HttpResponse:
    party = (seat := access.party_read(request, party_id)).party
    form = SplitForm(sent(request), roster_names(party), stash_of(party).copper)
    return _panel(
        request, seat, "split", form, lambda i: transfers.split_coin(party, i, **form.cleaned_data)
    )


@get_or_post
def undo(request: HttpRequest, party_id: str, key: UUID) -> HttpResponse:
    party = (seat := access.party_read(request, party_id)).party
    if not (found := stash_lines(party, party.stash_transfers.filter(key=key))):
        raise access.Gone("That is not in this stash's history.")
    form = forms.Form(sent(request))
    if form.is_valid():
        with refusals_shown_on(form):
            line = transfers.undo_transfer(party, intent_of(request), key)
            messages.success(request, Truncator(f"Undone: {line.told}.").chars(_LONGEST_MESSAGE))
            return go_back(request, reverse("party_stash", args=[party_id]))
    return render_party_panel(
        request, seat, "stash/undo", status_of(form), form=form, line=found[0]
    )


def _panel(
    request: HttpRequest,
    seat: Member,
    name: str,
    form: forms.Form,
    write: Callable[[Intent], StashLine],
    **context: Any,
) -> HttpResponse:
    """Show or preview a transfer's form, or write it."""
    if committing := is_committing(request):
        # A repeat is told so, even where the first sending has made this one invalid.
        transfers.refuse_repeated_transfer(seat.party, intent_of(request))
    if form.is_valid() and committing:
        with refusals_shown_on(form):
            return announce_transfer(request, seat.party, write(intent_of(request)))
    context |= {"form": form, "is_live": not committing}
    status = UNPROCESSABLE if committing else 200
    return render_party_panel(request, seat, f"stash/{name}", status, **context)


def announce_transfer(
    request: HttpRequest, party: Party, line: StashLine, home: str = ""
) -> HttpResponse:
    address = reverse("party_undo_transfer", args=[party.pk, line.key])
    messages.success(
        request, Truncator(f"{line.told}.").chars(_LONGEST_MESSAGE), extra_tags=address
    )
    return go_back(request, home or reverse("party_stash", args=[party.pk]))


def _own_names(seat: Member) -> dict[str, str]:
    own = set(own_in_play(seat).values_list("pk", flat=True))
    return {pk: name for pk, name in roster_names(seat.party).items() if pk in own}


def _chosen(request: HttpRequest, own: dict[str, str]) -> str:
    asked = request.GET.get("as", "")
    return asked if asked in own else next(iter(own), "")


def _at_stake(party: Party, thing: str) -> dict[str, Any]:
    """Describe the thing with this id, or else the purse."""
    contents = stash_of(party)
    if not thing:
        return {"purse": contents.copper}
    if not (found := contents.things.get(thing)):
        raise access.Gone("That is no longer in the stash.")
    return {"thing": found, "item": found.definition(contents.book), "held": contents.held[thing]}
