import pytest

from tests import cast
from tests.parties.table import newcomer


@pytest.fixture
def runner(gm):
    """A test client signed in as the GM."""
    return cast.client_of(gm)


@pytest.fixture
def maren(party):
    """A fellow player's character."""
    return newcomer(party, "maren", "Mia")
