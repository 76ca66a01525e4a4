import pytest

from characters.engine import entries as history
from characters.engine.telling import history_lines, tell
from rules.switches import Switches
from tests.engine.making import BJORN, learn, made


def test_each_line_has_its_price_and_the_balance_after_it():
    entries = [history.Award(xp=20), *learn("focus"), history.Buy(item="hand-axe")]
    lines = history_lines(made(*entries, history.Undo(entries=(1, 2)), xp=3))
    assert [(x.xp_change, x.xp, x.copper_change, x.copper, x.undone) for x in lines] == [
        (20, 23, 0, 6000, False),
        (-5, 18, 0, 6000, True),
        (0, 18, -3000, 3000, True),
        (5, 23, 3000, 6000, False),
    ]


def test_a_stated_opening_is_counted_once():
    (line,) = history_lines(made(history.Start(copper=700, xp=4)))
    assert (line.xp, line.copper) == (4, 700)


def test_a_faulty_second_undo_or_opening_moves_no_balance():
    undo = history.Undo(entries=(0,))
    build = made(history.Award(xp=5), undo).after(undo, history.Start(copper=1, xp=9))
    assert [line.xp for line in history_lines(build)] == [5, 0, 0, 0]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (history.Award(xp=-2), "Lost 2 XP"),
        (history.Learn(talent="bird-man", choice="Rook"), "Learned Bird-man (Rook)"),
        (history.Unlock(skill="shields"), "Unlocked Shields"),
        (history.Train(skill="warfare", points=3), "Trained Warfare by 3"),
        (history.Raise(attribute="str"), "Raised STR by 1"),
        (history.Fumble(skill="bluff"), "Fumbled Bluff: +1"),
        (history.Buy(item="torch-x3", quantity=2), "Bought Torch ×6"),
        (history.Use(item="memento"), "Used Whetstone"),
        (history.Adjust(target="hp", amount=-3), "Adjusted HP by −3"),
        (history.Undo(entries=(0,)), "Undid: Earned 5 XP"),
        (
            history.Rechoose(choices=BJORN),
            "Changed creation choices to Lineage A, Clansman, Tribal Ferocity, Athletics, "
            "Warfare, Perception and One-Handed",
        ),
    ],
)
def test_an_entry_is_told_in_a_players_words(entry, words):
    build = made(history.Award(xp=5), entry, xp=50, memento="whetstone")
    assert tell(build, build.entries[-1]) == words


def test_a_change_of_house_rules_names_only_those_that_changed():
    first = history.Switch(options=Switches(score_cap=90, negative_defense=False))
    second = history.Switch(options=Switches(score_cap=90, starting_xp=5))
    build = made(first, second)
    assert [tell(build, entry) for entry in build.entries[-2:]] == [
        "House rules: added “Score cap: 90” and “Defense stops at 0”",
        "House rules: added “5 starting XP”; dropped “Defense stops at 0”",
    ]
