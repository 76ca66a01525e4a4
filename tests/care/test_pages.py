"""Downtime, treatment, death and succession, as a browser without JavaScript has them."""

from unittest import mock
from uuid import uuid4

import pytest
from django.urls import reverse

from characters.engine.combat.commands import Treat, UsePower
from characters.engine.entries import Award, Coin, Gain, Grant, Train
from characters.engine.play import tending
from characters.engine.record import Record
from characters.engine.stash.loot import read_loot
from characters.engine.table import rounds
from characters.files.eda.dossier import bundle_of
from characters.files.eda.writing import write_character
from characters.models import Character, LogLine, Succession
from characters.operations.acting import Intent, Refusal
from characters.operations.parties import stash
from characters.operations.parties.awards import award
from characters.operations.parties.game_sessions import start_game_session
from characters.operations.playing import play, undo_move
from characters.operations.quick_start import take_ready_made_in
from characters.operations.succession import say_fate
from characters.operations.table import run_command, run_gm_action, undo_line
from characters.queries.parties import roster, roster_names
from characters.queries.reviews import reviews_of
from characters.queries.stash import stash_of
from characters.queries.successions import last_record
from characters.queries.table import scene_of, table_of
from characters.views.printing import sheet_document
from tests import cast
from tests.files.samples import read
from tests.parties.table import bring, fresh, sheet_of, tab, write
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow
EPITAPH = '<b>He "held" the door</b>'


def page(client, route, subject, **query):
    return open_page(client, reverse(route, args=[subject.pk]), **query)


def change(character, what, amount):
    play(fresh(character), Intent(character.owner), lambda r: tending.step(r, what, amount))


def standing(character):
    record = cast.reloaded(character)
    gear = {owned.id: (owned.units, owned.equipped) for owned in record.sheet.gear}
    return record.sheet.vitals.hp, record.sheet.copper, record.sheet.xp_earned, gear


@pytest.fixture
def dead(party, gm, bjorn, maren):
    award(party, Intent(gm), [maren.pk], [Award(xp=40)])
    change(bjorn, "hp", -200)
    say_fate(fresh(bjorn), Intent(gm), "dead")
    return fresh(bjorn)


def test_a_partys_downtime_is_paid_once_and_undone_whole(party, gm, runner, bjorn, maren):
    stash.drop_loot(party, Intent(gm), read_loot(cast.BOOK, "20 sp"))
    change(bjorn, "hp", -35)
    before = standing(bjorn)
    typed = {"days": 3, "lodging": "item:inn-stay-common", "purse": "party", "food": "pack"}
    form = page(runner, "party_downtime", party)
    assert "+30 HP" in form.press("Preview", **typed).text_of("#preview")
    assert "holds only 20 sp" in form.press("Pass the days", **typed | {"days": 9}).text
    assert standing(bjorn) == before
    form.press("Pass the days", **typed)
    form.press("Pass the days", **typed)
    assert (standing(bjorn)[0], stash_of(party).copper) == (before[0] + 30, 800)
    assert "Bjorn and Maren rested for 3 days" in tab(runner, party, "sessions").text
    with pytest.raises(Refusal, match="Undo the downtime"):
        stash.undo_transfer(party, Intent(gm), party.stash_transfers.latest("pk").key)
    undo_line(party, Intent(gm), maren.log.latest("pk").pk)
    assert (standing(bjorn), stash_of(party).copper) == (before, 2000)


def test_ones_own_downtime_is_undone_with_its_bill(player, bjorn):
    change(bjorn, "hp", -35)
    before = standing(bjorn)
    page(player, "downtime", bjorn).press("Pass the days", days=2, food="item:simple-meal")
    assert standing(bjorn)[:2] == (before[0] + 20, before[1] - 200)
    undo_move(bjorn, Intent(bjorn.owner), bjorn.log.latest("pk").pk)
    assert standing(bjorn) == before


def test_a_treatment_takes_real_dice_and_is_undone_for_both(player, party, bjorn, maren):
    change(maren, "injury:broken-ribs", 1)
    before = cast.reloaded(maren).state
    form = page(player, "treat", bjorn)
    assert "to bear the pain" in form.text_of("#pain")
    form.press("Treat", dice=98, pain_dice=98, pain=4)
    shock = {"hp-lost": 4, "ip-lost": 4, "condition:exhaustion": 1}
    assert cast.reloaded(maren).state == before.after(shock)
    undo_move(bjorn, Intent(bjorn.owner), LogLine.objects.latest("pk").pk)
    assert cast.reloaded(maren).state == before


