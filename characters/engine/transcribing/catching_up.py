"""This module finds the entries that bring a character level with a later sheet of theirs.

A sheet states totals, so its history is never added to ours: only what it has more of is.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from characters.engine import entries as history
from characters.engine.advancement import quote, quote_all
from characters.engine.build import Build
from characters.engine.entries import MOST_POINTS, MOST_QUANTITY, CustomItem, Entry
from characters.engine.equipping import ready_new_gear
from characters.engine.possessions import Possession, possessions
from characters.engine.record import Record
from characters.engine.sheet import Sheet, derive
from characters.engine.state import HP_LOST, IP_LOST, TEMPORARY_HP, State, counter
from characters.engine.talents import talent_price
from characters.engine.trading import new_possession_id
from characters.engine.training import SKILL_POINT_XP
from characters.engine.transcribing.points import MOST_FUMBLES, ROUNDS
from rules.names import slug_of

_AILMENTS = ("condition:", "injury:", "treated:", "disease:")


def is_transcribed(build: Build) -> bool:
    """Say whether the whole history was worked out from a player character's sheet."""
    return bool(build.start and build.start.from_paper == len(build.entries)) and not build.is_npc


def belongings_to_match(ours: Record, theirs: Record) -> list[Entry]:
    """Return the gains and losses of coin and gear. A memento is seldom listed, and never lost."""
    copper = theirs.build.copper - ours.build.copper
    entries: list[Entry] = [history.Coin(copper=copper)] if copper else []
    had, listed = (possessions(each.build, each.state) for each in (ours, theirs))
    lacking, spare = Counter({p.id: p.units for p in listed}), Counter({p.id: p.units for p in had})
    # A thing is known by its name, or else by the book item that it counts as.
    pairs = [(p, own) for p in listed for own in had if _name(p) == _name(own)]
    pairs += [(p, own) for p in listed for own in had if _is_like(p, own)]
    for possession, own in pairs:
        common = min(lacking[possession.id], spare[own.id])
        lacking[possession.id] -= common
        spare[own.id] -= common
    for own in (own for own in had if spare[own.id] and not own.is_memento):
        release = history.Use if own.item.consumable else history.Drop
        entries.append(release(item=own.id, units=min(spare[own.id], MOST_QUANTITY)))
    build = ours.build.after()
    for possession in (p for p in listed if lacking[p.id]):
        same = (own.id for p, own in pairs if p is possession and not own.is_memento)
        gain = _gain(build, theirs.build, possession, next(same, ""))
        entries.append(gain := replace(gain, units=lacking[possession.id]))
        build.add(gain)
    return entries


def advances_to_match(ours: Record, theirs: Record) -> list[Entry]:
    """Return the XP, training and talents that only theirs has, in an order that can be legal."""
    gear = belongings_to_match(ours, theirs)
    build = ours.build.after(*gear)
    worn = _worn(ours.state)
    worn = worn.after(ready_new_gear(ours.build, build, worn, gear))
    wanted, first = derive(theirs.build, _worn(theirs.state)), len(build.entries)
    talents = list(_talents(build, theirs.build))
    # Talents are bought last, for their prerequisites, but their effects count from the first.
    learned = [e for e in talents if isinstance(e, history.Learn)]
    grants = [history.Grant(talent=e.talent, choice=e.choice) for e in learned]
    if (xp := theirs.build.xp_earned - build.xp_earned) > 0:
        build.add(history.Award(xp=min(xp, history.MOST_XP)))
    now = derive(build.after(*grants), worn)
    build, _ = quote_all(build, _raises_and_unlocks(now, wanted))
    kept = theirs.build.xp + sum(talent_price(build.book.talents[e.talent].tier) for e in learned)
    for _round in range(ROUNDS):
        now = derive(build.after(*grants), worn)
        if not (points := list(_points(now, wanted, (build.xp - kept) // SKILL_POINT_XP))):
            break
        for entry in points:
            build.add(quote(build, entry).entry)
    return [*build.entries[first:], *talents]


def state_to_match(ours: Record, theirs: Record) -> State:
    """A sheet states the pools and the ailments, and says nothing of the rest of the state."""
    names = [n for n in (*ours.state.counters, *theirs.state.counters) if n.startswith(_AILMENTS)]
    stated = {name: theirs.state[name] for name in (*names, TEMPORARY_HP)}
    state = ours.state.after(ours.state.differences_to(stated))
    here, there = derive(ours.build, state).vitals, theirs.sheet.vitals
    lost = {HP_LOST: here.max_hp.value - there.hp, IP_LOST: here.max_ip.value - there.ip}
    pools = {name: max(amount, 0) if theirs.state[name] else 0 for name, amount in lost.items()}
    return state.after(state.differences_to(pools))


def _name(possession: Possession) -> str:
    return slug_of(possession.item.piece).removesuffix("s") or possession.item.piece


def _is_like(one: Possession, other: Possession) -> bool:
    """Two plain mementos, or two custom items, can share a slug and nothing else."""
    return one.item.slug == other.item.slug and any(
        not (each.is_custom or each.is_memento) for each in (one, other)
    )


def _gain(build: Build, theirs: Build, possession: Possession, own_id: str) -> history.Gain:
    item = possession.item
    if own_id or (not possession.is_custom and item.slug in build.book.items):
        return history.Gain(item=own_id or item.slug)
    custom = theirs.custom_items.get(possession.id) or CustomItem(name=item.name)
    return history.Gain(item=new_possession_id(build, custom.name), custom=custom)


def _worn(state: State) -> State:
    return State({counter("equipped", key): 1 for key in state.about("equipped")})


def _talents(ours: Build, theirs: Build) -> Iterator[Entry]:
    known = (owned for slug, owned in theirs.talents.items() if slug in ours.book.talents)
    for owned in sorted(known, key=lambda o: (o.talent.tier, bool(o.talent.prerequisites))):
        slug, choice = owned.talent.slug, owned.choice
        if slug not in ours.talents:
            yield history.Learn(talent=slug, choice=choice)
        elif choice and slug_of(choice) != slug_of(ours.talents[slug].choice):
            yield history.Choose(talent=slug, choice=choice)


def _raises_and_unlocks(now: Sheet, wanted: Sheet) -> Iterator[Entry]:
    for slug, line in now.attributes.items():
        if (points := wanted.attributes[slug].score.value - line.score.value) > 0:
            yield history.Raise(attribute=slug, points=min(points, MOST_POINTS))
    for slug, stated in wanted.trainable.items():
        if stated.trained and slug in now.trainable and not now.trainable[slug].trained:
            yield history.Unlock(skill=slug)


def _points(now: Sheet, wanted: Sheet, affordable: int) -> Iterator[Entry]:
    """Points are bought with the XP that the sheet has spent, and are fumbles after that.

    Only a sheet that has fumbles can give any, even if the XP has gone on something else here.
    """
    free = sum(line.fumbles for line in wanted.trained)
    for slug, line in now.trainable.items():
        stated = wanted.trainable.get(slug)
        # A score without points may have been left empty, and so says nothing.
        if not stated or not (stated.bought or stated.fumbles):
            continue
        points = min(stated.score.value - line.score.value, MOST_POINTS)
        bought = max(min(points, affordable), points - free, 0) if line.trained else 0
        if line.trained and points > 0:
            affordable, free = affordable - bought, free - (points - bought)
        if bought:
            yield history.Train(skill=slug, points=bought)
        yield from [history.Fumble(skill=slug)] * min(points - bought, MOST_FUMBLES)
