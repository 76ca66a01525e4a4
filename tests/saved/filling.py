"""Fills a site with one of everything that users store, and writes down what it holds."""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from typing import get_args

from django.apps import apps
from django.contrib.auth.hashers import make_password

from characters.engine.combat.commands import MakeAttack
from characters.engine.crop import Crop
from characters.engine.entries import CustomItem, Entry, Gain, Learn, Start
from characters.engine.journal import JournalText
from characters.engine.night import Night
from characters.engine.play.hits import Hit, take_hit
from characters.engine.stash.loot import read_loot
from characters.engine.table import rounds
from characters.files.eda.fight_writing import write_fight
from characters.files.eda.fights import read_fight, replay, summary_of
from characters.files.eda.homebrew import SharedPack, write_pack
from characters.games import GAMES, export_all, file_of
from characters.marrow.engine.pools import Attempt
from characters.marrow.operations.playing import roll
from characters.models import Character, Party
from characters.operations import drafts, goals, shelving
from characters.operations.acting import Intent
from characters.operations.homebrew import add_rule, take_in
from characters.operations.journal import add_journal_entry
from characters.operations.night import record_night
from characters.operations.parties.founding import found_party
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.parties.stash import drop_loot, put_in
from characters.operations.playing import play
from characters.operations.portraits import crop_portrait, set_portrait
from characters.operations.sharing import share
from characters.operations.table import run_command, run_gm_command
from characters.printing.eda.documents import blank_document
from characters.printing.eda.options import EdaOptions
from characters.printing.press import pdf_queue
from characters.queries.keepsakes import current_portrait
from eda_site.links import new_sign_in_link
from eda_site.models import User
from rules.effects import Add
from rules.homebrew import Homebrew, Pack, book_rules, copy_of, key_of
from rules.packs import as_json, pack_revision_of
from rules.switches import Switches
from tests import cast, histories
from tests.files import samples
from tests.homebrew.brews import FEN, eeler
from tests.hosting import full_site
from tests.marrow import cast as marrow
from tests.parties.table import bring, write
from tests.table.running import Gm, rolls

NAME, PASSWORD = "keeper", "only for these tests"
PARTY = "The Fen"
PARTY_PAGES = ("", "table/", "table/log/", "review/", "homebrew/", "stash/", "encounters/")


def rows():
    """How many each table has, but for the rules', which hold the book too."""
    labels = ("characters", "eda_site", "hosting")
    models = (model for label in labels for model in apps.get_app_config(label).get_models())
    return {model._meta.label: model._base_manager.count() for model in models}


def files():
    return {c.pk: json.loads(file_of(c)[1]) for c in Character.objects.all()}


def homebrew():
    parties = Party.objects.filter(game="eda")
    return {party.pk: as_json(pack_revision_of(party.pk).pack.homebrew) for party in parties}


def standing(fight_file):
    """The numbers with which each combatant ends a fight file, and the steps that were refused."""
    replayed = replay(read_fight(fight_file, cast.BOOK))
    numbers = ("hp", "max_hp", "ip", "reactions", "ap", "defense", "status")
    combatants = summary_of(replayed.combat).values()
    ends = {each["name"]: {key: each[key] for key in numbers} for each in combatants}
    return {"combatants": ends, "problems": replayed.problems}


def words_of(value):
    """Every key and every kind of effect in a rule's JSON."""
    if isinstance(value, list):
        return set().union(*map(words_of, value))
    if isinstance(value, dict):
        return {(value.get("do"), key) for key in value} | words_of(list(value.values()))
    return set()


def copies_from_the_book():
    """As few as will hold, for each kind of rule, every key and effect that the book's have."""
    wanted = {key_of(rule): rule for rule in book_rules(cast.BOOK)}
    words = {key: words_of(as_json(rule)) | {type(rule)} for key, rule in wanted.items()}
    copies, seen = [], set()
    while words[key := max(words, key=lambda key: len(words[key] - seen))] - seen:
        seen |= words[key]
        copy = copy_of(wanted[key], cast.BOOK)
        copies.append(replace(copy, slug=f"fen-{copy.slug}", name=f"Fen {copy.name}"))
    return Pack(homebrew=Homebrew.of(copies).in_pack("fen"))


def with_homebrew(user):
    party = found_party(Intent(user), PARTY, "Greta")
    for pack in FEN, copies_from_the_book():
        take_in(party, Intent(user), pack, replacing=False)
    hardy = copy_of(cast.BOOK.talents["endurance-training"], cast.BOOK)
    hardy = replace(hardy, effects=(Add(targets=("hp",), amount=3),))
    add_rule(party, Intent(user), hardy, replacing=key_of(hardy))
    set_house_rules(party, Intent(user), {"score_cap": 110})
    return party


