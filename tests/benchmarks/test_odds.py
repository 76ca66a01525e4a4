"""The odds on an encounter's page, from a real server whose worker has yet to start."""

import json
import time
from dataclasses import replace
from statistics import median

from characters.engine.encounters.groups import Group
from characters.operations.acting import Intent
from characters.operations.parties import encounters
from characters.operations.parties.sample import sample_party
from tests import cast
from tests.benchmarks.measuring import Stopwatch
from tests.benchmarks.test_printing import Shop
from tests.hosting.hosts import python
from tests.printing import samples
from tests.servers import Host

# One round is against six of each.
ENEMIES = ("gray-wolf", "sellsword", "ghoul")
# This is how often the page asks again.
POLL_SECONDS = 0.25
LOOKS = 40


def store_encounters():
    """Runs in the installation. The sample party has four characters."""
    gm, record = cast.guest(), samples.ordinary().record
    party = sample_party(Intent(gm))
    empty, *ids = (encounters.prepare(party, Intent(gm), name).pk for name in ("None", *ENEMIES))
    for pk, slug in zip(ids, ENEMIES, strict=True):
        encounters.add_group(party, Intent(gm), pk, Group(id="six", creature=slug, count=6))
    named = (replace(record.persona, name=f"Bjorn {n}") for n in range(5 * len(ENEMIES)))
    sheets = [cast.stored(gm, replace(record, persona=persona)).pk for persona in named]
    pages = [f"/parties/{party.pk}/encounters/{pk}/" for pk in (empty, *ids)]
    print(json.dumps([cast.client_of(gm).session.session_key, sheets, pages]))


def text_of(server, session, page):
    reply = server.fetch(page, headers={"Cookie": f"sessionid={session}"})
    assert reply.status == 200, server.output
    return reply.body.decode()


def wait_for_a_figure(*request):
    deadline = time.monotonic() + 60
    while 'id="sureness"' not in text_of(*request):
        assert time.monotonic() < deadline
        time.sleep(POLL_SECONDS)


def test_a_first_figure_and_other_pages_meanwhile(tmp_path, report):
    host = Host(tmp_path)
    code = f"from {__name__} import store_encounters; store_encounters()"
    session, sheets, (empty, *pages) = json.loads(python(host, code))
    unprinted, rounds = iter(sheets), []
    for page in pages:
        with host.serve() as server:
            shop, character = Shop(server, session, unprinted), next(unprinted)
            pdfs, figure, idle, busy = (Stopwatch(server.process.pid) for _ in range(4))
            shop.print_new(1)
            text_of(server, session, empty)
            pdfs.time(shop.print_new, 3)
            for _ in range(LOOKS):
                idle.time(shop.get, character, "")
            figure.time(wait_for_a_figure, server, session, page)
            for _ in range(LOOKS):
                busy.time(shop.get, character, "")
            assert "<progress" in text_of(server, session, page), "It must still be playing."
            rounds.append((figure, pdfs, busy, idle))

    figure, pdfs, busy, idle = (
        median(watch.median for watch in column) for column in zip(*rounds, strict=True)
    )
    cpu = median(ours.median_cpu / theirs.median_cpu for ours, theirs, *_ in rounds)
    detail = f"{figure:.0f} ms / {pdfs:.0f} ms; {cpu:.2f} in CPU time"
    report("A first figure for four against six / three new PDFs", figure / pdfs, 1, detail)
    detail = f"{busy:.1f} ms / {idle:.1f} ms"
    report("The sheet page while a fight is played out / when idle", busy / idle, 2, detail)
