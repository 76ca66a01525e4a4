"""A site in which everything that a route can name exists, with a client for each visitor."""

from datetime import date
from types import SimpleNamespace

from django.test import Client

from characters.engine.encounters.groups import Group
from characters.engine.entries import Award
from characters.engine.journal import JournalText
from characters.engine.night import Night
from characters.engine.stash.loot import read_loot
from characters.engine.table import clocks, enemies, rounds
from characters.engine.table.scene import Clock, StatBlock
from characters.files.eda.homebrew import SharedPack, write_pack
from characters.marrow.operations.playing import move_gauge
from characters.models import Portrait, ShareLink
from characters.operations.acting import Intent
from characters.operations.homebrew import take_in
from characters.operations.journal import add_journal_entry
from characters.operations.night import record_night
from characters.operations.parties import encounters
from characters.operations.parties.awards import award
from characters.operations.parties.founding import found_party
from characters.operations.parties.game_sessions import end_game_session
from characters.operations.parties.joining import share_journal
from characters.operations.parties.judging import edit_note
from characters.operations.parties.stash import drop_loot
from characters.operations.portraits import set_portrait
from characters.operations.sharing import share
from characters.operations.table import run_gm_action
from characters.operations.uploads import hold_upload
from characters.queries.fights import first_lines
from characters.views.keeping.uploads import SENT
from eda_site.links import new_sign_in_link
from rules.switches import Switches
from tests import cast
from tests.files.samples import file_of, picture
from tests.homebrew.brews import FEN
from tests.marrow.cast import wren
from tests.parties.table import bring, newcomer

JOURNAL, NOTES = "I fear the sea", "Bjorn is the traitor"
SECRET = "The thing in the well"


def with_upload(client, name, data):
    upload, session = hold_upload(name, data), client.session
    session[SENT] = [str(upload.pk)]
    session.save()
    return upload.pk


def secrets_on_the_table(party, gm, bjorn):
    lurker = StatBlock(name=SECRET, max_hp=9, defense=1, attack=50, damage=4, notes=SECRET)
    bite = enemies.AttackOptions(at=bjorn.pk, dice=20)
    for decide in (
        lambda table: enemies.add(table, lurker, 1, secret=True, keep=True),
        lambda table: clocks.add(table, Clock(name=SECRET, segments=4, secret=True)),
        lambda table: clocks.add(table, Clock(name="Linked to it", segments=4, after=3)),
        rounds.start,
        lambda table: enemies.attack(table, 1, bite, None),
    ):
        line = run_gm_action(party, Intent(gm), decide)
    lines = {"line_id": line.pk, "first_line_id": first_lines(party).get().pk}
    return {"piece_id": 1, "kept_id": 2, "clock_id": 3, **lines}


def secret_encounter(party, gm):
    """It has been started in the fight, and its loot has yet to drop."""
    made = encounters.prepare(party, Intent(gm), SECRET, notes=NOTES, xp=7, loot=f"a {SECRET}")
    encounters.add_group(
        party, Intent(gm), made.pk, Group(id="rats", creature="plague-rat", secret=True)
    )
    encounters.start(party, Intent(gm), made.pk)
    return {"encounter_id": made.pk, "group_id": "rats"}


def make_world(party, gm, owner, stranger, bjorn):
    """Only access can be the cause of a 404 here."""
    maren, other_gm = newcomer(party), cast.guest()
    newcomer(found_party(Intent(other_gm), "Another party", "Another GM"))
    share_journal(maren, Intent(maren.owner), shared=True)
    set_portrait(bjorn, Intent(owner), picture())
    share(bjorn, Intent(owner))
    take_in(party, Intent(gm), FEN, replacing=False)
    for about in (None, bjorn):
        edit_note(party, about, Intent(gm), "", NOTES)
    users = {"owner": owner, "fellow": maren.owner, "gm": gm, "other gm": other_gm}
    clients = {who: cast.client_of(user) for who, user in (users | {"stranger": stranger}).items()}
    jotting = JournalText(date=date(2031, 1, 1), text=JOURNAL)
    pack = write_pack(SharedPack("The Fen", Switches(starting_xp=20), FEN))
    marrow = bring(found_party(Intent(gm), "Bones", "Greta", "marrow"), wren(owner))
    move_gauge(marrow, wounded := Intent(owner), "hp", lambda gauge: gauge.left - 5)
    values = {
        **secrets_on_the_table(party, gm, bjorn),
        **secret_encounter(party, gm),
        "award_key": award(party, Intent(gm), [bjorn.pk], [Award(xp=5)]).key,
        "character_id": bjorn.pk,
        "entry_id": add_journal_entry(bjorn, Intent(owner), jotting).pk,
        "fellows_character_id": maren.pk,
        "gms_upload_id": with_upload(clients["gm"], "fen.json", pack),
        "heritage": "warden",
        "invite_secret": party.invite,
        "key": "initiative",
        "kind": "award",
        "link_secret": new_sign_in_link(cast.guest()).split("/")[2],
        "marrow_change_key": wounded.key,
        "marrow_id": marrow.pk,
        "member_id": party.members.get(user=maren.owner).pk,
        "party_id": party.pk,
        "pool": "hp",
        "possession_id": "hand-axe",
        "revision": Portrait.objects.get().revision,
        "secret": "not-a-secret",
        "share_secret": ShareLink.objects.get().secret,
        "slug": "durable",
        "transfer_key": drop_loot(party, Intent(gm), read_loot(cast.BOOK, "2 daggers, 9 sp")).key,
        "update_id": record_night(bjorn, Intent(owner), Night()).pk,
        "upload_id": with_upload(clients["owner"], "bjorn.json", file_of()),
        "user_id": owner.pk,
    }
    values["session_id"] = party.game_sessions.get().pk
    end_game_session(party, Intent(gm), values["session_id"])
    return SimpleNamespace(clients=clients | {"visitor": Client()}, values=values)
