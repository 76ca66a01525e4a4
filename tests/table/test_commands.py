"""Commands as the database keeps them: written whole, kept secret, undone and exported."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from characters.engine.combat import commands
from characters.engine.combat.commands import AdjustByHand, MakeAttack, Roll, TakeHit, UsePower
from characters.engine.play.resting import night_of_rest
from characters.engine.table import clocks, enemies, requests, rounds
from characters.engine.table.fighting import combat_of
from characters.engine.table.scene import Clock, Enemy, RollRequest
from characters.files.eda.fight_writing import write_fight
from characters.files.eda.fights import read_fight, replay, summary_of
from characters.models import LogLine
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.parties.awards import undo_award
from characters.operations.playing import play, undo_move
from characters.operations.table import award_for_fight, run_command, run_gm_command
from characters.queries.play_log import character_log, party_log, read_log
from characters.queries.table import combat_around
from tests.cast import BOOK, reloaded
from tests.combat.test_sweeps import any_command
from tests.engine.making import granted
from tests.table.running import rolls

pytestmark = pytest.mark.slow


def does(character, kind, **keys):
    own = {"who": character.pk} if "who" in kind.__dataclass_fields__ else {}
    return run_command(character, Intent(character.owner), kind(**own | keys))


def undoes(character, line):
    undo_move(character, Intent(character.owner), line.pk)


def says(greta, command):
    return run_gm_command(greta.party, Intent(greta.user), command)


def states(combat):
    return {who: each.state for who, each in combat.combatants.items()}


@pytest.fixture
def fight(greta, bjorn, maren):
    greta.wolves(2)
    greta.call(rounds.start)
    greta.advance(2, 2)


@pytest.mark.usefixtures("fight")
def test_a_players_hit_lands_tells_no_secret_and_is_undone_whole(greta, party, bjorn):
    before, intent = states(combat_of(greta.table)), Intent(bjorn.owner)
    line = run_command(bjorn, intent, swing := MakeAttack(who=bjorn.pk, at=("1",), dice=(35,)))
    with pytest.raises(AlreadyDone):
        run_command(bjorn, intent, swing)
    assert (greta.table.scene.get(1).hp, line.report["upshot"]) == (4, "8 damage to Wolf 1")
    assert "HP left" not in str([each.report for each in party_log(party, with_secrets=False)])
    assert "4 HP left" in str([each.report for each in party_log(party, with_secrets=True)])
    undoes(bjorn, line)
    assert states(combat_of(greta.table)) == before


@pytest.mark.usefixtures("fight")
def test_a_player_reaches_no_secret_enemy_and_acts_for_nobody_else(greta, bjorn, maren):
    greta.wolves(secret=True)
    for kind, keys, told in (
        (MakeAttack, {"at": ("3",)}, "not at the table"),
        (MakeAttack, {"who": maren.pk}, "Only the GM"),
        (AdjustByHand, {"who": "1", "what": "hp"}, "Only the GM"),
        (MakeAttack, {"at": (maren.pk,), "reaction": "dodge"}, "for its target to say"),
        (commands.NextTurn, {}, "Only the GM"),
    ):
        with pytest.raises(Refusal, match=told):
            does(bjorn, kind, **keys)


@pytest.mark.usefixtures("fight")
def test_a_part_of_anothers_action_is_undone_only_with_the_whole(gm, bjorn, maren):
    record_entries(maren, Intent(gm), granted("healing-touch"))
    does(bjorn, AdjustByHand, what="hp", by=-20)
    line = does(maren, UsePower, with_="healing-touch", at=(bjorn.pk,))
    part = read_log(character_log(bjorn))[0]
    assert (reloaded(bjorn).sheet.vitals.hp, part.player_may_undo, part.line.by_gm) == (
        55,
        False,
        False,
    )
    with pytest.raises(Refusal, match="another's action"):
        undoes(bjorn, part.line)
    undoes(maren, line)
    assert (reloaded(bjorn).sheet.vitals.hp, reloaded(maren).state["used:healing-touch"]) == (45, 0)


def test_a_hit_waits_before_a_fight_through_it_and_after_it_and_is_taken_once(greta, bjorn):
    greta.wolves()
    bite = says(greta, MakeAttack(who="1", at=(bjorn.pk,), dice=(48,)))
    greta.call(rounds.start)
    for _ in range(3):
        says(greta, commands.NextRound(vanguard=()))
    greta.call(rounds.end)
    assert list(combat_around(bjorn).hits) == [bite.pk]
    taken = does(bjorn, TakeHit, damage=10)
    assert combat_around(bjorn).hits == {}
    undoes(bjorn, taken)
    assert list(combat_around(bjorn).hits) == [bite.pk]


@pytest.mark.usefixtures("fight")
def test_undoing_an_attack_undoes_what_answered_it(greta, bjorn):
    says(greta, commands.SetFight(landing="at-once"))
    before = reloaded(bjorn).state
    bite = says(greta, MakeAttack(who="1", at=(bjorn.pk,), dice=(48,)))
    does(bjorn, TakeHit, reaction="parry", dice=(12,))
    assert reloaded(bjorn).sheet.vitals.hp == 62
    greta.undo(bite)
    assert (reloaded(bjorn).state, combat_around(bjorn).hits) == (before, {})


@pytest.mark.usefixtures("fight")
@pytest.mark.parametrize("is_enemy", [False, True])
def test_a_wound_stopped_and_opened_again_bleeds_when_the_first_is_undone(greta, bjorn, is_enemy):
    who = "1" if is_enemy else bjorn.pk
    first = says(greta, TakeHit(who=who, damage=3))
    says(greta, AdjustByHand(who=who, what="condition:bleeding", by=-1))
    second = says(greta, TakeHit(who=who, damage=3))
    greta.undo(first)
    assert combat_of(greta.table)[who].profile.conditions == {"bleeding"}
    greta.undo(second)
    assert combat_of(greta.table)[who].profile.conditions == set()


def test_undoing_lost_ip_takes_the_fright_that_it_led_to(bjorn):
    mistake = does(bjorn, AdjustByHand, what="ip", by=-10)
    does(bjorn, Roll, with_="skill:athletics", push=True, dice=(12,))
    assert reloaded(bjorn).state["condition:frightened"]
    undoes(bjorn, mistake)
    assert (reloaded(bjorn).sheet.vitals.ip, reloaded(bjorn).sheet.ailments) == (10, [])


def test_undoing_the_last_fights_reaction_gives_this_one_none(greta, bjorn):
    old = does(bjorn, TakeHit, damage=5, reaction="dodge", dice=(12,))
    greta.call(rounds.start)
    does(bjorn, TakeHit, damage=5, reaction="dodge", dice=(12,))
    undoes(bjorn, old)
    assert reloaded(bjorn).sheet.vitals.reactions_left == 5


def test_a_character_in_no_party_keeps_rounds_ap_and_durations(bjorn, owner):
    record_entries(bjorn, Intent(owner), granted("blade-dancer"))
    before = reloaded(bjorn).state
    lines = [does(bjorn, commands.Begin), does(bjorn, commands.NextTurn, dice=(12,))]
    lines += [does(bjorn, UsePower, with_="blade-dancer"), does(bjorn, MakeAttack, dice=(26,))]
    assert (lines[-1].report["upshot"], combat_around(bjorn).moment) == ("14 damage", "1:vanguard")
    with pytest.raises(Refusal, match="takes 1 AP"):
        does(bjorn, MakeAttack)
    lines.append(does(bjorn, commands.NextRound))
    own = combat_around(bjorn)[bjorn.pk]
    assert (own.ap, own.state["lasting:blade-dancer"]) == (2, 0)
    lines.append(does(bjorn, commands.End))
    assert reloaded(bjorn).state == before
    for line in reversed(lines):
        undoes(bjorn, line)
    assert reloaded(bjorn).state == before


def test_a_summoned_golem_is_a_piece_that_its_party_commands(greta, gm, bjorn):
    record_entries(bjorn, Intent(gm), granted("rituals"))
    ritual = does(bjorn, UsePower, with_="animate-mud", dice=(35,))
    (golem,) = greta.table.scene.all(Enemy)
    assert (golem.name, golem.side, golem.hp) == ("Mud Golem", "party", 30)
    greta.undo(does(bjorn, MakeAttack, who=str(golem.id), dice=(35,)))
    undoes(bjorn, ritual)
    assert greta.table.scene.all(Enemy) == []


def test_a_request_is_answered_once_by_each_and_fills_clocks(greta, bjorn, maren):
    for name in "Escape", "Alarm":
        greta.call(clocks.add, Clock(name=name, segments=4))
    greta.call(requests.ask, RollRequest(key="skill:athletics", needs=2, clock=1, danger=2))
    line = does(bjorn, Roll, request=3, dice=(33,))
    with pytest.raises(Refusal, match="not waiting"):
        does(bjorn, Roll, request=3)
    assert requests.open_requests(greta.table)[0].awaited == [maren.pk]
    does(maren, Roll, request=3, dice=(15,))
    assert [clock.filled for clock in greta.table.scene.all(Clock)] == [2, 1]
    undoes(bjorn, line)
    assert [clock.filled for clock in greta.table.scene.all(Clock)] == [0, 1]
    assert requests.open_requests(greta.table)[0].awaited == [bjorn.pk]


def test_a_new_maximum_leaves_an_enemy_its_hp(greta):
    greta.wolves()
    says(greta, AdjustByHand(who="1", what="hp", by=-8))
    greta.call(enemies.edit, 1, {"max_hp": 8})
    assert greta.table.scene.get(1).hp == 4


def test_an_offer_of_xp_outlasts_the_next_fight_and_its_undoing_marks_the_log(greta, party, gm):
    for name in "The ford", "The mill":
        greta.call(rounds.start, name)
        greta.call(rounds.end)
    line = award_for_fight(party, Intent(gm), 3)
    assert greta.table.scene.ended.name == "The ford"
    undo_award(party, Intent(gm), line.key)
    assert LogLine.objects.get(pk=line.pk).undone_at


def test_rest_heals_only_the_stable(greta, bjorn, maren):
    does(bjorn, AdjustByHand, what="hp", by=-99)
    does(maren, TakeHit, damage=9, critical=True, dice=(100,))
    for character in bjorn, maren:
        play(character, Intent(character.owner), night_of_rest)
    assert rounds.dying(greta.table) == [bjorn.pk]
    greta.call(rounds.rest, [bjorn.pk, maren.pk], [], [bjorn.pk])
    assert [reloaded(each).sheet.vitals.hp for each in (bjorn, maren)] == [10, 0]


@pytest.mark.parametrize("seed", range(2))
def test_a_random_fight_is_written_as_a_file_and_undone_to_its_start(
    greta, party, gm, bjorn, maren, seed
):
    random = Random(seed)
    record_entries(bjorn, Intent(gm), granted("guardian", "cleave", "hunters-mark", "berserk"))
    record_entries(maren, Intent(gm), granted("holy-aura", "bane-of-fate", "counter-attack"))
    greta.wolves(3)
    before, lines = states(combat_of(greta.table)), [greta.call(rounds.start)]
    lines.append(says(greta, commands.SetFight(landing=["at-once", "reaction"][seed])))
    for step in range(25):
        dice = tuple(random.randint(1, 90) for _ in range(12))
        with suppress(Refusal):
            lines.append(
                says(greta, replace(any_command(combat_of(greta.table), random), dice=dice))
            )
        if step == 12:
            lines += [greta.wolves(), rolls(bjorn, "attribute:str", 12)]
    script = read_fight(write_fight(party), BOOK)
    assert [step for step in script.steps if isinstance(step, commands.SetCounters)] == []

    greta.undo(lines.pop(next(n for n, line in enumerate(lines) if line.kind in ("attack", "use"))))
    standing = summary_of(combat_of(greta.table))
    lines.append(greta.call(rounds.end))
    replayed = replay(read_fight(write_fight(party), BOOK))
    assert (replayed.problems, summary_of(replayed.combat)) == ([], standing)

    for line in reversed(lines):
        if not LogLine.objects.get(pk=line.pk).undone_at:
            greta.undo(line)
    assert states(combat_of(greta.table)) == before
