"""A recap tells what still stands, in a fixed number of queries, and tells players no secret."""

import pytest
from django.utils.html import escape

from characters.engine import entries as history
from characters.engine.combat.commands import MakeAttack
from characters.engine.play import tending
from characters.engine.stash.loot import read_loot
from characters.engine.state import DEAD
from characters.engine.table import clocks, enemies, rounds
from characters.engine.table.scene import Clock, StatBlock
from characters.operations.acting import Intent, touch_party
from characters.operations.parties.awards import award, undo_award
from characters.operations.parties.game_sessions import end_game_session, start_game_session
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.joining import withdraw
from characters.operations.parties.judging import edit_note
from characters.operations.parties.sample import sample_party
from characters.operations.parties.stash import drop_loot, split_coin, undo_transfer
from characters.operations.playing import play
from characters.operations.table import run_command
from characters.queries.game_sessions import game_sessions_of
from characters.queries.recaps import recap_of
from tests import cast
from tests.engine.test_transcribing import OGRE
from tests.hostile.values import MARKUP, faults_of
from tests.parties.table import bring, fresh, tab, write
from tests.table.running import Gm, rolls
from tests.web.forms import open_page
from tests.web.test_from_paper import BRING, page_for
from tests.web.test_query_counts import queries

pytestmark = pytest.mark.slow

AXE = "attack:hand-axe:one-handed"


@pytest.fixture
def table(party, gm, maren):
    start_game_session(party, Intent(gm))
    return Gm(party, gm)


def told(party, *, with_secrets=False):
    recap = recap_of(party, game_sessions_of(party)[0], with_secrets=with_secrets)
    return {heading: [sentence.text for sentence in sentences] for heading, sentences in recap}


def change(character, rule, *args):
    return play(fresh(character), Intent(character.owner), lambda record: rule(record, *args))


def fell(table, enemy_id):
    return table.call(enemies.wound, enemy_id, enemies.EnemyHit(damage=99, direct=True), None)


def next_session(table):
    end_game_session(table.party, Intent(table.user), game_sessions_of(table.party)[0].pk)
    start_game_session(table.party, Intent(table.user))


def test_a_fight_and_how_it_went(party, table, bjorn, maren):
    table.wolves(3)
    table.call(rounds.start, "At the ford")
    swing = MakeAttack(who=bjorn.pk, with_="hand-axe", at=("3",), dice=(23,))
    run_command(fresh(bjorn), Intent(bjorn.owner), swing)
    rolls(fresh(bjorn), AXE, 3)
    blow = 12 + 1 - table.table.scene.get(3).hp
    change(bjorn, tending.change_pool, "hp", -4)
    change(maren, tending.change_pool, "hp", -9)
    table.undo(change(bjorn, tending.change_pool, "hp", -30))
    fell(table, 1), fell(table, 2), table.undo(fell(table, 3))
    assert told(party)["Fights"][0].startswith(
        "At the ford. The fight got as far as round 1, with Wolf ×2 down."
    )
    table.call(rounds.set_by_hand, {"round": 3})
    table.call(rounds.end)
    table.undo(table.call(rounds.start, "Never fought"))
    assert told(party) == {
        "Fights": [
            "At the ford. The party beat Wolf ×2 in 3 rounds, and left Wolf 3 standing. "
            f"Bjorn struck the hardest blow, for {blow}. Maren took the worst of it, and lost 9 HP."
        ]
    }


def test_a_fight_that_spans_two_sessions_ends_in_the_second(party, table):
    table.wolves()
    table.call(rounds.start)
    fell(table, 1)
    next_session(table)
    table.call(rounds.end)
    assert told(party) == {"Fights": ["The party beat Wolf in 1 round."]}


def test_wounds_and_deaths(party, table, bjorn, maren):
    change(bjorn, tending.change_pool, "hp", -60)
    next_session(table)
    change(bjorn, tending.change_injury, "broken-ribs", 1)
    change(bjorn, tending.change_injury, "broken-ribs", -1)
    table.undo(change(bjorn, tending.change_injury, "leg-wound", 1))
    change(bjorn, tending.change_pool, "hp", -5)
    change(maren, tending.change_injury, "instant-death", 1)
    assert told(party)["Wounds and deaths"] == [
        "Bjorn took an injury (Broken Ribs) and went down at 0 HP.",
        "Maren died.",
    ]
    death = change(bjorn, tending.change_switch, DEAD, 1)
    assert told(party)["Wounds and deaths"][0] == "Bjorn took an injury (Broken Ribs) and died."
    table.undo(death)
    assert "died" not in told(party)["Wounds and deaths"][0]


