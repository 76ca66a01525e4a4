"""The ways in, as a player takes them."""

from urllib.parse import urlsplit

from django.contrib.auth import SESSION_KEY
from django.urls import reverse

from tests.web.forms import open_page

PASSWORD = "ash under the rowan"


def link_on(page):
    return urlsplit(page.text_of(".link code")).path


def listed(page):
    """The visitor's own characters. The front page also names the ready-made ones."""
    return [link.text for link in page.html.select("h2.name a[href^='/characters/']")]


def own_link(client):
    return link_on(open_page(client, reverse("account")).press("Show my link"))


def sign_in(client, name="Åstrid", password=PASSWORD, **more):
    page = open_page(client, reverse("sign_in"))
    return page.press("Sign in", name=name, password=password, **more)


def who(client):
    """The id of the user that this browser is signed in as, or None."""
    key = client.session.get(SESSION_KEY)
    return int(key) if key else None
