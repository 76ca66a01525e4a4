"""Rest, the course of a fight, and changes by hand."""

import pytest

from characters.engine.dice import net_edge
from characters.engine.play import fights, tending
from characters.engine.play.moves import IllegalMove
from characters.engine.play.resting import night_of_rest, short_rest
from characters.engine.state import State
from tests.play.table import after, seated, struck

WORN = {"hp-lost": 30, "ip-lost": 15}


def test_a_night_restores_hp_ip_uses_and_minor_injuries():
    state = {"condition:exhaustion": 2, "injury:deep-gash": 2, "injury:leg-wound": 1}
    bjorn = seated(
        state=WORN | state | {"used:trait": 1, "lasting:berserk": 1}, talents=["berserk"]
    )
    move = night_of_rest(bjorn)
    assert move.report.upshot == "+10 HP, +4 IP"
    assert after(bjorn, move).state.counters == {
        "hp-lost": 20,
        "ip-lost": 11,
        "condition:exhaustion": 1,
        "injury:leg-wound": 1,
    }
    assert "Leg Wound stays: sleep heals only minor injuries." in move.report.lines


def test_the_working_of_a_rest_nests_no_brackets():
    lines = night_of_rest(seated(state=WORN), cared_for=True).report.lines
    assert "A night gives 12 HP: base 4 + 6 (tens digit of CON 65) + 2 care." in lines
    assert "A night gives 4 IP: tens digit of INS 40." in lines


def test_care_adds_2_hp_and_nothing_passes_the_maximum():
    assert night_of_rest(seated(state=WORN), cared_for=True).differences["hp-lost"] == -12
    move = night_of_rest(seated(state={"hp-lost": 3}))
    assert move.differences == {"hp-lost": -3}
    assert move.report.lines[1].endswith("but never more than the maximum.")


@pytest.mark.parametrize(
    ("ailment", "name"),
    [("disease:lung-blight", "Lung-Blight"), ("injury:broken-ribs", "Broken Ribs")],
)
def test_the_infected_get_no_hp_and_are_told_why(ailment, name):
    move = night_of_rest(seated(state=WORN | {ailment: 1}), cared_for=True)
    assert move.differences == {"ip-lost": -4}
    assert f"No HP comes back, because of Infected (from {name})." in move.report.lines


def test_treating_a_severe_injury_lets_rest_heal_again():
    hurt = seated(state=WORN | {"injury:broken-ribs": 1})
    treated = after(hurt, tending.change_treatment(hurt, "broken-ribs", 1))
    assert night_of_rest(treated).differences["hp-lost"] == -10
    assert after(treated, tending.change_injury(treated, "broken-ribs", -1)).state.counters == WORN


@pytest.mark.parametrize("ailment", ["disease:gut-rot", "condition:starvation"])
def test_exhaustion_stays_under_gut_rot_or_starvation(ailment):
    assert night_of_rest(seated(state={ailment: 1, "condition:exhaustion": 1})).differences == {}


@pytest.mark.parametrize(("lost", "frightened"), [(5, 1), (4, 0)])
def test_frightened_lasts_until_ip_is_full(lost, frightened):
    scared = seated(state={"ip-lost": lost, "condition:frightened": 1})
    assert after(scared, night_of_rest(scared)).state["condition:frightened"] == frightened


def test_each_limited_use_comes_back_in_its_own_time():
    spent = {"used:trait": 1, "used:field-repairs": 1, "used:vanguard-bracers": 1}
    bjorn = seated("vanguard-bracers", talents=["field-repairs"], state=spent)
    assert list(short_rest(bjorn).differences) == ["used:field-repairs"]
    assert list(fights.start_fight(bjorn).differences) == ["used:vanguard-bracers"]
    assert set(night_of_rest(bjorn).differences) == set(spent)


def test_a_veterans_extra_reaction_is_spent_first_and_lasts_one_round():
    veteran = seated(heritage="veteran", state={"reactions-spent": 4})
    ready = after(veteran, fights.start_fight(veteran))
    assert ready.sheet.vitals.reactions_left == 7
    assert struck(ready, 5, 20, reaction="dodge").differences == {"opening-reactions": -1}
    assert after(ready, fights.next_round(ready)).sheet.vitals.reactions_left == 6


def test_regained_reactions_stop_at_the_maximum_and_a_gift_does_not():
    quick = seated(talents=["vanguard-reflexes"], state={"reactions-spent": 1})
    for regain in fights.next_round, fights.wait_for_momentum:
        assert regain(quick).differences == {"reactions-spent": -1}
        assert regain(seated(talents=["vanguard-reflexes"])).differences == {}
    assert after(quick, tending.change_pool(quick, "reactions", 3)).sheet.vitals.reactions_left == 8


def test_a_turn_ends_evasive_and_brings_the_damage_of_fire_and_poison():
    bjorn = seated(state={f"condition:{slug}": 1 for slug in ("evasive", "burning", "poisoned")})
    assert fights.start_turn(bjorn).differences == {"condition:evasive": -1, "hp-lost": 3}


def test_the_end_of_a_fight_stops_bleeding():
    bjorn = seated(state={"condition:bleeding": 1, "condition:prone": 1})
    assert fights.end_fight(bjorn).differences == {"condition:bleeding": -1}


def test_healing_counts_from_0_however_hard_the_blow():
    felled = seated(state={"hp-lost": 90})
    assert after(felled, tending.change_pool(felled, "hp", 5)).sheet.vitals.hp == 5


def test_temporary_hp_does_not_stack():
    bjorn = seated(state={"temporary-hp": 5})
    assert tending.gain_temporary_hp(bjorn, 10).differences == {"temporary-hp": 5}
    with pytest.raises(IllegalMove, match="does not stack"):
        tending.gain_temporary_hp(bjorn, 5)


def test_a_consumable_is_used_up_and_does_its_work():
    bjorn = seated("blood-stanch-herb", "stilling-dust", state={"condition:bleeding": 1})
    for item in "blood-stanch-herb", "stilling-dust":
        bjorn = after(bjorn, tending.consume(bjorn, item))
    assert (bjorn.sheet.gear, bjorn.sheet.ailments) == ([], [])
    assert bjorn.sheet.attributes["log"].score.value == 50
    sober = after(bjorn, tending.change_lasting(bjorn, "stilling-dust", -1))
    assert sober.sheet.attributes["log"].score.value == 60


def test_an_undo_takes_back_no_more_than_is_there():
    since = State({"hp-lost": 4, "disease:gut-rot": 1})
    done = {"hp-lost": 10, "condition:bleeding": 1, "reactions-spent": 1, "disease:gut-rot": -1}
    assert tending.undoing(since, done) == {"hp-lost": -4}


@pytest.mark.parametrize(("heritage", "edge"), [("commoner", None), ("veteran", "disadvantage")])
def test_numbing_mash_adds_a_level_to_what_sturdy_built_ignores(heritage, edge):
    state = {"condition:exhaustion": 2, "lasting:numbing-mash": 1}
    stealth = seated(heritage=heritage, state=state).sheet.skills["stealth"].score
    assert net_edge(*(remark.edge for remark in stealth.all_remarks if remark.always)) == edge
