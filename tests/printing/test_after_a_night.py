"""Our fillable PDF comes back with what was typed in it."""

import json
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse
from pypdf import PdfWriter
from pypdf.generic import NameObject, TextStringObject

from characters.files.eda.dossier import CharacterBundle
from characters.files.night import ImportAnswers, typed_changes, with_fields
from characters.games import UPDATERS, file_of, read_any
from characters.marrow import printing as marrow
from characters.marrow.files.dossier import bundle_of
from characters.marrow.queries import sheet_of
from characters.models import Character, Party
from characters.operations.acting import Intent
from characters.operations.playing import undo_move
from characters.operations.table import undo_line
from characters.printing.options import Options
from characters.printing.press import pdf_queue
from characters.queries.keepsakes import journal_of
from tests.cast import BOOK, case, client_of
from tests.marrow.cast import wren
from tests.printing import samples
from tests.printing.test_fields import used_in_pdfium
from tests.web.doing import Tab
from tests.web.forms import open_page
from tests.web.test_files import look_inside

pytestmark = pytest.mark.slow

TESTS = Path(__file__).parents[1]
FIRST_RELEASE = TESTS / "cases/bjorn-fillable-1.pdf"
RELEASED = {"first": FIRST_RELEASE, "second": TESTS / "saved/2/eda-fillable.pdf"}
NIGHT = {
    "Current HP": "65 -> 48",
    "Current IP": "12/25",
    "XP since printing": "3 + 4",
    "Purse": "2 gp 5 sp",
    "Stealth fumbles": "||",
    "Prone": True,
    "Reaction spent 1": True,
    "Injury or disease": "leg wound",
    "Hand Axe count": "0",
    "Item": "dagger",
    "Count": "2",
    "Talent": "berserk",
    "Notes": "The ferryman lied.",
}


def filled(pdf, typed):
    """The PDF with these values in the first field of each label."""
    writer, left = PdfWriter(clone_from=BytesIO(pdf)), dict(typed)
    for widget in (a.get_object() for page in writer.pages for a in page.get("/Annots", ())):
        if (value := left.pop(widget.get("/TU"), None)) is not None:
            box = NameObject("/on" if value else "/Off")
            widget[NameObject("/V")] = box if isinstance(value, bool) else TextStringObject(value)
    assert not left
    writer.write(saved := BytesIO())
    return saved.getvalue()


def row(page, label):
    return next(li for li in page.html.select(".difference") if li.b.get_text() == label)


def key(page, label):
    return row(page, label).select_one("[name=ticked]")["value"]


@pytest.fixture
def tab(bjorn):
    return Tab(bjorn)


@pytest.fixture
def sheet(printed):
    return printed(CharacterBundle(case("bjorn")), fillable=True)


def assert_has_the_night(tab):
    sheet, build = tab.sheet, tab.build
    assert (sheet.vitals.hp, sheet.vitals.ip, sheet.xp, sheet.copper) == (48, 12, 2, 20500)
    assert (build.units["hand-axe"], build.units["dagger"], build.fumbles["stealth"]) == (0, 2, 2)
    assert {"Prone", "Leg Wound"} <= {ailment.name for ailment in sheet.ailments}
    assert (tab.record.state["reactions-spent"], "berserk" in build.talents) == (1, True)
    assert [entry.text for entry in journal_of(tab.character)] == ["The ferryman lied."]


def test_undoing_a_night_from_the_log_takes_its_notes_back_too(tab, sheet):
    look_inside(tab.client, pdf := filled(sheet, NIGHT)).press("Update")
    undo_move(tab.character, Intent(tab.character.owner), tab.character.log.get().pk)
    assert journal_of(tab.character) == ()
    look_inside(tab.client, pdf).press("Update")
    assert_has_the_night(tab)


def test_a_gms_undo_leaves_the_players_journal_be(tab, sheet, party, gm):
    look_inside(tab.client, filled(sheet, NIGHT)).press("Update")
    undo_line(party, Intent(gm), tab.character.log.get().pk)
    assert (tab.sheet.xp, len(journal_of(tab.character))) == (0, 1)


