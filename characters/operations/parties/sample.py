"""This operation makes a party one evening into its campaign, with something on every page."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

from django.db import transaction

from characters.engine import entries as history
from characters.engine.combat.commands import Treat
from characters.engine.encounters.groups import Group
from characters.engine.play import tending
from characters.engine.play.downtime import Downtime, expose
from characters.engine.stash.loot import read_loot
from characters.engine.state import IP_LOST, counter
from characters.engine.table import clocks, enemies, rounds
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.scene import Clock, Enemy, StatBlock
from characters.models import Character, Party
from characters.operations.acting import Intent
from characters.operations.downtime import take_party_downtime
from characters.operations.history import record_entries
from characters.operations.parties import encounters
from characters.operations.parties.awards import award
from characters.operations.parties.founding import found_party
from characters.operations.parties.game_sessions import (
    edit_game_session,
    end_game_session,
    start_game_session,
)
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.joining import admit
from characters.operations.parties.judging import edit_note, judge
from characters.operations.parties.seats import take_seat
from characters.operations.parties.stash import drop_loot, spend, split_coin
from characters.operations.playing import d100, play
from characters.operations.quick_start import take_ready_made
from characters.operations.succession import HEIR, Farewell, amend, lay_to_rest
from characters.operations.table import run_command, run_gm_action
from characters.queries.table import scene_of
from eda_site.guests import new_guest
from eda_site.models import User
from rules.packs import pack_revision_of

GM_NAME = "Game Master"
HERITAGES = ("veteran", "warden", "outcast", "wanderer")
NOTES = (
    "This party is a sample, and yours alone. Run the fight under Table, award some XP, approve "
    "a sheet, try a house rule or print everyone. You can delete it under Setup."
)
_LOOT = "2 daggers, a silver ring (cold to the touch), 5 torches, a short spear, 47 sp 30 cp"
# The first clock on a table has the id 1.
CLOCKS = (
    Clock(name="Find the old road", segments=4, filled=3),
    Clock(name="Reach Harrow Keep", kind="mission", segments=8, after=1),
    Clock(name="The barrow wakes", kind="danger", segments=6, filled=2, secret=True),
)
RECAP = {
    "name": "The barrow at Crow Ford",
    "text": "The ferryman said that the barrow was empty. **It was not.**",
}
EPITAPH = "First into the barrow, and still there."
# Three go before the wolves, and one after.
_INITIATIVE = (23, 41, 87, 35)
_WIGHT = StatBlock(name="Barrow wight", max_hp=16, defense=2, attack=50, damage=7)
WOLF = StatBlock(name="Wolf", max_hp=12, defense=1, attack=55, damage=6)
PACK_MOTHER = StatBlock(
    name="Pack mother", max_hp=24, defense=2, attack=65, damage=8, notes="Comes when a wolf falls."
)


@transaction.atomic
def sample_party(intent: Intent) -> Party:
    """The user is its GM, and each of its four players is a stand-in."""
    party = found_party(intent, "The Lantern Company", GM_NAME)
    characters = [_player(party, place, slug) for place, slug in enumerate(HERITAGES, 1)]
    session = start_game_session(party, Intent(intent.user))
    take_party_downtime(party, Intent(intent.user), Downtime(days=2), [c.pk for c in characters])
    _fight_in_the_barrow(party, intent.user, characters)
    _first_evening(party, intent.user, characters)
    _fill_the_stash(party, intent.user, characters)
    _count_the_cost(party, intent.user, characters)
    edit_game_session(party, Intent(intent.user), session.pk, dict.fromkeys(RECAP, ""), RECAP)
    end_game_session(party, Intent(intent.user), session.pk)
    start_game_session(party, Intent(intent.user))
    _set_the_table(party, intent.user)
    _prepare_encounters(party, intent.user)
    edit_note(party, None, Intent(intent.user), "", NOTES)
    return party


def _player(party: Party, place: int, heritage: str) -> Character:
    player = new_guest(is_stand_in=True)
    character = take_ready_made(Intent(player), heritage)
    take_seat(party, Intent(player), f"Player {place}")
    admit(party, character, Intent(player))
    character.refresh_from_db()
    return character


def _fight_in_the_barrow(party: Party, gm: User, characters: list[Character]) -> None:
    """Clocks of every kind, and a fight that is over."""
    veteran, warden, *_ = characters
    call = partial(_call, party, gm)
    for clock in CLOCKS:
        call(partial(clocks.add, clock=clock))
    call(lambda table: enemies.add(table, _WIGHT, 2, secret=False))
    call(lambda table: rounds.start(table, "Into the barrow"))
    play(veteran, Intent(veteran.owner), lambda record: tending.change_pool(record, "hp", -19))
    play(warden, Intent(warden.owner), lambda record: tending.change_pool(record, "hp", -5))
    play(warden, Intent(warden.owner), lambda record: tending.change_injury(record, "deep-gash", 1))
    for wight in scene_of(party.pk).all(Enemy):
        call(partial(enemies.edit, piece_id=wight.id, changes={}, hp=-wight.hp))
    call(lambda table: rounds.set_by_hand(table, {"round": 3}))
    call(rounds.end)
    call(lambda table: rounds.close(table, 0))


def _first_evening(party: Party, gm: User, characters: list[Character]) -> None:
    veteran, warden, outcast, wanderer = characters
    note = "Cleared the barrow at Crow Ford"
    earned = (history.Award(xp=12, note=note), history.Coin(copper=1500, note=note))
    award(party, Intent(gm), [character.pk for character in characters], earned)
    wounds = {counter("condition", "bleeding"): 1}
    _play(veteran, [history.Train(skill="polearms", points=6)], wounds)
    for character in (veteran, warden):
        judge(party, character, Intent(gm), approved=True, seen=character.history.count())
    _play(warden, [history.Unlock(skill="medicine"), history.Fumble(skill="stealth")], {})
    haggled = history.Buy(item="dagger", paid=100, note="Haggled hard")
    _play(outcast, [history.Award(xp=5, note="Went back alone"), haggled], {})
    _play(wanderer, [], {IP_LOST: 10})
    give(party, wanderer, Intent(wanderer.owner), Gift(to=outcast.pk, copper=100))


def _fill_the_stash(party: Party, gm: User, characters: list[Character]) -> None:
    loot = read_loot(pack_revision_of(party.pk).rulebook(), _LOOT)
    drop_loot(party, Intent(gm), loot, "The barrow at Crow Ford")
    split_coin(party, Intent(gm), [character.pk for character in characters], 2000)
    spend(party, Intent(characters[0].owner), "Inn Stay (Common) ×4", copper=800)


def _count_the_cost(party: Party, gm: User, characters: list[Character]) -> None:
    """A treatment, a disease that incubates, and a death that has its heir."""
    veteran, warden, outcast, wanderer = characters
    care = Treat(who=warden.pk, patient=veteran.pk, with_="care", dice=(21,))
    run_command(warden, Intent(warden.owner), care)
    play(wanderer, Intent(gm), lambda record: expose(record, "lung-blight", 2, d100))
    dead = take_ready_made(Intent(outcast.owner), "zealot")
    admit(party, dead, Intent(outcast.owner))
    dead.refresh_from_db()
    play(dead, Intent(gm), lambda record: tending.change_injury(record, "instant-death", 1))
    lay_to_rest(dead, Intent(gm), Farewell(epitaph=EPITAPH, purse=HEIR, xp=12))
    amend(dead, Intent(gm), heir=outcast.pk)


def _set_the_table(party: Party, gm: User) -> None:
    """A fight in its first turn, whose hits wait for no stand-in."""
    call = partial(_call, party, gm)
    call(lambda table: enemies.add(table, WOLF, 3, secret=False))
    call(lambda table: enemies.add(table, PACK_MOTHER, 1, secret=True))
    call(lambda table: rounds.start(table, "Wolves at the ford", "at-once", enemies_react=True))
    dice = cycle(_INITIATIVE)
    call(lambda table: rounds.advance(table, table.course.running().moment, lambda: next(dice)))


def _prepare_encounters(party: Party, gm: User) -> None:
    king = encounters.prepare(
        party,
        Intent(gm),
        "The barrow wakes",
        notes="Start this when the clock fills. The king rises once **two sentries** have fallen.",
        xp=5,
        loot="a long sword, a crown of black iron (it hums), 2 gp",
    )
    toll = encounters.prepare(
        party,
        Intent(gm),
        "A toll on the old road",
        shows_name=True,
        notes="They ask 5 sp each.\n\n- The poacher is up a tree.\n- They run when three fall.",
        xp=3,
        loot="2 daggers, a short bow, 35 sp",
    )
    for encounter, group in (
        (king, Group(id="sentries", creature="bone-sentry", count=3)),
        (king, Group(id="king", creature="barrow-king", secret=True)),
        (toll, Group(id="bandits", creature="bandit", count=6)),
        (toll, Group(id="poacher", creature="poacher", secret=True)),
    ):
        encounters.add_group(party, Intent(gm), encounter.pk, group)


def _call(party: Party, gm: User, decide: Callable[[Table], GmAction]) -> None:
    run_gm_action(party, Intent(gm), decide)


def _play(character: Character, entries: list[history.Entry], state: dict[str, int]) -> None:
    record_entries(character, Intent(character.owner), entries, state)
