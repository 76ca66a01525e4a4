"""What a player feels on a phone's network, in round trips from the tap to the next frame."""

import time
from statistics import median

import pytest

from tests.benchmarks.community import inside, store_drafts, tables_at
from tests.servers import Host

ROUND_TRIP_MS = 150
BYTES_A_SECOND = 1_600_000 / 8
SAMPLES = 5
# A player looks at a page for this long before the next tap.
GLANCE_MS = 700

# It notes the time of each click, and of the first frame at which each condition holds.
STOPWATCH = """
addEventListener("click", (event) => {
  sessionStorage.tappedAt = performance.timeOrigin + event.timeStamp;
}, true);
window.when = (holds) => new Promise((resolve) => {
  const look = () => (holds()
    ? setTimeout(() => resolve(performance.timeOrigin + performance.now()))
    : requestAnimationFrame(look));
  requestAnimationFrame(look);
});
window.text = (selector) => !document.querySelector(".unstyled")
  && document.querySelector(selector)?.textContent;
"""


class Phone:
    def __init__(self, browser, server, session="", *, throttled=True):
        self.context = browser.new_context(
            base_url=server.url,
            viewport={"width": 390, "height": 844},
            has_touch=True,
            # As at a table, over plain HTTP. A worker's requests would escape the throttle.
            service_workers="block",
        )
        if session:
            self.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        self.context.add_init_script(STOPWATCH)
        self.page = self.context.new_page()
        if throttled:
            network = self.context.new_cdp_session(self.page)
            network.send("Network.enable")
            speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), BYTES_A_SECOND)
            conditions = {"offline": False, "latency": ROUND_TRIP_MS, **speeds}
            network.send("Network.emulateNetworkConditions", conditions)

    def open(self, address):
        self.page.goto(address, wait_until="networkidle")

    def watch(self, *selectors):
        """Begin to wait for the text of each of these to change."""
        self.page.evaluate(
            """(selectors) => { window.watched = selectors.map((selector) => {
              const before = text(selector);
              return when(() => text(selector) !== false && text(selector) !== before);
            }); }""",
            selectors,
        )

    def seen_at(self):
        too_late = "new Promise((_, reject) => setTimeout(reject, 20000, 'Nothing changed.'))"
        return self.page.evaluate(f"Promise.race([Promise.all(watched), {too_late}])")

    def tap(self, control, *selectors):
        """Return the round trips from this tap until the text of each selector has changed."""
        self.page.wait_for_timeout(GLANCE_MS)
        self.watch(*selectors)
        self.page.locator(control).first.tap()
        return [(at - self.tapped_at()) / ROUND_TRIP_MS for at in self.seen_at()]

    def tapped_at(self):
        return self.page.evaluate("Number(sessionStorage.tappedAt)")

    def to_tab(self, name):
        return self.tap(f".tabs a:text-is('{name}')", ".tabs [aria-current]")[0]

    def to_step(self, control):
        return self.tap(control, "main h1")[0]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("felt"))
    (table,), drafts = tables_at(host, 1), inside(host, store_drafts, SAMPLES)
    with host.serve() as server:
        # The server starts its PDF worker after five seconds.
        time.sleep(8)
        yield server, table, drafts


@pytest.fixture
def phone(browser, site):
    phones = []

    def open_phone(session="", **options):
        phones.append(Phone(browser, site[0], session, **options))
        return phones[-1]

    yield open_phone
    for each in phones:
        each.context.close()


def note(report, what, most, **kinds):
    """The slowest kind counts, by its median."""
    medians = {kind.replace("_", " "): median(samples) for kind, samples in kinds.items()}
    detail = ", ".join(f"{kind} {trips * ROUND_TRIP_MS:.0f} ms" for kind, trips in medians.items())
    report(f"{what}, in round trips", max(medians.values()), most, detail)


