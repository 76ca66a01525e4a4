"""Importing a character that one already has."""

import json
from datetime import date
from pathlib import Path

import pytest
from django.urls import reverse

from characters.engine.build import CUSTOMIZED
from characters.engine.entries import Award, Coin, Learn, Undo
from characters.engine.journal import JournalText
from characters.games import copy_character, file_of
from characters.marrow.queries import sheet_of
from characters.models import Character, Party, Portrait, ShareLink
from characters.operations import shelving
from characters.operations.acting import Intent
from characters.operations.journal import add_journal_entry
from characters.operations.portraits import set_portrait
from characters.operations.sharing import share
from characters.queries.keepsakes import journal_of
from tests.cast import client_of
from tests.files.samples import archive_of, picture, with_entries
from tests.marrow.cast import wren
from tests.web.forms import open_page, send
from tests.web.test_files import look_inside

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book")]

SAVED = Path(__file__).parents[1] / "saved" / "1"
AWARD = {"do": "award", "xp": 20, "by": "GM", "at": "2031-01-01T20:00:00.123456Z"}
LEARN = {"do": "learn", "talent": "berserk", "at": "2031-01-01T20:01:00.123456Z"}


def exported(character, *entries, **changes):
    """The character's file, as it comes back after these entries were made elsewhere."""
    keys = json.loads(file_of(Character.objects.get(pk=character.pk))[1]) | changes
    if entries:
        keys["history"] += entries
    return json.dumps(keys).encode()


def undo(page):
    return page.follow("Undo").press("Undo")


def test_a_file_that_is_ahead_adds_what_is_new_and_all_else_survives(tab, party, owner):
    bjorn, entry = tab.character, {"date": "2031-01-01", "text": "The ford"}
    file = exported(bjorn, AWARD, LEARN, state={"hp-lost": 9}, story="Older", journal=[entry])
    set_portrait(bjorn, Intent(owner), picture())
    add_journal_entry(bjorn, Intent(owner), JournalText(date=date(2030, 1, 1), text="Mine"))
    share(bjorn, Intent(owner))
    kept = Portrait.objects.get().revision, ShareLink.objects.get().secret
    before = tab.sheet
    page = look_inside(tab.client, file)
    assert "The file is ahead" in page.text
    assert "Learned Berserk" in page.text_of("#row-history")
    done = page.press("Update")
    assert (tab.sheet.xp, tab.sheet.vitals.hp, tab.record.persona.story) == (15, 56, "Older")
    assert [entry.text for entry in journal_of(bjorn)] == ["Mine", "The ford"]
    assert (Portrait.objects.get().revision, ShareLink.objects.get().secret) == kept
    assert Character.objects.get().party == party
    assert "nothing new" in look_inside(tab.client, file).text
    undo(done)
    assert (tab.sheet, [entry.text for entry in journal_of(bjorn)]) == (before, ["Mine"])
    again = look_inside(tab.client, file)
    assert "The file is ahead" in again.text
    again.press("Update")
    assert (tab.sheet.xp, len(journal_of(bjorn))) == (15, 2)


def test_a_file_from_after_an_undone_update_has_nothing_new(tab):
    undo(look_inside(tab.client, exported(tab.character, AWARD)).press("Update"))
    assert "nothing new" in look_inside(tab.client, exported(tab.character)).text


def test_a_file_that_is_behind_is_said_to_be_and_replaces_nothing(tab):
    file = exported(tab.character)
    tab.propose("night").press("Record", xp=4, hp=30)
    page = look_inside(tab.client, file)
    assert "The file is behind" in page.text
    assert "Nothing is ticked" in tab.refuses(page, "Update").text
    page.press("Keep both")
    assert (Character.objects.count(), tab.sheet.xp) == (2, 4)


def test_histories_that_have_diverged_both_count_once(tab):
    tab.has(xp=5)
    place = len(tab.build.entries)
    coin = {"do": "coin", "copper": 700}
    file = exported(tab.character, coin, AWARD, LEARN, {"do": "undo", "entries": [place]})
    tab.has(Coin(copper=100), Learn(talent="berserk"))
    page = look_inside(tab.client, file)
    assert "separate ways" in page.text
    assert "You already have Berserk" in page.text_of(".warn")
    page.press("Update")
    assert (tab.sheet.xp, tab.sheet.copper, tab.sheet.faults) == (20, 1700, [])
    assert not look_inside(tab.client, file).html.select("#row-history")


def test_undoing_an_update_restores_what_it_undid(tab):
    tab.has(xp=5)
    file = exported(tab.character, {"do": "undo", "entries": [len(tab.build.entries) - 1]})
    done = look_inside(tab.client, file).press("Update")
    assert tab.sheet.xp == 0
    undo(done)
    assert tab.sheet.xp == 5
    look_inside(tab.client, file).press("Update")
    assert tab.sheet.xp == 0


def test_an_old_entry_that_was_edited_is_reported_and_not_added(tab):
    tab.has(xp=5)
    page = look_inside(tab.client, exported(tab.character).replace(b'"xp": 5', b'"xp": 50'))
    assert "never rewritten" in page.text_of(".warn")
    assert not page.html.select("#row-history")


def test_an_edit_to_a_file_written_by_hand_is_not_added_on_top(player):
    look_inside(player, with_entries({"do": "award", "xp": 60})).press("Import")
    page = look_inside(player, with_entries({"do": "award", "xp": 70}))
    assert "never rewritten" in page.text_of(".warn")
    assert not page.html.select("#row-history")


