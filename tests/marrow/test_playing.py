"""Counters and rolls, through the real forms."""

import pytest

from characters.marrow.files.writing import as_text
from characters.marrow.queries import latest_rolls, losses_by
from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from tests.cast import client_of
from tests.marrow.cast import left, reloaded, wren
from tests.parties.table import bring
from tests.web.doing import Tab
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow

WHOLE = {"hp": 120, "armor": 10, "ap": 12, "luck": 3}


@pytest.fixture
def tab(owner):
    return Tab(wren(owner, "wren-higher"))


def cast(tab, faces):
    return tab.open("sheet").follow("Cast Towards").press("Cast", faces=faces)


def test_counters_move_and_stay_within_their_limits(tab):
    moves = [("Lose", 25, 95), ("Gain", 99, 120), ("Set", 7, 7), ("Lose", 9, 0), ("Gain", 1, 1)]
    for button, amount, hp in [*moves, ("Refill", "", 120)]:
        tab.open("marrow_gauge", "hp").press(button, amount=amount)
        assert left(tab.character)["hp"] == hp
    assert "Type a number" in tab.open("marrow_gauge", "hp").press("Lose").text


def test_changes_from_two_tabs_both_count(tab):
    for page in [tab.open("sheet"), tab.open("sheet")]:
        page.press("Armor: lose 1")
    assert left(tab.character)["armor"] == 8


@pytest.mark.parametrize("name", ["", "hp", "-", "-ip", "*hp"])
def test_a_tap_that_no_button_makes_is_refused(tab, name):
    page = tab.open("sheet").press("HP: lose 1", tap=name)
    assert page.text_of(".message.error")
    assert left(tab.character) == WHOLE


def test_a_tap_on_another_tab_stays_there(tab):
    more = tab.open("more")
    after = more.press("AP: lose 1")
    assert (after.path, after.text_of("#gauge-ap b")) == (more.path, "11/12")


def test_a_change_is_undone_once_and_later_ones_still_count(tab):
    page = tab.open("marrow_gauge", "hp").press("Lose", amount=25)
    assert page.text_of(".message span") == "HP: 120 → 95."
    assert not tab.open("sheet").press("HP: lose 1").text_of(".message")
    first, second = page.follow("Undo"), page.follow("Undo")
    assert first.text_of(".changes") == "HP 94 → 119"
    first.press("Undo")
    tab.open("marrow_gauge", "hp").press("Lose", amount=50)
    assert "undone already" in second.press("Undo").text
    assert left(tab.character) == WHOLE | {"hp": 69}


@pytest.mark.parametrize(("button", "amount"), [("Lose", 99), ("Gain", 99), ("Refill", "")])
def test_undoing_a_change_that_met_a_limit_moves_back_only_as_far(tab, button, amount):
    tab.open("marrow_gauge", "ap").press("Set", amount=5)
    tab.open("marrow_gauge", "ap").press(button, amount=amount).follow("Undo").press("Undo")
    assert left(tab.character)["ap"] == 5


def test_an_attack_is_rolled_again_as_it_was_set_at_the_armor_that_is_left(tab):
    panel = tab.open("marrow_roll", "attack", "dagger")
    page = panel.press("Roll", faces="12 14 20", needed=3, shift=2)
    page.follow("Roll again").press("Roll")
    again = latest_rolls(tab.character)[0].roll
    assert (len(again.faces), again.dc, again.needed, again.typed) == (4, 12, 2, False)
    assert left(tab.character)["ap"] == 6


def test_a_casting_is_cast_again_with_as_many_dice(tab):
    cast(tab, "9 9").follow("Cast again").press("Cast")
    assert [len(roll.faces) for _, roll in latest_rolls(tab.character)] == [2, 2]


def test_a_roll_stored_without_its_pool_still_shows(tab):
    cast(tab, "9")
    tab.character.marrow_rolls.update(
        roll={"kind": "casting", "name": "Towards", "faces": [9], "dc": 8}
    )
    shown = tab.open("sheet").text_of("#rolls")
    assert ("1 success." in shown, "again" in shown) == (True, False)


def test_a_casting_costs_ap_and_hp_luck_gives_some_back_and_undo_the_rest(tab):
    page = cast(tab, "20, 7 3")
    assert "2 successes. The bones pay 10 HP." in page.text
    assert left(tab.character) == WHOLE | {"hp": 110, "ap": 8}
    form = page.form("Spend 1 Luck")
    page = [send(tab.client, *form) for _ in range(2)][-1]
    assert left(tab.character) == WHOLE | {"hp": 117, "ap": 8, "luck": 2}
    assert page.text_of("#left-now").replace(" /", "/") == "HP 117/120 Armor 10/10 AP 8/12 Luck 2/3"
    stale = tab.open("sheet")
    assert "The bones pay" not in page.press("Undo").text
    assert "has been undone" in stale.press("Undo").text
    assert left(tab.character) == WHOLE


