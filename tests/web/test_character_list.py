"""The front page, Retired and the Bin are paged and searchable."""

from dataclasses import replace
from unittest.mock import Mock

import pytest
from django.utils import timezone

from characters.engine.choices import Persona
from characters.models import Character
from characters.queries import records
from characters.queries.listing import PAGE_SIZE
from tests import cast
from tests.web.forms import open_page

NAMES = ["Åsa Vargdotter", *(f"Guard {n}" for n in range(PAGE_SIZE + 2))]
LISTS = {"/": None, "/retired/": "retired_at", "/bin/": "binned_at"}


@pytest.fixture
def crowd(owner):
    record = cast.case("bjorn")
    return [cast.stored(owner, replace(record, persona=Persona(name=name))) for name in NAMES]


@pytest.fixture(params=LISTS)
def path(request, crowd):
    if column := LISTS[request.param]:
        Character.objects.update(**{column: timezone.now()})
    return request.param


def names_on(page):
    return [link.get_text() for link in page.html.select("li h2.name a[href^='/characters/']")]


def test_every_character_is_on_exactly_one_page(player, path):
    first = open_page(player, path)
    second = first.follow("Older")
    assert len(names_on(first)) == PAGE_SIZE
    assert sorted(names_on(first) + names_on(second)) == sorted(NAMES)


@pytest.mark.parametrize("typed", ["asa", "vargdoter"])
def test_a_search_reaches_past_the_first_page(player, path, typed):
    page = open_page(player, path, q=typed)
    assert names_on(page) == ["Åsa Vargdotter"]
    assert f"1 of {len(NAMES)} found" in page.text


def test_a_search_that_finds_nobody_says_so_and_can_be_changed(player, path):
    page = open_page(player, path, q="zzzz")
    assert "Nobody here matches “zzzz”" in page.text
    assert page.html.select_one("#character-q")["value"] == "zzzz"
    assert not page.html.select(".hero, .empty")


def test_the_next_page_of_a_search_is_still_that_search(player, crowd):
    assert len(names_on(open_page(player, "/", q="guard").follow("Older"))) == 2


def test_a_character_is_found_by_their_party(player, party, crowd):
    assert names_on(open_page(player, "/", q="ash company")) == ["Bjorn"]


def test_a_short_list_has_no_search(player, bjorn):
    assert not open_page(player, "/").html.select("#character-search, [aria-label=Pages]")


def test_only_the_histories_on_the_page_are_replayed(player, crowd, monkeypatch):
    monkeypatch.setattr(records, "Build", built := Mock(wraps=records.Build))
    open_page(player, "/")
    assert built.call_count == PAGE_SIZE