def test_the_days_left_and_the_epitaph_travel_in_a_file(player, dead):
    page(player, "expose", dead).press("Catch it", disease="lung-blight", die=2)
    page(player, "succession", dead).press("Lay to rest", epitaph=EPITAPH)
    sheet = read(write_character(bundle_of(fresh(dead)))).record.sheet
    assert (sheet.status, sheet.persona.epitaph, sheet.faults) == ("dead", EPITAPH, [])
    assert sheet.countdowns[0].told == "Lung-Blight breaks out in 14 days"


def test_only_the_gm_says_stable_or_dead(player, runner, party, bjorn):
    change(bjorn, "hp", -200)
    assert "Stable or dead?" not in page(player, "sheet", bjorn).text
    assert page(runner, "sheet", bjorn).follow("Stable or dead?").html.select("form#fate")
    assert not page(player, "fate", bjorn).html.select("form#fate")
    refused = send(player, reverse("fate", args=[bjorn.pk]), {"once": "1", "word": "dead"})
    assert "for a GM" in refused.text
    page(runner, "fate", bjorn).press("Stable")
    assert "Stable" in open_page(player, "/").text_of(".card .tag")


def test_the_heir_inherits_at_the_gms_xp_and_it_is_all_undone(party, runner, player, dead, maren):
    before, hers = standing(dead), standing(maren)
    first, second, *_ = before[3]
    form = page(runner, "succession", dead)
    assert form.form("Lay to rest")[1]["xp"] == str(hers[2])
    shares = {f"item-{first}": maren.pk, f"item-{second}": "heir", "purse": "heir"}
    form.press("Lay to rest", epitaph=EPITAPH, xp=33, **shares)
    assert list(roster_names(party)) == list(table_of(party).records) == [maren.pk]
    assert EPITAPH in tab(player, party).text_of("#fallen")
    assert f"died (“{EPITAPH}”)" in tab(player, party, "sessions").text
    assert len(stash_of(party).stacks) == len(before[3]) - 2
    assert "place of Bjorn" in page(player, "party_join", party).text_of("#heir")
    assert not page(runner, "party_join", party).html.select("#heir")

    heir = take_ready_made_in(party, Intent(dead.owner), "noble", as_draft=False)
    assert (sheet_of(heir).xp_earned, standing(dead)[1::2]) == (33, (0, {}))
    assert second in standing(heir)[3]
    assert f"was succeeded by {heir}." in tab(player, party, "sessions").text
    review = next(r for r in reviews_of(party, roster(party)) if r.character == heir)
    assert "XP" not in str(review.findings)

    page(player, "succession", dead).press("Undo all")
    assert (standing(dead), standing(maren), stash_of(party).stacks) == (before, hers, [])
    assert (sheet_of(heir).xp_earned, Succession.objects.count()) == (0, 0)


def test_the_gm_can_choose_the_xp_after_the_heir_has_come(party, runner, player, dead):
    page(player, "succession", dead).press("Lay to rest", xp=900)
    heir = take_ready_made_in(party, Intent(dead.owner), "noble", as_draft=False)
    assert sheet_of(heir).xp_earned == 0
    page(runner, "succession", dead).press("Save", xp=20)
    assert sheet_of(heir).xp_earned == 20
    write(heir, Train(skill=sheet_of(heir).trained[0].skill.slug))
    page(runner, "succession", dead).press("Undo all")
    assert (Succession.objects.count(), sheet_of(heir).xp_earned) == (1, 20)


def test_the_gm_is_asked_for_an_heirs_xp_and_offered_the_others_average(
    party, runner, player, dead, maren
):
    page(player, "succession", dead).press("Lay to rest")
    assert "Choose their XP" not in tab(runner, party).text
    heir = take_ready_made_in(party, Intent(dead.owner), "noble", as_draft=False)
    assert "Choose their XP" not in tab(player, party).text
    tab(runner, party).follow("Choose their XP").press("Save")
    assert sheet_of(heir).xp_earned == sheet_of(maren).xp_earned > 0
    assert "Choose their XP" not in tab(runner, party).text


def test_the_gm_is_not_asked_for_the_heir_of_an_earlier_death(party, gm, runner, player, dead):
    page(player, "succession", dead).press("Lay to rest")
    take_ready_made_in(party, Intent(dead.owner), "noble", as_draft=False)
    say_fate(fresh(dead), Intent(gm), "revived")
    change(dead, "hp", -200)
    say_fate(fresh(dead), Intent(gm), "dead")
    assert "Choose their XP" not in tab(runner, party).text


