"""Writing an entry, from scratch or from a copy, and changing one."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters.engine.reach import why_unreachable
from characters.forms.homebrew.editor import RuleEditor
from characters.forms.homebrew.kinds import KINDS
from characters.models import Member
from characters.operations.homebrew import (
    Overtaken,
    add_rule,
    change_rule,
    fingerprint_of_rule,
    new_slug,
)
from characters.queries.parties import switches_of
from characters.views.asking import get_or_post, intent_of, is_committing, refusals_shown_on, sent
from characters.views.homebrew.frame import brewer, consequences, known, own_rule, render_page
from characters.views.parties.frame import render_party_panel
from eda_site.pages import UNPROCESSABLE
from rules.book import Item, Rule, Rulebook, Talent
from rules.homebrew import copy_of, key_of, rules_of, with_pack
from rules.packs import Edition, as_json

# What an entry goes by until it is saved.
UNSAVED = "not-yet-saved"


@require_safe
def choose_original(request: HttpRequest, party_id: str, kind: str) -> HttpResponse:
    seat, edition = brewer(request, party_id)
    rules = rules_of(edition.rulebook(), known(kind, KINDS)).values()
    originals = sorted(rules, key=lambda rule: rule.name)
    return render_party_panel(request, seat, "homebrew/copy", kind=kind, originals=originals)


@get_or_post
def new(request: HttpRequest, party_id: str, kind: str) -> HttpResponse:
    seat, edition = brewer(request, party_id)
    book = edition.rulebook()
    original = rules_of(book, known(kind, KINDS)).get(request.GET.get("from", ""))
    editor = _editor(request, kind, book, original and copy_of(original, book))
    from_book = original if original and not original.is_homebrew else None
    replacing = key_of(from_book) if from_book and "replacing" in request.POST else ""
    rule = editor.rule(UNSAVED)
    if rule and _is_saving(request):
        with refusals_shown_on(editor.form):
            intent = intent_of(request)
            add_rule(seat.party, intent, replace(rule, slug=new_slug(rule.name, intent)), replacing)
            messages.success(request, f"{rule.name} is in {seat.party}'s rules.")
            return redirect("homebrew", party_id)
    context = _foreseen(seat, edition, rule, from_book if replacing else None) if rule else {}
    context |= {"original": original, "from_book": from_book, "replacing": replacing}
    return _show(request, seat, kind, editor, **context)


@get_or_post
def edit(request: HttpRequest, party_id: str, kind: str, slug: str) -> HttpResponse:
    seat, edition = brewer(request, party_id)
    stored = own_rule(edition, kind, slug)
    editor = _editor(request, kind, edition.rulebook(), stored)
    seen = request.POST.get("seen", fingerprint_of_rule(stored))
    rule = editor.rule(slug)
    if rule and _is_saving(request):
        with refusals_shown_on(editor.form):
            try:
                change_rule(seat.party, intent_of(request), rule, seen)
            except Overtaken:
                seen = fingerprint_of_rule(stored)
                raise
            messages.success(request, f"{rule.name} is saved.")
            return redirect("homebrew", party_id)
    context = _foreseen(seat, edition, rule or stored) if rule or not request.POST else {}
    return _show(request, seat, kind, editor, stored=stored, seen=seen, **context)


def _editor(request: HttpRequest, kind: str, book: Rulebook, start: Rule | None) -> RuleEditor:
    return RuleEditor(KINDS[kind], book, as_json(start) if start else {}, sent(request))


def _is_saving(request: HttpRequest) -> bool:
    return is_committing(request) and not {"add", "remove"} & request.POST.keys()


def _foreseen(
    seat: Member, edition: Edition, rule: Rule, hidden: Rule | None = None
) -> dict[str, Any]:
    rule = replace(rule, pack=seat.party_id)
    gone = [hidden] if hidden else []
    pack = edition.pack.with_rules(rule).hiding(set(map(key_of, gone)))
    context = consequences(seat, edition, pack, [rule, *gone])
    if isinstance(rule, Talent) and not rule.retired:
        book = with_pack(edition.book, pack)
        if reason := why_unreachable(book, switches_of(seat.party), rule):
            context["obstacles"].append(f"Nobody could reach {rule.name}. {reason}")
    if isinstance(rule, Item) and rule.kind == "weapon" and not rule.styles:
        context["obstacles"].append(
            f"Nobody could attack with {rule.name}. Tick a style under “As a weapon”."
        )
    return context


def _show(
    request: HttpRequest, seat: Member, kind: str, editor: RuleEditor, **context: Any
) -> HttpResponse:
    saving = _is_saving(request)
    # While someone is still writing, an empty field is not yet a mistake.
    context = {"reached": None, **context, "kind": kind, "editor": editor, "is_live": not saving}
    status = UNPROCESSABLE if saving else 200
    return render_page(request, seat, "editor", status, **context)
