import pytest

from tests.parties.conftest import maren, runner
from tests.table.running import Gm

__all__ = ["maren", "runner"]


@pytest.fixture
def greta(party, gm):
    return Gm(party, gm)
