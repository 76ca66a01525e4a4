import pytest

from characters.engine.simulation.balancing import Counts
from characters.engine.simulation.odds import Odds
from characters.simulating.questions import Forecast
from characters.views.encounters import odds
from tests.hostile.exploring import all_doors


@pytest.fixture
def doors(world, party, gm, owner, bjorn, pdfs_as_pages):
    return all_doors(world, party, gm, owner, bjorn)


@pytest.fixture(autouse=True)
def _fights_played_out(monkeypatch):
    """An encounter's page has its odds and its suggested counts at once, with no worker."""
    forecast = Forecast(Odds(40, 40), Counts({2: Odds(40, 40), 3: Odds(40, 0)}), is_done=True)
    for name in ("odds_so_far", "counts_so_far"):
        monkeypatch.setattr(odds, name, lambda *_: forecast)


@pytest.fixture(autouse=True)
def _no_contexts_kept(monkeypatch):
    """The test client copies the context of each template that is rendered, which is slow."""
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)
