"""This module is the ASGI application, which runs Django's views in a pool of threads."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from threading import Timer
from typing import IO, Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from eda_site.hosting.outages import outage_response

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

# Seven may be waiting for PDFs, and pages need the rest.
THREADS = 10
# Room for the largest archive that can be imported.
LARGEST_REQUEST = 100 * 1024 * 1024
IDLE_SECONDS = 120
_BYTES_IN_MEMORY = 512 * 1024
# Files are sent 4 KiB at a time, so a slow download holds a thread only past 16 MiB.
_QUEUED_CHUNKS = 4096


class _BodyRefused(Exception):
    """A request's body was not read to its end, and this response says why."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        text = f"{reason} Nothing was changed.\n"
        self.response = HttpResponse(text, "text/plain; charset=utf-8", status)


class Gateway:
    """The gateway gives Django a request only once all of its body has arrived.

    So a slow upload holds no thread, and a form that is cut off is never taken for a whole one.
    """

    def __init__(self, django: WSGIHandler) -> None:
        # The two libraries spell the types of WSGI and ASGI differently.
        pool = cast(Any, WSGIMiddleware(cast(Any, django), THREADS, _QUEUED_CHUNKS))
        proxy = settings.TRUSTED_PROXY
        self._django: Any = ProxyHeadersMiddleware(pool, proxy) if proxy else pool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(_BYTES_IN_MEMORY) as body:
            try:
                size = await _read_body(scope, receive, body)
            except _BodyRefused as refusal:
                return await respond(refusal.response, send)
            except OSError as error:
                # Closing would try to write the rest again.
                with suppress(OSError):
                    body.close()
                if not (response := outage_response(error)):
                    raise
                return await respond(response, send)
            try:
                await self._django(_scope_for_django(scope, size), _replay(body, size), send)
            except asyncio.CancelledError:
                # The server is stopping, and Python would wait for a thread that waits for a PDF.
                timer = Timer(2, os._exit, [0])
                timer.daemon = True
                timer.start()


async def _read_body(scope: Scope, receive: Receive, body: IO[bytes]) -> int:
    _check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
    while True:
        try:
            async with asyncio.timeout(IDLE_SECONDS):
                message = await receive()
        except TimeoutError:
            raise _BodyRefused(HTTPStatus.REQUEST_TIMEOUT, "The upload stalled.") from None
        except asyncio.CancelledError:
            raise _BodyRefused(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.") from None
        if message["type"] == "http.disconnect":
            raise _BodyRefused(HTTPStatus.BAD_REQUEST, "The request was cut off.")
        body.write(message["body"])
        _check_size(size := body.tell())
        if not message["more_body"]:
            body.seek(0)
            return size


def _check_size(size: int) -> None:
    if size > LARGEST_REQUEST:
        reason = f"That is too large: this site takes {LARGEST_REQUEST // 2**20} MiB at a time."
        raise _BodyRefused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


def _replay(body: IO[bytes], size: int) -> Receive:
    async def receive() -> Message:
        chunk = body.read(_BYTES_IN_MEMORY)
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

    return receive


def _scope_for_django(scope: Scope, size: int) -> Scope:
    replaced = {b"content-length", b"transfer-encoding", b"x-forwarded-for"}
    headers = [(name, value) for name, value in scope["headers"] if name not in replaced]
    # Django reads no body without a length, which a chunked request does not give.
    headers.append((b"content-length", b"%d" % size))
    # Only the last entry is the proxy's own word. The client may have written the others.
    if forwarded := dict(scope["headers"]).get(b"x-forwarded-for"):
        headers.append((b"x-forwarded-for", forwarded.rpartition(b",")[2]))
    # A proxy that does not say which scheme it served must not cause an endless redirect.
    return {**scope, "headers": headers, "scheme": "https" if settings.HTTPS else "http"}


async def respond(response: HttpResponse, send: Send) -> None:
    response["Content-Length"] = len(response.content)
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
