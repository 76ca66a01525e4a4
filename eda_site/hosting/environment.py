"""This module reads the EDA_* variables. A bad one stops start-up and names its fix."""

import os
import re
from dataclasses import dataclass
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


@dataclass(frozen=True)
class Site:
    """This is the site's public address, spelled as a browser spells it in the Origin header."""

    scheme: str
    host: str
    port: int | None

    @property
    def netloc(self) -> str:
        usual = self.port in {None, 443 if self.scheme == "https" else 80}
        return self.host if usual else f"{self.host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.netloc}"


def data_dir() -> Path:
    chosen = _read("EDA_DATA_DIR") or user_data_path("eda", appauthor=False)
    return Path(chosen).expanduser().absolute()


def flag(name: str) -> bool:
    value = _read(name)
    if value.lower() in {"1", "true", "yes", "on"}:
        return True
    if value.lower() in {"", "0", "false", "no", "off"}:
        return False
    raise ImproperlyConfigured(f"{name} is {value!r}. Set it to 1 or 0, or leave it unset.")


def site() -> Site | None:
    value = _read("EDA_SITE_URL")
    try:
        return _parse_site(value) if value else None
    except ValueError:
        raise ImproperlyConfigured(
            f"EDA_SITE_URL is {value!r}. Set it to the address that players open, with its "
            "scheme and no path, such as https://eda.example.org"
        ) from None


def trusted_proxy() -> str | None:
    value = _read("EDA_TRUSTED_PROXY")
    if not value:
        return "127.0.0.1" if site() else None
    try:
        return value if value == "*" else str(ip_address(value))
    except ValueError:
        raise ImproperlyConfigured(
            f"EDA_TRUSTED_PROXY is {value!r}. Set it to the IP address that your reverse proxy "
            "connects from, such as 127.0.0.1"
        ) from None


def database(folder: Path) -> dict[str, Any]:
    url = _read("EDA_DATABASE_URL")
    return _postgres(url) if url else sqlite(folder / "eda.sqlite3")


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "eda_site.hosting.sqlite",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Taking the write lock at the start is what keeps concurrent writers from failing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                # Without this, macOS leaves a commit in the drive's cache.
                "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON;"
                # Some builds would leave deleted text in the file.
                "PRAGMA secure_delete=ON"
            ),
        },
    }


def _postgres(url: str) -> dict[str, Any]:
    try:
        # The health check replaces a connection that died since its last request.
        config = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config.get("NAME"):
        # The value is not repeated: it may hold a password.
        raise ImproperlyConfigured(
            "EDA_DATABASE_URL is not a PostgreSQL address. Write it as "
            "postgres://USER:PASSWORD@HOST:5432/DATABASE, or leave it unset to use SQLite."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "EDA_DATABASE_URL needs the PostgreSQL driver. In the project's folder, run "
            "`uv tool install --force '.[postgres]'`, or `uv sync --extra postgres` for `make run`."
        )
    options = {"connect_timeout": 5, **(config.get("OPTIONS") or {}), "application_name": "eda"}
    return {**config, "OPTIONS": options}


def _parse_site(url: str) -> Site:
    parts = urlsplit(url)
    name = (parts.hostname or "").encode("idna").decode().removesuffix(".")
    host = f"[{ip_address(name)}]" if ":" in name else name
    extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in {"http", "https"} or extras or not re.fullmatch(r"[a-z0-9.:-]+", name):
        raise ValueError(url)
    return Site(parts.scheme, host, parts.port)


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()
