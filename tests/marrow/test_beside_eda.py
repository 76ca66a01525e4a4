"""Both games in one list, one bin, one set of links and one kind of party."""

import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.marrow.views.reference import CHAPTERS
from characters.models import Party, Portrait, ShareLink
from characters.operations.acting import Intent, Refusal
from characters.operations.parties.founding import delete_party, found_party
from characters.operations.parties.joining import hand_over
from characters.operations.portraits import set_portrait
from characters.operations.sharing import share
from tests import cast
from tests.files.samples import picture
from tests.hosting.hosts import python
from tests.marrow.cast import left, reloaded, wren
from tests.parties.table import bring, tab
from tests.printing.reading import opened, pages_of
from tests.web.doing import Tab
from tests.web.forms import open_page
from tests.web.walking import ask, line_of, patterns

pytestmark = pytest.mark.slow

# The addresses of a character or a party at which Marrow has something to show.
SHARED_ROUTES = {
    *("sheet", "more", "print", "print_preview", "pdf", "character_poll", "character_file"),
    "offline_sheet",
    *("copy", "delete_for_good", "export", "keep", "move_to_bin", "recall", "restore_character"),
    *("retire", "share", "portrait", "portrait_picture", "remove_portrait", "restore_portrait"),
    *("shared", "shared_pdf", "shared_portrait", "play_poll", "crop_portrait", "cropped_portrait"),
    *("party", "party_build", "party_join", "party_leave", "party_members", "party_member"),
    *("party_place", "party_poll", "party_seat", "party_withdraw", "party_hand_over"),
    *("party_delete", "party_invite", "party_rename", "party_pdf", "party_print", "party_more"),
    *("party_print_progress", "party_note", "party_notes", "party_character_note"),
    *("party_restore", "party_delete_for_good", "party_notes_panel"),
}


@pytest.fixture
def table(gm, owner):
    party = found_party(Intent(gm), "The Splinted", "Greta", "marrow")
    first = bring(party, wren(owner), "Olaf")
    second = bring(party, wren(cast.guest(), "wren-higher", name="Rook"), "Sam")
    return SimpleNamespace(party=party, wren=first, rook=second, gm=cast.client_of(gm))


def addresses(table):
    """Every route that names a character, a party or a share link, given Marrow's."""
    set_portrait(table.wren, Intent(table.wren.owner), picture())
    share(table.wren, Intent(table.wren.owner))
    values = {
        "character_id": table.wren.pk,
        "party_id": table.party.pk,
        "member_id": table.party.members.get(name="Sam").pk,
        "revision": Portrait.objects.get().revision,
        "secret": ShareLink.objects.get().secret,
    }
    for name, route in patterns():
        if route.startswith(("characters/<", "parties/<", "shared/<")):
            known = line_of(name)[1] | values
            route = re.sub(r"<uuid:\w+>", "00000000-0000-0000-0000-000000000000", route)
            filled = re.sub(r"<(?:\w+:)?(\w+)>", lambda m, k=known: str(k.get(m[1], 1)), route)
            yield name, f"/{filled}"


@pytest.mark.parametrize("who", ["owner", "fellow", "gm", "stranger"])
@pytest.mark.slow
def test_each_route_serves_marrow_to_its_own_people_or_is_not_there(table, who, gm, stranger):
    users = {"owner": table.wren.owner, "fellow": table.rook.owner, "gm": gm, "stranger": stranger}
    client, wrong = cast.client_of(users[who]), []
    for name, address in list(addresses(table)):
        statuses, _, wrote = ask(client, address)
        opens = who in line_of(name)[0] and (name in SHARED_ROUTES or name.startswith("marrow_"))
        if max(statuses) >= 500 or opens == (statuses == {404}) or (wrote and not opens):
            wrong.append((name, statuses))
    assert wrong == []


def test_marrows_routes_do_not_know_an_eda_character(player, bjorn):
    for page in ("steps/stats/", "counters/hp/", "roll/challenge/force/", "rolls/1/"):
        assert ask(player, f"/characters/{bjorn.pk}/marrow/{page}")[0] == {404}


def test_the_list_holds_both_games_in_a_fixed_number_of_queries(owner, player, bjorn):
    counts = []
    for _ in range(3):
        wren(owner)
        with CaptureQueriesContext(connection) as queries:
            page = open_page(player, "/")
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert (page.text.count("Wren Thief Base level Marrow"), "Bjorn" in page.text) == (3, True)


def test_copying_retiring_the_bin_and_deleting(owner):
    mine = Tab(wren(owner, state={"hp-lost": 9}))
    copied = mine.open("more").press("Make a copy")
    assert (copied.text_of("h1"), "51/60" in copied.text) == ("Wren (copy)", True)
    assert "Wren (copy)" in copied.follow("More").press("Retire").follow("Retired").text
    stale = mine.open("sheet")
    mine.open("more").press("Move to the bin")
    assert "is in the bin" in stale.press("HP: lose 1").text_of("#messages")
    mine.open("sheet").press("Restore").press("HP: lose 1")
    assert left(mine.character)["hp"] == 50
    mine.open("marrow_roll", "challenge", "body").press("Roll")
    mine.open("more").press("Move to the bin")
    mine.open("delete_for_good").press("Delete for good")
    assert [character.name for character in owner.characters.all()] == ["Wren (copy)"]


