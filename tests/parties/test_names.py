"""Characters of one name are told apart by their players."""

import pytest

from characters.engine.entries import Award
from characters.engine.party import tell_apart
from characters.engine.play.moves import Move, Report
from characters.models import Character
from characters.operations.acting import Intent
from characters.operations.playing import play
from characters.operations.shelving import retire
from characters.queries.gathering import overview_of
from characters.queries.homebrew import affected_characters
from characters.queries.parties import character_names
from rules.homebrew import Pack
from tests import cast
from tests.parties.table import newcomer, tab, write
from tests.web.forms import open_page


@pytest.fixture
def twin(party, bjorn):
    return newcomer(party, "bjorn", "Mia")


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ([("Ulf", "Mia"), ("Asa", "Mia")], ["Ulf", "Asa"]),
        ([("Ulf", "Mia"), ("ULF", "Sam")], ["Ulf (Mia)", "ULF (Sam)"]),
        ([("Ulf", "Mia"), ("Ulf", "Mia")], ["Ulf (Mia)", "Ulf (Mia, 2)"]),
        (
            [("Ulf", "Mia"), ("Ulf", "Sam"), ("Ulf (Mia)", "Eve")],
            ["Ulf (Mia, 2)", "Ulf (Sam)", "Ulf (Mia)"],
        ),
    ],
)
def test_no_two_names_are_alike(given, told):
    assert list(tell_apart(dict(enumerate(given))).values()) == told


def test_a_retired_namesake_leaves_the_one_in_play_their_plain_name(party, bjorn, twin):
    assert character_names(party) == {bjorn.pk: "Bjorn (Olaf)", twin.pk: "Bjorn (Mia)"}
    retire(twin, Intent(twin.owner))
    assert character_names(party) == {bjorn.pk: "Bjorn", twin.pk: "Bjorn (Mia)"}


@pytest.mark.parametrize("page", ["", "awards", "review", "notes", "table"])
def test_each_of_the_gms_pages_tells_them_apart(party, runner, twin, page):
    shown = tab(runner, party, page).text
    assert "Bjorn (Olaf)" in shown
    assert "Bjorn (Mia)" in shown


def test_awards_refusals_and_previews_tell_them_apart(party, runner, bjorn, twin):
    write(bjorn, Award(xp=10))
    page = tab(runner, party, "awards")
    assert page.press("Award", xp=-4).text_of("[role=alert]").startswith("Bjorn (Mia): ")
    assert "Bjorn (Mia) and Bjorn (Olaf): +2 XP" in page.press("Award", xp=2).text
    preview = tab(runner, party, "house-rules").press("Preview", score_cap=50)
    assert "Bjorn (Mia)" in preview.text_of("#affected")


def test_a_gift_and_the_log_tell_them_apart(party, gm, player, bjorn, twin):
    page = open_page(player, f"/characters/{bjorn.pk}/give/")
    assert "Given to Bjorn (Mia)" in page.press("Give", to=twin.pk, copper="1").text
    assert cast.reloaded(twin).build.entries[-1].note == "From Bjorn (Olaf)"
    assert play(twin, Intent(gm), lambda _: Move(Report("change", "Nods"), {})).who == "Bjorn (Mia)"


def test_names_that_differ_only_past_the_grids_width_are_told_apart(party, bjorn, twin):
    for character, name in ((bjorn, "Bjorn the Unbroken"), (twin, "Bjorn the Unbrave")):
        Character.objects.filter(pk=character.pk).update(name=name, revision=name[-8:])
    assert overview_of(party).columns == ("Bjorn the… (Mia)", "Bjorn the… (Olaf)")


def test_a_long_name_is_not_cut_down_to_its_title(party, bjorn):
    Character.objects.filter(pk=bjorn.pk).update(name="Sir Bartholomew", revision="knighted")
    assert overview_of(party).columns == ("Sir Bartholom…",)


def test_a_preview_of_homebrew_tells_them_apart(party, twin):
    hand_axe = cast.BOOK.items["hand-axe"]
    affected = affected_characters(party, cast.BOOK, Pack(), [hand_axe])
    assert [one.name for one in affected] == ["Bjorn (Mia)", "Bjorn (Olaf)"]
