"""A deleted party waits in the bin and comes back whole, and nothing goes without a warning."""

import pytest
from django.apps import apps

from characters.engine import entries as history
from characters.engine.table import clocks, enemies, rounds
from characters.engine.table.scene import Clock
from characters.files.eda.homebrew import read_pack
from characters.models import Character, Party, Reservation, ShareLink, Verdict
from characters.operations.accounts import merge_accounts
from characters.operations.acting import Intent, Refusal
from characters.operations.homebrew import change_hidden, take_in
from characters.operations.parties.awards import award
from characters.operations.parties.binning import bin_party, restore_party
from characters.operations.parties.encounters import prepare
from characters.operations.parties.founding import delete_party, found_party
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.parties.joining import share_journal, withdraw
from characters.operations.parties.judging import edit_note, judge
from characters.operations.parties.sample import WOLF, sample_party
from characters.operations.parties.seats import set_gm, take_seat
from characters.operations.sharing import share
from characters.operations.shelving import delete_for_good, move_to_bin
from characters.operations.table import run_gm_action
from characters.queries.party_contents import PartyContents
from tests import cast
from tests.accounts.test_deleting import delete_page
from tests.homebrew.brews import FEN
from tests.marrow.cast import wren
from tests.parties.table import bring, fresh, sheet_of, tab, write
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow

LOST = (
    "Slippery",
    "Eel Spear",
    "Score cap: 90",
    "1 note",
    "1 verdict",
    "1 award",
    "The tide",
    "The ambush",
)
PAGES = ("", "sessions", "review", "awards", "notes", "members", "table", "homebrew", "house-rules")


@pytest.fixture
def campaign(party, gm, owner, bjorn, maren):
    """A party with some of everything, in the middle of a fight."""
    take_in(party, Intent(gm), FEN, replacing=False)
    change_hidden(party, Intent(gm), {"talent:durable"}, set())
    set_house_rules(party, Intent(gm), {"score_cap": 90})
    award(party, Intent(gm), [bjorn.pk, maren.pk], [history.Award(xp=20)])
    write(bjorn, history.Learn(talent="slippery"))
    judge(party, fresh(bjorn), Intent(gm), approved=True, seen=bjorn.history.count())
    edit_note(party, bjorn, Intent(gm), "", "Is the traitor")
    share_journal(fresh(bjorn), Intent(owner), shared=True)
    share(fresh(bjorn), Intent(owner))
    prepare(party, Intent(gm), "The ambush")
    for call in (
        lambda table: enemies.add(table, WOLF, 1, secret=False, keep=True),
        lambda table: clocks.add(table, Clock(name="The tide", segments=4)),
        rounds.start,
        lambda table: rounds.place(table, bjorn.pk, "vanguard"),
    ):
        run_gm_action(party, Intent(gm), call)
    return party


def delete_panel(runner, party):
    return tab(runner, party, "members").follow("Delete the party")


def bin_page(client):
    return open_page(client, "/").follow("Bin")


def test_a_party_comes_back_with_every_page_as_it_was(campaign, runner, bjorn):
    before = {name: tab(runner, campaign, name).text_of("#party-tab") for name in PAGES}
    delete_panel(runner, campaign).press("Move to the bin")
    assert not Character.objects.exclude(party=None).exists()
    assert "The Ash Company is restored." in bin_page(runner).press("Restore").text
    assert {name: tab(runner, campaign, name).text_of("#party-tab") for name in PAGES} == before
    assert (fresh(bjorn).eda.homebrew, Reservation.objects.count()) == ({}, 0)


def test_a_marrow_party_comes_back_too(gm, runner, owner):
    party = found_party(Intent(gm), "Bones", "Greta", "marrow")
    character = bring(party, wren(owner))
    delete_panel(runner, party).press("Move to the bin")
    assert "moved this party to the bin" in tab(runner, party).text
    bin_page(runner).press("Restore")
    assert fresh(character).party == party


