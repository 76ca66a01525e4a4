import os

import pytest

from tests.browser.proxy import Proxy
from tests.browser.visitor import DESKTOP, PHONE, Visitor
from tests.chromium import QUIET, find_chromium

# Playwright keeps an event loop running in the thread from which tests use the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": find_chromium(), "args": QUIET}


@pytest.fixture
def visit(browser, live_server, transactional_db, book):
    """Open a browser of its own. A script error or a CSP complaint in it fails the test."""
    visitors = []

    def open_browser(user=None, viewport=DESKTOP, **options):
        # A worker goes on asking for copies after a test has ended.
        options.setdefault("service_workers", "block")
        context = browser.new_context(base_url=live_server.url, viewport=viewport, **options)
        visitors.append(Visitor(context, live_server.url, user))
        return visitors[-1]

    yield open_browser
    for visitor in visitors:
        visitor.page.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []


@pytest.fixture
def network(live_server):
    """Serve the site at `network.url`, over a link that a test can slow, cut or make lossy."""
    with Proxy(live_server.url) as proxy:
        yield proxy


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def viewport(request):
    return request.param
