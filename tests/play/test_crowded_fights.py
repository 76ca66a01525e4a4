"""The Play tab stays clear among many enemies, hits and offers, and asks for particulars."""

import pytest

from characters.engine.combat.commands import AdjustByHand, GroupAttack, SetFight
from characters.engine.table import enemies
from characters.engine.table.scene import StatBlock
from tests.cast import client_of, stored
from tests.parties.table import tab
from tests.play.test_turn import Fight, gifted, tab_of

pytestmark = pytest.mark.slow

RAT = StatBlock(name="Rat", max_hp=3, defense=0, attack=35, damage=2)


@pytest.fixture
def fight(party, gm, owner):
    fight = Fight(party, gm)
    fight.owner = owner
    return fight


def test_a_crowd_is_aimed_at_by_number_and_a_kill_is_told(fight):
    (hero,) = fight.begin(gifted())
    fight.call(enemies.add, RAT, 9, secret=False)
    panel = tab_of(hero).follow("Hand Axe")
    assert panel.text_of(".numbered") == "Rat 70% 1 2 3 4 5 6 7 8 9"
    assert "Wolf 2 70%" in panel.text_of("#targets")
    assert "damage to Rat 7, who falls" in panel.press("Rat 7", dice=35).text_of("#latest")


def test_an_area_among_many_begins_unticked_and_can_reach_them_all(fight):
    (witch,) = fight.begin(gifted(name="ysolde"))
    assert len(tab_of(witch).follow("Blight").html.select("#several [checked]")) == 2
    fight.call(enemies.add, RAT, 9, secret=False)
    panel = tab_of(witch).follow("Blight")
    assert not panel.html.select("#several [checked]")
    assert "11 targets, 9 down" in panel.press("At all 11", dice=21).text_of("#latest")


def test_the_worst_hit_on_each_is_the_one_to_answer_or_step_into(fight, bjorn):
    guard, ward = fight.begin(gifted("guardian"), gifted(name="ysolde"))
    fight.run(SetFight(landing="at-once"))
    fight.call(enemies.add, RAT, 4, secret=False)
    fight.bite(ward)
    fight.run(GroupAttack(who=("3", "4", "5", "6"), at=(ward.pk, bjorn.pk), dice=(21,) * 4))
    assert "Wolf 1 hit you for 10" in tab_of(ward).text_of("#cue")
    assert "Guardian 1 Reaction Ysolde 10 Bjorn (Olaf) 4" in tab_of(guard).text_of("#cue")
    screen = tab(client_of(fight.user), fight.party, "table")
    offered = [link.get_text().strip() for link in screen.html.select(f"#fighter-{guard.pk} a.tag")]
    assert offered == ["Guardian on Ysolde", "Guardian on Bjorn (Olaf)"]
    assert "React to 10" in screen.text_of(f"#fighter-{ward.pk}")


def test_the_dock_says_whose_turn_it_is_and_asks_no_initiative_of_the_dying(fight):
    (hero,) = fight.begin(gifted())
    fight.advance()
    assert "Now: Enemies" in tab_of(hero).text_of("#cue")
    fight.run(AdjustByHand(who=hero.pk, what="hp", by=-65))
    fight.advance()
    assert tab_of(hero).text_of("#cue") == "Round 2. You are at 0 HP, and cannot act."


def test_a_throw_asks_how_far(fight):
    (hero,) = fight.begin(gifted("far-throwing"))
    panel = tab_of(hero).follow("Far Throwing")
    assert "5 damage" in panel.press("Someone else", dice=21, meters=7).text_of("#latest")


def test_a_typed_hit_can_say_its_kind(fight):
    (hero,) = fight.begin(gifted("steel-resolve"))
    panel = tab_of(hero).follow("Take a hit")
    physical, fire = (panel.press("Preview", damage=20, kind=kind) for kind in ("", "fire"))
    through = [int(page.text_of("#forecast b").split()[0]) for page in (physical, fire)]
    assert through[0] == through[1] - 2


def test_consume_soul_asks_for_its_attribute(owner):
    witch = stored(owner, gifted("rituals", name="ysolde"))
    panel = tab_of(witch, "play/roll/ritual:consume-soul/")
    assert "Strength is chosen" in panel.press("Roll", dice=21, attribute="str").text_of("#latest")
    assert "Consume Soul: advantage" in tab_of(witch, "play/roll/skill:athletics/").text
    assert "Consume Soul (Strength) wears off in 1 day" in tab_of(witch, "").text
