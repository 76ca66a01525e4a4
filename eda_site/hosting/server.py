"""The web server: waitress, on a socket of our own so that a busy port is found first."""

import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import CommandError
from django.db import connection
from waitress.server import BaseWSGIServer, create_server

from eda_site.hosting.connections import MOST_CONNECTIONS, Connection, Watch
from eda_site.hosting.dispatcher import PATIENCE_SECONDS, Dispatcher

# Seven may be waiting for PDFs, and pages need the rest.
THREADS = 10
OPEN_FILES = 4 * MOST_CONNECTIONS
# Room for the largest archive that can be imported.
LARGEST_REQUEST = 100 * 1024 * 1024


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is in use, perhaps by another `eda serve`. Stop that"
        else:
            cause = f"cannot be opened ({error.strerror}). Ask for the right to use it"
        other = port + 1 if 1024 <= port < 65535 else 8000
        raise CommandError(
            f"Port {port} {cause}, or choose another port: `eda serve --port {other}`."
        ) from error


def serve(application: WSGIHandler, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM, then give the requests under way a moment to finish."""
    _allow_open_files()
    # While one request waits for a database server, another can run.
    dispatcher: Any = Dispatcher(THREADS, PATIENCE_SECONDS if connection.vendor == "sqlite" else 0)
    sockets: dict[int, Any] = {}
    server = create_server(
        application,
        map=sockets,
        sockets=[listener],
        _dispatcher=dispatcher,
        # Each phone keeps several connections open, and waitress allows only 100 by default.
        connection_limit=MOST_CONNECTIONS,
        max_request_body_size=LARGEST_REQUEST,
        ident="eda",
        **_proxy_options(),
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Connection
    # What start-up made is here to stay. Walking through it would stall a request now and then.
    gc.freeze()
    # Each request leaves a few cycles. Clear them in short pauses, and seldom walk what is kept.
    gc.set_threshold(2000, 3, 100)
    # SIGINT too: a script's background job starts with it ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        ready()
        Watch(sockets).run()
    dispatcher.shutdown()


def _allow_open_files() -> None:
    """A Mac allows 256 at first, and each connection is one."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 (Windows has no such module)

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _proxy_options() -> dict[str, Any]:
    # A proxy that does not say which scheme it served must not cause an endless redirect.
    options: dict[str, Any] = {"url_scheme": "https" if settings.HTTPS else "http"}
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    return options
