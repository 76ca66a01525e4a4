"""What a GM does in a fight, on the pages and without JavaScript."""

from dataclasses import replace

import pytest

from characters.engine.combat.commands import AdjustByHand, PutInPlace, SetFight
from characters.engine.table import clocks, enemies, rounds
from characters.engine.table.fighting import combat_of
from characters.engine.table.scene import Clock, Enemy, EnemyTemplate, StatBlock
from characters.files.eda.fights import read_fight, replay
from characters.models import LogLine
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from rules.book import CreatureAttack
from tests.cast import BOOK
from tests.engine.making import granted
from tests.parties.table import sheet_of, tab
from tests.table.running import WOLF
from tests.table.test_commands import says
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


@pytest.fixture
def screen(runner, party):
    return lambda: tab(runner, party, "table")


@pytest.fixture
def fight(greta, bjorn, maren):
    greta.wolves(3)
    greta.call(rounds.start, "The ford", "at-once")
    greta.advance(2, 2)


@pytest.fixture
def every_die_is_48(monkeypatch):
    for module in "views.table.calls", "operations.table":
        monkeypatch.setattr(f"characters.{module}.d100", lambda: 48)


def now(greta, who):
    return combat_of(greta.table)[getattr(who, "pk", who)]


def lost(greta, *everyone):
    return [now(greta, who).state["hp-lost"] for who in everyone]


def test_a_fight_starts_with_hits_that_land_and_its_settings_can_change(greta, screen, bjorn):
    page = screen().follow("Start a fight").press("Start")
    fight = greta.table.scene.fight
    assert (fight.landing, fight.enemies_react) == ("at-once", True)
    page.follow("Settings").press("Save", landing="nod", enemies_react="")
    fight = greta.table.scene.fight
    assert (fight.landing, fight.enemies_react) == ("nod", False)


@pytest.mark.usefixtures("fight", "every_die_is_48")
def test_a_group_spreads_its_attacks_in_one_action_which_is_undone_whole(
    greta, screen, bjorn, maren
):
    page = screen().follow("All attack").press("Roll 3 attacks")
    assert "3 attacks 3 hits" in page.text_of("#latest")
    assert len(page.html.select(".group .acted")) == 3
    attacks = LogLine.objects.filter(kind="attack").order_by("pk")
    assert [line.report["aimed_at"] for line in attacks] == [bjorn.pk, maren.pk, bjorn.pk]
    assert all(lost(greta, bjorn, maren))
    page = page.press("Undo")
    assert lost(greta, bjorn, maren) == [0, 0]
    page = page.follow("All attack").press("Roll 3 attacks", at=[maren.pk], count=2)
    assert [bool(each) for each in lost(greta, bjorn, maren)] == [False, True]
    assert page.follow("All attack").form("Roll 1 attack")[1]["count"] == "1"


@pytest.mark.usefixtures("fight", "every_die_is_48")
def test_hits_wait_for_a_nod_and_land_once(greta, screen, bjorn, maren):
    says(greta, SetFight(landing="nod"))
    page = screen().follow("All attack").press("Roll 3 attacks")
    assert lost(greta, bjorn, maren) == [0, 0]
    page.press("Let it land")
    (one,) = lost(greta, bjorn)
    assert not page.press("Let all land").html.select("#strikes form")
    assert lost(greta, bjorn) == [2 * one + 2]  # Bleeding takes 2 from his Defense.
    assert "settled already" in page.press("Let all land").text


@pytest.mark.usefixtures("fight")
def test_the_gm_attacks_and_reacts_for_a_player_and_overrules_a_refusal(greta, screen, bjorn):
    def swing():
        return screen().follow("Bjorn").follow("Hand Axe")

    assert "4/12 HP" in swing().press("Roll against Wolf 1", dice=35).text_of("#piece-1")
    swing().press("Roll against Wolf 1", dice=98)
    panel = swing()
    assert "That takes 1 AP, with none left." in panel.text
    page = panel.press("Do it anyway", at="2", dice=12)
    assert now(greta, "2").hp < 12

    page = page.follow("Attack with Wolf 3").press("Roll against Bjorn", dice=48)
    assert lost(greta, bjorn) != [0]
    page.follow("React to 10").press("Roll", reaction="dodge", dice=12)
    assert (lost(greta, bjorn), now(greta, bjorn).reactions) == ([0], 5)


