import pytest

from tests.hostile.exploring import all_doors


@pytest.fixture
def doors(world, party, gm, owner, bjorn, pdfs_as_pages):
    return all_doors(world, party, gm, owner, bjorn)


@pytest.fixture(autouse=True)
def _no_contexts_kept(monkeypatch):
    """The test client copies the context of each template that is rendered, which is slow."""
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)
