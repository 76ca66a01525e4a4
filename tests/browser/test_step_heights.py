"""On a phone, no step of creation is longer than three screens, or wider than one."""

from dataclasses import replace
from random import Random

from django.urls import reverse

from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.quick_start import roll_character
from characters.engine.record import Record
from characters.files.eda.recipes import recipes
from characters.views.step_frame import PAGES
from tests.cast import BOOK, case, stored

SCREEN = {"width": 390, "height": 844}
MOST_SCREENS = 3


def drafts():
    """Yield each draft with the steps whose height it bears on."""
    yield "blank", Record(Build(BOOK, Choices(lineage="a"))), PAGES
    for slug in BOOK.heritages:
        rolled = roll_character(BOOK, recipes(), Random(1), heritage=slug)
        yield slug, rolled, ["heritage", "equipment", "review"]
        choices = replace(rolled.build.choices, talent="", skills=(), memento="")
        yield f"new {slug}", Record(Build(BOOK, choices)), ["heritage", "equipment"]
    yield "bjorn", case("bjorn"), PAGES
    # The longest list of talents, with one that asks for a name.
    falconer = Choices(lineage="a", heritage="warden", talent="bird-man", style="shields")
    yield "falconer", Record(Build(BOOK, falconer)), ["heritage", "style"]


def test_no_step_is_longer_than_three_screens(visit, owner):
    page, screens = visit(owner, SCREEN).page, {}
    for name, record, steps in drafts():
        draft = stored(owner, record, as_draft=True)
        for step in steps:
            page.goto(reverse(step, args=[draft.pk]))
            height = page.evaluate("document.fonts.ready.then(() => document.body.scrollHeight)")
            screens[name, step] = round(height / SCREEN["height"], 2)
    assert {where: tall for where, tall in screens.items() if tall > MOST_SCREENS} == {}


def test_no_step_is_wider_than_a_phone_at_twice_the_text_size(visit, owner):
    page = visit(owner, {"width": 360, "height": 740}).page
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    draft = stored(owner, case("ysolde"), as_draft=True)
    addresses = [reverse(step, args=[draft.pk]) for step in PAGES]
    for address in (*addresses, reverse("heritage", args=[draft.pk], query={"compare": ""})):
        page.goto(address)
        width = "document.fonts.ready.then(() => document.documentElement.scrollWidth)"
        assert page.evaluate(width) <= 360, address