@pytest.mark.parametrize("release", ["this", *RELEASED])
def test_a_night_is_taken_once_and_undone_whole(tab, sheet, release):
    pdf = filled(sheet if release == "this" else RELEASED[release].read_bytes(), NIGHT)
    before = tab.sheet
    done = look_inside(tab.client, pdf).press("Update")
    assert_has_the_night(tab)
    assert "has been taken already" in look_inside(tab.client, pdf).text
    done.follow("Undo").press("Undo")
    assert (tab.sheet, journal_of(tab.character)) == (before, ())
    look_inside(tab.client, pdf).press("Update")
    assert_has_the_night(tab)


def test_an_untouched_pdf_has_no_changes(printed):
    pdf = printed(samples.battered(), fillable=True, cards=True, history=True)
    bundle = with_fields(read_any(pdf, BOOK), pdf)
    assert len(bundle.fields) > 50
    assert typed_changes(UPDATERS["eda"].reader(bundle, bundle), ImportAnswers()) == []


def test_what_is_typed_in_chromes_reader_comes_in(tab, sheet):
    pdf = used_in_pdfium(sheet, {"Current HP": "48", "Prone": "", "Notes": "Żółć"})
    look_inside(tab.client, pdf).press("Update")
    assert (tab.sheet.vitals.hp, tab.sheet.ailments[0].name) == (48, "Prone")
    assert journal_of(tab.character)[0].text == "Żółć"


def test_what_happened_on_the_site_since_printing_still_counts(tab, sheet):
    tab.propose("night").press("Record", hp=60, coin="4", xp=1)
    typed = {"Current HP": "55", "Purse": "10 sp", "XP since printing": "5"}
    look_inside(tab.client, filled(sheet, typed)).press("Update")
    assert (tab.sheet.vitals.hp, tab.sheet.copper, tab.sheet.xp) == (50, 1400, 6)


def test_a_second_night_in_the_same_pdf_adds_only_what_is_new(tab, sheet):
    first = filled(sheet, {"Current HP": "55", "XP since printing": "5", "Notes": "One."})
    second = filled(
        first, {"Current HP": "55 -> 61", "XP since printing": "5+3", "Notes": "One. Two."}
    )
    for pdf in (first, second):
        look_inside(tab.client, pdf).press("Update")
    assert (tab.sheet.vitals.hp, tab.sheet.xp) == (61, 8)
    assert [entry.text for entry in journal_of(tab.character)] == ["One.", "Two."]
    older = look_inside(tab.client, first)
    assert "may be an older copy" in older.text
    assert not older.html.select("[name=ticked][checked]")


def test_a_fresh_copy_of_the_pdf_can_count_as_another_night(tab, sheet):
    pdf = filled(sheet, {"XP since printing": "5"})
    look_inside(tab.client, pdf).press("Update")
    page = look_inside(tab.client, pdf)
    open_page(tab.client, page.path + page.html.select_one("[href*=afresh]")["href"]).press(
        "Update"
    )
    assert tab.sheet.xp == 10
    assert "has been taken already" in look_inside(tab.client, pdf).text


def test_a_field_that_cannot_be_read_is_corrected_or_kept_in_the_journal(tab, sheet):
    pdf = filled(sheet, {"Current HP": "lots", "Injury or disease": "sore toe", "Purse": "+5"})
    page = look_inside(tab.client, pdf)
    assert "Type a whole number" in row(page, "Current HP").get_text()
    hp = key(page, "Current HP")
    refused = tab.refuses(page, "Update", ticked=[hp], **{hp: "4o"})
    assert "Current HP: Type a whole number" in refused.text_of("[role=alert]")
    assert refused.form("Update")[1][hp] == "4o"
    refused.press("Update", **{hp: "40"})
    assert (tab.sheet.vitals.hp, tab.sheet.copper) == (40, 1600)
    assert journal_of(tab.character)[0].text == "Left out:\nInjury or disease: sore toe\nPurse: +5"
    look_inside(tab.client, pdf).press("Update")
    assert (tab.sheet.vitals.hp, tab.sheet.copper) == (40, 2100)


