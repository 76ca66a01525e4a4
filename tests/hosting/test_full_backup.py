"""Everything goes into a backup. A new table fails here until `full_site.fill` gives it a row."""

import json

import pytest

from characters.operations.parties.sample import EPITAPH, RECAP
from tests.hosting.hosts import python, succeed

pytestmark = pytest.mark.slow


def contents(host, first=""):
    return json.loads(python(host, f"from tests.hosting.full_site import *\n{first}\nreport()"))


def test_a_site_with_some_of_everything_is_restored_whole_elsewhere(new_host, tmp_path):
    laptop, elsewhere, backup = new_host("sqlite"), new_host(), tmp_path / "eda.gz"
    before = contents(laptop, "fill()")
    assert [table for table, rows in before["tables"].items() if not rows] == []

    succeed(laptop.run("backup", backup))
    succeed(elsewhere.run("restore", backup))

    after = contents(elsewhere)
    assert after["tables"] == before["tables"]
    campaign = after["campaign"]
    assert campaign == before["campaign"]
    _, (title, text, recap) = campaign["sessions"]
    assert {"name": title, "text": text} == RECAP
    assert "The party beat Barrow wight ×2 in 3 rounds" in str(recap)
    assert {"Dagger ×2", "Silver ring"} < set(campaign["stash"])
    assert campaign["encounters"]["A toll on the old road"] == [["Bandit", 6], ["Poacher", 1]]
    assert campaign["creatures"] == [["Fen wolf", 31]]
    [(epitaph, heir, xp, bequests)] = campaign["successions"]
    assert (epitaph, xp) == (EPITAPH, 12)
    assert bequests[0].startswith(f"Left to {heir}: ")
    assert {"Wolves at the ford", "Wolf 3", "Pack mother"} < set(campaign["fight"])
