"""Homebrew that the first release stored opens whole, with its copies read as replacements.

The files in first-release/ were written by that release. Its GM copied and hid Endurance Training
(as +3 HP), Survival (on INS), the Dagger (damage 9), Tribal Ferocity (as tier 2) and the Pike (as
"Long Pike"). Old has the book's Endurance Training, New the copy and a copied Dagger, and Both has
both talents. Gone is like New, and has left the party.
"""

import json
from dataclasses import replace
from pathlib import Path

from characters.engine.advancement import quote
from characters.engine.entries import Award, Learn, Undo
from characters.engine.homebrew import rules_change
from characters.files.eda.homebrew import read_pack
from characters.files.eda.reading import read_character
from rules.homebrew import Pack, kind_of
from tests import cast
from tests.cast import BOOK
from tests.homebrew.brews import UNBOUGHT
from tests.hosting.hosts import python, succeed

FILES = Path(__file__).parent / "first-release"
REPORT = """
import json
from characters.models import Character, EdaCharacter
from characters.queries.records import record_of
from rules import models
sheets = {c.name: record_of(c).sheet for c in Character.objects.select_related("eda")}
print(json.dumps({
    "sheets": {
        name: [
            sheet.vitals.max_hp.value, sheet.xp, sheet.copper,
            [line.score.value for line in sheet.skills.values() if line.skill.name == "Survival"],
            [p.item.damage for p in sheet.gear if p.id == "dagger" and p.equipped],
            [fault.message for fault in sheet.faults],
        ]
        for name, sheet in sheets.items()
    },
    "hidden": models.Pack.objects.exclude(slug="book").get().hidden,
    "versions": list(models.Pack.objects.values_list("version", flat=True)),
    "talents": sorted(models.Talent.objects.exclude(pack="book").values_list("slug", "cost")),
    "carried": EdaCharacter.objects.get(character__name="Gone").homebrew["talents"][0]["cost"],
}))
"""


def test_a_backup_is_restored_with_one_of_each_entry(host):
    succeed(host.run("restore", FILES / "site.sqlite3.gz"))
    report = json.loads(python(host, REPORT))
    assert report == {
        "sheets": {
            "Old": [68, 25, 1600, [40], [], []],
            "New": [68, 25, 100, [40], [9], []],
            "Both": [68, 20, 1600, [40], [], ["Endurance Training is taken twice."]],
            "Gone": [68, 25, 100, [65], [9], []],
            "Maren": [53, 30, 0, [65], [], []],
        },
        "hidden": ["item:pike"],
        "versions": [2, 2],
        "talents": [["endurance-training", "passive"], ["tribal-ferocity", "passive"]],
        "carried": "passive",
    }
    assert json.loads(python(host, REPORT)) == report


def test_a_pack_file_has_replacements_where_the_names_agree():
    pack = read_pack((FILES / "pack.json").read_bytes(), BOOK).pack
    replacing = {r.name for r in pack.homebrew.rules if r.slug in getattr(BOOK, f"{kind_of(r)}s")}
    assert replacing == {"Endurance Training", "Survival", "Dagger", "Tribal Ferocity"}
    assert (len(pack.homebrew.rules), pack.hidden) == (5, {"item:pike"})


def test_a_character_file_opens_whole_and_cannot_buy_the_books_talent_too():
    dossier = read_character((FILES / "gone.json").read_bytes(), BOOK)
    sheet = dossier.record.sheet
    assert (dossier.problems, sheet.vitals.max_hp.value, sheet.copper) == ((), 68, 100)
    assert [p.item.damage for p in sheet.gear if p.id == "dagger" and p.equipped] == [9]
    assert not quote(dossier.record.build, Learn(talent="endurance-training")).allowed


def test_whoever_paid_twice_is_told_and_can_have_the_xp_back():
    dossier = read_character((FILES / "both.json").read_bytes(), BOOK)
    (fault,) = dossier.record.sheet.faults
    sheet = cast.grown(dossier.record, Undo(entries=(fault.entry,))).sheet
    assert (sheet.vitals.max_hp.value, sheet.xp, sheet.faults) == (68, 25, [])


def test_of_two_talents_that_share_a_name_only_one_is_sold():
    pack = Pack().with_rules(replace(UNBOUGHT, pack="p", name="Endurance Training"))
    bjorn = rules_change(cast.case("bjorn"), BOOK, pack).after
    bjorn = cast.grown(bjorn, Award(xp=10), Learn(talent="unbought"))
    (reason,) = quote(bjorn.build, Learn(talent="endurance-training")).reasons
    assert reason.message == "You already have another version of Endurance Training."