def test_while_it_waits_its_characters_play_on_and_its_invite_is_dead(
    campaign, gm, runner, player, stranger, bjorn
):
    hp, invite = sheet_of(bjorn).vitals.max_hp.value, f"/invite/{campaign.invite}/"
    bin_party(campaign, Intent(gm))
    write(bjorn, history.Train(skill="athletics"))
    assert (sheet_of(bjorn).vitals.max_hp.value, sheet_of(bjorn).faults) == (hp, [])
    assert ShareLink.objects.exists()
    assert open_page(runner, f"/characters/{bjorn.pk}/").status == 404
    assert open_page(cast.client_of(stranger), invite).status == 404
    assert "In the bin" in open_page(player, "/parties/").text
    with pytest.raises(Refusal, match="is in the bin"):
        take_seat(campaign, Intent(stranger), "Sam")
    restore_party(campaign, Intent(gm))
    assert open_page(cast.client_of(stranger), invite).status == 200
    assert "Approved, and changed since" in tab(runner, campaign, "review").text


@pytest.mark.parametrize("leaves_again", [False, True])
def test_a_character_that_joined_another_party_stays_out_and_is_named(
    campaign, gm, runner, owner, stranger, bjorn, maren, leaves_again
):
    bin_party(campaign, Intent(gm))
    other = found_party(Intent(stranger), "Another", "Sam")
    bring(other, fresh(bjorn))
    assert not Verdict.objects.exists()
    if leaves_again:
        withdraw(other, bjorn, Intent(owner))
    assert "Bjorn joined another party meanwhile" in bin_page(runner).press("Restore").text
    assert list(campaign.characters.all()) == [maren]
    assert fresh(bjorn).party == (None if leaves_again else other)


def test_deleting_it_for_good_leaves_another_partys_verdict(campaign, gm, stranger, bjorn):
    bin_party(campaign, Intent(gm))
    other = found_party(Intent(stranger), "Another", "Sam")
    judge(other, bring(other, fresh(bjorn)), Intent(stranger), approved=True, seen=0)
    delete_party(campaign, Intent(gm))
    assert Verdict.objects.get().character == bjorn


def test_a_player_who_leaves_it_in_the_bin_is_not_brought_back(campaign, gm, player, bjorn, maren):
    bin_party(campaign, Intent(gm))
    tab(player, campaign).press("Leave the party")
    assert restore_party(campaign, Intent(gm)) == []
    assert (list(campaign.characters.all()), Verdict.objects.count()) == ([maren], 0)


def test_characters_binned_or_deleted_meanwhile_stay_so(campaign, gm, owner, bjorn, maren):
    bin_party(campaign, Intent(gm))
    for character in (bjorn, maren):
        move_to_bin(fresh(character), Intent(character.owner))
    delete_for_good(fresh(maren), Intent(maren.owner))
    restore_party(campaign, Intent(gm))
    assert (campaign.characters.get(), bool(fresh(bjorn).binned_at)) == (bjorn, True)


def test_it_follows_a_guest_into_an_account(campaign, gm, stranger, bjorn):
    bin_party(campaign, Intent(gm))
    merge_accounts(gm, stranger)
    bin_page(cast.client_of(stranger)).press("Restore")
    assert fresh(bjorn).party == campaign


def test_binning_and_restoring_twice_count_once(campaign, runner):
    form = delete_panel(runner, campaign).form("Move to the bin")
    assert ["is in the bin" in send(runner, *form).text for _ in range(2)] == [True, True]
    form = bin_page(runner).form("Restore")
    assert ["is restored" in send(runner, *form).text for _ in range(2)] == [True, True]
    assert campaign.characters.count() == 2