def test_a_spent_bequest_stops_the_whole_undo(party, runner, dead, maren):
    page(runner, "succession", dead).press("Lay to rest", purse="split")
    write(maren, Coin(copper=-sheet_of(maren).copper))
    assert "Maren:" in page(runner, "succession", dead).press("Undo all").text
    assert stash_of(party).stacks


def test_undoing_a_farewell_keeps_the_epitaph_and_gives_back_no_use(runner, dead, maren):
    write(dead, Gain(item="marrow-bone-flute"))
    page(runner, "succession", dead).press("Lay to rest", belongings=maren.pk, epitaph=EPITAPH)
    change(maren, "used:marrow-bone-flute", 1)
    assert "has been used since" in page(runner, "succession", dead).press("Undo all").text
    change(maren, "used:marrow-bone-flute", -1)
    page(runner, "succession", dead).press("Undo all")
    assert page(runner, "succession", dead).form("Lay to rest")[1]["epitaph"] == EPITAPH


@pytest.mark.parametrize(
    ("word", "sleeps", "status"),
    [("", True, "dying"), ("stable", True, "standing"), ("dead", False, "dead")],
)
def test_the_partys_rest_asks_about_the_dying(party, runner, bjorn, maren, word, sleeps, status):
    change(bjorn, "hp", -200)
    form = page(runner, "table_rest", party)
    assert "Bjorn is dying" in form.text
    form.press("Sleep", sleepers=[maren.pk] + [bjorn.pk] * sleeps, **{f"dying_{bjorn.pk}": word})
    assert sheet_of(bjorn).status == status


def test_the_revived_rejoin_the_party_and_can_die_again(party, gm, runner, dead):
    page(runner, "succession", dead).press("Lay to rest", belongings="grave")
    page(runner, "fate", dead).press("Bring back to life")
    assert dead.pk in roster_names(party)
    assert not tab(runner, party).html.select("#fallen")
    change(dead, "injury:instant-death", 1)
    assert dead.pk in table_of(party).records
    assert page(runner, "succession", dead).html.select("#farewell")


def test_a_player_with_no_gm_settles_it_all(player, bjorn):
    change(bjorn, "hp", -200)
    page(player, "fate", bjorn).press("Dead")
    page(player, "succession", bjorn).press("Lay to rest", xp=12)
    heir = cast.stored(bjorn.owner, cast.case("maren"))
    page(player, "succession", bjorn).press("Save", heir=heir.pk, xp=500)
    assert (sheet_of(heir).xp_earned, sheet_of(bjorn).gear) == (500, [])
    Character.objects.filter(pk=heir.pk).delete()
    page(player, "succession", bjorn).press("Undo all")
    assert sheet_of(bjorn).gear


def test_the_revived_have_no_heir(party, gm, runner, player, dead):
    other = bring(party, cast.stored(dead.owner, cast.case("maren")))
    page(runner, "succession", dead).press("Lay to rest", xp=33)
    form = page(player, "succession", dead)
    say_fate(fresh(dead), Intent(gm), "revived")
    assert "is not dead" in form.press("Save", heir=other.pk).text
    assert sheet_of(other).xp_earned == 0
    assert not page(player, "succession", dead).html.select("#amend")


def test_choosing_the_xp_keeps_an_epitaph_written_meanwhile(runner, player, dead):
    page(player, "succession", dead).press("Lay to rest")
    form = page(runner, "succession", dead)
    page(player, "succession", dead).press("Save", epitaph=EPITAPH)
    form.press("Save", xp=20)
    assert (sheet_of(dead).persona.epitaph, Succession.objects.get().xp) == (EPITAPH, 20)
    page(player, "succession", dead).press("Save", epitaph="")
    assert sheet_of(dead).persona.epitaph == ""


def test_a_bequest_to_someone_since_deleted_does_not_come_back(party, runner, dead, maren):
    page(runner, "succession", dead).press("Lay to rest", purse=maren.pk)
    Character.objects.filter(pk=maren.pk).delete()
    assert "has been deleted" in page(runner, "succession", dead).press("Undo all").text
    assert sheet_of(dead).copper == 0


