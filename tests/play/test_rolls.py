import pytest

from characters.engine.entries import Fumble, Train
from characters.engine.play.attempts import RollOptions, attempt
from characters.engine.play.moves import IllegalMove
from characters.engine.play.rolls import rollables
from rules.effects import Note
from tests.cast import BOOK
from tests.engine.making import changed
from tests.play.table import after, first, rolled, seated

AXE = "attack:hand-axe:one-handed"


def witch(**state):
    """INS 75, and so 37 IP."""
    return seated(talents=("spell-craft", "rituals", "abyssal-affinity"), lineage="d", state=state)


def test_a_plain_roll_changes_nothing():
    move = rolled(seated(), "skill:athletics", 48)
    assert first(move) == (70, 48, "success", 4)
    assert (move.differences, move.entries, move.report.typed) == ({}, (), False)


def test_typed_dice_are_marked_and_ours_are_left_alone():
    move = rolled(seated(), "skill:athletics", dice=48)
    assert (first(move)[1], move.report.typed) == (48, True)


@pytest.mark.parametrize(
    ("key", "learned"),
    [("skill:stealth", "stealth"), (AXE, "one-handed"), ("attribute:agi", ""), ("initiative", "")],
)
def test_a_fumble_improves_a_skill_or_style_and_no_attribute(key, learned):
    move = rolled(seated("hand-axe"), key, 88)
    assert move.entries == ((Fumble(skill=learned),) if learned else ())


def test_a_fumble_at_the_cap_says_that_it_gives_nothing():
    master = seated(entries=[Train(skill="athletics", points=30)], xp=30)
    move = rolled(master, "skill:athletics", 100)
    assert "Athletics is at the cap, so the fumble gives no point." in move.report.lines
    assert after(master, move).sheet.skills["athletics"].fumbles == 0


def test_too_few_dos_is_a_failure_that_says_why():
    move = rolled(seated(), "skill:athletics", 25, needs=4)
    assert (first(move)[2], move.entries) == ("failure", ())
    assert "2 DoS is too few: it needed 4." in move.report.lines


def test_pushing_costs_10_ip_and_gives_advantage():
    move = rolled(seated(), "skill:athletics", 26, push=True)
    assert (first(move)[1], move.differences) == (62, {"ip-lost": 10})


def test_pushing_is_refused_with_fewer_than_10_ip():
    with pytest.raises(IllegalMove, match="takes 10 IP, with 9 left"):
        rolled(seated(state={"ip-lost": 11}), "skill:athletics", 26, push=True)


def test_the_last_ip_frightens_only_after_the_roll():
    move = rolled(seated(state={"ip-lost": 10}), "skill:athletics", 26, push=True)
    assert (first(move)[1], move.differences["condition:frightened"]) == (62, 1)


def test_a_condition_applies_by_itself_and_says_so():
    scared = seated(state={"condition:frightened": 1})
    move = rolled(scared, "skill:athletics", 62)
    assert (first(move)[1], move.report.lines) == (26, ("Frightened: disadvantage.",))
    cancelled = rolled(scared, "skill:athletics", 26, edge="advantage")
    assert (first(cancelled)[1], cancelled.report.lines[-1]) == (26, "They cancel.")


def test_the_unconscious_fail_and_learn_nothing():
    senseless = seated(state={"condition:exhaustion": 3})
    for thrown in 11, 88:
        move = rolled(senseless, "skill:athletics", thrown)
        assert (first(move)[2], move.entries) == ("failure", ())


def test_a_deep_gash_spoils_the_next_check_alone():
    hurt = seated(state={"injury:deep-gash": 1})
    move = rolled(hurt, "skill:athletics", 65)
    assert first(move) == (60, 65, "failure", 0)
    assert first(rolled(after(hurt, move), "skill:athletics", 65))[0] == 70


def test_grim_resolve_adds_the_higher_tens_digit_once_a_day():
    bjorn = seated()
    move = rolled(bjorn, "skill:athletics", 76, offers=("Grim Resolve",))
    assert (first(move), move.differences) == ((76, 76, "success", 7), {"used:trait": 1})
    with pytest.raises(IllegalMove, match="Grim Resolve has no use left"):
        rolled(after(bjorn, move), "skill:athletics", 76, offers=("Grim Resolve",))


def test_only_what_might_apply_is_offered():
    bjorn = seated("hand-axe", talents=["vigil"])

    def offered(key):
        return {
            o.source for o in attempt(bjorn, rollables(bjorn.sheet)[key], RollOptions()).offered
        }

    assert offered("skill:perception") == {"Vigil", "Grim Resolve"}
    assert offered(AXE) == {"Tribal Ferocity", "Grim Resolve"}
    assert first(rolled(bjorn, "skill:athletics", 5, offers=("Vigil",)))[0] == 70


