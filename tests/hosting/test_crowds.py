from collections import Counter
from functools import partial

from tests.hosting.table import Player
from tests.racing import at_once

CLIENTS = 20
ATTRIBUTES = ["agi", "log", "ins", "cha", "con"]


def in_a_crowd(act):
    return at_once(*(partial(act, number) for number in range(CLIENTS)))


def test_twenty_clients_on_two_processes_spend_each_xp_once(host):
    player = Player(host)
    xp, _ = player.stored()

    def buy(number):
        server, statuses = servers[number % 2], {}
        for attribute in ATTRIBUTES:
            note = f"{attribute} {number}"
            statuses[note] = player.send(
                server, "raise", note, attribute=attribute, points=1
            ).status
        return statuses

    with host.serve() as first, host.serve() as second:
        servers = first, second
        # Everybody sends the same award, which pays for 30 of the 100 purchases.
        in_a_crowd(lambda n: player.send(servers[n % 2], "award", "award", xp=300 - xp))
        answers = {note: status for each in in_a_crowd(buy) for note, status in each.items()}
        assert "ERROR" not in first.output + second.output

    left, actions = player.stored()
    assert Counter(answers.values()) == {302: 30, 422: 70}
    assert left == 0
    bought = [[[note, "raise"]] for note, status in answers.items() if status == 302]
    assert sorted(actions) == sorted([[["award", "award"]], *bought])
