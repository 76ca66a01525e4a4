import pytest

from characters.engine.entries import Award
from characters.models import Character, Party, ShareLink
from characters.operations.acting import MOST_CHARACTERS, Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.parties.awards import award
from characters.operations.parties.founding import found_party
from characters.operations.parties.joining import hand_over, withdraw
from characters.operations.parties.judging import edit_note
from characters.operations.parties.sample import sample_party
from characters.operations.parties.seats import bring_seats, leave_all, set_gm
from characters.operations.sharing import share
from characters.operations.shelving import move_to_bin
from tests import cast
from tests.parties.table import bring, fresh, sheet_of, tab
from tests.web.forms import open_page


def is_kept_outside(character, owner):
    kept = fresh(character)
    return (kept.owner, kept.party, sheet_of(kept).xp) == (owner, None, 7)


@pytest.fixture(autouse=True)
def earned(party, gm, bjorn):
    award(party, Intent(gm), [bjorn.pk], [Award(xp=7)])


def test_a_player_who_leaves_keeps_their_character(party, player, runner, owner, bjorn):
    tab(player, party, "members").follow("Rename or leave").press("Leave the party")
    assert is_kept_outside(bjorn, owner)
    assert tab(player, party).status == open_page(runner, f"/characters/{bjorn.pk}/").status == 404


def test_a_removed_player_keeps_even_a_binned_character_and_needs_a_new_invite(
    party, player, runner, owner, bjorn
):
    move_to_bin(bjorn, Intent(owner))
    tab(runner, party, "members").follow("Manage Olaf").press("Remove")
    assert is_kept_outside(bjorn, owner)
    assert open_page(player, f"/invite/{party.invite}/").status == 404


def test_deleting_a_party_deletes_no_character(party, runner, owner, bjorn):
    tab(runner, party, "members").follow("Delete the party").press("Move to the bin")
    open_page(runner, "/").follow("Bin").follow("Delete for good").press("Delete for good")
    assert not Party.objects.exists()
    assert is_kept_outside(bjorn, owner)


def test_the_last_gm_can_leave_only_after_naming_another(party, runner, player):
    leaving = tab(runner, party, "members").follow("Rename or leave")
    assert "A party needs a GM" in leaving.press("Leave the party").text
    tab(runner, party, "members").follow("Manage Olaf").press("Make them a GM")
    leaving.press("Leave the party")
    assert (tab(runner, party).status, tab(player, party, "review").status) == (404, 200)


def test_a_gm_hands_over_a_character_of_their_own(party, runner, gm, owner):
    spare = bring(party, cast.stored(gm, cast.case("maren")))
    share(spare, Intent(gm))
    asking = tab(runner, party, "members").follow("Maren")
    assert "Its share link ends" in asking.text
    assert "Choose who gets the character" in asking.press("Hand over").text
    assert fresh(spare).owner == gm
    asking.press("Hand over", to=party.members.get(user=owner).pk)
    assert not ShareLink.objects.exists()
    assert (fresh(spare).owner, sheet_of(spare).persona.player) == (owner, "Olaf")


def test_a_gm_cannot_hand_over_a_players_character(party, runner, gm, owner, bjorn):
    typed = {"once": "1", "to": party.members.get(user=gm).pk}
    runner.post(f"/parties/{party.pk}/characters/{bjorn.pk}/hand-over/", typed)
    assert fresh(bjorn).owner == owner


def test_a_gms_request_does_not_reach_a_character_that_left_meanwhile(party, gm, owner, bjorn):
    as_the_gm_saw = fresh(bjorn)
    withdraw(party, bjorn, Intent(owner))
    with pytest.raises(Refusal, match="has left"):
        record_entries(as_the_gm_saw, Intent(gm), [Award(xp=1)])


def test_a_character_has_one_party(party, gm, bjorn):
    with pytest.raises(Refusal, match="is in The Ash Company"):
        bring(found_party(Intent(gm), "Another", "Greta"), bjorn)


def test_the_only_gms_account_takes_the_party_with_it_and_no_character(gm, owner, bjorn):
    leave_all(gm)
    gm.delete()
    assert not Party.objects.exists()
    assert is_kept_outside(bjorn, owner)


def test_an_account_takes_over_a_guests_seat(party, gm, owner):
    bring_seats(gm, owner)
    assert list(party.members.values_list("user", "name", "is_gm")) == [(owner.pk, "Olaf", True)]


def test_membership_needs_no_part_of_eda(party, player, runner, owner):
    other = Character.objects.create(
        owner=owner, name="Of another game", party=party, game="marrow"
    )
    assert "Of another game" in tab(player, party, "members").text
    tab(runner, party, "members").follow("Of another game").press("Take out")
    assert Character.objects.get(pk=other.pk).party is None


def test_handing_over_stays_within_the_players_limit(party, runner, gm, owner):
    spare = bring(party, cast.stored(gm, cast.case("maren")))
    Character.objects.bulk_create(Character(owner=owner) for _ in range(MOST_CHARACTERS - 1))
    asking = tab(runner, party, "members").follow("Maren")
    assert "Olaf has 1000" in asking.press("Hand over", to=party.members.get(user=owner).pk).text
    assert fresh(spare).owner == gm


def test_a_made_up_player_is_handed_nothing_and_removing_one_says_what_goes(runner, gm):
    sample = sample_party(Intent(gm))
    own, stand_in = bring(sample, cast.stored(gm, cast.case("maren"))), sample.members.last()
    assert "Hand over" not in tab(runner, sample, "members").follow("Maren").text
    with pytest.raises(Refusal, match="is made up"):
        hand_over(sample, own, Intent(gm), stand_in.pk)
    warning = tab(runner, sample, "members").follow(f"Manage {stand_in}").text
    assert f"deletes {stand_in.user.characters.get()} for good" in warning


def test_a_demoted_gms_open_page_becomes_a_notice(party, player, gm, owner, bjorn):
    seat, path = party.members.get(user=owner).pk, f"/parties/{party.pk}/notes/"
    edit_note(party, None, Intent(gm), "", "Is the traitor")
    set_gm(party, Intent(gm), seat, is_gm=True)
    poll = open_page(player, path).html.select_one("[data-poll]")["data-poll"]
    set_gm(party, Intent(gm), seat, is_gm=False)
    assert player.get(poll).status_code == 205
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{path}"}
    refresh = player.get(path, headers=headers)
    assert refresh.status_code == 200
    assert "That is for the GMs" in refresh.text
    assert "traitor" not in refresh.text
    assert "You run this party" not in refresh.text
    saving = player.post(f"{path}edit/", {"once": "1", "text": "Mine"}, headers=headers)
    assert (saving.status_code, party.notes.get().text) == (404, "Is the traitor")
