"""Short ways to reach a character's forms."""

from urllib.parse import urlencode

from django.urls import reverse

from characters.engine.entries import Award
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from tests.cast import client_of, reloaded
from tests.web.forms import open_page


def ticked(page):
    """The box, or the first choice, that also undoes what rests on a change."""
    box = page.html.select_one("[name^=along_]")
    return {box["name"]: box.get("value", "on")}


class Tab:
    """A browser tab of the character's owner."""

    def __init__(self, character):
        self.character, self.client = character, client_of(character.owner)

    def open(self, route, *args, **query):
        address = reverse(route, args=[self.character.pk, *args])
        return open_page(self.client, f"{address}?{urlencode(query)}" if query else address)

    def propose(self, kind, **query):
        return self.open("propose", kind, **query)

    def has(self, *entries, xp=0):
        """Write these as if from another device."""
        awards = [Award(xp=xp)] if xp else []
        record_entries(self.character, Intent(self.character.owner), [*awards, *entries])

    @property
    def record(self):
        return reloaded(self.character)

    @property
    def build(self):
        return self.record.build

    @property
    def sheet(self):
        return self.record.sheet

    def score(self, skill):
        return self.sheet.trainable[skill].score.value

    def refuses(self, page, button, **typed):
        """Press a button that must change nothing, and give the page that answers."""
        before = self.build.entries, self.sheet
        answer = page.press(button, **typed)
        assert (self.build.entries, self.sheet) == before
        assert answer.status in (200, 422)
        return answer
