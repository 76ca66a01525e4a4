"""These views write an entry, from scratch or from a copy, and change one."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters.forms.homebrew.editor import RuleEditor
from characters.forms.homebrew.kinds import KINDS
from characters.models import Member
from characters.operations.homebrew import edit_pack, new_slug
from characters.operations.pack_editor import EditConflict, fingerprint_of_rule
from characters.views.homebrew.frame import gm_and_pack, known, own_rule, preview, render_page
from characters.views.parties.frame import render_party_panel
from characters.views.posting import get_or_post, intent_of, is_committing, refusals_shown_on, sent
from eda_site.pages import UNPROCESSABLE
from rules.book import Creature, Heritage, Rule, Rulebook
from rules.homebrew import copy_of, find_rule, key_of, rules_of
from rules.packs import PackRevision, as_json
from rules.reference.relations import doings_of
from rules.reference.stat_blocks import tell_creature
from rules.reference.wording import tell_all

# This is a new entry's slug until it is saved.
UNSAVED = "not-yet-saved"
# These are the fields that a description puts into words.
_DESCRIBED = ("effects", "lasting", "uses")


@require_safe
def choose_original(request: HttpRequest, party_id: str, kind: str) -> HttpResponse:
    seat, pack_revision = gm_and_pack(request, party_id)
    rules = rules_of(pack_revision.gm_rulebook(), known(kind, KINDS)).values()
    originals = sorted(rules, key=lambda rule: rule.name)
    return render_party_panel(request, seat, "homebrew/copy", kind=kind, originals=originals)


@get_or_post
def new(request: HttpRequest, party_id: str, kind: str) -> HttpResponse:
    seat, pack_revision = gm_and_pack(request, party_id)
    book = pack_revision.gm_rulebook()
    original = rules_of(book, known(kind, KINDS)).get(request.GET.get("from", ""))
    editor = _editor(request, kind, book, original and copy_of(original, book))
    from_book = _book_entry(pack_revision, kind, original, request.POST.get("name", ""))
    is_replacing = from_book and request.POST.get("replacing") == key_of(from_book)
    replacing = key_of(from_book) if from_book and is_replacing else ""
    earlier = from_book and pack_revision.pack.by_key.get(key_of(from_book))
    present = fingerprint_of_rule(earlier) if earlier else ""
    seen = request.POST.get("seen", "") if replacing else present
    rule = editor.rule(UNSAVED)
    if rule and _is_saving(request):
        with refusals_shown_on(editor.form):
            intent = intent_of(request)
            added = replace(rule, slug=new_slug(rule.name, intent))
            try:
                edit_pack(seat.party, intent, lambda pack: pack.add(added, replacing, seen))
            except EditConflict:
                seen = present
                raise
            messages.success(request, f"{rule.name} is in {seat.party}'s rules.")
            return redirect("homebrew", party_id)
    context: dict[str, Any] = {
        "original": original,
        "from_book": from_book,
        "earlier": earlier,
        "seen": seen,
    }
    if rule:
        context |= preview(seat, pack_revision, lambda pack: pack.add(rule, replacing), about=rule)
        context["outdated"] = _outdated_text(rule, original)
    if shown := rule if request.POST else original:
        context |= _in_play(shown, book)
    return _show(request, seat, kind, editor, replacing=replacing, **context)


@get_or_post
def edit(request: HttpRequest, party_id: str, kind: str, slug: str) -> HttpResponse:
    seat, pack_revision = gm_and_pack(request, party_id)
    stored = own_rule(pack_revision, kind, slug)
    editor = _editor(request, kind, pack_revision.gm_rulebook(), stored)
    seen = request.POST.get("seen", fingerprint_of_rule(stored))
    replacing = request.POST.get("replacing", "")
    rule = editor.rule(slug) if request.POST else stored
    if rule and _is_saving(request):
        with refusals_shown_on(editor.form):
            try:
                edit_pack(seat.party, intent_of(request), lambda p: p.change(rule, seen, replacing))
            except EditConflict:
                seen = fingerprint_of_rule(stored)
                raise
            messages.success(request, f"{rule.name} is saved.")
            return redirect("homebrew", party_id)
    replaced = find_rule(pack_revision.book, key_of(stored))
    context: dict[str, Any] = {"stored": stored, "seen": seen, "replaced": replaced}
    if not replaced:
        context["replaceable"] = _replaceable(pack_revision, kind, (rule or stored).name)
    if rule:
        context |= preview(
            seat, pack_revision, lambda p: p.change(rule, None, replacing), about=rule
        )
        context |= _in_play(rule, pack_revision.gm_rulebook())
        context["outdated"] = _outdated_text(rule, replaced)
    return _show(request, seat, kind, editor, replacing=replacing, **context)


def _in_play(rule: Rule, book: Rulebook) -> dict[str, Any]:
    """Return the context that reads a rule back to its writer, in plain words."""
    if isinstance(rule, Creature):
        return {"told": tell_creature(book, rule), "in_place": True}
    if isinstance(rule, Heritage):
        doings, uses = tell_all(book, rule.trait.effects), rule.trait.uses
    else:
        doings, uses = list(doings_of(rule, book)), getattr(rule, "uses", None)
    return {"doings": doings, "uses": uses, "in_place": True}


def _outdated_text(rule: Rule, original: Rule | None) -> str:
    """Return the description of a copy that has kept its original's, and does something else."""
    if not original or rule.text != original.text:
        return ""
    ours, theirs = as_json(rule), as_json(original)
    return rule.text if any(ours.get(key) != theirs.get(key) for key in _DESCRIBED) else ""


def _book_entry(
    pack_revision: PackRevision, kind: str, original: Rule | None, name: str
) -> Rule | None:
    """Return the book entry that a new one could replace: its original, or else its namesake."""
    rules = rules_of(pack_revision.book, kind)
    if original and original.slug in rules:
        return rules[original.slug]
    return next((r for r in rules.values() if r.name.casefold() == name.strip().casefold()), None)


def _replaceable(pack_revision: PackRevision, kind: str, name: str) -> dict[str, str]:
    """Return, by key, the book entries that an existing entry may be meant to stand in for."""
    pack = pack_revision.pack
    return {
        key: rule.name
        for rule in sorted(rules_of(pack_revision.book, kind).values(), key=lambda rule: rule.name)
        if (key := key_of(rule)) not in pack.by_key
        and (key in pack.hidden or rule.name.casefold() == name.casefold())
    }


def _editor(request: HttpRequest, kind: str, book: Rulebook, start: Rule | None) -> RuleEditor:
    return RuleEditor(KINDS[kind], book, as_json(start) if start else {}, sent(request))


def _is_saving(request: HttpRequest) -> bool:
    return is_committing(request) and not {"add", "remove"} & request.POST.keys()


def _show(
    request: HttpRequest, seat: Member, kind: str, editor: RuleEditor, **context: Any
) -> HttpResponse:
    saving = _is_saving(request)
    # While someone is still writing, an empty field is not yet a mistake.
    context = {"affected": None, **context, "kind": kind, "editor": editor, "is_live": not saving}
    status = UNPROCESSABLE if saving else 200
    return render_page(request, seat, "editor", status, **context)
