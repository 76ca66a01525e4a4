"""A player's turn, in the GM's fight and in their own, used without JavaScript."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from characters.engine.combat.combatants import ALONE
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import AdjustByHand, Begin, MakeAttack, SetFight, UsePower
from characters.engine.combat.options import attempt_of
from characters.engine.entries import Gain
from characters.engine.record import Record
from characters.engine.table import enemies, requests, rounds, taps
from characters.engine.table.scene import Enemy, RollRequest
from characters.engine.turn.menu import Menu
from characters.models import LogLine
from characters.operations.acting import Intent, Refusal
from characters.operations.playing import undo_move
from characters.operations.table import run_command, run_gm_command
from characters.queries.table import combat_around
from rules.actions import ActionEffect, Activate
from rules.book import CreatureAbility
from rules.effects import Add
from tests.cast import BOOK, case, client_of, grown, stored
from tests.engine.making import granted
from tests.parties.table import bring, fresh, sheet_of
from tests.table.running import WOLF, Gm
from tests.web.forms import open_page, send
from tests.web.fragments import HeldPage

pytestmark = pytest.mark.slow


def gifted(*talents, name="bjorn", items=()):
    record = case(name)
    lacking = [slug for slug in talents if slug not in record.build.talents]
    record = grown(record, *granted(*lacking), *(Gain(item=item) for item in items))
    return replace(record, state=record.state.after({f"equipped:{item}": 1 for item in items}))


def tab_of(character, tab="play/"):
    return open_page(client_of(character.owner), f"/characters/{character.pk}/{tab}")


class Fight(Gm):
    """A fight against two wolves, at the turn of a Vanguard that has all who are seated."""

    def begin(self, *records):
        seated = [bring(self.party, stored(self.owner, record)) for record in records]
        self.wolves(2)
        self.call(rounds.start)
        for who in self.table.records:
            self.call(rounds.place, who, "vanguard")
        self.advance()
        return seated

    def run(self, command):
        return run_gm_command(self.party, Intent(self.user), command)

    def bite(self, character):
        return self.run(MakeAttack(who="1", at=(character.pk,), dice=(48,)))

    @property
    def wolves_hp(self):
        return [enemy.hp for enemy in self.table.scene.all(Enemy)]


@pytest.fixture
def fight(party, gm, owner):
    fight = Fight(party, gm)
    fight.owner = owner
    return fight


def test_an_attack_is_a_tap_on_it_and_one_on_the_enemy(fight):
    (hero,) = fight.begin(gifted())
    after = tab_of(hero).follow("Hand Axe").press("Wolf 2", dice=35)
    assert "8 damage to Wolf 2" in after.text_of("#latest")
    assert fight.wolves_hp == [12, 4]
    assert after.html.select_one(".pips")["aria-label"] == "1 AP left"
    assert "Hand Axe 35%" in after.text_of("#rolls")
    after.press("Undo")
    assert fight.wolves_hp == [12, 12]


def test_an_action_without_ap_can_be_done_anyway(fight):
    (hero,) = fight.begin(gifted())
    panel = tab_of(hero).press("Move").press("Move").follow("Hand Axe")
    refused = panel.press("Wolf 1", dice=35)
    assert refused.text_of("#obstacles") == "That takes 1 AP, with none left. Do it anyway"
    refused.press("Wolf 1", anyway="on")
    assert fight.wolves_hp == [4, 12]


@pytest.mark.parametrize("meanwhile", ["turn", "round", "fight", "fallen", "removed"])
def test_an_attack_that_arrives_late_does_nothing(fight, meanwhile):
    (hero,) = fight.begin(gifted())
    panel = tab_of(hero).follow("Hand Axe")
    values = {"at": "9"} if meanwhile == "removed" else {}
    if meanwhile == "fallen":
        fight.run(MakeAttack(who=hero.pk, at=("1",), modifier=20, dice=(79,)))
    if meanwhile == "fight":
        fight.call(rounds.end)
        fight.begin()
    for _ in range({"turn": 1, "round": 2}.get(meanwhile, 0)):
        fight.advance()
    lines = LogLine.objects.count()
    refused = panel.press("Wolf 1", dice=35, **values)
    assert (refused.status, LogLine.objects.count()) == (422, lines)
    told = {"fallen": "has fallen already", "removed": "not at the table"}
    assert told.get(meanwhile, "had moved on") in refused.text_of("#obstacles")


def test_an_attack_chosen_while_waiting_for_ones_turn_is_made_in_it(fight):
    (hero,) = fight.begin(gifted())
    panel = tab_of(hero).press("Wait for Momentum").follow("Hand Axe")
    fight.advance()
    fight.advance()
    panel.press("Wolf 1", dice=35)
    assert fight.wolves_hp == [4, 12]


def test_a_hit_is_answered_and_a_riposte_made_from_any_tab(fight, monkeypatch):
    (hero,) = fight.begin(gifted("riposte", name="ysolde"))
    fight.advance()
    fight.bite(hero)
    monkeypatch.setattr("characters.operations.table.d100", lambda: 21)
    page = tab_of(hero, "gear/")
    assert "Wolf 1 hits you for 10" in page.text_of("#cue")
    page = page.press("Parry")
    assert "on Wolf 1" in page.text_of("#cue")
    page = page.press("Use Riposte")
    assert (page.path.endswith("/gear/"), "Riposte" in page.text_of("#cue")) == (True, False)
    assert fight.wolves_hp[0] < 12


def test_a_hit_that_has_landed_can_still_be_dodged_but_not_undone(fight, monkeypatch):
    (hero,) = fight.begin(gifted())
    fight.run(SetFight(landing="at-once"))
    fight.bite(hero)
    page = tab_of(hero)
    assert (sheet_of(hero).vitals.hp < 65, "Undo" in page.text_of("#latest")) == (True, False)
    assert page.follow("Defend").text_of("h1") == "Wolf 1 hits"
    monkeypatch.setattr("characters.operations.table.d100", lambda: 12)
    page.press("Dodge")
    assert sheet_of(hero).vitals.hp == 65


def test_guardian_is_offered_when_an_ally_is_hit(fight):
    guard, ward = fight.begin(gifted("guardian"), gifted(name="ysolde"))
    fight.bite(ward)
    page = tab_of(guard, "history/")
    assert "Guardian 1 Reaction Ysolde 10" in page.text_of("#cue")
    address, values = page.form("Use Guardian on Ysolde")
    assert "hits you for 10" in send(page.client, address, values).text_of("#cue")
    assert "hits you" not in tab_of(ward).text_of("#cue")
    assert "settled already" in send(page.client, address, values | {"once": "2"}).text


def test_a_hit_that_waits_outside_a_fight_is_offered(fight, bjorn):
    fight.wolves()
    fight.call(enemies.attack, 1, enemies.AttackOptions(at=bjorn.pk, dice=48), None)
    page = tab_of(bjorn, "")
    assert "hits you for 10" in page.text_of("#cue")
    assert "hits you" not in page.press("Take it").text_of("#cue")
    assert sheet_of(bjorn).vitals.hp < 65


def test_the_roll_that_the_gm_asks_for_takes_one_tap(fight, bjorn):
    fight.call(requests.ask, RollRequest(key="skill:athletics", needs=4, about="The wall"))
    page = tab_of(bjorn, "talents/")
    assert "The GM asks for Athletics: The wall 34%" in page.text_of("#cue")
    assert "34% to succeed" in page.follow("Options for Athletics").text
    page.press("Roll Athletics")
    assert requests.open_requests(fight.table)[0].awaited == []
    assert "not waiting" in page.press("Roll Athletics", once="2").text


def test_an_aura_is_dropped_for_an_ally_and_restored(fight):
    slug, aura = next(
        (slug, talent.name)
        for slug, talent in BOOK.talents.items()
        if any(getattr(effect, "whom", "") == "allies" for effect in talent.effects)
    )
    leader, ally = fight.begin(gifted(slug), gifted(name="ysolde"))
    tab_of(leader).follow("Change whom").press(f"Drop {aura} for Ysolde")
    assert combat_around(ally)[ally.pk].state[f"dropped:{slug}"] == 1
    tab_of(ally).follow("Change whom").press("Restore")
    assert combat_around(ally)[ally.pk].state[f"dropped:{slug}"] == 0


def test_a_player_with_no_party_keeps_turns_and_durations(owner):
    page = tab_of(stored(owner, gifted("berserk")))
    assert not page.text_of("#cue, #basics, #effects")
    page = page.press("Start a fight").follow("Options for initiative").press("Roll", dice=12)
    page = page.press("My turn").follow("Berserk").press("Do it")
    assert page.text_of("#effects").startswith("Berserk ")
    assert "damage" in page.follow("Hand Axe").press("Roll", dice=35, anyway="on").text_of(
        "#latest"
    )
    page = page.press("Done").press("Next round")
    assert "Round 2." in page.text_of("#cue")
    assert not page.press("End the fight").text_of("#cue, #effects")


def test_first_aid_is_for_oneself_or_is_read_out(bjorn):
    panel = tab_of(bjorn).press("Bleeding").follow("All actions").follow("Medicine")
    told = panel.press("Someone else", dice=12)
    assert "Stop someone's Bleeding" in told.text_of("#latest")
    assert "Bleeding" in told.text_of("#vitals")
    assert "Bleeding" not in panel.press("Bjorn", dice=12).text_of("#vitals")


def test_a_sure_shield_bash_comes_before_a_wild_throw():
    # The bash has a damage of 1 to the axe's 6, and makes that up by its DoS.
    tiles = Menu(Combat.alone(case("bjorn-100-xp")), ALONE).leading
    chances = [(tile.name, tile.chance) for tile in tiles[:2]]
    assert chances == [("Hand Axe", 80), ("Shield Bash", 76)]


def test_a_casters_spells_lead_and_say_what_they_do_to_whom():
    tiles = Menu(Combat.alone(case("ysolde")), ALONE).leading
    assert [tile.key.partition(":")[0] for tile in tiles[:10]] == ["spell"] * 9 + ["attack"]
    assert tiles[0].note == "5 + DoS damage, Poisoned, on enemies in reach"


def test_every_listed_action_has_a_panel_that_acts_or_says_why_not(fight):
    talents = "breaker", "focus", "healing-touch", "bird-man", "riposte"
    (hero,) = fight.begin(gifted(*talents, name="ysolde", items=["stilling-dust"]))
    listing = tab_of(hero).follow("All actions")
    # One of each kind is enough, but for the actions that differ.
    links = {a["href"].split("/")[-2]: a["href"] for a in listing.html.select(".rolls a")}
    kinds = {key if key.startswith("use") else key[:5]: href for key, href in links.items()}
    for address in kinds.values():
        panel, lines = open_page(listing.client, address), LogLine.objects.count()
        button = panel.html.select_one("[data-first]")
        after = panel.press(" ".join(button.get_text().split()), anyway="on")
        assert (LogLine.objects.count() > lines) != bool(after.text_of("#obstacles .bad")), address


def test_the_menus_inputs_change_whenever_hp_changes_the_menu():
    talents = [
        slug for slug, t in BOOK.talents.items() if re.search(r"hurt|below|hp=[1-9]", repr(t))
    ]
    record, seen = gifted(*talents), {}
    most = record.sheet.vitals.max_hp.value
    for lost in (0, 1, 2, most // 2, most // 2 + 1, most - 11, most - 10, most - 9, most - 1, most):
        hurt = Record(record.build, record.state.after({"hp-lost": lost}))
        menu = Menu(Combat.alone(hurt), ALONE)
        assert seen.setdefault(menu.inputs, menu.groups) == menu.groups
    assert len(seen) < 10


def test_a_tap_on_hp_lists_no_options_again(owner, monkeypatch):
    hero = stored(owner, case("ysolde"))
    run_command(hero, Intent(owner), Begin())
    tab = tab_of(hero).press("HP: lose 1")
    held = HeldPage(tab.path, tab.response.text)
    tab.press("HP: lose 1")
    monkeypatch.delattr("characters.engine.turn.menu.options")
    assert "Vomit Fire" in held.patch(tab.client.get(tab.path, headers=held.headers).text)


def test_only_the_gm_can_waive_what_cannot_be_paid(fight):
    (hero,) = fight.begin(gifted(name="ysolde"))
    fight.run(AdjustByHand(who=hero.pk, what="ip", by=-35))
    panel = tab_of(hero).follow("Blight")
    assert panel.text_of("#obstacles") == "That takes 5 IP, with 2 left."
    assert panel.press("Roll", dice=35, anyway="on").status == 422
    panel = open_page(client_of(fight.user), panel.path)
    assert panel.text_of("#obstacles") == "That takes 5 IP, with 2 left. Do it anyway"
    panel.press("Roll", dice=35, anyway="on")
    assert (sheet_of(hero).vitals.ip, max(fight.wolves_hp) < 12) == (0, True)


def test_the_gm_waives_a_missing_reaction_in_one_tap(fight):
    (hero,) = fight.begin(gifted())
    hit = fight.bite(hero)
    fight.run(AdjustByHand(who=hero.pk, what="reactions", by=-9))
    gm, address = client_of(fight.user), reverse("table_defend", args=[fight.party.pk, hit.pk])
    panel = open_page(gm, address).press("Preview", reaction="dodge")
    assert "with none left" in panel.text_of("#obstacles")
    panel.press("Do it anyway", dice=12)
    vitals = sheet_of(hero).vitals
    assert (vitals.hp, vitals.reactions_left, fight.table.course.unsettled) == (65, 0, [])


def test_a_players_page_has_no_id_by_which_to_count_hidden_lines(fight):
    guard, ward = fight.begin(gifted("guardian"), gifted(name="ysolde"))
    hits = fight.bite(guard), fight.run(MakeAttack(who="2", at=(ward.pk,), dice=(48,)))
    page = tab_of(guard)
    sent = [int(field["value"]) for field in page.html.select("#cue [name=hit]")]
    assert sent == [hit.public_id for hit in hits]
    assert page.follow("Defend").path.endswith(f"/hit/{hits[0].public_id}/")
    moment = page.html.select_one("[name=moment]")["value"]
    assert moment.partition(":")[0] != str(fight.table.scene.fight.since)
    by_id = open_page(page.client, reverse("take_enemy_hit", args=[guard.pk, hits[0].pk]))
    assert by_id.text_of("h1") == "Wolf 1 hits"


def test_only_its_summoner_acts_for_a_golem_and_can_undo_that(fight):
    witch, other = fight.begin(gifted("rituals", name="ysolde"), gifted())
    fight.run(UsePower(who=witch.pk, with_="animate-mud", dice=(35,), anyway=True))
    assert "30/30 HP. It acts in the Rearguard" in tab_of(witch).text_of("#companion-3")
    assert tab_of(other).text_of(".order").endswith("Wolf 2 Rearguard Mud Golem")
    fight.advance()
    fight.advance()
    panel = tab_of(witch).follow("All actions of Mud Golem").follow("Attack 60%")
    page = panel.press("Wolf 2", dice=35)
    assert (fight.wolves_hp[1] < 12, "Mud Golem:" in page.text_of("#latest")) == (True, True)
    assert "Its turn, with 1 AP left" in page.text_of("#companion-3")
    assert "Mud Golem" not in tab_of(other).text_of("[id^=companion]")
    assert "no such companion" in tab_of(other, "play/companions/3/use:move/").text
    with pytest.raises(Refusal, match="Only the GM can act for Mud Golem"):
        run_command(other, Intent(other.owner), UsePower(who="3", with_="move"))
    with pytest.raises(Refusal, match="not in this character's log"):
        undo_move(other, Intent(other.owner), LogLine.objects.latest("pk").pk)
    assert "with 2 AP left" in page.press("Undo").text_of("#companion-3")
    assert fight.wolves_hp == [12, 12, 30]


def test_a_companions_trigger_is_offered_to_its_player_alone(fight):
    hero, other = fight.begin(gifted(), gifted())
    rend = CreatureAbility(name="Rend", effects=BOOK.talents["cleave"].effects)
    dog = replace(WOLF, name="Dog", damage=20, abilities=(rend,))
    fight.call(enemies.add, dog, 1, secret=False, side="party")
    fight.call(enemies.edit, 3, {"master": hero.pk})
    fight.run(MakeAttack(who="3", at=("1",), dice=(35,)))
    page = tab_of(hero)
    assert "Dog: Rend" in page.text_of("#cue")
    assert "Rend" not in tab_of(other).text_of("#cue")
    passed = page.press("Pass on Rend")
    assert ("Rend" in passed.text_of("#cue"), fight.wolves_hp) == (False, [0, 12, 12])
    passed.press("Undo").press("Use Rend", dice=35)
    assert fight.wolves_hp == [0, 0, 12]


def test_what_a_secret_enemy_has_laid_counts_on_a_players_roll_once_it_is_shown(fight):
    (hero,) = fight.begin(gifted())
    hex_ = CreatureAbility(
        name="Hex",
        effects=(ActionEffect(at="enemy", then=(Activate(),)),),
        lasting=(Add(targets=("attack",), amount=-20),),
    )
    fight.call(enemies.add, replace(WOLF, name="Hag", abilities=(hex_,)), 1, secret=True)
    attack = MakeAttack(who=hero.pk, at=("1",))
    usual = attempt_of(combat_around(hero), attack).check.target
    fight.run(UsePower(who="3", with_="hex", at=(hero.pk,)))
    assert attempt_of(combat_around(fresh(hero)), attack).check.target == usual
    assert "Hag" not in tab_of(hero).text
    fight.call(taps.tap, 3, "show")
    assert attempt_of(combat_around(fresh(hero)), attack).check.target == usual - 20


def test_the_gm_gives_a_player_an_animal_which_acts_outside_a_fight(fight, bjorn):
    fight.call(enemies.add, replace(WOLF, name="Dog"), 1, secret=False, side="party")
    assert not tab_of(bjorn).text_of("#companion-1")
    address = reverse("table_enemy", args=[fight.party.pk, 1])
    open_page(client_of(fight.user), address).press("Save", master=bjorn.pk)
    page = tab_of(bjorn).follow("Attack 55%").press("Roll", dice=35)
    assert "Dog: Attack" in page.text_of("#latest")
    fight.call(taps.tap, 1, "hide")
    assert "Dog" not in tab_of(bjorn).text_of("#companion-1, #latest")


def test_out_of_turn_an_attack_says_so_and_takes_no_more_taps(fight):
    (bjorn,) = fight.begin(case("bjorn"))
    panel = tab_of(bjorn).follow("Hand Axe")
    assert not panel.text_of("#obstacles")
    assert "Hand Axe 35%" in panel.press("Wolf 1", dice=98).text_of("#rolls")
    fight.advance()
    page = tab_of(bjorn)
    assert page.text_of("#rolls h2").startswith("Your next turn")
    assert "Hand Axe 70%" in page.text_of("#rolls .actions .barred")
    panel = page.follow("Hand Axe")
    assert "'s turn. This can be done anyway." in panel.text_of("#obstacles")
    assert "at half the chance" in panel.text_of("#obstacles")
    assert "35%" in panel.text_of("#chance")
    assert "damage to Wolf 1" in panel.press("Wolf 1", dice=35).text_of("#latest")


def test_nobody_is_out_of_turn_before_the_first_turn(fight, bjorn):
    fight.call(rounds.start)
    fight.call(rounds.place, bjorn.pk, "rearguard")
    page = tab_of(bjorn)
    assert not page.html.select("#rolls .actions .barred")
    assert not page.follow("Hand Axe").text_of("#obstacles")
