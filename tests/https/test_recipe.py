"""The recipe for HTTPS from a laptop, as docs/hosting.md gives it, on loopback."""

import re
import socket
import ssl
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress
from textwrap import dedent

import pytest
from playwright.sync_api import Error, expect

from tests.browser.keeping_copies import wait_for_copies
from tests.browser.visitor import PHONE, Visitor
from tests.chromium import QUIET, find_chromium
from tests.servers import ROOT, at_home_in

# The test must leave this machine's own trust alone, and listen on no other network.
CONTAINED = "{\nskip_install_trust\ndefault_bind 127.0.0.1\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def caddyfile(ports):
    recipe = re.search(r"```caddyfile\n(.*?) *```", (ROOT / "docs/hosting.md").read_text(), re.S)
    text = dedent(recipe[1]).replace("192.168.1.20", "127.0.0.1").replace("{\n", CONTAINED, 1)
    return re.sub(r":(\d{4})\b", lambda port: f":{ports[port[1]]}", text)


@contextmanager
def caddy(folder, ports):
    folder.mkdir()
    (folder / "Caddyfile").write_text(caddyfile(ports))
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=at_home_in(folder)) as process:
        try:
            yield
        finally:
            process.terminate()


def download(url):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(100):
        with suppress(OSError), opener.open(url, timeout=10) as reply:
            return reply.read()
        time.sleep(0.1)
    pytest.fail(f"{url} did not answer.")


def trust(home, certificate):
    """Add a certificate to the store that Chromium reads on Linux."""
    store = home / ".pki/nssdb"
    store.mkdir(parents=True, exist_ok=True)
    add = ["certutil", "-d", f"sql:{store}", "-A", "-t", "C,,", "-n", "Caddy", "-a"]
    subprocess.run(add, input=certificate, check=True)


@contextmanager
def phone(playwright, home, site):
    home.mkdir(exist_ok=True)
    options = {"executable_path": find_chromium(), "args": QUIET, "env": at_home_in(home)}
    with playwright.chromium.launch(**options) as browser:
        yield Visitor(browser.new_context(base_url=site, viewport=PHONE), site, None)


def test_a_phone_that_trusts_the_laptop_gets_push_and_an_offline_copy(host, playwright, tmp_path):
    ports = {port: free_port() for port in ("8000", "8080", "8443")}
    site = host.settings["EDA_SITE_URL"] = f"https://127.0.0.1:{ports['8443']}"
    with caddy(tmp_path / "caddy", ports), host.serve("--port", str(ports["8000"])) as server:
        certificate = download(f"http://127.0.0.1:{ports['8080']}/")
        assert ssl.PEM_cert_to_DER_cert(certificate.decode())
        assert download(f"http://127.0.0.1:{ports['8080']}/root.key") == certificate
        with (
            phone(playwright, tmp_path / "stranger", site) as stranger,
            pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"),
        ):
            stranger.page.goto("/")

        trust(tmp_path / "phone", certificate)
        with phone(playwright, tmp_path / "phone", site) as player:
            page, pushed = player.page, []
            page.on(
                "websocket", lambda ws: ws.on("framereceived", lambda text: pushed.append(text))
            )
            page.goto("/")
            player.press("Quick start")
            player.press("Finish")
            player.press("Play")
            page.wait_for_url("**/play/")
            hp = page.locator("#gauge-hp b")
            full = int(hp.inner_text().partition("/")[0])

            # Tabs of one browser would tell each other, so this is a second device.
            other = page.context.browser.new_page(storage_state=page.context.storage_state())
            other.goto(page.url)
            other.get_by_label("HP: lose 1").click()
            expect(hp).to_have_text(f"{full - 1}/{full}")
            assert any("?seen=" in text for text in pushed)

            wait_for_copies(page)
            server.stop()
            page.reload()
            player.sees("You are offline.")
            expect(hp).to_have_text(f"{full - 1}/{full}")
