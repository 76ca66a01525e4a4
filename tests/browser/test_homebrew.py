from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.files.eda.homebrew import SharedPack, write_pack
from characters.operations.acting import Intent
from characters.operations.parties.house_rules import set_house_rules
from rules.homebrew import Pack
from rules.switches import Switches
from tests.browser.visitor import DESKTOP, PHONE
from tests.homebrew.brews import FEN, SLIPPERY, UNBOUGHT, WISP
from tests.parties.table import newcomer


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_a_gm_imports_a_pack_and_writes_a_talent(visit, gm, party, viewport, scheme):
    newcomer(party)
    runner = visit(gm, viewport, color_scheme=scheme)
    page = runner.page
    page.goto(reverse("homebrew", args=[party.pk]))
    runner.press("Import a pack")
    data = write_pack(SharedPack("The Fen", Switches(starting_xp=20), FEN))
    file = {"name": "fen.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Pack file").set_input_files(file)
    runner.press("Look inside")
    runner.sees("Marsh Light")
    runner.check("homebrew-pack")
    runner.press("Import")
    runner.sees("Imported The Fen")
    runner.check("homebrew")

    runner.press("New talent")
    runner.type("Name", "Oak Heart")
    runner.type("Tier", 3)
    page.get_by_label("Action", exact=True).select_option("Passive")
    page.locator("#field-id_tags summary").click()
    page.get_by_label("General", exact=True).uncheck()
    page.get_by_label("Eeler").check()
    runner.sees("Nobody could reach Oak Heart")
    runner.press("Add to effects")
    page.locator("#row-effects-1 summary").first.click()
    page.get_by_label("HP", exact=True).check()
    runner.type("By", 4)
    runner.sees("On: HP")
    runner.check("homebrew-editor")
    runner.type("Tier", 2)
    runner.press("Save talent")
    runner.sees("Oak Heart is in")

    runner.press("Eel Spear")
    runner.check("homebrew-item")
    runner.press("Retire")
    runner.press("Retire it")
    runner.press("Hide skills")
    page.get_by_label("Medicine").check()
    runner.sees("→ none")
    runner.check("homebrew-hide")


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_a_gm_replaces_a_talent_and_chooses_between_namesakes(visit, gm, party, viewport, scheme):
    newcomer(party)
    set_house_rules(party, Intent(gm), {"score_cap": 120})
    runner = visit(gm, viewport, color_scheme=scheme)
    page = runner.page
    page.goto(reverse("homebrew_new", args=[party.pk, "talent"]) + "?from=endurance-training")
    runner.type("By", 3)
    page.get_by_label("Replace the book's Endurance Training").check()
    runner.sees("55 → 53")
    runner.check("homebrew-replacing")
    runner.press("Save talent")
    runner.sees("Replaces the book's")
    runner.check("homebrew-replaced")

    runner.press("Import a pack")
    tougher = replace(SLIPPERY, name="Endurance Training", text="Ours.", effects=())
    pack = Pack().with_rules(tougher, replace(UNBOUGHT, name="Cleave"), WISP)
    data = write_pack(SharedPack("The Fen", Switches(starting_xp=20), pack))
    file = {"name": "fen.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Pack file").set_input_files(file)
    runner.press("Look inside")
    page.locator("#conflict-2").get_by_text("Have both").click()
    runner.sees("Cleave (2)")
    runner.check("homebrew-conflicts")
    runner.press("Import")
    runner.sees("Imported The Fen")
    runner.sees("Cleave (2)")


def test_a_gm_writes_a_talent_from_an_example_and_a_creature_on_a_phone(visit, gm, party):
    runner = visit(gm, PHONE)
    page = runner.page
    page.goto(reverse("homebrew_new", args=[party.pk, "talent"]))
    runner.type("Name", "Field Dressing")
    runner.type("Tier", 1)
    page.get_by_label("Action", exact=True).select_option("1 AP")
    page.locator("#field-id_tags summary").click()
    page.get_by_label("General").check()
    page.get_by_text("Limited uses").click()
    page.get_by_label("For each").select_option("Fight")
    page.get_by_label("What to add to effects", exact=True).select_option("Heal an ally")
    runner.press("Add to effects")
    runner.sees("at an ally: they regain 10 HP")
    runner.check("homebrew-example")

    page.goto(reverse("homebrew_new", args=[party.pk, "creature"]))
    typed = {"name": "Weir Eel", "hp": "9", "attacks-1-name": "Bite", "attacks-1-score": "55"}
    for name, text in (typed | {"attacks-1-damage": "4"}).items():
        page.locator(f"#id_{name}").fill(text)
    page.get_by_label("What to add to abilities").select_option("Loft Spider: Web")
    runner.press("Add to abilities")
    runner.sees("55 to hit, 4 + DoS damage")
    page.locator("#list-abilities-1-effects > summary").click()
    page.locator("#id_abilities-1-effects-1-ap").fill("2")
    runner.sees("An action, for 2 AP")
    expect(page.locator("#id_abilities-1-effects-1-ap")).to_be_visible()
    runner.check("homebrew-creature")
    runner.press("Save creature")
    runner.sees("Weir Eel is in")
    page.goto(f"/parties/{party.pk}/rules/creatures/barrow-king/")
    runner.check("creature")
