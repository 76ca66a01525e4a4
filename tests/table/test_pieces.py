"""Enemies and clocks, in the engine alone."""

from dataclasses import replace

import pytest

from characters.engine.combat.options import attempt_of
from characters.engine.dice import ROLLS
from characters.engine.play.attempts import RollOptions
from characters.engine.play.moves import IllegalMove
from characters.engine.table import clocks, enemies, rolls, rounds
from characters.engine.table.calls import Table
from characters.engine.table.course import FightProgress
from characters.engine.table.enemies import AttackOptions, EnemyHit
from characters.engine.table.fighting import combat_of
from characters.engine.table.scene import Clock, Enemy, EnemyTemplate
from characters.engine.table.taps import tap
from characters.templatetags.clocks import wedges
from rules.switches import Switches
from tests.cast import BOOK, case
from tests.play.table import dice, seated
from tests.table.running import WOLF


class Board:
    def __init__(self, **switches):
        self.table = Table(BOOK, Switches(**switches), records={"b": case("bjorn")})

    def __getitem__(self, piece_id):
        return self.table.scene.get(piece_id)

    def call(self, rule, *args, **options):
        """What it takes to undo the call."""
        pieces = rule(self.table, *args, **options).pieces
        before = {piece_id: self[piece_id] for piece_id in pieces}
        self.table = replace(self.table, scene=self.table.scene.after(pieces))
        return before, pieces

    def undo(self, change):
        self.table = replace(self.table, scene=self.table.scene.undoing(*change))

    def hit(self, damage, *throws, **wound):
        return self.call(enemies.wound, 1, EnemyHit(damage=damage, **wound), dice(*throws))

    def names(self, kind):
        return [piece.name for piece in self.table.scene.all(kind)]


def with_a_wolf(**switches):
    board = Board(**switches)
    board.call(enemies.add, WOLF, 1, secret=False)
    return board


@pytest.fixture
def board():
    return with_a_wolf()


def test_the_books_first_wolf_takes_8_bleeds_and_then_takes_8_from_a_hit_for_7(board):
    board.hit(9)
    assert (board[1].hp, board[1].is_bleeding) == (4, True)
    board.hit(7)
    assert (board[1].hp_lost, board[1].is_defeated) == (16, True)


def test_bleeding_stops_at_0_defense_where_the_party_says_so():
    board = with_a_wolf(negative_defense=False)
    board.hit(2)
    board.hit(2)
    assert board[1].hp == 12 - 1 - 2


@pytest.mark.parametrize(
    ("wound", "hp", "bleeding"),
    [
        ({"damage": 1, "critical": True}, 12, False),
        ({"damage": 9, "resisted": True}, 9, True),
        ({"damage": 5, "direct": True, "critical": True}, 7, False),
    ],
)
def test_only_what_gets_past_defense_wounds(board, wound, hp, bleeding):
    board.hit(**wound)
    assert (board[1].hp, board[1].is_bleeding, board[1].injuries) == (hp, bleeding, ())


def test_a_critical_injures_and_may_worsen_bleeding_or_kill(board):
    board.hit(2, 75, critical=True)
    assert enemies.defense_of(board.table, board[1]).value == 1 - 4
    board.hit(1, critical=True, injury_dice=100)
    assert (board[1].hp, board[1].injuries) == (0, ("instant-death", "internal-injury"))


def test_undoing_one_hit_of_two_leaves_the_other_and_its_bleeding(board):
    first = board.hit(9)
    board.hit(7)
    board.undo(first)
    assert (board[1].hp, board[1].is_bleeding) == (4, True)


def test_an_undo_never_throws_away_a_later_change(board):
    added = board.call(enemies.add, WOLF, 1, secret=False)
    renamed = board.call(enemies.edit, 2, {"name": "Greyback"})
    board.call(enemies.edit, 2, {"name": "Old Greyback"})
    for change in added, renamed:
        with pytest.raises(IllegalMove, match="changed again"):
            board.undo(change)


