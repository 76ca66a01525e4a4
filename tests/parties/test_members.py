import pytest

from characters.engine.entries import Award
from characters.models import Character, Party, ShareLink
from characters.operations.acting import Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.parties.awards import award
from characters.operations.parties.founding import found_party
from characters.operations.parties.joining import withdraw
from characters.operations.parties.seats import bring_seats, leave_all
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
    tab(runner, party, "more").follow("Delete the party").press("Delete for good")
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
    tab(runner, party, "members").follow("Maren").press("Hand over")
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
