"""Each browser reads the content security policy for itself, and must allow the socket."""

from tests.browser.webdriver.player import Player
from tests.browser.webdriver.test_journey import other_browser  # noqa: F401
from tests.hosting.table import Player as OtherDevice

FETCHED = "() => performance.getEntriesByType('resource').map((each) => each.name).join()"


def test_a_change_is_pushed(host, other_browser):  # noqa: F811
    player, device = Player(other_browser), OtherDevice(host)
    session = device.headers["Cookie"].partition(";")[0]
    with host.serve() as server:
        other_browser.goto(server.url)
        player.run(f"() => document.cookie = '{session}'")
        other_browser.goto(server.url + device.sheet)
        assert device.send(server, "award", "The barrow", xp=7).status == 302
        player.sees("7 unspent XP")
        assert "/poll/" not in player.run(FETCHED)
