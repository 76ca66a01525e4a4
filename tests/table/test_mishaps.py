"""Things that happen out of order in a fight, or are taken back, as the pages show them."""

import re

import pytest

from characters.engine.combat.commands import Adjust, NextRound, TakeHit, Wait
from characters.engine.entries import Gain
from characters.engine.table import clocks, rounds
from characters.engine.table.scene import Clock
from characters.models import LogLine
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from tests.engine.making import granted
from tests.parties.table import sheet_of, tab
from tests.table.running import rolls
from tests.table.test_commands import does, says
from tests.table.test_running import now, screen
from tests.web.forms import open_page, send

__all__ = ["screen"]
pytestmark = pytest.mark.slow


@pytest.fixture
def fight(greta, bjorn):
    greta.wolves()
    greta.call(rounds.start)
    greta.advance(2)


@pytest.fixture
def phone(player, bjorn):
    return lambda below="": open_page(player, f"/characters/{bjorn.pk}/play/{below}")


def bite(screen, **said):
    return screen().follow("Attack with Wolf").press("Roll", dice=48, **said)


def test_a_hit_waits_before_a_fight_through_its_rounds_and_after_it(greta, screen, phone, bjorn):
    greta.wolves()
    bite(screen)
    assert "Wolf hits you for 10" in phone().text
    greta.call(rounds.start)
    for _ in range(3):
        says(greta, NextRound(vanguard=()))
    page = screen().press("End the fight")
    assert "Wolf hits Bjorn for 10" in page.text_of("#strikes")
    assert "55/65 HP" in page.press("Let it land").text_of(f"#fighter-{bjorn.pk}")


@pytest.mark.usefixtures("fight")
def test_a_lower_maximum_leaves_an_enemy_its_hp(screen):
    page = screen().follow("Wolf").press("Set", what="hp", amount=4)
    assert "4/8 HP" in page.follow("Wolf").follow("Edit").press("Save", max_hp=8).text


def test_initiative_that_comes_late_leaves_the_place(greta, screen, phone):
    greta.call(rounds.start)
    late = phone("roll/initiative/")
    screen().follow("Bjorn").press("Rearguard").press("Enemies' turn")
    late.press("Roll", dice=12)
    assert "Bjorn" in screen().text_of("#lane-rearguard")


def test_the_gm_is_asked_about_the_dying_on_their_row_and_at_a_rest(screen, bjorn, maren):
    does(bjorn, Adjust, what="hp", by=-99)
    does(maren, TakeHit, damage=9, critical=True, dice=(100,))
    page = screen()
    assert "Dead" in page.text_of(f"#fighter-{maren.pk} .tag")
    assert [cue.parent["id"] for cue in page.html.select(".piece .cue")] == [f"fighter-{bjorn.pk}"]
    page = page.press("Bjorn is dead")
    assert "Dead" in page.text_of(f"#fighter-{bjorn.pk} .tag")
    rest = page.press("Undo").follow("Rest the party")
    assert ("Bjorn is dying" in rest.text, "Maren is dying" in rest.text) == (True, False)
    rest.press("Sleep", **{f"dying_{bjorn.pk}": "stable"})
    assert [sheet_of(each).vitals.hp for each in (bjorn, maren)] == [10, 0]


@pytest.mark.usefixtures("fight")
def test_xp_stays_on_offer_through_the_next_fight_and_is_marked_when_undone(
    screen, runner, party, bjorn
):
    page = screen().press("End the fight").follow("Start a fight").press("Start")
    page.press("3 XP")
    assert sheet_of(bjorn).xp == 3
    tab(runner, party, "awards").follow("Undo").press("Undo")
    assert "3 XP each Undone" in screen().text_of("#log")


@pytest.mark.usefixtures("fight")
def test_undoing_the_first_of_two_wounds_leaves_the_bleeding(screen, runner, party):
    screen().press("Hit Wolf", damage=3)
    first = LogLine.objects.latest("pk")
    screen().follow("Wolf").press("End Bleeding").press("Hit Wolf", damage=3)
    page = screen().press("Undo", line=first.pk)
    assert "10/12 HP" in page.text_of("#piece-1")
    assert "Bleeding" in page.text_of("#piece-1")


