"""An undo leaves the counters as if the action had never happened."""

from random import Random

import pytest

from characters.marrow.engine.gauge_changes import GaugeChange
from characters.marrow.engine.pools import Attempt
from characters.marrow.operations import building, playing
from characters.marrow.queries import latest_rolls, losses_by
from characters.operations.acting import Intent
from tests.marrow.cast import left, reloaded, wren
from tests.web.doing import Tab

WHOLE = {"hp": 120, "armor": 10, "ap": 12, "luck": 3}


@pytest.fixture
def hero(owner):
    return wren(owner, "wren-higher")


def change(hero, slug, how, amount=0):
    intent = Intent(hero.owner)
    playing.change_gauge(hero, intent, slug, GaugeChange(how, amount))
    return intent.key


def cast(hero, *faces):
    pool = reloaded(hero).pool("casting", "towards")
    playing.roll(hero, Intent(hero.owner), pool, Attempt(pays_ap=True), faces, typed=True)
    return latest_rolls(hero)[0].row.pk


def test_an_attack_of_the_last_round_gives_no_ap_to_this_one(owner):
    tab = Tab(wren(owner, weapons=["greathammer", "dagger"]))
    first = tab.open("marrow_roll", "attack", "greathammer").press("Roll")
    tab.open("sheet").press("Next round")
    second = tab.open("marrow_roll", "attack", "greathammer").press("Roll")
    assert "The roll is undone. No counter has changed." in first.press("Undo").text
    assert left(tab.character)["ap"] == 4
    assert "The roll is undone. AP: 4 → 10." in second.press("Undo").text


def test_the_preview_of_an_undo_knows_of_a_later_refill(hero):
    tab = Tab(hero)
    page = tab.open("marrow_gauge", "hp").press("Lose", amount=25)
    change(hero, "hp", "fill")
    change(hero, "hp", "lose", 50)
    panel = page.follow("Undo")
    assert panel.text_of(".changes") == "HP 70 → 70"
    panel.press("Undo")
    assert left(hero)["hp"] == 70


def test_luck_gives_back_no_hp_that_has_healed_since(hero):
    roll = cast(hero, 7, 3)
    change(hero, "hp", "gain", 10)
    change(hero, "hp", "lose", 30)
    playing.spend_luck(hero, Intent(hero.owner), roll)
    assert left(hero) == WHOLE | {"hp": 90, "ap": 8, "luck": 2}
    change(hero, "luck", "set", 1)
    playing.undo_roll(hero, Intent(hero.owner), roll)
    assert left(hero) == WHOLE | {"hp": 90, "luck": 1}


def test_an_undo_follows_a_new_maximum(hero):
    key = change(hero, "hp", "lose", 20)
    change(hero, "hp", "lose", 5)
    building.choose(hero, Intent(hero.owner), lambda build: build.but(abilities=("strong-skin",)))
    playing.undo_gauge(hero, Intent(hero.owner), key)
    assert reloaded(hero).gauges["hp"].lost == 5


def test_a_roll_that_was_stored_as_differences_alone_is_still_undone(hero):
    roll = cast(hero, 7, 3)
    playing.spend_luck(hero, Intent(hero.owner), roll)
    hero.marrow_gauge_changes.all().delete()
    key = change(hero, "hp", "lose", 20)
    playing.spend_luck(hero, Intent(hero.owner), roll)
    assert left(hero) == WHOLE | {"hp": 100, "ap": 8, "luck": 1}
    playing.undo_roll(hero, Intent(hero.owner), roll)
    playing.undo_gauge(hero, Intent(hero.owner), key)
    assert left(hero) == WHOLE


def test_a_gauge_can_be_moved_by_a_function(hero):
    before = playing.move_gauge(hero, Intent(hero.owner), "hp", lambda gauge: gauge.left // 2)
    assert (before.left, left(hero)["hp"]) == (120, 60)


@pytest.mark.parametrize("seed", range(5))
def test_undoing_in_any_order_is_like_making_only_the_other_changes(owner, seed):
    dice = Random(seed)
    hero, twin = (wren(owner, state={"ap-spent": 3}) for _ in range(2))
    hows = ("lose", "lose", "gain", "set", "fill")
    asked = [(dice.choice(hows), dice.randint(1, 12)) for _ in range(10)]
    standing = {change(hero, "ap", *each): each for each in asked}
    undoable = [key for key in standing if losses_by(hero, key)]
    for key in dice.sample(undoable, len(undoable) - 1):
        playing.undo_gauge(hero, Intent(owner), key)
        del standing[key]
    for each in standing.values():
        change(twin, "ap", *each)
    assert left(hero) == left(twin)
