from datetime import date

import pytest
from django.urls import reverse

from characters.engine.entries import Award
from characters.engine.journal import JournalText
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.journal import add_journal_entry
from characters.queries.keepsakes import journal_of
from tests.cast import client_of, reloaded
from tests.parties.table import newcomer
from tests.web.forms import open_page, send

ICE = JournalText(date=date(2031, 3, 4), title="Ice", text="It moved.")


@pytest.fixture
def journal(player, bjorn):
    return lambda **query: open_page(player, reverse("journal", args=[bjorn.pk]), **query)


@pytest.fixture
def ice(bjorn, owner):
    return add_journal_entry(bjorn, Intent(owner), ICE)


def test_an_entry_is_written_and_its_text_stays_text(journal):
    assert "The pages are blank" in journal().text
    page = journal().press("Add", date="2031-03-04", title="<i>Ice", text="<b>One\r\n\r\nTwo")
    assert page.text_of(".jotting h3") == "4 March 2031 <i>Ice"
    assert [p.get_text() for p in page.html.select(".jotting p")] == ["<b>One", "Two"]


def test_an_entry_sent_twice_is_written_once(journal, player, bjorn):
    form = journal().form("Add", text="Once")
    send(player, *form)
    assert "It counted once" in send(player, *form).text
    assert len(journal_of(bjorn)) == 1


@pytest.mark.parametrize(
    ("day", "error"),
    [("04/03/2031", "year first"), ("0412-03-04", "from 1900 to 2999"), ("", "required")],
)
def test_a_bad_date_is_refused_and_the_text_is_kept(journal, bjorn, day, error):
    page = journal().press("Add", date=day, text="A long night")
    assert (page.status, page.text_of("textarea")) == (422, "A long night")
    assert error in page.text_of(".error")
    assert journal_of(bjorn) == ()


def test_an_empty_entry_is_refused(journal):
    assert "Write something" in journal().press("Add", text="  ").text_of(".error")


def test_the_later_of_two_edits_is_told_and_keeps_its_text(journal, bjorn, ice):
    first, second = journal().follow("Edit"), journal().follow("Edit")
    first.press("Save", text="First")
    told = second.press("Save", text="Second")
    assert (told.status, told.text_of("textarea")) == (422, "Second")
    assert "First" in told.text_of(".notice.warn")
    assert journal_of(bjorn)[0].text == "First"
    told.press("Save")
    assert journal_of(bjorn)[0].text == "Second"


def test_a_note_from_an_old_tab_and_an_award_both_survive(journal, bjorn, owner, ice):
    old_tab = journal().follow("Edit")
    record_entries(bjorn, Intent(owner), [Award(xp=5)])
    old_tab.press("Save", date="2031-03-05")
    assert (reloaded(bjorn).build.xp, journal_of(bjorn)[0].date) == (5, date(2031, 3, 5))


def test_a_deleted_entry_can_be_put_back(journal, bjorn, ice):
    page = journal().follow("Edit").press("Delete")
    assert journal_of(bjorn) == ()
    page.follow("Undo").press("Put it back")
    assert journal_of(bjorn) == (ICE,)


def test_a_deleted_entry_can_be_found_after_its_message_has_gone(journal, bjorn, ice):
    journal().follow("Edit").press("Delete")
    journal().follow("Restore").press("Put it back")
    assert journal_of(bjorn) == (ICE,)
    assert "Recently deleted" not in journal().text


def test_a_long_journal_comes_in_pages_with_the_latest_first(journal, bjorn, owner):
    for day in range(1, 23):
        add_journal_entry(bjorn, Intent(owner), JournalText(date=date(2031, 1, day), text="Snow"))
    assert journal().text_of(".jotting time").startswith("22 January")
    assert journal().follow("Older").text_of(".jotting time") == "2 January 2031 1 January 2031"


def test_the_party_reads_a_journal_only_while_it_is_shared(
    journal, party, gm, bjorn, ice, stranger
):
    address = reverse("party_journal", args=[party.pk, bjorn.pk])
    readers = [client_of(user) for user in (gm, newcomer(party, "maren", "Mia").owner, stranger)]

    def answers():
        return [reader.get(address).status_code for reader in readers]

    assert answers() == [404, 404, 404]
    shared = journal().press("Share with")
    assert answers() == [200, 200, 404]
    page = open_page(readers[1], reverse("party", args=[party.pk])).follow("Journal of Bjorn")
    assert page.text_of(".jotting") == "4 March 2031 Ice It moved."
    shared.press("Stop sharing")
    assert answers() == [404, 404, 404]


def test_a_gm_can_neither_change_a_shared_journal_nor_export_it(journal, party, gm, bjorn, ice):
    journal().press("Share with")
    routes = [("journal",), ("character_file",), ("edit_jotting", ice.pk)]
    for name, *entry in routes:
        assert client_of(gm).get(reverse(name, args=[bjorn.pk, *entry])).status_code == 404
