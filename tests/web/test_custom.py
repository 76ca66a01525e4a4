import pytest

from characters.engine.entries import Drop

BLADE = {"name": "Ice <i>Fang</i>", "damage": 9, "styles": ["one-handed"]}


def test_a_weapon_of_ones_own_is_paid_for_and_attacks(tab):
    page = tab.propose("custom").press("Save", **BLADE, paid="6", text="Cold")
    attack = tab.sheet.best_attack
    assert (attack.weapon.name, attack.damage.value, tab.build.copper) == (BLADE["name"], 9, 1000)
    assert "Cold" in page.follow(BLADE["name"]).text


def test_armor_of_ones_own_defends(tab):
    tab.propose("custom").press("Save", name="Bear hide", kind="armor", defense=2)
    assert tab.sheet.defense.total.sum == "Bear hide 2"


@pytest.mark.parametrize("name", ["Hand Axe", "memento", "a/b?c#d", "..", "斧", "🗡"])
def test_any_name_twice_gives_two_things_that_each_open(tab, name):
    for page in [tab.propose("custom"), tab.propose("custom")]:
        gear = page.press("Save", name=name)
    own = [owned for owned in tab.sheet.gear if owned.is_custom]
    assert [owned.item.name for owned in own] == [name, name]
    for owned in own:
        link = gear.html.find(id=f"owned-{owned.id}").a["href"]
        assert tab.client.get(link).status_code == 200


def test_damage_needs_a_style_and_nothing_typed_is_lost(tab):
    page = tab.refuses(tab.propose("custom"), "Save", name="Fang", damage=9, text="Cold")
    assert "Choose the style" in page.text
    assert page.form("Save")[1]["text"] == "Cold"


def test_a_customized_axe_replaces_the_plain_one_in_the_hand(tab):
    tab.propose("custom", item="hand-axe").press("Save", name="Old Tooth", damage=7)
    assert {a.weapon.name for a in tab.sheet.attacks} == {"Old Tooth", "Fist"}
    assert tab.sheet.best_attack.damage.value == 7


def test_one_undo_takes_a_customizing_back_whole(tab):
    before = tab.sheet
    tab.propose("custom", item="hand-axe").press("Save", name="Old Tooth")
    tab.open("history").follow("Undo: Customized Hand Axe as Old Tooth").press("Undo")
    assert tab.sheet == before


def test_a_thing_that_is_gone_cannot_be_customized(tab):
    old = tab.propose("custom", item="hand-axe")
    tab.has(Drop(item="hand-axe"))
    assert "none in the pack" in tab.refuses(old, "Save", name="Old Tooth").text
