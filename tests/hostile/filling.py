"""Get hostile values as deep into a view as its form allows."""

from tests.hostile.asking import ask, listening, taken_back, twin_of
from tests.hostile.values import faults_of


class Filling:
    """A form's values. A refused one gives way to an ordinary one, so as to shield no other."""

    def __init__(self, form, hostile, button):
        self.form, self.hostile = form, hostile
        self._left = {name: [value] for name, value in hostile.items()}
        for name, value in (form.values | button).items():
            ordinary = value or ("1" if name in form.typed else "")
            self._left.setdefault(name, []).extend((ordinary, ""))

    @property
    def values(self):
        return {name: left[0] for name, left in self._left.items()}

    def send(self, client, headers=None):
        """The answer, and whether there is another filling to try."""
        with listening() as heard:
            response = ask(client, self.form.method, self.form.address, self.values, headers)
        yielding = [left for name, left in self._left.items() if name in heard.refused and left[1:]]
        for left in yielding:
            del left[0]
        return response, bool(yielding) and self.is_hostile_in(self.hostile)

    def is_hostile_in(self, names):
        return any(self.values[n] == value for n, value in self.hostile.items() if n in names)


def faults_in(world, form, hostile, button, headers=None):
    """Send it, open the page that it leads to, and take everything back."""
    filling, again, faults = Filling(form, hostile, button), True, []
    while again:
        with taken_back():
            client = twin_of(world.clients[form.who])
            response, again = filling.send(client, headers)
            faults += faults_of(response)
            if response.status_code == 302 and not faults and filling.is_hostile_in(form.typed):
                faults += faults_of(client.get(response["Location"]))
    return faults
