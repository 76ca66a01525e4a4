from contextlib import ExitStack, closing
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from characters.printing.jobs import NoPango
from characters.printing.press import PdfQueue
from characters.printing.tray import PdfStore
from rules.loading import load_book
from tests import cast
from tests.hosting.hosts import ENGINE, POSTGRES_URL, administer
from tests.parties.table import bring
from tests.servers import Host
from tests.web.world import make_world

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        load_book()


@pytest.fixture
def new_host(tmp_path):
    """Makes installations that have never run, by default on the engine under test."""

    def make(engine=ENGINE):
        name = f"eda_{uuid4().hex}"
        host = Host(tmp_path / name)
        host.folder.mkdir()
        if engine == "postgres":
            if not POSTGRES_URL:
                pytest.skip("`make test-postgres` runs this")
            administer(f"CREATE DATABASE {name}")
            host.settings["EDA_DATABASE_URL"] = f"{POSTGRES_URL.rpartition('/')[0]}/{name}"
        return host

    return make


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def book(db):
    """The database with the book in it, which a test that commits will have emptied."""
    load_book()


@pytest.fixture
def owner(book):
    return cast.guest()


@pytest.fixture
def stranger(book):
    return cast.guest()


@pytest.fixture
def bjorn(owner):
    """Bjorn as he leaves the seven steps, stored."""
    return cast.stored(owner, cast.case("bjorn"))


@pytest.fixture
def player(owner):
    """A test client signed in as the owner."""
    return cast.client_of(owner)


@pytest.fixture
def gm(book):
    return cast.guest()


@pytest.fixture
def party(gm, bjorn):
    """The GM's party, with Bjorn in it."""
    party = found_party(Intent(gm), "The Ash Company", "Greta")
    bring(party, bjorn, "Olaf")
    return party


@pytest.fixture
def world(party, gm, owner, stranger, bjorn):
    return make_world(party, gm, owner, stranger, bjorn)


@pytest.fixture
def new_queue(tmp_path):
    """These queues share a store, as the web processes of one site do."""
    with ExitStack() as queues:
        store = PdfStore(tmp_path / "printed")
        yield lambda **limits: queues.enter_context(closing(PdfQueue(store, **limits)))


@pytest.fixture
def pdfs_as_pages(monkeypatch):
    """As without Pango: a PDF comes at once, as the HTML from which it would be made."""

    def refuse(*_):
        raise NoPango("No Pango")

    monkeypatch.setattr(PdfQueue, "begin", lambda *_: None)
    monkeypatch.setattr(PdfQueue, "print", refuse)
    monkeypatch.setattr(PdfQueue, "progress", refuse)
