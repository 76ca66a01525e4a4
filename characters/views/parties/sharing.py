"""These views let a player share items, coin and the journal with the party."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.awards import GiftForm
from characters.operations.acting import refuse_repeat
from characters.operations.parties import gifts, joining
from characters.queries.parties import roster_names
from characters.views.posting import get_or_post, intent_of, refusals_shown_on, sent, status_of
from characters.views.sheet import character_context
from eda_site.pages import go_back, render_panel


@get_or_post
def give(request: HttpRequest, character_id: str) -> HttpResponse:
    giver = access.character_write(request, character_id)
    others = roster_names(giver.party) if giver.party else {}
    others.pop(giver.pk, None)
    context = character_context(giver)
    form = GiftForm(sent(request), context["sheet"], others, request.GET.get("item", ""))
    if form.is_bound:
        # A repeat is told so, even where the first sending gave away the last one.
        refuse_repeat(giver, intent_of(request))
    if giver.party and form.is_valid():
        with refusals_shown_on(form):
            gift = gifts.Gift(**form.cleaned_data)
            receiver = gifts.give(giver.party, giver, intent_of(request), gift)
            messages.success(request, f"Given to {others[receiver.pk]}.")
            return go_back(request, reverse("gear", args=[giver.pk]))
    context |= {"form": form, "others": others}
    return render_panel(request, "party/give.html", context, status_of(form))


@require_POST
def share_journal(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    joining.share_journal(character, intent_of(request), shared=request.POST.get("shared") == "yes")
    return redirect("journal", character.pk)
