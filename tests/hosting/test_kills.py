import os
import random
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from threading import Event

from tests.hosting.table import Player
from tests.servers import ROOT, Server

KILLS = 50
WRITERS = 4


@contextmanager
def restarting(host):
    """Gives a function that serves for the length of a block, and then kills the server."""
    options = host.process_options() | {"cwd": ROOT, "stdin": subprocess.PIPE}
    command = [sys.executable, "-m", "tests.hosting.restarter", "serve", "--no-browser", "--port=0"]
    log = host.folder / "server.log"

    @contextmanager
    def serve():
        log.write_text("")
        process.stdin.write(b"\n")
        process.stdin.flush()
        server = Server(process, log)
        try:
            server.wait_until_ready()
            yield server
        finally:
            os.kill(int(re.search(r"^\d+$", server.output, re.MULTILINE)[0]), signal.SIGKILL)

    with (
        log.open("a") as output,
        subprocess.Popen(command, stdout=output, stderr=output, **options) as process,
    ):
        yield serve


def test_a_killed_server_keeps_every_acknowledged_change_and_no_half_of_one(host):
    player, dice = Player(host), random.Random(8)
    xp, _ = player.stored()
    acknowledged, unanswered = set(), set()

    def send(server, note):
        return player.send(server, "night", note, xp=1, coin="1 cp", seen_hp=0).status

    def write(server, name, writing):
        for count in range(1000):
            note = f"{name}.{count}"
            try:
                assert send(server, note) == 302
            except (OSError, HTTPException):
                unanswered.add(note)
                return
            acknowledged.add(note)
            writing.set()

    def whole(notes):
        """A night is two actions: its entries, and its line of the log, which has none."""
        return [[]] * len(notes) + sorted([[note, "award"], [note, "coin"]] for note in notes)

    with restarting(host) as serve, ThreadPoolExecutor(WRITERS) as pool:
        for life in range(KILLS):
            writing = Event()
            with serve() as server:
                writers = [
                    pool.submit(write, server, f"{life}.{n}", writing) for n in range(WRITERS)
                ]
                assert writing.wait(60)
                time.sleep(dice.uniform(0, 0.05))
            for writer in writers:
                writer.result()

        _, actions = player.stored()
        saved = {note for entries in actions for note, _ in entries}
        assert sorted(actions) == whole(saved)
        assert acknowledged <= saved <= acknowledged | unanswered

        # Whoever got no answer sends the form again, and it counts once.
        with serve() as server:
            assert {send(server, note) for note in unanswered} == {302}

    assert len(unanswered) == KILLS * WRITERS
    left, actions = player.stored()
    assert sorted(actions) == whole(acknowledged | unanswered)
    assert left == xp + len(acknowledged | unanswered)
