from dataclasses import fields

from characters.forms.switches import SwitchesForm
from characters.models import Party
from characters.operations.acting import Intent
from characters.operations.drafts import start_draft
from characters.operations.shelving import move_to_bin
from characters.queries.parties import switches_of
from rules.switches import Switches
from tests import cast
from tests.parties.table import sheet_of, tab
from tests.web.forms import open_page, send


def saved():
    return switches_of(Party.objects.get())


def test_every_switch_is_offered_and_explained():
    form = SwitchesForm(None, Switches())
    assert {field.name for field in form if field.help_text} == {s.name for s in fields(Switches)}


def test_a_preview_names_whom_a_change_affects_and_saves_nothing(party, runner, bjorn, maren):
    page = tab(runner, party, "house-rules")
    affected = page.press("Preview", defenses_need_talents="on").text_of("#affected")
    assert "Maren Dodge 70 → none" in affected
    assert "No character is affected" in page.press("Preview", starting_xp=5).text
    assert saved() == Switches()


def test_a_preview_can_be_saved_as_it_stands(party, runner):
    tab(runner, party, "house-rules").press("Preview", score_cap=80).press("Save")
    assert saved() == Switches(score_cap=80)


def test_a_change_reaches_every_sheet_and_takes_nothing_away(party, runner, player, bjorn, maren):
    move_to_bin(maren, Intent(maren.owner))
    tab(runner, party, "house-rules").press("Save", score_cap="", starting_xp=10)
    assert sheet_of(bjorn).house_rules == sheet_of(maren).house_rules == ["Score cap: none"]
    assert sheet_of(bjorn).xp == 0
    assert "Score cap: none; 10 starting XP" in tab(player, party, "house-rules").text


def test_an_old_tab_sets_no_other_switch_back(party, runner):
    first, second = tab(runner, party, "house-rules"), tab(runner, party, "house-rules")
    first.press("Save", score_cap=90, general_is_tag="on")
    second.press("Save", negative_defense=[])
    assert saved() == Switches(score_cap=90, general_is_tag=True, negative_defense=False)


def test_a_switch_out_of_range_is_refused(party, runner):
    assert tab(runner, party, "house-rules").press("Save", score_cap=0).status == 422
    assert saved() == Switches()


def test_a_character_outside_any_party_has_its_own_switches(player, bjorn):
    page = open_page(player, f"/characters/{bjorn.pk}/more/").follow("House rules")
    assert not page.html.select("[name=starting_xp]")
    assert "You gain spells" in page.press("Preview", spells_need_spell_craft=[]).text
    assert "Anyone may cast spells" in page.press("Save", spells_need_spell_craft=[]).text


def test_a_draft_can_start_with_xp(player, owner):
    draft = start_draft(Intent(owner), "a")
    page = open_page(player, f"/characters/{draft.pk}/create/body/").follow("House rules")
    page.press("Save", starting_xp=25)
    assert cast.reloaded(draft).sheet.xp == 25


def test_in_a_party_the_player_cannot_set_their_own(party, player, bjorn):
    typed = {"once": "1", "score_cap": 200}
    assert "its GM sets" in send(player, f"/characters/{bjorn.pk}/house-rules/", typed).text
    assert sheet_of(bjorn).house_rules == []
