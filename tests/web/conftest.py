import pytest

from characters.operations.acting import Intent
from characters.operations.drafts import start_draft
from tests.cast import case, stored
from tests.web.doing import Tab


@pytest.fixture
def tab(bjorn):
    """On Bjorn, finished: 0 XP and 16 sp."""
    return Tab(bjorn)


@pytest.fixture
def blank(owner):
    """On a draft that has lineage A and nothing else."""
    return Tab(start_draft(Intent(owner), "a"))


@pytest.fixture
def draft(owner):
    """On Bjorn, complete but still a draft."""
    return Tab(stored(owner, case("bjorn"), as_draft=True))
