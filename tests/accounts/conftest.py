import pytest
from django.test import Client

from characters.operations.accounts import name_account
from tests import cast
from tests.accounts.ways import PASSWORD


@pytest.fixture
def device(book):
    """A browser that has never been here."""
    return Client()


@pytest.fixture
def astrid(book):
    """A player with a name, a password and Maren."""
    user = cast.guest()
    name_account(user, "Åstrid", PASSWORD)
    cast.stored(user, cast.case("maren"))
    user.refresh_from_db()
    return user
