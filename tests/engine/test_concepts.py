from dataclasses import replace
from random import Random

import pytest

from characters.engine.advancement import quote
from characters.engine.build import Build
from characters.engine.choices import Choices, Persona
from characters.engine.concepts import nearest_concepts, start_of
from characters.engine.creation import choice_gaps, draft_gaps
from characters.engine.entries import Award
from characters.engine.planning.goals import plan_of
from characters.engine.random_choices import CHOOSERS, choose_persona, has_weapon_in_reach, rebuilt
from characters.engine.talents import why_idle
from characters.files.eda.recipes import concepts, recipes
from tests.cast import BOOK, case

every_concept = pytest.mark.parametrize("concept", concepts(), ids=lambda concept: concept.slug)


def hiding(kind, slug):
    rules = getattr(BOOK, kind)
    return replace(BOOK, **{kind: {**rules, slug: replace(rules[slug], retired=True)}})


@every_concept
def test_a_concept_is_legal_as_written_and_armed_in_its_style(concept):
    record = start_of(concept, BOOK, recipes())
    assert record.build.choices == concept.choices
    assert record.build.memento in record.build.heritage.mementos
    assert draft_gaps(record.build, Persona(name="Named")) == []
    attack = record.sheet.best_attack
    assert (attack.style.slug, attack.weapon.innate) == (concept.choices.style, False)
    assert attack.target.value >= 55
    assert not any(owned.unmet for owned in record.sheet.gear)


@every_concept
def test_a_concepts_path_can_be_bought_in_the_planners_order(concept):
    record = start_of(concept, BOOK, recipes())
    plan = plan_of(record.build, record.state)
    assert [goal.talent.slug for goal in plan.goals] == list(concept.goals)
    build = record.build.after(Award(xp=plan.route.xp))
    for step in plan.route.steps:
        priced = quote(build, step.entry)
        assert not priced.reasons
        build = build.after(priced.entry)
    assert set(build.talents) == {concept.choices.talent, *concept.goals}
    assert not any(why_idle(build, BOOK.talents[goal]) for goal in concept.goals)


@pytest.mark.slow
@every_concept
def test_a_concept_does_without_whatever_a_party_hides(concept):
    choices = concept.choices
    for kind, slug in (
        ("lineages", choices.lineage),
        ("heritages", choices.heritage),
        ("talents", choices.talent),
        ("skills", choices.skills[0]),
        ("talents", concept.goals[-1]),
    ):
        record = start_of(concept, hiding(kind, slug), recipes())
        made = record.build.choices
        used = (made.lineage, made.heritage, made.talent, *made.skills, *record.state.about("goal"))
        assert slug not in used
        assert draft_gaps(record.build, Persona(name="Named")) == []
        assert has_weapon_in_reach(record.build)


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("a hedge witch", "hedge-witch"),
        ("I want to play an old wizzard", "hedge-witch"),
        ("a sneaky archer", "sneaky-archer"),
        ("someone who heals", "healer"),
        ("big angry guy with an axe", "berserker"),
        ("witch hunter", "holy-avenger"),
        ("a druid who talks to animals", "beast-friend"),
        ("necromancer", "warlock"),
        ("just a farmer", "farmhand"),
        ("THIEF!", "cutpurse"),
        ("steals", "cutpurse"),
        ("a dwarf with a shield", "shield-bearer"),
    ],
)
def test_a_players_own_words_find_the_nearest_concept(typed, slug):
    assert nearest_concepts(concepts(), typed)[0].slug == slug


@pytest.mark.parametrize("typed", ["", "a", "someone with the", "spaceship", "\0"])
def test_words_that_mean_nothing_here_find_nothing(typed):
    assert nearest_concepts(concepts(), typed) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_choosing_every_step_in_any_order_is_legal_and_armed(seed):
    dice, build = Random(seed), Build(BOOK, Choices())
    for part in dice.sample(["lineage", "heritage", "skills", "style"], 4):
        build = rebuilt(build, CHOOSERS[part](build, recipes(), dice))
    assert list(choice_gaps(build)) == []
    assert has_weapon_in_reach(build)
    assert not why_idle(build, BOOK.talents[build.choices.talent])


@pytest.mark.parametrize("part", CHOOSERS)
def test_choosing_again_gives_another_that_fits_the_rest(part):
    build, dice = case("bjorn").build, Random(1)
    for _ in range(4):
        after = rebuilt(build, CHOOSERS[part](build, recipes(), dice))
        assert getattr(after.choices, part) != getattr(build.choices, part)
        assert draft_gaps(after, Persona(name="Named")) == []
        assert has_weapon_in_reach(after)
        build = after


def test_a_rolled_name_is_rolled_again_and_a_written_story_is_kept():
    first = choose_persona(Persona(story="Mine"), recipes(), Random(1))
    second = choose_persona(first, recipes(), Random(1))
    assert first.name not in ("", second.name)
    assert second.story == "Mine"
