"""An import takes away nothing unasked, and never leaves two entries of one name."""

from dataclasses import replace
from pathlib import Path

import pytest

from characters.files.eda.homebrew import SharedPack, write_pack
from characters.operations.acting import Intent
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.parties.joining import build_in
from characters.queries.parties import switches_of
from rules.book import Talent
from rules.checking import mistakes
from rules.effects import Add
from rules.homebrew import Pack, book_rules, homebrew_in, name_key
from rules.packs import pack_revision_of
from rules.switches import Switches
from tests import cast
from tests.homebrew.brews import POLING, SLIPPERY, UNBOUGHT
from tests.homebrew.test_pages import imported, max_hp

pytestmark = pytest.mark.slow

ONE_SPELL = (Path(__file__).parent / "one-spell.pack.json").read_bytes()
OURS = Switches(score_cap=120, starting_xp=30)


@pytest.fixture
def look_inside(gm, party):
    def look_inside(*rules, switches=None, hidden=()):
        pack = Pack(hidden=frozenset(hidden)).with_rules(*rules)
        data = write_pack(SharedPack("Theirs", switches or Switches(), pack))
        return imported(cast.client_of(gm), party, data)

    return look_inside


@pytest.fixture
def house_rules(gm, party):
    set_house_rules(party, Intent(gm), {"score_cap": 120, "starting_xp": 30})

    def present():
        party.refresh_from_db()
        return switches_of(party)

    return present


def talents(party):
    book = pack_revision_of(party.pk).rulebook()
    names = list(map(name_key, book_rules(book)))
    assert len(names) == len(set(names))
    assert [mistake for rule in homebrew_in(book) for mistake in mistakes(rule, book)] == []
    return book.talents


def namesake(name, slug="theirs"):
    effects = (Add(targets=("hp",), amount=9),)
    return Talent(slug=slug, name=name, tier=1, cost="Passive", tags=("general",), effects=effects)


def test_a_pack_without_house_rules_leaves_ours_alone(gm, party, house_rules, look_inside, sedge):
    for page in (imported(cast.client_of(gm), party, ONE_SPELL), look_inside(namesake("New"))):
        assert not page.html.select("#house-rules")
        page.press("Import", house_rules="on")
        assert house_rules() == OURS
    assert "Fog" in [spell.name for spell in cast.reloaded(sedge).sheet.spells]


def test_a_casters_new_spell_is_in_the_preview(gm, party, sedge):
    assert "Sedge gains Fog" in imported(cast.client_of(gm), party, ONE_SPELL).text


def test_house_rules_are_unticked_and_say_what_would_go(gm, party, house_rules, look_inside):
    theirs, draft = Switches(starting_xp=30, extra_silver=5), build_in(party, Intent(gm))
    page = look_inside(switches=theirs)
    assert "Would come 5 extra silver. Would go Score cap: 120." in page.text_of("#house-rules")
    page.press("Import")
    assert house_rules() == OURS
    page = look_inside(switches=theirs).press("Preview", house_rules="on")
    assert "→ 5 sp" in page.text_of("#consequences")
    page.press("Import")
    assert (house_rules(), cast.reloaded(draft).sheet.copper) == (theirs, 500)


@pytest.mark.parametrize("slug", ["theirs", "slippery"])
@pytest.mark.parametrize(
    ("choice", "gained", "names"),
    [
        (None, 0, ["Slippery"]),
        ("theirs", 6, ["Slippery"]),
        ("both", 0, ["Slippery", "Slippery (2)"]),
    ],
)
def test_a_namesake_of_the_partys_is_a_choice(
    gm_page, look_inside, party, sedge, slug, choice, gained, names
):
    before = max_hp(sedge)
    follower = replace(UNBOUGHT, slug="follower", name="Follower", idle_beside=slug)
    for _ in range(2):
        page = look_inside(namesake("Slippery", slug), follower)
        page.press("Import", **({f"talent:{slug}": choice} if choice else {}))
    found = [talent for talent in talents(party).values() if talent.name.startswith("Slippery")]
    assert ([talent.name for talent in found], max_hp(sedge)) == (names, before + gained)
    assert talents(party)["follower"].idle_beside == found[-1].slug
    assert "is saved" in gm_page("homebrew_edit", "talent", found[-1].slug).press("Save").text


@pytest.mark.parametrize(
    ("choice", "homebrew"),
    [
        ("ours", {}),
        ("theirs", {"cleave": "Cleave"}),
        ("both", {"theirs": "Cleave (2)"}),
    ],
)
def test_a_namesake_of_the_books_is_a_choice(look_inside, party, choice, homebrew):
    page = look_inside(namesake("Cleave"))
    assert page.form("Import")[1]["talent:theirs"] == ["ours"]
    assert "Keep the book's Use the file's Have both" in page.text_of("#conflicts")
    page.press("Import", **{"talent:theirs": choice})
    assert {slug: t.name for slug, t in talents(party).items() if t.is_homebrew} == homebrew


def test_a_packs_replacement_is_shown_and_taken(look_inside, party):
    page = look_inside(namesake("Hew", "cleave"))
    assert page.form("Import")[1]["talent:cleave"] == ["theirs"]
    page.press("Import")
    assert talents(party)["cleave"].name == "Hew"


def test_a_copy_beside_a_hidden_entry_is_read_as_its_replacement(look_inside, party):
    look_inside(namesake("Cleave", "cleave-a1b2c"), hidden=["talent:cleave"]).press("Import")
    cleave = talents(party)["cleave"]
    assert (cleave.is_homebrew, cleave.retired) == (True, False)


def test_two_of_one_name_in_a_file_are_told_apart(look_inside, party):
    page = look_inside(namesake("Twin", "a"), namesake("twin", "b"))
    assert "twin (2)" in page.text_of("#new")
    page.press("Import")
    assert [talents(party)[slug].name for slug in "ab"] == ["Twin", "twin (2)"]


def test_a_conflict_gives_both_numbers_and_leaves_out_what_is_alike(look_inside, sedge):
    conflicts = look_inside(POLING, replace(SLIPPERY, tier=2)).text_of("#conflicts")
    assert "They differ in Tier (1 here, 2 in the file)." in conflicts
    assert "The file's" not in conflicts


def test_one_box_takes_all_of_the_files_versions(look_inside, party, sedge):
    page = look_inside(POLING, replace(SLIPPERY, text="New."), replace(UNBOUGHT, text="New."))
    assert "They differ in Description." in page.text_of("#conflicts")
    page.press("Import", all_theirs="on")
    assert [talents(party)[slug].text for slug in ("slippery", "unbought")] == ["New.", "New."]
