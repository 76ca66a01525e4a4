from uuid import uuid4

import pytest

from tests.hosting.hosts import POSTGRES_URL, administer
from tests.servers import Host

ENGINE = "postgres" if POSTGRES_URL else "sqlite"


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
