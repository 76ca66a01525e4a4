"""These views have a character treat a patient, and expose a character to a disease."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters import access
from characters.engine.combat import treating
from characters.engine.play import downtime
from characters.engine.play.moves import IllegalMove, Objection
from characters.forms.care import ExposureForm, TreatmentForm
from characters.operations.acting import refuse_repeat
from characters.operations.playing import d100, play
from characters.operations.table import run_command
from characters.queries.table import combat_around
from characters.views.posting import (
    get_or_post,
    intent_of,
    is_committing,
    refusals_shown_on,
    sent,
    status_of,
)
from characters.views.sheet import character_context
from eda_site.pages import UNPROCESSABLE, go_back, render_panel


@get_or_post
def treat(request: HttpRequest, character_id: str) -> HttpResponse:
    healer = access.character_play(request, character_id)
    if healer.is_draft:
        return redirect("play", healer.pk)
    combat = combat_around(healer)
    patients = {w.id: w for w in combat.combatants.values() if w.is_character and not w.is_dead}
    # It opens on whoever has most that can be treated.
    neediest = max(patients, key=lambda w: len(treating.treatments(patients[w])), default="")
    if (patient := request.GET.get("patient", neediest)) not in patients:
        raise access.Gone("There is no such patient to treat.")
    form = TreatmentForm(sent(request), combat, healer.pk, patient)
    if committing := is_committing(request):
        # A repeat is told so, even where the first sending has cured the patient.
        refuse_repeat(healer, intent_of(request))
    if committing and form.is_valid():
        with refusals_shown_on(form):
            run_command(healer, intent_of(request), form.command)
            return go_back(request, reverse("play", args=[healer.pk]))
    context = character_context(healer) | {"form": form, "is_live": not committing}
    context |= {"patients": patients.values(), "patient": patients[patient]}
    try:
        command = form.command(combat)
        context["prognosis"] = treating.prognosis(combat, command)
        for obstacle in treating.obstacles(combat, command):
            raise obstacle
    except IllegalMove as reason:
        context["obstacle"] = "" if form.non_field_errors() else str(reason)
        context["can_overrule"] = isinstance(reason, Objection)
    return render_panel(request, "care/treat.html", context, UNPROCESSABLE if committing else 200)


@get_or_post
def expose(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    context = character_context(character)
    form = ExposureForm(sent(request), context["record"].build.book)
    if form.is_valid():
        with refusals_shown_on(form):
            slug, die = form.cleaned_data["disease"], form.cleaned_data["die"]
            play(character, intent_of(request), lambda r: downtime.expose(r, slug, die, d100))
            return go_back(request, reverse("play", args=[character.pk]))
    return render_panel(request, "care/expose.html", context | {"form": form}, status_of(form))
