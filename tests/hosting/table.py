"""Bjorn on a real installation, and the forms that his player sends to it."""

import json
from urllib.parse import urlencode

from tests.hosting.hosts import python

TOKEN = "t" * 32
SEAT = """
import json
from tests import cast
owner = cast.guest()
character = cast.stored(owner, cast.case("bjorn"))
print(json.dumps([character.pk, cast.client_of(owner).session.session_key]))
"""
READ = """
import json
from tests import cast
character = Character.objects.get()
sheet = cast.reloaded(character).sheet
actions = character.actions.order_by("id").prefetch_related("entries")[1:]
print(json.dumps({
    "xp": sheet.xp,
    "actions": [sorted([e.note, e.do] for e in action.entries.all()) for action in actions],
}))
"""


class Player:
    def __init__(self, host):
        self.host = host
        character, session = json.loads(python(host, SEAT))
        self.sheet = f"/characters/{character}/"
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}

    def open(self, server, page=""):
        return server.fetch(self.sheet + page, headers=self.headers)

    def send(self, server, kind, note, **fields):
        """The note names the form: with the same note, it is the same form sent again."""
        form = urlencode({"once": note, "note": note, **fields}).encode()
        return server.fetch(f"{self.sheet}do/{kind}/", form, self.headers)

    def stored(self):
        """The XP left, and the [note, kind] of each entry of each action since creation."""
        found = json.loads(python(self.host, READ))
        return found["xp"], found["actions"]
