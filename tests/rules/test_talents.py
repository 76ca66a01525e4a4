from collections import Counter

import pytest

from rules.book import GENERAL, TIERS, Prerequisite
from rules.effects import Add, Grant, LiftLowestSkills, Note, Scale, UseAttribute
from rules.loading import read_fixtures
from rules.names import slug_of

ROWS_BY_TIER = {
    "general": [12, 10, 7, 4],
    "clansman": [10, 5, 2, 0],
    "zealot": [5, 11, 9, 2],
    "commoner": [7, 3, 2, 1],
    "artisan": [7, 0, 0, 0],
    "merchant": [9, 2, 1, 0],
    "noble": [11, 9, 4, 2],
    "outcast": [12, 10, 5, 0],
    "veteran": [9, 10, 8, 6],
    "warden": [12, 13, 10, 0],
    "wanderer": [8, 7, 13, 3],
}


@pytest.fixture(scope="module")
def book():
    return read_fixtures()


@pytest.fixture(scope="module")
def talents(book):
    return list(book.talents.values())


def by_tier(talents):
    counts = Counter(talent.tier for talent in talents)
    return [counts[tier] for tier in TIERS]


def having(talents, kind):
    return {t.slug for t in talents if any(isinstance(effect, kind) for effect in t.effects)}


def test_the_tiers_hold_172_talents(talents):
    assert by_tier(talents) == [68, 56, 37, 11]


@pytest.mark.parametrize(("tag", "rows"), ROWS_BY_TIER.items())
def test_a_list_is_as_long_as_in_the_book(talents, tag, rows):
    assert by_tier(t for t in talents if tag in t.tags) == rows


def test_the_styles_share_14_talents(book, talents):
    assert by_tier(t for t in talents if set(t.tags) & set(book.styles)) == [5, 8, 1, 0]


def test_103_talents_stand_on_two_lists(talents):
    assert Counter(len(set(t.tags)) for t in talents) == {1: 69, 2: 103}


def test_general_is_the_first_tag(talents):
    assert [t.slug for t in talents if GENERAL in t.tags[1:]] == []


def test_talents_are_ordered_by_tier_then_name(talents):
    assert talents == sorted(talents, key=lambda t: (t.tier, t.name.lower()))


def test_a_slug_follows_from_its_name(talents):
    assert [t.slug for t in talents] == [slug_of(t.name) for t in talents]


def test_no_spelling_finds_two_talents(talents):
    spellings = Counter(slug_of(name) for t in talents for name in (t.name, *t.aliases))
    assert [spelling for spelling, count in spellings.items() if count > 1] == []


def test_every_talent_is_described_in_sentences(talents):
    assert [t.slug for t in talents if not t.text.endswith((".", '."'))] == []


def test_only_unconditional_bonuses_change_a_number(talents):
    assert having(talents, Add | Scale | LiftLowestSkills) == {
        "crossbow-expert",
        "duelist",
        "durable",
        "endurance-training",
        "far-shooting",
        "jack-of-all-trades",
        "master-of-misfortune",
        "weapon-spec",
    }


def test_three_talents_roll_on_another_attribute(talents):
    swaps = {
        t.slug: (effect.what, effect.attribute)
        for t in talents
        for effect in t.effects
        if isinstance(effect, UseAttribute)
    }
    assert swaps == {
        "heavy-hitter": ("tool-attack", "log"),
        "high-stakes-neg": ("initiative", "cha"),
        "parry": ("parry", "agi"),
    }


@pytest.mark.parametrize(
    ("slug", "target", "amount"),
    [
        ("caregiver", "skill:medicine", 20),
        ("precision-strikes", "attack", 5),
        ("seasoned-toil", "check:con", 5),
        ("shadow-shield", "defense", 3),
        ("steel-resolve", "defense", 2),
        ("stones-fortitude", "check:con", 5),
        ("vigil", "skill:perception", 5),
    ],
)
def test_a_bonus_with_a_scope_is_a_note(book, slug, target, amount):
    notes = [effect for effect in book.talents[slug].effects if isinstance(effect, Note)]
    assert [note.amount for note in notes if target in note.targets] == [amount]


def test_a_note_says_what_it_gives(talents):
    notes = [e for t in talents for e in t.effects + t.lasting if isinstance(e, Note)]
    assert [n.text for n in notes if n.amount and str(n.amount) not in n.text] == []
    assert [n.text for n in notes if bool(n.edge) != ("advantage" in n.text)] == []


def test_five_talents_open_an_ability(talents):
    assert having(talents, Grant) == {"blocker", "dodge", "parry", "rituals", "spell-craft"}


def test_seven_talents_ask_for_a_choice(talents):
    assert {t.slug: t.choice.kind for t in talents if t.choice} == {
        "animal-husbandry": "text",
        "battle-scarred": "text",
        "bird-man": "text",
        "familiar": "text",
        "guardian-resilience": "text",
        "heirloom-relic": "text",
        "weapon-spec": "weapon",
    }


def test_eleven_talents_have_limited_uses(talents):
    assert {t.slug: (t.uses.count, t.uses.per) for t in talents if t.uses} == {
        "cursed-rebirth": (1, "night"),
        "death-awakens": (1, "night"),
        "expert": (1, "night"),
        "fates-embrace": (1, "night"),
        "unyielding-spirit": (1, "encounter"),
        "field-repairs": (1, "short-rest"),
        "gadgeteer": (1, "night"),
        "healing-touch": (1, "night"),
        "master-tactician": (1, "night"),
        "naturalistic-bolster": (1, "night"),
        "slayers-fury": (1, "night"),
    }


def test_two_talents_need_a_score(talents):
    assert {t.slug: t.prerequisites for t in talents if t.prerequisites} == {
        "disguise-mastery": (Prerequisite(score="skill:disguise", at_least=50),),
        "sirens-call": (Prerequisite(score="attribute:cha", at_least=60),),
    }


def test_two_talents_can_be_idle(talents):
    assert {t.slug: t.idle_without for t in talents if t.idle_without} == {
        "abyssal-affinity": "spells"
    }
    assert {t.slug: t.idle_beside for t in talents if t.idle_beside} == {
        "toughened-resolve": "imp-tough-resolve"
    }


def test_a_talent_that_changes_attacks_or_defense_is_found_under_that(talents):
    purposes = {"attack": "attack", "damage": "attack", "defense": "defense"}
    hinder_foes = {"cursed-aura", "dirge-of-despair"}
    for talent in talents:
        for effect in (*talent.effects, *talent.lasting):
            for target in purposes.keys() & getattr(effect, "targets", ()):
                if talent.slug not in hinder_foes:
                    assert purposes[target] in talent.purposes, talent.slug
