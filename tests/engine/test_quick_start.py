from dataclasses import replace
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.engine.advancement import replay
from characters.engine.build import Build
from characters.engine.creation import draft_gaps
from characters.engine.entries import Buy
from characters.engine.kit import starting_kit
from characters.engine.quick_start import NothingFits, roll_character
from characters.files.eda.recipes import recipes
from rules.book import Choice, Heritage, Item, Prerequisite, Talent, Trait
from rules.switches import Switches
from tests.cast import BOOK
from tests.engine.making import BJORN, changed, made, then
from tests.histories import dice

RECIPES = recipes()
ROLES = {role.slug: role for role in RECIPES.roles}
SWITCHES = st.builds(
    Switches,
    other_heritages=st.booleans(),
    defenses_need_talents=st.booleans(),
    requirements_inclusive=st.booleans(),
    spells_need_spell_craft=st.booleans(),
    starting_xp=st.sampled_from([0, 30]),
    extra_silver=st.sampled_from([0, 0, 0, 7, 150, 5000]),
)


def rolled(seed=0, book=BOOK, **steering):
    return roll_character(book, RECIPES, Random(seed), **steering)


def kit_of(build):
    return {line.item.slug: line.lots for line in starting_kit(build, RECIPES.supplies).lines}


def assert_legal(record):
    build = record.build
    assert draft_gaps(build, record.persona) == []
    # Without their stated prices, so that the rules are asked for them.
    shopping = [Buy(item=entry.item, quantity=entry.quantity) for entry in build.entries]
    again, problems = replay(build.book, build.choices, build.options, shopping)
    assert (problems, again.copper) == ([], build.copper)
    assert record.sheet.faults == record.sheet.warnings == []


def assert_sensible(record):
    build, sheet = record.build, record.sheet
    scores = build.lineage.attributes
    assert all(
        scores[BOOK.skills[s].attribute] >= mean(scores.values()) for s in build.choices.skills
    )
    assert not any(line.idle for line in sheet.talents)
    assert build.memento in build.heritage.mementos
    attack = next(a for a in sheet.attacks if a.is_held and a.style.slug == build.choices.style)
    assert attack.target.value >= 55
    assert attack.damage.value >= 4
    assert not any(owned.unmet for owned in sheet.gear if not owned.is_memento)
    assert all(owned.equipped for owned in sheet.gear if owned.item.can_equip and not owned.unmet)
    assert all(build.units[slug] for slug in ("rations-1-day", "waterskin", "torch-x3"))
    assert kit_of(build) == {}


@settings(max_examples=150)
@given(dice(), SWITCHES, st.sampled_from(["", *BOOK.heritages]), st.sampled_from(["", *ROLES]))
def test_every_roll_is_legal_sensible_and_as_steered(rng, options, heritage, role):
    record = roll_character(BOOK, RECIPES, rng, options, heritage=heritage, role=role)
    assert_legal(record)
    assert_sensible(record)
    assert heritage in ("", record.build.choices.heritage)
    assert record.build.options == options


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_a_role_shows_in_the_attributes_the_skills_and_the_talent(role):
    for seed in range(8):
        record = rolled(seed, role=role.slug)
        choices = record.build.choices
        assert record.build.lineage.attributes[role.attributes[0]] >= 60
        assert len(record.build.trained_at_creation & set(role.skills)) >= 2
        assert record.sheet.spells if role.ability else choices.talent in role.talents


def test_the_same_dice_give_the_same_character_and_others_give_variety():
    assert rolled(7).sheet == rolled(7).sheet
    found = [rolled(seed).build.choices for seed in range(70)]
    assert {choices.heritage for choices in found} == set(BOOK.heritages)
    assert {choices.lineage for choices in found} == set(BOOK.lineages)
    assert len(set(found)) > 60


def test_the_recipes_name_only_what_the_book_has():
    for role in RECIPES.roles:
        for kind in ("attributes", "styles", "skills", "talents"):
            assert set(getattr(role, kind)) <= set(getattr(BOOK, kind))
    assert {*RECIPES.supplies.needs, *RECIPES.supplies.comforts} <= set(BOOK.items)


