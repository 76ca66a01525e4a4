import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.engine.changes import changes
from characters.engine.entries import Award, Buy, Learn
from characters.files.eda.dossier import bundle_of
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.parties.founding import delete_party, found_party
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.parties.joining import build_in, withdraw
from characters.queries.parties import switches_of
from rules import models
from rules.homebrew import key_of
from rules.packs import pack_revision_of
from tests import cast
from tests.cast import BOOK, reloaded
from tests.homebrew.brews import FEN
from tests.parties.table import bring, fresh, newcomer
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow

TALENT = {
    "name": "Oak Heart",
    "text": "+4 HP.",
    "tier": "1",
    "cost": "Passive",
    "tags": ["general"],
}


def own(party, kind):
    return getattr(pack_revision_of(party.pk).pack.homebrew, f"{kind}s")


def max_hp(character):
    return reloaded(character).sheet.vitals.max_hp.value


def test_a_talent_written_in_the_form_can_be_bought_and_takes_effect(gm_page, party):
    maren = newcomer(party)
    page = gm_page("homebrew_new", "talent").press("Add to effects", **TALENT)
    page = page.press("Save talent", **{"effects-1-targets": ["hp"], "effects-1-amount": "4"})
    assert "Oak Heart is in" in page.text
    before = max_hp(maren)
    (talent,) = own(party, "talent")
    record_entries(maren, Intent(maren.owner), [Award(xp=5), Learn(talent=talent.slug)])
    assert max_hp(maren) == before + 4


def test_a_form_sent_twice_makes_one_entry(gm_page, party):
    page = gm_page("homebrew_new", "talent")
    sent = page.form("Save talent", **TALENT)
    send(page.client, *sent)
    assert "counted once" in send(page.client, *sent).text
    assert len(own(party, "talent")) == 1


def test_a_mistake_is_marked_and_all_that_was_written_stays(gm_page, party):
    page = gm_page("homebrew_new", "talent").press("Add to effects", **TALENT)
    page = page.press("Save talent", **{"effects-1-amount": "101", "tier": "5"})
    assert page.status == 422
    assert "4 or less" in page.text_of("#field-id_tier")
    assert "100 or less" in page.text_of("#row-effects-1")
    assert page.form("Save talent")[1]["name"] == "Oak Heart"
    assert own(party, "talent") == ()


def test_removing_a_row_leaves_the_others(gm_page):
    page = gm_page("homebrew_new", "talent").press("Add to effects")
    page = page.press("Add to effects", **{"effects-kind": "scale"})
    page = page.press("Remove", **{"effects-2-percent": "50"})
    values = page.form("Save talent")[1]
    assert (values["effects"], values["effects-2-percent"]) == ("2:scale", "50")


def test_a_copy_can_take_the_place_of_the_book_entry(gm_page, party):
    page = gm_page("homebrew_new", "item", **{"from": "hand-axe"})
    assert "Hand Axe is the name of another item" in page.press("Save item").text
    page.press("Save item", replacing="item:hand-axe", damage="12")
    book = pack_revision_of(party.pk).rulebook()
    (axe,) = own(party, "item")
    assert (axe.name, axe.damage, axe.price) == ("Hand Axe", 12, BOOK.items["hand-axe"].price)
    assert book.items["hand-axe"] == axe


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"prerequisites-1-at_least": "101"}, "past the cap of 100"),
        ({"tier": "3", "tags": ["eeler"]}, "needs a tier 2 Eeler talent"),
    ],
)
def test_the_form_warns_of_a_talent_that_nobody_could_reach(gm_page, sedge, change, reason):
    page = gm_page("homebrew_new", "talent").press("Add to prerequisites", **TALENT)
    fair = {"prerequisites-1-score": "attribute:str", "prerequisites-1-at_least": "100"}
    assert "Nobody could reach" not in page.press("Preview", **fair).text
    warning = page.press("Preview", **fair | change).text_of("#consequences")
    assert "Nobody could reach Oak Heart" in warning
    assert reason in warning


