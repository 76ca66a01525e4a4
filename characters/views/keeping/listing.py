"""This module reads from a request which page of a character list is wanted."""

from django.db.models import QuerySet
from django.http import HttpRequest

from characters.models import Character
from characters.queries.listing import Listing, listing_of


def requested_listing(request: HttpRequest, characters: QuerySet[Character]) -> Listing:
    return listing_of(characters, request.GET.get("q", ""), request.GET.get("page"))