@given(dice())
def test_nothing_retired_is_ever_chosen(rng):
    def thinned(kind, share):
        rules = getattr(BOOK, kind)
        gone = rng.sample(sorted(rules), int(len(rules) * share))
        return {slug: replace(rule, retired=slug in gone) for slug, rule in rules.items()}

    kinds = ("lineages", "heritages", "skills", "styles", "talents", "items")
    book = replace(BOOK, **{kind: thinned(kind, 0.5) for kind in kinds})
    record = roll_character(book, RECIPES, rng)
    build = record.build
    assert_legal(record)
    chosen = [build.lineage, build.heritage, book.talents[build.choices.talent]]
    chosen += [book.trainable[slug] for slug in (*build.choices.skills, build.choices.style)]
    assert not any(rule.retired for rule in chosen)


def with_pirates(**talent):
    pack = {"pack": "sea"}
    heritage = Heritage(
        **pack,
        slug="pirate",
        name="Pirate",
        trait=Trait(name="Sea Legs", text=""),
        skills=("seafaring", "bluff"),
        silver=25,
    )
    gift = Talent(
        **pack, slug="pet", name="Pet", tier=1, cost="Passive", tags=("pirate",), **talent
    )
    blade = Item(**pack, slug="gaff", name="Gaff", kind="weapon", price=900, damage=9)
    blade = replace(blade, styles=("one-handed",))
    return replace(
        BOOK,
        heritages={**BOOK.heritages, "pirate": heritage},
        talents={**BOOK.talents, "pet": gift},
        items={**BOOK.items, "gaff": blade},
    )


def test_a_homebrew_heritage_talent_and_weapon_are_used_as_the_books_are():
    book = with_pirates(choice=Choice(kind="weapon", label="Weapon"))
    record = rolled(book=book, heritage="pirate", role="warrior")
    assert_legal(record)
    assert (record.build.choices.talent_choice, record.build.units["gaff"]) == ("Gaff", 1)
    assert any(rolled(seed, book).build.choices.heritage == "pirate" for seed in range(40))


def test_the_lineage_gives_way_to_the_only_talents_prerequisite():
    book = with_pirates(prerequisites=(Prerequisite(score="attribute:log", at_least=80),))
    assert rolled(book=book, heritage="pirate", role="warrior").build.choices.lineage == "b"


@pytest.mark.parametrize("steering", [{"heritage": "pirate"}, {"heritage": "x"}, {"role": "x"}])
def test_it_says_so_when_nothing_fits(steering):
    book = with_pirates(prerequisites=(Prerequisite(score="attribute:log", at_least=99),))
    with pytest.raises(NothingFits):
        rolled(book=book, **steering)


def test_with_no_coin_at_all_one_fights_unarmed():
    record = rolled(book=changed("heritages", "zealot", silver=0), heritage="zealot")
    assert_legal(record)
    assert record.build.choices.style == "unarmed"


def test_bjorns_kit_is_an_axe_a_shield_and_what_the_road_needs():
    needs = {"rations-1-day": 4, "waterskin": 1, "torch-x3": 1, "tinderbox": 1}
    others = {"hand-axe": 1, "wicker-shield": 1, "bedroll": 1, "rope-15m": 1}
    assert kit_of(made()) == needs | others


def test_the_kit_repeats_nothing_that_is_in_the_pack():
    kit = kit_of(made(Buy(item="hand-axe"), Buy(item="wicker-shield"), Buy(item="waterskin")))
    assert {BOOK.items[slug].kind for slug in kit} == {"gear"}
    assert "waterskin" not in kit


@given(
    st.sampled_from(list(BOOK.lineages)),
    st.sampled_from(list(BOOK.heritages)),
    st.sampled_from(list(BOOK.styles)),
    SWITCHES,
)
def test_any_draft_can_afford_and_use_its_kit(lineage, heritage, style, options):
    build = Build(BOOK, replace(BJORN, lineage=lineage, heritage=heritage, style=style), options)
    bought = then(build, *(Buy(item=slug, quantity=n) for slug, n in kit_of(build).items()))
    items = [BOOK.items[slug] for slug in bought.units]
    has_shield = any(item.kind == "shield" for item in items)
    assert style == "unarmed" or any(item.damage for item in items)
    assert style != "shields" or has_shield
    assert not (has_shield and any(item.two_hands for item in items))
    assert kit_of(bought) == {}