def test_a_pdf_makes_a_character_that_is_not_here_with_its_changes(player, sheet):
    pdf = filled(sheet, NIGHT)
    look_inside(player, pdf).press("Import")
    assert_has_the_night(Tab(Character.objects.get()))
    assert "has been taken already" in look_inside(player, pdf).text


@pytest.mark.parametrize("own_awards", [True, False])
def test_a_partys_rules_on_awards_hold(tab, party, gm, sheet, own_awards):
    Party.objects.update(own_awards=own_awards)
    typed = {"Current HP": "50", "XP since printing": "5", "Item": "dagger", "Hand Axe count": "0"}
    page = look_inside(tab.client, filled(sheet, typed))
    if not own_awards:
        assert "the GM records XP" in row(page, "XP since printing").get_text()
        tab.refuses(page, "Update", ticked=[key(page, "Item"), key(page, "Hand Axe count")])
    page.press("Update")
    assert (tab.sheet.vitals.hp, tab.sheet.xp) == (50, 5 * own_awards)
    assert tab.build.units["dagger"] == own_awards
    review = open_page(client_of(gm), reverse("party_review", args=[party.pk]))
    assert ("Self-awarded XP" in review.text) == own_awards


@pytest.mark.parametrize("saved", [None, TESTS / "saved/2/marrow-fillable.pdf"])
def test_marrows_gauges_and_notes_come_back(player, owner, saved):
    character = wren(owner)
    before = sheet_of(character)
    job = marrow.document(bundle_of(character), Options(fillable=True), with_file=True).job
    typed = {"Current HP": "-4", "Luck 1": True, "Notes": "Owes the miller"}
    pdf = saved.read_bytes() if saved else pdf_queue.print(job).content
    done = look_inside(player, filled(pdf, typed)).press("Update")
    now = sheet_of(character)
    assert (now.gauges["hp"].lost, now.gauges["luck"].lost) == (4, 1)
    assert now.story.endswith("Owes the miller")
    done.follow("Undo").press("Undo")
    assert sheet_of(character) == before


def test_the_commands_apply_what_was_typed_and_report_it(sheet, tmp_path):
    path = tmp_path / "bjorn.pdf"
    path.write_bytes(filled(sheet, {"XP since printing": "12", "Current HP": "lots"}))
    call_command("validate", path, "--json", stdout=(out := StringIO()), stderr=(err := StringIO()))
    assert json.loads(out.getvalue())["sheet"]["xp"]["earned"] == 12
    assert 'Current HP, "lots", is left out. Type a whole number' in err.getvalue()
    call_command("plan", path, "berserk", stdout=(out := StringIO()), stderr=(err := StringIO()))
    assert "12 in hand" in out.getvalue()
    assert "XP since printing: Earned 12 XP." in err.getvalue()


@pytest.mark.parametrize(
    "odd", ["", "\0<b>\u202e", "-" + "9" * 19, "9" * 9 + " x", "x " * 9000], ids=range(5)
)
def test_an_odd_correction_in_every_field_is_judged_and_leaves_a_legal_character(tab, odd):
    page = look_inside(tab.client, filled(FIRST_RELEASE.read_bytes(), NIGHT))
    odds = {box["name"]: odd for box in page.html.select(".difference [aria-labelledby]")}
    judged = page.press("Preview", **odds)
    sound = [
        li.input["value"] for li in judged.html.select(".difference") if not li.select(".notice")
    ]
    assert "Updated Bjorn" in judged.press("Update", ticked=sound).text
    assert tab.sheet.faults == []
    assert not read_any(file_of(Character.objects.get())[1], BOOK).problems
