import pytest
from playwright.sync_api import expect

from eda_site.links import new_host_link
from tests import cast
from tests.accounts.ways import PASSWORD
from tests.browser.visitor import PHONE


def link_shown(visitor):
    return visitor.page.locator(".link code").inner_text()


def owns(visitor, name):
    expect(visitor.page.locator("h2.name a[href^='/characters/']", has_text=name)).to_be_visible()


def test_characters_move_to_a_second_device(visit, owner, bjorn, stranger):
    laptop = visit(owner, permissions=["clipboard-read", "clipboard-write"])
    laptop.page.goto("/")
    laptop.check("account-nudge")
    laptop.press("Show my link")
    laptop.sees("Whoever has it is you")
    laptop.check("account-link")
    laptop.press("Copy the link")
    link = laptop.page.evaluate("navigator.clipboard.readText()")
    assert link == link_shown(laptop)
    laptop.press("I have saved it")
    laptop.sees("That link brings you back")
    expect(laptop.page.locator("#nudge, #panel[open]")).to_have_count(0)

    cast.stored(stranger, cast.case("maren"))
    phone = visit(stranger, PHONE, color_scheme="dark")
    phone.page.goto(link)
    phone.check("account-arriving")
    phone.page.get_by_label("Bring my characters").check()
    phone.press("Sign in")
    owns(phone, "Bjorn")
    owns(phone, "Maren")

    laptop.press("Account")
    laptop.sees("2 signed in")
    laptop.check("account")
    laptop.press("Revoke my links")
    laptop.sees("1 signed in")
    phone.page.reload()
    phone.sees("I have a character on paper")
    expect(phone.page.get_by_text("Your characters")).to_have_count(0)
    phone.check("account-home")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_password_brings_a_player_back(visit, owner, bjorn, scripts):
    phone = visit(owner, PHONE, java_script_enabled=scripts)
    check = phone.check if scripts else lambda name: None
    phone.page.goto("/account/")
    check("account")
    phone.press("Sign out here")
    check("account-sign-out")
    phone.press("add a name and password")
    phone.type("Name", "Olaf")
    phone.type("Password", PASSWORD)
    check("account-password")
    phone.press("Save")
    phone.press("Sign out here")
    phone.press("Sign out")
    phone.press("Sign in")
    phone.type("Name", "olaf")
    phone.type("Password", PASSWORD)
    check("account-sign-in")
    phone.press("Sign in")
    owns(phone, "Bjorn")
    check("account-signed-in")
    phone.page.goto("/account/delete/")
    check("account-delete")


def test_the_host_shows_a_player_a_new_link(visit, party):
    host = visit(viewport=PHONE)
    host.page.goto(new_host_link())
    host.press("Sign in as the host")
    host.check("account-host")
    host.press("New link for Olaf", exact=False)
    host.sees("A link for Olaf")
    host.check("account-host-link")
    host.page.goto(link_shown(host))
    host.press("Sign in")
    owns(host, "Bjorn")


def test_a_shared_sheet_opens_for_anyone(visit, owner, bjorn):
    phone = visit(owner, PHONE)
    phone.page.goto(f"/characters/{bjorn.pk}/")
    phone.check("account-sheet")
    phone.press("More")
    phone.press("Share")
    phone.sees("The link is off")
    phone.press("Turn the link on")
    phone.sees("Read-only link")
    phone.check("account-share")

    friend = visit()
    friend.page.goto(link_shown(phone))
    friend.check("account-shared")
    phone.press("Turn the link off")
    phone.sees("The link is off")
    assert friend.page.reload().status == 404
