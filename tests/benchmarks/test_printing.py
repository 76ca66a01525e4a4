"""A real server's PDFs, against headless Chromium printing the same pages."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import median
from threading import Event

import psutil
import pytest

from characters.printing.eda.documents import character_document
from characters.printing.eda.options import EdaOptions
from eda_site.paths import STATIC
from tests import cast
from tests.benchmarks.measuring import Stopwatch, family, megabytes
from tests.hosting.hosts import python
from tests.printing import samples
from tests.printing.reading import fonts_of, pages_of
from tests.servers import Host

ROUNDS = 21
MEMORY_ROUNDS = 3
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
    """Already running. It reads finished HTML from disk, while our side also loads and derives."""

    def __init__(self, browser, folder):
        self._browser, self._file = browser, folder / "sheet.html"
        ours = psutil.Process(os.getpid()).children(recursive=True)
        self.pid = next(p.pid for p in ours if "chrom" in p.name())
        document = character_document(samples.ordinary(), EdaOptions(), with_file=False)
        html = document.for_browser().replace('href="/static/', f'href="{STATIC.as_uri()}/')
        self._file.write_text(html, encoding="utf-8")

    def print(self):
        """Gives the PDF, and the context for the caller to close when the time is taken."""
        context = self._browser.new_context()
        page = context.new_page()
        page.goto(self._file.as_uri())
        return page.pdf(prefer_css_page_size=True, print_background=True, tagged=True), context


@pytest.mark.parametrize("shop", [ROUNDS + 1], indirect=True)
def test_a_sheet_against_chromium(shop, browser, report, tmp_path):
    chromium, pid = Chromium(browser, tmp_path), shop.server.process.pid
    first, again, theirs = Stopwatch(pid), Stopwatch(pid), Stopwatch(chromium.pid)
    pdf, context = chromium.print()
    context.close()
    for made in (pdf, shop.get(next(shop.unprinted))):
        front, _ = pages_of(made)
        assert "Athletics ◆ STR 71" in front
        assert "Cinzel-Bold" in fonts_of(made)
    for character in shop.unprinted:
        first.time(shop.get, character)
        # Each side tidies up after its answer, and the other must not pay for that.
        time.sleep(0.2)
        again.time(shop.get, character)
        _, context = theirs.time(chromium.print)
        context.close()
        time.sleep(0.2)

    for what, ours, chromiums, most in (
        ("A new sheet / Chromium", first.median, theirs.median, 1.3),
        ("A new sheet / Chromium, in CPU time", first.median_cpu, theirs.median_cpu, 1.3),
        ("A new sheet / Chromium, best rounds", min(first.clock), min(theirs.clock), 1.3),
        ("The same sheet again / Chromium", again.median, theirs.median, 0.05),
    ):
        report(what, ours / chromiums, most, f"{ours:.0f} ms / {chromiums:.0f} ms")


def peak(processes, action, kind):
    """The most megabytes that `processes()` hold at any look while the action runs."""
    done, seen = Event(), []

    def watch():
        while not done.wait(0.02):
            seen.append(megabytes(processes(), kind))

    with ThreadPoolExecutor() as pool:
        watching = pool.submit(watch)
        try:
            action()
        finally:
            done.set()
        watching.result()
    return max(seen)


@pytest.mark.parametrize("shop", [2 * MEMORY_ROUNDS + 1], indirect=True)
def test_memory_against_chromium(shop, browser, report, tmp_path):
    """Apart from the timed rounds, which the watching would slow."""
    chromium = Chromium(browser, tmp_path)
    shop.print_new(1)
    sides = (
        (lambda: shop.processes[1:], lambda: shop.print_new(1)),
        (lambda: family(chromium.pid), lambda: chromium.print()[1].close()),
    )
    for kind in ("rss", "pss"):
        ours, theirs = (median(peak(*side, kind) for _ in range(MEMORY_ROUNDS)) for side in sides)
        detail = f"{ours:.0f} MB / {theirs:.0f} MB"
        report(f"The PDF worker's peak {kind.upper()} / Chromium's", ours / theirs, 0.25, detail)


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
    report("The sheet page while PDFs are made / when idle", busy.median / idle.median, 2)


@pytest.mark.parametrize("shop", [MANY], indirect=True)
def test_memory_does_not_grow(shop, report):
    shop.print_new(MANY // 10)
    processes = shop.processes
    early = [megabytes([process]) for process in processes]
    shop.print_new(MANY - MANY // 10)
    assert shop.processes == processes, "A replaced worker would hide a leak."
    for name, process, before in zip(("server", "worker"), processes, early, strict=True):
        after = megabytes([process])
        what = f"The {name}'s memory after {MANY} PDFs / after {MANY // 10}"
        report(what, after / before, 1.2, f"{after:.0f} MB / {before:.0f} MB")
