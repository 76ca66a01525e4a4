"""Duels that are solved exactly here, from the rules alone, and then played out."""

from dataclasses import replace
from functools import cache

import pytest

from characters.engine.simulation.odds import Share
from characters.engine.simulation.runs import simulate
from rules.book import CreatureAttack
from tests.combat.arena import Arena, brute, hero

pytestmark = pytest.mark.slow


def psychic(score, damage, hp):
    """Such damage meets no Defense and brings no Bleeding or injury, so HP is all that changes."""
    gaze = CreatureAttack(name="Gaze", score=score, damage=damage, kind="psychic")
    return brute(hp=hp, attacks=(gaze,))


def damages(target, score, damage):
    """Of each face of the d100. A pair adds the score's tens digit, and any other its own."""
    return [
        0 if roll > target else damage + (score if roll % 11 == 0 else roll) // 10
        for roll in range(1, 101)
    ]


def test_a_race_of_hit_points():
    enemy = [damages(target, 50, 3) for target in (50, 25)]
    ours = [damages(target, 64, 4) for target in (64, 32)]
    # Wins and rounds, by the HP of ours and theirs as a round begins. The enemy strikes first.
    reach, wins, rounds = {(12, 16): 1.0}, 0, 0
    for _ in range(30):
        rounds += sum(reach.values())
        for attack in (*enemy, *ours):
            after = {}
            for (own, theirs), share in reach.items():
                for dealt in set(attack):
                    hp = (own - dealt, theirs) if attack in enemy else (own, theirs - dealt)
                    part = share * attack.count(dealt) / 100
                    wins += part * (hp[1] <= 0)
                    if min(hp) > 0:
                        after[hp] = after.get(hp, 0) + part
            reach = after

    combat = Arena(started=False, a=psychic(64, 4, 12), x=psychic(50, 3, 16)).combat
    combat.combatants["a"] = replace(combat["a"], side="party")
    odds = simulate(combat, 400)

    assert 0.3 < wins < 0.7
    assert abs(odds.wins.value - wins) <= odds.wins.error < 0.06
    assert abs(odds.rounds - rounds) <= odds.rounds_error < 0.15


def test_first_blood_with_initiative_and_six_dodges():
    fight = Arena(
        started=False,
        a=hero(),
        x=brute(hp=1, defense=0, attacks=(CreatureAttack(name="Maul", score=98, damage=500),)),
    )
    score = max(attack.target.value for attack in fight["a"].profile.attacks)
    kills, agility = 1 - (1 - score / 100) * (1 - score // 2 / 100), 0.65

    def survives(dodges):
        """Yield the chance to be alive after the enemy's turn, with the dodges then left."""
        for first, one in ((1, 0.98), (0, 0.02)):
            for second, two in ((1, 0.49), (0, 0.51)):
                if (hits := first + second) <= dodges:
                    yield one * two * agility**hits, dodges - hits

    @cache
    def wins(dodges, rounds=30):
        if not rounds:
            return 0
        alive = sum(share for share, _ in survives(dodges))
        later = sum(share * wins(left, rounds - 1) for share, left in survives(dodges))
        return agility * kills + (1 - agility) * alive * kills + (1 - kills) * later

    odds = simulate(fight.combat, 600)

    assert abs(odds.wins.value - wins(6)) <= odds.wins.error < 0.04
    assert odds.with_a_drop == odds.risk("a").count == odds.runs - odds.won
    assert odds.most_at_risk == "a"


@pytest.mark.parametrize(
    ("count", "runs", "error"), [(50, 100, 0.0962), (0, 20, 0.1611), (20, 20, 0.1611)]
)
def test_the_error_reaches_the_far_end_of_wilsons_interval(count, runs, error):
    assert Share(count, runs).error == pytest.approx(error, abs=0.0001)
