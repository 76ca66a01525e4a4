"""Our blank fillable sheet makes a character, however a viewer saves it."""

from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfWriter

from characters.files.errors import Unreadable
from characters.printing.eda.documents import blank_document
from characters.printing.eda.options import EdaOptions
from characters.printing.press import pdf_queue
from tests.cast import BOOK
from tests.files.samples import read
from tests.printing.reading import poppler
from tests.printing.test_fields import labelled, used_in_pdfium

pytestmark = pytest.mark.slow

TICKS = (
    "Athletics trained",
    "History trained",
    "Perception trained",
    "One-Handed trained",
    "Prone",
)
TYPED = {
    "Name": "Þóra",
    "Heritage": "clansman",
    "Lineage": "A",
    BOOK.attributes["str"].name: "71",
    "One-Handed": "74",
    "One-Handed fumbles": "||",
    "Current HP": "58",
    "Weapon": "Hand axe",
    "To hit": "74",
    "XP earned": "25",
    "Purse": "16 sp",
    "Talent": "tribal ferocity",
    "Item": "Torches",
    "Count": "2",
    "Notes": "Came south.",
}


@pytest.fixture
def blank():
    return pdf_queue.print(blank_document(BOOK, EdaOptions(fillable=True)).job).content


def in_pdfium(blank):
    return used_in_pdfium(blank, TYPED | dict.fromkeys(TICKS, ""))


def in_pypdf(blank):
    writer = PdfWriter(BytesIO(blank), incremental=True)
    typed = TYPED | dict.fromkeys(TICKS, "/on")
    values = {labelled(blank, label)[1]["/T"]: text for label, text in typed.items()}
    writer.update_page_form_field_values(None, values)
    writer.write(saved := BytesIO())
    return saved.getvalue()


def in_the_second_releases(_):
    return in_pypdf((Path(__file__).parents[1] / "saved/2/blank-fillable.pdf").read_bytes())


@pytest.mark.parametrize("fill", [in_pdfium, in_pypdf, in_the_second_releases])
def test_the_blank_sheet_filled_in_makes_a_character(fill, blank):
    bundle = read(fill(blank))
    sheet = bundle.record.sheet
    assert (bundle.problems, bundle.notices) == ((), ())
    assert (sheet.persona.name, sheet.persona.story) == ("Þóra", "Came south.")
    assert (sheet.xp_earned, sheet.xp_spent, sheet.vitals.hp, sheet.copper) == (25, 11, 58, 1600)
    assert (sheet.styles["one-handed"].score.value, sheet.styles["one-handed"].fumbles) == (74, 2)
    assert {p.id: p.units for p in sheet.gear} == {"torch-x3": 2, "hand-axe": 1}
    assert [ailment.name for ailment in sheet.ailments] == ["Prone"]


def test_an_empty_blank_and_a_flattened_one_say_what_they_are(blank):
    with pytest.raises(Unreadable, match="a blank sheet"):
        read(blank)
    with pytest.raises(Unreadable, match="flattening"):
        read(poppler("pdftocairo", in_pypdf(blank), "-pdf", "-", "-"))
