"""Wren, of the worked cases, as a file, a Dossier and a stored character."""

import json

from characters.games import read_any
from characters.marrow.loading import marrow_rules
from characters.marrow.operations.building import store_bundle
from characters.marrow.queries import sheet_of
from characters.models import Character
from characters.operations.acting import Intent
from tests.cast import BOOK, CASES

RULES = marrow_rules()


def file_of(case="wren", **changes):
    keys = json.loads((CASES / f"marrow-{case}.json").read_text())
    stats = keys["stats"] | changes.pop("stats", {})
    return json.dumps(keys | {"stats": stats} | changes).encode()


def read(case="wren", **changes):
    return read_any(file_of(case, **changes), BOOK)


def wren(user, case="wren", **changes):
    return store_bundle(Intent(user), read(case, **changes))


def reloaded(character):
    return sheet_of(Character.objects.get(pk=character.pk))


def left(character):
    return {slug: gauge.left for slug, gauge in reloaded(character).gauges.items()}