def test_clocks_count_the_segments_that_stand(party, table):
    for name, kind in ("Road", "objective"), ("Flood", "danger"), ("Idle", "mission"):
        table.call(clocks.add, Clock(name=name, kind=kind, segments=4, filled=1))
    assert told(party)["Clocks"][1] == "A new danger: Flood, at 1 of 4."
    next_session(table)
    first = table.call(clocks.fill, 1, 1)
    table.call(clocks.fill, 1, 1)
    table.undo(first)
    table.call(clocks.fill, 2, 3)
    table.undo(table.call(clocks.fill, 3, 1))
    assert told(party) == {"Clocks": ["“Road” moved on to 2 of 4.", "It came to pass: Flood."]}


def test_loot_gifts_purchases_and_xp(party, gm, table, owner, bjorn, maren):
    both = [bjorn.pk, maren.pk]
    earned = [history.Award(xp=20, note="The barrow"), history.Coin(copper=900, note="The barrow")]
    award(party, Intent(gm), both, earned)
    undo_award(party, Intent(gm), award(party, Intent(gm), both, [history.Award(xp=50)]).key)
    drop_loot(party, Intent(gm), read_loot(cast.BOOK, "2 daggers, 4 sp"))
    split_coin(party, Intent(gm), both, 400)
    mistake = drop_loot(party, Intent(gm), read_loot(cast.BOOK, "a spear"))
    undo_transfer(party, Intent(gm), mistake.key)
    write(bjorn, history.Buy(item="dagger", paid=150), history.Train(skill="athletics", points=2))
    write(bjorn, history.Buy(item="short-spear", paid=1))
    write(bjorn, history.Undo(entries=(bjorn.history.count() - 1,)))
    give(party, bjorn, Intent(owner), Gift(to=maren.pk, item="dagger", copper=5))
    write(maren, history.Fumble(skill="stealth"), history.Fumble(skill="stealth"))
    withdraw(party, maren, Intent(maren.owner))
    write(maren, history.Award(xp=99))
    assert told(party) == {
        "Loot and gifts": [
            "The party found Dagger ×2 and 4 sp.",
            "The party's purse paid out 2 sp each to Bjorn and Maren.",
            "Bjorn and Maren each got 9 sp (The barrow).",
            "Bjorn gave Maren Dagger and 5 cp.",
        ],
        "Purchases": ["Bjorn bought Dagger for 1 sp 50 cp."],
        "XP and learning": [
            "Bjorn and Maren each earned 20 XP (The barrow).",
            "Bjorn raised Athletics by 2.",
            "Maren fumbled, and learned from it: Stealth +2.",
        ],
    }


def test_what_a_newcomer_brings_along_is_not_told(party, table):
    bring(party, cast.stored(cast.guest(), cast.case("bjorn-100-xp")))
    assert told(party) == {}