@pytest.mark.parametrize("route", ["restore", "delete-for-good"])
def test_a_player_can_neither_restore_it_nor_delete_it(campaign, gm, player, route):
    bin_party(campaign, Intent(gm))
    assert player.post(f"/parties/{campaign.pk}/{route}/", {"once": "1"}).status_code == 404
    assert Party.objects.get().binned_at


def test_each_warning_lists_the_homebrew_and_offers_it_as_a_file(campaign, gm, runner):
    pages = [delete_panel(runner, campaign), delete_page(runner)]
    bin_party(campaign, Intent(gm))
    pages += [bin_page(runner).follow("Delete for good"), delete_page(runner)]
    for page in pages:
        assert [lost for lost in LOST if lost not in page.text] == []
        file = runner.get(page.html.select_one("a[href$='pack.json']")["href"]).getvalue()
        assert len(read_pack(file, cast.BOOK).pack.homebrew.rules) == len(FEN.homebrew.rules)


# The heading that warns of each table's rows. None is for rows that hold nothing of the user's.
WARNED_BY = {
    "Party": "List of members",
    "Member": "List of members",
    "Encounter": "Encounters",
    "GameSession": "Sessions",
    "GmNote": "Private notes",
    "Verdict": "Review",
    "LogLine": "The GMs' log",
    "SceneChange": "The GMs' log",
    "StoredScene": "On the table",
    "Pack": "Hidden from the book",
    **dict.fromkeys(("Lineage", "Heritage", "Skill", "Talent", "Item", "Spell"), "Homebrew"),
    "CheckedEntries": None,
    "Reservation": None,
    "RollCount": None,
}


def test_every_table_that_the_deletion_takes_from_is_in_the_warning(campaign, gm):
    def counts():
        return {model: model.objects.count() for model in apps.get_models()}

    # The fight's next turn rolls initiative, and only a roll is counted.
    run_gm_action(
        campaign, Intent(gm), lambda table: rounds.advance(table, "1:initiative", lambda: 42)
    )

    bin_party(campaign, Intent(gm))
    warning, before = PartyContents(campaign).losses, counts()
    delete_party(campaign, Intent(gm))
    shrunk = {model.__name__ for model, count in counts().items() if count < before[model]}
    assert shrunk == set(WARNED_BY)
    assert set(WARNED_BY.values()) - {None} <= set(warning)


def test_an_old_tab_deletes_nothing_that_it_did_not_list(campaign, gm, runner):
    bin_party(campaign, Intent(gm))
    asking, account = bin_page(runner).follow("Delete for good"), delete_page(runner)
    restore_party(campaign, Intent(gm))
    assert "is not in the bin" in asking.press("Delete for good").text
    edit_note(campaign, None, Intent(gm), "", "A new plot")
    bin_party(campaign, Intent(gm))
    assert "has changed since you looked" in asking.press("Delete for good").text
    assert account.press("Delete my account", sure="on").status == 422
    assert Party.objects.exists()


def test_an_account_takes_a_binned_party_only_if_nobody_else_runs_it(campaign, gm, runner, owner):
    alone = found_party(Intent(gm), "Alone", "Greta")
    set_gm(campaign, Intent(gm), campaign.members.get(user=owner).pk, is_gm=True)
    for party in (alone, campaign):
        bin_party(party, Intent(gm))
    page = delete_page(runner)
    assert "Alone goes with it" in page.text
    assert "Parties that go on without you The Ash Company" in page.text
    page.press("Delete my account", sure="on")
    restore_party(Party.objects.get(), Intent(owner))
    assert campaign.characters.count() == 2


def test_a_samples_characters_are_named_and_last_until_it_is_deleted_for_good(gm, runner, book):
    party = sample_party(Intent(gm))
    names = [character.name for character in party.characters.all()]
    delete_panel(runner, party).press("Move to the bin")
    asking = bin_page(runner).follow("Delete for good")
    assert all(name in asking.text for name in names)
    assert Character.objects.count() == 5
    asking.press("Delete for good")
    assert not Character.objects.exists()
