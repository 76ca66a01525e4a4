"""The pages that are used most, against /healthz. Every round takes one sample of each."""

from itertools import cycle

import pytest

from characters.views.step_frame import PAGES
from tests.benchmarks.community import PLAYERS, inside, store_drafts, tables_at
from tests.benchmarks.devices import Device, Player, Table
from tests.benchmarks.measuring import Samples
from tests.servers import Host

ROUNDS = 24
MOST = 50


def a_players_round(samples, player):
    samples.time("Sheet page, not in memory", player.look, "", "Skills")
    samples.time("Purchase, its preview", player.consider)
    samples.time("Purchase", player.buy)
    samples.time("Sheet page, after a change", player.look, "", "Undo")
    samples.time("Sheet page, unchanged", player.look, "", "Skills")
    samples.time("Poll of a character", player.poll_in_vain)


def a_gms_round(samples, table, player):
    samples.time("First party screen since a restart, none of the six in memory", table.look)
    player.step_hp()
    samples.time("Party screen of six, after a change", table.look)
    samples.time("Party screen of six, unchanged", table.look)
    samples.time("Poll of a party", table.poll_in_vain)
    # Here, since it reads the whole party, whose sheets would then all be in memory.
    player.step_hp()
    samples.time("Play tab, after a change", player.look, "play/", "Take a hit")
    samples.time("Poll of the Play tab", player.poll_in_vain)


def a_drafts_round(samples, draft, styles):
    """Each step is opened for the first time, and after a change."""
    for step, name in PAGES.items():
        samples.time("Step: saving a choice", draft.send, "create/style/", style=next(styles))
        samples.time(f"Step: {name}", draft.look, f"create/{step}/", "Review")


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("pages"))
    seated, drafted = (
        tables_at(host, ROUNDS + ROUNDS // PLAYERS),
        inside(host, store_drafts, ROUNDS),
    )
    with host.serve() as server:
        samples, stranger = Samples(server), Device(server)
        tables = [Table(server, **table) for table in seated]
        styles = cycle(["polearms", "one-handed", "two-handed"])
        for n in range(ROUNDS):
            samples.time_healthz(stranger)
            a_players_round(samples, tables[ROUNDS + n // PLAYERS].players[n % PLAYERS])
            a_gms_round(samples, tables[n], tables[n].players[n % PLAYERS])
            a_drafts_round(samples, Player(server, **drafted[n]), styles)
    return samples


def test_against_healthz(samples, report):
    for kind in samples.kinds:
        if kind != "`/healthz`":
            samples.report(report, kind, MOST)
