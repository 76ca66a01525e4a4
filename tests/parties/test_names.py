"""Characters of one name are told apart by their players."""

import pytest

from characters.engine.party import tell_apart
from characters.operations.acting import Intent
from characters.operations.shelving import retire
from characters.queries.parties import character_names
from tests.parties.table import newcomer


@pytest.fixture
def twin(party, bjorn):
    return newcomer(party, "bjorn", "Mia")


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ([("Ulf", "Mia"), ("Asa", "Mia")], ["Ulf", "Asa"]),
        ([("Ulf", "Mia"), ("ULF", "Sam")], ["Ulf (Mia)", "ULF (Sam)"]),
        ([("Ulf", "Mia"), ("Ulf", "Mia")], ["Ulf (Mia)", "Ulf (Mia, 2)"]),
        (
            [("Ulf", "Mia"), ("Ulf", "Sam"), ("Ulf (Mia)", "Eve")],
            ["Ulf (Mia, 2)", "Ulf (Sam)", "Ulf (Mia)"],
        ),
    ],
)
def test_no_two_names_are_alike(given, told):
    assert list(tell_apart(dict(enumerate(given))).values()) == told


def test_a_retired_namesake_leaves_the_one_in_play_their_plain_name(party, bjorn, twin):
    assert character_names(party) == {bjorn.pk: "Bjorn (Olaf)", twin.pk: "Bjorn (Mia)"}
    retire(twin, Intent(twin.owner))
    assert character_names(party) == {bjorn.pk: "Bjorn", twin.pk: "Bjorn (Mia)"}
