"""A party's homebrew in the offline copy of the rules."""

from django.urls import reverse

from tests.cast import client_of


def test_a_member_keeps_the_partys_homebrew_and_a_stranger_does_not(
    player, stranger, party, request
):
    def rules_address():
        addresses = player.get(reverse("offline_copies")).json()["addresses"]
        return next(address for address in addresses if "/rules/" in address)

    before = rules_address()
    request.getfixturevalue("sedge")
    assert rules_address() != before
    assert "Homebrew of The Ash Company" in player.get(rules_address()).text
    assert "Homebrew of" not in client_of(stranger).get(rules_address()).text
