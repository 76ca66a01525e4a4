import json

import pytest
from django.core.management import CommandError, call_command

from tests.cast import CASES

BJORN = CASES / "bjorn.json"


def test_the_steps_are_history_entries_that_validate(capsys, tmp_path):
    call_command("plan", BJORN, "Siren’s Call", "SHIELD WALL", "disguise-mastery", "--json")
    route = json.loads(capsys.readouterr().out)
    assert {step["do"] for step in route["steps"]} == {"learn", "unlock"}
    file = json.loads(BJORN.read_text())
    file["history"] += [{"do": "award", "xp": route["xp"]}, *route["steps"]]
    (path := tmp_path / "grown.json").write_text(json.dumps(file))
    call_command("validate", path)
    capsys.readouterr()
    call_command("plan", path, "sirens-call", "shield-wall", "disguise-mastery", "--json")
    assert json.loads(capsys.readouterr().out) == {"xp": 0, "steps": []}


def test_a_route_reads_as_a_list_with_its_total(capsys):
    call_command("plan", BJORN, "durable")
    *_, goal, total = capsys.readouterr().out.splitlines()
    assert goal.split() == ["15", "XP", "Durable", "Your", "goal"]
    assert total == "  45 XP  in all: 0 in hand, 45 still needed"


@pytest.mark.parametrize(
    ("file", "goal", "status", "message"),
    [
        (BJORN, "Durible", 1, "Durible: There is no talent .* Did you mean Durable?"),
        (CASES / "refused-closed-heritage.json", "Fate's Embrace", 1, "Only for the Wanderer"),
        (CASES / "missing.json", "durable", 2, "cannot be opened"),
    ],
)
def test_without_a_route_it_fails_with_the_reason(capsys, file, goal, status, message):
    with pytest.raises(CommandError, match=message) as failure:
        call_command("plan", file, goal, "--json")
    assert failure.value.returncode == status
    assert capsys.readouterr().out == ""
