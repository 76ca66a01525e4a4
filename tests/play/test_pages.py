"""The Play tab, used without JavaScript."""

import re
from urllib.parse import unquote

import pytest
from django.urls import reverse

from characters.engine.entries import CustomItem, Gain
from characters.engine.play.rolls import rollables
from characters.engine.record import Record
from characters.engine.state import State
from characters.models import LogLine
from tests.cast import BOOK, case, client_of, grown, reloaded, stored
from tests.parties.table import newcomer
from tests.printing.reading import text_of
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


@pytest.fixture
def tab(player, bjorn):
    return open_page(player, reverse("play", args=[bjorn.pk]))


def test_the_chance_comes_first_and_then_the_dice(tab):
    panel = tab.follow("Athletics")
    assert "70% to succeed" in panel.text
    assert "34% to succeed" in panel.press("Preview", needs=4).text
    assert "57% to win" in panel.press("Preview", against=50).text
    assert not LogLine.objects.exists()
    assert "Athletics at 70" in panel.press("Roll").text_of("#latest")
    assert not LogLine.objects.get().typed


def test_a_typed_fumble_writes_its_point_and_undo_takes_it_back(tab, bjorn):
    after = tab.follow("Untrained").follow("Stealth").press("Roll", dice="00")
    assert "Fumble Real dice" in after.text_of("#latest")
    assert reloaded(bjorn).sheet.skills["stealth"].score.value == 33
    assert "Undone" in after.press("Undo Stealth").text_of("#latest")
    assert reloaded(bjorn).sheet.skills["stealth"].score.value == 32


@pytest.mark.parametrize("dice", ["0", "101", "-4", "7+3", "d100", "9" * 5000])
def test_dice_that_cannot_be_are_refused_and_the_choices_kept(tab, dice):
    again = tab.follow("Athletics").press("Roll", dice=dice, push="on")
    assert (again.status, again.text_of(".error")) == (422, "Dice show 01 to 99, or 00 for 100.")
    assert again.html.select_one("[name=push]").has_attr("checked")
    assert not LogLine.objects.exists()


def test_what_would_be_refused_is_said_before_the_dice(tab):
    panel = tab.follow("IP").press("Set", amount=9).follow("Athletics")
    for page in panel.press("Preview", push="on"), panel.press("Roll", push="on"):
        assert page.text_of("#obstacles") == "That takes 10 IP, with 9 left."


def test_a_roll_sent_twice_is_one_roll(tab, player):
    sent = tab.follow("Athletics").form("Roll", push="on")
    send(player, *sent)
    assert "It counted once" in send(player, *sent).text
    assert LogLine.objects.count() == 1


def test_a_hit_is_forecast_and_then_worked_out(tab):
    panel = tab.follow("Take a hit").press("Preview", damage=14, reaction="parry:hand-axe")
    assert panel.text_of("#forecast") == "If it succeeds 1 to 8 damage If it fails 14 damage"
    latest = panel.press("Roll Parry", dice=42).text_of("#latest")
    assert "Parried: 14 − 6 Hand Axe − 4 DoS = 4." in latest
    assert "HP 65 → 61. Now Bleeding." in latest


@pytest.mark.parametrize("typed", [{}, {"damage": 0}, {"damage": 5, "reaction": "block"}])
def test_a_hit_that_makes_no_sense_changes_nothing(tab, typed):
    again = tab.follow("Take a hit").press("Take it", **typed)
    assert (again.status, LogLine.objects.count()) == (422, 0)
    assert again.text_of(".error, .notice.bad")


def test_an_injury_is_added_from_its_list_and_shows_on_the_tab(tab):
    after = tab.follow("Add an injury").press("Broken Ribs")
    assert (after.path, "Broken Ribs" in after.text_of("#vitals")) == (tab.path, True)


def test_a_rest_does_what_its_preview_said(tab, bjorn):
    panel = tab.follow("HP").press("Lose", amount=30).follow("A night's rest")
    assert "+10 HP HP 35 → 45." in panel.text
    panel.press("Sleep")
    assert reloaded(bjorn).sheet.vitals.hp == 45


