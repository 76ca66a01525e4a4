"""Who may read or edit a character. To anyone else it does not exist."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Character


def own_characters(request: HttpRequest) -> QuerySet[Character]:
    """All that the visitor owns, in any game, the bin included."""
    if not request.user.is_authenticated:
        return Character.objects.none()
    return Character.objects.filter(owner=request.user).select_related("eda")


def character_own(request: HttpRequest, character_id: str) -> Character:
    """For what only an owner may do, in any game."""
    return get_object_or_404(own_characters(request), pk=character_id)


def character_read(request: HttpRequest, character_id: str) -> Character:
    return character_write(request, character_id)


def character_write(request: HttpRequest, character_id: str) -> Character:
    return get_object_or_404(own_characters(request), pk=character_id, eda__isnull=False)
