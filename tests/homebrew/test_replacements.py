"""A party's replacement of a book entry stands wherever the book's was named."""

from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from characters.engine.advancement import quote
from characters.engine.changes import changes
from characters.engine.entries import Award, Buy, Learn, Rechoose, Unlock
from characters.engine.homebrew import rules_change
from characters.engine.planning.routes import plan
from characters.files.eda.dossier import bundle_of
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from characters.operations.acting import Intent, Refusal
from characters.operations.homebrew import add_rule, change_hidden, set_retired
from characters.operations.parties.founding import found_party
from characters.operations.parties.joining import withdraw
from characters.operations.quick_start import quick_start_in, take_ready_made_in
from characters.views.quick_start import ready_mades_for
from rules.book import Prerequisite
from rules.homebrew import Pack, as_replacement, book_rules, copy_of, find_rule, key_of, with_pack
from rules.packs import pack_revision_of
from tests import cast
from tests.cast import BOOK, reloaded
from tests.homebrew.brews import EELER, FEN, SLIPPERY, UNBOUGHT, eeler
from tests.parties.table import bring, fresh, newcomer, refusal, sheet_of, write
from tests.web.forms import open_page

pytestmark = pytest.mark.slow

ENDURANCE = "talent:endurance-training"


@pytest.fixture
def replace_entry(party, gm):
    def replace_entry(key, **changed):
        rule = replace(copy_of(find_rule(BOOK, key), BOOK), slug="mine", **changed)
        add_rule(party, Intent(gm), rule, key)

    return replace_entry


@pytest.fixture
def hardy(party):
    """Bjorn with Endurance Training, 70 HP and 45 XP to spend."""
    bjorn = newcomer(party, "bjorn")
    write(bjorn, Award(xp=50), Learn(talent="endurance-training"))
    return bjorn


def copy_endurance(gm_page, amount):
    page = gm_page("homebrew_new", "talent", **{"from": "endurance-training"})
    return page.press("Preview", replacing=ENDURANCE, **{"effects-1-amount": amount})


def hp(character):
    return sheet_of(character).vitals.max_hp.value


def entries_of(route):
    return [replace(step.entry, paid=None) for step in route.steps]


def exported(character):
    return read_character(write_character(bundle_of(fresh(character))), BOOK)


def test_the_owner_of_a_replaced_talent_has_it_once(gm_page, hardy):
    page = copy_endurance(gm_page, "3")
    assert "70 → 68" in page.text_of("#consequences")
    page.press("Save talent")
    record = reloaded(hardy)
    assert (hp(hardy), record.build.pyramid, record.sheet.faults) == (68, (2, 0, 0, 0), [])
    talents = record.build.book.talents.values()
    assert [t.slug for t in talents if t.name == "Endurance Training"] == ["endurance-training"]
    assert "already have" in refusal(hardy, Learn(talent="endurance-training"))


def test_a_replaced_skill_stays_trained_and_new_wardens_have_it(gm_page, gm, party):
    warden = take_ready_made_in(party, Intent(gm), "warden", as_draft=False)
    before = sheet_of(warden)
    other = next(a for a in ("ins", "log") if a != BOOK.skills["survival"].attribute)
    score = before.attributes[other].score.value
    page = gm_page("homebrew_new", "skill", **{"from": "survival"})
    page = page.press("Preview", attribute=other, replacing="skill:survival")
    assert f"Survival {before.skills['survival'].score} → {score}" in page.text_of("#consequences")
    page.press("Save skill")
    rolled = quick_start_in(party, Intent(gm), Random(1), heritage="warden")
    for character in (warden, rolled):
        lines = sheet_of(character).skills.values()
        found = [(x.trained, x.skill.attribute) for x in lines if x.skill.name == "Survival"]
        assert found == [(True, other)]
    assert ready_mades_for(party)["warden"].sheet.skills["survival"].score.value == score


@pytest.mark.parametrize("name", ["bjorn-100-xp", "maren"])
def test_replacing_every_entry_with_its_copy_changes_no_sheet(name):
    copies = (as_replacement(replace(copy_of(r, BOOK), pack="p"), r) for r in book_rules(BOOK))
    change = rules_change(cast.case(name), BOOK, Pack().with_rules(*copies))
    assert (bool(change.changes), change.kept) == (False, [])
    assert all(line.talent.is_homebrew for line in change.after.sheet.talents)
    listed = {tag: [t.slug for t in ts] for tag, ts in change.after.build.book.lists.items()}
    assert listed == {tag: [t.slug for t in ts] for tag, ts in BOOK.lists.items()}