def test_all_100_bites(board):
    dealt = {
        n: enemies.attack(board.table, 1, AttackOptions(), dice(n)).report.damage for n in ROLLS
    }
    criticals = dict.fromkeys((11, 22, 33, 44, 55), 6 + 5)
    assert dealt == {n: 6 + n // 10 if n <= 55 else 0 for n in ROLLS} | criticals


@pytest.mark.parametrize(
    ("said", "damage"),
    [
        ({"second": True, "dice": 28}, 0),
        ({"second": True, "modifier": 5, "dice": 28}, 8),
        ({"second": True, "dice": 22}, 11),
        ({"edge": "advantage", "dice": 15}, 11),
        ({"edge": "disadvantage", "dice": 19}, 0),
    ],
)
def test_what_the_gm_says_about_a_bite(board, said, damage):
    assert enemies.attack(board.table, 1, AttackOptions(**said), dice()).report.damage == damage


def test_a_bite_on_the_unconscious_is_critical_and_deals_as_much(board):
    table = replace(board.table, records={"b": seated(state={"condition:unconscious": 1})})
    hit, miss = (enemies.attack(table, 1, AttackOptions(at="b"), dice(n)).report for n in (12, 86))
    assert (hit.damage, hit.throws[0].outcome, miss.upshot) == (6 + 5, "critical", "Miss")


def test_enemies_are_numbered_on_and_a_kept_kind_comes_back_whole(board):
    board.call(enemies.add, WOLF, 2, secret=False)
    board.hit(9)
    for enemy_id in 1, 3:
        board.call(tap, enemy_id, "keep")
    board.call(tap, 4, "field")
    assert board.names(EnemyTemplate) == ["Wolf"]
    assert board.names(Enemy) == ["Wolf", "Wolf 2", "Wolf 3", "Wolf 4"]
    assert (board[5].hp, board[5].is_bleeding) == (12, False)


def test_a_table_has_its_limit_and_no_id_comes_round_again(board):
    with pytest.raises(IllegalMove, match="room for 40 enemies"):
        board.call(enemies.add, WOLF, 40, secret=False)
    board.call(tap, 1, "remove")
    board.call(enemies.add, WOLF, 1, secret=False)
    with pytest.raises(IllegalMove, match="no longer on the table"):
        board.hit(5)


def test_a_linked_clock_begins_when_the_first_is_full():
    board = Board()
    board.call(clocks.add, Clock(name="Find the door", segments=4, filled=3))
    board.call(clocks.add, Clock(name="Open the vault", segments=6, after=1))
    with pytest.raises(IllegalMove, match="begins when Find the door is full"):
        board.call(tap, 2, "fill")
    board.call(tap, 1, "fill")
    board.call(tap, 2, "fill")
    assert (board[1].is_full, board[2].filled) == (True, 1)
    with pytest.raises(IllegalMove, match="full already"):
        board.call(tap, 1, "fill")
    with pytest.raises(IllegalMove, match="wait for each other"):
        board.call(clocks.edit, 1, {"after": 2})


def test_a_clock_never_holds_more_than_its_segments():
    board = Board()
    board.call(clocks.add, Clock(name="Alarm", segments=8, filled=7))
    emptied = board.call(tap, 1, "empty")
    board.call(clocks.edit, 1, {"segments": 4})
    board.undo(emptied)
    assert (board[1].filled, board[1].segments) == (4, 4)


def test_a_clock_is_drawn_clockwise_from_the_top():
    assert [len(wedges(segments)) for segments in (4, 6, 8)] == [4, 6, 8]
    assert wedges(4)[0] == "M0 0L0.0 -46.0A46 46 0 0 1 46.0 -0.0Z"


def test_a_roll_for_everyone_is_secret_and_moves_nobody(board):
    call = rolls.roll_for_all(board.table, "attribute:agi", RollOptions(), dice(42))
    assert (call.secret, call.moves, call.report.upshot) == (True, (), "Passed: Bjorn")
    assert call.report.lines == ("Bjorn: 42 at 65. Success, 4 DoS.",)


def test_a_roll_for_everyone_counts_an_allys_aura(board):
    leader = seated(talents=("inspiring-presence",))
    board.table = replace(board.table, records={**board.table.records, "l": leader})
    board.call(rounds.start)
    board.table = replace(board.table, course=FightProgress(board.table.scene.fight))
    call = rolls.roll_for_all(board.table, "attribute:agi", RollOptions(), dice(82, 82))
    assert call.report.upshot == "Passed: Bjorn"
    assert call.report.lines[0].startswith("Bjorn: 28 at 65.")


@pytest.mark.parametrize(
    ("condition", "said", "kept"),
    [
        *((slug, {}, 18) for slug in ("blinded", "prone", "restrained", "stunned")),
        ("frightened", {}, 81),
        ("stunned", {"edge": "disadvantage"}, 81),
        ("stunned", {"no_opening": True}, 81),
        ("prone", {"no_opening": True, "edge": "disadvantage", "dice": 18}, 81),
    ],
)
def test_a_condition_gives_an_enemy_advantage_unless_the_gm_says_otherwise(condition, said, kept):
    table = replace(with_a_wolf().table, records={"b": seated(state={f"condition:{condition}": 1})})
    report = enemies.attack(table, 1, AttackOptions(at="b", **said), dice(81)).report
    assert report.throws[0].roll == kept


@pytest.mark.parametrize("said", [{}, {"second": True, "modifier": 10}, {"modifier": -70}])
def test_attack_options_give_the_check_that_the_attack_rolls(said):
    victim, options = seated(state={"condition:stunned": 1}), AttackOptions(at="b", **said)
    table = replace(with_a_wolf().table, records={"b": victim})
    rolled = attempt_of(combat_of(table), options.command(1, victim)).check
    assert options.check(table.scene.get(1), victim) == rolled
