import pytest

from characters.engine.entries import Adjust, Award, Coin, Gain, Grant, Switch, Train, Undo
from characters.engine.state import HP_LOST
from characters.operations.acting import Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.parties.awards import award
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.joining import withdraw
from rules.switches import Switches
from tests import cast
from tests.parties.table import refusal, sheet_of, tab, write
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


def last_place(character):
    return len(cast.reloaded(character).build.entries) - 1


def undo_latest(runner, party):
    return tab(runner, party, "awards").follow("Undo").press("Undo")


def test_an_award_sent_twice_reaches_everyone_once(party, runner, bjorn, maren):
    purse = sheet_of(maren).copper
    typed = {"xp": 5, "coin": "2 sp", "item": "dagger", "units": 2, "note": "The barrow"}
    form = tab(runner, party, "awards").form("Award", **typed)
    assert "+5 XP, +2 sp and Dagger ×2" in send(runner, *form).text_of("#messages")
    assert "counted once" in send(runner, *form).text
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp, sheet_of(maren).copper) == (5, 5, purse + 200)
    entry = cast.reloaded(maren).build.entries[-1]
    assert (entry.item, entry.units, entry.by, entry.note) == ("dagger", 2, "GM", "The barrow")


def test_an_award_to_some_leaves_the_others(party, runner, bjorn, maren):
    tab(runner, party, "awards").press("Award", xp=3, to=[maren.pk])
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (0, 3)


def test_what_one_cannot_bear_nobody_gets(party, runner, bjorn, maren):
    write(bjorn, Award(xp=10))
    page = tab(runner, party, "awards").press("Award", xp=-4, note="A curse")
    assert page.status == 422
    assert page.text_of("[role=alert]").startswith("Maren: ")
    assert page.html.select_one("[name=note]")["value"] == "A curse"
    assert sheet_of(bjorn).xp == 10


@pytest.mark.parametrize(
    "typed",
    [
        {},
        {"xp": 0},
        {"xp": "x"},
        {"xp": 10**9},
        {"coin": "lots"},
        {"item": "?"},
        {"xp": 1, "to": []},
    ],
)
def test_a_bad_award_is_shown_again(party, runner, bjorn, typed):
    before = last_place(bjorn)
    assert tab(runner, party, "awards").press("Award", **typed).status == 422
    assert last_place(bjorn) == before


def test_an_award_is_undone_for_all_or_for_none(party, runner, bjorn, maren):
    purse = sheet_of(bjorn).copper
    tab(runner, party, "awards").press("Award", xp=5, coin="3")
    write(maren, Train(skill="tracking", points=2))
    assert "Maren: 2 XP of it has already been spent" in undo_latest(runner, party).text
    assert sheet_of(bjorn).xp == 5
    write(maren, Undo(entries=(last_place(maren),)))
    assert "Undone" in undo_latest(runner, party).text_of(".ledger")
    assert (sheet_of(bjorn).xp, sheet_of(bjorn).copper, sheet_of(maren).xp) == (0, purse, 0)


def test_whoever_has_left_keeps_an_award_that_is_undone(party, runner, bjorn, maren):
    tab(runner, party, "awards").press("Award", xp=5)
    withdraw(party, maren, Intent(maren.owner))
    undo_latest(runner, party)
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (0, 5)


def test_the_gm_can_keep_awards_from_players(party, runner, player, bjorn):
    tab(runner, party, "awards").press("Keep awards to GMs")
    for entry in (Award(xp=5), Coin(copper=5), Gain(item="dagger")):
        assert "the GM records" in refusal(bjorn, entry)
    write(bjorn, Coin(copper=-5))
    preview = open_page(player, f"/characters/{bjorn.pk}/do/award/", xp=5)
    assert "the GM records" in preview.text_of("#preview")
    tab(runner, party, "awards").press("Let players record their own")
    write(bjorn, Award(xp=5))
    assert sheet_of(bjorn).xp == 5


def test_a_grant_shows_as_an_exception_with_its_reason(party, runner, player, bjorn):
    talent = next(t for t in cast.BOOK.talents.values() if t.tier == 4)
    grant = tab(runner, party, "review").follow("Grant a talent")
    assert grant.press("Grant", talent=talent.slug).status == 422
    grant.press("Grant", talent=talent.slug, note="Drank from the well")
    sheet = open_page(player, f"/characters/{bjorn.pk}/")
    assert f"GM's exception Granted {talent.name}: Drank from the well" in sheet.text
    assert "GM's exception Drank from the well" in sheet.follow("History").text
    assert sheet_of(bjorn).faults == []


def test_an_adjustment_is_previewed_made_and_undone(party, runner, bjorn):
    hp = sheet_of(bjorn).vitals.max_hp.value
    adjust = tab(runner, party, "review").follow("Adjust a number")
    typed = {"target": "hp", "amount": -5, "note": "Old wound"}
    assert f"HP {hp} → {hp - 5}" in adjust.press("Preview", **typed).text
    assert sheet_of(bjorn).vitals.max_hp.value == hp
    adjust.press("Adjust", **typed)
    assert sheet_of(bjorn).vitals.max_hp.value == hp - 5
    undo_latest(runner, party)
    assert sheet_of(bjorn).vitals.max_hp.value == hp


def test_a_player_neither_writes_nor_undoes_the_gms_word(party, gm, bjorn):
    award(party, Intent(gm), [bjorn.pk], [Adjust(target="hp", amount=-5, note="Cursed")])
    for entry in (
        Undo(entries=(last_place(bjorn),)),
        Grant(talent="durable"),
        Adjust(target="hp", amount=5),
        Switch(options=Switches(score_cap=None)),
    ):
        assert "Only a GM" in refusal(bjorn, entry)


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        (Award(xp=-500), "Bjorn: Takes 500 XP; the balance is 0."),
        (Coin(copper=-1700), "Bjorn: Takes 17 sp; the purse holds 16 sp."),
    ],
)
def test_a_refused_award_does_not_speak_to_the_gm_as_the_player(party, gm, bjorn, entry, told):
    with pytest.raises(Refusal) as refused:
        award(party, Intent(gm), [bjorn.pk], [entry])
    assert str(refused.value) == told


def test_an_award_that_was_given_away_or_spent_says_why_it_stays(party, runner, bjorn, maren):
    tab(runner, party, "awards").press("Award", xp=5, item="mace")
    give(party, bjorn, Intent(bjorn.owner), Gift(to=maren.pk, item="mace"))
    write(maren, Train(skill="tracking", points=2))
    reasons = [
        "Mace is no longer there to take back: “Gave up Mace” (Given to Maren). First get it back",
        "2 XP of it has already been spent. First gain that much, or undo what it went on, "
        "such as “Trained Tracking by 2”.",
    ]
    panel = tab(runner, party, "awards").follow("Undo")
    answer = panel.press("Undo").text_of("#messages")
    assert "The award was not undone, for anyone. Bjorn: Mace" in answer
    assert [(reason in panel.text, reason in answer) for reason in reasons] == [(True, True)] * 2
    assert sheet_of(bjorn).xp == 5


def test_undoing_an_adjustment_is_previewed_and_downs_nobody(party, gm, runner, bjorn):
    award(party, Intent(gm), [bjorn.pk], [Adjust(target="hp", amount=5)])
    record_entries(bjorn, Intent(bjorn.owner), [], {HP_LOST: 68})
    panel = tab(runner, party, "awards").follow("Undo")
    assert "HP now 2 → 1 HP 70 → 65" in panel.text
    panel.press("Undo")
    assert sheet_of(bjorn).vitals.hp == 1
