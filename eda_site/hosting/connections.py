"""Waitress's connections, made cheap enough for every phone at many tables to keep one open.

This leans on its insides, so its version is pinned.
"""

from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from threading import get_ident
from time import monotonic
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.task import WSGITask

MOST_CONNECTIONS = 500
# Waitress marks a connection that has timed out, and tells nobody.
SWEEP_SECONDS = 1


class _Answer(WSGITask):
    # The stubs have these wrong.
    request: Any
    channel: Any

    def set_close_on_finish(self) -> None:
        # Waitress hangs up after any answer without a length, and so after every poll's 204.
        wish = self.request.headers.get("CONNECTION", "").lower()
        is_crowded = len(self.channel.server.active_channels) > MOST_CONNECTIONS / 2
        if self.has_body or self.version != "1.1" or wish == "close" or is_crowded:
            super().set_close_on_finish()

    def get_environment(self) -> Any:
        environment = super().get_environment()
        if self.request.command == "HEAD":
            # A wrapped file would not pass through `write`.
            environment.pop("wsgi.file_wrapper", None)
        return environment

    def write(self, data: bytes) -> None:
        # Django leaves it to the server to drop the body, which would pass for the next answer.
        super().write(b"" if self.request.command == "HEAD" else data)


class Connection(HTTPChannel):
    """The end of a large answer waits for any request pipelined behind it. No browser does that."""

    task_class = _Answer

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._main_loop = get_ident()
        super().__init__(*arguments, **options)

    def send(self, data: bytes, do_close: bool = True) -> int:
        # Closed by another thread, a socket would vanish from under the selector.
        return super().send(data, do_close and get_ident() == self._main_loop)

    @property
    def errand(self) -> int:
        """For the dispatcher. A request that could not be read has no path."""
        return hash(getattr(self.requests[0], "path", ""))

    def writable(self) -> bool:
        # The thread that answers sends as it goes, and calls the main loop when it is done or has
        # too much. Until then the loop would spin on its lock, and keep that thread from running.
        if self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark:
            return self.will_close
        return super().writable()


class Watch:
    """The main loop. Waitress's own asks every connection what it wants, twice a request."""

    def __init__(self, sockets: dict[int, Any]) -> None:
        self._sockets = sockets
        self._selector = DefaultSelector()
        self._known: set[int] = set()
        # The rest wait for a request, and want nothing else until one comes.
        self._stirring: set[int] = set()
        self._next_sweep = 0.0

    def run(self) -> None:
        """Until the sockets are all closed."""
        with self._selector:
            while self._sockets:
                self._ask_around()
                for key, events in self._selector.select(SWEEP_SECONDS):
                    self._stirring.add(key.fd)
                    if events & EVENT_READ:
                        wasyncore.read(key.data)
                    if events & EVENT_WRITE and key.fd in self._sockets:
                        wasyncore.write(key.data)

    def _ask_around(self) -> None:
        if monotonic() >= self._next_sweep:
            self._known, self._next_sweep = set(), monotonic() + SWEEP_SECONDS
        asked = self._stirring | (self._sockets.keys() - self._known)
        self._known = set(self._sockets)
        self._stirring = {number for number in asked if self._follow(number)}

    def _follow(self, number: int) -> bool:
        """Watch for what the socket wants now, and say whether to ask it again next time."""
        socket = self._sockets.get(number)
        wanted = _wanted_by(socket) if socket else 0
        key = self._selector.get_map().get(number)
        # A closed socket's number may already be another's.
        if not key or key.data is not socket or key.events != wanted:
            if key:
                self._selector.unregister(number)
            if wanted:
                self._selector.register(number, wanted, socket)
        return socket is not None and (socket.accepting or wanted != EVENT_READ)


def _wanted_by(socket: Any) -> int:
    return (EVENT_READ if socket.readable() else 0) | (EVENT_WRITE if socket.writable() else 0)
