"""These views let the owner and the GM move gauges and roll."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import access
from characters.marrow.engine.gauge_changes import GaugeChange, How
from characters.marrow.engine.sheet import COUNTERS
from characters.marrow.forms import GaugeForm, RollForm
from characters.marrow.operations import playing
from characters.marrow.queries import last_roll_of, left_without, losses_by, sheet_of
from characters.operations.acting import Refusal
from characters.views.posting import (
    IncompletePost,
    get_or_post,
    intent_of,
    refusals_shown_on,
    sent,
    status_of,
)
from eda_site.pages import go_back, render_panel

_STEPS: dict[str, How] = {"-": "lose", "+": "gain"}


@require_POST
def tap(request: HttpRequest, character_id: str) -> HttpResponse:
    """Move a gauge by one. The button gives the way and the gauge, as "-hp" does."""
    character = access.character_read(request, character_id, "marrow")
    name = request.POST.get("tap", "")
    if name[:1] not in _STEPS or name[1:] not in COUNTERS:
        raise IncompletePost
    playing.change_gauge(character, intent_of(request), name[1:], GaugeChange(_STEPS[name[0]], 1))
    return go_back(request, reverse("sheet", args=[character.pk]))


@get_or_post
def move_gauge(request: HttpRequest, character_id: str, gauge: str) -> HttpResponse:
    character = access.character_read(request, character_id, "marrow")
    if not (found := sheet_of(character).gauges.get(gauge)):
        raise access.Gone("That is no longer on the sheet.")
    form = GaugeForm(sent(request))
    if form.is_valid():
        intent, change = intent_of(request), form.change()
        before = playing.change_gauge(character, intent, gauge, change)
        after = change.applied_to(before)
        # One step is sooner taken back by the opposite tap, and needs no message in the way.
        if abs(after - before.left) > 1:
            undo = reverse("marrow_undo_gauge", args=[character.pk, intent.key])
            messages.success(request, f"{before.name}: {before.left} → {after}.", extra_tags=undo)
        return go_back(request, reverse("sheet", args=[character.pk]))
    context = {"character": character, "gauge": found, "form": form}
    return render_panel(request, "marrow/gauge.html", context, status_of(form))


@get_or_post
def undo_gauge(request: HttpRequest, character_id: str, key: UUID) -> HttpResponse:
    character = access.character_read(request, character_id, "marrow")
    if not (losses := losses_by(character, key)):
        raise Refusal("There is no such change to undo.")
    if request.method == "POST":
        playing.undo_gauge(character, intent_of(request), key)
        messages.success(request, "The change is undone.")
        return go_back(request, reverse("sheet", args=[character.pk]))
    gauges = sheet_of(character).gauges
    changes = [
        (gauges[slug], left_without(character, key, gauges[slug], lost))
        for slug, lost in losses.items()
    ]
    context = {"character": character, "changes": changes}
    return render_panel(request, "marrow/undo_gauge.html", context)


@get_or_post
def roll(request: HttpRequest, character_id: str, kind: str, slug: str) -> HttpResponse:
    character = access.character_read(request, character_id, "marrow")
    sheet = sheet_of(character)
    if not (pool := sheet.pool(kind, slug)):
        raise access.Gone("That is no longer on the sheet, so it cannot be rolled.")
    form = RollForm(sent(request), sheet, pool)
    if "again" in request.GET and (last := last_roll_of(character, pool)):
        form.start_from(last)
    if form.is_valid():
        typed = form.cleaned_data["faces"]
        faces = typed or playing.d20s(form.cleaned_data["dice"])
        with refusals_shown_on(form):
            intent = intent_of(request)
            playing.roll(character, intent, pool, form.attempt(), faces, typed=bool(typed))
            return go_back(request, reverse("sheet", args=[character.pk]))
    context = {"character": character, "sheet": sheet, "pool": pool, "form": form}
    return render_panel(request, "marrow/roll.html", context, status_of(form))


@require_POST
def amend_roll(request: HttpRequest, character_id: str, roll_id: int) -> HttpResponse:
    character = access.character_read(request, character_id, "marrow")
    if "undo" in request.POST:
        moved = playing.undo_roll(character, intent_of(request), roll_id)
        changes = " ".join(f"{gauge.name}: {gauge.left} → {left}." for gauge, left in moved)
        messages.success(request, f"The roll is undone. {changes or 'No counter has changed.'}")
    else:
        playing.spend_luck(character, intent_of(request), roll_id)
    return redirect("sheet", character.pk)
