"""The party's own items and purse."""

from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.engine import review
from characters.engine.entries import Coin, CustomItem, Drop, Gain, Undo
from characters.engine.stash.loot import read_loot
from characters.files.eda.dossier import bundle_of
from characters.files.eda.writing import write_character
from characters.operations.accounts import merge_accounts
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.parties import stash
from characters.operations.parties.binning import bin_party, restore_party
from characters.operations.parties.founding import found_party
from characters.operations.parties.joining import withdraw
from characters.queries.parties import roster
from characters.queries.party_contents import PartyContents
from characters.queries.reviews import reviews_of
from characters.queries.stash import stash_of
from tests import cast
from tests.files.samples import read
from tests.homebrew.brews import eeler
from tests.parties.table import bring, fresh, refusal, sheet_of, tab, write
from tests.racing import at_once
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


@pytest.fixture
def drop(party, gm):
    return lambda text: stash.drop_loot(party, Intent(gm), read_loot(cast.BOOK, text))


def held(party):
    contents = stash_of(party)
    return [stack.told(contents.book) for stack in contents.stacks], contents.copper


def claim(party, character, **what):
    """Claim this coin, or else the first thing."""
    what = what or {"thing": stash_of(party).stacks[0].thing.id}
    return stash.claim(party, Intent(character.owner), character.pk, **what)


def put_in(party, character, **what):
    return stash.put_in(party, Intent(character.owner), character.pk, **what)


def units(character, item="pike"):
    return cast.reloaded(character).build.units_of(item)


def findings(party, character):
    return next(r for r in reviews_of(party, roster(party)) if r.character == character).findings


def is_legal(character):
    return read(write_character(bundle_of(fresh(character)))).problems == ()


def test_loot_is_previewed_dropped_claimed_and_undone_from_the_history(
    party, runner, player, bjorn
):
    form = tab(runner, party, "stash").follow("Drop loot")
    typed = {"loot": "a pike, <b>rusty dagger, 3 gp 40 sp"}
    assert "Did you mean Dagger?" in form.press("Preview", **typed).text_of("#preview")
    assert held(party) == ([], 0)
    form.press("Drop it", **typed)
    page = open_page(player, f"/characters/{bjorn.pk}/gear/").follow("The stash")
    assert "<b>rusty dagger" in page.text_of("#things")
    assert "claimed Pike" in page.press("Claim: Pike").text_of("#transfers")
    assert (units(bjorn), held(party)) == (1, (["<b>rusty dagger"], 34000))
    open_page(player, f"/characters/{bjorn.pk}/history/").follow("Undo: Got Pike").press("Undo")
    assert (units(bjorn), held(party)[0]) == (0, ["<b>rusty dagger", "Pike"])


def test_a_form_sent_twice_counts_once_and_a_late_claim_is_told_why(
    party, drop, player, bjorn, maren
):
    drop("2 pikes")
    late = tab(cast.client_of(maren.owner), party, "stash")
    form = tab(player, party, "stash").form("Claim one")
    send(player, *form)
    send(player, *form)
    assert units(bjorn) == 1
    claim(party, bjorn)
    assert f"Pike is gone: {bjorn} took the last one." in late.press("Claim one").text


def test_two_claims_at_once_on_one_pike_give_one(transactional_db, party, drop, bjorn, maren):
    def attempt(character, thing):
        try:
            claim(party, character, thing=thing)
        except Refusal as refused:
            return str(refused)

    before = units(bjorn) + units(maren)
    for _ in range(5):
        thing = drop("a pike").transfer.stacks[0].thing.id
        told = at_once(*(lambda c=c, t=thing: attempt(c, t) for c in (bjorn, maren)))
        assert [text[:12] for text in told if text] == ["Pike is gone"]
    assert (units(bjorn) + units(maren) - before, held(party)) == (5, ([], 0))


