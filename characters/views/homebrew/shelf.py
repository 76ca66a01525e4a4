"""The party's own entries, retiring them, and the book's entries that it does without."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.engine.reach import creation_obstacles
from characters.forms.homebrew.kinds import KINDS
from characters.operations.homebrew import change_hidden, set_retired
from characters.views.asking import get_or_post, intent_of, is_committing
from characters.views.homebrew.frame import brewer, consequences, known, own_rule, render_page
from characters.views.parties.frame import render_party_panel, render_party_tab
from rules.homebrew import HIDEABLE, key_of, rules_of


@require_safe
def homebrew(request: HttpRequest, party_id: str) -> HttpResponse:
    seat, edition = brewer(request, party_id)
    pack = edition.pack
    context = {
        "shelves": [
            (kind, about.about, getattr(pack.homebrew, f"{kind}s")) for kind, about in KINDS.items()
        ],
        "hidden": {
            kind: [r for r in rules_of(edition.book, kind).values() if key_of(r) in pack.hidden]
            for kind in HIDEABLE
        },
        "obstacles": list(creation_obstacles(edition.rulebook())),
    }
    return render_party_tab(request, seat, "homebrew", 200, **context)


@get_or_post
def retire(request: HttpRequest, party_id: str, kind: str, slug: str) -> HttpResponse:
    seat, edition = brewer(request, party_id)
    rule = own_rule(edition, kind, slug)
    if request.method == "POST":
        retired = "retired" in request.POST
        set_retired(seat.party, intent_of(request), key_of(rule), retired=retired)
        undo = reverse("homebrew_retire", args=[party_id, kind, slug]) if retired else ""
        told = "is retired" if retired else "is on offer again"
        messages.success(request, f"{rule.name} {told}.", extra_tags=undo)
        return redirect("homebrew", party_id)
    pack = edition.pack.with_rules(replace(rule, retired=not rule.retired))
    context = consequences(seat, edition, pack, [rule])
    return render_party_panel(request, seat, "homebrew/retire", kind=kind, rule=rule, **context)


@get_or_post
def hide(request: HttpRequest, party_id: str, kind: str) -> HttpResponse:
    seat, edition = brewer(request, party_id)
    rules = {key_of(r): r for r in rules_of(edition.book, known(kind, HIDEABLE)).values()}
    # Only what was ticked or unticked since the page opened counts, so old tabs undo nothing.
    seen = ticked = edition.pack.hidden & rules.keys()
    if request.method == "POST":
        seen = frozenset(request.POST.get("seen", "").split()) & rules.keys()
        ticked = frozenset(request.POST.getlist("hidden")) & rules.keys()
        if is_committing(request):
            change_hidden(seat.party, intent_of(request), ticked - seen, seen - ticked)
            messages.success(request, f"The hidden {kind}s are saved.")
            return redirect("homebrew", party_id)
    pack = edition.pack.hiding(ticked - seen, seen - ticked)
    context = consequences(seat, edition, pack, [rules[key] for key in sorted(ticked - seen)])
    entries = sorted((rule.name, key) for key, rule in rules.items() if not rule.retired)
    context |= {"kind": kind, "entries": entries, "ticked": ticked, "seen": sorted(seen)}
    return render_page(request, seat, "hide", 200, **context)
