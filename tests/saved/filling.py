"""Fills a site with one of everything that users store, and writes down what it holds."""

import json
from datetime import date
from pathlib import Path
from random import Random
from typing import get_args

from django.apps import apps
from django.contrib.auth.hashers import make_password

from characters.engine.entries import Entry, Gain, Start
from characters.engine.journal import JournalText
from characters.engine.play.hits import Hit, take_hit
from characters.engine.stash.loot import read_loot
from characters.files.eda.homebrew import SharedPack, write_pack
from characters.games import export_all, file_of
from characters.marrow.engine.pools import Attempt
from characters.marrow.operations.playing import roll
from characters.models import Character
from characters.operations import drafts, goals, shelving
from characters.operations.acting import Intent
from characters.operations.homebrew import take_in
from characters.operations.journal import add_journal_entry
from characters.operations.parties.founding import found_party
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.parties.sample import sample_party
from characters.operations.parties.stash import drop_loot, put_in
from characters.operations.playing import play
from characters.operations.portraits import set_portrait
from characters.operations.sharing import share
from eda_site.links import new_sign_in_link
from eda_site.models import User
from rules.switches import Switches
from tests import cast, histories
from tests.files.samples import picture
from tests.homebrew.brews import FEN, eeler
from tests.marrow import cast as marrow
from tests.parties.table import bring, write

NAME, PASSWORD = "keeper", "only for these tests"


def rows():
    """How many each of the characters' tables has."""
    models = apps.get_app_config("characters").get_models()
    return {model._meta.label: model.objects.count() for model in models}


def files():
    return {c.pk: json.loads(file_of(c)[1]) for c in Character.objects.all()}


def played_eda(user, party):
    sedge = cast.stored(user, eeler())
    take_in(party, Intent(user), FEN, replacing=False)
    set_house_rules(party, Intent(user), {"score_cap": 110})
    bring(party, sedge)
    write(sedge, Gain(item="torch-x3", note="Сага 🐺"))
    drop_loot(party, Intent(user), read_loot(cast.BOOK, "a silver ring, 3 gp"), "Сага 🐺")
    put_in(party, Intent(user), sedge.pk, item="torch-x3")
    play(sedge, Intent(user), lambda record: take_hit(record, Hit(damage=9), lambda: 50))
    goals.add_goal(sedge, Intent(user), "durable")
    add_journal_entry(
        sedge, Intent(user), JournalText(date=date(2031, 1, 1), title="Fog", text="a\n\nb")
    )
    set_portrait(sedge, Intent(user), picture())
    share(sedge, Intent(user))
    return sedge


def played_marrow(user):
    wren = bring(found_party(Intent(user), "Bones", "Greta", "marrow"), marrow.wren(user))
    pool = marrow.reloaded(wren).attacks[0]
    roll(wren, Intent(user), pool, Attempt(), [20] * pool.dice.value, typed=True)
    return wren


def every_kind_of_entry(user):
    """Seeded characters, until each kind of entry is in the history of one."""
    wanted, dice = set(get_args(Entry)) - {Start}, Random(1)
    for _ in range(20):
        record = histories.any_record(dice, 150)
        if found := wanted & set(map(type, record.build.entries)):
            cast.stored(user, record)
            wanted -= found
    assert not wanted, wanted


def fill(folder):
    user = User.objects.create(username=NAME, folded_name=NAME, password=make_password(PASSWORD))
    party = sample_party(Intent(user))
    sedge, wren = played_eda(user, party), played_marrow(user)
    every_kind_of_entry(user)
    drafts.start_draft(Intent(user), "c")
    shelving.retire(cast.stored(user, cast.case("ysolde")), Intent(user))
    shelving.move_to_bin(cast.stored(user, cast.case("bjorn")), Intent(user))

    folder = Path(folder)
    for character in Character.objects.filter(pk__in=[sedge.pk, wren.pk]):
        (folder / f"{character.game}.json").write_bytes(file_of(character)[1])
    (folder / "pack.json").write_bytes(write_pack(SharedPack("Fen", Switches(score_cap=110), FEN)))
    with (folder / "everyone.zip").open("wb") as archive:
        export_all(user.characters.all(), archive)
    pages = [f"/characters/{c.pk}/" for c in user.characters.filter(binned_at=None)]
    pages += [f"/parties/{party.pk}/{tab}" for tab in ("", "table/", "review/", "homebrew/")]
    held = {"link": new_sign_in_link(user), "pages": pages, "rows": rows(), "files": files()}
    (folder / "site.json").write_text(json.dumps(held, ensure_ascii=False))
