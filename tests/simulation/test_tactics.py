"""How combatants are played."""

from dataclasses import replace

import pytest

from characters.engine.combat import commands
from characters.engine.combat.playing import play
from characters.engine.play.moves import IllegalMove
from characters.engine.simulation.balancing import find_counts, with_group_size
from characters.engine.simulation.odds import Odds
from characters.engine.simulation.runs import MOST_ROUNDS, Run, opening, simulate
from characters.engine.state import DEAD, HP_LOST, IP_LOST
from rules.actions import ActionEffect, Damage, Give
from rules.book import CreatureAbility, Uses
from rules.effects import Grant
from tests.cast import BOOK
from tests.combat.arena import Arena, brute, hero

pytestmark = pytest.mark.slow

SPELLS = next(t.slug for t in BOOK.talents.values() if Grant(ability="spells") in t.effects)


def combat_of(**combatants):
    return Arena(started=False, **combatants).combat


def played_out(combat, runs=3):
    found = [Run(opening(combat), 0, number) for number in range(runs)]
    for run in found:
        run.play_out()
    return found


def uses(combat, who, runs=3):
    sent = (played.command for run in played_out(combat, runs) for played in run.log)
    return [each for each in sent if isinstance(each, commands.UsePower) and each.who == who]


def test_a_healer_heals_the_badly_hurt_and_nobody_else():
    party = {"a": hero("healing-touch"), "b": hero(state={HP_LOST: 10})}
    harmless = brute(attacks=())
    assert {use.with_ for use in uses(combat_of(**party, x=harmless), "a")} == {""}
    used = uses(combat_of(**party, c=hero(state={HP_LOST: 50}), x=harmless), "a")
    assert {use.at for use in used if use.with_ == "healing-touch"} == {("c",)}


def test_a_caster_casts_and_keeps_the_last_of_their_ip():
    combat = combat_of(a=hero(SPELLS, gear=()), x=brute(), y=brute(), z=brute())
    assert {use.with_ for use in uses(combat, "a")} & BOOK.spells.keys()
    assert all(run.combat["a"].ip for run in played_out(combat))
    drained = combat_of(a=hero(SPELLS, gear=(), state={IP_LOST: 15}), x=brute())
    assert not {use.with_ for use in uses(drained, "a")} & BOOK.spells.keys()


def test_a_fencer_parries_for_the_riposte():
    blade = next(item.slug for item in BOOK.items.values() if "finesse" in item.styles)
    fencer = hero("riposte", gear=[blade], style="finesse")
    assert "riposte" in {use.with_ for use in uses(combat_of(a=fencer, x=brute()), "a")}


@pytest.mark.parametrize(
    ("talent", "hp_lost"),
    [("breaker", 0), ("holy-weapon", 0), ("fortunes-reversal", 0), ("cursed-rebirth", 64)],
)
def test_a_talent_is_used(talent, hp_lost):
    owner = hero(talent, gear=["great-sword"], state={HP_LOST: hp_lost})
    combat = combat_of(a=owner, x=brute(defense=6))
    assert talent in {use.with_ for use in uses(combat, "a")}


def test_a_guardian_takes_hits_for_the_badly_hurt():
    combat = combat_of(a=hero("guardian"), b=hero(state={HP_LOST: 50}), x=brute(hp=80))
    assert "guardian" in {use.with_ for use in uses(combat, "a")}


def test_a_limited_bonus_is_spent_once():
    used = uses(combat_of(a=hero("slayers-fury"), x=brute(hp=80)), "a", runs=1)
    assert [use.using for use in used if use.using] == [("slayers-fury",)]


def test_the_prone_stand_up_and_a_sheathed_weapon_is_drawn():
    fallen = hero(state={"condition:prone": 1, "equipped:hand-axe": 0})
    (run,) = played_out(combat_of(a=fallen, x=brute(attacks=())), 1)
    own = [p.command for p in run.log if p.actor == "a"]
    assert (own[0].with_, own[1].draw) == ("stand-up", "hand-axe")


