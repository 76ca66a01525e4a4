"""The Sheet tab, used without JavaScript."""

from dataclasses import replace

import pytest

from characters.engine.entries import Gain
from characters.engine.table import enemies, rounds
from characters.engine.tiles import SheetTiles, effect_of
from tests.cast import BOOK, case, stored
from tests.table.running import Gm
from tests.web.doing import Tab


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["Agility", "Stealth", "Polearms", "Dagger", "Blight", "Initiative"]
)
def test_a_score_opens_its_roll_and_then_its_parts(owner, name):
    panel = Tab(stored(owner, case("ysolde"))).open("sheet").follow(name)
    assert panel.follow("More about this score").text_of(".sum")
    assert name in panel.press("Roll", dice=12).text_of("#latest")


def test_a_change_made_on_the_sheet_is_told_and_undone_there(tab):
    sheet = tab.open("sheet")
    assert not sheet.text_of("#latest")
    after = sheet.press("HP: lose 1")
    assert (after.path, after.text_of("#gauge-hp b")) == (sheet.path, "64/65")
    assert after.press("Undo").text_of("#gauge-hp b") == "65/65"


@pytest.mark.parametrize("route", ["advance", "gear", "history"])
def test_hp_is_changed_beside_any_tab(tab, route):
    page = tab.open(route)
    after = page.press("HP: lose 1")
    assert (after.path, after.text_of("#gauge-hp b")) == (page.path, "64/65")


def test_a_reaction_opens_the_hit_with_it_chosen(tab):
    panel = tab.open("sheet").press("Dodge")
    assert not panel.text_of(".error, .notice.bad")
    assert "Dodge" in panel.press("Roll Dodge", damage=9, dice=12).text_of("#latest")


@pytest.mark.slow
def test_a_reaction_answers_the_enemys_hit_that_is_waiting(tab, party, gm, bjorn):
    greta = Gm(party, gm)
    greta.wolves(1)
    greta.call(rounds.start)
    greta.call(enemies.attack, 1, enemies.AttackOptions(at=bjorn.pk, dice=20), None)
    sheet = tab.open("sheet")
    assert "hits you" in sheet.text_of("#dock")
    sheet.html.select_one("#dock").decompose()
    after = sheet.press("Dodge").press("Roll Dodge", dice=12)
    assert "Dodge" in after.text_of("#latest")
    assert "hits you" not in after.text_of("#dock")


def test_the_pdf_is_the_next_step_only_until_something_is_earned(tab):
    assert tab.open("sheet").text_of("main .primary") == "Download PDF"
    tab.has(xp=5)
    sheet = tab.open("sheet")
    assert not sheet.text_of("main .primary")
    assert sheet.text_of(".nameplate .button") == "5 unspent XP Download PDF"


def test_no_weapon_is_lost_in_a_large_armory(tab):
    weapons = [item for item in BOOK.items.values() if item.kind == "weapon" and not item.innate]
    tab.has(*(Gain(item=item.slug) for item in weapons))
    assert len(tab.open("gear").html.select("[id^=owned-]")) == len(tab.sheet.gear)
    assert len(tab.open("sheet").html.select(".attacks tbody tr")) == len(tab.sheet.attacks)


def test_the_best_comes_first():
    tiles = SheetTiles(case("ysolde"))
    assert [attack.target.value for attack in tiles.best_attacks] == [65, 32, 32, 25]
    assert [tile.score for tile in tiles.trained] == ["75", "70", "70", "70", "65", "65"]


def test_a_spells_tile_says_what_it_does():
    assert {tile.name: tile.note for tile in SheetTiles(case("ysolde")).spells} == {
        "Blight": "5 + DoS damage, Poisoned",
        "Veil of Blood": "Bleeding",
        "Vomit Fire": "8 + DoS damage, Burning",
        "Clay Grasp": "Restrained",
        "Salt Statue": "Stunned",
        "Pluck the Eye": "Blinded",
        "The Knot": "3 + DoS damage, Prone",
        "Witch Wall": "You become Evasive",
        "Crow Senses": "You become Hidden",
    }


def test_a_spell_is_summed_up_by_its_effects_and_not_by_its_text():
    blight = replace(BOOK.spells["blight"], pack="ours", text="One ally is no longer Stunned.")
    assert effect_of(blight, BOOK) == "5 + DoS damage, Poisoned"
    assert effect_of(replace(blight, damage=None, effects=()), BOOK) == blight.text


def test_a_sheet_that_cannot_roll_gives_each_spell_in_full(owner):
    copy = Tab(stored(owner, case("ysolde"))).open("offline_sheet")
    assert BOOK.spells["blight"].text in copy.text_of("#spells")
    assert not copy.html.select("#spells .rolls")
