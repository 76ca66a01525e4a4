"""Marrow on paper."""

from dataclasses import replace
from random import Random

import pytest

from characters.files.portraits import as_portrait
from characters.games import read_any
from characters.marrow.engine.chance import random_character
from characters.marrow.files.dossier import CharacterBundle
from characters.marrow.operations.building import store_bundle
from characters.marrow.printing import blank_document, document, party_document
from characters.operations.acting import Intent
from characters.printing.options import Options
from characters.printing.press import pdf_queue
from tests.cast import BOOK
from tests.files.samples import picture
from tests.marrow.cast import RULES, read
from tests.printing.reading import (
    gaps_between_lines,
    misplaced_words,
    opened,
    pages_of,
    poppler,
    text_of,
)
from tests.web.forms import open_page

pytestmark = pytest.mark.slow

LINE = " ".join(map(str, range(1, 21)))
LIGHT = [slug for slug in RULES.weapons if not RULES.is_heavy(slug)]
STORY = "Wherever the road went, it went downhill. " * 300


def printed(dossier, **options):
    return pdf_queue.print(document(dossier, Options(**options), with_file=True).job).content


def test_the_sheet_has_each_pool_both_lines_and_the_file():
    dossier = read("wren-higher", state={"luck-spent": 1})
    (page,) = pages_of(pdf := printed(dossier))
    for row in ("Shortsword 5d20 10 3", "Dagger 4d20 10 3", "Towards 4d20 8 4", "LUCK MAX"):
        assert row in page
    assert (page.count(LINE), page.count("☒"), page.count("☐")) == (2, 1, 10 + 12 + 2)
    assert read_any(pdf, BOOK).sheet == dossier.sheet


def fullest(**changes):
    return read(
        "wren-higher",
        stats={"experience": 4, "body": 3},
        weapons=["war-bow", "hunting-bow"],
        carried=[*LIGHT, "greathammer"],
        abilities=["experienced", "deep-with-the-bones"],
        reactions=[],
        incantations=[*list(RULES.incantations)[:5], "trade-location"],
        **{"talents": ["tactics", "marrow", "knowledge: herbs", "breach: locks"]} | changes,
    )


def test_the_fullest_legal_character_fits_one_page_with_every_rule():
    dossier = fullest()
    pdf = printed(dossier, paper="letter")
    assert (dossier.problems, len(pages_of(pdf)), list(misplaced_words(pdf))) == ((), 1, [])
    text = text_of(pdf)
    assert [rule.name for rule in dossier.sheet.traits if rule.text not in text] == []
    assert "It reaches X feet." in text
    assert "Your AP return as each round starts." in text


@pytest.mark.parametrize("fillable", [False, True])
def test_the_longest_words_run_on_to_more_pages_and_none_is_lost(fillable):
    dossier = fullest(
        name="W" * 120,
        profession="Wide words " * 10,
        player="Another name " * 9,
        story=STORY,
        talents=[f"knowledge: {'many words ' * 5}{n}" for n in range(4)],
    )
    pdf = printed(dossier, paper="letter", fillable=fillable)
    assert (dossier.problems, list(misplaced_words(pdf))) == ((), [])
    assert "many words 3." in pages_of(pdf)[0]
    assert text_of(pdf).count("downhill.") == 300


@pytest.mark.parametrize("seed", range(12))
def test_a_character_with_a_short_story_fits_one_page_at_each_density(seed):
    sheet = random_character(RULES, "higher" if seed > 2 else "base", Random(seed))
    carried = tuple(dict.fromkeys((*sheet.build.picks("carried"), *LIGHT[: seed * 3 // 4])))
    story = STORY[: 1260 if seed < 3 else 336]
    sheet = replace(sheet, build=sheet.build.but(carried=carried), story=story)
    dossier = CharacterBundle(sheet, portrait=as_portrait(picture()))
    (page,) = pages_of(printed(dossier, paper="letter", fillable=bool(seed % 2)))
    assert page.count("downhill.") == story.count("downhill.")


def test_lines_to_write_on_show_only_below_the_text():
    pdf = pdf_queue.print(
        party_document("Bones", [read()], Options(paper="letter", one_sided=True)).job
    ).content
    assert min(gaps_between_lines(pdf, 1, top=100)) > 3
    # The divider alone lies between the name and the stats.
    assert gaps_between_lines(pdf, 2, top=24, bottom=31) == []


def test_a_story_keeps_its_paragraphs():
    pdf = printed(read(story="Born under a bridge.\n\nLeft at twelve."))
    assert b"Born under a bridge.\nLeft at twelve." in poppler("pdftotext", pdf, "-raw", "-", "-")


def test_an_illegal_character_prints_with_its_faults():
    text = text_of(printed(read(abilities=["lucky"], stats={"luck": 9})))
    assert "breaks the rules. Luck cannot be bought: it is 4, not 9. A base character has" in text


@pytest.mark.parametrize(
    ("changes", "tag", "notice"),
    [
        ({"talents": []}, "still choosing", "is not finished. Choose 2 more talents."),
        ({"talents": [], "abilities": ["lucky"]}, "breaks the rules", "breaks the rules. "),
    ],
)
def test_a_choice_left_to_make_breaks_no_rule(changes, tag, notice):
    party = party_document("Bones", [read(**changes)], Options(one_sided=True))
    summary, sheet = pages_of(pdf_queue.print(party.job).content)
    assert f"Thief · {tag}" in summary
    assert f"This character {notice}" in sheet
    assert "Choose 2 more talents." in sheet


def test_the_party_summary_marks_a_weapon_that_is_not_carried():
    party = party_document("Bones", [read(weapons=["war-bow", "greathammer"])], Options())
    summary = pages_of(pdf_queue.print(party.job).content)[0]
    bow, hammer = summary.split("Greathammer")
    assert "War Bow" in bow
    assert (bow.count("not carried"), hammer.count("not carried")) == (0, 1)


def test_the_blank_sheet_is_one_page_that_can_be_filled_in():
    pdf = pdf_queue.print(blank_document(Options(paper="letter", fillable=True)).job).content
    (page,) = pages_of(pdf)
    titles = {field["/TU"] for field in opened(pdf).get_fields().values() if "/TU" in field}
    assert page.count(LINE) == 2
    assert {"Name", "Force", "Maximum Luck", "Luck 4", "Weapon", "Notes"} <= titles


@pytest.mark.parametrize(("size", "widths"), [(0, []), (4, [4]), (5, [3, 2]), (9, [3, 3, 3])])
def test_a_large_party_is_split_into_even_tables(size, widths):
    summary = party_document("Bones", [read()] * size, Options()).pages[0]
    assert [table.count("<h3>") for table in summary.split("<table")[1:]] == widths


def test_on_both_sides_no_two_players_share_a_leaf():
    party = party_document("Bones", [read(), read("wren-higher")], Options())
    pages = pages_of(pdf_queue.print(party.job).content)
    assert ["HP MAX" in page for page in pages] == [False, False, True, False, True]


def test_a_draft_prints_from_its_review_with_what_was_ticked(player, owner):
    draft = store_bundle(Intent(owner), replace(read(talents=[]), is_draft=True))
    review = open_page(player, f"/characters/{draft.pk}/")
    address = review.html.find("a", string="Print this draft")["href"]
    page = open_page(player, address, fillable="on")
    pdf = player.get(page.html.find("button", string="Download PDF")["formaction"]).content
    assert "This character is not finished" in text_of(pdf)
    assert opened(pdf).get_fields()