def test_coin_is_split_to_the_copper_and_the_remainder_stays(party, drop, player, bjorn, maren):
    drop("1 sp 1 cp")
    before = sheet_of(bjorn).copper, sheet_of(maren).copper
    form = tab(player, party, "stash").follow("Split")
    assert form.text_of("#preview") == "50 cp each, and 1 cp stays in the purse."
    page = form.press("Split")
    assert (sheet_of(bjorn).copper - 50, sheet_of(maren).copper - 50) == before
    assert held(party) == ([], 1)
    assert "less than a copper each" in page.follow("Split").press("Split").text


@pytest.mark.parametrize("item", ["eel-spear", "own-barb"])
def test_custom_and_homebrew_items_keep_their_identity(party, bjorn, item):
    barb = CustomItem(name="Barb", kind="weapon", like="eel-spear", damage=7)
    sedge = bring(party, cast.stored(cast.guest(), eeler(Gain(item="own-barb", custom=barb))))
    name = next(owned.item.name for owned in sheet_of(sedge).gear if owned.id == item)
    put_in(party, sedge, item=item)
    withdraw(party, sedge, Intent(sedge.owner))
    assert held(party)[0] == [name]
    claim(party, bjorn)
    got = sheet_of(bjorn).gear[-1].item
    assert (got.name, got.damage, got.slug) == (name, 7, "eel-spear")
    assert is_legal(bjorn)
    assert is_legal(sedge)


def test_a_thing_follows_an_entry_that_takes_another_slug(party, drop):
    drop("a pike")
    stash.rename_things(party, {"item:pike": "dagger"})
    assert held(party)[0] == ["Dagger"]


def test_the_review_lists_no_loot_even_when_it_was_returned(party, drop, bjorn, maren):
    before = findings(party, maren)
    drop("a silver ring, 5 sp")
    claim(party, bjorn)
    claim(party, bjorn, copper=500)
    put_in(party, bjorn, item="own-silver-ring", copper=500)
    claim(party, maren)
    claim(party, maren, copper=500)
    assert findings(party, maren) == before


def test_the_stash_launders_nothing(party, drop, bjorn, maren):
    drop("5 sp")
    write(bjorn, Coin(copper=900))
    put_in(party, bjorn, copper=900)
    assert findings(party, bjorn)[review.OWN_GOODS] == ["Gained 9 sp"]
    withdraw(party, bjorn, Intent(bjorn.owner))
    claim(party, maren, copper=1400)
    expected = [f"Gained 14 sp: 9 sp put in by {bjorn}"]
    assert findings(party, maren)[review.THROUGH_THE_STASH] == expected


def test_an_undo_waits_for_what_rests_on_it(party, gm, drop, bjorn, maren):
    loot, claimed = drop("a pike"), claim(party, bjorn)
    drop("a pike")
    with pytest.raises(Refusal, match="First undo what rests on it"):
        stash.undo_transfer(party, Intent(gm), loot.key)
    with pytest.raises(Refusal, match="Only a GM, or whoever"):
        stash.undo_transfer(party, Intent(maren.owner), claimed.key)
    write(bjorn, Drop(item="pike"))
    with pytest.raises(Refusal, match=str(bjorn)):
        stash.undo_transfer(party, Intent(gm), claimed.key)
    assert held(party)[0] == ["Pike"]


def test_after_leaving_a_return_is_undone_whole_or_not_at_all(party, gm, bjorn):
    line = put_in(party, bjorn, item="hand-axe")
    place = bjorn.history.count() - 1
    withdraw(party, bjorn, Intent(bjorn.owner))
    assert "on both sides" in refusal(bjorn, Undo(entries=(place,)))
    with pytest.raises(Refusal, match="has left the party"):
        stash.undo_transfer(party, Intent(gm), line.key)
    stash.undo_transfer(party, Intent(bjorn.owner), line.key)
    assert (units(bjorn, "hand-axe"), held(party)) == (1, ([], 0))
    assert review.UNDONE not in findings(party, bring(party, fresh(bjorn)))


