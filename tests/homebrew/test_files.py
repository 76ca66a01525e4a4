import json
from pathlib import Path

import pytest

from characters.engine.changes import changes
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.homebrew import SharedPack, read_pack, write_pack
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from characters.files.errors import Unreadable
from rules.homebrew import CARRIED, Pack
from rules.switches import Switches
from tests import cast
from tests.cast import BOOK
from tests.homebrew.brews import FEN, eeler

SHARED = SharedPack(
    "The Fen",
    Switches(starting_xp=20),
    Pack(homebrew=FEN.homebrew.in_pack(CARRIED), hidden=frozenset({"item:dagger"})),
)


def pack_keys(shared):
    return json.loads(write_pack(shared))


def read(keys):
    return read_pack(json.dumps(keys).encode(), BOOK)


def test_a_character_file_brings_its_homebrew_along():
    before = eeler()
    data = write_character(CharacterBundle(before))
    dossier = read_character(data, BOOK)
    assert dossier.problems == ()
    assert not changes(before.sheet, dossier.record.sheet)
    assert write_character(dossier) == data
    assert b"Unbought" not in data
    assert b'"fen"' not in data


def test_a_stored_character_keeps_the_homebrew_that_it_came_with(owner, bjorn):
    stored = cast.reloaded(cast.stored(owner, eeler()))
    assert not changes(eeler().sheet, stored.sheet)
    assert "eeler" not in cast.reloaded(bjorn).build.book.heritages


def test_a_pack_reads_back_as_it_was_written():
    assert read_pack(write_pack(SHARED), BOOK) == SHARED


def test_a_pack_as_people_type_it_reads_as_a_clean_one():
    keys = pack_keys(SHARED)
    keys["hidden"] = [" Item: Dagger "]
    brew = keys["homebrew"]
    brew["lineages"][0]["attributes"] = {
        name.upper(): str(score) for name, score in brew["lineages"][0]["attributes"].items()
    }
    brew["heritages"][0] |= {"skills": "Poling, Survival", "borrows": ["Endurance Training"]}
    brew["talents"][0] |= {"slug": "Marsh Light", "tags": ["EELER"], "cost": "passive"}
    brew["talents"][1]["effects"][0]["targets"] = ["HP", "Skill: Poling"]
    brew["items"][0] |= {"styles": ["One-Handed"], "range": None}
    assert read_pack(json.dumps(keys).encode("utf-16"), BOOK) == SHARED


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("talents", {"tags": ["eelr"]}, r'talents\[0\].*no talent list "eelr".*nearest is "eeler"'),
        ("talents", {"slug": "slippery"}, r"talents\[1\]: another talent has the slug"),
        ("talents", {"tier": 5}, r"talents\[0\].tier: this should be 4 or less"),
        ("talents", {"effects": [{"do": "ad"}]}, 'Did you mean "add"'),
        ("talents", {"pack": "book"}, "no such key"),
        ("talents", {"slug": "!"}, "is not a slug"),
        ("talents", {"text": "x" * 2001}, "the most is 2,000"),
        ("skills", {"slug": "shields"}, "no skill|same slug"),
        ("heritages", {"slug": "general"}, "same slug"),
        ("lineages", {"attributes": {"str": 50}}, "a lineage gives each of"),
        ("items", {"price": 10**12}, "or less"),
    ],
)
def test_a_broken_rule_is_named_with_its_place_and_cause(kind, change, message):
    keys = pack_keys(SHARED)
    keys["homebrew"][kind][0] |= change
    with pytest.raises(Unreadable, match=message):
        read(keys)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "later release"),
        ({"format": "eda-character"}, 'not an "eda-pack" file'),
        ({"hidden": ["item:daggr"]}, r'hidden\[0\].*Did you mean "dagger"'),
        ({"hidden": ["dagger"]}, "should begin with its kind"),
    ],
)
def test_a_foreign_or_later_pack_says_so(change, message):
    with pytest.raises(Unreadable, match=message):
        read(pack_keys(SHARED) | change)


def test_the_manuals_example_is_a_pack():
    manual = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text()
    shared = read_pack(manual.split("```")[1].removeprefix("json").encode(), BOOK)
    assert [rule.name for rule in shared.pack.homebrew.rules] == ["Poling", "Slippery"]
