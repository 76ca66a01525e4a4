"""A fight with Bjorn (AGI 65, 6 Reactions) and Maren, and taking any part of it back."""

from dataclasses import replace

import pytest

from characters.engine.entries import Train
from characters.engine.table import rounds
from characters.engine.table.scene import Enemy
from characters.engine.table.sight import gm_view
from characters.models import LogLine
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.parties.joining import withdraw
from characters.operations.playing import undo_move
from characters.operations.quick_start import take_ready_made
from characters.operations.table import award_for_fight, run_gm_action, wait_for_rearguard
from characters.queries.table import SCENE
from tests.cast import guest, reloaded
from tests.parties.table import bring, newcomer, sheet_of, write
from tests.play.table import dice
from tests.racing import at_once
from tests.table.running import rolls

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("maren")]


def suffer(character, **counters):
    named = {name.replace("__", ":").replace("_", "-"): n for name, n in counters.items()}
    record_entries(character, Intent(character.owner), [], named)


def reactions(character):
    return sheet_of(character).vitals.reactions_left


def moment(greta):
    return greta.table.scene.fight.moment


def test_a_round_runs_vanguard_enemies_rearguard_and_the_next_is_rolled_afresh(greta, bjorn, maren):
    greta.call(rounds.start)
    rolls(bjorn, "initiative", 42)
    assert gm_view(greta.table).advance_label == "Roll for the rest"
    greta.advance(98)
    assert (greta.place_of(bjorn), greta.place_of(maren)) == ("vanguard", "rearguard")
    seen = [moment(greta)]
    for _ in range(3):
        greta.advance()
        seen.append(moment(greta))
    assert seen == ["1:vanguard", "1:enemies", "1:rearguard", "2:initiative"]
    assert (greta.place_of(bjorn), greta.place_of(maren)) == ("unrolled", "unrolled")


@pytest.mark.parametrize(
    ("thrown", "turns"),
    [
        (98, ["1:enemies", "1:rearguard", "2:initiative"]),
        (2, ["1:vanguard", "1:enemies", "2:initiative"]),
    ],
)
def test_a_turn_with_nobody_in_it_is_skipped(greta, thrown, turns):
    greta.call(rounds.start)
    seen = []
    for throws in (thrown, thrown), (), ():
        greta.advance(*throws)
        seen.append(moment(greta))
    assert seen == turns


def test_starting_refills_reactions_and_round_one_has_its_extra(greta, party):
    veteran = bring(party, take_ready_made(Intent(guest()), "veteran"))
    most = reactions(veteran)
    suffer(veteran, reactions_spent=4)
    greta.call(rounds.start)
    assert reactions(veteran) == most + 1
    for throws in (2, 2, 2), (), ():
        greta.advance(*throws)
    assert reactions(veteran) == most


def test_momentum_gives_back_a_reaction_spent_after_the_wait(greta, bjorn, owner):
    greta.call(rounds.start)
    greta.advance(42, 2)
    wait_for_rearguard(bjorn, Intent(owner))
    greta.advance()
    suffer(bjorn, reactions_spent=2)
    greta.advance()
    assert (moment(greta), reactions(bjorn)) == ("1:rearguard", 5)


def test_only_the_vanguard_waits_and_only_in_time(greta, bjorn, maren):
    with pytest.raises(Refusal, match="No fight"):
        wait_for_rearguard(bjorn, Intent(bjorn.owner))
    greta.call(rounds.start)
    greta.advance(42, 98)
    with pytest.raises(Refusal, match="Only the Vanguard"):
        wait_for_rearguard(maren, Intent(maren.owner))
    greta.advance()
    with pytest.raises(Refusal, match="before the enemies act"):
        wait_for_rearguard(bjorn, Intent(bjorn.owner))


def test_one_who_has_attacked_cannot_wait_until_it_is_undone_or_the_round_is_over(greta, bjorn):
    def may_wait():
        return greta.table.course.placement(bjorn.pk).may_wait

    attack = f"attack:{sheet_of(bjorn).attacks[0].id}"
    greta.call(rounds.start)
    greta.advance(42, 2)
    rolls(bjorn, "skill:perception", 50)
    assert may_wait()
    missed = rolls(bjorn, attack, 98)
    assert not may_wait()
    with pytest.raises(Refusal, match="Bjorn has acted this round"):
        wait_for_rearguard(bjorn, Intent(bjorn.owner))
    with pytest.raises(Refusal, match="Bjorn has acted this round"):
        greta.call(rounds.place, bjorn.pk, "waiting")
    undo_move(bjorn, Intent(bjorn.owner), missed.pk)
    assert may_wait()
    rolls(bjorn, attack, 98)
    greta.advance()
    greta.advance()
    greta.advance(42, 2)
    assert (moment(greta), may_wait()) == ("2:vanguard", True)


def test_fire_bites_once_a_round_even_for_one_who_waits(greta, bjorn, owner):
    suffer(bjorn, condition__burning=1, condition__evasive=1)
    greta.call(rounds.start)
    greta.advance(42, 2)
    assert [ailment.name for ailment in sheet_of(bjorn).ailments] == ["Burning"]
    wait_for_rearguard(bjorn, Intent(owner))
    greta.advance()
    greta.advance()
    assert (moment(greta), sheet_of(bjorn).vitals.hp) == ("1:rearguard", 63)


def test_an_undone_roll_gives_up_its_place_and_its_wait_and_is_counted(greta, bjorn, owner):
    greta.call(rounds.start)
    line = rolls(bjorn, "initiative", 42)
    wait_for_rearguard(bjorn, Intent(owner))
    undo_move(bjorn, Intent(owner), line.pk)
    assert greta.place_of(bjorn) == "unrolled"
    rolls(bjorn, "initiative", 12)
    assert greta.table.course.placement(bjorn.pk).rolls == 2


