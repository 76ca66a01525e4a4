"""A GM prepares an encounter on its pages, starts it, and hands out its XP and loot."""

import json
from collections import Counter
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from characters.engine.encounters.groups import Group
from characters.engine.simulation.balancing import Counts
from characters.engine.simulation.odds import Odds
from characters.engine.state import DEAD, HP_LOST, State
from characters.engine.table import rounds
from characters.engine.table.scene import Enemy
from characters.files.eda.fight_writing import write_fight
from characters.models import Encounter, Party
from characters.operations.acting import Intent, Refusal
from characters.operations.homebrew import add_rule, edit_pack, set_retired
from characters.operations.pack_editor import fingerprint_of_rule
from characters.operations.parties import encounters
from characters.operations.parties.stash import undo_transfer
from characters.operations.shelving import move_to_bin
from characters.operations.table import run_gm_action, undo_line
from characters.queries.encounters import encounters_in_play, groups_of
from characters.queries.stash import stash_of
from characters.queries.table import scene_of
from characters.simulating.questions import Forecast
from characters.views.encounters import odds
from rules.book import Creature, CreatureAttack
from rules.packs import pack_revision_of
from tests import cast
from tests.parties.table import bring, fresh, sheet_of, tab
from tests.web.forms import open_page, send

NAME, NOTES = "The traitor strikes", "He **runs** at half HP."
EEL = Creature(
    slug="eel", name="Eel", hp=5, attacks=(CreatureAttack(name="Bite", score=40, damage=3),)
)


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The fights that a page asks about. None is played."""
    combats = []
    monkeypatch.setattr(odds, "odds_so_far", lambda combat, _: combats.append(combat) or Forecast())
    return combats


def prepared(party, gm, *groups, name=NAME, **columns):
    made = encounters.prepare(party, Intent(gm), name, **columns)
    for group in groups:
        encounters.add_group(party, Intent(gm), made.pk, group)
    return Encounter.objects.get(pk=made.pk)


@pytest.fixture
def ambush(party, gm):
    wolves = Group(id="wolves", creature="gray-wolf", count=2)
    bandit = Group(id="bandit", creature="bandit", secret=True)
    return prepared(party, gm, wolves, bandit, notes=NOTES, xp=7, loot="2 daggers, 30 sp")


def page_of(client, encounter, **query):
    return open_page(client, f"/parties/{encounter.party_id}/encounters/{encounter.pk}/", **query)


def counts(encounter):
    encounter.refresh_from_db()
    return [(group.name, group.count, group.secret) for group in groups_of(encounter)]


def on_the_table(party):
    return [(enemy.name, enemy.secret) for enemy in scene_of(party.pk).all(Enemy)]


def end(party, gm):
    return run_gm_action(party, Intent(gm), rounds.end)


@pytest.mark.slow
def test_it_is_built_from_a_search_without_javascript(party, runner):
    page = tab(runner, party, "encounters").press("Create", name="Wolves")
    assert "Add enemies, and the fight" in page.text_of("#odds")
    found = open_page(runner, page.follow("Add enemies").path, q="wolfs")
    assert found.text_of("#add-enemy .cover").startswith("Gray Wolf")
    more = found.press("Add Gray Wolf").form("Gray Wolf: one more")
    send(runner, *more)
    page = send(runner, *more)
    assert counts(Encounter.objects.get()) == [("Gray Wolf", 2, False)]
    page = page.follow("Gray Wolf").press("Save", count="5", secret="on")
    page = page.follow("Add enemies").press("Add Gray Wolf")
    assert counts(Encounter.objects.get()) == [("Gray Wolf", 5, True), ("Gray Wolf", 1, False)]
    assert page.follow("Gray Wolf").press("Remove").status == 200
    assert counts(Encounter.objects.get()) == [("Gray Wolf", 1, False)]


def test_more_enemies_than_the_table_holds_are_refused(runner, ambush):
    page = page_of(runner, ambush).follow("Gray Wolf").press("Save", count="40")
    assert "room for 40 enemies" in page.text
    assert counts(ambush)[0] == ("Gray Wolf", 2, False)


def test_two_gms_edits_both_count_and_a_clash_keeps_the_typed_text(runner, ambush):
    stale = page_of(runner, ambush).follow("Change")
    stale.press("Save", xp="3", notes="Theirs")
    assert "Mine" in stale.press("Save", notes="Mine").text_of("textarea")
    stale.press("Save", loot="a rope")
    ambush.refresh_from_db()
    assert (ambush.xp, ambush.notes, ambush.loot) == (3, "Theirs", "a rope")
    assert "of what?" in stale.press("Save", loot="40").text


def test_it_is_copied_once_deleted_and_brought_back(party, runner, ambush):
    form = page_of(runner, ambush).form("Make a copy")
    assert send(runner, *form).path == send(runner, *form).path
    assert counts(Encounter.objects.get(name=f"{NAME} (copy)")) == counts(ambush)
    start = page_of(runner, ambush).form("Start the fight")
    listed = page_of(runner, ambush).press("Delete")
    assert listed.text_of("#party-tab h3") == f"{NAME} (copy)"
    assert "Bring it back first" in send(runner, *start).text
    assert listed.follow("Undo").press("Bring it back").html.select("#start")


def test_one_tap_starts_it_and_one_undo_takes_it_all_back(party, gm, runner, bjorn, ambush):
    form = page_of(runner, ambush).form("Start the fight")
    send(runner, *form)
    send(runner, *form)
    assert on_the_table(party) == [("Gray Wolf 1", False), ("Gray Wolf 2", False), ("Bandit", True)]
    assert scene_of(party.pk).fight.round == 1
    with pytest.raises(Refusal, match="in this fight already"):
        encounters.start(party, Intent(gm), ambush.pk)
    undo_line(party, Intent(gm), ambush.starts.get().pk)
    assert scene_of(party.pk).pieces == ()
    assert page_of(runner, ambush).text_of("#start") == "Start the fight"


def test_its_fight_is_written_as_a_file_that_replays(party, gm, bjorn, ambush):
    encounters.start(party, Intent(gm), ambush.pk)
    written = json.loads(write_fight(party))
    assert [enemy["name"] for enemy in written["enemies"].values()] == [
        name for name, _ in on_the_table(party)
    ]
    placed = [step["who"] for step in written["steps"] if step["do"] == "place"]
    assert (written["steps"][0]["do"], placed) == ("begin", ["1", "2"])


def test_a_second_encounter_joins_the_fight_and_adds_its_xp(party, gm, bjorn, maren, ambush):
    more = prepared(party, gm, Group(id="more", creature="gray-wolf"), name="More", xp=2)
    encounters.set_present(party, Intent(gm), ambush.pk, {maren.pk: False})
    for each in (ambush, more):
        encounters.start(party, Intent(gm), each.pk)
    assert on_the_table(party)[-1] == ("Gray Wolf 3", False)
    assert encounters_in_play(party, scene_of(party.pk)).running == [ambush, more]
    before = [sheet_of(each).xp for each in (bjorn, maren)]
    end(party, gm)
    encounters.award_their_xp(party, Intent(gm))
    assert [sheet_of(each).xp for each in (bjorn, maren)] == [before[0] + 9, before[1]]
    with pytest.raises(Refusal, match="no longer on offer"):
        encounters.award_their_xp(party, Intent(gm))


def test_the_table_has_its_notes_and_then_its_xp_and_loot(party, runner, bjorn, ambush):
    table, xp = page_of(runner, ambush).press("Start the fight"), sheet_of(bjorn).xp
    assert table.text_of(f"#encounter-{ambush.pk} strong") == "runs"
    table = table.press("End").press("7 XP").press("Drop this loot")
    assert (sheet_of(bjorn).xp, stash_of(party).copper) == (xp + 7, 3000)
    assert table.path.endswith("/table/")
    assert NAME not in table.text


def test_each_ended_fight_offers_its_own_xp(party, gm, bjorn, ambush):
    encounters.start(party, Intent(gm), ambush.pk)
    end(party, gm)
    run_gm_action(party, Intent(gm), rounds.start)
    in_play = encounters_in_play(party, scene_of(party.pk))
    assert (in_play.running, in_play.xp) == ([], 7)
    end(party, gm)
    assert encounters_in_play(party, scene_of(party.pk)).xp == 0
    run_gm_action(party, Intent(gm), lambda table: rounds.close(table, 0))
    assert encounters_in_play(party, scene_of(party.pk)).xp == 7


def test_the_stash_takes_its_loot_once_unless_that_is_undone(party, gm, runner, ambush):
    other = page_of(runner, ambush)
    tab(runner, party, "stash").follow("Drop loot").press("Drop this loot")
    assert "in the stash already" in other.press("Drop the loot").text
    assert stash_of(party).copper == 3000
    undo_transfer(party, Intent(gm), party.stash_transfers.get().key)
    page_of(runner, ambush).press("Drop the loot")
    assert stash_of(party).copper == 3000


@pytest.mark.slow
def test_nothing_of_it_reaches_a_player(party, gm, player, bjorn):
    def revisions():
        return Party.objects.values_list("revision", "secret_revision").get()

    run_gm_action(party, Intent(gm), rounds.start)
    public, secret = revisions()
    made = prepared(party, gm, Group(id="a", creature="ghoul", secret=True), xp=3, loot="9 sp")
    encounters.set_deleted(
        party, Intent(gm), encounters.copy(party, Intent(gm), made.pk).pk, deleted=True
    )
    encounters.start(party, Intent(gm), made.pk)
    assert revisions()[0] == public
    assert revisions()[1] != secret
    end(party, gm)
    encounters.start(party, Intent(gm), made.pk)
    end(party, gm)
    encounters.award_their_xp(party, Intent(gm))
    encounters.drop_its_loot(party, Intent(gm), made.pk)
    for name in ("", "table", "table/log", "stash", "sessions"):
        shown = tab(player, party, name).response.text
        assert [word for word in (NAME, "Ghoul", made.pk) if word in shown] == []


def test_the_fight_takes_its_name_if_the_gm_says_so(party, gm, runner, ambush):
    page_of(runner, ambush).follow("Change").press("Save", shows_name="on").press("Start the")
    assert scene_of(party.pk).fight.name == NAME


def test_it_says_what_has_changed_been_retired_or_merged(party, gm, runner):
    add_rule(party, Intent(gm), EEL)
    [eel] = pack_revision_of(party.pk).pack.homebrew.rules
    made = prepared(party, gm, Group(id="a", creature=eel.slug))
    assert not page_of(runner, made).html.select("#groups .notice")
    edit_pack(party, Intent(gm), lambda e: e.change(replace(eel, hp=9), fingerprint_of_rule(eel)))
    assert "Eel has changed since" in page_of(runner, made).text_of("#groups")
    set_retired(party, Intent(gm), f"creature:{eel.slug}", retired=True)
    assert "Eel has been retired" in page_of(runner, made).text_of("#groups")
    encounters.rename_creatures(party, {f"creature:{eel.slug}": "ghoul"})
    assert "Eel is now Ghoul" in page_of(runner, made).text_of("#groups")


def test_a_character_is_an_enemy_until_they_have_gone(party, gm, runner, stranger, ambush):
    rival, theirs = (cast.stored(user, cast.case("maren")) for user in (gm, stranger))
    with pytest.raises(Refusal, match="no longer on offer"):
        encounters.add_group(party, Intent(gm), ambush.pk, Group(id="x", character=theirs.pk))
    page_of(runner, ambush).follow("Add enemies").press(f"Add {rival.name}")
    line = encounters.start(party, Intent(gm), ambush.pk)
    assert scene_of(party.pk).all(Enemy)[-1].max_hp == sheet_of(rival).vitals.max_hp.value
    undo_line(party, Intent(gm), line.pk)
    move_to_bin(fresh(rival), Intent(gm))
    page = page_of(runner, ambush)
    assert f"{rival.name} has gone, and is left out" in page.text
    assert f"left out: {rival.name}" in page.press("Start the fight").text
    assert len(on_the_table(party)) == 3


def test_the_odds_are_asked_for_those_present_and_not_ahead(runner, bjorn, maren, ambush, asked):
    page = page_of(runner, ambush)
    asked.clear()
    runner.get(page.path, headers={"Purpose": "prefetch"})
    assert asked == []
    page = page.press(maren.name)
    names = [who.name for who in asked[-1].combatants.values()]
    assert names == [bjorn.name, "Gray Wolf 1", "Gray Wolf 2", "Bandit"]
    assert page.press(bjorn.name).text_of("#odds") == "Nobody is there to fight."


def test_the_odds_are_told_and_a_suggested_count_is_taken(runner, bjorn, ambush, monkeypatch):
    played = Odds(100, 87, 0, 31, 320, 1100, Counter({bjorn.pk: 31}))
    tried = Counts({1: Odds(60, 60), 4: Odds(60, 50), 7: Odds(60, 9)})
    asked_of = []

    def counts_so_far(combat, group, guess, subject):
        asked_of.append(([combat[who].name for who in group], guess))
        return Forecast(counts=tried, is_done=True)

    monkeypatch.setattr(odds, "odds_so_far", lambda *_: Forecast(played))
    monkeypatch.setattr(odds, "counts_so_far", counts_so_far)
    page = page_of(runner, ambush)
    told = f"Someone drops in 31 of the 100; about 3 rounds; {bjorn.name} is most at risk."
    assert page.text_of("#verdict") == f"Won 87 times in 100 Fair {told}"
    assert page.text_of("#sureness").startswith("From 100 fights so far: the wins may be off by 8")
    assert page.follow("See how far it has got").path == page.path
    page.follow("Gray Wolf: how many?").press("Deadly: 7")
    assert counts(ambush)[0] == ("Gray Wolf", 7, False)
    assert asked_of[0] == (["Gray Wolf"], 12)


def test_a_count_can_be_taken_while_the_search_goes_on(runner, bjorn, ambush, monkeypatch):
    so_far = Forecast(counts=Counts({9: Odds(10, 8), 14: Odds(2, 0)}))
    monkeypatch.setattr(odds, "counts_so_far", lambda *_: so_far)
    page = page_of(runner, ambush, suggest="wolves")
    assert page.text_of("#suggested") == "Fair: 9"
    assert "may still move" in page.text_of("#searching")
    page.press("Fair: 9")
    assert counts(ambush)[0] == ("Gray Wolf", 9, False)


def test_enemies_react_in_the_odds_and_in_the_fight(party, runner, bjorn, ambush, asked):
    page = page_of(runner, ambush)
    assert "Enemies use their Reactions" in page.text_of("#method")
    assert "gangs up" in page.text_of("#method")
    page.press("Start the fight")
    assert (asked[-1].enemies_react, scene_of(party.pk).fight.enemies_react) == (True, True)
    assert not page_of(runner, ambush).html.select("#no-reactions")


def test_it_says_if_enemies_do_not_react_in_the_fight_under_way(party, gm, runner, bjorn, ambush):
    run_gm_action(party, Intent(gm), rounds.start)
    assert "only when you press React" in page_of(runner, ambush).text_of("#no-reactions")


def test_the_dead_are_not_there(party, owner, runner, bjorn, ambush, asked):
    slain = replace(cast.case("maren"), state=State({HP_LOST: 999, DEAD: 1}))
    dead = bring(party, cast.stored(owner, slain))
    page = page_of(runner, ambush)
    assert dead.pk not in asked[-1].combatants
    assert dead.name not in page.text_of("#present")
    assert page.press(bjorn.name).text_of("#odds") == "Nobody is there to fight."


@pytest.mark.slow
def test_its_cards_have_a_box_for_each_hp_of_each_enemy(runner, ambush):
    pdf = runner.get(page_of(runner, ambush).path + "cards.pdf").getvalue()
    [page] = PdfReader(BytesIO(pdf)).pages
    creatures = cast.BOOK.creatures
    assert page.extract_text().count("☐") == 2 * creatures["gray-wolf"].hp + creatures["bandit"].hp
