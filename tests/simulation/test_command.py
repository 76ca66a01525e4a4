"""`eda simulate`."""

import json

import pytest
from django.core.management import CommandError, call_command

from tests.combat.test_files import BRUTE, WOLVES

pytestmark = pytest.mark.slow


def test_one_seed_gives_one_answer_in_any_process(host, capsys):
    arguments = ("simulate", str(WOLVES), "--runs", "10", "--seed", "4", "--json")
    call_command(*arguments)
    answer = json.loads(capsys.readouterr().out)
    assert json.loads(host.run(*arguments).stdout) == answer
    assert answer["runs"] == 10
    assert 0 <= answer["someone_drops"] < answer["wins"] <= 1 < answer["rounds"]


def test_it_tells_the_odds_and_how_they_were_played(capsys):
    call_command("simulate", WOLVES, "--runs", "2")
    told = capsys.readouterr().out
    assert "Won: 100 in 100, give or take 66" in told
    assert "  Astrid: " in told
    assert "gangs up" in told
    assert "Enemies use no Reactions" in told


@pytest.mark.parametrize(
    ("keys", "runs", "message"),
    [
        ({}, "0", "--runs must be"),
        ({"enemies": {}}, "5", "No enemy"),
        ({"version": 9}, "5", "f.json"),
    ],
)
def test_what_cannot_be_played_is_refused(tmp_path, keys, runs, message):
    (path := tmp_path / "f.json").write_text(json.dumps(BRUTE | keys))
    with pytest.raises(CommandError, match=message) as refusal:
        call_command("simulate", path, "--runs", runs)
    assert refusal.value.returncode == 2