def test_nobody_rolls_for_the_dying_or_for_one_who_sits_out(greta, bjorn, maren):
    suffer(bjorn, hp_lost=65)
    greta.call(rounds.start)
    greta.call(rounds.place, maren.pk, "absent")
    greta.advance()
    greta.advance()
    assert moment(greta) == "2:initiative"
    assert (greta.place_of(bjorn), greta.place_of(maren)) == ("unrolled", "absent")
    placed = greta.call(rounds.place, maren.pk, "rearguard")
    assert greta.place_of(maren) == "rearguard"
    greta.undo(placed)
    assert greta.place_of(maren) == "absent"


def test_ending_stops_bleeding_clears_the_field_and_offers_xp_once(greta, party, gm, bjorn, maren):
    greta.wolves(2)
    greta.wolves(secret=True)
    greta.call(rounds.start, "The ford")
    greta.call(rounds.place, maren.pk, "absent")
    suffer(bjorn, condition__bleeding=1)
    greta.call(rounds.end)
    assert sheet_of(bjorn).ailments == []
    assert [enemy.name for enemy in greta.table.scene.all(Enemy)] == ["Wolf 3"]
    line = award_for_fight(party, Intent(gm), 3)
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (3, 0)
    assert reloaded(bjorn).build.entries[-1].note == "The ford"
    with pytest.raises(Refusal, match="settled already"):
        award_for_fight(party, Intent(gm), 3)
    greta.undo(line)
    assert (sheet_of(bjorn).xp, greta.table.scene.ended.name) == (0, "The ford")


def test_whoever_joins_after_a_fight_gets_none_of_its_xp(greta, party, gm, bjorn):
    greta.call(rounds.start)
    in_time = newcomer(party, "maren", "Mia")
    greta.call(rounds.end)
    late = newcomer(party, "ysolde", "Una")
    award_for_fight(party, Intent(gm), 3)
    assert [sheet_of(each).xp for each in (bjorn, in_time, late)] == [3, 3, 0]


def test_a_fight_that_ended_in_the_first_release_offers_xp_to_all(greta, bjorn):
    ended = SCENE.validate_python({"pieces": [{"since": 0, "previous": 0, "is_over": True}]})
    assert bjorn.pk in rounds.earners(replace(greta.table, scene=ended))


def test_an_award_that_has_been_spent_stays_and_so_does_its_line(greta, party, gm, bjorn):
    greta.call(rounds.start)
    greta.call(rounds.end)
    line = award_for_fight(party, Intent(gm), 2)
    write(bjorn, Train(skill="one-handed", points=1))
    with pytest.raises(Refusal, match="Bjorn"):
        greta.undo(line)
    assert (LogLine.objects.get(pk=line.pk).undone_at, greta.table.scene.ended) == (None, None)


def test_a_whole_evening_undone_backwards_passes_through_each_state(greta, party, gm, bjorn, maren):
    def state():
        table = greta.table
        sheets = [(r.state, r.sheet.xp) for r in table.records.values()]
        return table.scene.pieces, sheets, table.scene.fight and rounds.places(table)

    suffer(bjorn, reactions_spent=3, condition__burning=1, condition__bleeding=1)
    steps = [
        lambda: greta.wolves(2, keep=True),
        lambda: greta.call(rounds.start),
        lambda: greta.advance(42, 98),
        lambda: greta.call(rounds.place, bjorn.pk, "waiting"),
        *[greta.advance] * 3,
        lambda: greta.advance(98, 2),
        lambda: greta.call(rounds.set_by_hand, {"round": 7}),
        lambda: greta.call(rounds.end),
        lambda: award_for_fight(party, Intent(gm), 5),
        lambda: greta.call(rounds.rest, [bjorn.pk, maren.pk], [bjorn.pk]),
    ]
    for before, line in reversed([(state(), step()) for step in steps]):
        assert state() != before
        greta.undo(line)
        assert state() == before


def test_undoing_a_new_round_takes_its_initiative_with_it(greta, bjorn):
    greta.call(rounds.start)
    for throws in (2, 2), (), ():
        line = greta.advance(*throws)
    rolls(bjorn, "initiative", 98)
    greta.undo(line)
    assert (moment(greta), greta.place_of(bjorn)) == ("1:enemies", "vanguard")


def test_a_step_of_an_earlier_round_cannot_be_undone_out_of_turn(greta):
    greta.call(rounds.start)
    first = greta.advance(2, 2)
    for throws in (), (), (2, 2):
        greta.advance(*throws)
    with pytest.raises(Refusal, match="Undo the later change first"):
        greta.undo(first)


def test_an_undo_leaves_alone_a_character_who_has_left(greta, party, bjorn, maren):
    for character in bjorn, maren:
        suffer(character, hp_lost=20)
    line = greta.call(rounds.rest, [bjorn.pk, maren.pk], [])
    withdraw(party, bjorn, Intent(bjorn.owner))
    greta.undo(line)
    assert [reloaded(c).state["hp-lost"] for c in (bjorn, maren)] == [10, 20]


def test_a_call_sent_twice_counts_once(greta, party, gm):
    intent = Intent(gm)
    run_gm_action(party, intent, rounds.start)
    with pytest.raises(AlreadyDone):
        run_gm_action(party, intent, rounds.start)


def test_two_gms_pressing_at_one_moment_move_the_fight_one_step(transactional_db, greta):
    def press():
        try:
            return bool(greta.call(rounds.advance, "1:initiative", dice(2, 2)))
        except Refusal:
            return False

    greta.call(rounds.start)
    assert sorted(at_once(press, press)) == [False, True]
    assert moment(greta) == "1:vanguard"
