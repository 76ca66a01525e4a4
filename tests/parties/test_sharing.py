from datetime import date

import pytest

from characters.engine.entries import CustomItem, Gain, Undo
from characters.engine.journal import JournalText
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.journal import add_journal_entry
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.joining import withdraw
from tests import cast
from tests.parties.table import fresh, refusal, sheet_of, tab, write
from tests.web.forms import open_page, send


@pytest.fixture
def giving(player, bjorn, maren):
    return lambda: open_page(player, f"/characters/{bjorn.pk}/gear/").follow("Give to a companion")


def gear(character):
    return {owned.item.name: owned for owned in sheet_of(character).gear}


def test_a_gift_sent_twice_moves_once_and_adds_up(giving, player, bjorn, maren):
    write(bjorn, Gain(item="dagger", units=3))
    purses = sheet_of(bjorn).copper, sheet_of(maren).copper
    form = giving().form("Give", to=maren.pk, item="dagger", units=2, copper="30 cp")
    send(player, *form)
    assert "counted once" in send(player, *form).text
    assert (gear(bjorn)["Dagger"].units, gear(maren)["Dagger"].units) == (1, 2)
    assert (sheet_of(bjorn).copper, sheet_of(maren).copper) == (purses[0] - 30, purses[1] + 30)


@pytest.mark.parametrize(
    "typed", [{"copper": "9999"}, {"copper": "-5"}, {"item": "memento", "units": 2}, {}]
)
def test_nobody_gives_what_they_lack(giving, maren, typed):
    before = cast.reloaded(maren).build.entries
    assert giving().press("Give", to=maren.pk, **typed).status == 422
    assert cast.reloaded(maren).build.entries == before


def test_a_custom_item_keeps_its_figures_beside_another_of_its_name(giving, bjorn, maren):
    for character, damage in ((bjorn, 9), (maren, 2)):
        blade = CustomItem(name="Blade", kind="weapon", damage=damage, styles=("finesse",))
        write(character, Gain(item="own-blade", custom=blade))
    giving().press("Give", to=maren.pk, item="own-blade")
    assert sorted(p.item.damage for p in sheet_of(maren).gear if p.item.name == "Blade") == [2, 9]


def test_a_memento_can_be_given(giving, bjorn, maren):
    memento = sheet_of(bjorn).gear[0].item
    giving().press("Give", to=maren.pk, item="memento")
    assert memento.name not in gear(bjorn)
    assert gear(maren)[memento.name].item.damage == memento.damage


def test_neither_side_can_undo_a_gift_alone(giving, bjorn, maren):
    giving().press("Give", to=maren.pk, copper="1")
    for side in (bjorn, maren):
        place = len(cast.reloaded(side).build.entries) - 1
        assert "two sides" in refusal(side, Undo(entries=(place,)))


def test_a_journal_is_private_until_shared_and_again_after_leaving(
    party, player, runner, owner, bjorn, maren
):
    add_journal_entry(
        bjorn, Intent(owner), JournalText(date=date(2031, 1, 1), text="I fear the sea")
    )
    readers, path = (runner, cast.client_of(maren.owner)), f"characters/{bjorn.pk}/journal"
    assert [tab(reader, party, path).status for reader in readers] == [404, 404]
    open_page(player, f"/characters/{bjorn.pk}/journal/").press("Share with")
    for reader in readers:
        assert "I fear the sea" in tab(reader, party).follow("Journal of Bjorn").text
    withdraw(party, bjorn, Intent(owner))
    assert not fresh(bjorn).journal_shared


def test_a_gift_gives_back_no_use_that_was_spent(party, bjorn, maren):
    relic = next(item.slug for item in cast.BOOK.items.values() if item.uses)
    record_entries(bjorn, Intent(bjorn.owner), [Gain(item=relic)], {f"used:{relic}": 1})
    give(party, bjorn, Intent(bjorn.owner), Gift(to=maren.pk, item=relic))
    assert [use.used for use in sheet_of(maren).limited_uses if use.slug == relic] == [1]
