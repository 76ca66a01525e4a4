"""The talent map and the planner, on a real server.

Every round has another character, with other talents and goals, whom the server has not seen: its
first page reads and works out the whole character.
"""

from functools import partial
from itertools import combinations
from random import Random
from statistics import median
from time import process_time
from timeit import repeat

import pytest

from characters.engine.entries import Award, Learn
from characters.engine.planning.goals import ranking
from characters.engine.planning.routes import plan
from characters.engine.record import Record
from tests import cast
from tests.benchmarks.community import inside, session_of
from tests.benchmarks.devices import Device
from tests.benchmarks.measuring import Samples
from tests.benchmarks.test_pages import MOST
from tests.servers import Host

ROUNDS = 41
SUMMITS = [slug for slug, talent in cast.BOOK.talents.items() if talent.tier == 4]
MAPS = (
    "Talents tab, not in memory",
    "Talents tab with three tier 4 goals, not in memory",
    "Talents tab with those goals, unchanged",
)
LIST = "A list of talents, unchanged"
COMPARISON = "Three tier 4 talents compared"
PLAN = "Plan page with three tier 4 goals"


def adventurer(seed, goals):
    """A worked case with up to twelve more talents, chosen at random."""
    dice = Random(seed)
    record = cast.grown(cast.case(dice.choice(["bjorn", "maren", "ysolde"])), Award(xp=200))
    for _ in range(dice.randint(0, 12)):
        ready = [slug for slug, status in record.talent_statuses.items() if status.state == "ready"]
        record = cast.grown(record, Learn(talent=dice.choice(ready)))
    sought = dice.sample([slug for slug in SUMMITS if slug not in record.build.talents], goals)
    state = record.state.after(ranking(record.state, "goal", sought))
    return Record(record.build, state, record.persona)


def store_adventurers():
    """Runs in the installation. Gives, for each round, one with no goals and two with three."""
    owner = cast.guest()
    rounds = [
        [cast.stored(owner, adventurer(3 * n + k, goals)).pk for k, goals in enumerate((0, 3, 3))]
        for n in range(ROUNDS)
    ]
    return session_of(owner), rounds


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("talents"))
    session, rounds = inside(host, store_adventurers)
    compared = "&".join(f"compare={slug}" for slug in SUMMITS[:3])
    with host.serve() as server:
        samples, stranger, device = Samples(server), Device(server), Device(server, session)
        for aimless, aiming, planning in rounds:
            samples.time_healthz(stranger)
            for kind, path, text in [
                (MAPS[0], f"{aimless}/talents/", "172 talents"),
                ("sheet page", f"{aimless}/", "Skills"),
                (MAPS[1], f"{aiming}/talents/", "See the route"),
                (MAPS[2], f"{aiming}/talents/", "See the route"),
                (LIST, f"{aiming}/talents/?for=attack", "Page 1 of"),
                (COMPARISON, f"{aimless}/compare/?{compared}", "The way there"),
                (PLAN, f"{planning}/plan/", "The cheapest route"),
            ]:
                samples.time(kind, device.open, f"/characters/{path}", text)
    return samples


def test_the_talent_pages_against_healthz(samples, report):
    for kind in (*MAPS, LIST, COMPARISON, PLAN):
        samples.report(report, kind, MOST)


def test_three_tier_4_goals_against_the_sheet(samples, report):
    sheet, build = samples.cpu("sheet page"), cast.case("bjorn").build
    slowest = 1000 * max(
        median(repeat(partial(plan, build, goals), timer=process_time, number=1, repeat=3))
        for goals in combinations(SUMMITS, 3)
    )
    detail = f"CPU {slowest:.1f} ms / {sheet:.1f} ms"
    report("The slowest route to any three tier 4 goals / sheet page", slowest / sheet, 5, detail)