def with_portrait(character):
    intent = Intent(character.owner)
    set_portrait(character, intent, samples.picture())
    crop, seen = Crop(x=20, y=70, zoom=150), current_portrait(character).revision
    crop_portrait(character, intent.step("crop"), crop, seen)
    return character


def played_eda(user, party):
    sedge = bring(party, cast.stored(user, eeler(Learn(talent="endurance-training"))))
    write(sedge, Gain(item="torch-x3", note="Сага 🐺"))
    brand = CustomItem(name="Brand", like="torch-x3")
    write(sedge, Gain(item="brand", custom=brand, units=1, made_from="torch-x3"))
    drop_loot(party, Intent(user), read_loot(cast.BOOK, "a silver ring, 3 gp"), "Сага 🐺")
    put_in(party, Intent(user), sedge.pk, item="torch-x3")
    play(sedge, Intent(user), lambda record: take_hit(record, Hit(damage=9), lambda: 50))
    goals.add_goal(sedge, Intent(user), "durable")
    add_journal_entry(
        sedge, Intent(user), JournalText(date=date(2031, 1, 1), title="Fog", text="a\n\nb")
    )
    record_night(sedge, Intent(user), Night({"xp": 4, "ip": -2}, journal="On paper"))
    share(sedge, Intent(user))
    return with_portrait(sedge)


def fight_in_mid_round(user, party, sedge):
    """Bjorn has wounded the first wolf, and the second's bite waits. A third is secret."""
    greta, bjorn = Gm(party, user), bring(party, cast.stored(cast.guest(), cast.case("bjorn")))
    greta.wolves(2)
    greta.wolves(secret=True)
    greta.call(rounds.start, "At the ford")
    rolls(bjorn, "initiative", 12)
    rolls(sedge, "initiative", 95)
    greta.advance()
    run_command(bjorn, Intent(bjorn.owner), MakeAttack(who=bjorn.pk, at=("1",), dice=(35,)))
    greta.advance()
    run_gm_command(party, Intent(user), MakeAttack(who="2", at=(bjorn.pk,), dice=(48,)))


def played_marrow(user):
    wren = bring(found_party(Intent(user), "Bones", "Greta", "marrow"), marrow.wren(user))
    pool = marrow.reloaded(wren).attacks[0]
    roll(wren, Intent(user), pool, Attempt(), [20] * pool.dice.value, typed=True)
    return with_portrait(wren)


def from_paper(user):
    """A character from a finished sheet, and an NPC."""
    for start in {"from_paper": 2}, {"npc": True}:
        history = [{"do": "start", "copper": 6000, **start}, {"do": "buy", "item": "hand-axe"}]
        GAMES["eda"].store(Intent(user), samples.read(samples.file_of(history=history)))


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
    full_site.fill(user)
    party = with_homebrew(user)
    sedge, wren = played_eda(user, party), played_marrow(user)
    fight_in_mid_round(user, party, sedge)
    every_kind_of_entry(user)
    from_paper(user)
    drafts.start_draft(Intent(user), "c")
    shelving.retire(cast.stored(user, cast.case("ysolde")), Intent(user))
    shelving.move_to_bin(cast.stored(user, cast.case("bjorn")), Intent(user))

    folder = Path(folder)
    for character in Character.objects.filter(pk__in=[sedge.pk, wren.pk]):
        (folder / f"{character.game}.json").write_bytes(file_of(character)[1])
    pack = SharedPack("Fen", Switches(score_cap=110), pack_revision_of(party.pk).pack)
    (folder / "pack.json").write_bytes(write_pack(pack))
    (folder / "fight.json").write_bytes(fight := write_fight(party))
    blank = blank_document(cast.BOOK, EdaOptions(fillable=True))
    (folder / "blank-fillable.pdf").write_bytes(pdf_queue.print(blank.job).content)
    with (folder / "everyone.zip").open("wb") as archive:
        export_all(user.characters.all(), archive)
    pages = [f"/characters/{c.pk}/" for c in user.characters.filter(binned_at=None)]
    for each in Party.objects.filter(name__in=[PARTY, full_site.SAMPLE]):
        pages += [f"/parties/{each.pk}/{page}" for page in PARTY_PAGES]
        pages += [f"/parties/{each.pk}/sessions/{s.pk}/" for s in each.game_sessions.all()]
    held = {"link": new_sign_in_link(user), "pages": pages, "rows": rows(), "files": files()}
    held |= {"homebrew": homebrew(), "fight": standing(fight)}
    (folder / "site.json").write_text(json.dumps(held, ensure_ascii=False), "utf-8")