def test_a_career_that_went_on_from_paper_is_merged_with_no_other(tab):
    history = [{"do": "start", "copper": 0, "from_paper": 2}, {"do": "award", "xp": 60}, AWARD]
    page = look_inside(tab.client, exported(tab.character, history=history, equipped=[]))
    assert "You already have a character of this name" in page.text


@pytest.mark.parametrize(("own_awards", "xp"), [(True, 20), (False, 0)])
def test_a_files_award_is_the_players_own_under_the_partys_rules(tab, party, gm, own_awards, xp):
    Party.objects.update(own_awards=own_awards)
    grant = {"do": "grant", "talent": "durable"}
    page = look_inside(tab.client, exported(tab.character, AWARD, grant, story="Back"))
    assert "Only a GM" in page.text_of(".warn")
    page.press("Update")
    assert (tab.sheet.xp, "durable" in tab.build.talents) == (xp, False)
    assert "GM" not in [entry.by for entry in tab.build.entries if isinstance(entry, Award)]
    review = open_page(client_of(gm), reverse("party_review", args=[party.pk]))
    assert ("Self-awarded XP" in review.text) == own_awards


@pytest.mark.parametrize(
    ("gained", "is_taken"),
    [({"item": "plate-armor"}, False), ({"item": "own-axe", "custom": {"name": "Axe"}}, True)],
)
def test_only_a_custom_item_follows_a_drop_that_claims_to_customize(tab, party, gained, is_taken):
    Party.objects.update(own_awards=False)
    drop = {"do": "drop", "item": "hand-axe", "note": CUSTOMIZED}
    look_inside(tab.client, exported(tab.character, drop, {"do": "gain", **gained})).press("Update")
    assert bool(tab.build.units_of(gained["item"])) == is_taken


def test_a_renamed_character_is_known_by_their_history_and_a_copy_comes_second(tab, owner):
    tab.has(xp=5)
    copy_character(Character.objects.get(), Intent(owner))
    assert look_inside(tab.client, exported(tab.character)).text_of("h1") == "Update Bjorn"
    page = look_inside(tab.client, exported(tab.character, name="Bjorn the Old"))
    assert page.text_of("h1").startswith("Update Bjorn")
    assert " instead" in page.text


def test_only_ones_own_characters_outside_the_bin_are_matched(tab, party, gm, owner):
    file = exported(tab.character, AWARD)
    page = look_inside(client_of(gm), file)
    assert page.text_of("h1") == "What the file holds"
    sent = {"once": "1", "to": tab.character.pk, "ticked": "history"}
    assert send(page.client, f"{page.path}0/", sent).status == 404
    send(page.client, page.path, {"once": "1", "choice-0": tab.character.pk})
    assert tab.sheet.xp == 0
    shelving.move_to_bin(tab.character, Intent(owner))
    assert look_inside(tab.client, file).text_of("h1") == "What the file holds"


def test_a_stale_page_replaces_nothing_newer(tab):
    page = look_inside(tab.client, exported(tab.character, state={"hp-lost": 9}))
    tab.propose("night").press("Record", hp=30)
    again = tab.refuses(page, "Update")
    assert "has changed since" in again.text
    again.press("Update")
    assert tab.sheet.vitals.hp == 56


def test_an_undo_that_would_leave_xp_overspent_is_refused_whole(tab):
    done = look_inside(tab.client, exported(tab.character, AWARD, story="New")).press("Update")
    tab.has(Learn(talent="berserk"))
    undo(done)
    assert (tab.sheet.xp, tab.record.persona.story) == (15, "New")
    tab.has(Undo(entries=(len(tab.build.entries) - 1,)))
    undo(done)
    assert (tab.sheet.xp, tab.record.persona.story == "New") == (0, False)
    assert "already been undone" in undo(done).text


def test_a_marrow_character_is_updated_and_that_is_undone(player, owner):
    character = wren(owner)
    before = sheet_of(character)
    file = exported(character, state={"hp-lost": 3}, story="Back", talents=["tactics"])
    page = look_inside(player, file)
    assert "In the file: Tactics" in page.text_of("#row-talents")
    done = page.press("Update")
    now = sheet_of(character)
    assert (now.gauges["hp"].lost, now.story, now.build.choices.talents) == (
        3,
        "Back",
        ("tactics",),
    )
    undo(done)
    assert sheet_of(character) == before


def test_an_archive_updates_those_that_are_ahead_and_leaves_the_rest(tab, owner):
    files = {"b.json": exported(tab.character, AWARD), "w.json": exported(wren(owner))}
    files["s.json"] = (SAVED / "eda.json").read_bytes()
    done = look_inside(tab.client, archive_of(*files.items()), "all.zip").press("Import")
    assert "Imported 1 character and updated 1 character" in done.text
    assert (Character.objects.count(), tab.sheet.xp) == (3, 20)
    undo(done)
    assert tab.sheet.xp == 0


@pytest.mark.parametrize("name", ["eda.json", "eda.pdf", "marrow.json", "marrow.pdf"])
def test_what_the_first_release_wrote_is_recognised(player, name):
    data = (SAVED / name).read_bytes()
    look_inside(player, data).press("Import")
    assert "The file has nothing new" in look_inside(player, data).text


def test_a_files_own_homebrew_comes_with_its_entries(player):
    data = (SAVED / "eda.json").read_bytes()
    look_inside(player, data).press("Import")
    keys = json.loads(data)
    keys["homebrew"]["items"].append({"slug": "punt", "name": "Punt", "kind": "gear"})
    keys["history"].append({"do": "gain", "item": "punt"})
    done = look_inside(player, json.dumps(keys).encode()).press("Update")
    assert "Punt" in open_page(player, f"{done.path}gear/").text