def test_a_heritage_that_nobody_can_start_as_is_pointed_out(gm_page):
    page = gm_page("homebrew_new", "heritage", **{"from": "clansman"})
    assert "Nobody can start" not in page.press("Preview", name="Reaver").text
    assert "Nobody can start as Reaver" in page.press("Preview", name="Reaver", borrows=[]).text


def test_a_change_is_previewed_and_then_reaches_the_owner(gm_page, sedge):
    before, page = max_hp(sedge), gm_page("homebrew_edit", "talent", "slippery")
    shown = page.press("Preview", **{"effects-1-amount": "5"}).text_of("#consequences")
    assert "Sedge" in shown
    assert f"{before} → {before + 2}" in shown
    assert max_hp(sedge) == before
    page.press("Save talent", **{"effects-1-amount": "5"})
    assert max_hp(sedge) == before + 2


def test_a_change_that_would_break_a_sheet_leaves_it_legal(gm_page, party, sedge):
    page = gm_page("homebrew_edit", "talent", "slippery")
    assert "Keeps Slippery as before" in page.press("Preview", tier="3").text
    page.press("Save talent", tier="3")
    assert pack_revision_of(party.pk).rulebook().talents["slippery"].tier == 3
    assert reloaded(sedge).sheet.faults == []
    assert read_character(write_character(bundle_of(fresh(sedge))), BOOK).problems == ()
    gm_page("homebrew_edit", "talent", "slippery").press("Save talent", tier="1")
    assert fresh(sedge).eda.homebrew == {}


def test_the_later_of_two_edits_is_told_and_keeps_its_text(gm_page, party, sedge):
    first, second = (gm_page("homebrew_edit", "spell", "wisp") for _ in range(2))
    first.press("Save spell", text="First.")
    told = second.press("Save spell", text="Second.")
    assert "was changed after you opened it" in told.text
    assert own(party, "spell")[0].text == "First."
    told.press("Save spell")
    assert own(party, "spell")[0].text == "Second."


@pytest.mark.usefixtures("sedge")
def test_the_panel_that_retires_an_entry_repeats_no_id_of_its_editor(gm_page):
    editor = gm_page("homebrew_edit", "heritage", "eeler")
    pages = editor, editor.follow("Retire")
    ours, theirs = ({tag["id"] for tag in page.html.select("#messages ~ * [id]")} for page in pages)
    assert "consequences" in ours
    assert "retire" in theirs
    assert ours & theirs <= {"panel-title"}


def test_a_retired_entry_stays_with_its_owner_and_can_come_back(gm_page, party, sedge):
    before = reloaded(sedge).sheet
    page = gm_page("homebrew_retire", "heritage", "eeler")
    assert "Sedge Has Eeler" in page.text
    done = page.press("Retire it")
    assert own(party, "heritage")[0].retired
    assert not changes(before, reloaded(sedge).sheet)
    done.follow("Undo").press("Offer it again")
    assert not own(party, "heritage")[0].retired


def test_an_old_tab_hides_what_it_ticked_and_undoes_nothing(gm_page, party):
    first, second = (gm_page("homebrew_hide", "item") for _ in range(2))
    first.press("Save", hidden=["item:dagger"])
    second.press("Save", hidden=["item:hand-axe", "item:no-such"])
    assert pack_revision_of(party.pk).pack.hidden == {"item:dagger", "item:hand-axe"}