def test_a_talent_works_by_its_effects_and_not_by_its_name():
    note = Note(targets=("skill:athletics",), text="leap", amount=7, tens_of=("str",), costs_hp=2)
    book = changed("talents", "vigil", name="Salmon Leap", effects=(note,))
    move = rolled(
        seated(talents=["vigil"], book=book), "skill:athletics", 5, offers=("Salmon Leap",)
    )
    assert (first(move)[0], move.differences) == (84, {"hp-lost": 2})


def test_a_note_on_both_the_roll_and_the_damage_is_paid_for_once():
    note = Note(targets=("attack", "damage"), text="rage", percent=200, costs_ip=3)
    bjorn = seated("hand-axe", talents=["vigil"], book=changed("talents", "vigil", effects=(note,)))
    move = rolled(bjorn, AXE, 48, offers=("Vigil",))
    assert (move.report.damage, move.differences) == (20, {"ip-lost": 3})


@pytest.mark.parametrize(
    ("thrown", "asking", "upshot"),
    [
        (48, {}, "10 damage"),
        (22, {}, "13 damage"),
        (75, {}, "Miss"),
        (35, {"second": True}, "9 damage"),
        (36, {"second": True}, "Miss"),
        (48, {"offers": ("Overdrive",)}, "14 damage"),
        (48, {"offers": ("Blood Offering", "Coup de Grace")}, "40 damage"),
    ],
)
def test_an_attack_works_out_its_damage(thrown, asking, upshot):
    bjorn = seated("hand-axe", talents=("overdrive", "blood-offering", "coup-de-grace"))
    assert rolled(bjorn, AXE, thrown, **asking).report.upshot == upshot


def test_a_second_attack_fumbles_against_the_halved_number():
    assert first(rolled(seated("hand-axe"), AXE, 44, second=True)) == (35, 44, "fumble", 0)


def test_one_use_of_a_talent_covers_its_roll_and_its_damage():
    fury = BOOK.talents["slayers-fury"].name
    move = rolled(seated("hand-axe", talents=["slayers-fury"]), AXE, 26, offers=(fury,))
    assert (move.report.upshot, move.differences) == ("22 damage", {"used:slayers-fury": 1})


def test_attacking_from_hiding_has_advantage_and_ends_it():
    move = rolled(seated("hand-axe", state={"condition:hidden": 1}), AXE, 26)
    assert (first(move)[1], move.differences) == (62, {"condition:hidden": -1})


def test_the_stunned_cannot_attack():
    with pytest.raises(IllegalMove, match="Stunned: unable to attack"):
        rolled(seated("hand-axe", state={"condition:stunned": 1}), AXE, 26)


def test_an_opposed_check_rolls_for_both_sides():
    assert rolled(seated(), "attribute:str", 41, 48, against=50).report.upshot == "Lost"
    assert rolled(seated(), "attribute:str", 41, against=50, their_dice=60).report.upshot == "Won"


@pytest.mark.parametrize(
    ("thrown", "upshot"), [(42, "12 damage"), (15, "It fails"), (90, "It fails")]
)
def test_a_spell_costs_its_ip_even_when_it_fails(thrown, upshot):
    move = rolled(witch(), "spell:vomit-fire", thrown)
    assert (move.report.upshot, move.differences) == (upshot, {"ip-lost": 10})


def test_a_spell_can_be_doubled_or_change_its_caster():
    doubled = rolled(witch(), "spell:blight", 42, offers=("Abyssal Affinity",))
    assert (doubled.report.upshot, doubled.differences) == ("18 damage", {"ip-lost": 7})
    assert rolled(witch(), "spell:witch-wall", 42).differences["condition:evasive"] == 1


@pytest.mark.parametrize(
    ("thrown", "upshot", "lost"),
    [
        (42, "It works", 10),
        (44, "It works", 0),
        (5, "It fails", 12),
        (94, "It fails", 12),
        (95, "It backfires", 15),
        (100, "It backfires", 15),
    ],
)
def test_a_ritual_has_four_outcomes(thrown, upshot, lost):
    move = rolled(witch(), "ritual:cleanse", thrown)
    assert (move.report.upshot, move.differences.get("ip-lost", 0)) == (upshot, lost)


def test_nobody_spends_ip_that_they_lack():
    with pytest.raises(IllegalMove, match="takes 10 IP, with 7 left"):
        rolled(witch(**{"ip-lost": 30}), "ritual:cleanse", 44)
    with pytest.raises(IllegalMove, match="takes 15 IP, with 12 left"):
        rolled(witch(**{"ip-lost": 25}), "spell:blight", 44, push=True)


def test_magic_needs_its_talent_and_free_hands():
    with pytest.raises(IllegalMove, match="no longer on the sheet"):
        rolled(seated(), "spell:blight", 42)
    shackled = seated("cold-iron-shackles", talents=["spell-craft"])
    with pytest.raises(IllegalMove, match="unable to cast"):
        rolled(shackled, "spell:blight", 42)
