"""A real server on the tests' own database, to which a test writes as a command would."""

from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from eda_site.hosting.models import SecretKey
from tests.hosting.hosts import POSTGRES_URL
from tests.servers import Host


@contextmanager
def serving_test_database(folder, *arguments):
    host, name = Host(folder), connection.settings_dict["NAME"]
    if POSTGRES_URL:
        host.settings["EDA_DATABASE_URL"] = f"{POSTGRES_URL.rpartition('/')[0]}/{name}"
    elif not host.data.exists():
        host.data.mkdir()
        (host.data / "eda.sqlite3").symlink_to(Path(name))
    # With this key, the server takes the test clients' sessions.
    SecretKey.objects.get_or_create(defaults={"value": settings.SECRET_KEY})
    with host.serve(*arguments) as server:
        yield server
