"""Users' text shows Markdown, and what was typed as plain text reads as it was typed."""

from datetime import date

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.engine.journal import JournalText
from characters.models import Character
from characters.models.keys import new_revision
from characters.operations.acting import Intent
from characters.operations.journal import add_journal_entry
from characters.operations.parties.judging import edit_note
from characters.operations.sharing import share
from eda_site.markdown import to_html, to_line
from tests import cast
from tests.marrow.cast import wren
from tests.printing.reading import text_of
from tests.web.forms import open_page, send

STORY = "# Youth\nA **bold** thief, 2*3*4 <b>\n\n+ 5 silver\n\n[Map](https://example.org/map)"


def parsed(text):
    return BeautifulSoup(to_html(text), "html.parser")


@pytest.mark.parametrize(
    "typed",
    [
        "2*3*4, (1+2)*3 and 4*(5), 2**3**4, 5 * 3 * 2",
        "#1 rule: run",
        "# of arrows: 12",
        "# 1 in the guild",
        "###",
        "<b>bold</b> <script>alert(1)</script> <!-- hidden -->",
        "&amp; &copy; &#60;",
        r"¯\_(ツ)_/¯ C:\notes\*.txt ends in \ ".strip(),
        "Ka`el and Ra`zul",
        "snake_case_name and Name: ____",
        "> 50 fails",
        ">:( and >_<",
        "-5 HP, +3 XP, ~20 or ~30 men",
        "a sword* (*cursed)",
        "[1]: https://example.org",
        "[sic](really) [x] [ ]",
        "a | b | c",
        "~~~ Chapter one ~~~",
        "[run](javascript:alert(1)) [a](data:text/html,x) [b](//example.org) [c](file:///etc)",
        "<javascript:alert(1)> [up](/account/delete/)",
    ],
)
def test_plain_text_reads_as_it_was_typed(typed):
    html = parsed(typed)
    assert ([tag.name for tag in html.find_all()], html.get_text().strip()) == (["p"], typed)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("One\nTwo\n\nThree", "<p>One<br>Two</p><p>Three</p>"),
        ("    An indented line\n\tand a tab", "<p>An indented line<br>and a tab</p>"),
        ("Debts\n=====", "<p>Debts<br>=====</p>"),
        ("Debts\n-----", "<p>Debts</p><hr>"),
        ("~~~\nNo code\n", "<p>~~~<br>No code</p>"),
        ("**a** *b* _c_ ~~d~~", "<p><strong>a</strong> <em>b</em> <em>c</em> <s>d</s></p>"),
        ("**_a_**, `*b*`", "<p><strong><em>a</em></strong>, <code>*b*</code></p>"),
        ("> Beware", "<blockquote><p>Beware</p></blockquote>"),
        ("# One\n#### Four", '<p class="eyebrow">One</p><p class="eyebrow">Four</p>'),
    ],
)
def test_what_is_shown(typed, shown):
    assert to_html(typed).replace("\n", "") == shown


def test_a_list_keeps_its_numbers_and_signs():
    items = parsed("1204. Born\n1230. Exiled\n\n2) Two\n\n+ 5 XP\n- 3 HP\n* Rope").select("li")
    assert [item["data-marker"] for item in items] == ["1204.", "1230.", "2)", "+", "–", "•"]


@pytest.mark.parametrize("marker", ["> ", "- ", "1. "])
def test_no_depth_loses_the_text(marker):
    assert "kept" in to_html(marker * 60 + "kept")


def test_links_have_a_name_and_tell_nothing_and_images_are_only_links():
    html = parsed('![map](https://a.example/m.png) [ ](http://b.example) <me@c.example> <img src="')
    assert [(a["href"], a.get_text().strip()) for a in html.select("a[rel~=noreferrer]")] == [
        ("https://a.example/m.png", "map"),
        ("http://b.example", "http://b.example"),
        ("mailto:me@c.example", "me@c.example"),
    ]
    assert not html.select("img")


def test_an_excerpt_has_the_words_alone():
    assert to_line(STORY) == "Youth A bold thief, 2*3*4 <b> 5 silver Map"


def with_story(character):
    part = getattr(character, character.game)
    part.story = STORY
    part.save()
    Character.objects.update(revision=new_revision())
    return character


@pytest.mark.slow
def test_every_page_that_shows_such_text_shows_its_markdown(party, gm, owner, player, bjorn):
    add_journal_entry(bjorn, Intent(owner), JournalText(date=date(2031, 1, 1), text=STORY))
    edit_note(party, bjorn, Intent(gm), "", STORY)
    pages = [
        open_page(cast.client_of(gm), f"/parties/{party.pk}/notes/"),
        open_page(player, f"/characters/{bjorn.pk}/journal/"),
    ]
    for character in with_story(bjorn), with_story(wren(owner)):
        share(character, Intent(owner))
        secret = Character.objects.get(pk=character.pk).share_link.secret
        pages.append(open_page(player, f"/characters/{character.pk}/"))
        pages.append(open_page(player, reverse("offline_sheet", args=[character.pk])))
        pages.append(open_page(player, f"/shared/{secret}/"))
    assert [page.path for page in pages if "bold" not in page.text_of(".prose strong")] == []


@pytest.mark.slow
@pytest.mark.parametrize("fillable", ["on", "off"])
def test_a_pdf_of_either_game_shows_it_and_can_be_imported(owner, player, bjorn, fillable):
    for character in with_story(bjorn), with_story(wren(owner)):
        pdf = player.get(f"/characters/{character.pk}/sheet.pdf", {"fillable": fillable}).content
        assert "Youth A bold thief, 2*3*4 <b> + 5 silver Map" in " ".join(text_of(pdf).split())
        sent = {"file": SimpleUploadedFile("sheet.pdf", pdf), "once": character.pk}
        assert character.name in send(player, "/import/", sent).text
