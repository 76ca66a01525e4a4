"""The installed app, in a browser that loses its connection."""

import re
from datetime import date, datetime, timedelta
from pathlib import Path
from threading import Event

import pytest
from django.http import HttpResponse
from playwright.sync_api import expect

from characters.engine.journal import JournalText
from characters.models import LogLine
from characters.operations.acting import Intent
from characters.operations.journal import add_journal_entry
from characters.queries.keepsakes import journal_of
from characters.views.play import offline, tab
from tests import cast
from tests.browser.keeping_copies import wait_for_copies
from tests.browser.visitor import PHONE
from tests.marrow import cast as marrow


@pytest.fixture
def open_app(visit, owner, network):
    """Open a page through `network`, on a phone that then holds its copies."""

    def open_at(path, viewport=PHONE):
        player = visit(owner, viewport, service_workers="allow")
        player.page.goto(network.url + path)
        wait_for_copies(player.page)
        return player

    return open_at


def tap(player, name):
    player.top.get_by_role("button", name=name, exact=True).click()


def test_changes_to_a_copy_that_is_days_old_count_once_on_return(open_app, network, owner, bjorn):
    ice = JournalText(date=date(2031, 1, 2), title="Ice", text="It held.")
    add_journal_entry(bjorn, Intent(owner), ice)
    player = open_app(f"/characters/{bjorn.pk}/play/")
    page, live = player.page, player.page.url
    network.hang()
    page.clock.set_system_time(datetime.now().astimezone() + timedelta(days=3, hours=1))
    page.reload()
    player.sees("You are offline.")
    player.sees("3 days ago")
    for name in ("HP: lose 1", "HP: lose 1", "IP: lose 1", "Reactions: lose 1", "Prone"):
        tap(player, name)
    tap(player, "Roll d100")
    expect(page.locator("#thrown .dice")).to_have_accessible_name(re.compile(r"Rolled \d\d$"))
    player.type("What happened", "We crossed the river.")
    tap(player, "Add to the journal")
    page.get_by_role("link", name=re.compile("Edit ?: Ice")).click()
    page.locator("#panel").get_by_label("What happened").fill("It broke.")
    tap(player, "Save")

    network.cut()
    page.reload()
    player.sees("7 changes")
    expect(page.locator("#gauge-hp b")).to_have_text("63/65")
    expect(page.get_by_role("button", name="Prone")).to_have_attribute("aria-pressed", "true")

    network.lose("reply", "POST")
    network.mend()
    page.wait_for_url(live)
    vitals = cast.reloaded(bjorn).sheet.vitals
    assert (vitals.hp, vitals.ip) == (63, vitals.max_ip.value - 1)
    assert vitals.reactions_left == vitals.reactions.value - 1
    assert LogLine.objects.count() == 5
    assert sorted(entry.text for entry in journal_of(bjorn)) == [
        "It broke.",
        "We crossed the river.",
    ]
    expect(page.locator("#vitals")).to_contain_text("Prone")


def test_the_copies_lead_to_each_other_and_to_the_rules(open_app, network, bjorn, viewport):
    player = open_app(f"/characters/{bjorn.pk}/play/", viewport)
    page = player.page
    player.press("Bleeding")
    wait_for_copies(page)
    assert sum("/offline/rules/" in path for _, path, _ in network.log) == 1

    network.cut()
    page.goto(network.url + "/parties/")
    player.check("offline-list")
    player.press("Bjorn")
    player.sees("Your Defense is 2 lower")
    tap(player, "Roll d100")
    player.check("offline-sheet")
    page.locator("#health").get_by_role("link", name="Bleeding").click()
    expect(page.locator("article:target h2")).to_have_text("Bleeding")
    expect(page.locator("article:target")).to_be_in_viewport()
    page.get_by_label("Search the rules").fill("hand ax")
    expect(page.locator("#found article").first).to_contain_text(
        re.compile("Hand Axe.*Damage", re.S)
    )
    player.check("offline-rules-found")
    page.goto(network.url + "/rules/search/?q=prone")
    expect(page.locator("#found h2").first).to_have_text("Prone")
    page.get_by_label("Search the rules").fill("")
    player.check("offline-rules")

    # Someone who is reading is asked, and not taken away.
    page.get_by_text("Conditions").first.click()
    network.mend()
    player.press("Go live")
    page.wait_for_url("**/rules/search/?q=prone")