@pytest.mark.parametrize("purse", ["stash", "split"])
def test_a_debt_goes_to_the_grave(party, runner, maren, purse):
    build = cast.case("bjorn").build
    debtor = Record(build.after(Coin(copper=-build.copper - 50)))
    debtor, before = bring(party, cast.stored(cast.guest(), debtor)), sheet_of(maren).copper
    change(debtor, "injury:instant-death", 1)
    page(runner, "succession", debtor).press("Lay to rest", purse=purse)
    assert (Succession.objects.count(), sheet_of(maren).copper) == (1, before)


def test_coin_that_the_dead_gave_themselves_is_reviewed(party, runner, player, dead, maren):
    assert "Bjorn" not in tab(runner, party, "review").text_of("main")
    write(dead, Coin(copper=900_000, note="Found in his boots"))
    page(player, "succession", dead).press("Lay to rest", purse=maren.pk)
    assert "Found in his boots" in tab(runner, party, "review").text


def test_the_last_sheet_keeps_what_was_bequeathed(party, player, runner, dead, maren):
    before, whole = standing(dead), page(player, "sheet", dead).text_of("#attacks")
    first, *_ = before[3]
    page(runner, "succession", dead).press("Lay to rest", **{f"item-{first}": maren.pk})
    assert standing(dead)[1::2] == (0, {})
    last = last_record(fresh(dead)).sheet
    assert (last.copper, {p.id: (p.units, p.equipped) for p in last.gear}) == before[1::2]
    sheet = page(player, "sheet", dead)
    assert (sheet.text_of("#attacks"), "as they died" in sheet.text) == (whole, True)
    item = open_page(player, reverse("possession", args=[dead.pk, first]))
    assert ("passed on" in item.text, "Sell" in item.text) == (True, False)
    recap = tab(player, party, "sessions").text
    assert ("Bjorn left Maren" in recap, "to the stash." in recap) == (True, True)
    assert "put in" not in recap

    page(runner, "fate", dead).press("Bring back to life")
    assert last_record(fresh(dead)).sheet.gear == []


def test_the_dead_have_their_last_sheet_when_they_come_from_a_file(player, runner, dead, maren):
    before, whole = standing(dead), page(player, "sheet", dead).text_of("#attacks")
    page(runner, "succession", dead).press("Lay to rest", purse=maren.pk)
    imported = cast.stored(dead.owner, read(write_character(bundle_of(fresh(dead)))).record)
    assert standing(imported)[1::2] == (0, {})
    last = last_record(fresh(imported)).sheet
    assert (last.copper, {p.id: (p.units, p.equipped) for p in last.gear}) == before[1::2]
    assert page(player, "sheet", imported).text_of("#attacks") == whole


def test_the_pdf_of_the_dead_shows_their_gear_and_its_file_does_not_hold_it(rf, runner, dead):
    page(runner, "succession", dead).press("Lay to rest")
    request = rf.get("/")
    request.user = dead.owner
    with mock.patch("characters.printing.eda.documents.build_document") as build:
        sheet_document(request, fresh(dead))
    _, parts, _, _, (attached,) = build.call_args.args
    assert parts[0].context["layout"].record.sheet.gear
    assert read(attached.content).record.sheet.gear == []


def test_a_patient_is_told_of_an_amputation_and_undoes_it(party, gm, player, bjorn, maren):
    start_game_session(party, Intent(gm))
    write(maren, Gain(item="north-burn"))
    change(bjorn, "injury:mangled-limb", 1)
    before, hers = cast.reloaded(bjorn).state, standing(maren)
    cut = Treat(
        who=maren.pk,
        patient=bjorn.pk,
        with_="amputation:injury:mangled-limb",
        painkiller="north-burn",
        modifier=60,
        dice=(69, 31, 1),
    )
    run_command(fresh(maren), Intent(maren.owner), cut)
    assert "was cured of Mangled Limb" in tab(player, party, "sessions").text
    dock = page(player, "play", bjorn).text_of("#latest")
    assert ("Amputation for Mangled Limb, by Maren" in dock, dock.endswith("Undo")) == (True, True)
    for route in "gear", "sheet":
        told = page(player, route, bjorn)
        assert "Amputation for Mangled Limb, by Maren. It works." in told.text_of("#treated")
    log = page(player, "play", bjorn).html
    assert log.select("#undo-line [aria-label^='Undo Amputation']")
    assert "by Maren, Pain check at" in " ".join(log.select_one("#undo-line").text.split())
    assert not told.press("Undo the treatment").html.select("#treated")
    assert (cast.reloaded(bjorn).state, standing(maren)) == (before, hers)


