"""`eda fight`, and the fight file."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from characters.files.eda.fights import read_fight, replay
from tests.cast import BOOK, CASES

WOLVES = Path(__file__).parents[2] / "docs" / "examples" / "wolves.json"
EXPECTED = sorted((CASES / "fights").glob("*.expected.json"))
BRUTE = json.loads((CASES / "fights" / "bjorn-and-the-brute.json").read_text())

pytestmark = pytest.mark.slow


@pytest.fixture
def changed(tmp_path):
    def write(**keys):
        (path := tmp_path / "fight.json").write_text(json.dumps(BRUTE | keys))
        return path

    return write


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda path: path.name.split(".")[0])
def test_a_worked_fight_comes_out_as_expected(expected, capsys):
    call_command("fight", str(expected).replace(".expected", ""), "--json")
    answer, least = json.loads(capsys.readouterr().out), json.loads(expected.read_text())
    assert answer["problems"] == least["problems"]
    for who, figures in least["combatants"].items():
        assert {key: answer["combatants"][who][key] for key in figures} == figures


def test_the_books_fight_against_the_wolves(capsys):
    replayed = replay(read_fight(WOLVES.read_bytes(), BOOK))
    hits = [m.report for step in replayed.steps for _, m in step.moves if m.report.kind == "hit"]
    # Astrid's first shot deals 12 and not the book's 8, as advantage swaps her 15 to 51.
    assert [hit.through for hit in hits] == [8, 0, 0, 0, 12, 10, 11, 8, 0, 10]
    assert [who.hp for who in replayed.combat.combatants.values()] == [65, 50, 70, 0, 0, 0]
    call_command("fight", WOLVES)
    assert "Bjorn: Long Sword on Gray Wolf 1 → 8 damage to Gray Wolf 1" in capsys.readouterr().out


def test_a_refused_step_is_a_problem_and_changes_nothing(changed, capsys):
    steps = [BRUTE["steps"][0], BRUTE["steps"][1] | {"at": ["z"]}, BRUTE["steps"][1] | {"dice": []}]
    with pytest.raises(SystemExit, match="1"):
        call_command("fight", changed(steps=steps), "--json")
    answer = json.loads(capsys.readouterr().out)
    assert [problem["step"] for problem in answer["problems"]] == [1, 2]
    assert (answer["combatants"]["a"]["ap"], answer["combatants"]["x"]["hp"]) == (2, 40)


def test_hits_that_nobody_takes_do_not_pile_up(changed):
    volley = {"do": "attack", "who": "x", "at": ["a"], "dice": [45] * 40, "anyway": True}
    enemies = {"x": BRUTE["enemies"]["x"] | {"count": 40}}
    path = changed(enemies=enemies, steps=[volley | {"second": False}] * 6, landing="nod")
    replayed = replay(read_fight(path.read_bytes(), BOOK))
    assert (len(replayed.combat.hits), [each["step"] for each in replayed.problems]) == (200, [5])


def test_an_id_with_a_count_stands_for_its_group(changed, capsys):
    steps = [{"do": "attack", "who": "x", "with": "club", "at": ["a"], "dice": [45, 45]}]
    with suppress(SystemExit):
        enemies = {"x": BRUTE["enemies"]["x"] | {"count": 2}}
        call_command("fight", changed(enemies=enemies, steps=steps), "--json")
    assert json.loads(capsys.readouterr().out)["combatants"]["a"]["hp"] == 65 - 10 - 12


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"format": "eda-character"}, 'not an "eda-fight" file'),
        ({"steps": [{"do": "atack"}]}, r'At steps\[0\].do: .* Did you mean "attack"'),
        ({"steps": [{"do": "turn", "dice": [101]}]}, "100 or less"),
        ({"enemies": {"x": {"name": "Brute"}}}, 'At enemies.x: "hp" is missing'),
        (
            {"enemies": {"x": {"name": "B", "hp": 4, "attributes": {"dex": 5}}}},
            'no attribute "dex"',
        ),
        ({"enemies": {"a": {"name": "Brute", "hp": 4}}}, 'Two combatants have the id "a"'),
        ({"characters": {"a": "bjorn.json"}}, "At characters.a: this should be a whole character"),
        ({"characters": [1]}, "At characters: this should be an object"),
    ],
)
def test_a_bad_file_is_told_where_and_why(changed, keys, told):
    with pytest.raises(CommandError, match=told) as refusal:
        call_command("fight", changed(**keys))
    assert refusal.value.returncode == 2
