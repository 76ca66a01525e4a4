from dataclasses import replace
from datetime import date, timedelta

import pytest

from characters.engine.entries import Award
from characters.engine.journal import JournalText
from characters.files.eda.dossier import bundle_of
from characters.games import copy_character, import_bundles
from characters.models import Character, JournalEntry, Portrait, Upload
from characters.operations import acting, journal, portraits, shelving, uploads
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.editing import EditedElsewhere
from characters.operations.history import record_entries
from characters.queries.keepsakes import journal_of, portrait_of, portrait_revisions
from tests.cast import reloaded
from tests.files.samples import file_of, picture, read

ICE = JournalText(date=date(2031, 3, 4), title="Ice", text="It moved.")


@pytest.fixture
def entry(bjorn, owner):
    return journal.add_journal_entry(bjorn, Intent(owner), ICE).pk


def test_the_journal_is_in_order_of_date_and_then_of_writing(bjorn, owner, entry):
    later, earlier = replace(ICE, title="Later"), replace(ICE, date=date(2030, 1, 1))
    for jotting in (later, earlier):
        journal.add_journal_entry(bjorn, Intent(owner), jotting)
    assert journal_of(bjorn) == (earlier, ICE, later)


def test_an_entry_sent_twice_is_written_once(bjorn, owner):
    journal.add_journal_entry(bjorn, intent := Intent(owner), ICE)
    with pytest.raises(AlreadyDone):
        journal.add_journal_entry(bjorn, intent, ICE)
    assert journal_of(bjorn) == (ICE,)


def test_edits_of_different_parts_of_an_entry_both_count(bjorn, owner, entry):
    journal.edit_journal_entry(bjorn, Intent(owner), entry, ICE, replace(ICE, title="Frost"))
    journal.edit_journal_entry(bjorn, Intent(owner), entry, ICE, replace(ICE, text="It sang."))
    assert journal_of(bjorn) == (replace(ICE, title="Frost", text="It sang."),)


def test_the_later_of_two_edits_of_one_text_is_told(bjorn, owner, entry):
    journal.edit_journal_entry(bjorn, Intent(owner), entry, ICE, replace(ICE, text="First"))
    with pytest.raises(EditedElsewhere) as told:
        journal.edit_journal_entry(bjorn, Intent(owner), entry, ICE, replace(ICE, text="Second"))
    assert told.value.saved == {"text": "First"}


def test_saving_an_entry_that_was_deleted_meanwhile_keeps_the_text(bjorn, owner, entry):
    journal.delete_journal_entry(bjorn, Intent(owner), entry)
    assert journal_of(bjorn) == ()
    journal.edit_journal_entry(bjorn, Intent(owner), entry, ICE, typed := replace(ICE, text="More"))
    assert journal_of(bjorn) == (typed,)


def test_a_full_journal_refuses_more_and_changes_nothing(bjorn, owner, entry, monkeypatch):
    monkeypatch.setattr(journal, "JOURNAL_LENGTH", len(ICE.text) + 1)
    with pytest.raises(Refusal, match="A journal holds at most"):
        journal.add_journal_entry(bjorn, Intent(owner), ICE)
    assert journal_of(bjorn) == (ICE,)


def test_a_new_portrait_has_a_new_address_and_a_bad_one_keeps_the_old(bjorn, owner):
    portraits.set_portrait(bjorn, Intent(owner), picture())
    first = portrait_revisions([bjorn])
    portraits.set_portrait(bjorn, Intent(owner), picture(color="navy"))
    kept = portrait_of(bjorn)
    with pytest.raises(Refusal, match="not a JPEG"):
        portraits.set_portrait(bjorn, Intent(owner), b"GIF")
    assert portrait_revisions([bjorn]) != first
    assert portrait_of(bjorn) == kept


def test_a_copy_has_everything_and_goes_its_own_way(bjorn, owner, entry):
    portraits.set_portrait(bjorn, Intent(owner), picture())
    copy = copy_character(bjorn, Intent(owner))
    assert reloaded(copy).build.entries == reloaded(bjorn).build.entries
    assert (copy.name, journal_of(copy)) == ("Bjorn (copy)", (ICE,))
    assert portrait_of(copy) == portrait_of(bjorn)
    record_entries(copy, Intent(owner), [Award(xp=5)])
    assert (reloaded(copy).build.xp, reloaded(bjorn).build.xp) == (5, 0)


def test_the_bin_gives_a_character_back_as_they_were(bjorn, owner, entry):
    shelving.retire(bjorn, Intent(owner))
    shelving.move_to_bin(bjorn, Intent(owner))
    with pytest.raises(Refusal, match="in the bin"):
        journal.add_journal_entry(bjorn, Intent(owner), ICE)
    shelving.restore(bjorn, Intent(owner))
    bjorn.refresh_from_db()
    dossier = bundle_of(bjorn)
    assert (bjorn.binned_at, dossier.retired, dossier.journal) == (None, True, (ICE,))


def test_only_what_is_in_the_bin_can_be_deleted_for_good(bjorn, owner, entry):
    portraits.set_portrait(bjorn, Intent(owner), picture())
    with pytest.raises(Refusal, match="not in the bin"):
        shelving.delete_for_good(bjorn, Intent(owner))
    shelving.move_to_bin(bjorn, Intent(owner))
    shelving.delete_for_good(bjorn, Intent(owner))
    assert [table.objects.count() for table in (Character, Portrait, JournalEntry)] == [0, 0, 0]


def test_an_import_of_several_is_all_or_none(owner, monkeypatch):
    monkeypatch.setattr(acting, "MOST_CHARACTERS", 1)
    with pytest.raises(Refusal, match="the most that one player can"):
        import_bundles(Intent(owner), {0: read(file_of()), 1: read(file_of("maren"))})
    assert not Character.objects.exists()


def test_old_uploads_make_way_for_new_ones(db, monkeypatch):
    monkeypatch.setattr(uploads, "ROOM", 10)
    for name in "abc":
        last = uploads.hold_upload(name, b"1234")
    assert sorted(Upload.objects.values_list("name", flat=True)) == ["b", "c"]
    Upload.objects.update(at=last.at - timedelta(hours=3))
    assert [uploads.hold_upload("d", b"1")] == list(Upload.objects.all())