def test_taps(phone, site, report):
    _, table, drafts = site
    player, builder = phone(table["players"][0]["session"]), phone(drafts[0]["session"])
    player.open(f"/characters/{table['players'][0]['character']}/play/")
    builder.open(f"/characters/{drafts[0]['character']}/create/lineage/")
    hp = [player.tap("[aria-label='HP: lose 1']", "#gauge-hp b", "#latest") for _ in range(SAMPLES)]
    prone = [
        player.tap("[id='condition:prone']", "#health [aria-pressed=true]", "#latest")
        for _ in range(SAMPLES)
    ]
    lineage = [
        builder.tap("main [aria-pressed=false]", "main [aria-pressed=true]", "#so-far")
        for _ in range(SAMPLES)
    ]
    rolls = []
    for _ in range(SAMPLES):
        player.page.locator(".rolls a[href*='skill:']").first.tap()
        rolls += player.tap("#panel button:text-is('Roll')", "#log ol")
    kinds = {"HP": hp, "a_condition": prone, "a_lineage": lineage}
    shown, confirmed = ({kind: [s[n] for s in kinds[kind]] for kind in kinds} for n in (0, 1))
    note(report, "A counter, switch or option shows", 0.3, **shown)
    note(report, "An action is confirmed, with all its numbers", 1.5, **confirmed, a_roll=rolls)


def test_tabs_and_steps(phone, site, report):
    _, table, drafts = site
    samples = []
    for seat, draft in zip(table["players"], drafts, strict=False):
        player, builder = phone(seat["session"]), phone(draft["session"])
        player.open(f"/characters/{seat['character']}/")
        tabs = [player.to_tab(name) for name in ("Play", "Gear", "Talents", "Sheet")]
        builder.open(f"/characters/{draft['character']}/create/lineage/")
        controls = ".onward > :last-child", ".steps a[href$='/skills/']"
        samples.append(tabs + [builder.to_step(control) for control in controls])
        player.context.close()
        builder.context.close()
    play, gear, talents, sheet, next_step, skills = zip(*samples, strict=True)
    note(report, "A tab or step, first time", 1.5, Gear=gear, Talents=talents, Skills=skills)
    what = "A tab or step, fetched ahead or seen before"
    note(report, what, 0.4, Play=play, Sheet=sheet, the_next_step=next_step)


def test_another_device(phone, site, report):
    _, table, _ = site
    seat = table["players"][1]
    player, gm = phone(seat["session"]), phone(table["session"], throttled=False)
    player.open(f"/characters/{seat['character']}/play/")
    gm.open(f"/parties/{table['party']}/")
    trips = []
    for _ in range(SAMPLES):
        gm.watch(f"#row-{seat['character']} dd")
        player.tap("[aria-label='HP: lose 1']", "#latest")
        trips.append((gm.seen_at()[0] - player.tapped_at()) / ROUND_TRIP_MS)
    note(report, "A change shows on another device", 2.5, the_party_screen=trips)


def first_paint(page):
    entry = "performance.getEntriesByName('first-contentful-paint')[0]"
    at = f"() => {entry} && performance.timeOrigin + {entry}.startTime"
    return page.wait_for_function(at).json_value()


@pytest.mark.parametrize("reads", [True, False], ids=["reading", "hurried"])
def test_a_cold_visit(phone, report, reads):
    """Only the three waits count. A visitor who reads the front page lets its scripts arrive."""
    trips = []
    for _ in range(SAMPLES):
        visitor = phone()
        page = visitor.page
        page.goto("/", wait_until="commit")
        waits = [first_paint(page) - page.evaluate("performance.timeOrigin")]
        if reads:
            page.wait_for_load_state("networkidle")
        page.evaluate("() => { window.opened = when(() => text('#panel[open] #take')); }")
        page.locator("#ready-made .cover").first.dispatch_event("click")
        page.locator("#take").wait_for()
        # Before the scripts have come, the choice is a page and not a panel.
        opened = page.evaluate("window.opened") or first_paint(page)
        waits.append(opened - visitor.tapped_at())
        page.evaluate("() => { window.taken = when(() => text('.nameplate')); }")
        page.locator("#take .primary").dispatch_event("click")
        page.locator(".nameplate").wait_for()
        waits.append((page.evaluate("window.taken") or first_paint(page)) - visitor.tapped_at())
        trips.append([wait / ROUND_TRIP_MS for wait in waits])
        page.context.close()
        # The sheet's PDF is being made.
        time.sleep(2)
    parts = zip(("front page", "choice", "sheet"), zip(*trips, strict=True), strict=True)
    detail = ", ".join(f"{name} {median(each) * ROUND_TRIP_MS:.0f} ms" for name, each in parts)
    what = f"From a cold visit to a ready-made sheet, {'reading' if reads else 'hurried'}"
    report(f"{what}, in round trips", median(map(sum, trips)), 7, detail)
