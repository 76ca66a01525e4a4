import pytest

from characters.engine.entries import Coin, Gain
from tests.web.forms import open_page

pytestmark = pytest.mark.slow

LINK = "What it does in a fight"


def test_a_purchase_links_to_its_figures_and_plays_no_duel_itself(tab, monkeypatch):
    tab.has(xp=5)
    with monkeypatch.context() as patch:
        patch.delattr("characters.engine.worth.weighing.Duel")
        panel = tab.propose("train", skill="one-handed", points=5)
    page = panel.follow(LINK)
    assert "In a fight with: Bandit Damage a round Hand Axe 12.6 → 13." in page.text
    assert "Rounds you last" not in page.text


def test_the_chosen_enemy_is_remembered(tab):
    page = tab.propose("buy", item="kite-shield").follow(LINK)
    golem = page.follow("Mud Golem")
    assert golem.text_of(".changes") != page.text_of(".changes")
    assert "In a fight with: Mud Golem" in tab.open("worth", way="learn:focus").text
    assert "In a fight with: Bandit" in tab.open("worth", enemy="nobody").text


def test_it_is_silent_or_says_what_it_cannot_weigh(tab):
    assert "fight" not in tab.propose("learn", talent="beauty").text_of("#preview")
    assert "cannot weigh Guardian: it helps allies" in tab.open("talent", "guardian").text


def test_the_comparison_asks_for_each_talents_figures(tab):
    address = f"/characters/{tab.character.pk}/compare/"
    page = open_page(tab.client, address, compare=["durable", "beauty"])
    (cell,) = page.html.select(".worth")
    asked = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{address}"}
    reply = tab.client.get(cell["hx-get"], headers=asked).text
    assert ("Rounds you last:" in reply, "<html" in reply) == (True, False)


def test_an_advised_way_is_previewed_bought_whole_worn_and_undone(tab):
    tab.has(Gain(item="leather"), Coin(copper=90_000), xp=10)
    before = tab.sheet
    advice = tab.open("advance").follow("What should I buy?")
    assert "Damage a round" in advice.text_of(".ways")
    advice = tab.open("what_to_buy", aim="lasting")
    preview = advice.follow("Preview")
    promised = advice.html.select_one(".ways .figure").get_text()
    assert f"→ {promised}" in preview.follow(LINK).text
    bought = preview.press("Buy for")
    worn = [owned.id for owned in tab.sheet.gear if owned.equipped]
    assert (tab.sheet.xp, "leather" in worn, len(worn) > 2) == (0, False, True)
    bought.follow("Undo").press("Undo")
    assert (tab.sheet.xp, tab.sheet.copper, tab.sheet.defense) == (
        10,
        before.copper,
        before.defense,
    )


def test_a_way_that_is_too_dear_buys_nothing(tab):
    tab.has(xp=5)
    page = tab.propose("way", way="learn:berserk,learn:focus")
    assert "Takes 5 XP" in tab.refuses(page, "Buy").text


@pytest.mark.parametrize(
    "way", ["x", "learn", "learn:nope", "train:bluff:-1", "learn:focus:%00", "buy:inn-stay-common"]
)
def test_an_odd_way_is_refused(tab, way):
    tab.has(xp=5)
    assert tab.refuses(tab.propose("way", way=way), "Buy").status == 422
    assert tab.open("worth", way=way).status < 500


@pytest.mark.parametrize("typed", [{"xp": "lots"}, {"xp": 501}, {"coin": "-3"}, {"aim": "skill:x"}])
def test_an_odd_question_gets_an_error_beside_it(tab, typed):
    page = tab.open("what_to_buy", **typed)
    assert (bool(page.text_of(".error")), page.html.select(".ways")) == (True, [])
