"""The guides and the rulings are prose. These hold them to the engine, where they can be."""

from dataclasses import fields

import pytest

from characters.engine.dice import DIFFICULTIES
from characters.engine.play.attempts import PUSH_IP
from characters.engine.play.resting import CARE_HP
from characters.engine.play.rolls import BACKFIRE_FROM, BACKFIRE_IP, FAILED_RITUAL_IP
from characters.engine.talents import UNLOCK_XP
from characters.engine.training import ATTRIBUTE_POINT_XP, SKILL_POINT_XP
from characters.engine.vitals import REST_HP
from rules.book import XP_PER_TIER
from rules.reference import prose
from rules.switches import Switches
from tests.cast import BOOK
from tests.web.forms import open_page

RULINGS = prose.rulings().values()


@pytest.mark.parametrize(
    ("path", "words"),
    [
        *(("checks/difficulty/", f"{name} {dos}") for dos, name in DIFFICULTIES.items()),
        ("checks/pushing/", f"Pay {PUSH_IP} "),
        ("combat/defense/", f"adds {BOOK.conditions['evasive'].effects[0].amount},"),
        ("combat/defense/", f"takes {-BOOK.conditions['bleeding'].effects[0].amount}."),
        ("rest/night/", f"give back {REST_HP} "),
        ("rest/treatment/", f"{CARE_HP} more HP"),
        ("magic/performing/", f"{FAILED_RITUAL_IP} IP more. On {BACKFIRE_FROM} to 100"),
        ("magic/performing/", f"takes {BACKFIRE_IP} more"),
        ("advancement/xp/", f"{ATTRIBUTE_POINT_XP} XP a point"),
        ("advancement/tiers/", f"{XP_PER_TIER} XP for each"),
        ("advancement/training/", f"{UNLOCK_XP} XP make"),
        ("advancement/training/", f"each {SKILL_POINT_XP} XP"),
        ("advancement/training/", f"passes {Switches().score_cap},"),
    ],
)
def test_the_guides_give_the_engines_figures(path, words):
    assert words in prose.topics()[path].text


def test_no_slug_is_used_twice():
    assert len(RULINGS) == sum(map(len, prose.rulings_by_subject().values()))
    assert len(prose.topics()) == sum(len(guide.topics) for guide in prose.guides().values())


def test_each_switch_belongs_to_one_ruling():
    named = [switch for ruling in RULINGS for switch in ruling.switches]
    assert sorted(named) == sorted(switch.name for switch in fields(Switches))


def test_each_ruling_is_linked_from_every_page_that_it_bears_on(client, book):
    assert all(ruling.bears_on for ruling in RULINGS)
    for path in {path for ruling in RULINGS for path in ruling.bears_on}:
        page = client.get(f"/rules/{path}").content.decode()
        for ruling in prose.rulings_on(path):
            assert f'href="/rules/{ruling.path}"' in page, f"{ruling.slug} on {path}"


def test_a_ruling_names_its_switch_as_the_house_rules_form_does(client, book):
    text = open_page(client, "/rules/rulings/").text_of("#negative-defense")
    assert "“Defense can fall below 0”, which is on." in text
