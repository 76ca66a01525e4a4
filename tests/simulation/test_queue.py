"""Simulations for the site, with a real worker."""

import os
import sys
from contextlib import ExitStack, closing
from dataclasses import replace

import psutil
import pytest

from characters.engine.simulation.runs import USUAL_RUNS, simulate
from characters.engine.state import HP_LOST
from characters.simulating import queue as queues
from characters.simulating.questions import FIRST_FIGURE, OddsQuestion
from characters.simulating.queue import SimulationQueue
from tests.cast import BOOK
from tests.combat.arena import Arena, brute, hero
from tests.hosting.hosts import python
from tests.printing.test_queue import until


def question(hp=1, **more):
    return OddsQuestion(Arena(started=False, a=hero(**more), x=brute(hp=hp)).combat)


@pytest.fixture
def new_simulations(tmp_path):
    """These queues share a cache, as the web processes of one site do."""
    with ExitStack() as stack:
        folder = tmp_path / "simulated"
        yield lambda **limits: stack.enter_context(closing(SimulationQueue(folder, **limits)))


def wait(queue, asked, subject="one", done=True):
    def ready():
        forecast = queue.ask(asked, subject)
        return (forecast.is_done if done else forecast.odds) and forecast

    return until(ready)


def test_a_first_figure_sharpens_outlives_a_worker_and_reaches_every_process(new_simulations):
    one, other, asked = new_simulations(), new_simulations(), question()
    assert one.ask(asked, "one").odds is None
    assert FIRST_FIGURE <= wait(other, asked, done=False).odds.runs < USUAL_RUNS
    worker = psutil.Process(one.worker.pid)
    assert sys.platform == "win32" or worker.nice() > os.nice(0)
    worker.kill()
    forecast = wait(other, asked)
    assert (forecast.odds, forecast.percent) == (simulate(asked.combat), 100)
    assert other.worker is None


def test_a_newer_revision_takes_the_place_of_an_older_and_others_get_their_turn(new_simulations):
    queue, old, new = new_simulations(room=2), question(60), question(2)
    queue.ask(old, "one")
    queue.ask(question(70), "two")
    assert queue.ask(question(3), "three").problem == queues.BUSY
    assert wait(queue, new, done=False)
    assert [job.revision for job in list(queue._jobs)].count(old.revision) == 0
    assert not queue.ask(question(70), "two").is_done


def test_time_is_bounded_and_an_idle_worker_ends(new_simulations):
    queue = new_simulations(seconds=0, idle_seconds=0)
    assert wait(queue, question()).problem == queues.TOO_LONG
    until(lambda: queue.worker is None)


def test_a_worker_that_never_answers_is_reported(new_simulations, monkeypatch):
    monkeypatch.setattr(queues, "SILENT_SECONDS", 0.01)
    assert wait(new_simulations(), question()).problem == queues.FAILED


def test_counts_are_searched_for(new_simulations):
    doomed = Arena(started=False, a=hero(state={HP_LOST: 64}), x=brute(hp=900)).combat
    assert wait(new_simulations(), OddsQuestion(doomed, ("x",))).counts.suggested == {"deadly": 1}


def test_no_fight_starts_no_worker(new_simulations):
    queue = new_simulations()
    assert "Nobody" in queue.ask(question(state={HP_LOST: 65}), "one").problem
    assert queue.worker is None


def test_the_revision_follows_enemies_characters_settings_and_rules():
    combat = question().combat
    record = combat["a"].record
    record.build.book = replace(BOOK, spells={})
    changed = [
        question(),
        question(2),
        question(gear=("dagger",)),
        question(state={HP_LOST: 1}),
        OddsQuestion(replace(question().combat, enemies_react=True)),
        OddsQuestion(question().combat, ("x",)),
        OddsQuestion(Arena(started=False, a=record, x=brute(hp=1)).combat),
    ]
    assert len({each.revision for each in changed}) == len(changed)


@pytest.mark.slow
def test_the_revision_is_the_same_in_another_process(host):
    code = f"from {__name__} import question; print(question().revision)"
    assert python(host, code).strip() == question().revision