def test_the_steps_offer_the_partys_rules_and_not_what_it_hides(gm_page, gm, party, sedge):
    gm_page("homebrew_hide", "lineage").press("Save", hidden=["lineage:a"])
    gm_page("homebrew_hide", "heritage").press("Save", hidden=["heritage:zealot"])
    gm_page("homebrew_hide", "skill").press("Save", hidden=["skill:riding"])
    gm_page("homebrew_hide", "item").press("Save", hidden=["item:dagger"])
    draft, client = build_in(party, Intent(gm)), cast.client_of(gm)
    steps = {
        "lineage": ("Fenborn", "Lineage A"),
        "heritage": ("Eeler", "Zealot"),
        "skills": ("Poling", "Riding"),
        "equipment": ("Eel Spear", "Dagger"),
    }
    for step, (offered, hidden) in steps.items():
        # Only the shop has shelves, and it opens on a few suggestions.
        page = open_page(client, reverse(step, args=[draft.pk]), shelf="weapons")
        cards = page.html.select("main li")
        assert any(offered in card.text and "Homebrew" in card.text for card in cards), step
        assert hidden not in page.text_of("main button"), step
        if step == "lineage":
            page.press("Fenborn")


@pytest.mark.parametrize("way", ["withdrawn", "party deleted"])
def test_a_character_who_leaves_keeps_what_it_owns(gm, party, sedge, way):
    before = reloaded(sedge).sheet
    assert fresh(sedge).eda.homebrew == {}
    if way == "withdrawn":
        withdraw(party, sedge, Intent(gm))
    else:
        delete_party(party, Intent(gm))
        assert not models.Talent.objects.exclude(pack="book").exists()
    after = reloaded(sedge)
    assert not changes(before, after.sheet)
    assert "unbought" not in after.build.book.talents


def test_one_partys_homebrew_never_shows_in_another(gm, party, sedge):
    other = found_party(Intent(gm), "Elsewhere", "GM")
    withdraw(party, sedge, Intent(gm))
    bring(other, fresh(sedge))
    neighbor = newcomer(other)
    assert reloaded(neighbor).build.book is pack_revision_of(None).book
    client = cast.client_of(gm)
    assert "Slippery" not in open_page(client, reverse("homebrew", args=[other.pk])).text
    edit = reverse("homebrew_edit", args=[other.pk, "talent", "slippery"])
    for stale in edit, f"{edit}retire/":
        page = open_page(client, stale)
        assert page.status == 404
        assert page.text_of("#trouble") == "That talent is not in this party's homebrew."
    assert "Cleave is the book's" in open_page(client, edit.replace("slippery", "cleave")).text


def test_a_talent_can_be_for_a_homebrew_weapon_whatever_it_is_renamed(gm_page, party):
    gm_page("homebrew_new", "item", **{"from": "hand-axe"}).press("Save item", name="Adze")
    (adze,) = own(party, "item")
    maren = newcomer(party)
    record_entries(maren, Intent(maren.owner), [Award(xp=50), Buy(item=adze.slug, paid=0)])
    for_one = {"choice-label": "Weapon", "choice-kind": "weapon"}
    page = gm_page("homebrew_new", "talent").press("Add to effects", **TALENT | for_one)
    effect = {"targets": ["damage"], "amount": "3", "weapons": ["chosen"]}
    page.press("Save talent", **{f"effects-1-{key}": value for key, value in effect.items()})
    learn = reverse("propose", args=[maren.pk, "learn"])
    page = open_page(cast.client_of(maren.owner), learn, talent=own(party, "talent")[0].slug)
    assert "Oak Heart (Adze)" in page.press("Learn", choice=adze.slug).text
    gm_page("homebrew_edit", "item", adze.slug).press("Save item", name="Hewer")
    attack = next(a for a in reloaded(maren).sheet.attacks if a.weapon.name == "Hewer")
    assert attack.damage.value == adze.damage + 3


def imported(client, party, data):
    page = open_page(client, reverse("pack_import", args=[party.pk]))
    return page.press("Look inside", file=SimpleUploadedFile("fen.json", data))


def exported(gm_page):
    return gm_page("homebrew").client.get(
        gm_page("homebrew").html.select_one("a[download]")["href"]
    )