def test_a_sheet_in_the_bin_offers_nothing_that_would_be_refused(tab):
    cast(tab, "3")
    tab.open("more").press("Move to the bin")
    page = tab.open("sheet")
    assert "117/120" in page.text_of("#gauge-hp")
    assert page.html.select(".sheet form, .sheet a.button") == []


def test_undoing_a_fatal_casting_gives_back_only_what_was_lost(owner):
    tab = Tab(wren(owner, "wren-higher", state={"hp-lost": 116}))
    page = cast(tab, "7 7")
    assert left(tab.character)["hp"] == 0
    assert "14 HP, which leaves none." in page.text
    page.press("Undo")
    assert left(tab.character)["hp"] == 4


def test_luck_that_was_spent_elsewhere_is_not_spent_again(tab):
    page = cast(tab, "2")
    tab.open("marrow_gauge", "luck").press("Set", amount=0)
    assert "no Luck left" in page.press("Spend 1 Luck").text


@pytest.mark.parametrize(("weapon", "told"), [("whip", "A miss: 2"), ("chain-whip", "A hit: 2")])
def test_armor_stops_any_weapon_but_a_bludgeoning_one(owner, weapon, told):
    tab = Tab(wren(owner, weapons=["whip", "chain-whip"]))
    tab.open("marrow_roll", "attack", weapon).press("Roll", faces="12 14", needed=5)
    ((_, roll),) = latest_rolls(tab.character)
    assert roll.verdict.startswith(told)


def test_an_attack_needs_its_ap_until_a_new_round(tab):
    panel = tab.open("marrow_roll", "attack", "dagger")
    tab.open("marrow_gauge", "ap").press("Set", amount=2)
    assert "Dagger takes 3 AP, with 2 left." in panel.press("Roll").text
    tab.open("sheet").press("Next round")
    panel.press("Roll")
    ((_, roll),) = latest_rolls(tab.character)
    assert (len(roll.faces), roll.dc, roll.typed, left(tab.character)["ap"]) == (4, 10, False, 9)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"faces": "21"}, "not on a d20"),
        ({"faces": "0"}, "not on a d20"),
        ({"faces": "4 ²"}, "not on a d20"),
        ({"faces": ","}, "not on a d20"),
        ({"faces": "9 9 9 9 9"}, "4 dice at most"),
        ({"dice": "5"}, "4 dice at most"),
        ({"dice": ""}, "Say how many dice"),
        ({"shift": "6"}, "valid choice"),
    ],
)
def test_a_roll_that_cannot_be_is_refused_and_costs_nothing(tab, typed, told):
    page = tab.open("marrow_roll", "casting", "towards").press("Cast", **typed)
    assert (page.status, told in page.text) == (422, True)
    assert (left(tab.character), latest_rolls(tab.character)) == (WHOLE, [])


def test_an_attack_without_the_ap_says_so_before_and_after(owner):
    tab = Tab(wren(owner, weapons=["greathammer", "dagger"], state={"ap-spent": 8}))
    panel = tab.open("marrow_roll", "attack", "greathammer")
    assert "This takes 6 AP, and you have 2 left." in panel.text
    assert "6 AP not spent" in panel.press("Roll").text_of("#latest-roll")
    assert left(tab.character)["ap"] == 2


def test_an_ordinary_roll_has_no_marks_and_one_with_extra_dice_has(tab):
    panel = tab.open("marrow_roll", "attack", "dagger")
    assert not panel.html.select("main .notice.warn:not([hidden])")
    assert not panel.press("Roll").html.select("#latest-roll .tag")
    helped = tab.open("marrow_roll", "attack", "dagger").press("Roll", dice=6)
    assert helped.text_of("#latest-roll .tag") == "2 extra dice"


def test_a_weapon_that_is_not_carried_is_marked_wherever_it_shows(owner, gm):
    party = found_party(Intent(gm), "The Splinted", "Greta", "marrow")
    tab = Tab(bring(party, wren(owner, weapons=["dagger", "whip"], carried=["whip"]), "Olaf"))
    screen = open_page(client_of(gm), f"/parties/{party.pk}/")
    (tag,) = screen.html.select(".side-by-side td .tag")
    assert (tag.get_text(), tag.parent.get_text().split()[0]) == ("Not carried", "Dagger")
    assert "Dagger Not carried" in tab.open("marrow_step", "weapons").text
    assert "Dagger (not carried)" in as_text(reloaded(tab.character))
    panel = tab.open("marrow_roll", "attack", "dagger")
    assert "not carrying this weapon" in panel.text
    assert panel.press("Roll").text_of("#latest-roll .tag") == "Not carried"


def test_a_roll_is_not_taken_back_as_a_counters_change(tab):
    tab.open("marrow_roll", "attack", "dagger").press("Roll", faces="12 14 20")
    action = tab.character.marrow_rolls.get().action
    assert left(tab.character) != WHOLE
    assert losses_by(tab.character, action.key) == {}