def test_an_enemy_uses_its_ability_on_an_area():
    fire = ActionEffect(ap=1, at="enemy", most=0, then=(Damage(amount=12),))
    dragon = brute(hp=90, abilities=(CreatureAbility(name="Breath", effects=(fire,), uses=Uses()),))
    used = uses(combat_of(a=hero(), b=hero(), c=hero(), d=hero(), x=dragon), "x", runs=1)
    assert [len(use.at) for use in used if use.with_ == "breath"] == [3]


@pytest.mark.parametrize("react", [False, True])
def test_enemies_react_if_the_fight_is_set_so(react):
    combat = replace(combat_of(a=hero(), x=brute(reactions=3)), enemies_react=react)
    (run,) = played_out(combat, 1)
    assert (run.combat["x"].reactions < 3) == react


def test_the_dead_are_left_out_and_the_dying_are_not():
    dying, dead = hero(state={HP_LOST: 65}), hero(state={HP_LOST: 65, DEAD: 1})
    assert list(opening(combat_of(a=hero(), b=dying, c=dead, x=brute())).combatants) == [*"abx"]


def test_a_run_is_nothing_but_commands_that_the_table_would_accept():
    combat = opening(combat_of(a=hero("cleave", SPELLS), b=hero("berserk"), x=brute(), y=brute()))
    (run,) = played_out(combat, 1)
    for played in run.log:
        assert not played.command.anyway
        combat = play(combat, played.command).combat
    for who in "abxy":
        assert combat[who].state == run.combat[who].state


def test_every_talent_can_be_played_out():
    talents = [slug for slug in BOOK.talents if slug != "mountain-born"]
    for first in range(0, len(talents), 6):
        owner = hero(*talents[first : first + 6])
        combat = combat_of(a=owner, b=hero(state={HP_LOST: 45}), x=brute(), y=brute(hp=15))
        assert simulate(combat, 1).undecided == 0, talents[first : first + 6]


def test_a_fight_that_cannot_end_is_cut_short_and_not_won():
    again = CreatureAbility(
        name="Again", effects=(ActionEffect(ap=1, then=(Give(what="ap", amount=2),)),)
    )
    wall = brute(hp=10_000, defense=500, attacks=(), abilities=(again,))
    odds = simulate(combat_of(a=hero(), x=wall), 1)
    assert (odds.won, odds.undecided, odds.rounds) == (0, 1, MOST_ROUNDS)


def test_secret_enemies_fight_and_the_absent_do_not():
    combat = combat_of(a=hero(), b=hero(), x=brute())
    combat.combatants["x"] = replace(combat["x"], secret=True)
    (run,) = played_out(replace(combat, places={"b": "absent"}), 1)
    assert {played.actor for played in run.log} == {"", "a", "x"}


def test_a_side_with_nobody_standing_is_no_fight():
    with pytest.raises(IllegalMove, match="Nobody in the party"):
        simulate(combat_of(a=hero(state={HP_LOST: 65}), x=brute()))


def test_batches_add_up_to_the_whole_and_a_seed_matters():
    combat = combat_of(a=hero(), x=brute())
    whole = simulate(combat, 8, seed=3)
    assert simulate(combat, 5, 3, first=3) + simulate(combat, 3, 3) == whole != simulate(combat, 8)


@pytest.mark.parametrize(
    ("won", "drops", "difficulty"),
    [
        (95, 15, "easy"),
        (94, 0, "fair"),
        (99, 16, "fair"),
        (75, 75, "fair"),
        (74, 30, "deadly"),
        (90, 76, "deadly"),
    ],
)
def test_difficulty(won, drops, difficulty):
    assert Odds(runs=100, won=won, with_a_drop=drops).difficulty == difficulty


def test_the_counts_that_are_suggested_lie_at_the_edges(monkeypatch):
    monkeypatch.setattr("characters.engine.simulation.balancing.RUNS_FOR_A_COUNT", 10)
    combat = combat_of(a=hero(state={HP_LOST: 30}), x=brute(hp=5, defense=0))
    suggested = find_counts(combat, ["x"]).suggested

    def difficulty(count):
        return simulate(with_group_size(combat, ["x"], count), 10).difficulty

    assert difficulty(suggested["easy"]) == "easy" != difficulty(suggested["easy"] + 1)
    assert difficulty(suggested["deadly"]) == "deadly" != difficulty(suggested["deadly"] - 1)
