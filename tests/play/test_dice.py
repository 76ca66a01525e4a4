import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from characters.engine.dice import (
    DIFFICULTIES,
    ROLLS,
    Chance,
    Check,
    chance,
    chance_to_win,
    contest,
    net_edge,
    resolve,
)

EDGES = (None, "advantage", "disadvantage")


def by_the_book(target, tens, units, edge, needs):
    """The rules again, worked on two dice and not on a number."""

    def read(primary, secondary):
        number = primary * 10 + secondary or 100
        under = number <= target and number != 100
        if primary == secondary:
            return (number, "critical", primary) if under else (number, "fumble", 0)
        return (
            (number, "success", primary) if under and primary >= needs else (number, "failure", 0)
        )

    straight, turned = read(tens, units), read(units, tens)
    good = sorted(r for r in (straight, turned) if r[1] in ("success", "critical"))
    bad = [r for r in (straight, turned) if r not in good]
    if edge == "advantage":
        return good[-1] if good else straight
    if edge == "disadvantage":
        return bad[0] if bad else good[0]
    return straight


@pytest.mark.parametrize("needs", DIFFICULTIES)
@pytest.mark.parametrize("edge", EDGES)
def test_all_100_rolls_at_every_target(edge, needs):
    for target in range(106):
        for thrown in ROLLS:
            result = resolve(Check(target, edge, needs), thrown)
            expected = by_the_book(target, *divmod(thrown % 100, 10), edge, needs)
            assert (result.roll, result.outcome, result.dos) == expected, (target, thrown)


@pytest.mark.parametrize(
    ("check", "thrown", "expected"),
    [
        (Check(70), 65, (65, "success", 6)),
        (Check(70), 70, (70, "success", 7)),
        (Check(70), 75, (75, "failure", 0)),
        (Check(70), 5, (5, "success", 0)),
        (Check(70), 77, (77, "fumble", 0)),
        (Check(70, needs=8), 11, (11, "critical", 1)),
        (Check(70, needs=4), 39, (39, "failure", 0)),
        (Check(70, "advantage"), 26, (62, "success", 6)),
        (Check(70, "advantage"), 5, (50, "success", 5)),
        (Check(70, "disadvantage"), 10, (1, "success", 0)),
        (Check(70, "disadvantage"), 18, (81, "failure", 0)),
        *((Check(105, edge), 100, (100, "fumble", 0)) for edge in EDGES),
        (Check(100, fails_from=95), 96, (96, "failure", 0)),
        (Check(40, "advantage", fails_from=95), 95, (59, "failure", 0)),
        (Check(40, "disadvantage", fails_from=95), 59, (95, "failure", 0)),
    ],
)
def test_a_roll_reads_as_the_rules_say(check, thrown, expected):
    result = resolve(check, thrown)
    assert (result.roll, result.outcome, result.dos) == expected


def test_the_chance_counts_the_rolls_that_succeed():
    assert chance(Check(70)) == Chance(success=70, critical=6, fumble=4)
    assert chance(Check(100)).success == 99
    assert chance(Check(70, needs=4)).success == 31 + 3
    # At 49 a roll fails both ways when both dice show 5 or more, and on 00.
    assert chance(Check(49, "advantage")).success == 100 - 25 - 1
    assert chance(Check(49, "disadvantage")).success == 25 - 1


def test_advantage_and_disadvantage_cancel_and_do_not_stack():
    assert net_edge("advantage", "advantage", None) == "advantage"
    assert net_edge("advantage", "advantage", "disadvantage") is None


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [(48, 41, "won"), (5, 80, "won"), (33, 34, "lost"), (40, 40, "tied"), (80, 90, "tied")],
)
def test_the_higher_successful_roll_wins_an_opposed_check(ours, theirs, expected):
    assert contest(resolve(Check(50), ours), resolve(Check(50), theirs)) == expected


def test_the_chance_to_win_an_opposed_check():
    assert chance_to_win(Check(70), Check(0)) == 70
    assert chance_to_win(Check(50), Check(50)) == (50 * 50 + 50 * 49 // 2) // 100


def eda_roll(*arguments):
    out = StringIO()
    call_command("roll", *map(str, arguments), stdout=out)
    return out.getvalue().splitlines()


@pytest.mark.parametrize(
    ("flags", "edge"),
    [
        ([], None),
        (["--advantage"], "advantage"),
        (["--disadvantage"], "disadvantage"),
        (["--advantage", "--disadvantage"], None),
    ],
)
def test_the_command_judges_all_100_rolls_in_every_mode(flags, edge):
    lines = eda_roll(70, *flags, "--json", "--dice", *ROLLS)
    expected = (by_the_book(70, *divmod(thrown % 100, 10), edge, 0) for thrown in ROLLS)
    keys = ("roll", "outcome", "dos")
    assert list(map(json.loads, lines)) == [dict(zip(keys, e, strict=True)) for e in expected]


def test_the_command_tells_the_chance_and_the_swap():
    assert eda_roll(49, "--advantage", "--dice", 62, "00") == [
        "Target 49 with advantage: 74% to succeed",
        "26 (swapped from 62): Success, 2 DoS",
        "00: Fumble",
    ]


def test_the_command_rolls_once_without_dice():
    (line,) = eda_roll(70, "--json")
    assert json.loads(line)["roll"] in ROLLS


@pytest.mark.parametrize("arguments", [["x"], [1000], [70, "--dice", 0], [70, "--dice", 101]])
def test_the_command_refuses_what_no_die_shows(arguments):
    with pytest.raises(CommandError, match="is not a whole number from"):
        eda_roll(*arguments)
