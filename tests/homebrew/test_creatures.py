"""A GM's own creatures are quick to write, travel in packs, and stay secret."""

from dataclasses import replace
from operator import ne

import pytest
from django.urls import reverse

from characters.files.eda.dossier import bundle_of
from characters.files.eda.homebrew import read_pack
from characters.files.eda.writing import write_character
from characters.models import ShareLink
from characters.operations.acting import Intent, Refusal
from characters.operations.homebrew import change_hidden, save_creature, take_in
from characters.operations.parties.founding import found_party
from characters.operations.sharing import share
from rules.book import Creature, CreatureAttack
from rules.packs import pack_revision_of
from tests.cast import BOOK, client_of, reloaded
from tests.parties.table import fresh
from tests.web.forms import open_page

pytestmark = pytest.mark.slow

EEL = replace(BOOK.creatures["loft-spider"], name="Weir Eel", aliases=())
TYPED = {"name": "Weir Eel", "hp": "9", "attributes-agi": "70"}
BITE = {"attacks-1-name": "Bite", "attacks-1-score": "55", "attacks-1-damage": "4"}


def own(party):
    return pack_revision_of(party.pk).pack.homebrew.creatures


def test_a_creature_is_typed_into_the_form_as_it_opens(gm_page, party):
    gm_page("homebrew_new", "creature").press("Save creature", **TYPED, **BITE)
    (eel,) = own(party)
    bite = CreatureAttack(name="Bite", score=55, damage=4)
    typed = Creature(slug=eel.slug, name="Weir Eel", hp=9, attributes={"agi": 70}, attacks=(bite,))
    assert eel == replace(typed, pack=party.pk)


def test_an_ability_is_plain_words_or_borrowed_or_built(gm_page, party):
    page = gm_page("homebrew_new", "creature").press("Add to abilities", **TYPED, **BITE)
    words = {"abilities-1-name": "Slick", "abilities-1-text": "Nobody can hold it."}
    for source in "talent:cleave", "creature:gray-wolf:0", "heal":
        page = page.press("Add to abilities", **words, **{"abilities-kind": source})
    page.press("Save creature")
    slick, cleave, tactics, heal = own(party)[0].abilities
    assert (slick.text, slick.effects) == ("Nobody can hold it.", ())
    assert cleave.effects == BOOK.talents["cleave"].effects
    assert tactics == BOOK.creatures["gray-wolf"].abilities[0]
    assert heal.effects[0].then[0].amount == 10


def test_the_reference_shows_a_stat_block_and_a_copy_loses_its_rank(gm, party):
    page = open_page(client_of(gm), f"/parties/{party.pk}/rules/creatures/gray-wolf/")
    assert "Bite. 55 to hit, 6 + DoS damage." in page.text
    assert "a fair fight" in page.text
    page.follow("Change a copy").press("Save creature", name="Dire Wolf", hp="30")
    (wolf,) = own(party)
    assert (wolf.hp, wolf.rank, wolf.abilities) == (30, "", BOOK.creatures["gray-wolf"].abilities)


def test_saving_an_enemy_takes_the_place_of_its_namesake(gm, party, stranger):
    for hp in 5, 6:
        save_creature(party, Intent(gm), replace(EEL, hp=hp))
    save_creature(party, Intent(gm), replace(EEL, name="bandit", hp=7))
    assert [each.hp for each in own(party)] == [6, 7]
    assert pack_revision_of(party.pk).gm_rulebook().creatures["bandit"].hp == 7
    with pytest.raises(Refusal):
        save_creature(party, Intent(stranger), EEL)


def test_only_the_gms_open_pages_hear_of_a_creature(gm, party, player, bjorn):
    def polls():
        runner, root = client_of(gm), f"/parties/{party.pk}/"
        pages = (runner, root), (player, root), (player, f"/characters/{bjorn.pk}/play/")
        return [open_page(*page).html.select_one("#poll")["data-poll"] for page in pages]

    first = polls()
    save_creature(party, Intent(gm), EEL)
    change_hidden(party, Intent(gm), {"creature:ghoul"}, set())
    second = polls()
    assert list(map(ne, first, second)) == [True, False, False]
    change_hidden(party, Intent(gm), {"item:dagger"}, set())
    assert list(map(ne, second, polls())) == [True, True, True]


def test_creatures_travel_in_a_pack(gm, party):
    save_creature(party, Intent(gm), EEL)
    file = client_of(gm).get(reverse("pack_export", args=[party.pk])).getvalue()
    other = found_party(Intent(gm), "Another party", "GM")
    take_in(other, Intent(gm), read_pack(file, BOOK).pack, replacing=False)
    assert own(other) == (replace(own(party)[0], pack=other.pk),)


def test_nothing_that_a_player_can_open_has_the_partys_creatures(gm, party, player, bjorn, sedge):
    save_creature(party, Intent(gm), EEL)
    save_creature(party, Intent(gm), replace(EEL, name="Bandit", text="A Weir Eel in a coat."))
    change_hidden(party, Intent(gm), {"creature:ghoul"}, set())
    share(bjorn, Intent(bjorn.owner))
    root, slug = f"/parties/{party.pk}/rules/", own(party)[0].slug
    paths = ("", "creatures/", "creatures/bandit/", "search/?q=weir", "conditions/poisoned/")
    for path in paths:
        assert "Weir Eel" in client_of(gm).get(root + path).text, path
    kept = player.get(reverse("offline_copies")).json()["addresses"]
    addresses = [
        *(at + path for at in (root, f"/characters/{bjorn.pk}/rules/") for path in paths),
        *(address for address in kept if "/rules/" in address),
        reverse("shared", args=[ShareLink.objects.get().secret]),
    ]
    for address in addresses:
        reply = player.get(address)
        assert (reply.status_code, "Weir Eel" in reply.text) == (200, False), address
    assert player.get(f"{root}creatures/{slug}/").status_code == 404
    assert "Ghoul" in open_page(player, f"{root}creatures/").text_of("tbody")
    assert reloaded(sedge).build.book.creatures == BOOK.creatures
    assert b"Weir Eel" not in write_character(bundle_of(fresh(sedge)))
