"""A number reaches the server as it was typed, key by key."""

from django import forms
from django.urls import get_resolver, reverse


def test_an_unclear_number_is_asked_about_and_any_keyboard_is_read(visit, viewport, owner, bjorn):
    player = visit(owner, viewport=viewport)
    player.page.goto(reverse("sheet", args=[bjorn.pk]))
    player.press("Advance")
    player.press("Record XP")
    box = player.top.get_by_label("XP earned")
    box.press_sequentially("1,5")
    player.press("Record")
    player.sees('Does "1,5" mean 15?')
    player.check("unclear-number")
    assert box.input_value() == "1,5"
    box.clear()
    box.press_sequentially("１２")
    player.press("Record")
    player.sees("Earned 12 XP")


def test_no_form_has_a_box_whose_text_the_browser_would_change():
    assert get_resolver().url_patterns  # Loading the routes imports every form.
    kinds = [forms.Form]
    for kind in kinds:
        kinds += kind.__subclasses__()
    fields = {(k.__name__, name): f for k in kinds for name, f in k.base_fields.items()}
    assert ("RollForm", "dice") in fields
    types = {key: getattr(field.widget, "input_type", "") for key, field in fields.items()}
    assert [key for key in types if types[key] == "number"] == []
