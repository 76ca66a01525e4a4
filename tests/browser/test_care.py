"""Downtime, a treatment and a death, through the outbox."""

from playwright.sync_api import expect

from characters.engine.entries import Coin, Gain
from characters.engine.play import tending
from characters.operations.acting import Intent
from characters.operations.playing import play
from tests.parties.table import fresh, newcomer, write


def hurt(character, what, amount):
    play(fresh(character), Intent(character.owner), lambda r: tending.step(r, what, amount))


def test_from_surgery_to_the_grave(visit, viewport, party, gm, bjorn):
    maren = newcomer(party, "maren", "Mia")
    write(maren, Gain(item="north-burn", units=2), Coin(copper=1000))
    hurt(bjorn, "hp", -30)
    hurt(bjorn, "injury:mangled-limb", 1)
    greta = visit(gm, viewport)

    greta.page.goto(f"/characters/{maren.pk}/play/rest/")
    greta.press("Treat someone first")
    greta.top.get_by_label("In a dungeon").check()
    greta.top.get_by_label("Against the filth").wait_for()
    greta.top.get_by_label("Against the pain").select_option("north-burn")
    greta.sees("North-Burn: advantage")
    greta.check("treat")
    greta.press("Maren")
    greta.sees("Treat Maren")

    greta.page.goto(f"/parties/{party.pk}/")
    greta.press("Downtime")
    greta.top.get_by_label("Lodging").select_option("item:inn-stay-common")
    greta.sees("In all")
    greta.check("downtime")
    greta.press("Pass the days")
    greta.sees("3 days of downtime")

    hurt(bjorn, "hp", -200)
    greta.page.goto(f"/characters/{bjorn.pk}/")
    greta.press("Stable or dead?")
    greta.check("fate")
    greta.press("Dead")
    greta.press("Epitaph and heir")
    greta.type("Epitaph", "He held the door.")
    greta.check("farewell")
    greta.press("Lay to rest")
    greta.sees("What they left")
    greta.check("succession")
    greta.page.goto(f"/parties/{party.pk}/")
    expect(greta.page.locator("#fallen")).to_contain_text("He held the door.")
    greta.check("fallen")
