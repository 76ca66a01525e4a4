"""Several people writing to one party at the same moment, each on a connection of their own."""

from contextlib import suppress

import pytest

from characters.engine.entries import Award, Coin
from characters.operations.acting import Intent, Refusal
from characters.operations.parties.awards import award
from characters.operations.parties.binning import bin_party, restore_party
from characters.operations.parties.founding import found_party
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.parties.joining import admit
from characters.operations.parties.judging import judge
from tests.parties.table import fresh, sheet_of, write
from tests.racing import at_once

pytestmark = pytest.mark.slow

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


def test_a_character_that_joins_elsewhere_as_its_party_is_restored_ends_in_one(
    transactional_db, party, gm, owner, bjorn
):
    other = found_party(Intent(owner), "Another", "Olaf")
    judge(party, bjorn, Intent(gm), approved=True, seen=0)
    bin_party(party, Intent(gm))
    free = fresh(bjorn)

    def join_the_other():
        with suppress(Refusal):
            admit(other, free, Intent(owner))

    absent, _ = at_once(lambda: restore_party(party, Intent(gm)), join_the_other)
    outcome = fresh(bjorn).party, absent, bjorn.verdicts.count()
    assert outcome in [(party, [], 1), (other, [bjorn], 0)]
