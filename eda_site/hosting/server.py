"""This module runs uvicorn, on a socket that is opened first so that a busy port is found early."""

import errno
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from django.core.management import CommandError

from eda_site.hosting.gateway import IDLE_SECONDS, Application
from eda_site.hosting.gateway import LARGEST_REQUEST as LARGEST_REQUEST

# Each connection is an open file. This is the most that every Mac allows.
OPEN_FILES = 10_240

_OPTIONS: dict[str, Any] = {
    "lifespan": "off",
    "ws": "websockets-sansio",
    # A socket's messages are short addresses, and its page tests the link.
    "ws_max_size": 1024,
    "ws_per_message_deflate": False,
    "ws_ping_interval": None,
    # The gateway reads a proxy's headers.
    "proxy_headers": False,
    # Django's settings configure the log, which hides the secrets in links.
    "log_config": None,
    "access_log": False,
    "server_header": False,
    # A browser also sends the cookies of every other site on this machine.
    "h11_max_incomplete_event_size": 256 * 1024,
    "timeout_keep_alive": IDLE_SECONDS,
    "timeout_graceful_shutdown": 5,
    # A worker that starts slowly on a busy machine is not hung.
    "timeout_worker_healthcheck": 60,
}


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is in use, perhaps by another `eda serve`. Stop that"
        else:
            cause = f"cannot be opened ({error.strerror}). Ask for the right to use it"
        other = port + 1 if 1024 <= port < 65535 else 8000
        raise CommandError(
            f"Port {port} {cause}, or choose another port: `eda serve --port {other}`."
        ) from error
    # Connections inherit both. Without the first, a body would wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # This closes the connection of a phone that left the network without a word.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    # uvicorn would keep a download that is not read for ever, with its memory and perhaps a thread.
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, IDLE_SECONDS * 1000)
    return listener


def serve(
    application: Application, listener: socket.socket, ready: Callable[[], None], workers: int = 1
) -> None:
    """Serve until Ctrl-C or SIGTERM, then give the requests under way a moment to finish.

    Several workers each build an application of their own, and this process watches over them.
    """
    _allow_open_files()
    # SIGINT too: a script's background job starts with it ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        ready()
        if workers == 1:
            uvicorn.Server(uvicorn.Config(application, workers=1, **_OPTIONS)).run([listener])
        else:
            factory = "eda_site.hosting.worker:create_application"
            uvicorn.run(factory, factory=True, workers=workers, **_hand_over(listener), **_OPTIONS)


def _hand_over(listener: socket.socket) -> dict[str, Any]:
    """Give the options with which uvicorn's workers listen on this socket's port."""
    if sys.platform == "win32":
        # There uvicorn takes no descriptor, so it opens the port again.
        host, port = listener.getsockname()
        listener.close()
        return {"host": host, "port": port}
    return {"fd": listener.fileno()}


def _allow_open_files() -> None:
    """A Mac allows 256 at first, and Linux 1,024."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 (Windows has no such module)

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