@pytest.mark.usefixtures("pdfs_as_pages")
def test_no_form_of_a_players_recap_has_a_secret(party, gm, table, runner, player, bjorn, maren):
    lurker = StatBlock(name="Hush beast", max_hp=9, defense=1, attack=50, damage=4, notes="Hush")
    table.call(enemies.add, lurker, 2, secret=True)
    table.call(clocks.add, Clock(name="Hush clock", segments=4, secret=True))
    table.call(clocks.add, Clock(name="Hush later", segments=4))
    table.call(clocks.fill, 3, 4)
    table.call(rounds.start)
    table.call(enemies.attack, 2, enemies.AttackOptions(at=bjorn.pk, dice=99), None)
    fell(table, 1)
    table.call(rounds.end)
    edit_note(party, None, Intent(gm), "", "Hush note")
    award(party, Intent(gm), [maren.pk], [history.Award(xp=1, note="Hush money")])
    award(party, Intent(gm), [maren.pk], [history.Adjust(target="hp", amount=-1, note="Hush")])
    write(maren, history.Award(xp=1, note="Hush diary"))
    session = game_sessions_of(party)[0].pk
    next_session(table)
    assert "Hush later" in tab(player, party).text
    table.call(clocks.edit, 4, {"secret": True})

    page = f"/parties/{party.pk}/sessions/{session}/"
    shared = [f"/parties/{party.pk}/", f"{page}text/", f"{page}recap.pdf"]
    answers = [player.get(page), *(c.get(at) for c in (player, runner) for at in shared)]
    for answer in answers:
        assert "The party fought for 1 round." in answer.text
        assert "Hush" not in answer.text
    assert [p.get_text() for p in open_page(runner, page).html.select(".recap p:has(.tag)")] == [
        "Secret Hush beast 1 fell unseen.",
        "Secret The party saw it through: Hush clock.",
        "Secret A new objective: Hush later, at 0 of 4.",
    ]


def test_a_gms_npc_is_left_out(party, table, runner):
    page_for(runner, party).press(BRING, **OGRE)
    ogre = party.characters.get(name="Ogre")
    change(ogre, tending.change_injury, "broken-ribs", 1)
    award(party, Intent(table.user), [ogre.pk], [history.Coin(copper=5)])
    assert told(party) == {}
    withdraw(party, ogre, Intent(table.user))
    assert told(party) == {}


@pytest.mark.usefixtures("pdfs_as_pages")
def test_markup_stays_text_in_every_form_of_a_recap(party, gm, table, runner):
    table.call(clocks.add, Clock(name=MARKUP, segments=4))
    table.call(rounds.start, MARKUP)
    drop_loot(party, Intent(gm), read_loot(cast.BOOK, "a spear"), MARKUP)
    tab(runner, party, "sessions").follow("Write").press("Save", name=MARKUP, text=MARKUP)
    page = tab(runner, party).press("End the session").path
    for address in f"/parties/{party.pk}/", page, f"{page}text/", f"{page}recap.pdf":
        answer = runner.get(address)
        assert list(faults_of(answer)) == []
        assert answer.text.count(escape(MARKUP)) >= 5


def test_the_party_page_follows_an_undo_in_the_last_session(party, gm, table, player, bjorn):
    given = award(party, Intent(gm), [bjorn.pk], [history.Award(xp=5)])
    clock = table.call(clocks.add, Clock(name="Road", segments=4))
    loot = drop_loot(party, Intent(gm), read_loot(cast.BOOK, "a spear"))
    next_session(table)
    for words, undo in (
        ("5 XP", lambda: undo_award(party, Intent(gm), given.key)),
        ("Road", lambda: table.undo(clock)),
        ("Spear", lambda: undo_transfer(party, Intent(gm), loot.key)),
    ):
        assert words in tab(player, party).text_of(".recap")
        undo()
        assert words not in tab(player, party).text_of(".recap")


@pytest.mark.parametrize("name", ["", "sessions"])
def test_queries_stay_flat(party, gm, table, runner, bjorn, maren, name):
    def evening(*characters):
        table.wolves()
        table.call(rounds.start)
        for character in characters:
            change(character, tending.change_pool, "hp", -1)
            award(party, Intent(gm), [character.pk], [history.Award(xp=1)])
        table.call(rounds.end)
        end_game_session(party, Intent(gm), game_sessions_of(party)[0].pk)

    def look():
        touch_party(party.pk)
        tab(runner, party, name)

    evening(bjorn, maren)
    few = queries(look)
    start_game_session(party, Intent(gm))
    evening(bjorn, maren, bjorn, maren)
    assert queries(look) == few


def test_the_sample_has_a_recap_with_some_of_everything(gm, runner):
    page = tab(runner, sample_party(Intent(gm)))
    assert [heading.get_text() for heading in page.html.select(".recap h3")] == [
        "Fights",
        "Wounds and deaths",
        "Downtime",
        "Clocks",
        "Loot and gifts",
        "Purchases",
        "XP and learning",
    ]
    assert "Session 2 is under way" in page.text
