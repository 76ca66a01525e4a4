from django.test import Client

from characters.engine.entries import Award, Learn
from characters.models import Character, Member, Party
from characters.operations.acting import Intent
from characters.operations.homebrew import change_hidden
from eda_site.models import User
from tests import cast
from tests.parties.table import fresh
from tests.web.forms import open_page, send


def invitation(client, party):
    return open_page(client, f"/invite/{party.invite}/")


def test_a_visitor_starts_a_party_once_and_is_shown_its_invite(client, book):
    page = open_page(client, "/parties/")
    assert not User.objects.exists()
    form = page.form("Start the party", name="Crows", player="Greta")
    send(client, *form)
    page = send(client, *form)
    party = Party.objects.get()
    assert f"/invite/{party.invite}/" in str(page.html)
    assert party.members.get().is_gm


def test_opening_an_invite_seats_nobody(party):
    assert "Greta invites you" in invitation(Client(), party).text
    assert party.members.count() == 2


def test_a_new_player_builds_under_the_partys_rules(party):
    Party.objects.update(options={"starting_xp": 15})
    page = invitation(Client(), party).press("Join the party", player="Mia")
    page = page.press("Build a character")
    draft = party.characters.get(finished_at=None)
    assert page.path == f"/characters/{draft.pk}/create/lineage/"
    assert cast.reloaded(draft).sheet.xp == 15
    for step in ("body", "heritage", "skills", "style", "life", "equipment", "review"):
        assert open_page(page.client, f"/characters/{draft.pk}/create/{step}/").status == 200


def test_a_character_that_breaks_the_rules_is_told_why_and_loses_nothing(party, stranger):
    Party.objects.update(options={"other_heritages": False})
    build = cast.case("bjorn").build
    foreign = next(t for t in build.book.talents.values() if t.tier == 1 and t.tags == ("noble",))
    record = cast.grown(cast.case("bjorn"), Award(xp=5), Learn(talent=foreign.slug))
    character = cast.stored(stranger, record)
    page = invitation(cast.client_of(stranger), party).press("Join the party", player="Mia")
    assert foreign.name in page.text_of(".notice.warn")
    page.press("Bring")
    sheet = cast.reloaded(character).sheet
    assert fresh(character).party == party
    assert foreign in [line.talent for line in sheet.talents]
    assert [fault.rule for fault in sheet.faults] == ["heritage"]


def test_a_revoked_invite_seats_nobody_even_from_an_open_page(party, runner):
    opened = invitation(Client(), party)
    members = open_page(runner, f"/parties/{party.pk}/members/")
    members.press("Revoke this link").press("Make a new link")
    assert opened.press("Join the party", player="Mia").status == 404
    assert Member.objects.count() == 2
    members.press("Revoke this link")
    assert Party.objects.get().invite not in (None, party.invite)


def test_anothers_character_cannot_be_brought(party, player, stranger):
    theirs = cast.stored(stranger, cast.case("maren"))
    send(player, f"/parties/{party.pk}/join/", {"once": "1", "character": theirs.pk})
    assert Character.objects.get(pk=theirs.pk).party is None


def test_quick_start_rolls_one_character_under_the_partys_rules(party, gm):
    Party.objects.update(options={"starting_xp": 15})
    change_hidden(party, Intent(gm), {"lineage:a", "lineage:b", "lineage:c", "lineage:d"}, set())
    page = invitation(Client(), party).press("Join the party", player="Mia")
    form = page.form("Quick start", heritage="warden")
    rolled = send(page.client, *form)
    send(page.client, *form)
    draft = party.characters.get(finished_at=None)
    rolled.press("Roll again").press("Finish")
    sheet = cast.reloaded(draft).sheet
    assert not fresh(draft).is_draft
    assert (sheet.heritage.slug, sheet.xp, sheet.persona.player) == ("warden", 15, "Mia")
    assert sheet.lineage.slug not in "abcd"


def test_a_roll_that_nothing_fits_leaves_no_empty_draft(party, gm, player):
    page = open_page(player, f"/parties/{party.pk}/join/")
    change_hidden(party, Intent(gm), {"heritage:warden"}, set())
    assert "No character fits" in page.press("Quick start", heritage="warden").text
    assert not Character.objects.filter(finished_at=None).exists()


def test_the_invite_takes_a_player_who_has_a_character_to_the_party(party, player):
    assert invitation(player, party).path == f"/parties/{party.pk}/"


def test_nobody_types_their_name_for_a_second_party(party, runner):
    open_page(runner, "/parties/").press("Try a sample party")
    assert open_page(runner, "/parties/").form("Start the party")[1]["player"] == "Greta"
    assert open_page(Client(), "/parties/").form("Start the party")[1]["player"] == ""


def test_a_ready_made_joins_once_and_starts_as_the_party_does(party):
    Party.objects.update(options={"starting_xp": 15})
    page = invitation(Client(), party).press("Join the party", player="Mia")
    form = page.follow("Bjorn").form("Play Bjorn")
    assert "Bjorn is yours, and has joined The Ash Company." in send(page.client, *form).text
    send(page.client, *form)
    taken = party.characters.get(eda__player="Mia")
    sheet = cast.reloaded(taken).sheet
    assert (taken.is_draft, sheet.xp, sheet.vitals.hp, sheet.faults) == (False, 15, 65, [])


def test_a_ready_made_with_something_hidden_is_not_offered(party, gm):
    change_hidden(party, Intent(gm), {"heritage:warden", "item:hand-axe"}, set())
    page = invitation(Client(), party).press("Join the party", player="Mia")
    offered = page.text_of("#ready-made")
    assert ["Warden" in offered, "Bjorn" in offered, "Zealot" in offered] == [False, False, True]
    assert open_page(page.client, f"/parties/{party.pk}/ready-made/warden/").status == 404
