"""These views serve the GM's review of every sheet, and the private notes."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.engine.review import OWN_GOODS
from characters.forms.judging import ApprovalForm, NoteForm, SendBackForm
from characters.models import Member
from characters.operations.parties.judging import edit_note, judge
from characters.queries.parties import (
    character_names,
    characters_of,
    name_in_party,
    npcs_of,
    roster_with_the_dead,
)
from characters.queries.reviews import reviews_of
from characters.queries.table import roll_counts_by_character
from characters.views.parties.frame import render_party_panel, render_party_tab
from characters.views.posting import (
    IncompletePost,
    clashes_shown_on,
    get_or_post,
    intent_of,
    refusals_shown_on,
    sent,
    status_of,
)
from eda_site.pages import go_back


@require_safe
def review(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    everyone, npcs = roster_with_the_dead(seat.party), npcs_of(seat.party)
    played = {character for character, record in everyone.items() if not record.is_dead}
    reviews = [
        review
        for review in reviews_of(seat.party, everyone | npcs)
        # What the dead gave themselves passes to the living, in whose histories it is a gift.
        if review.character in played or review.character in npcs or OWN_GOODS in review.findings
    ]
    settled = sum(review.is_settled for review in reviews if review.character in played)
    names = character_names(seat.party)
    named = [(names.get(review.character.pk, review.character), review) for review in reviews]
    counts = roll_counts_by_character(seat.party)
    return render_party_tab(
        request, seat, "review", reviews=named, settled=settled, size=len(played), counts=counts
    )


@require_POST
def approve(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    character, form = access.party_character(seat, character_id), ApprovalForm(request.POST)
    if not form.is_valid():
        raise IncompletePost
    judge(seat.party, character, intent_of(request), approved=True, **form.cleaned_data)
    messages.success(request, f"{name_in_party(character)} is approved.")
    return redirect("party_review", party_id)


@get_or_post
def send_back(request: HttpRequest, party_id: str, character_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id)
    character = access.party_character(seat, character_id)
    name = name_in_party(character)
    form = SendBackForm(sent(request), initial={"seen": request.GET.get("seen", 0)})
    if form.is_valid():
        with refusals_shown_on(form):
            judge(seat.party, character, intent_of(request), approved=False, **form.cleaned_data)
            messages.success(request, f"{name} is sent back with your note.")
            return redirect("party_review", party_id)
    return render_party_panel(request, seat, "send_back", status_of(form), form=form, of=name)


@require_safe
def notes(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME)
    return render_party_tab(request, seat, "notes", **_notes(seat))


@require_safe
def notes_panel(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME)
    return render_party_panel(request, seat, "notes_panel", **_notes(seat))


@get_or_post
def note(request: HttpRequest, party_id: str, character_id: str = "") -> HttpResponse:
    seat = access.party_run(request, party_id, access.ANY_GAME)
    character = access.party_character(seat, character_id) if character_id else None
    saved = seat.party.notes.filter(character=character).values_list("text", flat=True).first()
    form = NoteForm(sent(request), initial={"text": saved, "seen_text": saved})
    if form.is_valid():
        with clashes_shown_on(form):
            typed = form.cleaned_data
            edit_note(seat.party, character, intent_of(request), typed["seen_text"], typed["text"])
            return go_back(request, reverse("party_notes", args=[party_id]))
    name = name_in_party(character) if character else ""
    return render_party_panel(request, seat, "note", status_of(form), form=form, of=name)


def _notes(seat: Member) -> dict[str, Any]:
    texts = {note.character_id: note.text for note in seat.party.notes.all()}
    names = character_names(seat.party)
    each = [(c.pk, names.get(c.pk, c), texts.get(c.pk)) for c in characters_of(seat.party)]
    return {"general": texts.get(None), "notes": each}
