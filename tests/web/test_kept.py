"""What is kept between requests is never stale, and never another's."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone

import pytest
from django.db import transaction
from django.template import Context, Template, TemplateSyntaxError

from characters.engine.entries import Award
from characters.models import Character
from tests import cast
from tests.parties.table import sheet_of, write
from tests.web.forms import open_page


def test_a_fragment_is_rendered_once_for_each_set_of_values():
    class Counted:
        renders = 0

        def __str__(self):
            self.renders += 1
            return "<b>"

    thing, page = Counted(), Template("{% kept thing n=number %}{{ thing }}{{ n }}{% endkept %}")
    shown = [page.render(Context({"thing": thing, "number": n})) for n in (1, 2, 1, True)]
    assert shown == ["&lt;b&gt;1", "&lt;b&gt;2", "&lt;b&gt;1", "&lt;b&gt;True"]
    assert thing.renders == 3


def test_a_list_is_kept_by_what_it_holds_now():
    page, names = Template("{% kept names %}{{ names|join:'+' }}{% endkept %}"), ["a"]
    assert page.render(Context({"names": names})) == "a"
    names.append("b")
    assert page.render(Context({"names": names})) == "a+b"


def test_an_edited_rule_is_shown_anew_although_its_hash_is_the_same():
    page, rule = Template("{% kept rule %}{{ rule.price }}{% endkept %}"), cast.BOOK.items["dagger"]
    priced = [replace(rule, price=price) for price in (1, 2)]
    assert hash(priced[0]) == hash(priced[1])
    assert [page.render(Context({"rule": rule})) for rule in priced] == ["1", "2"]


@pytest.mark.parametrize(
    ("fragment", "error"),
    [
        ("{% kept a %}{{ secret }}", "Add `secret`"),
        ("{% kept a %}{% if secret %}yes{% endif %}", "Add `secret`"),
        ("{% kept a %}{% if not secret %}yes{% endif %}", "Add `secret`"),
        ("{% kept a %}{% if a == secret %}yes{% endif %}", "Add `secret`"),
        ("{% kept row %}{{ row.name }}", "cannot be kept"),
    ],
)
def test_a_fragment_that_could_go_stale_is_refused(fragment, error):
    with pytest.raises(TemplateSyntaxError, match=error):
        Template(fragment + "{% endkept %}").render(Context({"secret": 1, "row": Character()}))


def test_twins_share_fragments_and_each_has_their_own_links(book):
    twins = [cast.stored(cast.guest(), cast.case("bjorn")) for _ in range(2)]
    for twin in twins:
        page = open_page(cast.client_of(twin.owner), f"/characters/{twin.pk}/")
        links = [a["href"] for a in page.html.select("main a[href^='/characters/']")]
        assert f"/characters/{twin.pk}/explain/skill:athletics/" in links
        assert {link.split("/")[2] for link in links} == {twin.pk}


@pytest.mark.parametrize("awards", [[], [5], [5, 2]])
def test_entries_that_were_read_and_then_rolled_back_are_forgotten(bjorn, awards):
    before = sheet_of(bjorn).xp
    with suppress(InterruptedError), transaction.atomic():
        write(bjorn, Award(xp=100))
        assert sheet_of(bjorn).xp == before + 100
        raise InterruptedError
    write(bjorn, *(Award(xp=xp) for xp in awards))
    assert sheet_of(bjorn).xp == before + sum(awards)


@pytest.mark.parametrize("microsecond", [0, 120_000, 999_999])
def test_an_entry_is_read_back_with_its_time_and_words(owner, microsecond):
    at = datetime(2025, 6, 30, 23, 59, 1, microsecond, timezone(timedelta(hours=-7)))
    record = cast.grown(cast.case("bjorn"), Award(xp=1, at=at, by="Åsa", note='"龍" 🐉'))
    stored = cast.reloaded(cast.stored(owner, record))
    assert stored.build.entries[-1] == record.build.entries[-1]
