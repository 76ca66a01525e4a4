"""This module says what one talent would take and give, for its panel and for a comparison."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from characters.engine.advancement import quote
from characters.engine.changes import Change
from characters.engine.entries import Grant, Learn
from characters.engine.planning.routes import Route, plan
from characters.engine.preview import preview
from characters.engine.record import Record
from characters.engine.talents import why_idle
from characters.engine.words import listed
from characters.engine.worth.weighing import Outlook, outlook_of
from rules.book import Talent
from rules.effects import Add, Note, Sway

MOST_COMPARED = 3


@dataclass(frozen=True)
class Appraisal:
    """An appraisal is a talent with the way to it, and what it would change on a sheet."""

    talent: Talent
    lists: list[str]
    is_owned: bool
    is_goal: bool
    can_learn: bool
    # What stands in the way, other than the XP.
    locks: list[str]
    route: Route
    idle: str
    numbers: list[Change]
    # What it gives that is no number.
    gains: list[str]
    in_a_fight: Outlook = field(default_factory=Outlook)

    @property
    def obstacle(self) -> str:
        return self.route.unreachable.get(self.talent.slug, "")


def appraise(record: Record, talent: Talent) -> Appraisal:
    build, slug = record.build, talent.slug
    judged, is_owned = quote(build, Learn(talent=slug)), slug in build.talents
    numbers, gains = ([], []) if is_owned else _changes(record, talent)
    return Appraisal(
        talent,
        lists=[build.book.tags[tag] for tag in talent.tags],
        is_owned=is_owned,
        is_goal=any(goal.talent is talent for goal in record.plan.goals),
        can_learn=judged.allowed,
        locks=[reason.message for reason in judged.reasons if reason.rule != "xp"],
        route=plan(build, [slug]),
        idle=why_idle(build, talent),
        numbers=numbers,
        gains=gains,
        in_a_fight=Outlook() if is_owned else outlook_of(record, (Learn(talent=slug),)),
    )


def _changes(record: Record, talent: Talent) -> tuple[list[Change], list[str]]:
    """A grant shows the talent alone, without its price or the steps that lead to it."""
    attack, choice = record.sheet.best_attack, ""
    if attack and talent.choice and talent.choice.kind == "weapon":
        choice = attack.weapon.name
    changes = preview(record, [Grant(talent=talent.slug, choice=choice)]).changes
    opened = [f"You gain {what}" for what in ("spells", "rituals") if what in changes.gained]
    return changes.numbers + changes.skills, [*opened, *_remarks(record, talent)]


def _remarks(record: Record, talent: Talent) -> Iterator[str]:
    names = dict(record.build.book.targets) | {
        f"skill:{slug}": f"{line.skill.name} ({line.score})"
        for slug, line in record.sheet.trainable.items()
    }
    for effects, when in ((talent.effects, ""), (talent.lasting, " while in use")):
        for effect in effects:
            match effect:
                case Note():
                    said = effect.text
                case Sway():
                    said = effect.edge
                case Add() if when:
                    said = f"{effect.amount:+}"
                case _:
                    continue
            yield f"{listed(names[target] for target in effect.targets)}: {said}{when}"