def test_a_replaced_weapon_stays_owned_equipped_and_specialized(replace_entry, party):
    spec = next(t for t in BOOK.talents.values() if t.choice and t.choice.kind == "weapon")
    bjorn = newcomer(party, "bjorn")
    write(bjorn, Award(xp=200))
    route = plan(reloaded(bjorn).build, [spec.slug])
    steps = [
        replace(e, choice="hand-axe") if e == Learn(talent=spec.slug) else e
        for e in entries_of(route)
    ]
    plain = next(a for a in sheet_of(bjorn).attacks if a.weapon.slug == "hand-axe")
    write(bjorn, *steps)
    before = next(a for a in sheet_of(bjorn).attacks if a.weapon.slug == "hand-axe")
    assert (before.target.value, before.damage.value) != (plain.target.value, plain.damage.value)
    replace_entry("item:hand-axe", name="Bearded Axe", damage=before.weapon.damage + 2, price=1)
    after = next(a for a in sheet_of(bjorn).attacks if a.weapon.name == "Bearded Axe")
    assert (after.target.value, after.damage.value) == (
        before.target.value,
        before.damage.value + 2,
    )
    assert quote(reloaded(bjorn).build, Buy(item="hand-axe")).entry.paid == 1


def test_a_memento_counts_as_the_replacement_and_takes_it_into_a_file(replace_entry, party):
    bjorn = newcomer(party, "bjorn")
    replace_entry("item:whetstone", text="Ours.")
    for sheet in (sheet_of(bjorn), exported(bjorn).record.sheet):
        assert next(p.item.text for p in sheet.gear if p.is_memento) == "Ours."


def test_a_replaced_heritage_can_drop_talents_from_its_list_but_not_from_their_owners(
    replace_entry, party
):
    bjorn = newcomer(party, "bjorn")
    listed = tuple(t.slug for t in BOOK.lists["clansman"] if t.slug != "tribal-ferocity")
    replace_entry("heritage:clansman", borrows=(*listed, "endurance-training"), silver=1)
    offered = {
        t.slug for t in pack_revision_of(party.pk).rulebook().lists["clansman"] if not t.retired
    }
    assert offered == {*listed, "endurance-training"}
    assert (sheet_of(bjorn).faults, sheet_of(bjorn).copper) == ([], cast.case("bjorn").sheet.copper)


def test_the_planner_meets_the_replacements_prerequisite(replace_entry, party):
    bjorn = newcomer(party, "bjorn")
    replace_entry(ENDURANCE, prerequisites=(Prerequisite(score="skill:stealth", at_least=55),))
    assert Unlock(skill="stealth") in entries_of(
        plan(reloaded(bjorn).build, ["endurance-training"])
    )


def test_an_owner_keeps_the_books_talent_while_the_replacement_would_be_illegal(
    gm_page, replace_entry, hardy
):
    page = copy_endurance(gm_page, "3").press("Preview", tier="3")
    assert "Keeps Endurance Training as before" in page.text
    page.press("Save talent")
    replace_entry("spell:" + next(iter(BOOK.spells)), ip=1)
    assert reloaded(hardy).build.book.talents["endurance-training"] == find_rule(BOOK, ENDURANCE)
    assert (hp(hardy), exported(hardy).problems) == (70, ())
    gm_page("homebrew_edit", "talent", "endurance-training").press("Save talent", tier="1")
    assert (hp(hardy), fresh(hardy).eda.homebrew) == (68, {})


def test_retiring_a_replacement_brings_back_the_books_and_hiding_hides_either(
    gm_page, gm, party, hardy
):
    copy_endurance(gm_page, "3").press("Save talent")
    page = gm_page("homebrew_retire", "talent", "endurance-training")
    assert "The book's Endurance Training comes back" in page.text
    assert "68 → 70" in page.text
    page.press("Retire it")
    assert hp(hardy) == 70
    set_retired(party, Intent(gm), ENDURANCE, retired=False)
    change_hidden(party, Intent(gm), {ENDURANCE}, set())
    other = newcomer(party, "bjorn")
    assert "no longer on offer" in refusal(other, Award(xp=5), Learn(talent="endurance-training"))
    change_hidden(party, Intent(gm), set(), {ENDURANCE})
    assert hp(hardy) == 68
    assert "already have" in refusal(hardy, Learn(talent="endurance-training"))


def test_a_second_replacement_overwrites_the_first_only_after_saying_so(gm_page, party, hardy):
    first, stale = copy_endurance(gm_page, "3"), copy_endurance(gm_page, "4")
    first.press("Save talent")
    told = stale.press("Save talent")
    assert "was changed after you opened it" in told.text
    assert hp(hardy) == 68
    told.press("Save talent")
    assert hp(hardy) == 69
    page = copy_endurance(gm_page, "9")
    assert "overwrites your earlier replacement" in page.text
    page.press("Save talent")
    assert (hp(hardy), len(pack_revision_of(party.pk).pack.homebrew.talents)) == (74, 1)


def test_a_replacement_leaves_with_its_owner_and_gives_way_in_another_party(
    gm_page, gm, party, hardy
):
    copy_endurance(gm_page, "3").press("Save talent")
    before = sheet_of(hardy)
    assert not changes(before, exported(hardy).record.sheet)
    withdraw(party, hardy, Intent(gm))
    assert not changes(before, sheet_of(hardy))
    bring(found_party(Intent(gm), "Elsewhere", "GM"), fresh(hardy))
    assert (hp(hardy), fresh(hardy).eda.homebrew) == (70, {})


