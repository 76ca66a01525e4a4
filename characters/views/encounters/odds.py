"""This module asks how an encounter would go, and serves the answer as it sharpens."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters.engine.encounters.groups import FoundGroup
from characters.engine.encounters.starting import combat_against, living
from characters.engine.play.moves import IllegalMove
from characters.engine.simulation.balancing import MOST_IN_A_GROUP, likely_count
from characters.engine.simulation.odds import FIGHT_DIFFICULTIES
from characters.engine.simulation.tactics import how_they_play
from characters.engine.table.calls import Table
from characters.models import Encounter
from characters.queries.encounters import find_groups, groups_of
from characters.queries.table import table_of
from characters.simulating.questions import Forecast
from characters.simulating.queue import counts_so_far, odds_so_far
from characters.views.encounters.frame import address_of, encounter_run
from eda_site.pages import is_prefetch, page_on_screen


@require_safe
def refresh(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    """Send the odds alone, so that the rest of an open page is left as it is."""
    seat, encounter = encounter_run(request, party_id, encounter_id)
    if not page_on_screen(request):
        return redirect(address_of(encounter))
    groups = find_groups(seat.party, groups_of(encounter))
    context = odds_context(request, encounter, table_of(seat.party), groups)
    context |= {"party": seat.party, "encounter": encounter}
    return render(request, "party/encounters/odds.html", context)


def odds_context(
    request: HttpRequest, encounter: Encounter, table: Table, groups: Sequence[FoundGroup]
) -> dict[str, Any]:
    """With `suggest` and a group's id in the query, this also has the counts for that group."""
    groups = [found for found in groups if found.creature]
    if reason := _why_not(encounter, table, groups):
        return {"no_odds": reason}
    if is_prefetch(request):
        return {"forecast": Forecast(), "is_working": True}
    try:
        combat = combat_against(table, groups, encounter.absent)
    except IllegalMove as refused:
        return {"no_odds": str(refused)}
    forecast = odds_so_far(combat, f"encounter:{encounter.pk}")
    asked = next((f for f in groups if f.group.id == request.GET.get("suggest")), None)
    counts = _counts(encounter, table, groups, asked) if asked else Forecast(is_done=True)
    odds = forecast.odds
    return {
        "forecast": forecast,
        "odds": odds,
        "at_risk": odds and odds.someone_drops.percent and combat[odds.most_at_risk].name,
        "is_working": not (forecast.is_done and counts.is_done),
        "adjustable": groups,
        "asked": asked,
        "search": counts,
        "suggested": [(d, counts.counts.suggested.get(d)) for d in FIGHT_DIFFICULTIES],
        "difficulties": FIGHT_DIFFICULTIES,
        "most_tried": MOST_IN_A_GROUP,
        "how_they_play": how_they_play(combat),
        "joins_without_reactions": table.scene.fight and not table.scene.fight.enemies_react,
    }


def _why_not(encounter: Encounter, table: Table, groups: Sequence[FoundGroup]) -> str:
    if encounter.deleted_at:
        return "Bring it back to see the odds."
    if not table.records:
        return "The party has no finished character yet, so there is nobody to fight."
    if not groups:
        return "Add enemies, and the fight is played out against this party."
    return "" if living(table).keys() - encounter.absent else "Nobody is there to fight."


def _counts(
    encounter: Encounter, table: Table, groups: Sequence[FoundGroup], asked: FoundGroup
) -> Forecast:
    """The group is given as one enemy, so that taking a count does not ask the question anew."""
    one = replace(asked, group=replace(asked.group, count=1))
    others = [found for found in groups if found is not asked]
    combat = combat_against(table, [*others, one], encounter.absent)
    assert asked.creature
    guess = likely_count(
        asked.creature, [(f.creature, f.group.count) for f in others if f.creature]
    )
    return counts_so_far(combat, (list(combat.combatants)[-1],), guess, f"encounter:{encounter.pk}")
