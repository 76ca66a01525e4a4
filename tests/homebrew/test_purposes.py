"""What a talent is good for is a GM's to edit, and changes no character's rules."""

from dataclasses import replace

from characters.operations.pack_editor import PackEditor
from rules.homebrew import CARRIED, Pack, key_of, with_pack
from rules.merging import conflicts
from rules.packs import pack_revision_of
from tests.cast import BOOK

BERSERK = BOOK.talents["berserk"]


def test_a_replacement_can_be_saved_again_with_other_purposes(party):
    editor = PackEditor(party.pk, pack_revision_of(party.pk))
    for purposes in (("attack",), ("social",)):
        editor.add(replace(BERSERK, text="Ours.", purposes=purposes), key_of(BERSERK))
    assert editor.pack.by_key[key_of(BERSERK)].purposes == ("social",)


def test_an_import_offers_a_talent_that_differs_only_in_its_purposes():
    ours = replace(BERSERK, slug="ice-skin", name="Ice Skin", purposes=())
    theirs = replace(ours, purposes=("defense",))
    assert conflicts(BOOK, Pack().with_rules(ours), Pack().with_rules(theirs))


def test_a_carried_copy_without_purposes_is_still_the_books_talent():
    copy = replace(BERSERK, purposes=(), pack=CARRIED)
    assert with_pack(BOOK, Pack().with_rules(copy)).talents["berserk"] is BERSERK
