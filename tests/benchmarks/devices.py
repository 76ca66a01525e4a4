"""What a browser sends, over a connection that it keeps open. Every answer is checked."""

import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.hosting.table import TOKEN


class Device:
    def __init__(self, server, session=""):
        self._connection = HTTPConnection(urlsplit(server.url).netloc, timeout=60)
        self._cookies = {"sessionid": session, "csrftoken": TOKEN} if session else {}
        self._poll = None

    def _send(self, method, path, body=None, **headers):
        if self._cookies:
            headers["Cookie"] = "; ".join(f"{k}={v}" for k, v in self._cookies.items() if v)
        self._connection.request(method, path, body, headers)
        response = self._connection.getresponse()
        for name, cookie in SimpleCookie("; ".join(response.msg.get_all("Set-Cookie", []))).items():
            self._cookies[name] = cookie.value
        self._location = response.getheader("Location")
        return response.status, response.read()

    def open(self, path, expected=""):
        status, body = self._send("GET", path)
        assert status == 200, (path, status)
        assert expected.encode() in body, (path, expected)
        assert b'class="message error"' not in body, path
        if mark := re.search(rb'data-poll="([^"]+)"', body):
            self._poll = mark[1].decode()
        return body

    def can_open(self, path):
        return self._send("GET", path)[0] == 200

    def post(self, path, expected=(302,), **fields):
        form = urlencode({"once": uuid4().hex, "csrfmiddlewaretoken": TOKEN, **fields}, doseq=True)
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        status, body = self._send("POST", path, form, **kind)
        assert status in expected, (path, status)
        return body

    def upload(self, path, name, data):
        """Send a file, and give the address that the server answers with."""
        fields = {"csrfmiddlewaretoken": TOKEN, "file": SimpleUploadedFile(name, data)}
        kind = {"Content-Type": MULTIPART_CONTENT}
        status, _ = self._send("POST", path, encode_multipart(BOUNDARY, fields), **kind)
        assert status == 302, (path, status)
        return self._location

    def has_news(self):
        """Poll as the page that was opened last would."""
        status, _ = self._send("GET", self._poll)
        assert status in {204, 205}, (self._poll, status)
        return status == 205

    def poll_in_vain(self):
        assert not self.has_news()


class Player(Device):
    def __init__(self, server, session, character, wishes=()):
        super().__init__(server, session)
        self.sheet = f"/characters/{character}/"
        self._wishes = list(wishes)

    def look(self, page="", expected=""):
        return self.open(self.sheet + page, expected)

    def send(self, page, **fields):
        self.post(self.sheet + page, **fields)

    def consider(self):
        self.look(f"do/learn/?talent={self._wishes[0]}", "XP")

    def buy(self):
        self.send("do/learn/", talent=self._wishes.pop(0))

    def step_hp(self, sign="-"):
        self.send("play/tap/", tap=f"{sign}hp")


class Table(Device):
    """The GM's device, and their players'."""

    def __init__(self, server, session, party, players):
        super().__init__(server, session)
        self.screen = f"/parties/{party}/"
        self.players = [Player(server, **player) for player in players]

    def look(self):
        return self.open(self.screen, "Who is trained")
