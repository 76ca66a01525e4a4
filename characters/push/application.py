"""This module adds the WebSocket to the ASGI application that serves the pages."""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse

from characters.push import SOCKET_PATH
from characters.push.consumer import PushConsumer
from characters.push.watcher import Watcher
from eda_site.hosting.gateway import Gateway, Receive, Scope, Send, respond


class PushApplication:
    """This application gives sockets to the consumer, and all other requests to the gateway."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway, self._watcher = gateway, Watcher()
        self._consumer: Any = PushConsumer.as_asgi(watcher=self._watcher)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._consumer(scope, receive, send)
        elif scope["path"] == SOCKET_PATH:
            # Django would log this for every device behind such a proxy, again and again.
            advice = "This address is for WebSockets. A proxy must pass on the Upgrade header.\n"
            await respond(HttpResponse(advice, "text/plain", HTTPStatus.UPGRADE_REQUIRED), send)
        else:
            await self._gateway(scope, receive, send)
            if scope["method"] == "POST":
                self._watcher.wake()