def test_a_marrow_copy_has_counters_dice_and_rules(open_app, network, owner):
    wren = marrow.wren(owner)
    player = open_app(f"/characters/{wren.pk}/")
    page, live, before = player.page, player.page.url, marrow.left(wren)
    network.cut()
    page.reload()
    player.sees("You are offline.")
    tap(player, "HP: lose 1")
    page.get_by_label("How many dice").select_option("6")
    tap(player, "Roll")
    expect(page.locator("#thrown b")).to_have_count(6)
    assert player.faults("offline-marrow") == []
    page.get_by_role("link", name="Rules", exact=True).click()
    player.sees("The rules of Marrow")
    page.goto(live)
    network.mend()
    page.wait_for_url(live)
    assert marrow.left(wren) == before | {"hp": before["hp"] - 1}


def test_a_tab_that_never_comes_gives_the_copy(open_app, network, bjorn):
    player = open_app(f"/characters/{bjorn.pk}/play/")
    network.hang()
    tap(player, "HP: lose 1")
    player.page.get_by_role("link", name="History", exact=True).click()
    player.sees("You are offline.")
    expect(player.page.locator("#gauge-hp b")).to_have_text("64/65")
    network.cut()
    network.mend()
    player.page.wait_for_url("**/history/")


def test_a_page_that_is_merely_slow_is_waited_for(open_app, network, bjorn, monkeypatch):
    player, render_tab = open_app(f"/characters/{bjorn.pk}/"), tab.render_tab

    def render_slowly(*args, **context):
        Event().wait(4)
        return render_tab(*args, **context)

    monkeypatch.setattr(tab, "render_tab", render_slowly)
    player.page.goto(f"{network.url}/characters/{bjorn.pk}/play/")
    assert player.page.url.endswith("/play/")
    assert ("HEAD", "/healthz", None) in network.log


def test_a_pdf_is_waited_for_even_if_nothing_else_is_answered(open_app, network, bjorn):
    player = open_app(f"/characters/{bjorn.pk}/")
    network.round_trip = 4
    assert player.download("Download PDF").startswith(b"%PDF")
    assert player.page.url.endswith(f"/{bjorn.pk}/")


def test_a_link_that_is_very_slow_still_leads_to_the_live_page(open_app, network, bjorn):
    player = open_app(f"/characters/{bjorn.pk}/")
    network.round_trip = 2.5
    player.page.goto(f"{network.url}/characters/{bjorn.pk}/history/")
    player.sees("Offline copy")
    player.page.wait_for_url("**/history/", wait_until="commit")


def test_a_copy_is_shown_when_a_proxy_answers_for_a_server_that_is_down(
    open_app, bjorn, monkeypatch
):
    player = open_app(f"/characters/{bjorn.pk}/play/")
    monkeypatch.setattr(tab, "render_tab", lambda *args, **context: HttpResponse(status=502))
    player.page.reload()
    player.sees("Offline copy")


def test_a_phone_with_the_first_releases_worker_upgrades(open_app, network, bjorn, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(offline, "WORKER", Path(__file__).with_name("service-worker-0.1.js"))
        player = open_app(f"/characters/{bjorn.pk}/play/")
        page = player.page
        page.evaluate(
            """async (addresses) => {
              const cache = await caches.open("eda-offline");
              for (const request of await cache.keys()) await cache.delete(request);
              for (const address of addresses) await cache.put(address, new Response("Old"));
            }""",
            ["/offline/?v=1", f"/characters/{bjorn.pk}/offline/?v=1", "/static/css/base.1.css"],
        )
    page.reload()
    wait_for_copies(page)
    # The old worker can store the copies too. Only the new one answers a probe itself.
    for _ in range(150):
        if page.evaluate("fetch('/healthz', {method: 'HEAD'}).then(({status}) => status)") == 204:
            break
        page.wait_for_timeout(200)
    else:
        pytest.fail("The new worker did not take over.")
    network.hang()
    page.reload()
    player.sees("Roll d100")


def test_chromium_finds_the_app_installable(visit):
    page = visit(viewport=PHONE).page
    page.goto("/")
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Every context that a test opens is a private one.
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