def test_the_reference_has_one_entry_found_by_either_name(replace_entry, gm, party):
    replace_entry(ENDURANCE, name="Toughened")
    client, root = cast.client_of(gm), reverse("party_reference", args=[party.pk])
    assert "Toughened" in open_page(client, f"{root}search/", q="endurance training").text
    assert "Endurance Training" not in open_page(client, f"{root}talents/").text
    page = open_page(client, f"{root}talents/endurance-training/")
    assert "In place of the book's Endurance Training" in page.text


def test_a_name_is_taken_even_by_a_hidden_or_retired_entry(gm_page, gm, party):
    change_hidden(party, Intent(gm), {"talent:cleave"}, set())
    add_rule(party, Intent(gm), UNBOUGHT)
    set_retired(party, Intent(gm), key_of(UNBOUGHT), retired=True)
    for name in ("cleave", "Unbought"):
        with pytest.raises(Refusal, match="is the name of another talent"):
            add_rule(party, Intent(gm), replace(SLIPPERY, name=name))
    typed = {"name": "Cleave", "tier": "1", "cost": "Free", "tags": ["general"]}
    page = gm_page("homebrew_new", "talent").press("Save talent", **typed)
    assert "Replace the book's Cleave" in page.text
    page.press("Save talent", replacing="talent:cleave")
    cleave = pack_revision_of(party.pk).rulebook().talents["cleave"]
    assert (cleave.cost, cleave.retired) == ("Free", False)


def test_the_gm_is_warned_of_a_description_that_the_effects_have_left_behind(gm_page):
    assert copy_endurance(gm_page, "5").text_of("#outdated") == ""
    page = copy_endurance(gm_page, "20")
    assert BOOK.talents["endurance-training"].text in page.text_of("#outdated")
    assert page.html.select(page.html.select_one("#outdated a")["href"])
    page.press("Save talent")
    saved = gm_page("homebrew_edit", "talent", "endurance-training")
    assert "sheets will still say" in saved.text
    assert saved.press("Preview", text="+20 HP.").text_of("#outdated") == ""


def test_an_entry_of_ones_own_can_later_become_the_replacement(gm_page, gm, party, hardy):
    add_rule(party, Intent(gm), replace(UNBOUGHT, name="Tough"))
    change_hidden(party, Intent(gm), {ENDURANCE}, set())
    other = newcomer(party, "bjorn")
    write(other, Award(xp=5), Learn(talent="unbought"))
    page = gm_page("homebrew_edit", "talent", "unbought").press("Preview", replacing=ENDURANCE)
    assert "70 → 65" in page.text
    page.press("Save talent")
    pack = pack_revision_of(party.pk).pack
    assert (list(pack.by_key), pack.hidden) == ([ENDURANCE], frozenset())
    for character in (hardy, other):
        assert reloaded(character).build.talents["endurance-training"].talent.name == "Tough"
        assert exported(character).problems == ()


def test_a_newcomers_own_talent_becomes_the_partys_of_that_name(gm, party, stranger):
    add_rule(party, Intent(gm), replace(UNBOUGHT, slug="ours", name="Slippery"))
    sedge = bring(party, cast.stored(stranger, eeler()))
    assert set(reloaded(sedge).build.talents) == {"marsh-light", "ours"}
    assert "already have" in refusal(sedge, Learn(talent="ours"))
    assert (sheet_of(sedge).xp, exported(sedge).problems) == (25, ())


def test_a_talent_bought_through_a_homebrew_list_stays_legal_outside_the_party():
    untrained = next(t for t in BOOK.lists["marksmanship"] if t.tier == 1 and len(t.tags) == 1)
    pack = FEN.with_rules(replace(EELER, pack="fen", borrows=(untrained.slug,)))
    bjorn = rules_change(cast.case("bjorn"), BOOK, pack).after
    assert with_pack(BOOK, pack).talents[untrained.slug].tags == ("marksmanship", "eeler")
    bjorn = cast.grown(bjorn, Award(xp=5), Learn(talent=untrained.slug))
    assert rules_change(bjorn, BOOK, Pack(), in_party=False).after.sheet.faults == []


@pytest.mark.parametrize("silver", [0, 500])
def test_changing_heritage_gives_back_the_purse_that_was_received(replace_entry, party, silver):
    bjorn = newcomer(party, "bjorn")
    spent = BOOK.heritages["clansman"].silver * 100 - sheet_of(bjorn).copper
    replace_entry("heritage:clansman", silver=silver)
    talent = next(t for t in BOOK.lists["merchant"] if t.tier == 1 and not t.prerequisites)
    choices = replace(reloaded(bjorn).build.choices, heritage="merchant", talent=talent.slug)
    write(bjorn, Rechoose(choices=choices))
    assert sheet_of(bjorn).copper == BOOK.heritages["merchant"].silver * 100 - spent


def test_a_replacement_without_a_price_is_not_free_to_a_ready_made(replace_entry, gm, party):
    replace_entry(f"item:{ready_mades_for(party)['warden'].build.entries[1].item}", price=None)
    warden = take_ready_made_in(party, Intent(gm), "warden", as_draft=False)
    assert warden.is_draft
    assert (
        "is not for sale" in open_page(cast.client_of(gm), reverse("review", args=[warden.pk])).text
    )
