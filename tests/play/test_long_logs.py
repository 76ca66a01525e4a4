"""Checkpoints and partial replays give what adding up the whole log gives."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from characters.engine.entries import Award, Coin
from characters.engine.play import pools
from characters.engine.play.attempts import RollOptions
from characters.engine.play.rolls import make_roll
from characters.engine.state import HP_LOST
from characters.models import Character, RollCount, StateCheckpoint
from characters.operations import acting
from characters.operations.acting import Intent, Refusal, acting_on, write_state
from characters.operations.history import record_entries
from characters.operations.playing import play, undo_move
from characters.queries import batching, play_log, records
from characters.queries.counters import counters_of
from characters.queries.play_log import character_log, log_page, pool_changes, read_log
from characters.queries.roll_counts import roll_counts
from characters.queries.table import roll_counts_by_character
from tests.cast import case, reloaded, stored
from tests.play.table import dice
from tests.play.test_playing import blow, fall, hp, ip, ward

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(acting, "CHANGES_TO_A_CHECKPOINT", 3)
    monkeypatch.setattr(play_log, "FIRST_BATCH", 2)


def plain_sum(character, before=2**62):
    totals = Counter()
    for change in character.state_changes.filter(action__lt=before):
        totals[change.counter] += change.amount
    return {name: total for name, total in totals.items() if total}


def plain_counts(party, character):
    counts = Counter()
    for logged in read_log(party.log.filter(character=character)):
        if throws := logged.report.throws:
            undone = bool(logged.line.undone_at)
            fumbled = throws[0].outcome == "fumble" and not undone
            counts.update(rolls=1, typed=logged.report.typed, undone=undone, fumbles=fumbled)
    return [counts[name] for name in ("rolls", "typed", "undone", "fumbles")]


def stealth(thrown, **options):
    return lambda record: make_roll(record, "skill:stealth", RollOptions(**options), dice(thrown))


def any_move(random):
    amount, thrown = random.choice([1, 4, 15, 40, 100]), random.choice([5, 50, 99])
    moves = hp(amount), hp(-amount), ip(amount), ip(-amount), ward(amount), fall(amount), blow()
    return random.choice([*moves, stealth(thrown), stealth(0, dice=99), stealth(5, push=True)])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_any_play_leaves_the_totals_and_pools_that_the_whole_log_gives(bjorn, owner, party, seed):
    random, standing = Random(seed), []
    for _ in range(60):
        match random.choices(["move", "undo", "undo last", "lose", "travel"], [24, 6, 3, 1, 1])[0]:
            case "undo" | "undo last" as which if standing:
                line = standing.pop(random.randrange(len(standing)) if which == "undo" else -1)
                undo_move(bjorn, Intent(owner), line.pk)
            case "lose":
                random.choice([StateCheckpoint, RollCount]).objects.all().delete()
            case "travel":
                bjorn.party = None if bjorn.party else party
                Character.objects.update(party=bjorn.party)
            case _:
                with suppress(Refusal):
                    standing.append(play(bjorn, Intent(owner), any_move(random)))
        state = reloaded(bjorn).state
        assert state.counters == plain_sum(bjorn)
        replayed = pools.replay(pool_changes(bjorn), max_hp=65)
        assert {name: state[name] for name in pools.COUNTERS} == replayed
        count = roll_counts(party.pk, [bjorn.pk])[bjorn.pk]
        assert [count.rolls, count.typed, count.undone, count.fumbles] == plain_counts(party, bjorn)
    for action in bjorn.actions.values_list("pk", flat=True):
        assert counters_of([bjorn], before=action)[bjorn.pk] == plain_sum(bjorn, action)


def test_an_action_that_writes_after_those_nested_in_it_is_counted(bjorn, owner):
    intent = Intent(owner)
    with acting_on(bjorn, intent) as outer:
        for step in range(5):
            play(bjorn, intent.step(str(step)), hp(-1))
        assert bjorn.checkpoints.exists()
        write_state(outer, {HP_LOST: 10})
    assert counters_of([bjorn])[bjorn.pk][HP_LOST] == 15


def test_many_characters_are_added_up_in_batches(bjorn, owner, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_SIZE", 2)
    characters = [bjorn, *(stored(owner, case("maren")) for _ in range(2))]
    for times, character in enumerate(characters, 3):
        for _ in range(times):
            play(character, Intent(owner), hp(-1))
    assert counters_of(characters) == {c.pk: plain_sum(c) for c in characters}


def test_an_old_wound_that_has_healed_since_is_undone_without_reading_on(bjorn, owner):
    def queries_to_undo(line):
        with CaptureQueriesContext(connection) as queries:
            undo_move(bjorn, Intent(owner), line.pk)
        return sum("shifts" in query["sql"] for query in queries)

    wound = play(bjorn, Intent(owner), hp(-5))
    for amount in (5, *[-1, 1] * 10, -7):
        play(bjorn, Intent(owner), hp(amount))
    assert queries_to_undo(wound) == 1
    assert reloaded(bjorn).sheet.vitals.hp == 58


def test_the_rolls_of_a_character_who_has_left_are_still_counted(bjorn, owner, party):
    play(bjorn, Intent(owner), stealth(0, dice=50))
    Character.objects.update(party=None)
    (row,) = roll_counts_by_character(party)
    assert (row["name"], row["rolls_count"], row["typed_count"]) == ("Bjorn", 1, 1)
    assert row["points"] is None


@pytest.mark.parametrize(
    ("asked", "number", "lines", "has_next"),
    [(None, 1, 2, True), ("2", 2, 2, True), ("3", 3, 1, False), ("99", 3, 1, False),
     ("0", 1, 2, True), ("x", 1, 2, True), ("9" * 30, 1, 2, True)],
)  # fmt: skip
def test_a_log_is_paged_without_being_counted(bjorn, owner, asked, number, lines, has_next):
    made = [play(bjorn, Intent(owner), hp(-1)) for _ in range(5)][::-1]
    page = log_page(character_log(bjorn), asked, 2)
    assert (page.number, page.has_next()) == (number, has_next)
    assert list(page) == made[(number - 1) * 2 :][:lines]


def test_a_cached_history_is_read_on_from_its_last_entry(bjorn, owner, monkeypatch):
    before, read = reloaded(bjorn).build, []
    record_entries(bjorn, Intent(owner), [Award(xp=2), Coin(copper=-1)])
    entry = records._entry
    monkeypatch.setattr(records, "_entry", lambda *row: read.append(row) or entry(*row))
    after = reloaded(bjorn).build
    assert (len(read), after.xp, len(after.entries)) == (2, before.xp + 2, len(before.entries) + 2)


def test_an_entry_that_was_rolled_back_does_not_stay_in_the_cache(bjorn, owner):
    xp = reloaded(bjorn).build.xp
    with transaction.atomic():
        record_entries(bjorn, Intent(owner), [Award(xp=2)])
        assert reloaded(bjorn).build.xp == xp + 2
        transaction.set_rollback(True)
    record_entries(bjorn, Intent(owner), [Award(xp=5), Award(xp=5)])
    assert reloaded(bjorn).build.xp == xp + 10
