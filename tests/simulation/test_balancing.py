"""The search for counts is held against fights whose outcome follows from the count alone."""

from random import Random

import pytest

from characters.engine.simulation import balancing
from characters.engine.simulation.balancing import RUNS_FOR_A_COUNT, find_counts, likely_count
from characters.engine.simulation.odds import Odds
from tests.cast import BOOK


@pytest.fixture
def search(monkeypatch):
    """Search with `outcome(count, run)` in place of a fight."""

    def searched(outcome, guess):
        monkeypatch.setattr(balancing, "with_group_size", lambda _combat, _group, count: count)
        monkeypatch.setattr(balancing, "simulate", lambda count, *_, first: outcome(count, first))
        return find_counts(None, (), guess=guess)

    return searched


def fair_between(fewest, most):
    return lambda n, run: Odds(1, won=int(n <= most), with_a_drop=run % 2 if n >= fewest else 0)


@pytest.mark.parametrize("guess", [1, 10, 30])
def test_any_guess_leads_to_the_edges_and_only_the_answers_get_every_run(search, guess):
    counts = search(fair_between(9, 11), guess)
    assert (counts.suggested["easy"], counts.suggested["deadly"]) == (8, 12)
    assert 9 <= counts.suggested["fair"] <= 11
    in_full = {n for n, odds in counts.tried.items() if odds.runs == RUNS_FOR_A_COUNT}
    assert in_full - {1, 30} == set(counts.suggested.values())


def test_a_difficulty_that_no_count_gives_is_left_out(search):
    assert search(fair_between(99, 99), 20).suggested == {"easy": 30}
    assert search(fair_between(0, 0), 20).suggested == {"deadly": 1}


@pytest.mark.parametrize("seed", range(10))
def test_noisy_fights_still_end_in_rising_counts(search, seed):
    dice = Random(seed)
    counts = search(lambda n, _: Odds(1, 1, with_a_drop=int(dice.random() < n / 25)), 10)
    suggested = list(counts.suggested.values())
    assert suggested == sorted(set(suggested))
    assert {counts.tried[n].runs for n in suggested} == {RUNS_FOR_A_COUNT}
    assert [counts.tried[n].difficulty for n in suggested] == list(counts.suggested)


def test_the_guess_leaves_room_for_the_other_groups():
    bandit, king = BOOK.creatures["bandit"], BOOK.creatures["barrow-king"]
    guesses = [likely_count(bandit, others) for others in ([], [(bandit, 4)], [(king, 2)])]
    assert guesses == [bandit.fair_count, bandit.fair_count - 4, 1]