def test_a_backup_brings_a_character_to_another_host(new_host, tmp_path):
    old, new, backup = new_host(), new_host(), str(tmp_path / "all.sqlite3.gz")
    imports = "from tests import cast; from tests.marrow.cast import *; "
    python(old, imports + "wren(cast.guest(), state={'hp-lost': 9})")
    assert (old.run("backup", backup).returncode, new.run("restore", backup).returncode) == (0, 0)
    assert python(new, imports + "print(left(Character.objects.get())['hp'])").strip() == "51"


def test_a_share_link_shows_the_sheet_without_controls_or_the_file(owner):
    link = Tab(wren(owner)).open("share").press("Turn the link on").follow("See what").path
    page = open_page(Client(), link)
    assert "Shortsword" in page.text
    assert page.html.select("main form, main a[href^='/characters/']") == []
    assert not opened(Client().get(f"{link}sheet.pdf").content).attachments


def test_only_the_owners_pdf_carries_the_file(table, player):
    address = f"/characters/{table.wren.pk}/sheet.pdf"
    assert list(opened(player.get(address).content).attachments) == ["Wren.marrow.json"]
    assert not opened(table.gm.get(address).content).attachments


def test_a_party_takes_only_its_own_games_characters(table, party, owner, player):
    maren, spare = cast.stored(owner, cast.case("maren")), wren(owner, name="Spare")
    for into, own, other in ((table.party, spare, maren), (party, maren, spare)):
        page = tab(player, into, "join")
        assert (own.name in page.text, other.name in page.text) == (True, False)
        assert "Choose one of your" in page.press("Bring", character=other.pk).text
        with pytest.raises(Refusal, match="cannot join"):
            bring(into, other)


def test_a_gm_founds_a_marrow_party_and_builds_for_it(player):
    founding = {"name": "Bones", "player": "Greta", "game": "marrow"}
    page = open_page(player, "/parties/").press("Start the party", **founding)
    page = page.follow("add a character").press("Build a character")
    assert "Marrow · Step 1" in page.text
    assert "Greta is building" in tab(player, Party.objects.get()).text


def test_the_dice_make_a_legal_character_for_a_party(table):
    page = tab(table.gm, table.party).follow("Add a character").press("Quick start")
    page = page.press("Finish")
    assert "Played by Greta The Splinted" in page.text_of(".nameplate")


def test_the_gm_sees_the_sheets_side_by_side_and_a_player_the_counters(table, player):
    assert "Body 5 3" in " ".join(tab(table.gm, table.party).html.stripped_strings)
    summary = tab(player, table.party)
    assert summary.text_of("tbody th") == "HP Armor AP Luck"
    assert "120/120" in summary.text


@pytest.mark.parametrize(
    ("changes", "tag"),
    [({"level": "higher"}, "Still choosing: Wren"), ({"stats": {"body": 6}}, "Breaks the rules")],
)
def test_the_gm_sees_who_is_still_choosing_and_who_breaks_the_rules(table, gm, changes, tag):
    bring(table.party, wren(gm, **changes))
    assert tab(table.gm, table.party).text_of("thead .tag") == tag


def test_the_party_prints_as_a_summary_and_a_page_each(table):
    pdf = table.gm.get(f"/parties/{table.party.pk}/party.pdf").content
    summary, first, second = pages_of(pdf)[::2]
    assert "HP 120 60 Armor 10 7 AP 12 10" in summary
    assert ("Sam" in summary, "Played by Sam" in f"{first} {second}") == (True, True)
    assert ("Towards" in first, "Towards" in second) == (True, False)
    assert not opened(pdf).attachments


def test_characters_are_handed_over_and_outlast_their_party(table, gm):
    spare = bring(table.party, wren(gm, name="Spare"))
    hand_over(table.party, spare, Intent(gm), table.party.members.get(name="Sam").pk)
    delete_party(table.party, Intent(gm))
    assert (reloaded(spare).player, table.rook.owner.characters.count()) == ("Sam", 2)


def test_every_rule_has_a_page_and_every_link_into_the_reference_opens(table, player):
    steps = (f"marrow/steps/{step}/" for step in ("talents", "actions"))
    pages = [open_page(player, f"/characters/{table.wren.pk}/{page}") for page in ("", *steps)]
    pages += [open_page(player, f"/rules/marrow/{part}/") for part in CHAPTERS]
    links = {a["href"] for page in pages for a in page.html.select("main a[href*='rules/']")}
    assert len(links) > 100
    assert [link for link in links if player.get(link).status_code != 200] == []
    assert {page.html.select_one("#lookup")["action"] for page in pages} == {
        "/rules/marrow/search/"
    }
    assert open_page(player, "/rules/marrow/search/", q="persue").text_of("main li a") == "Pursue"


def test_no_shared_page_promises_marrow_a_journal_or_a_history(table, gm):
    spare = Tab(bring(table.party, wren(gm, name="Spare")))
    pages = [
        spare.open("share"),
        open_page(table.gm, reverse("party_place", args=[table.party.pk, spare.character.pk])),
        open_page(Client(), reverse("invite", args=[table.party.invite])),
    ]
    spare.open("more").press("Move to the bin")
    pages.append(spare.open("delete_for_good"))
    told = [(page.status, re.findall("journal|history", page.text)) for page in pages]
    assert told == [(200, [])] * 4
    assert "Their choices, counters and portrait go with them." in pages[-1].text
