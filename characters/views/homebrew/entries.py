"""These views list a party's own entries, retire them, and hide entries of the book."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.engine.reach import creation_obstacles
from characters.forms.homebrew.kinds import KINDS
from characters.operations.homebrew import edit_pack
from characters.operations.pack_editor import PackEditor
from characters.views.homebrew.frame import gm_and_pack, known, own_rule, preview, render_page
from characters.views.parties.frame import render_party_panel, render_party_tab
from characters.views.posting import get_or_post, intent_of, is_committing
from rules.book import Rule
from rules.homebrew import HIDEABLE, find_rule, key_of, rules_of


@require_safe
def homebrew(request: HttpRequest, party_id: str) -> HttpResponse:
    seat, pack_revision = gm_and_pack(request, party_id)
    pack, book = pack_revision.pack, pack_revision.gm_rulebook()

    def row(rule: Rule) -> tuple[Rule, Rule | None, bool]:
        return rule, find_rule(pack_revision.book, key_of(rule)), key_of(rule) in pack.hidden

    context = {
        "kinds": [
            (kind, about.about, [row(rule) for rule in getattr(pack.homebrew, f"{kind}s")])
            for kind, about in KINDS.items()
        ],
        "hidden": {
            kind: [r for r in rules_of(book, kind).values() if key_of(r) in pack.hidden]
            for kind in HIDEABLE
        },
        "obstacles": list(creation_obstacles(book)),
    }
    return render_party_tab(request, seat, "homebrew", 200, **context)


@get_or_post
def retire(request: HttpRequest, party_id: str, kind: str, slug: str) -> HttpResponse:
    seat, pack_revision = gm_and_pack(request, party_id)
    rule = own_rule(pack_revision, kind, slug)
    retired = "retired" in request.POST if request.method == "POST" else not rule.retired
    edit = partial(PackEditor.retire, key=key_of(rule), retired=retired)
    if request.method == "POST":
        edit_pack(seat.party, intent_of(request), edit)
        undo = reverse("homebrew_retire", args=[party_id, kind, slug]) if retired else ""
        told = "is retired" if retired else "is on offer again"
        messages.success(request, f"{rule.name} {told}.", extra_tags=undo)
        return redirect("homebrew", party_id)
    context = preview(seat, pack_revision, edit)
    context["replaced"] = find_rule(pack_revision.book, key_of(rule))
    return render_party_panel(request, seat, "homebrew/retire", kind=kind, rule=rule, **context)


@get_or_post
def hide(request: HttpRequest, party_id: str, kind: str) -> HttpResponse:
    seat, pack_revision = gm_and_pack(request, party_id)
    rules = {key_of(r): r for r in rules_of(pack_revision.book, known(kind, HIDEABLE)).values()}
    # Only what was ticked or unticked since the page opened counts, so old tabs undo nothing.
    seen = ticked = pack_revision.pack.hidden & rules.keys()
    if request.method == "POST":
        seen = frozenset(request.POST.get("seen", "").split()) & rules.keys()
        ticked = frozenset(request.POST.getlist("hidden")) & rules.keys()
    edit = partial(PackEditor.hide, hide=ticked - seen, show=seen - ticked)
    if is_committing(request):
        edit_pack(seat.party, intent_of(request), edit)
        messages.success(request, f"The hidden {kind}s are saved.")
        return redirect("homebrew", party_id)
    context = preview(seat, pack_revision, edit)
    named = rules_of(pack_revision.gm_rulebook(), kind)
    entries = sorted((named[r.slug].name, key) for key, r in rules.items() if not r.retired)
    context |= {"kind": kind, "entries": entries, "ticked": ticked, "seen": sorted(seen)}
    return render_page(request, seat, "hide", 200, **context)
