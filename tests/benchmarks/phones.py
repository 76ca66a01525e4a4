"""Hundreds of open pages in one thread, which send what the real pages' scripts send."""

import asyncio
import gzip
import json
import re
import time
from random import Random
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from websockets.asyncio.client import connect

from tests.hosting.table import TOKEN
from tests.servers import ROOT
from tests.web.fragments import HeldPage

# A GM's page has the secret revision after the party's.
POLL = re.compile(r'data-poll="([^"]+seen=([^"]{16})[^"]*)')
PATIENCE = 20


def seconds_in(script, constant):
    source = (ROOT / "static/js" / script).read_text()
    return int(re.search(rf"{constant} = (\d+)", source)[1]) / 1000


HEARTBEAT = seconds_in("push.js", "ASK_AGAIN_MS")
SYNC_AFTER_TAP = seconds_in("offline.js", "QUIET_MS")
SYNC_AFTER_OTHERS = seconds_in("offline.js", "AFTER_OTHERS_MS")


class Connection:
    """One HTTP connection that stays open, as a browser's does."""

    def __init__(self, server, session):
        self._site, self._streams, self._lock = urlsplit(server.url), None, asyncio.Lock()
        self.cookies = {"sessionid": session, "csrftoken": TOKEN}

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)

    async def fetch(self, path, headers=None, form=None):
        async with self._lock, asyncio.timeout(PATIENCE):
            if not self._streams or self._streams[0].at_eof():
                self.close()
                self._streams = await asyncio.open_connection(self._site.hostname, self._site.port)
            reader, writer = self._streams
            writer.write(self._request(path, headers or {}, form))
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            body = await reader.readexactly(int(re.search(r"(?i)content-length: (\d+)", head)[1]))
        assert head.startswith("HTTP/1.1 200"), (path, head)
        self.cookies |= dict(re.findall(r'(?i)set-cookie: +(\w+)="?([^";]*)', head))
        is_packed = "content-encoding: gzip" in head.lower()
        return (gzip.decompress(body) if is_packed else body).decode()

    def _request(self, path, headers, form):
        body = urlencode(form or {})
        headers = {"Host": self._site.netloc, "Cookie": self.cookie, **headers}
        headers["Accept-Encoding"] = "gzip"
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["Content-Length"] = len(body)
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode()

    def close(self):
        if self._streams:
            self._streams[1].close()


class Phone:
    """A phone shows one page, listens on its socket, and keeps its offline copies."""

    def __init__(self, server, session, path):
        self._url, self.path = server.url, path
        self._page, self._worker = Connection(server, session), Connection(server, session)
        self._shown, self._copies = HeldPage(path, site=server.url), {}
        self._busy, self._syncing = asyncio.Lock(), asyncio.Lock()
        self._socket = self._address = self.listening = None
        # When each of the party's revisions was first on screen.
        self.shown_at = {}

    async def open(self):
        self._show(await self._page.fetch(self.path))
        address = f"{self._url.replace('http', 'ws')}/push/"
        options = {"origin": self._url, "proxy": None, "ping_interval": None, "close_timeout": 1}
        self._socket = await connect(
            address, additional_headers={"Cookie": self._page.cookie}, **options
        )
        await self._socket.send(self._address)
        self.listening = asyncio.create_task(self._run())
        await self.sync_copies()

    async def _listen(self):
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT):
                    outdated = await self._socket.recv()
            except TimeoutError:
                await self._socket.send(self._address)
                continue
            async with self._busy:
                if outdated == self._address:
                    await self._swap(self.path)

    async def _sync_now_and_then(self):
        # The evening is under way, so the phones are not in step.
        await asyncio.sleep(Random(self._page.cookie).uniform(0, SYNC_AFTER_OTHERS))
        while True:
            if len(self.shown_at) > 1:
                await self.sync_copies()
            await asyncio.sleep(SYNC_AFTER_OTHERS)

    async def _run(self):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            tasks.create_task(self._sync_now_and_then())

    async def tap(self, button):
        """Return the party's revision after it."""
        async with self._busy:
            form = {"once": uuid4().hex, "csrfmiddlewaretoken": TOKEN, "tap": button}
            return await self._swap(f"{self.path}tap/", form, {"Idempotency-Key": uuid4().hex})

    async def sync_copies(self):
        """Do as the service worker does, which is one sync at a time."""
        async with self._syncing:
            await self._renew_sheets()

    async def _renew_sheets(self):
        """The phone has its other copies from an earlier evening."""
        wanted = json.loads(await self._worker.fetch("/offline/copies.json"))["addresses"]
        for address in wanted:
            path, _, version = address.partition("?")
            held, copy = self._copies.get(path) or ("", HeldPage(path))
            if path.startswith("/characters/") and version != held:
                fragments = {"Eda-Fragments": copy.headers["Eda-Fragments"]}
                copy.patch(await self._worker.fetch(path, fragments))
                self._copies[path] = version, copy

    async def close(self):
        self._page.close()
        self._worker.close()
        if self.listening:
            self.listening.cancel()
            await self._socket.close()

    async def _swap(self, path, form=None, headers=None):
        headers = self._shown.headers | (headers or {})
        revision = self._show(await self._page.fetch(path, headers, form))
        await self._socket.send(self._address)
        return revision

    def _show(self, reply):
        html = self._shown.patch(reply)
        assert 'class="message error"' not in html, self.path
        self._address, revision = POLL.search(html).groups()
        self.shown_at.setdefault(revision, time.perf_counter())
        return revision
