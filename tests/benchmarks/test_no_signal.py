"""How soon the offline copy comes on a network that accepts and never answers."""

from time import perf_counter

from tests.browser.keeping_copies import wait_for_copies
from tests.browser.proxy import Proxy
from tests.browser.visitor import PHONE, Visitor


def test_the_offline_copy_comes_within_three_seconds(host, browser, report):
    with host.serve() as server, Proxy(server.url) as network:
        player = Visitor(browser.new_context(viewport=PHONE), network.url, None)
        page = player.page
        page.goto(network.url)
        for name in ("Quick start", "Finish", "Play"):
            player.press(name)
        page.wait_for_url("**/play/")
        play = page.url
        ways = {
            "a reload": lambda: page.reload(wait_until="commit"),
            "a change of tab": page.get_by_role("link", name="History", exact=True).click,
        }
        for way, act in ways.items():
            page.goto(play)
            wait_for_copies(page)
            network.hang()
            start = perf_counter()
            act()
            page.get_by_role("button", name="Roll d100").wait_for()
            report(f"Seconds to the offline copy after {way}", perf_counter() - start, 3)
            network.mend()
            page.wait_for_url(lambda url: "/offline/" not in url)
        page.context.close()
