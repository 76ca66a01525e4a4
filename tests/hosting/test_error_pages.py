import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string


@pytest.mark.parametrize("status", [400, 403, 404, 413, 429, 500, 503])
def test_an_error_page_is_styled_with_no_request_and_no_database(status):
    page = BeautifulSoup(render_to_string(f"{status}.html"), "html.parser")
    assert page.select("link[rel=stylesheet]")
    assert page.h1.get_text(strip=True)
    # The script shows this text when htmx made the request.
    assert page.select_one("#trouble").get_text(strip=True)


def test_an_unknown_address_gets_our_page(client, db):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert 'id="trouble"' in response.text


def test_the_log_names_our_setting_for_an_address_that_is_refused(client, db, caplog):
    assert client.get("/", headers={"Host": "eda.example.org"}).status_code == 400
    assert "'eda.example.org'. If players open that address, set EDA_SITE_URL" in caplog.text
    assert "ALLOWED_HOSTS" not in caplog.text
