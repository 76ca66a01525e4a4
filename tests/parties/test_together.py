"""Several people writing to one party at the same moment, each on a connection of their own."""

from characters.engine.entries import Award, Coin
from characters.operations.acting import Intent
from characters.operations.parties.awards import award
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.house_rules import set_house_rules
from tests.parties.table import sheet_of, write
from tests.racing import at_once

ROUNDS = 5


def test_awards_gifts_and_purchases_all_count_and_none_deadlocks(
    transactional_db, party, gm, bjorn, maren
):
    write(maren, Coin(copper=100))
    purses = sheet_of(bjorn).copper, sheet_of(maren).copper
    for _ in range(ROUNDS):
        at_once(
            lambda: award(party, Intent(gm), [bjorn.pk, maren.pk], [Award(xp=2)]),
            lambda: give(party, bjorn, Intent(bjorn.owner), Gift(to=maren.pk, copper=3)),
            lambda: give(party, maren, Intent(maren.owner), Gift(to=bjorn.pk, copper=1)),
            lambda: write(maren, Coin(copper=-1)),
            lambda: set_house_rules(party, Intent(gm), {"score_cap": 90}),
        )
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (2 * ROUNDS, 2 * ROUNDS)
    assert sheet_of(bjorn).copper == purses[0] - 2 * ROUNDS
    assert sheet_of(maren).copper == purses[1] + ROUNDS


def test_one_award_sent_twice_at_once_counts_once(transactional_db, party, gm, bjorn, maren):
    intent = Intent(gm)
    at_once(*[lambda: award(party, intent, [bjorn.pk, maren.pk], [Award(xp=5)])] * 2)
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (5, 5)
