"""Marrow's character file: reading, faults, round trips and the commands."""

import json
import re
from dataclasses import fields, replace
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.files.errors import Unreadable
from characters.files.portraits import as_portrait
from characters.games import read_any
from characters.marrow.engine.chance import random_character
from characters.marrow.files.dossier import CharacterBundle
from characters.marrow.files.layout import CharacterFile
from characters.marrow.files.writing import summary_of, write_character
from tests import cast
from tests.cast import BOOK, CASES
from tests.files.samples import picture
from tests.marrow.cast import RULES, file_of, read, reloaded, wren
from tests.web.forms import send

MANUAL = Path(__file__).parents[2] / "docs" / "marrow.md"


def test_names_may_be_written_as_the_notes_have_them():
    found = read(
        weapons="Short Sword, DAGGER",
        talents=["Marrow (Arcana)", "Knowledge :  Old  Law"],
        reactions=["Persue"],
        level="Base",
        stats={"Luck": "3"},
    )
    choices = found.sheet.build.choices
    assert (found.problems, choices.weapons) == ((), ("shortsword", "dagger"))
    assert (choices.talents, choices.reactions) == (("marrow", "knowledge: Old Law"), ("pursue",))


FAULTY = [
    ({"stats": {"force": 4}}, "creation", "1 stat point too many"),
    ({"stats": {"force": 6, "body": 1, "speed": 2}}, "cap", "Force is 6"),
    ({"stats": {"force": 5, "feel": 0}}, "creation", "Feel is 0"),
    ({"stats": {"luck": 5}}, "creation", "Luck cannot be bought"),
    ({"stats": {"sped": 1}}, "unknown", "Did you mean Speed?"),
    ({"weapons": ["dagger", "katanna"]}, "unknown", "Did you mean Katana?"),
    ({"weapons": ["dagger", ":"]}, "unknown", "There is no weapon"),
    ({"weapons": ["dagger", "Dagger"]}, "duplicate", "chosen twice"),
    ({"carried": ["war-bow", "greathammer"]}, "creation", "only one can be carried"),
    ({"talents": ["tactics", "focus"]}, "unknown", 'no talent "focus"'),
    ({"talents": ["tactics", "breach"]}, "creation", "needs a speciality"),
    ({"talents": ["tactics", "marrow: bones"]}, "creation", "takes no speciality"),
    ({"talents": ["breach: Keys", "breach: keys"]}, "duplicate", "chosen twice"),
    ({"abilities": ["lucky"]}, "creation", "base character has no abilities"),
    ({"reactions": ["help"]}, "duplicate", "Everyone knows Help"),
    ({"incantations": ["exert"]}, "creation", "1 reactive action or incantation too many"),
    ({"reactions": []}, "creation", "Choose 1 more"),
    ({"profession": ""}, "creation", "no profession"),
    ({"name": ""}, "creation", "no name"),
    ({"state": {"hp-los": 3}}, "unknown", '"hp-lost"'),
    ({"case": "wren-higher", "abilities": ["rapid", "wallrunning"]}, "prerequisite", "Speed 5"),
]


@pytest.mark.parametrize(("changes", "rule", "told"), FAULTY)
def test_a_broken_rule_is_named_and_the_character_still_opens(owner, player, changes, rule, told):
    (problem,) = read(**changes).problems
    assert (problem.rule, problem.entry) == (rule, None)
    assert told in problem.message
    at = f"/characters/{wren(owner, **changes).pk}/"
    steps = (f"marrow/steps/{step}/" for step in ("stats", "weapons", "talents", "actions"))
    assert {player.get(at + page).status_code for page in ("", *steps)} == {200}


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"version": 2}, "from a later release"),
        ({"level": "epic"}, "At level"),
        ({"stats": {"force": "many"}}, "At stats.force: this should be a whole number"),
        ({"stats": {"Force": 1}}, "given twice"),
        ({"wepons": []}, 'Did you mean "weapons"?'),
        ({"state": {"hp-lost": -5}}, "0 or more"),
        ({"portrait": "a face"}, "At portrait"),
    ],
)
def test_a_broken_file_is_refused_with_the_place(changes, told):
    with pytest.raises(Unreadable, match=re.escape(told)):
        read(**changes)


def test_whatever_is_written_is_read_back_whole():
    for seed in range(30):
        sheet = random_character(RULES, ("base", "higher")[seed % 2], Random(seed))
        build = sheet.build.but(carried=(None, (), ("whip",))[seed % 3])
        sheet = replace(sheet, build=build, story='Två\n"lines"', counters={"hp-lost": seed + 1})
        written = write_character(CharacterBundle(sheet, is_draft=seed < 3, retired=seed > 27))
        found = read_any(written, BOOK)
        assert (found.problems, summary_of(found.sheet)) == ((), summary_of(sheet))
        assert write_character(found) == written


def test_an_archive_of_both_games_comes_back_for_another_player(owner, player, bjorn, stranger):
    dossier = replace(read(state={"luck-spent": 1}), portrait=as_portrait(picture()))
    original = wren(owner, **json.loads(write_character(dossier)))
    archive = player.get("/export/").getvalue()
    assert ZipFile(BytesIO(archive)).namelist() == ["Bjorn.eda.json", "Wren.marrow.json"]
    upload = {"once": "1", "file": SimpleUploadedFile("all.zip", archive)}
    preview = send(cast.client_of(stranger), "/import/", upload)
    assert "Thief Base level Marrow" in preview.text
    assert "Imported 2 characters" in preview.press("Import").text
    twin = stranger.characters.get(name="Wren")
    assert reloaded(twin) == reloaded(original)
    assert twin.portrait.jpeg


@pytest.mark.slow
def test_the_commands_take_a_marrow_file_and_its_pdf(host, tmp_path):
    faulty, pdf = tmp_path / "faulty.json", tmp_path / "wren.pdf"
    faulty.write_bytes(file_of(abilities=["lucky"]))
    printed = host.run("pdf", str(CASES / "marrow-wren-higher.json"), "-o", str(pdf))
    assert "1 page." in printed.stdout, printed.stderr
    checked = host.run("validate", str(pdf), str(faulty))
    assert checked.returncode == 1
    assert "HP 120/120, Armor 10/10, AP 12/12, Luck 3/3" in checked.stdout
    assert "Dagger 4d20 at DC 10, 3 AP, Wounding (1)" in checked.stdout
    assert "A base character has no abilities. [creation]" in checked.stdout
    planned = host.run("plan", str(faulty), "durable")
    assert (planned.returncode, "is a Marrow character" in planned.stderr) == (2, True)


def test_a_marrow_file_is_judged_beside_edas_and_a_broken_one_exits_2(host, tmp_path):
    (broken := tmp_path / "broken.json").write_bytes(file_of(level="epic"))
    files = (CASES / "marrow-wren.json", CASES / "bjorn.json", broken)
    done = host.run("validate", "--json", *map(str, files))
    wrens, bjorns, none = (json.loads(line)["sheet"] for line in done.stdout.splitlines())
    assert (done.returncode, wrens["armor"], bjorns["name"], none) == (2, 7, "Bjorn", None)


def test_the_manual_describes_every_key_and_its_example_is_legal():
    text = MANUAL.read_text(encoding="utf-8")
    names = [*(key.name for key in fields(CharacterFile)), *summary_of(read().sheet)]
    assert [name for name in names if f"`{name}`" not in text] == []
    assert read_any(re.search(r"```json(.*?)```", text, re.DOTALL)[1].encode(), BOOK).problems == ()
