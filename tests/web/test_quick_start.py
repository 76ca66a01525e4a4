import pytest

from characters.models import Character
from eda_site.models import User
from tests.cast import BOOK, case, client_of, reloaded
from tests.web.forms import open_page, send


def only_character():
    return reloaded(Character.objects.get())


@pytest.fixture
def review(player):
    return open_page(player, "/").press("Quick start", role="scout", heritage="warden")


def test_looking_at_the_front_page_and_a_ready_made_creates_nothing(client, book):
    front = open_page(client, "/")
    assert len(front.html.select("#ready-made li")) == len(BOOK.heritages)
    assert "Hand Axe 70, damage 6" in front.follow("Bjorn").text
    assert not User.objects.exists()


def test_one_click_gives_a_visitor_a_complete_draft_and_a_second_finishes_it(client, book):
    review = open_page(client, "/").press("Quick start")
    character = Character.objects.get()
    assert character.is_draft
    assert f"{character.name} is complete and legal" in review.text
    assert "Print this draft" not in review.text
    drafted = only_character().sheet
    assert "Download PDF" in review.press("Finish").text
    assert only_character().sheet == drafted


def test_it_is_steered_and_opens_in_the_steps(review):
    choices = only_character().build.choices
    assert (choices.heritage, choices.style) == ("warden", "marksmanship")
    review.follow("✓ Combat Styles").press("Finesse")
    assert only_character().build.choices.style == "finesse"


def test_a_mystic_without_spells_is_told_why(player):
    review = open_page(player, "/").press("Quick start", role="mystic", heritage="merchant")
    assert "No free Merchant talent gives spells" in review.text


@pytest.mark.parametrize("forged", [{"role": "king"}, {"heritage": "\0"}])
def test_a_forged_steering_makes_nobody(player, forged):
    page = open_page(player, "/").press("Quick start", **forged)
    assert (page.path, page.status) == ("/", 200)
    assert "No character fits that" in page.text
    assert not Character.objects.exists()


def test_a_double_click_makes_one_character(player):
    form = open_page(player, "/").form("Quick start")
    assert send(player, *form).path == send(player, *form).path
    assert Character.objects.count() == 1


def test_rolling_again_replaces_the_draft_and_keeps_the_steering(review):
    again = review.press("Roll again", role="warrior", heritage="clansman")
    record = only_character()
    assert record.build.choices.heritage == "clansman"
    assert record.persona.name in again.text_of("#rolled")
    assert set(record.state.about("equipped")) == {p.id for p in record.sheet.gear if p.equipped}
    assert again.form("Roll again")[1]["role"] == "warrior"


def test_an_old_tab_cannot_roll_over_a_players_changes(player, review):
    review.follow("✓ Course of Life").press("Save", name="Mine")
    refused = review.press("Roll again")
    assert "Mine has changed since that roll" in refused.text
    assert "Roll again" not in refused.text
    assert only_character().persona.name == "Mine"


def test_a_stranger_cannot_roll_again(review, stranger):
    assert send(client_of(stranger), *review.form("Roll again")).status == 404


def test_a_ready_made_is_taken_once_and_finished(player):
    form = open_page(player, "/").follow("Bjorn").form("Play Bjorn")
    assert "Download PDF" in send(player, *form).text
    send(player, *form)
    assert only_character().sheet == case("bjorn").sheet


def test_a_ready_made_can_be_changed_first(player):
    review = open_page(player, "/").follow("Bjorn").press("Change first")
    assert Character.objects.get().is_draft
    review.press("Finish")
    assert only_character().sheet == case("bjorn").sheet


def test_an_unknown_ready_made_is_not_found(player):
    assert player.get("/ready-made/pirate/").status_code == 404


@pytest.fixture
def shop(player):
    """Step 7 of a Bjorn who has put back his axe."""
    review = open_page(player, "/").follow("Bjorn").press("Change first")
    return review.follow("✓ Equipment").press("Put back Hand Axe")


def test_the_suggested_kit_is_bought_and_readied_in_one_click(shop):
    assert "Hand Axe 30 sp" in shop.text_of("#kit")
    after = shop.press("Take this kit for 42 sp")
    sheet = only_character().sheet
    assert {owned.id for owned in sheet.gear if owned.equipped} == {"hand-axe", "wicker-shield"}
    assert sheet.copper == 400
    assert not after.html.select("#kit")


def test_a_kit_that_is_out_of_date_buys_nothing(shop):
    shop.follow("Weapons").press("Buy Dagger")
    assert "Nothing was bought" in shop.press("Take this kit").text
    assert only_character().sheet.copper == 3100
