"""This module checks a user's optional name and password, within rate limits."""

import unicodedata

from django.contrib.auth import authenticate
from django.http import HttpRequest

from eda_site.limits import Limit, client_of, spend
from eda_site.models import User

TRIES_BY_CLIENT = Limit("passwords", 200)
TRIES_AT_NAME_BY_CLIENT = Limit("tries at one name", 10, minutes=15)
# More than one client can spend, so that it cannot lock a player out.
TRIES_AT_NAME = Limit("tries at one name from anywhere", 100)


def folded(name: str) -> str:
    """A phone's keyboard changes letter case and spacing unasked, so neither tells names apart."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def user_of_password(request: HttpRequest, name: str, password: str) -> User | None:
    """Raises OverLimit before it looks, alike for names that exist and names that do not."""
    client, key = client_of(request), folded(name)
    spend(TRIES_BY_CLIENT, client)
    spend(TRIES_AT_NAME_BY_CLIENT, f"{client} {key}")
    spend(TRIES_AT_NAME, key)
    known = User.objects.filter(folded_name=key).first()
    # An unknown name is tried too, so that it takes as long.
    return authenticate(request, username=known.username if known else name, password=password)
