"""These operations add and drop goal talents, and swap the fillers on the way to them."""

from characters.engine.faults import unknown
from characters.engine.planning.goals import (
    MOST_GOALS,
    ranked_slugs,
    ranking,
    sought_goals,
    swaps_of,
)
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.ledger import ledger_of
from rules.book import Talent


def add_goal(character: Character, intent: Intent, slug: str) -> Talent:
    """Add a goal, and drop those that have been reached."""
    with ledger_of(character, intent) as ledger:
        build = ledger.build
        if not (talent := build.book.talents.get(slug)):
            raise Refusal(unknown("talent", slug, build.book.talents).message)
        if slug in build.talents:
            raise Refusal(f"You already have {talent.name}.")
        goals = list(dict.fromkeys([*sought_goals(build, ledger.state), slug]))
        if len(goals) > MOST_GOALS:
            raise Refusal(f"You have {MOST_GOALS} goals already. Drop one first.")
        ledger.move(ranking(ledger.state, "goal", goals))
    return talent


def drop_goal(character: Character, intent: Intent, slug: str) -> None:
    with ledger_of(character, intent) as ledger:
        goals = [goal for goal in ranked_slugs(ledger.state, "goal") if goal != slug]
        ledger.move(ranking(ledger.state, "goal", goals))


def swap_filler(character: Character, intent: Intent, filler: str, stand_in: str) -> None:
    """Swap a filler. The others are stored too, or the rejected one would take their place."""
    with ledger_of(character, intent) as ledger:
        swaps = swaps_of(ledger.build, ledger.state)
        if stand_in not in {talent.slug for talent in swaps.get(filler, ())}:
            raise Refusal("Your route has changed, and that swap no longer fits it.")
        picks = [stand_in if slug == filler else slug for slug in swaps]
        ledger.move(ranking(ledger.state, "filler", picks))
