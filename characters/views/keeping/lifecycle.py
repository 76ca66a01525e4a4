"""These views copy, retire, recall, bin, restore and delete a character of any game."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.games import copy_character, sheets_of
from characters.operations import shelving
from characters.queries.cards import BINNED, RETIRED, cards_of
from characters.views.keeping.listing import requested_listing
from characters.views.posting import get_or_post, intent_of
from eda_site.pages import go_back, render_panel


@require_safe
def retired(request: HttpRequest) -> HttpResponse:
    characters = access.own_characters(request).filter(RETIRED).order_by("-retired_at", "pk")
    listing = requested_listing(request, characters)
    context = {"listing": listing, "cards": cards_of(listing.characters, sheets_of)}
    return render(request, "keeping/retired.html", context)


@require_safe
def binned(request: HttpRequest) -> HttpResponse:
    characters = access.own_characters(request).filter(BINNED).order_by("-binned_at", "pk")
    listing = requested_listing(request, characters)
    context = {"listing": listing, "parties": access.binned_parties(request)}
    return render(request, "keeping/bin.html", context)


@require_safe
def keep(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    return render_panel(request, "keeping/keep.html", {"character": character})


@require_POST
def copy(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    twin = copy_character(character, intent_of(request))
    messages.success(request, f"This is the copy. Nothing done here changes {character}.")
    return redirect("sheet", twin.pk)


@require_POST
def retire(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    shelving.retire(character, intent_of(request))
    undo = reverse("recall", args=[character.pk])
    messages.success(request, f"{character} has retired.", extra_tags=undo)
    return redirect("home")


@get_or_post
def recall(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    if request.method != "POST":
        return render_panel(request, "keeping/recall.html", {"character": character})
    shelving.recall(character, intent_of(request))
    messages.success(request, f"{character} is back in play.")
    return go_back(request)


@require_POST
def move_to_bin(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    shelving.move_to_bin(character, intent_of(request))
    undo = reverse("restore_character", args=[character.pk])
    messages.success(request, f"{character} is in the bin.", extra_tags=undo)
    return redirect("home")


@get_or_post
def restore(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    if request.method != "POST":
        return render_panel(request, "keeping/restore.html", {"character": character})
    shelving.restore(character, intent_of(request))
    where = ", among your retired characters" if character.retired_at else ""
    messages.success(request, f"{character} is restored{where}.")
    return go_back(request)


@get_or_post
def delete_for_good(request: HttpRequest, character_id: str) -> HttpResponse:
    """The one thing that cannot be undone, and so the one that asks first."""
    character = access.character_own(request, character_id)
    if request.method != "POST":
        return render_panel(request, "keeping/delete.html", {"character": character})
    shelving.delete_for_good(character, intent_of(request))
    messages.success(request, f"{character} is deleted for good.")
    return redirect("bin")
