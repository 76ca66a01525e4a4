"""This module is the server's end of a page's WebSocket. `static/js/push.js` is the other.

The page sends the address that it would poll, with the revision that it has seen. The server
acknowledges with an empty message, and sends the address back once that revision is out of date.
It closes the socket where a poll would answer 404. The page sends its address again whenever that
changes, and every few seconds to test the link.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from io import BytesIO
from typing import Any, ClassVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from characters.access import POLL_ROUTES, Visitor, Watch
from characters.push import SOCKET_PATH
from characters.push.watcher import Watcher
from eda_site.sessions import load_session

# Both are for one process. A page that is turned away polls instead.
MOST_SOCKETS = 4000
MOST_SOCKETS_OF_A_USER = 20
SILENT_SECONDS = 60


class PushConsumer(AsyncWebsocketConsumer):
    """A consumer serves one socket, which watches one party or character at a time."""

    _sockets_by_user: ClassVar[Counter[int]] = Counter()

    def __init__(self, watcher: Watcher) -> None:
        super().__init__()
        self._watcher = watcher
        self._visitor: Visitor | None = None
        self._telling: asyncio.Task[None] | None = None
        self._is_closed = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            # The server raises OSError for a message to a page that has just gone.
            with suppress(TimeoutError, OSError):
                async with asyncio.timeout(SILENT_SECONDS) as self._silence:
                    await super().__call__(scope, receive, send)
        finally:
            self._stop_telling()
            if self._visitor:
                PushConsumer._sockets_by_user -= Counter([self._visitor.user_id])

    async def connect(self) -> None:
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        is_ours = request.path == SOCKET_PATH and _is_from_our_page(request)
        visitor = await database_sync_to_async(_visitor_of)(request) if is_ours else None
        if visitor and self._has_room_for(visitor):
            self._visitor = visitor
            self._sockets_by_user[visitor.user_id] += 1
            await self.accept()
        else:
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._is_closed or not self._visitor:
            return
        self._stop_telling()
        self._silence.reschedule(asyncio.get_running_loop().time() + SILENT_SECONDS)
        address = text_data or ""
        path, _, seen = address.partition("?seen=")
        if watch := _watch_at(path, self._visitor):
            await self.send("")
            self._telling = asyncio.create_task(self._tell(address, watch, seen))
        else:
            await self.close()

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._is_closed = True
        await super().close(code, reason)

    async def _tell(self, address: str, watch: Watch, seen: str) -> None:
        with suppress(OSError):
            if await self._watcher.next_revision(watch, seen):
                await self.send(address)
            else:
                await self.close()

    def _stop_telling(self) -> None:
        if self._telling:
            self._telling.cancel()

    def _has_room_for(self, visitor: Visitor) -> bool:
        sockets = self._sockets_by_user
        return sockets.total() < MOST_SOCKETS and sockets[visitor.user_id] < MOST_SOCKETS_OF_A_USER


def _is_from_our_page(request: HttpRequest) -> bool:
    """Judge the Origin as Django's CSRF check does: another port is another site."""
    scheme = "https" if settings.HTTPS or request.scheme == "wss" else "http"
    try:
        ours = [f"{scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    except DisallowedHost:
        return False
    return request.headers.get("Origin") in ours


def _visitor_of(request: HttpRequest) -> Visitor | None:
    load_session(request)
    user_id, key = get_user(request).pk, request.session.session_key
    return Visitor(user_id, key) if user_id and key else None


def _watch_at(path: str, visitor: Visitor) -> Watch | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    if match.view_name not in POLL_ROUTES:
        return None
    [watched_id] = match.kwargs.values()
    return Watch(visitor, match.view_name, watched_id)
