import json

import pytest

from tests.cast import CASES
from tests.servers import Host

NAMES = sorted(path.name.removesuffix(".expected.json") for path in CASES.glob("*.expected.json"))


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    """What one run of the real command says of every case."""
    host = Host(tmp_path_factory.mktemp("cases"))
    done = host.run("validate", "--json", *(str(CASES / f"{name}.json") for name in NAMES))
    assert done.returncode == 1, done.stderr
    assert not host.data.exists()
    return dict(zip(NAMES, map(json.loads, done.stdout.splitlines()), strict=True))


@pytest.mark.parametrize("name", NAMES)
def test_a_case_gives_its_expected_verdict_and_sheet(verdicts, name):
    expected, verdict = json.loads((CASES / f"{name}.expected.json").read_text()), verdicts[name]
    assert verdict["legal"] == expected["legal"]
    found = [{"entry": p["entry"], "rule": p["rule"]} for p in verdict["problems"]]
    assert found == expected["problems"]
    for key, value in expected.get("sheet", {}).items():
        if key == "attacks":
            assert [line for line in value if line not in verdict["sheet"][key]] == []
        else:
            assert verdict["sheet"][key] == value, key


def test_a_legal_file_prints_its_sheet_and_exits_0(host):
    done = host.run("validate", str(CASES / "bjorn.json"))
    assert done.returncode == 0
    assert "STR 70, AGI 65" in done.stdout
    assert "Speed 6 m," in done.stdout
    assert "Hand Axe (One-Handed) 70/35, damage 6 + DoS, critical 13" in done.stdout


def test_faults_are_printed_with_their_entries_and_an_unreadable_file_exits_2(host):
    done = host.run("validate", "missing.json", str(CASES / "refused-pyramid.json"))
    assert done.returncode == 2
    assert "history[10], Learned Durable: Needs a second tier 2 talent" in done.stdout
    assert done.stderr == "missing.json: It cannot be opened: No such file or directory.\n"


def test_an_unreadable_file_keeps_its_line_among_the_others(host):
    done = host.run("validate", "--json", str(CASES), str(CASES / "bjorn.json"))
    first, second = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2
    assert (first["legal"], first["sheet"], second["legal"]) == (False, None, True)
    assert [(p["entry"], p["rule"]) for p in first["problems"]] == [(None, "unreadable")]
