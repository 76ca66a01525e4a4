"""This module says which of a party's tabs each page is under, and draws them."""

from typing import Any, NamedTuple

from django import template

from characters.models import Member
from characters.models.games import GameCode

register = template.Library()


class Page(NamedTuple):
    """A page is one link under a tab. Its `name` is what its view gives `render_party_tab`."""

    name: str
    label: str
    route: str
    gm_only: bool = False
    eda_only: bool = True

    def is_for(self, seat: Member) -> bool:
        is_eda = seat.party.game == GameCode.EDA
        return (seat.is_gm or not self.gm_only) and (is_eda or not self.eda_only)


# A tab opens on the first of its pages that the member has, and is left out if they have none.
_TABS = {
    "Party": [Page("screen", "Party", "party", eda_only=False)],
    "Table": [Page("table", "Table", "party_table")],
    "Stash": [Page("stash", "Stash", "party_stash")],
    "Prepare": [
        Page("encounters", "Encounters", "party_encounters", gm_only=True),
        Page("notes", "Notes", "party_notes", gm_only=True, eda_only=False),
        Page("print", "Print", "party_print", gm_only=True, eda_only=False),
    ],
    "Setup": [
        Page("members", "Members", "party_members", eda_only=False),
        Page("rules", "House rules", "party_rules"),
        Page("homebrew", "Homebrew", "homebrew", gm_only=True),
    ],
}
# The other pages are reached by a link on one of those, and lead back to it.
_PARENTS = {
    **dict.fromkeys(("awards", "join", "journal", "review", "sessions"), "screen"),
    "log": "table",
    "encounter": "encounters",
    "printing": "print",
    "editor": "homebrew",
}


@register.inclusion_tag("party/tabs.html")
def party_tabs(seat: Member, name: str) -> dict[str, Any]:
    """Draw a member's tabs, and under them the open tab's pages or the way back."""
    home = _PARENTS.get(name, name)
    context: dict[str, Any] = {"party": seat.party, "name": name, "tabs": []}
    for label, all_pages in _TABS.items():
        pages = {page.name: page for page in all_pages if page.is_for(seat)}
        if pages:
            context["tabs"].append((label, next(iter(pages.values())), home in pages))
        if home in pages and home != name:
            context["parent"] = pages[home]
        elif home in pages and len(pages) > 1:
            context["pages"] = pages.values()
    return context
