"""This module rolls a whole character. The dice pick among the options that fit best."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from random import Random
from statistics import mean
from typing import Any, NamedTuple, TypeVar

from characters.engine import kit
from characters.engine.build import MEMENTO, Build
from characters.engine.choices import CHOSEN_SKILLS, Choices, Persona
from characters.engine.creation import free_talents
from characters.engine.equipping import equip_if_free
from characters.engine.possessions import definition, unmet_requirement
from characters.engine.recipes import Recipes, Role, Supplies
from characters.engine.record import Record
from characters.engine.scores import attribute_scores
from characters.engine.state import State
from characters.engine.talents import prerequisite_faults, why_idle
from rules.book import RANGED_STYLES, Heritage, Item, Lineage, Rule, Rulebook, Skill, Talent
from rules.effects import Grant
from rules.switches import Switches

# How many of the lineages that suit a role are in the running.
LINEAGES_IN_RUNNING = 2
# How far a style's attribute may fall short of the best, and still suit.
STYLE_MARGIN = 10

Option = TypeVar("Option")
Offered = TypeVar("Offered", bound=Rule)


class NothingFits(Exception):
    """The rulebook holds no legal character of the kind that was asked for."""


class TalentFit(NamedTuple):
    """This rates a free talent for a role. The fields compare in order of importance."""

    works: bool
    opens_ability: bool
    suits_role: bool
    suits_some_role: bool


def roll_character(
    book: Rulebook,
    recipes: Recipes,
    dice: Random,
    options: Switches | None = None,
    *,
    heritage: str = "",
    role: str = "",
) -> Record:
    """Roll a complete draft. The heritage and the role are rolled too, unless they are given."""
    heritages = [h for h in _on_offer(book.heritages.values()) if heritage in ("", h.slug)]
    roles = [r for r in recipes.roles if role in ("", r.slug)]
    taken, starts = _calling(
        [_legal_starts(book, options, h) for h in heritages], roles, recipes, dice
    )
    build = _start(starts, taken, recipes, dice)
    build = _with_arms(build, taken, recipes.supplies, dice)
    build = _with(build, skills=_skills(build, taken, dice))
    record = outfitted(build, recipes.supplies)
    build = _with(record.build, talent_choice=roll_talent_choice(record.build, dice))
    return Record(build, record.state, _persona(recipes, dice))


def outfitted(build: Build, supplies: Supplies) -> Record:
    """Buy the suggested kit, and ready what can be held or worn."""
    build = build.after(*(line.entry for line in kit.starting_kit(build, supplies).lines))
    state = State()
    for possession in (*build.units, *([MEMENTO] if _memento_in_hand(build) else [])):
        state = state.after(equip_if_free(build, state, possession))
    return Record(build, state)


def _calling(
    by_heritage: list[list[Build]], roles: list[Role], recipes: Recipes, dice: Random
) -> tuple[Role, list[Build]]:
    """Roll a role, and return it with the legal starts of a heritage that has a talent for it."""
    by_heritage = [starts for starts in by_heritage if starts]
    if len(roles) > 1 and by_heritage:
        # The heritage is rolled first, so that one which suits no role has its turn.
        by_heritage = [dice.choice(by_heritage)]

    def suits(pair: tuple[Role, list[Build]]) -> bool:
        role, starts = pair
        fits = (talent_fit(build, role, recipes) for build in starts)
        return any(fit.opens_ability if role.ability else fit.suits_role for fit in fits)

    return pick_best(dice, product(roles, by_heritage), suits)


def _start(starts: list[Build], role: Role, recipes: Recipes, dice: Random) -> Build:
    """Roll a lineage for the role, and then a talent."""
    lineages = {build.choices.lineage: build.lineage for build in starts if build.lineage}
    ranked = sorted(lineages.values(), key=lambda lineage: -_lineage_fit(lineage, role))
    lineage = dice.choice(ranked[:LINEAGES_IN_RUNNING])
    own = (build for build in starts if build.lineage is lineage)
    return pick_best(dice, own, lambda build: talent_fit(build, role, recipes))


def _legal_starts(book: Rulebook, options: Switches | None, heritage: Heritage) -> list[Build]:
    talents = _on_offer(free_talents(book, heritage.slug))
    builds = (
        Build(book, Choices(lineage=lineage.slug, heritage=heritage.slug, talent=t.slug), options)
        for lineage in _on_offer(book.lineages.values())
        for t in talents
    )
    return [build for build in builds if not any(prerequisite_faults(build, _talent(build)))]


def _lineage_fit(lineage: Lineage, role: Role) -> int:
    first = role.attributes[0]
    return sum(lineage.attributes.get(slug, 0) for slug in (first, *role.attributes))


def talent_fit(build: Build, role: Role, recipes: Recipes) -> TalentFit:
    """No role names a homebrew talent, so that is judged by its effects."""
    talent = _talent(build)
    choice = talent.choice
    works = not why_idle(build, talent)
    can_be_named = not choice or choice.kind == "weapon" or bool(choice.suggestions)
    opens = any(isinstance(e, Grant) and e.ability == role.ability for e in talent.effects)
    helps = kit.targets_of(talent.effects) & {f"skill:{slug}" for slug in role.skills}
    return TalentFit(
        works and can_be_named,
        works and opens,
        talent.slug in role.talents or (talent.is_homebrew and bool(helps)),
        talent.is_homebrew or any(talent.slug in other.talents for other in recipes.roles),
    )


def _with_arms(build: Build, role: Role, supplies: Supplies, dice: Random) -> Build:
    """The style and the memento, since a memento may be the only weapon within reach."""
    shelf, scores = kit.usable_stock(build), attribute_scores(build)
    budget = kit.weapon_budget(build, shelf, supplies)
    mementos = [m.name for m in build.heritage.mementos] if build.heritage else []
    heirlooms = {name: _memento_in_hand(_with(build, memento=name)) for name in mementos}

    def heirloom_damage(name: str, style: Skill) -> int:
        item = heirlooms[name]
        return (item.damage or 0) if item and kit.is_weapon_for(item, style.slug) else 0

    def bought_damage(style: Skill) -> int:
        weapon = kit.best_weapon(shelf, style.slug, budget)
        return (weapon.damage or 0) if weapon else 0

    styles = _on_offer(build.book.styles.values())
    armed = [s for s in styles if bought_damage(s) or any(heirloom_damage(m, s) for m in mementos)]
    innate = {slug for item in build.book.items.values() if item.innate for slug in item.styles}
    running = armed or [style for style in styles if style.slug in innate] or styles
    least = max((scores[style.attribute] for style in running), default=0) - STYLE_MARGIN
    suited = (style for style in running if scores[style.attribute] >= least)
    style = pick_best(dice, suited, lambda style: _style_fit(style, role))

    def memento_fit(name: str) -> tuple[bool, bool]:
        damage = heirloom_damage(name, style)
        return damage >= max(bought_damage(style), 1), not damage

    memento = pick_best(dice, mementos, memento_fit) if mementos else ""
    return _with(build, style=style.slug, memento=memento)


def _style_fit(style: Skill, role: Role) -> tuple[bool, bool]:
    same_distance = (style.slug in RANGED_STYLES) == (role.styles[0] in RANGED_STYLES)
    return style.slug in role.styles, same_distance


def _skills(build: Build, role: Role, dice: Random) -> tuple[str, ...]:
    scores, helped = attribute_scores(build), kit.targets_of(_talent(build).effects)
    average = mean(scores.values())

    def fit(skill: Skill) -> tuple[bool, bool, bool]:
        is_strong = scores[skill.attribute] >= average
        return is_strong, f"skill:{skill.slug}" in helped, skill.slug in role.skills

    untrained = [s for s in _on_offer(build.book.skills.values()) if not build.is_trained(s.slug)]
    if len(untrained) < CHOSEN_SKILLS:
        raise NothingFits
    ranked = sorted(dice.sample(untrained, len(untrained)), key=fit, reverse=True)
    return tuple(skill.slug for skill in ranked[:CHOSEN_SKILLS])


def roll_talent_choice(build: Build, dice: Random) -> str:
    choice = _talent(build).choice
    if choice and choice.kind == "weapon":
        slugs = (*build.units, *([build.memento.item] if build.memento else []))
        items = (build.book.items[slug] for slug in slugs if slug)
        return next((i.name for i in items if kit.is_weapon_for(i, build.choices.style)), "")
    return dice.choice(choice.suggestions) if choice and choice.suggestions else ""


def _persona(recipes: Recipes, dice: Random) -> Persona:
    return Persona(
        name=f"{dice.choice(recipes.names)} {dice.choice(recipes.bynames)}",
        story=f"{dice.choice(recipes.pasts)} {dice.choice(recipes.drives)}",
    )


def _memento_in_hand(build: Build) -> Item | None:
    item = definition(build, MEMENTO)
    return item if item and item.can_equip and not unmet_requirement(build, item) else None


def _talent(build: Build) -> Talent:
    return build.book.talents[build.choices.talent]


def _with(build: Build, **choices: Any) -> Build:
    return Build(build.book, replace(build.choices, **choices), build.options, build.entries)


def _on_offer(rules: Iterable[Offered]) -> list[Offered]:
    return [rule for rule in rules if not rule.retired]


def pick_best(
    dice: Random, options: Iterable[Option], fit: Callable[[Option], bool | tuple[bool, ...]]
) -> Option:
    """Roll among the options that fit best."""
    rated = [(fit(option), option) for option in options]
    if not rated:
        raise NothingFits
    top = max(rating for rating, _ in rated)
    return dice.choice([option for rating, option in rated if rating == top])
