"""Every route, its address in the `world`, and asking it without leaving a trace."""

import re
from copy import deepcopy

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from characters.models import Action, Party
from tests.web.routes import ROUTES

NOT_FOUND, WRONG_METHOD = 404, 405


def patterns(found=None, prefix=""):
    for each in get_resolver().url_patterns if found is None else found:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from patterns(each.url_patterns, route)
        else:
            yield each.name or route, route


def traces():
    return Action.objects.count(), list(Party.objects.order_by("pk").values())


def ask(client, address):
    """The statuses and text that come back, and whether anything was written. It is taken back."""
    statuses, text, wrote = set(), "", False
    for method in ("get", "post"):
        visitor = Client(raise_request_exception=False)
        visitor.cookies = deepcopy(client.cookies)
        with transaction.atomic():
            before = traces()
            response = getattr(visitor, method)(address, {"once": "1"} if method == "post" else {})
            text += response.getvalue().decode(errors="replace")
            wrote |= traces() != before
            transaction.set_rollback(True)
        statuses.add(response.status_code)
    return statuses - {WRONG_METHOD}, text, wrote


def line_of(name):
    return ROUTES[name] if isinstance(ROUTES[name], tuple) else (ROUTES[name], {})


def address_of(world, name, route):
    own = line_of(name)[1]
    values = world.values | {key: value.format(**world.values) for key, value in own.items()}
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values[found[1]]), route)
