"""These views show a character's journal, and write, edit, delete and restore its entries."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from characters import access
from characters.engine.journal import JournalText
from characters.forms.journal import EditJournalEntryForm, JournalEntryForm
from characters.models import Character
from characters.operations.journal import (
    add_journal_entry,
    delete_journal_entry,
    edit_journal_entry,
    restore_journal_entry,
)
from characters.queries.keepsakes import journal_entries
from characters.views.posting import (
    clashes_shown_on,
    get_or_post,
    intent_of,
    refusals_shown_on,
    sent,
    status_of,
)
from characters.views.sheet import render_tab
from eda_site.pages import UNPROCESSABLE, go_back, render_panel

JOURNAL_PAGE = 20


@get_or_post
def journal(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    form = JournalEntryForm(sent(request), initial={"date": timezone.localdate()})
    if form.is_valid():
        with refusals_shown_on(form):
            add_journal_entry(character, intent_of(request), form.journal_text())
            messages.success(request, "Written in the journal.")
            return _done(request, character)
    pages = Paginator(journal_entries(character).reverse(), JOURNAL_PAGE)
    page = pages.get_page(request.GET.get("page"))
    deleted = character.journal.exclude(deleted_at=None).order_by("-deleted_at")[:JOURNAL_PAGE]
    context: dict[str, Any] = {"form": form, "page": page, "deleted": deleted}
    context["edit_form"] = EditJournalEntryForm()
    return render_tab(request, character, "journal", status_of(form), **context)


@get_or_post
def edit(request: HttpRequest, character_id: str, entry_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    entry = get_object_or_404(character.journal, pk=entry_id)
    context: dict[str, Any] = {"character": character, "entry": entry}
    if request.method != "POST":
        form = EditJournalEntryForm.showing(
            JournalText(date=entry.date, title=entry.title, text=entry.text)
        )
        return render_panel(request, "keeping/journal_entry.html", context | {"form": form})
    form = EditJournalEntryForm(request.POST)
    if form.is_valid():
        with clashes_shown_on(form):
            seen, typed = form.journal_text("seen_"), form.journal_text()
            edit_journal_entry(character, intent_of(request), entry_id, seen, typed)
            messages.success(request, "The entry is saved.")
            return _done(request, character)
    return render_panel(
        request, "keeping/journal_entry.html", context | {"form": form}, UNPROCESSABLE
    )


@require_POST
def delete(request: HttpRequest, character_id: str, entry_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    delete_journal_entry(character, intent_of(request), entry_id)
    undo = reverse("restore_jotting", args=[character.pk, entry_id])
    messages.success(request, "The entry is deleted.", extra_tags=undo)
    return _done(request, character)


@get_or_post
def restore(request: HttpRequest, character_id: str, entry_id: str) -> HttpResponse:
    character = access.character_write(request, character_id)
    entry = get_object_or_404(character.journal, pk=entry_id)
    if request.method != "POST":
        context = {"character": character, "entry": entry}
        return render_panel(request, "keeping/deleted_journal_entry.html", context)
    restore_journal_entry(character, intent_of(request), entry_id)
    messages.success(request, "The entry is back.")
    return _done(request, character)


def _done(request: HttpRequest, character: Character) -> HttpResponse:
    return go_back(request, reverse("journal", args=[character.pk]))
