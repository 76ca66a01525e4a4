"""This module gathers what the talent map shows on each talent's card."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from characters.engine.mapping.prospects import TalentStatus
from characters.engine.mapping.suggestions import Suggestion
from characters.engine.record import Record
from rules.book import Talent


class TalentCard(NamedTuple):
    """A card is a talent, how it stands to the character, and its part in their plan."""

    talent: Talent
    status: TalentStatus
    lists: list[str]
    role: Literal["goal", "step"] | None
    # Why it is suggested, if it is.
    reason: str = ""


def talent_cards(record: Record, talents: Iterable[Talent]) -> list[TalentCard]:
    list_names = record.build.book.tags
    roles: dict[str, Literal["goal", "step"]] = {
        step.talent.slug: "goal" if step.is_goal else "step"
        for step in record.plan.route.steps
        if step.talent
    }
    return [
        TalentCard(
            talent,
            record.talent_statuses[talent.slug],
            [list_names[tag] for tag in talent.tags],
            roles.get(talent.slug),
        )
        for talent in talents
    ]


def suggested_cards(record: Record, suggested: list[Suggestion]) -> list[TalentCard]:
    cards = talent_cards(record, (each.talent for each in suggested))
    return [card._replace(reason=each.reason) for card, each in zip(cards, suggested, strict=True)]
