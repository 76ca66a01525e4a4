import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.engine.choices import Persona
from characters.engine.entries import Award
from characters.printing.eda.documents import character_document
from characters.printing.eda.options import EdaOptions
from tests import cast
from tests.printing import samples
from tests.printing.reading import opened, pages_of


def preview_shape(player):
    picture = player.page.locator(".pdf-preview img")
    expect(picture).to_have_js_property("complete", True, timeout=120_000)
    width, height = picture.evaluate("image => [image.naturalWidth, image.naturalHeight]")
    assert (
        picture.bounding_box()["width"]
        <= player.page.locator(".pdf-preview").bounding_box()["width"]
    )
    return "wide" if width > height else "tall"


def test_the_preview_and_the_download_follow_the_options(visit, viewport, owner, bjorn):
    player = visit(owner, viewport, color_scheme="dark" if viewport["width"] < 500 else "light")
    player.page.goto(reverse("print", args=[bjorn.pk]))
    assert preview_shape(player) == "wide"
    player.check("print")
    player.top.get_by_label("US Letter").check()
    player.top.get_by_label("Cards to cut out").check()
    expect(player.page).to_have_url(re.compile(r"paper=letter&cards=on$"))
    player.settle()
    assert preview_shape(player) == "tall"
    expect(player.top.get_by_label("Cards to cut out")).to_be_focused()
    with player.page.expect_popup(timeout=120_000) as larger:
        player.page.locator(".pdf-preview").click()
    expect(larger.value).to_have_url(re.compile(r"preview.*paper=letter&cards=on$"))
    pdf = player.download("Download PDF")
    assert (len(pages_of(pdf)), opened(pdf).pages[0].mediabox.width) == (3, 612)


def test_the_options_need_no_javascript(visit, owner, bjorn):
    player = visit(owner, java_script_enabled=False)
    player.page.goto(reverse("print", args=[bjorn.pk]))
    player.top.get_by_label("Fillable").check()
    assert opened(player.download("Download PDF")).get_fields()
    assert "Bjorn" not in pages_of(player.download("Get a blank sheet"))[0]


def test_the_printed_history_has_the_browsers_dates(visit, owner):
    late = Award(xp=1, at=datetime(2026, 3, 2, 4, 30, tzinfo=UTC))
    character = cast.stored(owner, samples.changed(cast.case("bjorn"), late))
    player = visit(owner, timezone_id="America/Los_Angeles")
    player.page.goto(reverse("print", args=[character.pk]))
    player.top.get_by_label("XP history").check()
    player.settle()
    assert "1 Mar 2026" in pages_of(player.download("Download PDF"))[-1]


def test_a_draft_has_a_print_page(visit, viewport, owner):
    draft = cast.stored(owner, replace(cast.case("bjorn"), persona=Persona()), as_draft=True)
    player = visit(owner, viewport)
    player.page.goto(reverse("review", args=[draft.pk]))
    player.top.get_by_role("link", name="Print this draft").click()
    assert preview_shape(player) == "wide"
    player.check("print-draft")
    assert "is not finished" in pages_of(player.download("Download PDF"))[0]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_browser_prints_the_same_two_pages(paper, visit):
    document = character_document(samples.caster(), EdaOptions(paper=paper), with_file=True)
    html, page = document.for_browser("Install Pango."), visit().page
    page.route("**/sheet", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/sheet")
    front, back = pages_of(page.pdf(prefer_css_page_size=True))
    assert "Dodge" in front
    assert "Shields" in front
    assert "Pango" not in front
    assert "Experience" in back