@pytest.mark.usefixtures("fight")
def test_an_offer_is_taken_from_the_row(greta, gm, screen, bjorn):
    record_entries(bjorn, Intent(gm), granted("cleave"))
    says(greta, AdjustByHand(who="1", what="hp", by=-11))
    page = screen().follow("Bjorn").follow("Hand Axe").press("Roll against Wolf 1", dice=35)
    assert page.text_of("#defeated") == "1 defeated Wolf 1"
    assert not page.html.select("#piece-1")
    page.follow("Use Cleave").press("Roll against Wolf 2", dice=35)
    assert now(greta, "2").hp < 12


def test_the_gm_is_asked_what_the_player_would_be(greta, gm, screen, bjorn):
    record_entries(bjorn, Intent(gm), granted("rituals"))
    page = screen().follow("Bjorn").follow("Move").press("Do it", meters=2)
    assert "Moves 2 m." in page.text_of("#latest")
    panel = page.follow("Bjorn").follow("Consume Soul")
    page = panel.press("Roll", dice=21, attribute="agi")
    assert "Agility is chosen." in page.text_of("#latest")


@pytest.mark.usefixtures("fight")
def test_the_end_is_offered_once_no_enemy_stands(greta, screen):
    assert not screen().html.select("#won")
    for enemy in greta.table.scene.all(Enemy):
        greta.call(enemies.edit, enemy.id, {}, -enemy.hp)
    assert screen().html.select("#won button[form=end]")


@pytest.mark.usefixtures("every_die_is_48")
def test_an_attacker_is_told_of_the_parry_that_stopped_the_blow(greta, screen, bjorn):
    greta.call(enemies.add, replace(WOLF, reactions=1), 1, secret=False)
    page = screen().follow("Start a fight").press("Start")
    page = page.follow("Bjorn").follow("Hand Axe").press("Roll against Wolf", dice=35)
    assert page.text_of("#latest summary .upshot") == "Parried"
    assert "Wolf parries, and takes no damage." in page.text_of("#latest")


def test_the_play_tab_tells_the_open_part_of_a_secret_action(greta, player, bjorn, maren):
    greta.call(rounds.start)
    greta.call(rounds.place, maren.pk, "vanguard")
    told = open_page(player, f"/characters/{bjorn.pk}/play/").text_of("#table-log")
    assert "Maren: Initiative, set by hand" in told


def test_an_enemy_chooses_among_its_attacks(greta, screen, bjorn):
    attacks = (CreatureAttack(name=name, score=60, damage=20) for name in ("Claw", "Tail"))
    greta.call(enemies.add, replace(WOLF, attacks=tuple(attacks)), 1, secret=False)
    panel = screen().follow("Attack with Wolf")
    assert "55% to succeed" in panel.text
    page = panel.press("Roll against Bjorn", option="attack:tail:one-handed", dice=12)
    assert "Wolf hits Bjorn for 21" in page.text_of("#strikes")


@pytest.mark.usefixtures("fight")
def test_every_condition_cover_and_number_is_set_by_hand(greta, screen):
    def wolf():
        return screen().follow("Wolf 1")

    offered = wolf().text_of("#switches")
    assert [each.name for each in BOOK.conditions.values() if each.name not in offered] == []
    assert "Prone" in wolf().press("Prone").text_of("#piece-1")
    assert "Prone" not in wolf().press("End Prone").text_of("#piece-1")
    assert "Full cover" in wolf().press("Full cover").text_of("#piece-1")
    assert "Half cover" in wolf().press("Half cover").text_of("#piece-1")
    wolf().press("Set", what="hp", amount=5)
    wolf().press("Gain", what="temporary-hp", amount=3)
    wolf().press("Lose", what="ap", amount=1)
    assert [getattr(now(greta, "1"), n) for n in ("hp", "temporary_hp", "ap")] == [5, 3, 1]
    assert "whole number" in wolf().press("Set", amount="lots").text


@pytest.mark.usefixtures("fight")
def test_morale_fear_a_fall_and_a_check_are_called(greta, screen, bjorn):
    def call(who, what, button, **said):
        return screen().follow(who).follow(what).press(button, **said).text_of("#latest")

    assert "at 50 Failure" in call("Wolf 1", "Morale", "Roll", dice=98)
    assert "Stealth at 50" in call("Wolf 1", "A check", "Roll", key="skill:stealth", dice=12)
    assert "4 IP lost" in call("Bjorn", "Fear", "Roll", ip=4, dice=98)
    assert "10 damage taken" in call("Bjorn", "A fall", "Fall", meters=7, dice=98)
    assert (sheet_of(bjorn).vitals.hp, sheet_of(bjorn).vitals.ip) == (55, 16)


@pytest.mark.usefixtures("fight")
def test_the_row_says_what_is_about_to_expire(gm, screen, bjorn):
    record_entries(bjorn, Intent(gm), granted("blade-dancer"))
    page = screen().follow("Bjorn").follow("Blade Dancer").press("Do it")
    assert "Blade Dancer, expiring" in page.text_of(f"#fighter-{bjorn.pk}")


