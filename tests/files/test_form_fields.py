import pytest

from characters.files.errors import Unreadable
from characters.files.form_fields import TICKED, form_fields
from tests.files.samples import form_with, pdf_with


@pytest.mark.parametrize("how", [{}, {"listed": True}, {"parents": True}])
def test_fields_are_read_as_typed(how):
    pdf = form_with({"name": " Þóra Ж ", "notes": "a\rb\r\nc\0", "on": True, "off": False}, **how)
    texts = {field.name: field.text for field in form_fields(pdf)}
    assert texts == {"name": "Þóra Ж", "notes": "a\nb\nc", "on": TICKED, "off": ""}


def test_a_pdf_without_a_form_has_no_fields():
    assert form_fields(pdf_with()) == []


def test_a_damaged_pdf_is_unreadable():
    with pytest.raises(Unreadable, match="damaged"):
        form_fields(form_with({"name": "Bjorn"})[:200])
