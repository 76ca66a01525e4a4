"""This one view previews and then writes every change to a character's history."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters import access
from characters.engine.preview import preview
from characters.engine.telling import tell
from characters.engine.worth.purchases import are_known, purchases_in
from characters.engine.worth.weighing import outlook_of
from characters.forms import advancing, revising, talents, trading, worth
from characters.forms.night import NightForm
from characters.forms.proposal import Proposal
from characters.models import Character
from characters.operations.acting import refuse_repeat
from characters.operations.history import WrittenEntries, record_entries
from characters.operations.night import barred_from_each, record_night
from characters.queries.records import record_of
from characters.views.posting import get_or_post, intent_of, is_committing, refusals_shown_on
from characters.views.sheet import character_context
from eda_site.pages import UNPROCESSABLE, render_panel, way_back

PROPOSALS: dict[str, type[Proposal]] = {
    "award": advancing.AwardForm,
    "learn": advancing.LearnForm,
    "choose": advancing.ChooseForm,
    "unlock": advancing.UnlockForm,
    "train": advancing.TrainForm,
    "raise": advancing.RaiseForm,
    "fumble": advancing.FumbleForm,
    "night": NightForm,
    "route": talents.RouteForm,
    "way": worth.WayForm,
    "coin": trading.CoinForm,
    "buy": trading.BuyForm,
    "gain": trading.GainForm,
    "sell": trading.SellForm,
    "use": trading.UseForm,
    "drop": trading.DropForm,
    "custom": trading.CustomItemForm,
    "undo": revising.UndoForm,
    "rechoose": revising.RechooseForm,
}


@get_or_post
def propose(request: HttpRequest, character_id: str, kind: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    if kind not in PROPOSALS:
        raise Http404
    if character.is_draft:
        return redirect("review", character.pk)
    sent = request.method == "POST"
    form = PROPOSALS[kind](record_of(character), request.POST if sent else request.GET, bound=sent)
    committing = is_committing(request)
    if committing:
        # A repeat is told so, even where the first sending has made this one invalid.
        refuse_repeat(character, intent_of(request))
    if committing and form.is_valid():
        with refusals_shown_on(form):
            return _commit(request, character, form)
    return _show(request, character, form, UNPROCESSABLE if committing else 200)


def _commit(request: HttpRequest, character: Character, form: Proposal) -> HttpResponse:
    intent = intent_of(request)
    if isinstance(form, NightForm):
        update = record_night(character, intent, form.night())
        told, undo = "The night is recorded", reverse("undo_update", args=[character.pk, update.pk])
    else:
        written = record_entries(character, intent, form.entries(), form.differences())
        entries = [quote.entry for quote in written.quotes]
        told = "; ".join(tell(written.build, entry) for entry in entries) or "Saved"
        undo = _undo_address(character, written)
    messages.success(request, f"{told}.", extra_tags=undo)
    return redirect(way_back(request, reverse(form.home, args=[character.pk])))


def _undo_address(character: Character, written: WrittenEntries) -> str:
    """Entries that were written together are undone together."""
    count, end = len(written.quotes), len(written.build.entries)
    undoable = all(map(written.build.can_undo, range(end - count, end)))
    if not (count and undoable):
        return ""
    query = {"entry": end - count} | ({"through": end - 1} if count > 1 else {})
    return reverse("propose", args=[character.pk, "undo"], query=query)


def _show(request: HttpRequest, character: Character, form: Proposal, status: int) -> HttpResponse:
    judged = form if form.is_bound else form.as_if_sent()
    context = character_context(character) | {"form": form}
    if judged.is_valid():
        shown = preview(form.record, judged.entries(), judged.differences())
        barred = barred_from_each(character, form.build, judged.entries())
        reasons = [*shown.reasons, *judged.remedies()] if shown.reasons else []
        context["preview"] = replace(shown, reasons=barred or reasons)
        if are_known(form.build, purchases := purchases_in(judged.entries())):
            context["outlook"] = outlook_of(form.record, purchases)
    # While someone is still typing, an empty field is not yet a mistake.
    context["is_live"] = status == 200 and "HX-Request" in request.headers
    return render_panel(request, form.template, context, status)
