"""Downtime and treatment, worked from the book."""

from dataclasses import replace

import pytest

from characters.engine.combat import treating
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Treat
from characters.engine.combat.playing import play
from characters.engine.entries import Coin, Gain, Use
from characters.engine.play.downtime import NOTHING, RATIONS, Downtime, expose, spend_downtime
from characters.engine.play.dying import pronounce
from characters.engine.play.moves import IllegalMove
from characters.engine.play.resting import night_of_rest
from characters.engine.play.tending import step
from characters.engine.state import SUMMONED_FOR, State
from characters.engine.table import rounds
from characters.engine.table.calls import Table
from characters.engine.table.downtime import party_downtime
from characters.engine.table.scene import Enemy, Scene
from tests import cast

BJORN = cast.case("bjorn")
HP, IP = BJORN.sheet.vitals.hp, BJORN.sheet.vitals.ip
SURGERY = "surgery:injury:broken-ribs"


def bjorn(counters, record=BJORN):
    return replace(record, state=record.state.after(counters))


def after(record, move):
    return bjorn(move.differences, record)


def ward(counters, *items):
    """The healer has Medicine of about 70."""
    healer = cast.grown(BJORN, *(Gain(item=item) for item in items))
    pair = Combatant.of_character(healer, "healer"), Combatant.of_character(bjorn(counters), "hurt")
    return Combat.of(cast.BOOK, pair)


def command(key, *dice, **options):
    lift = 70 - BJORN.sheet.skills["medicine"].score.value
    return Treat(who="healer", patient="hurt", with_=key, dice=dice, modifier=lift, **options)


def treated(counters, key, *dice):
    return play(ward(counters), command(key, *dice)).combat["hurt"]


def test_days_come_to_the_same_as_so_many_nights():
    worn = {"hp-lost": 60, "ip-lost": 15, "condition:exhaustion": 2, "incubating:gut-rot": 3}
    start = nightly = bjorn(worn)
    for _ in range(5):
        nightly = after(nightly, night_of_rest(nightly))
    assert after(start, spend_downtime(start, Downtime(days=5))).state == nightly.state
    # CON 65 gives 10 a night, for the three nights before the disease breaks out.
    assert (nightly.state["hp-lost"], nightly.state["disease:gut-rot"]) == (30, 1)


def test_one_check_of_care_covers_the_next_rest():
    hurt = treated({"hp-lost": 50}, "care", 21).record
    rested = after(hurt, spend_downtime(hurt, Downtime(days=3)))
    assert (rested.state["hp-lost"], rested.state["cared-for"]) == (50 - 3 * 12, 0)


def test_hunger_tells_from_the_fourth_day_after_the_rations_run_out():
    carried = BJORN.build.units_of("rations-1-day")
    move = spend_downtime(BJORN, Downtime(days=carried + 5, food=RATIONS))
    assert move.entries == (Use(item="rations-1-day", units=carried),)
    starved = after(BJORN, move)
    assert starved.state.about("condition") == {"starvation": 1, "exhaustion": 2}
    fed = after(starved, spend_downtime(starved, Downtime(days=1)))
    assert fed.state.about("condition") == {"exhaustion": 1}
    assert not after(BJORN, spend_downtime(BJORN, Downtime(days=3, food=NOTHING))).state[
        "condition:exhaustion"
    ]


def test_board_and_lodging_are_paid_by_the_day():
    items = cast.BOOK.items
    inn = Downtime(days=3, food=items["simple-meal"], lodging=items["inn-stay-common"])
    assert spend_downtime(BJORN, inn).entries == (Coin(copper=-900, note=inn.bill),)
    with pytest.raises(IllegalMove, match="the purse holds"):
        spend_downtime(BJORN, replace(inn, days=300))


@pytest.mark.parametrize(
    ("disease", "days"),
    [("gut-rot", 1), ("filth-fever", 1), ("lung-blight", 28), ("the-shakes", 120)],
)
def test_incubation_is_read_from_the_disease(disease, days):
    sheet = after(BJORN, expose(BJORN, disease, 4, None)).sheet
    assert ([each.days for each in sheet.countdowns], sheet.ailments) == ([days], [])


