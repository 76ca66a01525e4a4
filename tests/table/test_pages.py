"""The table without JavaScript."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.engine.entries import Award, Fumble
from characters.engine.table import clocks, enemies, rounds
from characters.engine.table.scene import Clock, Enemy
from characters.engine.table.taps import tap
from characters.models import LogLine, SceneChange, StoredScene
from characters.operations.accounts import delete_account, merge_accounts
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.parties.founding import delete_party
from characters.operations.parties.joining import withdraw
from characters.operations.playing import undo_move
from characters.queries.holdings import account_contents
from tests import cast
from tests.engine.making import granted
from tests.parties.table import newcomer, sheet_of, tab
from tests.table.running import Gm, rolls
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow

AXE = "attack:hand-axe:one-handed"
WOLF = {"name": "Wolf", "max_hp": 12, "defense": 1, "attack": 55, "damage": 6}


@pytest.fixture
def screen(runner, party):
    return lambda: tab(runner, party, "table")


@pytest.fixture
def play(player, bjorn):
    return lambda: open_page(player, f"/characters/{bjorn.pk}/play/")


@pytest.fixture
def fight(greta):
    greta.wolves()
    greta.call(rounds.start)


def bite(greta, bjorn, **said):
    return greta.call(enemies.attack, 1, enemies.AttackOptions(at=bjorn.pk, **said), None)


def test_a_fight_from_adding_enemies_to_the_award(screen, play, bjorn):
    page = (
        screen()
        .follow("Add enemies")
        .follow("Type in an enemy")
        .press("Add", **WOLF, count=2, save="on")
    )
    page.follow("Start a fight").press("Start", name="The ford", landing="reaction")
    mine = play().follow("Options for initiative").press("Roll", dice="42")
    assert "Bjorn (you)" in mine.text_of(".order li:first-child")
    screen().press("Vanguard's turn")
    assert "Your turn, in the Vanguard." in play().text_of("#cue")

    rolls(bjorn, AXE, 35)
    page = screen().press("Deal 9 to Wolf 1")
    assert "4/12 HP Defense −1" in page.text_of("#piece-1")
    assert "Deal 9" not in str(page.html)
    page = page.press("Hit Wolf 1", damage="7").press("Enemies' turn")
    assert "Wolf 1, defeated" in play().text_of(".order")

    page.follow("Attack with Wolf 2").press("Roll", at=bjorn.pk, dice="48")
    assert "Wolf 2 hits you for 10" in play().text_of("#cue")
    assert "Defend" not in play().follow("Defend").press("Roll", reaction="").text_of("#dock")
    assert sheet_of(bjorn).vitals.hp == 65 - 10 + sheet_of(bjorn).defense.total.value + 2

    page = screen().press("End the fight").press("3 XP")
    assert (sheet_of(bjorn).xp, sheet_of(bjorn).ailments) == (3, [])
    assert "12/12 HP" in page.follow("Add enemies").press("Add Wolf").text_of("#lane-enemies")


@pytest.mark.usefixtures("fight")
def test_a_hit_that_the_player_and_the_gm_both_go_to_take_lands_once(greta, screen, play, bjorn):
    bite(greta, bjorn, dice=48)
    mine, theirs = play().follow("Defend"), screen().follow("Defend")
    mine.press("Roll", reaction="")
    hp = sheet_of(bjorn).vitals.hp
    assert "settled already" in theirs.press("Roll", reaction="").text
    assert sheet_of(bjorn).vitals.hp == hp < 65
    assert "hits you for 10" in play().press("Undo Hit for 10").text_of("#cue")
    screen().press("Discard the hit of Wolf")
    assert "hits you" not in play().text


@pytest.mark.usefixtures("fight")
def test_a_critical_bite_fills_in_the_critical(greta, play, bjorn):
    bite(greta, bjorn, dice=44)
    _, values = play().follow("Defend").form("Roll")
    assert (values["damage"], values["critical"]) == ("11", ["on"])


def test_players_are_sent_no_secret_and_no_enemys_figures(
    greta, party, player, play, screen, bjorn
):
    def sent():
        pages = (tab(player, party, name) for name in ("", "table", "table/log"))
        return " ".join(page.response.text for page in (*pages, play()))

    figures = enemies.StatBlock(
        name="Lurker", max_hp=987, defense=1, attack=50, damage=4, notes="Zq!"
    )
    greta.call(enemies.add, figures, 1, secret=True, keep=True)
    greta.call(clocks.add, Clock(name="The betrayal", segments=4))
    greta.call(clocks.add, Clock(name="The escape", segments=6, after=3))
    greta.call(tap, 3, "hide")
    greta.call(rounds.start)
    line = bite(greta, bjorn, dice=20)
    screen().follow("Roll").press("Roll", about="Who follows", secret="on")
    hidden = ("Lurker", "The betrayal", "Who follows", "/987")
    assert [word for word in hidden if word in screen().response.text] == list(hidden)
    assert [word for word in hidden if word in sent()] == []
    assert "Zq!" in screen().follow("Lurker").text
    assert "Zq!" not in sent()
    assert "The escape" in sent()
    guessed = open_page(player, f"/characters/{bjorn.pk}/play/hit/{line.pk}/")
    assert not guessed.html.select("#id_damage")

    screen().press("Secret. Show Lurker").press("Secret. Show The betrayal")
    assert [word for word in hidden if word in sent()] == ["Lurker", "The betrayal"]


def test_the_play_tabs_poll_hears_of_a_clock_in_one_query(greta, player, play):
    address = play().html.select_one("[data-poll]")["data-poll"]
    with CaptureQueriesContext(connection) as asked:
        assert player.get(address).status_code == 204
    assert len([query for query in asked if "characters_" in query["sql"]]) == 1
    greta.call(clocks.add, Clock(name="Alarm", segments=4, filled=1))
    assert player.get(address).status_code == 205
    assert len(play().html.select(".clock path.filled")) == 1


@pytest.mark.usefixtures("fight")
def test_setting_an_enemy_by_hand_keeps_what_changed_since_the_form_opened(greta, screen):
    form = screen().follow("Wolf").follow("Edit")
    screen().press("Hit Wolf", damage="4")
    form.press("Save", hp="10", attack="70")
    (wolf,) = greta.table.scene.all(Enemy)
    assert (wolf.hp, wolf.attack, wolf.is_bleeding) == (12 - 3 - 2, 70, True)
    address, values = screen().follow("Wolf").follow("Edit").form("Save")
    del values["bleeding"]
    assert "Bleeding" not in send(form.client, address, values).text_of("#piece-1")


def test_a_numbered_enemy_with_the_longest_name_can_still_be_changed(screen):
    page = (
        screen()
        .follow("Add enemies")
        .follow("Type in an enemy")
        .press("Add", **WOLF | {"name": "W" * 60, "count": 2})
    )
    assert "5/12 HP" in page.follow("WWW").follow("Edit").press("Save", hp=5).text_of("#piece-1")


def test_a_clock_is_added_set_by_hand_removed_and_brought_back(greta, screen):
    page = (
        screen().follow("Add a clock").press("Add", name="<b>Alarm</b>", kind="danger", segments=4)
    )
    form = page.follow("<b>Alarm</b>")
    page.press("<b>Alarm</b>: fill one")
    page = form.press("Save", name="Alarm", segments=8)
    assert "Danger, 1 of 8" in page.text_of("#clocks")
    page = page.follow("Alarm").press("Remove")
    assert "Alarm is removed. The log can undo that." in page.text
    assert "Alarm" not in page.text_of("#clocks")
    assert "Danger, 1 of 8" in page.press("Undo GM: Alarm").text_of("#clocks")


def test_the_partys_rest_is_previewed_and_leaves_out_who_stays_awake(screen, bjorn, maren):
    for character in bjorn, maren:
        open_page(screen().client, f"/characters/{character.pk}/play/set/hp/").press(
            "Lose", amount=30
        )
    form = screen().follow("Rest the party")
    assert "Bjorn +10 HP" in form.text_of("#preview")
    said = {"sleepers": [bjorn.pk], "cared_for": [bjorn.pk]}
    assert "Bjorn +12 HP" in form.press("Preview", **said).text_of("#preview")
    form.press("Sleep", **said)
    assert [cast.reloaded(c).state["hp-lost"] for c in (bjorn, maren)] == [18, 30]


def test_the_log_marks_rolls_and_the_review_counts_them(runner, party, bjorn, maren):
    _, undone = (rolls(maren, "skill:stealth", thrown) for thrown in (99, 98))
    undo_move(maren, Intent(maren.owner), undone.pk)
    page = tab(cast.client_of(bjorn.owner), party, "table/log")
    assert tab(runner, party, "review").text_of("#counts tbody") == "Maren 2 2 1 1 1"
    assert not page.html.select("#counts")
    assert page.text_of(".log > li:first-child .tag") == "Real dice Undone"
    (fumble,) = page.follow("Fumbles").html.select(".log > li")
    assert fumble.select_one(".dice")["aria-label"] == "Rolled 99"
    assert not page.html.select(".log button")


def test_fumble_points_that_were_never_rolled_here_are_counted_too(runner, party, bjorn):
    record_entries(bjorn, Intent(bjorn.owner), [Fumble(skill="stealth")] * 3)
    assert tab(runner, party, "review").text_of("#counts tbody") == "Bjorn 0 0 0 0 3"


def test_battle_plan_reaches_a_companion_whoever_rolls(greta, party, gm, play, bjorn, maren):
    record_entries(maren, Intent(gm), granted("battle-plan"))
    greta.call(rounds.start)
    assert "Maren's Battle Plan: advantage." in play().follow("Options for initiative").text
    # 01 to 65, and the 18 rolls above it that swap to 65 or under.
    assert "83% to go first" in play().text_of("#cue")
    # Bjorn's 82 fails unless it is swapped.
    step = greta.advance(82, 11)
    assert greta.place_of(bjorn) == "vanguard"
    greta.undo(step)
    greta.call(rounds.place, maren.pk, "absent")
    greta.advance(82)
    assert greta.place_of(bjorn) == "rearguard"


@pytest.mark.usefixtures("fight")
def test_only_a_gms_page_hears_of_a_secret(greta, party, player, runner, play, bjorn):
    def hearing(act, *args, **options):
        """Whether the GM's table, the player's table and the Play tab are told to refresh."""
        pages = [(each, tab(each, party, "table")) for each in (runner, player)]
        pages.append((player, play()))
        polls = [(each, page.html.select_one("[data-poll]")["data-poll"]) for each, page in pages]
        assert {each.get(address).status_code for each, address in polls} == {204}
        act(*args, **options)
        return [each.get(address).status_code == 205 for each, address in polls]

    def newest():
        return LogLine.objects.latest("pk")

    gm_alone, everyone = [True, False, False], [True, True, True]
    assert hearing(greta.call, clocks.add, Clock(name="Doom", segments=4, secret=True)) == gm_alone
    assert hearing(greta.call, tap, 2, "fill") == gm_alone
    assert hearing(greta.undo, newest()) == gm_alone
    assert hearing(bite, greta, bjorn, dice=20, secret=True) == gm_alone
    assert hearing(greta.call, tap, 2, "show") == everyone
    assert hearing(greta.undo, newest()) == everyone
    assert hearing(bite, greta, bjorn, dice=98) == everyone
    assert hearing(greta.undo, newest()) == everyone
    assert (
        hearing(greta.call, enemies.deal_hit, bite(greta, bjorn, dice=20).pk, None, None)
        == everyone
    )
    assert hearing(greta.call, rounds.place, bjorn.pk, "vanguard") == everyone


def test_the_tables_are_at_hand(screen):
    text = screen().text_of("#tables")
    for row in "Near Impossible 8 DoS", "Half A bush", "01–10 Glancing Blow", "00 Instant Death":
        assert row in text
    assert "Injury table" in screen().press("Roll on it").text_of("#log")


@pytest.mark.usefixtures("fight")
@pytest.mark.parametrize(
    ("route", "values", "told"),
    [
        ("enemies/new/", WOLF | {"count": 0}, "Add at least one"),
        ("enemies/new/", WOLF | {"count": 1, "max_hp": 0}, "Type 1 or more."),
        ("enemies/1/hit/", {"damage": "lots", "quick": 1}, "whole number"),
        ("enemies/1/hit/", {"damage": "", "quick": 1}, "Enter all the damage"),
        ("enemies/1/attack/", {"at": "nobody"}, "Someone has left"),
        ("enemies/1/attack/", {"dice": "101", "edge": "x"}, "Dice show 01 to 99"),
        ("enemies/9/", {}, "no longer on the table"),
        ("clocks/1/", {}, "no longer on the table"),
        ("clocks/new/", {"name": "A", "kind": "danger", "segments": 4, "filled": 5}, "only 4"),
        (
            "clocks/new/",
            {"name": "A", "kind": "danger", "segments": 5, "filled": 0},
            "valid choice",
        ),
        ("pieces/0/", {"tap": "remove"}, "not something that can be changed"),
        ("fight/start/", {}, "under way already"),
        ("fight/advance/", {"seen": "4:enemies"}, "had moved on"),
        ("fight/award/", {"xp": "900"}, "incomplete"),
        ("rest/", {}, "Tick at least one"),
        ("roll/", {"everyone": "skill:stealth", "dice": "12"}, "whole party"),
        ("undo/", {"line": "9" * 30}, "incomplete"),
        ("undo/", {"line": "99999"}, "not in this party"),
        ("hits/1/", {"enemy": "1"}, "settled already"),
    ],
)
def test_bad_input_is_told_why_and_changes_nothing(runner, party, route, values, told):
    here, lines = f"/parties/{party.pk}/table/", LogLine.objects.count()
    assert told in send(runner, here + route, {"once": "1", "back": here} | values).text
    assert LogLine.objects.count() == lines


@pytest.mark.usefixtures("fight")
def test_more_on_the_table_takes_no_more_queries(greta, party, screen, play, bjorn):
    def counts():
        found = []
        for page in screen, play:
            page()
            with CaptureQueriesContext(connection) as asked:
                page()
            found.append(len(asked))
        return found

    few = counts()
    for _ in range(3):
        rolls(newcomer(party), "initiative", 12)
        greta.wolves(4, keep=True)
        greta.call(clocks.add, Clock(name="Alarm", segments=4))
        bite(greta, bjorn, dice=20)
    assert counts() == few


@pytest.mark.usefixtures("fight")
@pytest.mark.parametrize("what", ["party", "account"])
def test_the_table_goes_with_its_party_and_characters_keep_their_rolls(
    greta, party, gm, bjorn, what
):
    greta.advance(42)
    if what == "party":
        delete_party(party, Intent(gm))
    else:
        delete_account(gm, account_contents(gm).mark)
    assert (StoredScene.objects.count(), SceneChange.objects.count()) == (0, 0)
    assert list(LogLine.objects.values_list("character", "kind")) == [(bjorn.pk, "initiative")]


@pytest.mark.usefixtures("fight")
def test_a_fight_outlives_a_players_account_and_follows_its_gm(
    greta, party, gm, owner, bjorn, maren
):
    step = greta.advance(42, 2)
    bite(greta, bjorn, dice=20)
    delete_account(owner, account_contents(owner).mark)
    merge_accounts(gm, account := cast.guest())
    assert "Bjorn" not in tab(cast.client_of(account), party, "table").text_of("#fight")
    Gm(party, account).undo(step)
    assert greta.place_of(maren) == "unrolled"


def test_the_attack_panel_counts_a_conditions_advantage_until_it_is_left_out(
    fight, runner, party, bjorn
):
    record_entries(bjorn, Intent(bjorn.owner), [Award(xp=1)], {"condition:stunned": 1})
    panel = open_page(runner, f"/parties/{party.pk}/table/enemies/1/attack/")
    panel = panel.press("Roll", at=bjorn.pk, preview="1")
    assert "Stunned: advantage." in panel.text
    assert "75% to succeed" in panel.text
    assert "55% to succeed" in panel.press("Roll", no_opening="on", preview="1").text


def test_whoever_leaves_takes_their_undealt_hit_with_them(greta, bjorn, maren, party, runner):
    greta.call(rounds.start)
    greta.advance(42, 2)
    rolls(bjorn, AXE, 12)
    assert tab(runner, party, "table").html.select("#strikes form")
    withdraw(party, bjorn, Intent(bjorn.owner))
    assert not tab(runner, party, "table").html.select("#strikes form")
