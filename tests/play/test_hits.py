import pytest

from characters.engine.dice import ROLLS
from characters.engine.entries import Fumble, Unlock
from characters.engine.play.hits import injury_at
from characters.engine.play.moves import IllegalMove
from tests.cast import BOOK
from tests.play.table import after, seated, struck


def guard(*talents, **state):
    """Defense 4, Dodge 65, and 70 to Parry with 7 damage or to Block."""
    gear, shields = ("long-sword", "chain-mail", "round-shield"), [Unlock(skill="shields")]
    return seated(*gear, talents=talents, entries=shields, xp=5, state=state)


@pytest.mark.parametrize(
    ("reaction", "thrown", "lost"),
    [
        ("", None, 16),
        ("dodge", 65, 0),
        ("dodge", 67, 16),
        ("parry:long-sword", 30, 6),
        ("parry:long-sword", 71, 16),
        ("block", 71, 6),
        ("block", 30, 6),
    ],
)
def test_a_hit_for_20_through_each_reaction(reaction, thrown, lost):
    move = struck(guard(), 20, thrown, reaction=reaction)
    assert move.differences.get("hp-lost", 0) == lost
    assert move.differences.get("reactions-spent", 0) == bool(reaction)
    assert move.differences.get("condition:bleeding", 0) == bool(lost)


def test_a_block_counts_the_shield_once_and_shows_its_working():
    assert struck(guard(), 11, 60, reaction="block").report.lines == (
        "Reactions 6 → 5.",
        "Blocked: 11 − 6 DoS = 5.",
        "Defense 4 (Chain Mail 2 + 2 Round Shield): 5 → 1.",
        "HP 65 → 64.",
        "Now Bleeding.",
    )


def test_a_successful_block_is_never_worse_than_a_failed_one():
    bjorn = guard()
    for damage in range(1, 40):
        lost = [
            struck(bjorn, damage, thrown, reaction="block").differences.get("hp-lost", 0)
            for thrown in (5, 25, 65, 90)
        ]
        assert lost == [*sorted(lost[:3], reverse=True), max(lost)]


def test_a_fumbled_parry_improves_its_style():
    move = struck(guard(), 9, 88, reaction="parry:long-sword")
    assert move.entries == (Fumble(skill="one-handed"),)


def test_resistance_halves_before_defense_and_temporary_hp_goes_first():
    move = struck(guard(**{"temporary-hp": 5}), 23, resisted=True)
    assert move.differences == {"temporary-hp": -5, "hp-lost": 2, "condition:bleeding": 1}


def test_talents_add_to_defense_and_halve_at_their_price():
    bjorn = guard("steel-resolve", "uncanny-defense")
    move = struck(bjorn, 20, offers=("Steel Resolve", "Uncanny Defense"))
    assert (move.differences["hp-lost"], move.differences["reactions-spent"]) == (4, 1)


@pytest.mark.parametrize(("negative", "lost"), [(True, 8), (False, 6)])
def test_bleeding_can_take_defense_below_0(negative, lost):
    bleeding = seated(state={"condition:bleeding": 1}, switches={"negative_defense": negative})
    assert struck(bleeding, 6).differences["hp-lost"] == lost


def test_immunity_leaves_nothing_for_a_negative_defense_to_add_to():
    immune = seated(talents=["imp-tough-resolve"], state={"condition:bleeding": 1})
    assert struck(immune, 6, offers=(BOOK.talents["imp-tough-resolve"].name,)).differences == {}


def test_a_fall_ignores_defense_and_opens_no_wound():
    assert struck(guard(), 10, direct=True).differences == {"hp-lost": 10}


def test_a_critical_brings_an_injury_unless_dodged_or_stopped():
    assert struck(guard(), 12, 35, critical=True).differences["injury:leg-wound"] == 1
    assert struck(guard(), 4, critical=True).differences == {}
    dodged = struck(guard(), 12, 20, critical=True, reaction="dodge")
    assert dodged.differences == {"reactions-spent": 1}


def test_every_roll_has_its_injury_and_the_worst_leave_no_hp():
    bjorn = guard()
    assert {injury_at(BOOK, thrown).slug for thrown in ROLLS} == set(BOOK.injuries)
    hits = {thrown: struck(bjorn, 5, critical=True, injury_dice=thrown) for thrown in ROLLS}
    felled = [thrown for thrown, move in hits.items() if move.differences["hp-lost"] == 65]
    assert felled == [91, 92, 93, 94, 95, 100]


def test_every_hit_on_the_unconscious_is_critical():
    assert "injury:deep-gash" in struck(guard(**{"condition:unconscious": 1}), 9, 15).differences


def test_0_hp_is_the_gms_call_and_locks_nothing():
    move = struck(guard(), 200)
    assert "HP 65 → 0: dead or dying, the GM's call." in move.report.lines
    assert struck(after(guard(), move), 9, 20, reaction="dodge").report.upshot == "No damage"


@pytest.mark.parametrize(
    ("bjorn", "reaction", "why"),
    [
        (guard(**{"reactions-spent": 6}), "dodge", "takes 1 Reaction, with none left"),
        (guard(**{"condition:stunned": 1}), "dodge", "Stunned: unable to use Reactions"),
        (seated(), "block", "Needs a shield in hand"),
        (seated(), "parry:long-sword", "no longer in hand"),
    ],
)
def test_a_reaction_that_cannot_be_made_is_refused(bjorn, reaction, why):
    with pytest.raises(IllegalMove, match=why):
        struck(bjorn, 9, 20, reaction=reaction)
