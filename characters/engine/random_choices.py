"""This module makes one creation choice for a player, to suit those that are already made.

Each function passes over what is chosen at present, so asking again gives something else.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from statistics import mean
from typing import TypeVar

from characters.engine import advice, quick_start
from characters.engine.build import Build
from characters.engine.choices import CHOSEN_SKILLS, Choices, Persona
from characters.engine.creation import (
    basket_of,
    free_talents,
    opening_entries,
    with_heritage,
)
from characters.engine.possessions import possessions
from characters.engine.quick_start import STYLE_MARGIN, NothingFits, pick_best
from characters.engine.recipes import Recipes, Role
from characters.engine.scores import attribute_scores
from characters.engine.state import State
from characters.engine.talents import prerequisite_faults
from characters.engine.words import listed
from rules.book import SHIELDS, Heritage, Rule, Skill, Talent

# How far the mean of the trained scores may fall short of the best lineage's, and still suit.
_LINEAGE_MARGIN = 5

_Offered = TypeVar("_Offered", bound=Rule)
Chooser = Callable[[Build, Recipes, Random], Choices]


def choose_lineage(build: Build, recipes: Recipes, dice: Random) -> Choices:
    """Pick one that can use the gear, and is strong in what is trained."""
    trained = [skill for skill in build.book.trainable.values() if build.is_trained(skill.slug)]
    # A style is rolled more often than any skill.
    trained += [style for style in trained if style.slug in build.book.styles]
    others = _others(build.book.lineages.values(), build.choices.lineage)
    trials = [rebuilt(build, replace(build.choices, lineage=other.slug)) for other in others]
    usable = [
        trial for trial in trials if _is_armed(trial) and not _has_unmet_gear(trial)
    ] or trials
    least = max((_mean_score(trial, trained) for trial in usable), default=0) - _LINEAGE_MARGIN
    return pick_best(dice, usable, lambda trial: _mean_score(trial, trained) >= least).choices


def _choose_heritage(build: Build, recipes: Recipes, dice: Random) -> Choices:
    """Pick one that pays for the gear and trains strong skills, with its talent and memento."""
    average = mean(attribute_scores(build).values())

    def trial(heritage: Heritage) -> Build:
        return rebuilt(build, with_heritage(replace(build.choices, memento=""), heritage))

    def fit(trial: Build) -> tuple[bool, ...]:
        skills = [build.book.skills[s] for s in trial.heritage.skills] if trial.heritage else []
        keeps_picks = trial.choices.skills == build.choices.skills
        is_strong = _mean_score(trial, skills) >= average
        return trial.copper >= 0, _is_armed(trial), keeps_picks, is_strong

    trials = map(trial, _others(build.book.heritages.values(), build.choices.heritage))
    chosen = pick_best(dice, filter(_legal_talents, trials), fit)
    if build.heritage and build.memento not in build.heritage.mementos:
        chosen = rebuilt(chosen, replace(chosen.choices, memento=build.choices.memento))
    return _choose_talent(chosen, recipes, dice)


def _choose_talent(build: Build, recipes: Recipes, dice: Random) -> Choices:
    """Pick a free talent that works and suits, and a memento if there is none."""
    role = _nearest_role(build, recipes, dice)
    trials = (
        rebuilt(build, replace(build.choices, talent=talent.slug))
        for talent in _others(_legal_talents(build), build.choices.talent)
    )
    chosen = pick_best(dice, trials, lambda trial: quick_start.talent_fit(trial, role, recipes))
    choices = replace(chosen.choices, talent_choice=quick_start.roll_talent_choice(chosen, dice))
    if choices.memento or not build.heritage or not build.heritage.mementos:
        return choices
    memento = pick_best(dice, build.heritage.mementos, lambda memento: bool(memento.item))
    return replace(choices, memento=memento.name)


def _choose_skills(build: Build, recipes: Recipes, dice: Random) -> Choices:
    """Fill the places that are left with strong skills. If none is left, pick three afresh."""
    picks, scores = build.choices.skills, attribute_scores(build)
    kept = picks if len(picks) < CHOSEN_SKILLS else ()
    role, average = _nearest_role(build, recipes, dice), mean(scores.values())
    given = build.heritage.skills if build.heritage else ()
    free = [
        s for s in build.book.skills.values() if not s.retired and s.slug not in (*given, *kept)
    ]

    def fit(skill: Skill) -> tuple[bool, bool, bool]:
        is_strong = scores[skill.attribute] >= average
        return is_strong, skill.slug not in picks, skill.slug in role.skills

    ranked = sorted(dice.sample(free, len(free)), key=fit, reverse=True)
    return replace(build.choices, skills=(*kept, *(s.slug for s in ranked))[:CHOSEN_SKILLS])


def _choose_style(build: Build, recipes: Recipes, dice: Random) -> Choices:
    """Pick one with a high score, and a weapon that can be afforded and lifted."""
    options = {option.scores.skill: option for option in advice.style_options(build)}
    armed = [style for style, option in options.items() if _has_arms(option)]
    innate = [
        style for style, option in options.items() if option.has_weapon and style.slug != SHIELDS
    ]
    running = _others(armed or innate or options, build.choices.style)
    least = max((options[style].scores.trained for style in running), default=0) - STYLE_MARGIN
    style = pick_best(dice, running, lambda style: options[style].scores.trained >= least)
    return replace(build.choices, style=style.slug)


CHOOSERS: dict[str, Chooser] = {
    "lineage": choose_lineage,
    "heritage": _choose_heritage,
    "talent": _choose_talent,
    "skills": _choose_skills,
    "style": _choose_style,
}


def describe_choice(build: Build, part: str) -> str:
    """Name what the draft has for one of the parts in `CHOOSERS`, once that is chosen."""
    book, choices = build.book, build.choices
    match part:
        case "lineage":
            return book.lineages[choices.lineage].name
        case "heritage":
            return (
                f"{book.heritages[choices.heritage].name}, with {describe_choice(build, 'talent')}"
            )
        case "talent":
            return book.talents[choices.talent].name
        case "skills":
            return listed([book.skills[slug].name for slug in choices.skills])
    return book.styles[choices.style].name


def choose_persona(persona: Persona, recipes: Recipes, dice: Random) -> Persona:
    """Roll a name and a story, but leave either if the player wrote it."""

    def rolled(text: str, openings: tuple[str, ...], endings: tuple[str, ...]) -> str:
        every = [f"{opening} {ending}" for opening in openings for ending in endings]
        if text and text not in every:
            return text
        return dice.choice([other for other in every if other != text] or every)

    name = rolled(persona.name, recipes.names, recipes.bynames)
    return replace(persona, name=name, story=rolled(persona.story, recipes.pasts, recipes.drives))


def rebuilt(build: Build, choices: Choices) -> Build:
    """Return the draft with these choices, their purse, and the same basket."""
    entries = opening_entries(build.book, choices, build.options, basket_of(build))
    return Build(build.book, choices, build.options, entries)


def has_weapon_in_reach(build: Build) -> bool:
    """Say whether the chosen style has a weapon that can be afforded and lifted."""
    style = build.book.styles.get(build.choices.style)
    return style is not None and _has_arms(advice.style_option(build, style))


def _is_armed(build: Build) -> bool:
    return not build.choices.style or has_weapon_in_reach(build)


def _has_arms(option: advice.StyleOption) -> bool:
    return any(weapon.item.damage and not weapon.item.innate for weapon in option.in_reach)


def _has_unmet_gear(build: Build) -> bool:
    return any(owned.unmet for owned in possessions(build, State()))


def _legal_talents(build: Build) -> list[Talent]:
    talents = free_talents(build.book, build.choices.heritage)
    return [t for t in talents if not t.retired and not any(prerequisite_faults(build, t))]


def _mean_score(build: Build, skills: list[Skill]) -> float:
    scores = attribute_scores(build)
    return mean(scores[skill.attribute] for skill in skills) if skills else 0


def _nearest_role(build: Build, recipes: Recipes, dice: Random) -> Role:
    """Roll one of the roles that the lineage is made for, preferring those of the other choices."""
    scores, choices = attribute_scores(build), build.choices
    least = max(scores.values()) - STYLE_MARGIN

    def fit(role: Role) -> tuple[bool, bool, bool]:
        is_strong = scores.get(role.attributes[0], 0) >= least
        return is_strong, choices.style in role.styles, choices.talent in role.talents

    return pick_best(dice, recipes.roles, fit)


def _others(rules: Iterable[_Offered], chosen: str) -> list[_Offered]:
    """Return the rules on offer, less the chosen one unless it is the only one."""
    offered = [rule for rule in rules if not rule.retired]
    if not offered:
        raise NothingFits
    return [rule for rule in offered if rule.slug != chosen] or offered
