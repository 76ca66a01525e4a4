"""A concept is a kind of character that a new player can start from, such as a hedge witch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from characters.engine import quick_start, random_choices
from characters.engine.build import Build
from characters.engine.choices import CHOSEN_SKILLS, Choices
from characters.engine.creation import choice_gaps, with_heritage
from characters.engine.planning.goals import ranking
from characters.engine.planning.routes import plan
from characters.engine.recipes import Recipes, Words
from characters.engine.record import Record
from characters.engine.talents import why_idle
from rules.book import Rulebook
from rules.search import LONGEST_QUERY, SearchIndex, SearchText, words_of
from rules.switches import Switches
from rules.values import Strict

_MOST_FOUND = 4
# A match whose penalty is this high says nothing of what the player meant.
_WORTHLESS = 8
# People wrap a concept in these, and some are one slip from a word that matters: "with", "witch".
_PADDING = words_of(
    "and but can character for from has her his like play someone something that the their they "
    "very want who with"
)


@dataclass(frozen=True, kw_only=True)
class Concept(Strict):
    """A concept has a start in the book's rules, and the talents to aim for from there."""

    slug: str
    name: str
    text: str
    # What else a player might call it.
    words: Words
    choices: Choices
    goals: Words


def start_of(
    concept: Concept, book: Rulebook, recipes: Recipes, options: Switches | None = None
) -> Record:
    """Return the concept as a draft that lacks only a name, with its reachable goals set.

    What these rules do not allow is chosen anew, and always alike, so a preview holds true.
    """
    build = _mended(Build(book, concept.choices, options), recipes, Random(concept.slug))
    record = quick_start.outfitted(build, recipes.supplies)
    offered = [g for g in concept.goals if g in book.talents and not book.talents[g].retired]
    sought = [slug for slug in offered if slug not in record.build.talents]
    lost = plan(record.build, sought).unreachable
    goals = ranking(record.state, "goal", [slug for slug in sought if slug not in lost])
    return replace(record, state=record.state.after(goals))


def nearest_concepts(concepts: tuple[Concept, ...], description: str) -> list[Concept]:
    """Return the concepts that match most of a player's own words, the nearest first."""
    index, nearness = _index(concepts), Counter[str]()
    words = [w for w in words_of(description[:LONGEST_QUERY]) if len(w) > 2 and w not in _PADDING]
    for query in dict.fromkeys((*words, " ".join(words))):
        for concept, penalty in index.matches(query):
            nearness[concept.slug] += max(round(_WORTHLESS - penalty), 0)
    found = (concept for concept in concepts if nearness[concept.slug])
    return sorted(found, key=lambda concept: -nearness[concept.slug])[:_MOST_FOUND]


@lru_cache(maxsize=1)
def _index(concepts: Sequence[Concept]) -> SearchIndex[Concept]:
    def describe(concept: Concept) -> SearchText:
        choices = concept.choices
        labels = (choices.heritage, choices.style, *choices.skills)
        return SearchText(concept.name, concept.words, labels)

    return SearchIndex(concepts, describe)


def _mended(build: Build, recipes: Recipes, dice: Random) -> Build:
    """Choose again whatever a party has hidden, or its rules have made unsound."""
    book = build.book

    def choose(part: str, choices: Choices) -> Build:
        emptied = Build(book, choices, build.options)
        return Build(book, random_choices.CHOOSERS[part](emptied, recipes, dice), build.options)

    skills = (s for s in build.choices.skills if s in book.skills and not book.skills[s].retired)
    build = Build(book, replace(build.choices, skills=tuple(skills)), build.options)
    if not build.lineage or build.lineage.retired:
        build = choose("lineage", replace(build.choices, lineage=""))
    if build.heritage and not build.heritage.retired:
        build = Build(book, with_heritage(build.choices, build.heritage), build.options)
    else:
        build = choose("heritage", replace(build.choices, heritage="", memento=""))
    if not _has_sound_talent(build):
        build = choose("talent", build.choices)
    if len(build.choices.skills) < CHOSEN_SKILLS:
        build = choose("skills", build.choices)
    if not random_choices.has_weapon_in_reach(build):
        build = choose("style", replace(build.choices, style=""))
    if any(choice_gaps(build)):
        raise quick_start.NothingFits
    return build


def _has_sound_talent(build: Build) -> bool:
    talent = build.book.talents.get(build.choices.talent)
    if not talent or talent.retired or why_idle(build, talent):
        return False
    return all(gap.step != "heritage" for gap in choice_gaps(build))
