import json
from datetime import date, timedelta
from io import BytesIO
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from jsonschema import Draft202012Validator

from characters import importing
from characters.engine.journal import JournalText
from characters.files import archives
from characters.files.eda.dossier import bundle_of
from characters.files.limits import MOST_ARCHIVE_BYTES, MOST_ARCHIVED_FILES
from characters.models import Character, Upload
from characters.operations import acting, drafts, shelving
from characters.operations.acting import Intent
from characters.operations.journal import add_journal_entry
from characters.operations.portraits import set_portrait
from eda_site.hosting.server import LARGEST_REQUEST
from eda_site.models import User
from tests.cast import case, client_of, stored
from tests.files.samples import archive_of, contents, file_of, pdf_with, picture
from tests.web.forms import open_page, send

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book")]


@pytest.fixture
def kept(bjorn, owner):
    """Bjorn with a journal and a portrait."""
    add_journal_entry(bjorn, Intent(owner), JournalText(date=date(2031, 3, 4), text="A secret"))
    set_portrait(bjorn, Intent(owner), picture())
    return bjorn


def look_inside(client, data, name="hero.json"):
    page = open_page(client, "/").follow("Import")
    return page.press("Look inside", file=SimpleUploadedFile(name, data))


def download(page, link):
    found = next(a for a in page.html.select("a[download]") if a.get_text().startswith(link))
    return page.client.get(found["href"])


def everything_of(user):
    characters = user.characters.filter(binned_at=None).order_by("name")
    return [contents(bundle_of(character)) for character in characters]


def test_an_export_fits_the_published_schema_and_imports_whole(kept, player, owner, stranger):
    response = download(open_page(player, reverse("export", args=[kept.pk])), "Download")
    assert response["Content-Disposition"] == 'attachment; filename="Bjorn.eda.json"'
    schema = json.loads(Client().get("/schemas/eda-character-1.json").content)
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(schema).validate(json.loads(data := response.getvalue()))
    found = look_inside(client_of(stranger), data)
    assert "1 journal entry, a portrait" in found.text
    assert found.press("Import").text_of("h1") == "Bjorn"
    assert everything_of(stranger) == everything_of(owner)


def test_the_journal_can_be_left_out(kept, player):
    page = open_page(player, reverse("export", args=[kept.pk]))
    assert b"A secret" in download(page, "Download").getvalue()
    assert b"A secret" not in download(page, "Without the journal").getvalue()


def test_all_are_exported_at_once_and_come_back(kept, player, owner, stranger):
    shelving.retire(stored(owner, case("maren")), Intent(owner))
    shelving.move_to_bin(stored(owner, case("ysolde")), Intent(owner))
    drafts.start_draft(Intent(owner), "a")
    data = download(open_page(player, "/"), "Export all").getvalue()
    names = ["Bjorn.eda.json", "Maren.eda.json", "in-the-bin/Ysolde.eda.json", "character.eda.json"]
    assert ZipFile(BytesIO(data)).namelist() == names
    home = look_inside(client_of(stranger), data, "all.zip").press("Import")
    assert "Imported 4 characters" in home.text
    assert everything_of(stranger) == everything_of(owner)
    assert stranger.characters.exclude(binned_at=None).get().name == "Ysolde"


@pytest.mark.parametrize("limit", ["MOST_ARCHIVE_BYTES", "MOST_UNPACKED_BYTES"])
def test_an_archive_too_large_to_import_is_made_with_a_warning(bjorn, player, monkeypatch, limit):
    player.get("/export/").getvalue()
    assert "too large" not in open_page(player, "/").text
    monkeypatch.setattr(archives, limit, 100)
    data = player.get("/export/").getvalue()
    assert "too large to import at once" in open_page(player, "/").text
    assert "a part at a time" in look_inside(player, data, "all.zip").text


def test_an_archive_is_judged_once_to_be_shown_and_again_only_where_ticked(client, monkeypatch):
    monkeypatch.setattr(importing, "read_any", reader := Mock(wraps=importing.read_any))
    data = archive_of(("b.json", file_of()), ("m.json", file_of("maren")))
    look_inside(client, data, "all.zip").press("Import", take="1")
    assert (reader.call_count, Character.objects.get().name) == (3, "Maren")


def test_a_downloaded_pdf_brings_the_character_back(kept, player, owner, stranger):
    pdf = player.get(reverse("pdf", args=[kept.pk]), {"paper": "a4", "journal": "on"}).getvalue()
    assert pdf.startswith(b"%PDF")
    look_inside(client_of(stranger), pdf, "Bjorn.pdf").press("Import")
    assert everything_of(stranger) == everything_of(owner)


def test_exporting_nobody_says_so(client):
    assert "no characters to export" in open_page(client, "/export/").text


def test_looking_saves_nothing_and_importing_makes_a_guest(client):
    found = look_inside(client, pdf_with(**{"b.eda.json": file_of()}), "sheet.pdf")
    assert (found.text_of(".finding h2"), found.text_of(".tag")) == ("Bjorn", "Legal")
    assert (Character.objects.count(), User.objects.count()) == (0, 0)
    assert found.press("Import").text_of("h1") == "Bjorn"
    assert (User.objects.count(), Upload.objects.count()) == (1, 0)