def test_a_curse_is_laid_shown_kept_in_a_file_and_lifted(player, bjorn):
    laid = page(player, "afflictions", bjorn).press("The Grand Curse")
    assert "Each night brings more Exhaustion" in laid.text_of("#curse-exhaustion")
    sheet = read(write_character(bundle_of(fresh(bjorn)))).record.sheet
    assert ([curse.slug for curse in sheet.curses], sheet.faults) == (["exhaustion"], [])
    assert not laid.press("Lift the curse").html.select("#curse-exhaustion")


def test_a_mud_golem_is_gone_after_a_day_until_that_is_undone(party, gm, runner, bjorn):
    award(party, Intent(gm), [bjorn.pk], [Grant(talent="rituals")])
    ritual = UsePower(who=bjorn.pk, with_="animate-mud", dice=(21,), modifier=60, anyway=True)
    run_command(fresh(bjorn), Intent(bjorn.owner), ritual)
    (golem,) = scene_of(party.pk).pieces
    page(runner, "party_downtime", party).press("Pass the days", days=1)
    assert scene_of(party.pk).pieces == ()
    undo_line(party, Intent(gm), party.log.latest("pk").pk)
    assert scene_of(party.pk).pieces == (golem,)


@pytest.mark.parametrize(
    ("route", "button", "typed"),
    [("rest", "Sleep", {}), ("downtime", "Pass the days", {"days": 2})],
)
def test_a_giant_snake_goes_when_its_summoner_rests_alone(
    party, gm, player, bjorn, maren, route, button, typed
):
    award(party, Intent(gm), [bjorn.pk], [Grant(talent="rituals")])
    ritual = UsePower(who=bjorn.pk, with_="summon-serpent", dice=(21,), modifier=60, anyway=True)
    run_command(fresh(bjorn), Intent(bjorn.owner), ritual)
    (snake,) = scene_of(party.pk).pieces
    assert (snake.name, snake.hp, snake.master) == ("Giant Snake", 15, bjorn.pk)
    page(cast.client_of(maren.owner), route, maren).press(button, **typed)
    assert scene_of(party.pk).pieces == (snake,)
    rested = page(player, route, bjorn).press(button, **typed)
    assert (scene_of(party.pk).pieces, "Giant Snake is gone" in rested.text) == ((), True)
    rested.press("Undo")
    assert scene_of(party.pk).pieces == (snake,)


def test_the_recap_tells_a_bill_with_its_days_and_no_overkill(party, gm, runner, bjorn, maren):
    write(maren, Coin(copper=400))
    page(runner, "party_downtime", party).press(
        "Pass the days", days=2, lodging="item:inn-stay-common"
    )
    run_gm_action(party, Intent(gm), lambda table: rounds.start(table, "Ambush"))
    assert "A fight is still on" in page(runner, "party_downtime", party).text
    hp = standing(bjorn)[0]
    change(bjorn, "hp", -200)
    recap = tab(runner, party, "sessions").text
    assert "Bjorn and Maren rested for 2 days, which cost 8 sp." in recap
    assert (f"lost {hp} HP" in recap, "parted with" in recap) == (True, False)
    assert page(runner, "sheet", bjorn).html.select("#down")
    say_fate(fresh(bjorn), Intent(gm), "dead")
    assert not page(runner, "sheet", bjorn).html.select("#down, form#initiative")


def test_the_dock_tells_a_fall_to_0_hp_in_full(player, bjorn):
    change(bjorn, "hp", -200)
    assert "the GM's call." in page(player, "play", bjorn).text_of("#latest summary")


def test_a_player_cannot_unsay_the_gms_word_of_death(player, runner, dead):
    shown = page(player, "play", dead).html
    assert not shown.select("#latest button, [aria-label='Undo At 0 HP']")
    assert shown.select_one("[value='+hp']").has_attr("disabled")
    for route, more, values in (
        ("tap", [], {"tap": "+hp"}),
        ("tap", [], {"tap": "-dead"}),
        ("set_pool", ["hp"], {"how": "gain", "amount": 5, "seen": 0}),
        *(("undo_move", [], {"line": line.pk}) for line in dead.log.all()),
    ):
        address = reverse(route, args=[dead.pk, *more])
        refused = send(player, address, {"once": uuid4().hex, "back": "/"} | values)
        assert "Only reviving, or a GM" in refused.text, (values, refused.status)
    assert sheet_of(dead).is_dead
    page(runner, "play", dead).press("Undo At 0 HP")
    assert sheet_of(dead).status == "dying"
