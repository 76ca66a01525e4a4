import pytest

from rules.reference.chapters import CHAPTERS, Reading
from rules.reference.eda import reference_of
from rules.switches import Switches
from tests.cast import BOOK
from tests.web.forms import Page, open_page

INDEX = reference_of(Reading(BOOK, Switches()), "/rules/").index


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("bers", "talents/berserk/"),
        ("beserk", "talents/berserk/"),
        ("percpetion", "skills/perception/"),
        ("sheild wall", "talents/shield-wall/"),
        ("war hammer", "items/warhammer/"),
        ("longsword", "items/long-sword/"),
        ("COUP DE GRÂCE", "talents/coup-de-grace/"),
        ("hunter’s mark", "talents/hunters-mark/"),
        ("weapon specialization", "talents/weapon-spec/"),
        ("Imp. Tough. Resolve", "talents/imp-tough-resolve/"),
        ("talk with dead", "rituals/dead-tongue/"),
        ("insight", "skills/perception/"),
        ("dex", "attributes/agi/"),
        ("con", "attributes/con/"),
        ("dos", "checks/dos/"),
        ("MAP", "combat/attack/"),
        ("ap", "combat/actions/"),
        ("hp", "creation/hp/"),
        ("sp", "creation/money/"),
        ("grim resolve", "heritages/clansman/"),
        ("concussion", "injuries/head-trauma/"),
        ("rule of more", "advancement/rule-of-more/"),
        ("What is DoS?", "checks/dos/"),
        ("how does cover work", "combat/cover/"),
        ("poison", "conditions/poisoned/"),
        ("sprint", "injuries/broken-ribs/"),
        ("axes", "items/hand-axe/"),
        ("torches", "items/torch-x3/"),
        ("2h", "styles/two-handed/"),
        ("dmg", "combat/damage/"),
        ("adv", "checks/advantage/"),
        ("weapons", "items/?kind=weapon"),
        ("injury table", "injuries/"),
        ("rulings", "rulings/"),
    ],
)
def test_the_first_answer_is_what_was_meant(typed, path):
    assert INDEX.search(typed)[0].path == path


def test_every_rule_is_among_the_first_three_for_its_own_name():
    for kind in CHAPTERS:
        for slug, rule in getattr(BOOK, kind).items():
            assert f"{kind}/{slug}/" in [term.path for term in INDEX.search(rule.name)[:3]]


def test_a_typo_brings_no_far_fetched_guesses():
    assert set(INDEX.search("bleding")) <= set(INDEX.search("bleeding"))
    assert INDEX.search("bleding")[0].name == "Bleeding"


def test_a_word_of_a_rules_text_finds_it():
    assert "talents/shape-shift/" in [term.path for term in INDEX.search("werewolf")]


@pytest.mark.parametrize("typed", ["", "  ", "?!", "\0", "qqqqzzzz", "剣", "a " * 3000, "<script>"])
def test_anything_typed_gets_a_page_and_stays_text(client, book, typed):
    page = open_page(client, "/rules/search/", q=typed)
    assert page.status == 200
    assert not page.html.select("main script")


def test_the_masthead_gets_a_few_suggestions_and_the_way_to_the_rest(client, book):
    asked = client.get("/rules/search/", {"q": "shield"}, headers={"HX-Target": "suggestions"})
    suggestions = Page(client, asked)
    assert len(suggestions.html.select("li")) == 7
    assert len(suggestions.follow("See all").html.select("main li")) > 20
