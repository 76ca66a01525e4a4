import json
from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from PIL import Image

from characters.files.eda.writing import write_character
from characters.files.errors import Unreadable
from tests.files.samples import authors_sheet, contents, form_with, pdf_with, picture, read


def score(bundle, skill):
    line = bundle.record.sheet.trainable[skill]
    return line.score.value, line.trained


def test_the_authors_sheet_makes_a_legal_character_that_keeps_its_mark_in_a_file():
    bundle = read(authors_sheet())
    sheet = bundle.record.sheet
    assert (bundle.problems, bundle.notices, bundle.journal) == ((), (), ())
    assert (sheet.xp_spent, sheet.vitals.hp, sheet.copper) == (18, 58, 1600)
    assert (score(bundle, "one-handed"), score(bundle, "stealth")) == ((74, True), (33, False))
    again = read(write_character(bundle))
    assert (contents(again), again.problems) == (contents(bundle), ())
    assert again.record.build.start.from_paper == len(again.record.build.entries)


@pytest.mark.parametrize(
    "fields",
    [
        {"lineage": "Clansman (lineage a)"},
        {"lineage": "a/CLANSMEN"},
        {"lineage": "Lineage A - Northern clansman"},
        {"lineage": "", "heritage_traits": "Grim Resolve"},
        {"attr_str": " ７１% ", "hp_cur": "58 / 65", "xp": "25 XP", "gold_gp": "-"},
        {"silver_sp": "15 sp", "copper_cp": "100", "gold_gp": "0"},
        {"wep_name_1": "Hand axe"},
        {"wep_name_1": "Hand Axe (1H)", "inv_item_1": "", "inv_item_2": "5 rations, hand axe"},
        {"wep_name_2": "Hand axe", "wep_mod_2": "74"},
    ],
)
def test_a_sheet_as_people_type_it_reads_like_a_clean_one(fields):
    def shown(bundle):
        sheet = bundle.record.sheet
        gear = {p.id: p.units for p in sheet.gear}
        return bundle.record.build.choices, sheet.styles, gear, sheet.copper, sheet.vitals.hp

    bundle = read(authors_sheet(**fields))
    assert (bundle.problems, shown(bundle)) == ((), shown(read(authors_sheet())))


def test_old_names_of_skills_are_todays():
    old = ("deception", "performance", "arcana", "insight")
    bundle = read(authors_sheet(xp="40", **{f"skill_{name}_trained": True for name in old}))
    assert bundle.problems == ()
    assert all(score(bundle, s)[1] for s in ("bluff", "entertain", "occult-knowledge"))


def test_a_weapon_row_gives_its_style_less_the_weapons_own_bonus():
    talents = {
        "talent_name_3": "Weapon spec (hand axe)",
        "talent_name_4": "Vanguard's lead",
        "xp": "40",
    }
    bundle = read(authors_sheet(wep_name_1="Hand axe", wep_mod_1="79", **talents))
    assert (bundle.problems, score(bundle, "one-handed")) == ((), (74, True))


def test_a_weapon_that_the_book_lacks_keeps_its_style_and_damage():
    bundle = read(authors_sheet(wep_name_2="Rapier (finesse)", wep_mod_2="32", wep_dmg_2="5"))
    rapier = next(a for a in bundle.record.sheet.attacks if a.weapon.name == "Rapier")
    assert (rapier.damage.value, score(bundle, "finesse")) == (5, (32, False))


def test_figures_that_differ_are_told():
    differing = {"speed": "7", "defense_bloody": "3", "talent_tier_2": "2"}
    weapon = {"wep_name_2": "Hand axe", "wep_mod_2": "74", "wep_dmg_2": "19"}
    bundle = read(authors_sheet(defense="0", reaction_pool="6", **differing, **weapon))
    assert bundle.problems == ()
    told = [notice.partition(":")[0] for notice in bundle.notices]
    assert told == ["Speed", "Defense while Bleeding", "Talents", "Gear"]


def test_the_journal_keeps_what_has_no_other_place():
    texts = {"conditions": "Prone\rLeft the goblin bleeding", "injuries": "Sore toe"}
    bundle = read(authors_sheet(skill_endurance_val="40", **texts))
    assert [ailment.name for ailment in bundle.record.sheet.ailments] == ["Prone"]
    journal = " ".join(entry.text for entry in bundle.journal)
    assert all(words in journal for words in ("Left the goblin", "Sore toe", "“Endurance”"))


def scan():
    Image.open(BytesIO(picture())).save(pdf := BytesIO(), "PDF")
    return pdf.getvalue()


@pytest.mark.parametrize(
    ("pdf", "words"),
    [
        (authors_sheet(attr_str="7l"), r"In the field attr_str \(STR\): “7l” is unclear"),
        (authors_sheet(wep_mod_1="high"), r"wep_mod_1 \(One-Handed\)"),
        (authors_sheet(silver_sp="1,200"), "silver_sp .*thousands"),
        (form_with({"char_name": "", "attr_str": "", "box": False}), "a blank sheet"),
        (form_with({"surname": "Ek"}), "not those of a blank Eda sheet"),
        (pdf_with(), "flattening"),
        (scan(), "a scan"),
    ],
    ids=["number", "style", "coin", "blank", "other form", "flattened", "scan"],
)
def test_a_sheet_that_cannot_be_read_says_why(pdf, words):
    with pytest.raises(Unreadable, match=words):
        read(pdf)


def test_a_command_takes_a_filled_sheet_and_names_the_field_at_fault(tmp_path):
    (path := tmp_path / "sheet.pdf").write_bytes(authors_sheet(attr_ins="35"))
    with pytest.raises(SystemExit, match="1"):
        call_command("validate", str(path), stdout=(told := StringIO()))
    assert "INS: 35 cannot be" in told.getvalue()
    path.write_bytes(authors_sheet())
    call_command("validate", str(path), "--json", stdout=(told := StringIO()))
    assert json.loads(told.getvalue())["sheet"]["xp"] == {"earned": 25, "spent": 18}
