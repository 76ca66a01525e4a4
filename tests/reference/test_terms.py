"""Every game term on a character's pages opens a meaning."""

import re
from dataclasses import replace

import pytest

from characters.engine.entries import CustomItem, Gain, Grant
from characters.engine.explaining import explanations
from characters.engine.play.rolls import rollables
from characters.engine.state import State
from characters.topics import about_number, about_roll
from characters.views.proposals import PROPOSALS
from eda_site.paths import TEMPLATES
from rules.reference import prose
from tests import cast
from tests.homebrew.brews import eeler
from tests.web.doing import Tab
from tests.web.forms import Page

pytestmark = pytest.mark.slow

AILING = State({"condition:exhaustion": 2, "injury:broken-ribs": 1, "disease:gut-rot": 1})


def motley():
    """With homebrew, magic, a claw, ailments and an item of its own."""
    oar = Gain(item="oar", custom=CustomItem(name="Oar"))
    record = eeler(Grant(talent="rituals"), Grant(talent="shape-shift"), oar, Gain(item="pike"))
    return replace(record, state=record.state.after(AILING.counters))


def meanings(tab, pages):
    """The title of each term's meaning."""
    assert {page.status for page in pages} == {200}
    titles = set()
    for address in {
        link["href"] for page in pages for link in page.html.select("#page [data-term]")
    }:
        answer = Page(tab.client, tab.client.get(address, headers={"HX-Target": "meaning-body"}))
        assert answer.status == 200, address
        assert not answer.html.select(".masthead")
        titles.add(answer.text_of("#meaning-title"))
    return titles


def test_on_the_sheet_and_in_play(owner):
    tab = Tab(cast.stored(owner, motley()))
    routes = ("sheet", "play", "advance", "gear", "talents", "take_hit", "rest", "house_rules")
    pages = [
        *map(tab.open, routes),
        *(tab.open("possession", owned.id) for owned in tab.sheet.gear),
        *(tab.open("explain", key) for key in ("defense", "defense:0", "skill:poling")),
        tab.open("roll", "spell:wisp"),
        tab.open("talent", "overdrive"),
    ]
    assert meanings(tab, pages) >= {
        *("Slippery", "Eeler", "Wisp", "Poling", "Pike", "Exhaustion", "Gut-Rot", "Infected"),
        *("Critical hit", "Dodging", "Rule of More", "Degrees of Success"),
        *("Granted talents", "Defense below 0", "Overdrive counts DoS twice"),
    }


@pytest.mark.parametrize(
    ("step", "meaning"),
    [
        ("lineage", "Strength"),
        ("body", "Instinct Points"),
        ("heritage", "One memento"),
        ("skills", "Training at the start"),
        ("style", "Hard starts"),
        ("equipment", "“STR > 50” means 51"),
    ],
)
def test_in_the_steps(owner, step, meaning):
    tab = Tab(cast.stored(owner, cast.case("bjorn"), as_draft=True))
    assert meaning in meanings(tab, [tab.open(step)])


def test_every_number_roll_and_purchase_names_topics_that_exist():
    sheet = motley().sheet
    lists = [
        *(about_number(sheet, key) for key in explanations(sheet)),
        *(about_roll(key, rollable) for key, rollable in rollables(sheet).items()),
    ]
    assert all(lists)
    lists += [form.topics for form in PROPOSALS.values()]
    assert {one for about in lists for one in about if isinstance(one, str)} <= set(prose.topics())


def test_every_path_that_a_template_names_has_a_page(client, book):
    addresses = set()
    for template in TEMPLATES.rglob("*.html"):
        root = "/rules/marrow/" if "marrow" in str(template.relative_to(TEMPLATES)) else "/rules/"
        paths = re.findall(r'{% term "([^"]+)" ', template.read_text())
        addresses |= {root + path for path in paths}
    assert len(addresses) > 20
    assert [address for address in addresses if client.get(address).status_code != 200] == []