def test_a_lasting_ritual_runs_out_by_the_day():
    first = bjorn({"lasting:consume-soul": 1, "days:lasting:consume-soul": 2})
    second = after(first, night_of_rest(first))
    assert [each.told for each in second.sheet.countdowns] == ["Consume Soul wears off in 1 day"]
    assert after(second, night_of_rest(second)).state == BJORN.state


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ((41, 21), {}),
        ((41, 19, 7), {"ip-lost": 7}),
        ((39, 21, 6), {"injury:broken-ribs": 1, "hp-lost": 6, "condition:exhaustion": 1}),
        (
            (39, 98, 6),
            {"injury:broken-ribs": 1, "hp-lost": 6, "ip-lost": 6, "condition:exhaustion": 1},
        ),
    ],
)
def test_surgery_has_its_pain_and_its_shock(dice, left):
    assert treated({"injury:broken-ribs": 1}, SURGERY, *dice).state == BJORN.state.after(left)


def test_pain_that_takes_the_last_ip_knocks_the_patient_out():
    patient = treated({"injury:broken-ribs": 1, "ip-lost": IP - 2}, SURGERY, 41, 98, 5)
    assert patient.state["condition:unconscious"]


def test_filth_tools_and_herbs_bear_on_the_checks():
    combat = ward({"injury:broken-ribs": 1}, "north-burn", "bitter-moss")
    rough = command(SURGERY, filthy=True, improvised=True)
    check = treating.prognosis(combat, rough).medicine.check
    assert (check.target, check.edge, check.needs) == (50, "disadvantage", 4)
    eased = replace(rough, antiseptic="north-burn", painkiller="bitter-moss", dice=(44, 21))
    _, medicine, pain, _ = treating.prognosis(combat, eased)
    assert (medicine.check.target, pain.check.edge, pain.check.needs) == (70, "advantage", 2)
    assert not treating.painkillers(play(combat, eased).combat["healer"])


def test_amputation_trades_the_disease_for_the_limb():
    key, ill = "amputation:disease:filth-fever", {"disease:filth-fever": 1}
    assert treated(ill, key, 61, 21).state == BJORN.state.after({"injury:severed-limb": 1})
    assert treated(ill, key, 59, 21, 1).state["disease:filth-fever"]


def test_surgery_only_closes_a_lasting_loss():
    lost = {"injury:severed-extremity": 1}
    patient = treated(lost, "surgery:injury:severed-extremity", 41, 21)
    assert patient.state == BJORN.state.after(lost | {"treated:severed-extremity": 1})


def test_cauterizing_burns_and_always_works():
    patient = treated({"condition:bleeding": 1}, "cauterize", 8, 21)
    assert patient.state == BJORN.state.after({"hp-lost": 8})


def test_the_slain_can_be_revived():
    slain = replace(BJORN, state=State({"hp-lost": HP, "injury:instant-death": 1}))
    assert slain.sheet.status == "dead"
    revived = after(slain, pronounce(slain, "revived")).sheet
    assert (revived.status, revived.vitals.hp, revived.ailments) == ("standing", 1, [])


def test_a_curse_adds_a_level_each_night_which_rest_does_not_lift():
    cursed = after(BJORN, step(BJORN, "curse:exhaustion", 1))
    with pytest.raises(IllegalMove, match="already so"):
        step(cursed, "curse:exhaustion", 1)
    worn = [after(cursed, spend_downtime(cursed, Downtime(days=days))) for days in (1, 2, 9)]
    assert [each.state["condition:exhaustion"] for each in (cursed, *worn)] == [1, 2, 3, 3]
    freed = after(worn[1], step(worn[1], "curse:exhaustion", -1))
    assert after(freed, night_of_rest(freed)).state["condition:exhaustion"] == 2


def test_a_summoned_creature_stays_for_its_days_and_a_companion_for_good():
    figures = {"max_hp": 9, "defense": 0, "attack": 50, "damage": 2, "side": "party"}
    imp = Enemy(id=1, name="Imp", counters={SUMMONED_FOR: 3}, **figures)
    scene = Scene((imp, Enemy(id=2, name="Dog", **figures)), 2)
    table = Table(cast.BOOK, BJORN.build.switches, scene, records={"bjorn": BJORN})
    assert rounds.rest(table, ["bjorn"], ()).pieces == {1: replace(imp, counters={SUMMONED_FOR: 2})}
    days = party_downtime(table, Downtime(days=3), ["bjorn"], ())
    assert (days.pieces, days.report.lines) == ({1: None}, ("Imp is gone: its time is up.",))
