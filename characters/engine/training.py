"""This module quotes raising attributes, and unlocking and training skills and styles."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from characters.engine import scores
from characters.engine.build import Build
from characters.engine.entries import Entry, Fumble, Raise, Rechoose, Train, Unlock
from characters.engine.faults import Fault, unknown
from characters.engine.quotes import Quote, charge, refuse
from characters.engine.standing import added_faults
from characters.engine.talents import UNLOCK_XP
from characters.engine.words import counted
from rules.book import Skill

ATTRIBUTE_POINT_XP = 10
SKILL_POINT_XP = 1

Training = Raise | Unlock | Train
Purchase = TypeVar("Purchase", Unlock, Train, Raise)


def training_price(entry: Training) -> int:
    if isinstance(entry, Unlock):
        return UNLOCK_XP
    return entry.points * (ATTRIBUTE_POINT_XP if isinstance(entry, Raise) else SKILL_POINT_XP)


def quote_skill(build: Build, entry: Unlock | Train | Fumble) -> Quote:
    skill = build.book.trainable.get(entry.skill)
    if not skill:
        return refuse(entry, unknown("skill or style", entry.skill, build.book.trainable))
    match entry:
        case Unlock():
            return _quote_unlock(build, entry, skill)
        case Train():
            return _quote_points(build, entry, skill)
        case Fumble():
            return _quote_fumble(build, entry, skill)


def quote_raise(build: Build, entry: Raise) -> Quote:
    attribute = build.book.attributes.get(entry.attribute)
    if not attribute:
        return refuse(entry, unknown("attribute", entry.attribute, build.book.attributes))
    entry = _priced(entry)
    score = scores.uncapped_attribute(build, attribute.slug) + entry.points
    reasons = [*_cap_faults(build, attribute.abbreviation, score), *_lost_lift(build, entry)]
    return charge(build, entry, reasons, waste_warnings(build, entry))


def _quote_unlock(build: Build, entry: Unlock, skill: Skill) -> Quote:
    if build.is_trained(skill.slug):
        return refuse(entry, Fault("duplicate", f"{skill.name} is already trained."))
    reasons = _lost_lift(build, entry)
    if skill.retired and entry.paid is None:
        reasons.append(Fault("unknown", f"{skill.name} is no longer on offer."))
    return charge(build, _priced(entry), reasons)


def _quote_points(build: Build, entry: Train, skill: Skill) -> Quote:
    reasons = _lost_lift(build, entry)
    if not build.is_trained(skill.slug):
        message = f"{skill.name} takes points only once it is trained ({UNLOCK_XP} XP to unlock)."
        reasons.append(Fault("untrained", message))
    reasons += _cap_faults(build, skill.name, scores.uncapped_skill(build, skill) + entry.points)
    return charge(build, _priced(entry), reasons)


def _quote_fumble(build: Build, entry: Fumble, skill: Skill) -> Quote:
    if scores.earned_score(build, f"skill:{skill.slug}") != build.score_cap:
        return Quote(entry)
    warning = f"{skill.name} is at the cap, so the fumble gives no point."
    return Quote(replace(entry, wasted=True), warnings=(warning,))


def _priced(entry: Purchase) -> Purchase:
    return entry if entry.paid is not None else replace(entry, paid=training_price(entry))


def _cap_faults(build: Build, name: str, score: int) -> Iterator[Fault]:
    if (cap := scores.capped(build, score)) < score:
        yield Fault("cap", f"{name} would reach {score}, past the cap of {cap}.")


def _lost_lift(build: Build, entry: Entry) -> list[Fault]:
    """Improving one lowest skill can shrink the lift on which a prerequisite rested."""
    needs_score = any(owned.talent.prerequisites for owned in build.talents.values())
    if not needs_score or not scores.lifts_lowest(build):
        return []
    return [fault for fault in added_faults(build, entry) if fault.rule == "prerequisite"]


def waste_warnings(build: Build, entry: Raise | Rechoose) -> Iterator[str]:
    """A higher attribute can push bought points past the cap."""
    skills = [skill for skill in build.book.trainable.values() if build.bought[skill.slug]]
    if not skills:
        return
    before = scores.wasted_points(build, skills)
    after = scores.wasted_points(build.trial((), entry), skills)
    for skill in skills:
        if (lost := after[skill.slug] - before[skill.slug]) > 0:
            yield f"{skill.name} is at the cap: this wastes {counted(lost, 'bought point')}."
