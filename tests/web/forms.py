"""Use a page as a browser without JavaScript does: read it, and send its real forms."""

from collections import Counter
from urllib.parse import urljoin

from bs4 import BeautifulSoup


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code
        self.path = response.request["PATH_INFO"]
        self.html = BeautifulSoup(response.content, "html.parser")

    @property
    def text(self):
        return " ".join(self.html.get_text().split())

    def text_of(self, selector):
        shown = (found for found in self.html.select(selector) if not found.has_attr("hidden"))
        return " ".join(" ".join(found.get_text() for found in shown).split())

    def form(self, button, **typed):
        """The address and values that pressing this button, named by its start, would send."""
        pressed = next(b for b in self.html.select("button") if _label(b).startswith(button))
        owner = pressed.get("form")
        form = self.html.find(id=owner) if owner else pressed.find_parent("form")
        values = values_of(form)
        if pressed.get("name"):
            values[pressed["name"]] = pressed.get("value", "")
        return form["action"], values | typed

    def press(self, button, **typed):
        return send(self.client, *self.form(button, **typed))

    def follow(self, link):
        found = next(a for a in self.html.select("a[href]") if _label(a).startswith(link))
        address = found["href"].partition("#")[0]
        return open_page(self.client, urljoin(self.path, address))


def open_page(client, address, **query):
    return Page(client, client.get(address, query or None, follow=True))


def send(client, address, values):
    return Page(client, client.post(address, values, follow=True))


def _label(element):
    return element.get("aria-label") or " ".join(element.get_text().split())


def values_of(form):
    values, hidden = {}, Counter(field["name"] for field in form.select("[type=hidden][name]"))
    for field in form.select("input[name], textarea[name], select[name]"):
        name = field["name"]
        if field.name == "textarea":
            values[name] = field.get_text().removeprefix("\n")
        elif field.name == "select":
            chosen = field.select_one("option[selected]") or field.select_one("option")
            values[name] = chosen["value"]
        elif hidden[name] > 1:
            values.setdefault(name, []).append(field.get("value", ""))
        elif field.get("type") not in ("checkbox", "radio"):
            values[name] = field.get("value", "")
        elif field.has_attr("checked"):
            values.setdefault(name, []).append(field.get("value", "on"))
    return values
