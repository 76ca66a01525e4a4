"""A real server's PDFs, against headless Chromium printing the same pages."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import median

import psutil
import pytest

from characters.printing.eda.documents import character_document
from characters.printing.eda.options import EdaOptions
from tests import cast
from tests.benchmarks.measuring import Stopwatch, family, megabytes
from tests.hosting.hosts import python
from tests.printing import samples
from tests.printing.reading import text_of
from tests.servers import Host

ROUNDS = 21
MANY = 500


def store_sheets(count):
    """Runs in the installation. Each character has another name, and so another PDF."""
    owner, record = cast.guest(), samples.ordinary().record
    named = (replace(record.persona, name=f"Bjorn {n}") for n in range(count))
    ids = [cast.stored(owner, replace(record, persona=persona)).pk for persona in named]
    print(json.dumps([cast.client_of(owner).session.session_key, ids]))


class Shop:
    def __init__(self, server, session, ids):
        self.server, self.unprinted = server, iter(ids)
        self._headers = {"Cookie": f"sessionid={session}"}

    def get(self, character, page="sheet.pdf"):
        reply = self.server.fetch(f"/characters/{character}/{page}", headers=self._headers)
        assert reply.status == 200, self.server.output
        return reply.body

    def print_new(self, count):
        for _ in range(count):
            assert self.get(next(self.unprinted)).startswith(b"%PDF")

    @property
    def processes(self):
        return family(self.server.process.pid)


@pytest.fixture
def shop(tmp_path, request):
    host = Host(tmp_path)
    code = f"from {__name__} import store_sheets; store_sheets({request.param})"
    stored = json.loads(python(host, code))
    with host.serve() as server:
        yield Shop(server, *stored)


class Chromium:
    """Already running. It is handed the HTML, and takes styles and fonts from our server."""

    def __init__(self, browser, origin):
        self._browser, self._origin = browser, origin
        ours = psutil.Process(os.getpid()).children(recursive=True)
        self.pid = next(p.pid for p in ours if "chrom" in p.name())
        document = character_document(samples.ordinary(), EdaOptions(), with_file=False)
        self._html = document.for_browser()

    def print(self):
        """Gives the PDF, and the context for the caller to close when the time is taken."""
        context = self._browser.new_context()
        page = context.new_page()
        page.route(
            "**/sheet", lambda route: route.fulfill(body=self._html, content_type="text/html")
        )
        page.goto(f"{self._origin}/sheet")
        return page.pdf(prefer_css_page_size=True, print_background=True, tagged=True), context


@pytest.mark.parametrize("shop", [ROUNDS + 1], indirect=True)
def test_a_sheet_against_chromium(shop, browser, report):
    chromium, pid = Chromium(browser, shop.server.url), shop.server.process.pid
    first, again, theirs = Stopwatch(pid), Stopwatch(pid), Stopwatch(chromium.pid)
    shop.print_new(1)
    pdf, context = chromium.print()
    context.close()
    assert "Athletics ◆ STR 71" in text_of(pdf)
    memory = {"rss": [], "pss": []}
    for character in shop.unprinted:
        first.time(shop.get, character)
        # Each side tidies up after its answer, and the other must not pay for that.
        time.sleep(0.2)
        again.time(shop.get, character)
        _, context = theirs.time(chromium.print)
        for kind, pairs in memory.items():
            pairs.append([megabytes(p, kind) for p in (shop.processes[1:], family(chromium.pid))])
        context.close()
        time.sleep(0.2)

    for name, watch in {"a new sheet": first, "the same again": again, "Chromium": theirs}.items():
        report(f"ms: {name}", watch.median)
    report("a new sheet / Chromium, by the clock", first.median / theirs.median, 1)
    report("a new sheet / Chromium, best rounds", min(first.clock) / min(theirs.clock), 1)
    report("a new sheet / Chromium, in CPU time", first.median_cpu / theirs.median_cpu, 1)
    report("the same again / Chromium, by the clock", again.median / theirs.median, 0.05)
    for kind, pairs in memory.items():
        worker, whole = map(median, zip(*pairs, strict=True))
        report(f"{kind}: worker {worker:.0f} MB / Chromium {whole:.0f} MB", worker / whole, 0.25)


@pytest.mark.parametrize("shop", [12], indirect=True)
def test_pages_stay_quick_while_pdfs_are_made(shop, report):
    character, pid = next(shop.unprinted), shop.server.process.pid
    idle, busy = Stopwatch(pid), Stopwatch(pid)
    shop.print_new(1)
    with ThreadPoolExecutor() as pool:
        for _ in range(5):
            for _ in range(20):
                idle.time(shop.get, character, "")
            printing = pool.submit(shop.print_new, 2)
            while not printing.done():
                busy.time(shop.get, character, "")
            printing.result()
    report("the sheet page while PDFs are made / when idle", busy.median / idle.median, 2)


@pytest.mark.parametrize("shop", [MANY], indirect=True)
def test_memory_does_not_grow(shop, report):
    shop.print_new(MANY // 10)
    processes = shop.processes
    early = [megabytes([process]) for process in processes]
    shop.print_new(MANY - MANY // 10)
    assert shop.processes == processes, "A replaced worker would hide a leak."
    for name, process, before in zip(("server", "worker"), processes, early, strict=True):
        after = megabytes([process])
        what = f"{name}: {after:.0f} MB after {MANY} PDFs / {before:.0f} MB after {MANY // 10}"
        report(what, after / before, 1.2)
