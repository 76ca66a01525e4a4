"""What the pages choose beforehand, so that the common things take few taps."""

import pytest

from characters.engine.play.tending import change_condition, change_pool
from characters.engine.table import enemies, rounds
from characters.operations.acting import Intent
from characters.operations.playing import play
from tests.parties.table import sheet_of, tab
from tests.table.running import rolls
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def fight(greta, bjorn):
    greta.wolves(2)
    greta.call(rounds.start)


@pytest.fixture
def phone(player, bjorn):
    return lambda: open_page(player, f"/characters/{bjorn.pk}/play/")


def bite(greta, bjorn):
    return greta.call(enemies.attack, 1, enemies.AttackOptions(at=bjorn.pk, dice=48), None)


def chosen(page, name):
    return page.html.select_one(f"[name={name}][checked]")["value"]


def test_initiative_shows_its_chance_and_takes_one_tap(phone, greta, bjorn):
    assert f"{sheet_of(bjorn).vitals.initiative}% to go first" in phone().text_of("#cue")
    phone().press("Roll initiative")
    assert greta.place_of(bjorn) in ("vanguard", "rearguard")


def test_the_bar_offers_the_likeliest_attack_until_another_is_used(phone, greta, bjorn):
    rolls(bjorn, "initiative", 12)
    greta.advance()
    weapon = phone().follow("Sheet").html.select_one("#weapon")
    assert weapon["href"].endswith("attack:hand-axe:one-handed/")
    rolls(bjorn, "attack:fist:unarmed", 98)
    assert phone().follow("Sheet").text_of("#weapon") == "Fist"


def test_a_waiting_hit_has_one_button_which_chooses_the_likeliest_reaction(phone, greta, bjorn):
    bite(greta, bjorn)
    assert "Take a hit" not in phone().text_of("#dock")
    page = phone().follow("Defend")
    assert page.text_of("h1") == "Wolf 1 hits"
    assert chosen(page, "reaction") == "parry:hand-axe"


def test_with_no_reaction_left_none_is_chosen(phone, greta, bjorn):
    left = sheet_of(bjorn).vitals.reactions_left
    play(bjorn, Intent(bjorn.owner), lambda record: change_pool(record, "reactions", -left))
    bite(greta, bjorn)
    assert chosen(phone().follow("Defend"), "reaction") == ""


def test_an_enemy_stays_on_its_last_target(runner, party, greta, bjorn, maren):
    line = bite(greta, maren)
    screen = tab(runner, party, "table")
    assert chosen(screen.follow("Attack with Wolf 1"), "at") == maren.pk
    assert chosen(screen.follow("Attack with Wolf 2"), "at") == bjorn.pk
    greta.undo(line)
    assert chosen(screen.follow("Attack with Wolf 1"), "at") == bjorn.pk


def test_without_scripts_a_panel_leads_back_to_where_it_was_opened(phone, runner, party, bjorn):
    way_back = "main .narrow > p a"
    assert phone().follow("Take a hit").html.select_one(way_back)["href"].endswith("/play/")
    rolling = tab(runner, party, "table").follow("Roll")
    assert rolling.html.select_one(way_back)["href"].endswith("/table/")


def test_the_stunned_have_no_reaction_chosen(phone, greta, bjorn):
    play(bjorn, Intent(bjorn.owner), lambda record: change_condition(record, "stunned", 1))
    bite(greta, bjorn)
    assert chosen(phone().follow("Defend"), "reaction") == ""


def test_pushing_is_warned_against_where_there_is_advantage_already(player, bjorn):
    panel = open_page(player, f"/characters/{bjorn.pk}/play/roll/skill:athletics/")
    warning = "Pushing adds nothing"
    assert warning not in panel.press("Preview", push="on").text
    assert warning in panel.press("Preview", push="on", edge="advantage").text


def test_only_a_secret_roll_is_tagged_secret(greta, runner, party, bjorn):
    assert "Secret" not in tab(runner, party, "table/log").text_of(".log .tag")
    unseen = enemies.AttackOptions(at=bjorn.pk, dice=98, secret=True)
    greta.call(enemies.attack, 1, unseen, None)
    assert tab(runner, party, "table/log").text_of(".log .tag").count("Secret") == 1
