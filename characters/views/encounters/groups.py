"""These views find enemies for an encounter, and change its groups."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.encounters.groups import Group
from characters.forms.candidates import Candidate, creature_candidates
from characters.forms.encounters import GroupForm, GroupTapForm
from characters.models import Member
from characters.operations.parties import encounters as operations
from characters.queries.encounters import find_groups, groups_of, possible_enemies
from characters.queries.parties import character_names
from characters.views.encounters.frame import back_to, encounter_run
from characters.views.parties.frame import render_party_panel
from characters.views.posting import (
    IncompletePost,
    get_or_post,
    intent_of,
    refusals_shown_on,
    sent,
    status_of,
)
from rules.packs import pack_revision_of
from rules.search import SearchIndex, SearchText

_ENEMIES_SHOWN = 40


@get_or_post
def add(request: HttpRequest, party_id: str, encounter_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    if request.method == "POST":
        # No id has a NUL, which PostgreSQL would refuse to look for.
        kind, _, name = request.POST.get("enemy", "").replace("\0", "").partition(":")
        intent, creature = intent_of(request), name if kind == "creature" else ""
        group = Group(id=intent.new_id, creature=creature, character="" if creature else name)
        operations.add_group(seat.party, intent, encounter_id, group)
        return back_to(request, encounter)
    candidates, query = _candidates(seat), request.GET.get("q", "").strip()
    found = _index(candidates).search(query) if query else candidates
    return render_party_panel(
        request,
        seat,
        "encounters/add",
        encounter=encounter,
        query=query,
        found=found[:_ENEMIES_SHOWN],
        more=max(len(found) - _ENEMIES_SHOWN, 0),
    )


@get_or_post
def edit(request: HttpRequest, party_id: str, encounter_id: str, group_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    if not (group := next((g for g in groups_of(encounter) if g.id == group_id), None)):
        raise access.Gone("That group has been removed.")
    form = GroupForm(sent(request), initial={"count": group.count, "secret": group.secret})
    if form.is_valid():
        with refusals_shown_on(form):
            intent = intent_of(request)
            operations.change_group(seat.party, intent, encounter_id, group_id, **form.cleaned_data)
            return back_to(request, encounter)
    context = {"form": form, "encounter": encounter, "found": find_groups(seat.party, [group])[0]}
    return render_party_panel(request, seat, "encounters/group", status_of(form), **context)


@require_POST
def tap(request: HttpRequest, party_id: str, encounter_id: str, group_id: str) -> HttpResponse:
    seat, encounter = encounter_run(request, party_id, encounter_id)
    if not (form := GroupTapForm(request.POST)).is_valid():
        raise IncompletePost
    intent = intent_of(request)
    operations.change_group(seat.party, intent, encounter_id, group_id, **form.cleaned_data)
    return back_to(request, encounter)


def _candidates(seat: Member) -> tuple[Candidate, ...]:
    """Return the party's own creatures, then the book's, and then the characters."""
    creatures = pack_revision_of(seat.party_id).gm_rulebook().creatures.values()
    characters, names = possible_enemies(seat.party, [seat.user_id]), character_names(seat.party)
    found = list(creature_candidates(sorted(creatures, key=lambda c: (not c.is_homebrew, c.name))))
    for each in characters.order_by("name", "pk"):
        labels = "Of the party" if each.pk in names else "One of your own", "character", "NPC"
        words = SearchText(names.get(each.pk, str(each)), labels=labels)
        found.append(Candidate(f"character:{each.pk}", words))
    return tuple(found)


@lru_cache(maxsize=16)
def _index(candidates: tuple[Candidate, ...]) -> SearchIndex[Candidate]:
    return SearchIndex(candidates, lambda each: each.words)
