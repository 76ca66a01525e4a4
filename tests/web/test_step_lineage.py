from django.utils import timezone

from characters.models import Character
from eda_site.models import User
from tests.web.forms import open_page, send


def test_looking_creates_nothing_and_the_first_choice_saves_a_draft(client, book):
    page = open_page(client, "/").follow("Build a character")
    assert not User.objects.exists()
    body = page.press("Lineage B")
    assert "There is nothing to choose here" in body.text
    assert Character.objects.get().eda.choices["lineage"] == "b"
    assert "Draft" in open_page(client, "/").text


def test_a_double_click_starts_one_draft(player):
    form = open_page(player, "/new/").form("Lineage A")
    assert send(player, *form).path == send(player, *form).path
    assert Character.objects.count() == 1


def test_a_forged_lineage_creates_nobody(client, book):
    page = open_page(client, "/new/").press("Lineage A", lineage="z")
    assert "not a lineage on offer" in page.text
    assert not User.objects.exists()


def test_a_change_says_what_it_breaks_and_keeps_every_other_choice(draft):
    page, before = draft.open("lineage"), draft.build
    assert "STR 70 to 50: your Hand Axe needs 51." in page.text
    page.press("Lineage B")
    assert vars(draft.build.choices) == vars(before.choices) | {"lineage": "b"}
    assert draft.build.units == before.units


def test_body_and_mind_shows_each_value_with_its_working(blank):
    text = blank.open("body").text
    assert "CON 65" in text
    assert "Health Points" in text


def test_the_last_lineage_tapped_on_the_first_step_wins(player):
    first_step = open_page(player, "/new/")
    assert first_step.press("Lineage A").path == first_step.press("Lineage C").path
    assert Character.objects.get().eda.choices["lineage"] == "c"


def test_going_back_to_the_first_step_reopens_its_draft(player):
    open_page(player, "/new/").press("Lineage A").follow("Next").press("Noble")
    open_page(player, "/new/").press("Lineage B")
    choices = Character.objects.get().eda.choices
    assert (choices["lineage"], choices["heritage"]) == ("b", "noble")


def test_the_front_page_starts_another_draft(player):
    for _ in range(3):
        open_page(player, "/").follow("Build a character").press("Lineage A")
    assert Character.objects.count() == 3


def test_the_first_step_passes_over_a_draft_in_the_bin(player):
    open_page(player, "/new/").press("Lineage A")
    Character.objects.update(binned_at=timezone.now())
    open_page(player, "/new/").press("Lineage B")
    assert Character.objects.get(binned_at=None).eda.choices["lineage"] == "b"
