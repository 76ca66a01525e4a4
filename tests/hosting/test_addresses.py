import json
import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from eda_site.hosting import environment
from eda_site.hosting.addresses import lan_addresses, ranked, reachable_url
from tests.hosting.hosts import later, succeed

SITE = "https://eda.example.org"
TOKEN = "t" * 32


def post_from(origin, server, **headers):
    csrf = {"Origin": origin, "Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
    return server.fetch("/later/form", b"", {**csrf, **headers})


def test_by_default_only_this_computer_is_served(host):
    with later(host).serve() as server:
        assert server.fetch("/healthz", headers={"Host": "eda.example.org"}).status == 400
        reply = post_from(server.url, server, **{"X-Forwarded-For": "203.0.113.9"})
        assert json.loads(reply.body) == {"client": "127.0.0.1", "link": f"{server.url}/here/"}


def test_the_site_url_is_all_that_a_proxy_needs(host):
    host.settings["EDA_SITE_URL"] = SITE
    proxy = {"Host": "eda.example.org", "X-Forwarded-For": "198.51.100.1, 203.0.113.9"}
    with later(host).serve() as server:
        reply = post_from(SITE, server, **proxy, **{"X-Forwarded-Proto": "https"})
        assert json.loads(reply.body) == {"client": "203.0.113.9", "link": f"{SITE}/here/"}
        assert reply.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert "Secure" in server.fetch("/later/keep", b"", proxy).headers["Set-Cookie"]
        # A proxy that passes on neither the host nor the scheme.
        assert post_from(SITE, server).status == 200
        assert post_from("https://elsewhere.example", server, **proxy).status == 403
        insecure = server.fetch("/later/form", headers={"X-Forwarded-Proto": "http"})
        assert insecure.headers["Location"] == f"{SITE}/later/form"


def test_the_deployment_check_is_clean_for_https(host):
    host.settings["EDA_SITE_URL"] = SITE
    assert "no issues" in succeed(host.run("check", "--deploy", "--fail-level", "WARNING"))


def test_lan_prints_and_answers_to_the_address_that_phones_use(host):
    with later(host).serve("--lan") as server:
        named = server.fetch("/healthz", headers={"Host": socket.gethostname()})
        assert named.status == 200
        if not lan_addresses():
            assert "on no network" in server.output
            return
        netloc = f"{lan_addresses()[0]}:{server.url.rpartition(':')[2]}"
        assert f"open http://{netloc}/" in server.output
        assert "█" in server.output
        assert post_from(f"http://{netloc}", server, Host=netloc).status == 200
        assert json.loads(server.fetch("/later/form").body)["link"] == f"http://{netloc}/here/"


def test_the_wifi_comes_before_containers_and_vpns():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Network", "192.168.56.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "10.0.0.7"),
    ]
    assert ranked(adapters) == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_the_wifi_comes_before_a_macs_bridge_to_its_virtual_machines():
    assert ranked([("bridge100", "192.168.64.1"), ("en0", "10.0.0.7")])[0] == "10.0.0.7"


@pytest.mark.parametrize(
    ("browsed", "linked"),
    [("10.0.0.7", "10.0.0.7"), ("127.0.0.1", "192.168.64.1"), ("laptop.local", "192.168.64.1")],
)
def test_links_use_the_lan_address_that_is_known_to_work(rf, settings, browsed, linked):
    settings.ALLOWED_HOSTS, settings.LAN_URL = [browsed], "http://192.168.64.1:8000"
    request = rf.get("/", HTTP_HOST=f"{browsed}:8000")
    assert reachable_url(request, "/x/") == f"http://{linked}:8000/x/"


def test_links_prefer_the_site_url_then_the_lan_then_the_request(rf, settings):
    request = rf.get("/")
    assert reachable_url(request, "/x/") == "http://testserver/x/"
    settings.LAN_URL = "http://192.168.1.5:8000"
    assert reachable_url(request, "/x/") == "http://192.168.1.5:8000/x/"
    settings.SITE_URL = SITE
    assert reachable_url(request, "/x/") == f"{SITE}/x/"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Eda.Example.org:443/ ", SITE),
        ("http://nas:8080", "http://nas:8080"),
        ("http://[0::1]:80", "http://[::1]"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_the_site_url_is_spelled_as_a_browser_would(monkeypatch, typed, origin):
    monkeypatch.setenv("EDA_SITE_URL", typed)
    assert environment.site().origin == origin


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EDA_SITE_URL", "eda.example.org"),
        ("EDA_SITE_URL", "ftp://eda.example.org"),
        ("EDA_SITE_URL", "https://example.org/eda"),
        ("EDA_SITE_URL", "https://example.org:port"),
        ("EDA_SITE_URL", "https://gm@example.org"),
        ("EDA_SITE_URL", "https://*.example.org"),
        ("EDA_SITE_URL", "https://"),
        ("EDA_DEBUG", "maybe"),
        ("EDA_TRUSTED_PROXY", "nginx"),
        ("EDA_DATABASE_URL", "mysql://eda:hunter2@localhost/eda"),
        ("EDA_DATABASE_URL", "postgres://eda:hunter2@localhost"),
        ("EDA_DATABASE_URL", "postgres://eda:hunter2@localhost:port/eda"),
        ("EDA_DATABASE_URL", "hunter2"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, tmp_path, name, value):
    read = {
        "EDA_SITE_URL": environment.site,
        "EDA_DEBUG": lambda: environment.flag(name),
        "EDA_TRUSTED_PROXY": environment.trusted_proxy,
        "EDA_DATABASE_URL": lambda: environment.database(tmp_path),
    }
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refused:
        read[name]()
    assert "hunter2" not in str(refused.value)