def test_undoing_lost_ip_or_an_old_reaction_leaves_nothing_of_them(greta, screen, bjorn):
    mistake = does(bjorn, Adjust, what="ip", by=-10)
    does(bjorn, Adjust, what="ip", by=-10)
    old = does(bjorn, TakeHit, damage=5, reaction="dodge", dice=(12,))
    greta.call(rounds.start)
    assert "Frightened" in screen().text_of("#fight")
    row = screen().press("Undo", line=mistake.pk).press("Undo", line=old.pk).text_of("#fight")
    assert ("Reactions 6 IP 10" in row, "Frightened" in row) == (True, False)


@pytest.mark.usefixtures("fight")
def test_the_stunned_have_no_reaction_chosen_and_a_hit_typed_in_is_taken_once(
    greta, screen, runner, bjorn
):
    bite(screen)
    says(greta, Adjust(who=bjorn.pk, what="condition:stunned"))
    panel = screen().follow("Defend")
    assert panel.html.select_one("[name=reaction][checked]")["value"] == ""
    send(runner, f"/characters/{bjorn.pk}/play/hit/", {"once": "1", "damage": 10})
    hp = sheet_of(bjorn).vitals.hp
    assert "settled already" in panel.press("Take the hit").text
    assert sheet_of(bjorn).vitals.hp == hp < 65


@pytest.mark.usefixtures("fight")
def test_momentum_comes_once_when_the_turn_is_set_back(greta, screen, bjorn):
    does(bjorn, Wait)
    does(bjorn, Adjust, what="reactions", by=-3)
    page = screen().press("Enemies' turn").press("Rearguard's turn")
    page.follow("Settings").press("Save", turn="enemies").press("Rearguard's turn")
    assert now(greta, bjorn).reactions == 4


@pytest.mark.usefixtures("fight")
def test_a_needless_push_is_warned_of_and_a_fall_offers_no_reaction(screen):
    panel = screen().follow("Bjorn").follow("Hand Axe")
    assert "Pushing adds nothing" in panel.press("Preview", push="on", edge="advantage").text
    page = screen().follow("Bjorn").follow("A fall").press("Fall", meters=6, dice=98)
    assert ("55/65 HP" in page.text, "React to" in page.text) == (True, False)


@pytest.mark.usefixtures("fight")
def test_a_claw_needs_its_form_and_a_shot_at_the_prone_is_hindered(greta, gm, screen, bjorn):
    record_entries(bjorn, Intent(gm), granted("shape-shift"))
    assert "can be used only if" in screen().follow("Bjorn").follow("Claw").text
    says(greta, Adjust(who="1", what="condition:prone"))
    panel = screen().follow("Bjorn").follow("Hand Axe")
    assert "Prone: advantage." in panel.text
    thrown = panel.press("Preview", option="attack:hand-axe:throwing").text_of("#chance")
    assert ("Prone: disadvantage." in thrown, "Prone: advantage." in thrown) == (True, False)


@pytest.mark.usefixtures("fight")
def test_two_daggers_are_both_in_hand_for_dual_wielding(greta, gm, screen, bjorn):
    entries = [*granted("dual-wielding"), Gain(item="dagger", quantity=2)]
    held = {name: -1 for name in now(greta, bjorn).state.counters if "equipped:hand" in name}
    record_entries(bjorn, Intent(gm), entries, held | {"equipped:dagger": 1})
    page = screen().follow("Bjorn").follow("Dual Wielding").press("Roll against Wolf", dice=2)
    assert re.search(r"= .*Dagger.*Dagger", page.text_of("#latest .working"))


@pytest.mark.usefixtures("fight")
def test_only_a_secret_roll_is_tagged_and_players_cannot_count_what_is_hidden(
    greta, screen, party, player, phone, bjorn
):
    greta.call(clocks.add, Clock(name="Doom", segments=4, secret=True))
    greta.call(clocks.add, Clock(name="Escape", segments=4))
    page = screen().press("Hit Wolf", damage=3)
    assert "Secret" not in page.text_of("#log")
    page = page.follow("Roll").press("Roll", secret="on")
    assert page.text_of("#log").count("Secret") == 1

    LogLine.objects.create(
        pk=876_000, party=party, key="0" * 32, report=LogLine.objects.first().report, secret=True
    )
    line = rolls(bjorn, "attribute:str", 12)
    for each in tab(player, party, "table"), tab(player, party, "table/log"), phone():
        assert "Strength" in each.text
        assert not re.search(rf"\b{line.pk}\b|clock-3", each.response.text)
    assert "Undone: Strength." in phone().press("Undo Strength").text
