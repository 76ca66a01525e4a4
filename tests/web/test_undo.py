import pytest

from characters.engine.entries import Buy, Coin, Learn, Train, Undo, Unlock
from tests.web.doing import ticked


@pytest.fixture
def unlock(tab):
    """The form that undoes an unlock on which three points rest."""
    tab.has(Unlock(skill="stealth"), Train(skill="stealth", points=3), xp=8)
    return tab.open("history").follow("Undo: Unlocked Stealth")


def test_an_unlock_is_not_undone_alone_and_names_what_rests_on_it(tab, unlock):
    assert "Also undo what rests on it: Trained Stealth by 3" in tab.refuses(unlock, "Undo").text


def test_the_refusal_points_to_the_box_until_it_is_ticked(unlock):
    assert "To do it in one step, tick" in unlock.text
    assert "To do it in one step" not in unlock.press("Preview", **ticked(unlock)).text


def test_undone_together_they_give_back_the_xp_and_take_back_the_gain(tab, unlock):
    history = unlock.press("Undo", **ticked(unlock))
    assert (tab.build.xp, tab.score("stealth")) == (8, 32)
    assert len(history.html.select(".ledger s")) == 2


def test_a_tick_never_covers_what_was_bought_since(tab, unlock):
    tab.has(Train(skill="stealth", points=2), xp=2)
    page = tab.refuses(unlock, "Undo", **ticked(unlock))
    assert "Trained Stealth by 2" in page.text


def test_a_talent_that_holds_up_the_pyramid_names_the_rule_and_what_rests_on_it(tab):
    tab.has(Learn(talent="berserk"), Learn(talent="battle-scarred"), xp=15)
    page = tab.refuses(tab.open("history").follow("Undo: Learned Berserk"), "Undo")
    assert "Rule of More" in page.text_of("[role=alert]")
    assert "Learned Battle Scarred" in page.text


def test_an_early_entry_that_nothing_rests_on_is_undone_by_itself(tab):
    tab.has(xp=3)
    tab.open("history").follow("Undo: Bought Hand Axe").press("Undo")
    assert (tab.build.copper, tab.build.xp, tab.sheet.best_attack.weapon.name) == (4600, 3, "Fist")


def test_two_tabs_undo_one_purchase_once(tab):
    first, second = (tab.propose("undo", entry=1) for _ in range(2))
    first.press("Undo")
    assert "already been undone" in tab.refuses(second, "Undo").text


@pytest.mark.parametrize("entry", ["0", "99", "-1", "x", ""])
def test_the_opening_purse_and_entries_that_do_not_exist_are_not_undone(tab, entry):
    assert tab.refuses(tab.propose("undo", entry=entry), "Undo").text_of("[role=alert]")


def test_a_talent_that_holds_others_up_says_how_to_keep_them(tab):
    tab.has(Learn(talent="mountain-born"), Learn(talent="peak-vision"), xp=15)
    history = tab.open("history")
    assert "first learn another talent" in history.follow("Undo: Learned Mountain Born").text
    assert "first learn another talent" not in history.follow("Undo: Earned").text
    tab.has(Learn(talent="berserk"), xp=5)
    history.follow("Undo: Learned Mountain Born").press("Undo")
    assert set(tab.build.talents) == {"tribal-ferocity", "peak-vision", "berserk"}


def ways(page):
    return [label.get_text().strip() for label in page.html.select("label:has([name^=along_])")]


@pytest.fixture
def focus(tab):
    """The form that undoes Focus, with which one of three tier 2 talents has to go."""
    first = ("focus", "vigil", "combat-awareness")
    higher = ("cleave", "precision-strikes", "holy-aura", "spell-ward")
    tab.has(*(Learn(talent=slug) for slug in (*first, *higher)), xp=60)
    return tab.open("history").follow("Undo: Learned Focus")


def test_each_way_to_undo_is_offered_least_first_and_none_is_presumed(tab, focus):
    assert ways(focus) == [
        "Learned Precision Strikes (10 XP)",
        "Learned Cleave (10 XP)",
        "Learned Holy Aura; Learned Spell Ward (25 XP)",
    ]
    assert "undo one of tier 2" in tab.refuses(focus, "Undo").text_of("[role=alert]")


def test_the_way_that_is_chosen_is_previewed_and_taken(tab, focus):
    cleave = dict.fromkeys(ticked(focus), "2")
    assert "You lose Focus and Cleave" in focus.press("Preview", **cleave).text_of("#preview")
    focus.press("Undo", **cleave)
    assert (tab.build.xp, tab.build.pyramid[:3]) == (15, (3, 2, 1))
    assert {"focus", "cleave"}.isdisjoint(tab.build.talents)


def test_the_cheapest_purchase_that_covers_spent_coin_comes_first(tab):
    tab.has(Coin(copper=1000), Buy(item="mace", paid=2000))
    page = tab.open("history").follow("Undo: Gained 10 sp")
    assert "4 sp of it has already been spent" in page.text
    assert ways(page) == [
        "Bought Rations (1 day) ×5 (10 sp)",
        "Bought Mace (20 sp)",
        "Bought Hand Axe (30 sp)",
    ]


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (0, "Setting out cannot be undone."),
        (5, "An undo cannot be undone."),
        (99, "There is no such entry in the history."),
    ],
)
def test_what_cannot_be_undone_is_said_in_a_players_words(tab, entry, reason):
    tab.has(Undo(entries=(1,)))
    assert reason in tab.propose("undo", entry=entry).text