def test_a_pack_carries_homebrew_and_house_rules_to_another_gm(gm_page, gm, party, sedge, stranger):
    set_house_rules(party, Intent(gm), {"starting_xp": 20})
    gm_page("homebrew_hide", "item").press("Save", hidden=["item:dagger"])
    other = found_party(Intent(stranger), "Elsewhere", "GM")
    page = imported(cast.client_of(stranger), other, exported(gm_page).getvalue())
    assert all(word in page.text for word in ("Marsh Light", "Dagger", "20 starting XP"))
    assert pack_revision_of(other.pk).pack.homebrew.rules == []
    page.press("Import", house_rules="on")
    other.refresh_from_db()
    pack = pack_revision_of(other.pk).pack
    assert pack.homebrew == FEN.homebrew.in_pack(other.pk)
    assert (pack.hidden, switches_of(other).starting_xp) == ({"item:dagger"}, 20)


def test_an_import_replaces_an_entry_only_when_asked(gm_page, gm, party, sedge):
    data, client = exported(gm_page).getvalue(), cast.client_of(gm)
    gm_page("homebrew_edit", "spell", "wisp").press("Save spell", ip="9")
    imported(client, party, data).press("Import")
    assert own(party, "spell")[0].ip == 9
    imported(client, party, data).press("Import", **{"spell:wisp": "theirs"})
    assert own(party, "spell")[0].ip == 2
    assert list(map(key_of, pack_revision_of(party.pk).pack.homebrew.rules)) == list(
        map(key_of, FEN.homebrew.rules)
    )


def test_a_broken_pack_is_refused_with_its_place(gm, party):
    data = b'{"format": "eda-pack", "version": 1, "homebrew": {"spells": [{"slug": "a"}]}}'
    page = imported(cast.client_of(gm), party, data)
    assert page.status == 422
    assert 'At homebrew.spells[0]: "name" is missing' in page.text


def test_review_lists_homebrew_that_came_from_elsewhere(gm, party, sedge):
    def reviewed(at):
        return open_page(cast.client_of(gm), reverse("party_review", args=[at.pk])).text

    assert "Slippery (talent)" not in reviewed(party)
    withdraw(party, sedge, Intent(gm))
    other = found_party(Intent(gm), "Elsewhere", "GM")
    bring(other, fresh(sedge))
    assert "Slippery (talent)" in reviewed(other)


def test_the_editor_links_to_each_question_that_stands_in_the_way(gm_page):
    page = gm_page("homebrew_new", "talent").press("Add to effects", tags=[])
    assert page.text_of("#wanting") == "Still to answer: Name; Lists."
    assert page.html.select_one("[autofocus]")["id"] == "row-effects-1"
    refused = page.press("Save talent", **TALENT)
    links = refused.html.select("[role=alert][autofocus] a")
    assert [link.get_text() for link in links] == ["Change a number: On", "Change a number: By"]
    assert refused.html.select_one(links[0]["href"])


def test_a_weapon_without_a_style_is_warned_of(gm_page):
    page = gm_page("homebrew_new", "item").press("Preview", name="Gaff", kind="weapon")
    assert "Nobody could attack with Gaff" in page.text
    assert "Nobody could" not in page.press("Preview", styles=["polearms"]).text


def test_a_heritages_talents_stand_by_tier_and_are_summed_up(gm_page):
    page = gm_page("homebrew_new", "heritage", **{"from": "outcast"})
    assert page.text_of("#field-id_borrows .eyebrow") == "Tier 1 Tier 2 Tier 3 Tier 4"
    more = sum("outcast" in talent.tags for talent in BOOK.talents.values()) - 5
    assert page.text_of("#field-id_borrows summary").endswith(f"and {more} more")


def test_a_homebrew_heritage_is_marked_on_the_party_screen_and_a_shared_sheet(gm_page, sedge):
    assert "Eeler Homebrew" in gm_page("party").text_of(".roster")
    owner = cast.client_of(sedge.owner)
    sharing = open_page(owner, reverse("share", args=[sedge.pk])).press("Turn the link on")
    assert "Eeler Homebrew" in sharing.follow("See what they see").text_of(".nameplate")
