"""This view pays for a service, from a character's purse or from their party's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from characters import access
from characters.engine.entries import Coin
from characters.engine.money import format_coin
from characters.forms.stash import ServiceForm
from characters.operations.history import record_entries
from characters.operations.parties import stash as transfers
from characters.queries.stash import stash_of
from characters.views.parties.stash import announce_transfer
from characters.views.posting import get_or_post, intent_of, is_committing, refusals_shown_on, sent
from characters.views.sheet import character_context
from eda_site.pages import UNPROCESSABLE, go_back, render_panel


@get_or_post
def pay(request: HttpRequest, character_id: str, slug: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    context, party = character_context(character), character.party
    service = context["record"].build.book.items.get(slug)
    if not service or not service.service:
        raise access.Gone("That service is not on offer.")
    purses = {"own": context["sheet"].copper} | ({"party": stash_of(party).copper} if party else {})
    form, gear = ServiceForm(sent(request), service, purses), reverse("gear", args=[character.pk])
    if (committing := is_committing(request)) and form.is_valid():
        with refusals_shown_on(form):
            intent = intent_of(request)
            if party and form.cleaned_data["purse"] == "party":
                line = transfers.spend(party, intent, form.told, copper=form.price)
                return announce_transfer(request, party, line, gear)
            written = record_entries(character, intent, [Coin(copper=-form.price, note=form.told)])
            entry = {"entry": len(written.build.entries) - 1}
            address = reverse("propose", args=[character.pk, "undo"], query=entry)
            told = f"Paid {format_coin(form.price)} for {form.told}."
            messages.success(request, told, extra_tags=address)
            return go_back(request, gear)
    context |= {"form": form, "is_live": not committing, "is_priced": not form.errors}
    return render_panel(
        request, "character/pay.html", context, UNPROCESSABLE if committing else 200
    )
