"""Moves as the database keeps them."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from characters.engine.dice import Check
from characters.engine.entries import Award, Undo
from characters.engine.play.attempts import RollOptions
from characters.engine.play.hits import Hit, take_hit
from characters.engine.play.rolls import make_roll, plain_roll
from characters.engine.play.tending import change_pool, change_treatment, consume, gain_temporary_hp
from characters.engine.state import HP_LOST
from characters.models import LogLine, Party
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.playing import log_for_party, play, undo_for_party, undo_move
from characters.queries.play_log import character_log, party_log, read_log
from tests.cast import case, guest, reloaded, stored
from tests.play.table import dice


def fumbled_parry(record):
    asking = RollOptions(push=True, dice=88, offers=("Grim Resolve",))
    hit = Hit(damage=9, critical=True, reaction="parry:hand-axe", asking=asking)
    return take_hit(record, hit, dice(35))


def hp(amount):
    return lambda record: change_pool(record, "hp", amount)


def blow(**said):
    return lambda record: take_hit(record, Hit(damage=10, **said), dice())


def test_a_move_is_undone_whole_with_its_fumble_point(bjorn, owner):
    before = reloaded(bjorn)
    line = play(bjorn, Intent(owner), fumbled_parry)
    hurt = reloaded(bjorn).sheet
    assert (hurt.vitals.hp, hurt.vitals.ip, hurt.styles["one-handed"].score.value) == (56, 10, 71)
    undo_move(bjorn, Intent(owner), line.pk)
    assert reloaded(bjorn).sheet == before.sheet
    assert reloaded(bjorn).state == before.state
    (logged,) = read_log(character_log(bjorn))
    assert (logged.line.who, logged.line.typed, bool(logged.line.undone_at)) == (
        "Bjorn",
        True,
        True,
    )
    assert logged.report == fumbled_parry(before).report
    with pytest.raises(Refusal, match="already been undone"):
        undo_move(bjorn, Intent(owner), line.pk)


def test_undoing_a_move_leaves_later_ones(bjorn, owner):
    first = play(bjorn, Intent(owner), lambda record: take_hit(record, Hit(damage=60), dice()))
    play(bjorn, Intent(owner), hp(-20))
    undo_move(bjorn, Intent(owner), first.pk)
    assert reloaded(bjorn).sheet.vitals.hp == 45


def test_undoing_one_wound_of_two_leaves_the_others_bleeding(bjorn, owner):
    def bleeding():
        return "Bleeding" in [ailment.name for ailment in reloaded(bjorn).sheet.ailments]

    first, second = (play(bjorn, Intent(owner), blow()) for _ in range(2))
    undo_move(bjorn, Intent(owner), first.pk)
    assert bleeding()
    undo_move(bjorn, Intent(owner), second.pk)
    assert not bleeding()


def test_treating_an_injury_that_is_then_undone_does_not_treat_the_next(bjorn, owner):
    broken_ribs = blow(critical=True, injury_dice=65)
    line = play(bjorn, Intent(owner), broken_ribs)
    play(bjorn, Intent(owner), lambda record: change_treatment(record, "broken-ribs", 1))
    undo_move(bjorn, Intent(owner), line.pk)
    play(bjorn, Intent(owner), broken_ribs)
    assert "Infected" in [ailment.name for ailment in reloaded(bjorn).sheet.ailments]


def test_a_move_whose_entry_was_undone_in_the_history_can_still_be_undone(bjorn, owner):
    line = play(bjorn, Intent(owner), lambda record: consume(record, "rations-1-day"))
    record_entries(bjorn, Intent(owner), [Undo(entries=(len(reloaded(bjorn).build.entries) - 1,))])
    undo_move(bjorn, Intent(owner), line.pk)
    assert reloaded(bjorn).build.units_of("rations-1-day") == 5


def test_a_refused_or_repeated_move_writes_nothing(bjorn, owner):
    intent = Intent(owner)
    play(bjorn, intent, hp(-5))
    with pytest.raises(AlreadyDone):
        play(bjorn, intent, hp(-5))
    with pytest.raises(Refusal, match="no longer on the sheet"):
        play(bjorn, Intent(owner), lambda record: make_roll(record, "x", RollOptions(), dice()))
    assert (reloaded(bjorn).sheet.vitals.hp, LogLine.objects.count()) == (60, 1)


def test_another_characters_line_cannot_be_undone(bjorn, owner):
    line = play(stored(guest(), case("maren")), Intent(owner), hp(-5))
    with pytest.raises(Refusal, match="not in this character's log"):
        undo_move(bjorn, Intent(owner), line.pk)


@pytest.mark.django_db(transaction=True)
def test_a_player_and_the_gm_changing_hp_at_one_moment_both_count(bjorn, owner, gm, party):
    together = Barrier(2)

    def change(user, amount):
        for _ in range(5):
            together.wait(timeout=30)
            play(bjorn, Intent(user), hp(amount))
        connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(change, (owner, gm), (-3, -7)))
    assert reloaded(bjorn).sheet.vitals.hp == 65 - 5 * (3 + 7)
    assert [line.by_gm for line in party_log(party, with_secrets=False)].count(True) == 5


def test_a_gms_secret_roll_is_kept_from_the_players_log(gm, party):
    party.refresh_from_db()
    intent, report = Intent(gm), plain_roll("Bite", Check(55), None, dice(48))
    line = log_for_party(party, intent, report, who="Wolf 1", secret=True)
    assert Party.objects.get().revision != party.revision
    assert list(party_log(party, with_secrets=True)) == [line]
    assert list(party_log(party, with_secrets=False)) == []
    with pytest.raises(AlreadyDone):
        log_for_party(party, intent, report)
    undo_for_party(party, line.pk)
    assert LogLine.objects.get().undone_at


def test_a_deleted_party_leaves_each_character_their_log(bjorn, owner, gm, party):
    own = play(bjorn, Intent(owner), hp(-5))
    log_for_party(party, Intent(gm), plain_roll("Bite", Check(55), 48, dice()))
    party.delete()
    assert list(LogLine.objects.values_list("pk", "party")) == [(own.pk, None)]


def ip(amount):
    return lambda record: change_pool(record, "ip", amount)


def ward(amount):
    return lambda record: gain_temporary_hp(record, amount)


def fall(damage):
    return lambda record: take_hit(record, Hit(damage=damage, direct=True), dice())


@pytest.mark.parametrize(
    ("moves", "undone", "hp_ip_temporary"),
    [
        ([hp(-30), hp(-100), hp(5)], [1], (40, 20, 0)),
        ([hp(-30), hp(-100), hp(5)], [0], (5, 20, 0)),
        ([hp(-30), hp(-100), hp(5)], [2], (0, 20, 0)),
        ([hp(-30), hp(-100), hp(5), hp(-2)], [1, 0], (63, 20, 0)),
        ([hp(-30), hp(-100), hp(5)], [1, 2], (35, 20, 0)),
        ([hp(-10), hp(10), hp(-20)], [0], (45, 20, 0)),
        ([hp(-30), hp(20), hp(20)], [1], (55, 20, 0)),
        ([ip(-15), ip(-100), ip(5)], [1], (65, 10, 0)),
        ([ip(-15), ip(-100), ip(5)], [0], (65, 5, 0)),
        ([ward(10), fall(8), ward(10)], [1], (65, 20, 10)),
        ([ward(10), fall(8), fall(8)], [1], (65, 20, 2)),
        ([ward(10), fall(8)], [0], (57, 20, 0)),
    ],
)
def test_an_undo_leaves_the_pools_as_if_the_move_had_never_been_made(
    bjorn, owner, moves, undone, hp_ip_temporary
):
    lines = [play(bjorn, Intent(owner), move) for move in moves]
    for place in undone:
        undo_move(bjorn, Intent(owner), lines[place].pk)
    vitals = reloaded(bjorn).sheet.vitals
    assert (vitals.hp, vitals.ip, vitals.temporary_hp) == hp_ip_temporary


def test_hp_set_away_from_the_table_counts_as_healing_when_a_hit_is_undone(bjorn, owner):
    record_entries(bjorn, Intent(owner), [Award(xp=1)], {HP_LOST: 30})
    line = play(bjorn, Intent(owner), hp(-100))
    record_entries(bjorn, Intent(owner), [Award(xp=1)], {HP_LOST: 60 - 130})
    assert reloaded(bjorn).sheet.vitals.hp == 5
    undo_move(bjorn, Intent(owner), line.pk)
    assert reloaded(bjorn).sheet.vitals.hp == 40
