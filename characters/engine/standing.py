"""This module finds what is wrong with a character as it stands, however it came to be so."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from types import UnionType

from characters.engine import entries as history
from characters.engine.build import MEMENTO, Build
from characters.engine.creation import choice_gaps
from characters.engine.entries import Entry, copper_change, possessions_named, xp_change
from characters.engine.faults import Fault, added, unknown
from characters.engine.money import format_coin
from characters.engine.possessions import definition, name_of
from characters.engine.scores import capped, uncapped_attribute
from characters.engine.talents import path_faults, prerequisite_faults
from characters.engine.words import counted
from rules.book import TIERS

# No talent, skill or choice rests on these, except through a balance.
_GOODS = history.Acquire | history.Release | history.Coin | history.Award


def standing_faults(build: Build) -> list[Fault]:
    """Each fault names the latest entry that it rests on, which is the one to undo."""
    return [
        *(gap.fault for gap in choice_gaps(build)),
        *_balance_faults(build),
        *_pyramid_faults(build),
        *_talent_faults(build),
        *_skill_faults(build),
        *_attribute_faults(build),
        *_possession_faults(build),
    ]


def added_faults(build: Build, entry: Entry) -> list[Fault]:
    """Return the faults that an undo, new choices or training would add or make worse.

    Only what the entry touches is checked, so the cost does not grow with the history.
    """
    touched = [entry]
    if isinstance(entry, history.Undo):
        touched = [build.entries[place] for place in entry.entries]
    possessions = dict.fromkeys((MEMENTO, *(k for e in touched for k in possessions_named(e))))
    only_goods = all(isinstance(each, _GOODS) for each in touched)
    check = _goods_faults if only_goods else standing_faults
    faults = check(build.trial(possessions, entry))
    return faults and added(check(build.trial(possessions)), faults)


def gives_up(entry: Entry, possession: str) -> bool:
    """Say whether the entry sells, uses, drops or customizes any of this possession."""
    if isinstance(entry, history.Acquire):
        return entry.made_from == possession
    return isinstance(entry, history.Release) and entry.item == possession


def _goods_faults(build: Build) -> list[Fault]:
    return [*_balance_faults(build), *_possession_faults(build)]


def _latest(build: Build, matches: Callable[[Entry], bool]) -> int | None:
    return next((place for place, entry in build.standing() if matches(entry)), None)


def _latest_about(build: Build, kind: type | UnionType, field: str, slug: str) -> int | None:
    return _latest(build, lambda entry: isinstance(entry, kind) and getattr(entry, field) == slug)


def _is_spending(entry: Entry) -> bool:
    """A poorer heritage shrinks the purse too, but it is the shopping that has to give way."""
    return copper_change(entry) < 0 and not isinstance(entry, history.Rechoose)


def _balance_faults(build: Build) -> Iterator[Fault]:
    if build.xp < 0:
        # Purchases give way first: XP that was taken away was taken for a reason.
        place = _latest(build, lambda e: isinstance(e, history.XpPurchase) and xp_change(e) < 0)
        if place is None:
            place = _latest(build, lambda entry: xp_change(entry) < 0)
        yield Fault("xp", f"{-build.xp} XP more is spent than earned.", "", -build.xp, place)
    if build.copper < 0:
        place = _latest(build, _is_spending)
        message = f"The purse is {format_coin(-build.copper)} short."
        yield Fault("coin", message, "", -build.copper, place)


def _pyramid_faults(build: Build) -> Iterator[Fault]:
    earned = [owned for owned in build.talents.values() if not owned.granted]
    for tier in TIERS[1:]:
        below, count = build.pyramid[tier - 2], build.pyramid[tier - 1]
        if count and count >= below:
            *_, last = (o for o in earned if o.talent.tier == tier)
            message = (
                f"By the Rule of More, {counted(count, f'tier {tier} talent')} "
                f"must rest on {count + 1} of tier {tier - 1}, not {below}."
            )
            yield Fault("pyramid", message, str(tier), count - below + 1, last.entry)


def _talent_faults(build: Build) -> Iterator[Fault]:
    for place in build.places_of("talents"):
        mark = build.marks[place]
        assert isinstance(mark, history.Learn | history.Grant)
        owned = build.talents.get(mark.talent)
        if not owned:
            yield replace(unknown("talent", mark.talent, build.book.talents), entry=place)
        elif owned.entry != place:
            yield Fault("duplicate", f"{owned.talent.name} is taken twice.", mark.talent, 1, place)
        elif not owned.granted:
            talent = owned.talent
            for fault in (*path_faults(build, talent), *prerequisite_faults(build, talent)):
                yield replace(fault, message=f"{talent.name}: {fault.message}", entry=place)


def _skill_faults(build: Build) -> Iterator[Fault]:
    known = build.book.trainable
    for slug in +(build.unlocked + build.bought + build.fumbles):
        if slug not in known:
            place = _latest_about(
                build, history.Unlock | history.Train | history.Fumble, "skill", slug
            )
            yield replace(unknown("skill or style", slug, known), entry=place)
            continue
        name = known[slug].name
        if (spare := build.unlocked[slug] - (slug not in build.trained_at_creation)) > 0:
            place = _latest_about(build, history.Unlock, "skill", slug)
            yield Fault(
                "duplicate", f"{name} is unlocked though already trained.", slug, spare, place
            )
        if (points := build.bought[slug]) and not build.is_trained(slug):
            place = _latest_about(build, history.Train, "skill", slug)
            message = f"{name} has {counted(points, 'bought point')}, and is not trained."
            yield Fault("untrained", message, slug, points, place)


def _attribute_faults(build: Build) -> Iterator[Fault]:
    for slug, points in (+build.raised).items():
        score = uncapped_attribute(build, slug)
        if slug not in build.book.attributes:
            fault = unknown("attribute", slug, build.book.attributes)
        elif over := min(score - capped(build, score), points):
            message = (
                f"{slug.upper()} is raised to {score}, past the cap of {capped(build, score)}."
            )
            fault = Fault("cap", message, slug, over)
        else:
            continue
        yield replace(fault, entry=_latest_about(build, history.Raise, "attribute", slug))


def _possession_faults(build: Build) -> Iterator[Fault]:
    for key in build.units:
        units = build.units_of(key)
        if units < 0:
            place = _latest(build, partial(gives_up, possession=key))
            message = f"{name_of(build, key)}: {-units} more is given up than was ever owned."
            yield Fault("possession", message, key, -units, place)
        elif units and not definition(build, key):
            place = _latest_about(build, history.Acquire, "item", key)
            yield replace(unknown("item", key, build.book.items), entry=place)
