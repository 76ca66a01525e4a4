"""At ten times the log or the history, a roll, an undo and a page take at most twice as long."""

import re
from contextlib import ExitStack
from itertools import pairwise
from uuid import uuid4

import pytest
from django.db import transaction

from characters.engine.play.tending import change_pool
from characters.engine.table import rounds
from characters.models import Action, LogLine, StateChange
from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from characters.operations.playing import play, undo_move
from tests import cast
from tests.benchmarks.community import TALENTS, adventurer, inside, session_of
from tests.benchmarks.devices import Device, Player
from tests.benchmarks.measuring import Samples
from tests.parties.table import bring
from tests.servers import Host
from tests.table.running import Gm, rolls

ROUNDS = 9
SIZES = {
    "lines of log": [(lines, 100) for lines in (500, 5000, 50_000)],
    # A history holds at most 20,000 entries.
    "history entries": [(500, entries) for entries in (190, 1900, 19_000)],
}
LINES_TO_A_BLOCK = 100


def change_hp(character, amount):
    return play(character, Intent(character.owner), lambda r: change_pool(r, "hp", amount))


def copy_lines(originals, count):
    """Write so many more lines like these, with their actions, undos and state changes."""
    changes = {line: list(line.action.state_changes.all()) for line in originals}
    actions, lines, states = [], [], []

    def new_action(line):
        actions.append(Action(character_id=line.character_id, party_id=line.party_id, key=uuid4()))
        return actions[-1]

    for original in originals * (count // len(originals)):
        line = LogLine(**{f.attname: getattr(original, f.attname) for f in LogLine._meta.fields})
        line.pk, line.action = None, new_action(line)
        line.undone_in = new_action(line) if line.undone_at else None
        lines.append(line)
        states += [
            StateChange(
                character_id=c.character_id, action=line.action, counter=c.counter, amount=c.amount
            )
            for c in changes[original]
        ]
    for model, rows in (Action, actions), (LogLine, lines), (StateChange, states):
        model.objects.bulk_create(rows)


@transaction.atomic
def seat_veteran(lines, entries):
    """One character has made the whole log, of rolls, wounds and healing. A fight is on."""
    gm = cast.guest()
    party = found_party(Intent(gm), "Veterans", "GM")
    veteran, _ = (
        bring(party, cast.stored(cast.guest(), adventurer(seed, TALENTS, entries)))
        for seed in range(2)
    )
    originals = [change_hp(veteran, amount) for amount in (-3, -4, 5, 9)]
    originals += [rolls(veteran, "skill:stealth", thrown) for thrown in (12, 35, 57, 90)]
    originals += [undo_move(veteran, Intent(veteran.owner), rolls(veteran, "initiative", 97).pk)]
    for block in range(lines // LINES_TO_A_BLOCK):
        copy_lines(originals, LINES_TO_A_BLOCK - 1)
        # A real move keeps the checkpoints, as each of the copied ones would have.
        change_hp(veteran, 1 if block % 2 else -1)
    change_hp(veteran, -2)
    greta = Gm(party, gm)
    greta.wolves(3)
    greta.call(rounds.start)
    wounds = veteran.log.filter(report__shifts__0__amount=-3).order_by("pk")[:ROUNDS]
    return {
        "gm": session_of(gm),
        "party": party.pk,
        "player": {"session": session_of(veteran.owner), "character": veteran.pk},
        "wounds": [line.pk for line in wounds],
    }


class Evening:
    def __init__(self, server, gm, party, player, wounds):
        self.samples, self.wounds = Samples(server), wounds
        self.gm, self.player = Device(server, gm), Player(server, **player)
        self.table = f"/parties/{party}/table/"

    def last_line(self, page=None):
        page = page or self.player.look("play/")
        return re.search(rb'form="undo"\s+name="line"\s+value="(\d+)"', page)[1]

    def play_a_round(self):
        time, player, stealth = self.samples.time, self.player, "play/roll/skill:stealth/"
        time("A roll", player.send, stealth, dice="45", push="on")
        time("The Play tab", player.look, "play/", "Pushing")
        time("Undoing a roll that spent IP", player.send, "play/undo/", line=self.last_line())
        time("The GM's table", self.gm.open, self.table, "Wolf 3")
        time("The GM's roll", self.gm.post, self.table + "injury/")
        line = self.last_line(self.gm.open(self.table))
        time("Undoing the GM's roll", self.gm.post, self.table + "undo/", line=line)
        time("A fumble", player.send, stealth, dice="00")
        time("The Play tab after a fumble", player.look, "play/", "Fumble")
        time("Undoing a fumble", player.send, "play/undo/", line=self.last_line())
        time("The party's log", self.gm.open, self.table + "log/", "Older")
        time("The party's log of fumbles", self.gm.open, self.table + "log/?only=fumbles")
        time("The character's log", player.look, "play/log/", "Older")
        time("Undoing one of the first wounds", player.send, "play/undo/", line=self.wounds.pop())


@pytest.mark.parametrize("what", SIZES)
def test_ten_times_as_much(tmp_path, report, what):
    evenings = {}
    with ExitStack() as servers:
        for lines, entries in SIZES[what]:
            host = Host(tmp_path / f"{lines}-{entries}")
            seated = inside(host, seat_veteran, lines, entries)
            size = lines if what == "lines of log" else entries
            evenings[size] = Evening(servers.enter_context(host.serve()), **seated)
        for _ in range(ROUNDS):
            for evening in evenings.values():
                evening.play_a_round()
    sizes = " / ".join(f"{size:,}" for size in evenings)
    for kind in evening.samples.kinds:
        costs = [evening.samples.cpu(kind) for evening in evenings.values()]
        worst = max(more / fewer for fewer, more in pairwise(costs))
        times = " / ".join(f"{cost:.1f}" for cost in costs)
        report(f"{kind}, at ten times the {what}", worst, 2, f"CPU {times} ms with {sizes}")
