"""The review holds against a player only what they did, and misses nothing that they changed."""

from dataclasses import replace

import pytest

from characters.engine import entries as history
from characters.engine.build import Build
from characters.engine.record import Record
from characters.games import file_of, read_any
from characters.models import CheckedEntries, Verdict
from characters.operations.acting import Intent
from characters.operations.drafts import finish
from characters.operations.homebrew import take_in
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.persona import edit_persona
from characters.operations.portraits import set_portrait
from rules.homebrew import Pack
from tests import cast
from tests.files.samples import picture
from tests.homebrew.brews import EEL_SPEAR, EELER, FEN, eeler
from tests.parties.table import bring, fresh, refusal, sheet_of, tab, write
from tests.parties.test_review import card
from tests.web.forms import open_page

pytestmark = pytest.mark.slow

NOTHING = "Nothing to ask the player about"
RICH = {"starting_xp": 30, "extra_silver": 50}
POOR = {"starting_xp": 10, "extra_silver": 0}
GODSWORD = history.CustomItem(name="Godsword", kind="weapon", damage=50, styles=("one-handed",))


def edit(character, **typed):
    seen = sheet_of(character).persona
    edit_persona(fresh(character), Intent(character.owner), seen, replace(seen, **typed))


def rewrite(party, gm, rule):
    take_in(party, Intent(gm), Pack().with_rules(rule), replacing=True)


def test_lowering_the_start_accuses_nobody_who_had_joined(party, runner, gm, stranger):
    set_house_rules(party, Intent(gm), RICH)
    early = bring(party, cast.stored(stranger, cast.case("maren", RICH)))
    set_house_rules(party, Intent(gm), POOR)
    late = bring(party, cast.stored(stranger, cast.case("maren", RICH)))
    set_house_rules(party, Intent(gm), {"score_cap": 99})
    assert NOTHING in card(runner, party, early)
    assert "Set out with 30 XP, where this party gives 10" in card(runner, party, late)


def test_a_start_made_in_the_party_needs_no_record_of_its_old_rules(
    party, runner, gm, player, owner, bjorn
):
    set_house_rules(party, Intent(gm), RICH)
    tab(player, party, "join").press("Quick start")
    built = owner.characters.exclude(pk=bjorn.pk).get()
    finish(built, Intent(owner))
    set_house_rules(party, Intent(gm), POOR)
    CheckedEntries.objects.all().delete()
    assert "Set out with" not in card(runner, party, built)


@pytest.mark.parametrize("rule", [replace(EELER, silver=20), replace(EEL_SPEAR, price=1200)])
def test_changing_homebrew_accuses_nobody(party, runner, gm, stranger, rule):
    take_in(party, Intent(gm), FEN, replacing=False)
    record = eeler()
    opened = [history.Start(copper=4000), *record.build.entries]
    build = Build(record.build.book, record.build.origin, entries=opened)
    sedge = bring(party, cast.stored(stranger, replace(record, build=build)))
    before = card(runner, party, sedge)
    rewrite(party, gm, rule)
    assert card(runner, party, sedge) == before
    assert "Set out with" not in before


def test_a_haggled_price_stays_listed_when_the_rules_change(party, runner, gm, bjorn):
    write(bjorn, history.Buy(item="dagger", paid=1))
    set_house_rules(party, Intent(gm), POOR)
    assert "Bought Dagger for 1 cp" in card(runner, party, bjorn)


def test_a_sheet_sent_back_for_its_name_shows_the_new_one(party, runner, bjorn):
    tab(runner, party, "review").follow("Send back").press("Send back", note="The name")
    edit(bjorn, name="Ulf")
    shown = card(runner, party, bjorn)
    assert "Sent back, and changed since" in shown
    assert "Changed the name from “Bjorn” to “Ulf”" in shown


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda c: edit(c, story="A king in hiding."), "Changed the Course of Life"),
        (lambda c: edit(c, player="Sam"), "to “Sam”"),
        (lambda c: set_portrait(c, Intent(c.owner), picture()), "Changed the portrait"),
    ],
)
def test_an_edit_after_approval_is_listed_until_it_is_approved(
    party, runner, player, bjorn, change, told
):
    tab(runner, party, "review").press("Approve")
    change(bjorn)
    page = tab(runner, party, "review")
    assert "0 of 1 approved" in page.text
    assert told in page.text
    assert "It has changed since" in open_page(player, f"/characters/{bjorn.pk}/").text
    assert "1 of 1 approved" in page.press("Approve").text


def test_a_name_that_is_changed_back_is_no_change(party, runner, bjorn):
    tab(runner, party, "review").press("Approve")
    edit(bjorn, name="Ulf")
    edit(bjorn, name="Bjorn")
    assert "1 of 1 approved" in tab(runner, party, "review").text


def test_an_approval_does_not_cover_a_story_that_the_gm_has_not_seen(party, runner, bjorn):
    opened = tab(runner, party, "review")
    edit(bjorn, story="A king in hiding.")
    assert "changed while you were reading" in opened.press("Approve").text
    assert not Verdict.objects.exists()


@pytest.mark.parametrize("has_snapshot", [True, False])
def test_a_sheet_that_a_house_rule_makes_illegal_needs_another_look(
    party, runner, gm, player, bjorn, has_snapshot
):
    write(bjorn, history.Award(xp=20), history.Raise(attribute="str"))
    tab(runner, party, "review").press("Approve")
    if not has_snapshot:
        Verdict.objects.update(snapshot=None)
    assert "1 of 1 approved" in tab(runner, party, "review").text
    set_house_rules(party, Intent(gm), {"score_cap": 50})
    page = tab(runner, party, "review")
    assert "0 of 1 approved" in page.text
    assert "1 fault Needs another look" in page.text
    assert "needs another look" in open_page(player, f"/characters/{bjorn.pk}/").text
    assert "1 of 1 approved" in page.press("Approve").text


def test_a_custom_item_shows_its_figures_and_so_does_a_gift_of_it(
    party, runner, owner, bjorn, maren
):
    write(bjorn, history.Gain(item="own-1", custom=GODSWORD))
    give(party, bjorn, Intent(owner), Gift(to=maren.pk, item="own-1"))
    for character in (bjorn, maren):
        assert "Godsword (weapon, damage 50, One-Handed)" in card(runner, party, character)


def test_customizing_shows_the_figures_though_awards_are_kept_to_gms(party, runner, player, bjorn):
    tab(runner, party, "awards").press("Keep awards to GMs")
    write(bjorn, history.Buy(item="bedroll"))
    form = open_page(player, f"/characters/{bjorn.pk}/do/custom/?item=bedroll")
    form.press("Save", name="Godsword", damage=50, styles=["one-handed"])
    shown = card(runner, party, bjorn)
    assert "Godsword (weapon, based on Bedroll, damage 50, One-Handed" in shown


def test_a_full_history_follows_a_house_rule_and_can_still_be_filed(party, runner, stranger):
    build = cast.case("maren").build
    filler = [history.Award(xp=1)] * (history.MOST_ENTRIES - len(build.entries))
    record = Record(Build(build.book, build.origin, entries=[*build.entries, *filler]))
    full = bring(party, cast.stored(stranger, replace(record, persona=cast.case("maren").persona)))
    assert "are saved" in tab(runner, party, "house-rules").press("Save", score_cap=90).text
    assert "at most 20,000" in refusal(full, history.Award(xp=1))
    read = read_any(file_of(fresh(full))[1], cast.BOOK)
    assert (read.problems, read.record.sheet.house_rules) == ((), ["Score cap: 90"])