def test_a_request_shows_its_answers_and_they_fill_a_clock(greta, screen, party, player, maren):
    greta.call(clocks.add, Clock(name="Doom", segments=4, secret=True))
    page = screen().follow("Ask for a roll").press("Ask", key="skill:athletics", clock=1)
    panel = page.follow("Roll for them: Bjorn")
    page = panel.press("Roll", dice=12)
    assert "Bjorn 12: Success, 1 DoS Maren Roll for them" in page.text_of(".request")
    assert "1 of 4" in page.text_of("#clocks")
    assert "not waiting" in panel.press("Roll", dice=13).text
    theirs = tab(player, party, "table")
    assert "Maren Yet to roll" in theirs.text_of(".request")
    assert "Doom" not in theirs.response.text
    page = page.press("Close the request").follow("Roll").press("Roll", score=50, dice=12, clock=1)
    assert ("2 of 4" in page.text_of("#clocks"), page.html.select(".request")) == (True, [])


@pytest.mark.usefixtures("fight")
def test_a_running_fight_and_a_past_one_are_downloaded(greta, screen, runner):
    says(greta, AdjustByHand(who="1", what="hp", by=-5))

    def hp_in(label):
        link = screen().follow("Fight files").html.select_one(f'[aria-label="Download {label}"]')
        replayed = replay(read_fight(runner.get(link["href"]).content, BOOK))
        return [who.hp for who in replayed.combat.combatants.values() if who.creature]

    assert hp_in("The ford") == [7, 12, 12]
    greta.call(rounds.end)
    greta.wolves()
    greta.call(rounds.start, "The mill")
    assert (hp_in("The ford"), hp_in("The mill")) == ([7, 12, 12], [12])


def test_the_bestiary_is_searched_for_an_ally_and_a_character_becomes_an_enemy(
    greta, screen, party, player, bjorn
):
    panel = screen().follow("Add enemies").press("Search", q="golm")
    assert panel.text_of("#found li:first-child button") == "Mud Golem"
    assert "Bandit" not in panel.text
    panel.press("Add Mud Golem", ally="on").follow("Add enemies").press("Add Bjorn", count=2)
    page = screen().follow("Start a fight").press("Start", enemies_react="")
    assert "Mud Golem 30/30 HP" in tab(player, party, "table").text_of("#lane-rearguard")
    page = page.follow("Mud Golem").press("Vanguard")
    assert "Mud Golem" in tab(player, party, "table").text_of("#lane-vanguard")
    attack = BOOK.creatures["mud-golem"].attacks[0].name
    page.follow("Mud Golem").follow(attack).press("Roll against Bjorn 1", dice=35)
    assert [bool(each) for each in lost(greta, "2", "3", bjorn)] == [True, False, False]


def test_an_enemy_is_saved_in_the_bestiary_which_players_do_not_see(greta, screen, party, player):
    greta.call(enemies.add, replace(WOLF, name="Fen Lurker"), 2, secret=True)
    page = screen().follow("Fen Lurker 2").press("Save as a template")
    page.follow("Add enemies").press("Add Fen Lurker", secret="on")
    assert greta.table.scene.all(Enemy)[-1].name == "Fen Lurker 3"
    assert "Lurker" not in tab(player, party, "homebrew").response.text


@pytest.mark.usefixtures("fight")
def test_a_program_posts_the_released_fields(greta, runner, party, bjorn):
    def post(route, **values):
        send(runner, f"/parties/{party.pk}/table/{route}/", {"once": str(values)} | values)

    for thrown in 12, 13, 14:
        post("enemies/1/attack", at=bjorn.pk, dice=thrown)
    assert len(greta.table.course.unsettled) == 3
    post("enemies/new", name="Rat", max_hp=2, defense=0, attack=9, damage=1, count=0, keep="on")
    post(f"pieces/{greta.table.scene.all(EnemyTemplate)[0].id}", tap="field")
    post(f"characters/{bjorn.pk}", place="rearguard")
    assert (greta.table.scene.all(Enemy)[-1].name, greta.place_of(bjorn)) == ("Rat", "rearguard")


