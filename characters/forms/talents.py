"""This module reads the talent map's filters, and proposes buying along a route."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import get_args, get_type_hints

from django import forms

from characters.engine.entries import Entry
from characters.engine.mapping.finding import SHOWINGS, TalentFilter
from characters.engine.planning.steps import fingerprint_of_steps
from characters.forms.proposal import Proposal
from rules.book import TIERS, Rulebook, Talent

ACTION_COSTS: tuple[str, ...] = get_args(get_type_hints(Talent)["cost"])
SEARCH_LENGTH = 80


def talent_filter_from(query: Mapping[str, object], book: Rulebook) -> TalentFilter:
    """A value that names nothing filters nothing, so that an old link still opens the map."""

    def one_of(name: str, known: Collection[str]) -> str:
        return value if (value := str(query.get(name, ""))) in known else ""

    tier = one_of("tier", [str(tier) for tier in TIERS])
    return TalentFilter(
        words=str(query.get("q", "")).strip()[:SEARCH_LENGTH],
        tier=int(tier) if tier else None,
        tag=one_of("list", book.tags),
        cost=one_of("cost", ACTION_COSTS),
        show=one_of("show", SHOWINGS),
    )


class RouteForm(Proposal):
    """This form buys the next steps of a route, if they are still those that the page showed."""

    home = "plan"
    template = "proposals/route.html"
    title = "Follow your route"
    verb = "Buy"

    # Names the steps that the player saw, so that a stale page never buys others.
    steps = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        route = self.record.plan.route
        starts = (route.steps[:count] for count in range(1, len(route.steps) + 1))
        seen = next(
            (steps for steps in starts if fingerprint_of_steps(steps) == self.given("steps")), ()
        )
        self.is_stale = self.is_bound and not seen
        self.buying = seen or self.record.plan.affordable
        # Shown again, the form names the steps that it now lists.
        self.values = {"note": self.given("note"), "steps": fingerprint_of_steps(self.buying)}
        if self.is_bound:
            self.data = self.values

    def clean(self) -> None:
        if not self.buying:
            raise forms.ValidationError("There is no step on your route that you can afford now.")
        if self.is_stale:
            raise forms.ValidationError(
                "Your route has changed since that page was shown, so nothing was bought. "
                "These are its next steps now."
            )

    def entries(self) -> list[Entry]:
        return [replace(step.entry, note=self.cleaned_data["note"]) for step in self.buying]
