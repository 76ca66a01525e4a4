"""A pytest plugin that marks as slow each test that needs a browser, a server or a PDF worker."""

import pytest

SLOW_FIXTURES = {"browser", "installed", "new_host", "new_queue", "new_simulations", "printed"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if SLOW_FIXTURES.intersection(test.fixturenames):
            test.add_marker(pytest.mark.slow)
