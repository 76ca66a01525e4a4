import pytest
from django.urls import reverse

from characters.operations.acting import Intent
from characters.operations.homebrew import take_in
from tests import cast
from tests.homebrew.brews import FEN, eeler
from tests.parties.table import bring
from tests.web.forms import open_page


@pytest.fixture
def gm_page(gm, party):
    """Open one of the party's homebrew pages as its GM."""
    client = cast.client_of(gm)
    return lambda route, *args, **query: open_page(
        client, reverse(route, args=[party.pk, *args]), **query
    )


@pytest.fixture
def sedge(gm, party):
    """A character who owns one of each kind of the party's rules."""
    take_in(party, Intent(gm), FEN, replacing=False)
    return bring(party, cast.stored(cast.guest(), eeler()))
