"""Commands that come twice, from the wrong seat, or after the table has changed."""

from dataclasses import replace

import pytest

from characters.engine.combat import commands
from characters.engine.combat.commands import AdjustByHand, MakeAttack, UsePower
from characters.engine.table import enemies, rounds
from characters.engine.table.scene import Enemy
from characters.files.eda.fight_writing import write_fight
from characters.files.eda.fights import read_fight, replay
from characters.models import Action
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.parties.joining import release
from characters.operations.shelving import delete_for_good, move_to_bin
from characters.operations.table import run_command
from characters.queries.play_log import character_log, party_log
from rules.actions import Summon, TriggerEffect
from rules.book import CreatureAbility
from tests.cast import BOOK, client_of, reloaded
from tests.engine.making import granted
from tests.engine.test_transcribing import OGRE
from tests.parties.table import fresh, tab
from tests.table.running import WOLF
from tests.table.test_commands import does, fight, says, undoes
from tests.web.test_from_paper import BRING, page_for

__all__ = ["fight"]
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fight")]


def test_what_a_gms_npc_summons_leaves_the_partys_table_alone(greta, party, gm):
    page_for(client_of(gm), party).press(BRING, **OGRE | {"attribute-ins": "60"})
    ogre, before = party.characters.get(name="Ogre"), greta.table.scene
    record_entries(ogre, Intent(gm, role=Action.Role.GM), granted("rituals"))
    does(ogre, UsePower, with_="animate-mud", dice=(35,))
    assert greta.table.scene == before


def test_a_companions_command_that_is_sent_twice_counts_once(greta, bjorn):
    greta.call(enemies.add, WOLF, 1, secret=False, side="party")
    greta.call(enemies.edit, 3, {"master": bjorn.pk})
    intent, bite = Intent(bjorn.owner), MakeAttack(who="3", at=("1",), dice=(12,))
    run_command(bjorn, intent, bite)
    with pytest.raises(AlreadyDone):
        run_command(bjorn, intent, bite)


def test_a_guard_cannot_take_a_hit_that_is_on_someone_else(greta, gm, bjorn, maren):
    record_entries(bjorn, Intent(gm), granted("uncanny-defense"))
    hers, _ = (
        says(greta, MakeAttack(who=n, at=(c.pk,), dice=(12,)))
        for n, c in (("1", maren), ("2", bjorn))
    )
    with pytest.raises(Refusal, match="on someone else"):
        does(bjorn, UsePower, with_="uncanny-defense", hit=hers.pk)


def test_a_players_action_leaves_a_secret_enemy_out_of_the_fight(greta, bjorn):
    greta.wolves(secret=True)
    greta.call(rounds.place, "3", "absent")
    does(bjorn, MakeAttack, at=("1",), dice=(35,))
    assert greta.table.scene.fight.absent == ("3",)


def test_discarding_a_secret_enemys_hit_does_not_name_it(greta, party):
    greta.call(enemies.add, replace(WOLF, name="Assassin"), 1, secret=True)
    greta.call(enemies.add, WOLF, 1, secret=False, side="party")
    says(greta, MakeAttack(who="3", at=("4",), dice=(12,)))
    says(greta, commands.Discard(hit=greta.table.course.open_hits[0].id))
    assert "Assassin" not in str([line.report for line in party_log(party, with_secrets=False)])


def test_a_trigger_summons_several_and_the_file_has_each_once(greta, party, bjorn):
    split = TriggerEffect(
        moments=("zero-hp",), when=("down",), automatic=True, then=(Summon(name="Blob", hp=3),) * 2
    )
    ooze = replace(WOLF, max_hp=1, abilities=(CreatureAbility(name="Split", effects=(split,)),))
    greta.call(enemies.add, ooze, 1, secret=False)
    line = does(bjorn, MakeAttack, at=("3",), dice=(35,))
    assert [e.id for e in greta.table.scene.all(Enemy) if e.name == "Blob"] == [4, 5]
    replayed = replay(read_fight(write_fight(party), BOOK)).combat
    assert [who.id for who in replayed.present if who.name == "Blob"] == ["4", "5"]
    undoes(bjorn, line)
    assert len(greta.table.scene.all(Enemy)) == 3


def test_a_fight_is_written_whatever_its_enemies_are_called(greta, party):
    greta.call(enemies.add, replace(WOLF, name="W" * 80), 2, secret=False)
    assert read_fight(write_fight(party), BOOK).combat["4"].name.endswith("W 2")


@pytest.mark.parametrize("she_undoes", [False, True])
def test_what_came_from_someone_who_has_left_is_undone_without_them(
    greta, gm, bjorn, maren, she_undoes
):
    record_entries(maren, Intent(gm), granted("healing-touch"))
    does(bjorn, AdjustByHand, what="hp", by=-20)
    hers = does(maren, UsePower, with_="healing-touch", at=(bjorn.pk,))
    release(maren, Intent(maren.owner))
    if she_undoes:
        undoes(fresh(maren), hers)
    greta.undo(character_log(bjorn)[0])
    assert reloaded(bjorn).sheet.vitals.hp == 45
    assert reloaded(maren).state["used:healing-touch"] == (not she_undoes)


def test_a_hit_on_an_enemy_by_someone_who_has_left_is_not_undone(greta, party, maren):
    does(maren, MakeAttack, at=("1",), dice=(12,))
    part = party.log.filter(kind="hit").get()
    release(maren, Intent(maren.owner))
    with pytest.raises(Refusal, match="has left the party"):
        greta.undo(part)


def test_an_undo_on_an_enemy_keeps_what_a_deleted_character_did_to_it(greta, party, bjorn):
    does(bjorn, MakeAttack, at=("1",), dice=(35,))
    part, later = party.log.get(kind="hit"), says(greta, AdjustByHand(who="1", what="hp", by=-1))
    move_to_bin(bjorn, Intent(bjorn.owner))
    delete_for_good(bjorn, Intent(bjorn.owner))
    greta.undo(later)
    wolf = greta.table.scene.get(1)
    assert (wolf.hp, wolf.is_bleeding) == (4, True)
    with pytest.raises(Refusal, match="has been deleted"):
        greta.undo(part)


def test_narrowing_the_log_shows_a_player_no_secret_roll(greta, party, gm, bjorn):
    greta.call(enemies.add, replace(WOLF, name="Assassin"), 1, secret=True)
    says(greta, MakeAttack(who="3", at=(bjorn.pk,), dice=(98,)))
    logs = (tab(client_of(user), party, "table/log").follow("Rolls") for user in (gm, bjorn.owner))
    assert ["Assassin" in log.text for log in logs] == [True, False]