def test_an_import_overwrites_nobody_and_counts_once(player, bjorn):
    found = look_inside(player, file_of("maren", name="Bjorn"))
    assert "You already have a character of this name" in found.text
    form = found.form("Import")
    send(player, *form)
    assert "imported already" in send(player, *form).text
    assert Character.objects.count() == 2
    assert Character.objects.get(pk=bjorn.pk).revision == bjorn.revision


def test_a_file_that_breaks_a_rule_shows_its_faults_and_can_still_come_in(client):
    found = look_inside(client, file_of("refused-pyramid"))
    assert "history[10], Learned Durable: Needs a second tier 2" in found.text_of(".bullets")
    assert "breaks the rules" in found.press("Import").text


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"", "The file is empty"),
        (file_of().replace(b'"lineage":', b'"lineage"'), "a colon is missing"),
        (file_of(version=2), "from a later release"),
        (file_of(format="other"), 'Its "format" is "other"'),
        (picture(), "it is a picture"),
        (pdf_with(), "no character file inside"),
        (archive_of(("notes.txt", b"x")), "holds no .json"),
    ],
    ids=["empty", "broken", "too new", "foreign", "picture", "bare PDF", "bare archive"],
)
def test_an_unreadable_file_is_refused_with_its_cause_and_not_kept(client, data, error):
    page = look_inside(client, data)
    assert (page.status, Upload.objects.count()) == (422, 0)
    assert error in page.text_of(".error, .bad")


def test_only_the_ticked_come_out_of_an_archive_and_namesakes_start_unticked(player, bjorn):
    data = archive_of(("b.json", file_of()), ("x.json", b"{"), ("m.json", file_of("maren")))
    found = look_inside(player, data, "party.zip")
    assert "x.json cannot be imported" in found.text
    assert "Tick at least one" in found.press("Import", take=["1", "9"]).text
    found.press("Import")
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Bjorn", "Maren"]


@pytest.fixture
def large_archive(monkeypatch):
    """No request has time for more than one of its files."""
    monkeypatch.setattr("characters.files.importing.ARCHIVE_SECONDS_AT_ONCE", 0)
    names = ("maren", "ysolde", "bjorn")
    return archive_of(*((f"{n.title()}.eda.json", file_of(n)) for n in names), ("x.json", b"{"))


def test_an_archive_too_large_for_one_request_comes_in_over_several(client, large_archive):
    found = look_inside(client, large_archive, "all.zip")
    assert found.text.count("checked as it comes in") == 3
    page = found.press("Import")
    assert "3 more to come" in page.text
    for _ in range(3):
        page = page.press("Continue")
    assert "Imported 3 characters" in page.text
    assert "x.json cannot be imported. The file stops" in page.text
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Bjorn", "Maren", "Ysolde"]


def test_an_import_that_was_broken_off_goes_on_and_brings_nobody_twice(player, large_archive):
    found = look_inside(player, large_archive, "all.zip")
    found.press("Import", take=["0", "1"])
    again = open_page(player, found.path)
    assert "Imported 2 characters" in again.press("Import", take=["0", "1"]).text
    assert Character.objects.count() == 2


def test_an_unread_namesake_starts_unticked(player, bjorn, large_archive):
    found = look_inside(player, large_archive, "all.zip")
    assert [box["value"] for box in found.html.select("[name=take][checked]")] == ["0", "1", "3"]


def test_an_archive_with_no_room_is_refused_before_anyone_comes_in(player, bjorn, monkeypatch):
    monkeypatch.setattr(acting, "MOST_CHARACTERS", 2)
    data = archive_of(("m.json", file_of("maren")), ("y.json", file_of("ysolde")))
    assert "room for 1 more, not 2" in look_inside(player, data, "all.zip").press("Import").text
    assert Character.objects.count() == 1


def test_the_largest_archive_can_be_sent_and_ticked_whole(client):
    assert LARGEST_REQUEST > MOST_ARCHIVE_BYTES
    ticked = list(range(MOST_ARCHIVED_FILES))
    assert look_inside(client, file_of()).press("Import", take=ticked).text_of("h1") == "Bjorn"


def test_a_waiting_file_is_its_senders_alone_and_is_not_kept_long(client, stranger):
    found = look_inside(client, file_of())
    assert client_of(stranger).get(found.path).status_code == 404
    Upload.objects.update(at=timezone.now() - timedelta(hours=3))
    assert "waited too long" in found.press("Import").text
    assert not Character.objects.exists()


def test_the_markdown_block_holds_the_sheet(player, bjorn):
    page = open_page(player, reverse("more", args=[bjorn.pk])).follow("Copy as text")
    block = page.html.select_one("pre code").get_text()
    assert block.startswith("## Bjorn\n")
    assert "- **Attacks:** Hand Axe (One-Handed) 70/35" in block
