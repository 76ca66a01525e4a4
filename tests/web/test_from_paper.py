import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.engine.creation import NPC_FAULT
from characters.engine.transcribing.history import transcribe
from characters.files.eda.transcribing import bundle_from
from characters.games import file_of
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.transcribing import store_transcribed
from eda_site.models import User
from rules.book import Talent
from rules.homebrew import Pack
from rules.packs import store_pack
from rules.switches import Switches
from tests.cast import BOOK, client_of, reloaded
from tests.engine.test_transcribing import BJORN, OGRE
from tests.files.samples import authors_sheet, read
from tests.parties.table import tab
from tests.web.forms import open_page, send

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book")]

BRING = "Bring them in"


def page_for(client, party=None):
    address = reverse("party_from_paper", args=[party.pk]) if party else reverse("from_paper")
    return open_page(client, address)


def uploaded(client, pdf):
    page = open_page(client, reverse("import"))
    return page.press("Look inside", file=SimpleUploadedFile("bjorn.pdf", pdf))


def test_a_legal_sheet_comes_in_with_one_press_and_only_once(client):
    address, values = page_for(client).form(BRING, **BJORN)
    first, second = send(client, address, values), send(client, address, values)
    character = Character.objects.get()
    assert first.path == second.path == reverse("sheet", args=[character.pk])
    assert (character.is_draft, reloaded(character).sheet.xp_spent) == (False, 18)


def test_checking_saves_nothing(client):
    page = page_for(client).press("Check", **BJORN)
    assert "Legal Clansman Lineage A" in page.text_of("#outcome")
    assert not User.objects.exists()


def test_a_guess_is_told_beside_its_field_before_anything_is_saved(client):
    page = page_for(client).press(BRING, **BJORN | {"talents": "Tribal Ferocity, Bersek"})
    assert "“Bersek” is read as Berserk." in page.text_of("#field-id_talents")
    assert not Character.objects.exists()


def test_a_problem_is_shown_beside_its_field_with_all_that_was_typed(client):
    typed = BJORN | {"attribute-ins": "35", "score-riding": "3", "talent-beauty": "on"}
    page = page_for(client).press(BRING, **typed, story="<b>Far</b>\nfrom home")
    assert (page.status, Character.objects.count()) == (422, 0)
    assert "The nearest is 40." in page.text_of("#id_attribute-ins_error")
    assert "3 cannot be" in page.text_of("#about-riding")
    kept = page.form(BRING)[1]
    assert {name: "on" if kept[name] == ["on"] else kept[name] for name in typed} == typed
    page.press(BRING)
    character = Character.objects.get()
    assert reloaded(character).persona.story == "<b>Far</b>\nfrom home"
    assert "INS: 35 cannot be" in read(file_of(character)[1]).journal[0].text


def test_a_new_problem_or_an_unclear_number_is_never_waved_through(client):
    page = page_for(client).press(BRING, **BJORN | {"xp": "10"})
    assert page.press(BRING, talents="Berserk, Nonesuch").status == 422
    assert page.press(BRING, xp="1,5").press(BRING).status == 422
    assert not Character.objects.exists()


def test_a_partys_house_rules_and_homebrew_count_and_the_review_has_one_line(party, gm):
    set_house_rules(party, Intent(gm), {"score_cap": 120})
    brewed = Talent(slug="ice-skin", name="Ice Skin", tier=1, cost="Passive", tags=("general",))
    store_pack(party.pk, Pack().with_rules(brewed))
    typed = BJORN | {"name": "Ulf", "xp": "90", "score-history": "110", "talent-ice-skin": "on"}
    page_for(client_of(gm), party).press(BRING, **typed)
    character = party.characters.get(name="Ulf")
    record = reloaded(character)
    assert (record.sheet.faults, record.sheet.skills["history"].score.value) == ([], 110)
    assert record.build.talents["ice-skin"].talent.pack == party.pk
    card = tab(client_of(gm), party, "review").html.select_one(f"#review-{character.pk}")
    [line] = card.select(".findings li")
    assert line.get_text().startswith("90 XP earned, 73 spent")


def test_a_gms_npc_is_marked_everywhere_and_is_nobodys_fault(party, gm):
    client = client_of(gm)
    assert "This is an NPC" in page_for(client, party).press(BRING, **OGRE).text
    ogre = party.characters.get(name="Ogre")
    assert reloaded(ogre).sheet.attributes["str"].score.value == 140
    card = tab(client, party, "review").text_of(f"#review-{ogre.pk}")
    assert "Made outside the rules" in card
    assert not any(word in card for word in ("Legal", "fault", "own word"))
    assert "NPC" in tab(client, party).text_of(f"#row-{ogre.pk}")
    for address in ("table/", "party.csv", "awards/"):
        assert client.get(f"/parties/{party.pk}/{address}").status_code == 200
    assert read(file_of(ogre)[1]).problems == (NPC_FAULT,)


@pytest.mark.parametrize("route", ["play", "advance", "talents", "gear", "history", "markdown"])
def test_an_npc_without_lineage_or_heritage_opens(client, route):
    page_for(client).press(BRING, **OGRE)
    assert client.get(reverse(route, args=[Character.objects.get().pk])).status_code == 200


def test_a_player_cannot_make_an_npc_in_a_party(party, bjorn):
    page = page_for(client_of(bjorn.owner), party)
    assert not page.html.select("[name=npc]")
    page.press(BRING, **BJORN | {"name": "Ulf", "npc": "on"})
    assert not reloaded(party.characters.get(name="Ulf")).sheet.is_npc


def test_a_gm_who_has_stepped_down_cannot_store_an_npc(party, bjorn):
    """The form of a player has no such tick, so only a request that overlaps gets this far."""
    bundle = bundle_from(transcribe(BOOK, Switches(), OGRE), OGRE)
    with pytest.raises(Refusal, match="Only a GM"):
        store_transcribed(Intent(bjorn.owner), bundle, party)


def test_a_clean_pdf_is_imported_as_any_file_is(client):
    uploaded(client, authors_sheet()).press("Import")
    assert reloaded(Character.objects.get()).sheet.vitals.hp == 58


def test_a_pdf_with_problems_opens_filled_in_to_be_corrected(client):
    pdf = authors_sheet(attr_str="7l", lineage="A, Viking", skill_endurance_trained=True)
    page = uploaded(client, pdf)
    assert page.path == reverse("from_paper")
    assert "“7l” is unclear" in page.text_of("#id_attribute-str_error")
    assert page.form(BRING)[1]["heritage"] == "viking"
    page.press(BRING, **{"attribute-str": "71", "heritage": "clansman"})
    bundle = read(file_of(Character.objects.get())[1])
    assert (bundle.problems, bundle.record.sheet.xp_spent) == ((), 18)
    assert "Endurance" in bundle.journal[0].text


def test_only_its_sender_opens_an_uploaded_sheet(client, gm):
    page = uploaded(client, authors_sheet(attr_str="7l"))
    assert client_of(gm).get(page.form(BRING)[0]).status_code == 404