@pytest.mark.slow
def test_every_button_on_the_tab_acts_or_says_why_not(tab, player):
    address, values = tab.form("Bleeding")
    for button in tab.html.select("[name=tap]") + tab.follow("Add an").html.select("[name=tap]"):
        lines = LogLine.objects.count()
        page = send(player, address, values | {"tap": button["value"]})
        assert (LogLine.objects.count() > lines) != bool(page.text_of(".message.error"))
        assert "can be changed here" not in page.text


@pytest.mark.parametrize("name", ["", "+", "hp", "+xp", "+condition:nothing", "-consumed:bedroll"])
def test_an_unknown_tap_is_refused(tab, name):
    assert tab.press("Bleeding", tap=name).text_of(".message.error")
    assert not LogLine.objects.exists()


@pytest.mark.parametrize("line", ["", "x", 10**9, 10**30])
def test_an_unknown_line_cannot_be_undone(tab, line):
    page = tab.press("Prone").press("Undo Prone", line=line)
    assert page.text_of(".message.error") == "That is not in this character's log."


def test_the_gm_plays_for_a_character_and_is_named(tab, gm, party, player):
    open_page(client_of(gm), tab.path).follow("HP").press("Lose", amount=7)
    # The player's page still shows 65.
    assert "By the GM" in open_page(player, tab.path).text_of("#latest")
    assert "57/65" in tab.press("HP: lose 1").text_of("#gauge-hp")


def test_everything_on_a_sheet_can_be_rolled_whatever_it_is_called(owner, player):
    blade = CustomItem(name="<b>A/B</b> 100%", kind="weapon", damage=4, styles=("finesse",))
    record = grown(case("ysolde"), Gain(item="own-blade", custom=blade))
    armed = Record(record.build, record.state.after({"equipped:own-blade": 1}), record.persona)
    tab = open_page(player, reverse("play", args=[stored(owner, armed).pk]))
    pages = tab, tab.follow("Untrained"), tab.follow("All actions")
    links = {unquote(a["href"]).split("/")[-2] for p in pages for a in p.html.select(".rolls a")}
    assert rollables(armed.sheet).keys() - links == {"initiative"}
    assert blade.name in pages[-1].follow(blade.name).press("Roll").text_of("#latest")


def test_every_ailment_shows_with_its_effect_on_screen_and_on_paper(owner, player):
    kinds = {"condition": BOOK.conditions, "injury": BOOK.injuries, "disease": BOOK.diseases}
    state = State({f"{kind}:{slug}": 1 for kind, rules in kinds.items() for slug in rules})
    wretch = stored(owner, Record(case("bjorn").build, state, case("bjorn").persona))
    routes = ("sheet", "play", "offline_sheet")
    texts = [open_page(player, reverse(route, args=[wretch.pk])).text for route in routes]
    texts.append(text_of(player.get(reverse("pdf", args=[wretch.pk])).getvalue()))
    ailments = [rule for rules in kinds.values() for rule in rules.values()]
    for text in texts:
        assert [rule.name for rule in ailments if letters(rule.text) not in letters(text)] == []


def letters(text):
    return re.sub(r"\W", "", text)


@pytest.mark.parametrize(
    ("route", "arguments"),
    [
        *((route, []) for route in ("play", "play_log", "take_hit", "rest", "tap", "undo_move")),
        ("roll", ["initiative"]),
        ("set_pool", ["hp"]),
    ],
)
def test_the_gm_may_play_a_character_and_a_fellow_player_may_not(
    bjorn, gm, party, route, arguments
):
    address = reverse(route, args=[bjorn.pk, *arguments])

    def answers(user):
        client = client_of(user)
        sent = client.post(address, {"once": "x", "tap": "-hp"})
        return {client.get(address).status_code, sent.status_code} - {405}

    assert answers(newcomer(party).owner) == {404}
    assert not LogLine.objects.exists()
    assert answers(gm) <= {200, 302, 422}


def test_a_long_log_costs_no_more_queries(tab, player, django_assert_max_num_queries):
    for _ in range(8):
        tab = tab.press("HP: lose 1")
    with django_assert_max_num_queries(8):
        player.get(tab.path)
    assert len(tab.follow("See all").html.select(".log > li")) == 8