def test_no_order_of_transfers_and_undos_makes_or_loses_anything(party, gm, drop, bjorn, maren):
    def wealth():
        contents, both = stash_of(party), (bjorn, maren)
        pikes = sum(map(units, both)) + sum(stack.units for stack in contents.stacks)
        return pikes, contents.copper + sum(sheet_of(c).copper for c in both)

    thing = drop("3 pikes, 7 sp").transfer.stacks[0].thing.id
    dice, keys, before = Random(1), [claim(party, bjorn).key], wealth()
    steps = (
        lambda c: claim(party, c, thing=thing, units=dice.randint(1, 2)),
        lambda c: put_in(party, c, item="pike", copper=dice.randint(0, 99)),
        lambda _: stash.split_coin(party, Intent(gm), [bjorn.pk, maren.pk], dice.randint(1, 301)),
        lambda _: stash.undo_transfer(party, Intent(gm), dice.choice(keys)),
    )
    for _ in range(50):
        with suppress(Refusal):
            keys.append(dice.choice(steps)(dice.choice((bjorn, maren))).key)
        assert wealth() == before
    assert party.stash_transfers.exclude(undone_at=None).count() > 1
    assert is_legal(bjorn)
    assert is_legal(maren)


@pytest.mark.parametrize(("purse", "own", "shared"), [("own", 400, 0), ("party", 0, 400)])
def test_a_service_is_paid_for_and_not_carried(party, drop, player, bjorn, purse, own, shared):
    drop("5 sp")
    write(bjorn, Coin(copper=400))
    before = sheet_of(bjorn).copper
    shop = open_page(player, f"/characters/{bjorn.pk}/gear/", q="inn stay")
    shop.follow("Pay for Inn Stay (Common)").press("Pay", units="2", purse=purse)
    assert (sheet_of(bjorn).copper, held(party)) == (before - own, ([], 500 - shared))
    assert units(bjorn, "inn-stay-common") == 0


def test_a_service_in_a_pack_can_be_dropped_and_no_more_taken(player, bjorn):
    write(bjorn, Gain(item="feast"))
    taking = open_page(player, f"/characters/{bjorn.pk}/do/gain/", item="feast")
    assert "not carried" in taking.press("Take").text
    open_page(player, f"/characters/{bjorn.pk}/gear/feast/").follow("Drop").press("Drop")
    assert units(bjorn, "feast") == 0


def test_it_outlasts_the_bin_and_accounts_and_is_in_the_warning(party, gm, drop, bjorn, maren):
    drop("2 pikes, 5 sp")
    line = claim(party, bjorn)
    claim(party, maren, copper=100)
    maren.owner.delete()
    merge_accounts(bjorn.owner, account := cast.guest())
    assert party.stash_transfers.get(key=line.key).author == account
    bin_party(party, Intent(gm))
    assert PartyContents(party).losses["The stash"] == "4 sp and Pike"
    restore_party(party, Intent(gm))
    stash.undo_transfer(party, Intent(account), line.key)
    assert held(party) == (["Pike ×2"], 400)


def test_only_a_gm_of_an_eda_party_drops_loot_and_only_once(party, gm, bjorn, runner):
    loot, marrow = read_loot(cast.BOOK, "5 sp"), found_party(Intent(gm), "Bones", "G", "marrow")
    for where, who in ((party, bjorn.owner), (marrow, gm)):
        with pytest.raises(Refusal):
            stash.drop_loot(where, Intent(who), loot)
    assert tab(runner, marrow, "stash").status == 404
    stash.drop_loot(party, intent := Intent(gm), loot)
    with pytest.raises(AlreadyDone):
        stash.drop_loot(party, intent, loot)


def test_the_pages_queries_stay_flat(party, drop, player, bjorn):
    counts = []
    for _ in range(3):
        drop("a pike, a ring, a cup")
        claim(party, bjorn)
        with CaptureQueriesContext(connection) as queries:
            tab(player, party, "stash")
        counts.append(len(queries))
    assert counts[1] == counts[2]
