"""This module reads the talent map's filters, and proposes buying along a route."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, get_args, get_type_hints

from django import forms

from characters.engine.entries import Entry
from characters.engine.mapping.finding import Facet, TalentFilter
from characters.engine.planning.steps import fingerprint_of_steps
from characters.forms.proposal import Proposal
from rules.book import PURPOSES, TIERS, Rulebook, Talent

ACTION_COSTS: tuple[str, ...] = get_args(get_type_hints(Talent)["cost"])
SEARCH_LENGTH = 80
_STATUSES = {"now": "Can learn now", "open": "Open", "locked": "Locked", "owned": "Owned"}


class FilterMenu(NamedTuple):
    """A menu is one way to narrow the talents: a query parameter, and the field that it sets."""

    parameter: str
    field: str
    label: str
    anything: str
    names: Mapping[Any, str]


class MenuOption(NamedTuple):
    """An option is one value of a menu, with the number of talents that it would find."""

    value: object
    name: str
    talents: int
    is_chosen: bool


def menus(book: Rulebook) -> list[FilterMenu]:
    return [
        FilterMenu("for", "purpose", "Good for", "Any use", PURPOSES),
        FilterMenu("tier", "tier", "Tier", "Any tier", {tier: f"Tier {tier}" for tier in TIERS}),
        FilterMenu("list", "tag", "List", "Any list", book.tags),
        FilterMenu("cost", "cost", "Action", "Any action", {cost: cost for cost in ACTION_COSTS}),
        FilterMenu("show", "show", "Status", "Any status", _STATUSES),
    ]


def menu_options(
    menu: FilterMenu, wanted: TalentFilter, counts: Mapping[Facet, int]
) -> list[MenuOption]:
    chosen = getattr(wanted, menu.field)
    return [
        MenuOption(value, name, counts.get((menu.field, value), 0), value == chosen)
        for value, name in menu.names.items()
    ]


def talent_filter_from(query: Mapping[str, object], book: Rulebook) -> TalentFilter:
    """A value that names nothing filters nothing, so that an old link still opens the map."""
    chosen = {
        menu.field: value
        for menu in menus(book)
        for value in menu.names
        if str(value) == query.get(menu.parameter)
    }
    return TalentFilter(words=str(query.get("q", "")).strip()[:SEARCH_LENGTH], **chosen)


def ticked_talents(slugs: Iterable[str], book: Rulebook) -> list[Talent]:
    """Return the talents that are ticked for comparing, without any that the rules lack."""
    return [book.talents[slug] for slug in dict.fromkeys(slugs) if slug in book.talents]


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
