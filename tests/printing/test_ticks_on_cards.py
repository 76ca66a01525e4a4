"""A limited use has boxes on the sheet and on its card, and a player may tick either or both."""

from io import BytesIO

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject

from characters.files.eda.dossier import CharacterBundle
from tests.cast import BOOK, case, stored
from tests.web.doing import Tab
from tests.web.test_files import look_inside

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book")]

FURY = BOOK.talents["slayers-fury"]


def ticked(pdf, *places):
    """The PDF with the use's first box ticked in these places: 0 is the sheet, and 1 the card."""
    writer = PdfWriter(clone_from=BytesIO(pdf))
    widgets = (a.get_object() for page in writer.pages for a in page.get("/Annots", ()))
    boxes = [widget for widget in widgets if widget.get("/TU") in (FURY.name, f"{FURY.name} 1")]
    for place in places:
        boxes[place][NameObject("/V")] = NameObject("/on")
    writer.write(saved := BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(("first", "then"), [((0, 1), (0, 1)), ((1,), (0, 1)), ((0,), (0, 1))])
def test_a_use_is_taken_once_wherever_it_is_ticked(owner, printed, first, then):
    tab = Tab(stored(owner, record := case("bjorn-100-xp")))
    pdf = printed(CharacterBundle(record), fillable=True, cards=True)
    look_inside(tab.client, ticked(pdf, *first)).press("Update")
    assert tab.record.state[f"used:{FURY.slug}"] == 1
    again = look_inside(tab.client, ticked(pdf, *then))
    assert not again.html.select(".difference")
    assert "has been taken already" in again.text
