from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from characters.engine.entries import Award
from characters.models import Character, Party
from characters.operations.accounts import clear_guests
from characters.operations.acting import Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.parties.seats import set_gm, take_seat
from eda_site.models import User
from tests import cast
from tests.accounts.ways import own_link, who
from tests.web.forms import open_page


def delete_page(client):
    return open_page(client, reverse("delete_account"))


def delete(user):
    return delete_page(cast.client_of(user)).press("Delete my account", sure="on")


def test_deleting_takes_ones_own_things_on_every_device(player, owner, party, device):
    link, phone, page = own_link(player), cast.client_of(owner), delete_page(player)
    revision = Party.objects.get().revision
    assert "Bjorn" in page.text
    response = player.post(*page.form("Delete my account", sure="on"))
    assert "storage" in response["Clear-Site-Data"]
    assert (who(player), who(phone), device.get(link).status_code) == (None, None, 404)
    assert not Character.objects.exists()
    assert Party.objects.get().revision != revision


def test_it_needs_the_tick(player, bjorn):
    assert delete_page(player).press("Delete my account").status == 422
    assert Character.objects.exists()


def test_an_old_tab_cannot_delete_a_character_that_it_did_not_list(player, owner):
    page = delete_page(player)
    cast.stored(owner, cast.case("bjorn"))
    again = page.press("Delete my account", sure="on")
    assert (again.status, Character.objects.count()) == (422, 1)
    assert "Bjorn" in again.text


def test_players_keep_their_characters_and_awards_when_the_gm_goes(gm, party, bjorn):
    record_entries(bjorn, Intent(gm), [Award(xp=25)])
    before = cast.reloaded(bjorn)
    delete(gm)
    assert not Party.objects.exists()
    assert cast.reloaded(bjorn).sheet == before.sheet
    assert before.sheet.xp == 25


def test_a_party_with_another_gm_goes_on(gm, party, stranger):
    set_gm(party, Intent(gm), take_seat(party, Intent(stranger), "Sam").pk, is_gm=True)
    delete(gm)
    assert not User.objects.filter(pk=gm.pk).exists()
    assert [character.name for character in party.characters.all()] == ["Bjorn"]


@pytest.mark.parametrize(("flags", "said"), [([], "Cleared"), (["--dry-run"], "Would clear")])
def test_only_guests_with_nothing_are_cleared_out(gm, party, owner, stranger, astrid, flags, said):
    astrid.characters.all().delete()
    owner.characters.update(binned_at=timezone.now())
    output = StringIO()
    call_command("clear_guests", *flags, stdout=output)
    assert output.getvalue() == f"{said} out 1 guest.\n"
    assert set(User.objects.all()) == {gm, owner, astrid, *([stranger] if flags else [])}


def test_a_guest_who_waits_at_a_table_for_a_character_is_not_cleared_out(party, stranger):
    take_seat(party, Intent(stranger), "Sam")
    assert clear_guests() == 0


def test_a_guest_cleared_out_during_their_first_save_is_told_to_try_again(stranger):
    clear_guests()
    with pytest.raises(Refusal, match="try again"):
        cast.stored(stranger, cast.case("bjorn"))
