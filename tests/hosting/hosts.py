"""What the hosting tests do to an installation."""

import json
import os
from dataclasses import replace

import psycopg

from tests.servers import MANAGE

POSTGRES_URL = os.environ.get("EDA_TEST_DATABASE_URL")
ENGINE = "postgres" if POSTGRES_URL else "sqlite"


def later(host):
    """The same installation, upgraded to the stand-in for a later version."""
    settings = {**host.settings, "DJANGO_SETTINGS_MODULE": "tests.hosting.later.settings"}
    return replace(host, command=MANAGE, settings=settings)


def succeed(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(done):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def python(host, code):
    """Run code on the installation's data, and give what it prints."""
    setup = "from eda_site.hosting.startup import prepare_database; prepare_database()"
    return succeed(host.manage("shell", "--verbosity=0", "-c", f"{setup}\n{code}")).strip()


def add_user(host, name):
    python(host, f"User.objects.create(username={name!r})")


def users(host):
    return python(host, "print(*User.objects.values_list('username', flat=True))").split()


def kept(server):
    return json.loads(server.fetch("/later/kept").body)


def administer(statement, host=None):
    url = host.settings["EDA_DATABASE_URL"] if host else POSTGRES_URL
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


def database_name(host):
    return host.settings["EDA_DATABASE_URL"].rpartition("/")[2]
