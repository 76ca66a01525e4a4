"""The talent map and the planner, on a real server.

Every round has another character, with other talents and goals, whom the server has not seen: its
first page finds nothing kept, as after a purchase.
"""

import json
import os
import time
from collections import defaultdict
from itertools import combinations
from random import Random
from statistics import median

import pytest

from characters.engine.entries import Award, Learn
from characters.engine.planning.goals import keeping
from characters.engine.planning.routes import plan
from characters.engine.record import Record
from tests import cast
from tests.hosting.hosts import python
from tests.servers import Host

ROUNDS = 41
SUMMITS = [slug for slug, talent in cast.BOOK.talents.items() if talent.tier == 4]


def adventurer(seed, goals):
    """A worked case with up to twelve more talents, chosen at random."""
    dice = Random(seed)
    record = cast.grown(cast.case(dice.choice(["bjorn", "maren", "ysolde"])), Award(xp=200))
    for _ in range(dice.randint(0, 12)):
        ready = [slug for slug, prospect in record.prospects.items() if prospect.state == "ready"]
        record = cast.grown(record, Learn(talent=dice.choice(ready)))
    sought = dice.sample([slug for slug in SUMMITS if slug not in record.build.talents], goals)
    state = record.state.after(keeping(record.state, "goal", sought))
    return Record(record.build, state, record.persona)


def store_adventurers():
    """Runs in the installation. Gives, for each round, one with no goals and two with three."""
    owner = cast.guest()
    rounds = [
        [cast.stored(owner, adventurer(3 * n + k, goals)).pk for k, goals in enumerate((0, 3, 3))]
        for n in range(ROUNDS)
    ]
    print(json.dumps([cast.client_of(owner).session.session_key, rounds]))


def milliseconds(pid, action, *arguments):
    """Of that process's CPU time. By the clock, a busy machine would flatter the slower page."""
    # What clock_getcpuclockid(3) gives on Linux, and Python does not offer.
    clock = ~pid << 3 | 2
    start = time.clock_gettime(clock)
    action(*arguments)
    return (time.clock_gettime(clock) - start) * 1000


@pytest.fixture(scope="module")
def medians(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("talents"))
    code = f"from {__name__} import store_adventurers; store_adventurers()"
    session, rounds = json.loads(python(host, code))
    times = defaultdict(list)
    with host.serve() as server:

        def get(path, text):
            reply = server.fetch(path, headers={"Cookie": f"sessionid={session}"})
            assert reply.status == 200
            assert text in reply.body

        for aimless, aiming, planning in rounds:
            for what, path, text in [
                *[("healthz", "/healthz", b"")] * 9,
                ("map", f"/characters/{aimless}/talents/", b"172 talents"),
                ("sheet", f"/characters/{aimless}/", b"Skills"),
                ("map with goals", f"/characters/{aiming}/talents/", b"See the route"),
                ("map again", f"/characters/{aiming}/talents/", b"See the route"),
                ("plan", f"/characters/{planning}/plan/", b"The cheapest route"),
            ]:
                times[what].append(milliseconds(server.process.pid, get, path, text))
    return {what: median(values) for what, values in times.items()}


def test_the_whole_map_against_healthz(medians, report):
    healthz = medians["healthz"]
    report("/healthz, ms", healthz)
    report("talent map after a change / healthz", medians["map"] / healthz, 20)
    report("the same with three tier 4 goals", medians["map with goals"] / healthz, 20)
    report("the same, opened again", medians["map again"] / healthz, 20)


def test_three_tier_4_goals_against_the_sheet(medians, report):
    sheet, build = medians["sheet"], cast.case("bjorn").build
    searches = [
        median(milliseconds(os.getpid(), plan, build, goals) for _ in range(3))
        for goals in combinations(SUMMITS, 3)
    ]
    report("sheet page, ms", sheet)
    report("slowest route to any three tier 4 goals / sheet page", max(searches) / sheet, 5)
    report("plan page with three tier 4 goals / sheet page", medians["plan"] / sheet, 5)
