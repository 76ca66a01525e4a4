"""The standing cast: the book, the worked cases, and users to own them."""

import json
from pathlib import Path

from django.test import Client

from characters.engine.advancement import quote_all, replay
from characters.engine.choices import Choices, Persona
from characters.engine.entries import ENTRY
from characters.engine.record import Record
from characters.engine.state import State, counter
from characters.models import Character
from characters.operations.acting import Intent
from characters.operations.storing import store_record
from characters.queries.records import record_of
from eda_site.models import User
from rules.loading import read_fixtures
from rules.switches import Switches

BOOK = read_fixtures()
CASES = Path(__file__).parent / "cases"


def case(name, options=None, **choices):
    """A worked case as a Record, with any switches or choices changed."""
    file = json.loads((CASES / f"{name}.json").read_text())
    keys = ("lineage", "heritage", "talent", "style", "memento")
    chosen = Choices(**{k: file[k] for k in keys} | {"skills": tuple(file["skills"])} | choices)
    switches = Switches(**file.get("options", {}) | (options or {}))
    build, _ = replay(BOOK, chosen, switches, map(ENTRY.validate_python, file["history"]))
    state = State({counter("equipped", slug): 1 for slug in file["equipped"]})
    return Record(build, state, Persona(name=file["name"], story=file.get("story", "")))


def grown(record, *entries):
    """The Record after these entries, each of which must be allowed."""
    build, quotes = quote_all(record.build, entries)
    assert [reason.message for quote in quotes for reason in quote.reasons] == []
    return Record(build, record.state, record.persona)


def guest():
    user = User()
    user.set_unusable_password()
    user.save()
    return user


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def stored(user, record, **options):
    return store_record(Intent(user), record, **options)


def reloaded(character):
    """The character's Record as the database holds it now."""
    return record_of(Character.objects.select_related("eda").get(pk=character.pk))
