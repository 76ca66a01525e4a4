from functools import partial

import pytest

from tests.cast import client_of
from tests.racing import at_once
from tests.web.forms import send


def strength_and_xp(tab):
    return tab.sheet.attributes["str"].score.value, tab.build.xp


def sent_at_once(tab, forms):
    posts = [partial(client_of(tab.character.owner).post, *form) for form in forms]
    return sorted(response.status_code for response in at_once(*posts))


def test_the_preview_lists_the_skills_that_move(tab):
    tab.has(xp=10)
    page = tab.open("advance").follow("Raise Strength")
    assert "Athletics 70 → 71" in page.text_of("#preview")
    page.press("Raise for 10 XP")
    assert strength_and_xp(tab) == (71, 0)


def test_a_form_sent_twice_buys_once_and_a_fresh_one_buys_again(tab):
    tab.has(xp=20)
    form = tab.propose("raise", attribute="str").form("Raise")
    send(tab.client, *form)
    assert "It counted once" in send(tab.client, *form).text
    assert strength_and_xp(tab) == (71, 10)
    tab.propose("raise", attribute="str").press("Raise")
    assert strength_and_xp(tab) == (72, 0)


@pytest.mark.django_db(transaction=True)
def test_a_form_sent_twice_at_the_same_moment_buys_once(tab):
    tab.has(xp=20)
    form = tab.propose("raise", attribute="str").form("Raise")
    assert sent_at_once(tab, [form, form]) == [302, 302]
    assert strength_and_xp(tab) == (71, 10)


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_the_same_moment_cannot_spend_the_same_xp(tab):
    tab.has(xp=10)
    forms = [tab.propose("raise", attribute="str").form("Raise") for _ in range(2)]
    assert sent_at_once(tab, forms) == [302, 422]
    assert strength_and_xp(tab) == (71, 0)


def test_the_attribute_is_previewed_before_its_many_skills(tab):
    tab.has(xp=20)
    shown = tab.propose("raise", attribute="log", points=2).text_of("#preview")
    assert shown.index("LOG 60 → 62") < shown.index("Skills and styles Alchemy 30 → 31")