def test_thirty_of_a_kind_are_one_group_of_tiles_that_is_shown_and_removed_at_once(
    greta, screen, party, player, bjorn
):
    rat = {"name": "Rat", "max_hp": 4, "defense": 0, "attack": 30, "damage": 1}
    page = (
        screen()
        .follow("Add enemies")
        .follow("Type in an enemy")
        .press("Add", **rat, count=30, secret="on")
    )
    assert (len(page.html.select(".group")), len(page.html.select(".crowd a"))) == (1, 30)
    greta.call(rounds.start)
    assert "Rat" not in tab(player, party, "table").text_of("main")
    page = screen().press("Secret. Show every Rat").follow("Rat 7:").press("Prone")
    assert "Prone: 7" in page.text_of(".group")
    assert "Rat 7 Prone" in tab(player, party, "table").text_of(".seen")
    page.follow("Rat 1:").press("Remove the group")
    assert greta.table.scene.all(Enemy) == []


def test_a_player_sees_no_figure_of_an_enemy_and_no_secret_ally(greta, party, player, bjorn):
    greta.call(enemies.add, replace(WOLF, max_hp=4321), 1, secret=False)
    spy = StatBlock(name="Spy", max_hp=9, defense=0, attack=1, damage=1)
    greta.call(enemies.add, spy, 1, secret=True, side="party")
    assert "Wolf" not in tab(player, party, "table").text_of("main")
    greta.call(rounds.start)
    seen = tab(player, party, "table").text_of("main")
    assert ["Wolf" in seen, "4321" in seen, "Spy" in seen] == [True, False, False]


@pytest.mark.usefixtures("fight")
@pytest.mark.parametrize(
    ("route", "values", "told"),
    [
        ("combatants/9/", {}, "not at the table"),
        ("combatants/1/adjust/", {"change": "hp"}, "incomplete"),
        ("combatants/1/adjust/", {"change": "wings=1"}, "not something"),
        ("combatants/1/act/", {"option": "use:fly"}, "no longer be done"),
        ("combatants/1/act/", {"option": "", "using": "fly"}, 'no "fly"'),
        ("combatants/1/fear/", {}, "required"),
        ("combatants/1/check/", {"key": "skill:flying"}, "valid choice"),
        ("enemies/1/group/", {"count": 2, "attack": "attack:one-handed"}, "at least one target"),
        ("enemies/bestiary/", {"count": 1, "pick": "creature:x"}, "no longer in the bestiary"),
        ("enemies/bestiary/", {"count": 40, "pick": "creature:gray-wolf"}, "room for 40"),
        ("hits/", {"hits": "1,x"}, "incomplete"),
        ("hits/99999/defend/", {}, "settled already"),
        ("requests/new/", {"key": "attribute:str"}, "at least one character"),
        ("requests/1/1/", {}, "no longer on the table"),
        ("roll/", {"score": "x"}, "whole number"),
    ],
)
def test_bad_input_is_told_why_and_changes_nothing(runner, party, route, values, told):
    here, lines = f"/parties/{party.pk}/table/", LogLine.objects.count()
    assert told in send(runner, here + route, {"once": "1", "back": here} | values).text
    assert LogLine.objects.count() == lines


@pytest.mark.usefixtures("fight", "every_die_is_48")
def test_a_groups_attack_is_one_entry_of_the_log(runner, player, party, screen):
    def entries(client, address="table/log"):
        return tab(client, party, address).html.select(".log > li")

    before = len(entries(runner))
    screen().follow("All attack").press("Roll 3 attacks")
    assert len(entries(runner)) == before + 1
    for latest in entries(runner)[0], entries(runner, "table")[0], entries(player)[0]:
        assert "3 attacks" in latest.summary.text
        assert {"Wolf 1:", "Wolf 3:", "Bjorn:"} <= {b.text for b in latest.select(".working b")}
    assert len(entries(runner)[0].select("button")) == 1
    assert "Wolf 3:" in tab(runner, party, "table/log").follow("Rolls").text_of(".log summary")
    screen().press("Undo GM: 3 attacks")
    assert len(entries(runner)) == before + 1


@pytest.mark.usefixtures("fight", "every_die_is_48")
def test_folding_the_log_shows_no_secret_and_hides_no_open_line(
    greta, player, party, screen, bjorn
):
    screen().follow("Bjorn").follow("Hand Axe").press("Roll against Wolf 1", dice=35)
    assert "4 HP left" in screen().text_of("#log")
    assert "HP left" not in tab(player, party, "table/log").text
    says(greta, PutInPlace(who=bjorn.pk, where="rearguard"))
    assert "Rearguard" in tab(player, party, "table/log").text_of(".log > li:first-child summary")


@pytest.mark.usefixtures("fight", "every_die_is_48")
def test_a_group_that_has_attacked_is_told_why_its_chance_is_halved(screen):
    panel = screen().follow("All attack")
    assert not panel.text_of("#obstacles")
    page = panel.press("Roll 3 attacks")
    assert "All attack" not in page.text
    assert "3 of them have attacked this round" in page.follow("Act again").text_of("#obstacles")
