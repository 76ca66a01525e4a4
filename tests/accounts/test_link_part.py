import pytest
from bs4 import BeautifulSoup
from django.template import RequestContext, Template

from eda_site.links import new_sign_in_link
from tests.accounts.ways import listed
from tests.web.forms import open_page


def shown(request):
    html = Template('{% link_with_code "/invite/abc/" "Invite link" %}')
    return BeautifulSoup(html.render(RequestContext(request)), "html.parser")


def test_a_link_uses_the_address_that_phones_can_reach(rf, settings):
    settings.LAN_URL = "http://192.168.1.7:8000"
    part = shown(rf.get("/", HTTP_HOST="127.0.0.1:8000"))
    assert part.code.text == "http://192.168.1.7:8000/invite/abc/"
    assert part.select_one(".qr svg path")
    assert not part.select("[style], style")
    assert "--lan" not in part.text


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "[::1]:8000"])
def test_a_link_that_no_phone_can_open_says_so(rf, host):
    assert "eda serve --lan" in shown(rf.get("/", HTTP_HOST=host)).text


def test_a_sign_in_link_brings_the_characters(client, owner, bjorn):
    assert "Bjorn" in listed(open_page(client, new_sign_in_link(owner)).press("Sign in"))
