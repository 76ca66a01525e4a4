from dataclasses import replace

import pytest
from django.urls import reverse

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
