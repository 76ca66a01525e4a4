"""This module tells a recap's loot, gifts, purchases and XP, from the histories and the stash."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from characters.engine import entries as history
from characters.engine.build import Build
from characters.engine.entries import Entry, copper_change, xp_change
from characters.engine.money import format_coin
from characters.engine.possessions import definition
from characters.engine.recap.happenings import (
    Happenings,
    Sentence,
    WrittenEntry,
    full_stop,
    with_counts,
)
from characters.engine.words import listed


def loot(happened: Happenings) -> Iterator[Sentence]:
    for tell in _stash, _finds, _gifts, _left_to_the_stash:
        yield from tell(happened)


def _stash(happened: Happenings) -> Iterator[Sentence]:
    for transfer in happened.transfers:
        told = transfer.told(happened.book)
        if transfer.kind == "loot":
            coin = [format_coin(transfer.copper)] if transfer.copper else []
            found = listed([*(stack.told(happened.book) for stack in transfer.stacks), *coin])
            told = f"The party found {found}"
        elif transfer.kind == "split":
            told = f"The party's purse paid out {told}"
        if transfer.kind == "spend" and transfer.note:
            yield Sentence(full_stop(f"{told}: {transfer.note}"))
        else:
            yield Sentence(_with_reason(told, transfer.note))


def _finds(happened: Happenings) -> Iterator[Sentence]:
    for award in _by_key(happened, "gm"):
        first = [each.entry for each in award if each.character == award[0].character]
        build = happened.records[award[0].character].build
        if got := _goods(build, filter(_is_a_find, first)):
            yield _awarded(happened, award, f"got {got}")
        if taken := _goods(build, filter(_is_a_payment, first)):
            yield _awarded(happened, award, f"parted with {taken}")
    for who, entries in _own(happened).items():
        if got := _goods(happened.records[who].build, filter(_is_a_find, entries)):
            yield Sentence(f"{happened.names[who]} came by {got}.")


def _gifts(happened: Happenings) -> Iterator[Sentence]:
    for gift in _by_key(happened, "gift"):
        # A side is missing once its character has been deleted.
        receiving = [each for each in gift if _is_a_find(each.entry)]
        giver = next((happened.names[each.character] for each in gift if each not in receiving), "")
        if receiving:
            to = receiving[0].character
            given = _goods(happened.records[to].build, (each.entry for each in receiving))
            verb = "left" if gift[0].key in happened.bequests else "gave"
            yield Sentence(f"{giver or 'Someone'} {verb} {happened.names[to]} {given}.")


def _left_to_the_stash(happened: Happenings) -> Iterator[Sentence]:
    for action in _by_key(happened, "stash"):
        if action[0].key in happened.bequests:
            who = action[0].character
            left = _goods(happened.records[who].build, (each.entry for each in action))
            yield Sentence(f"{happened.names[who]} left {left} to the stash.")


def purchases(happened: Happenings) -> Iterator[Sentence]:
    for who, entries in _own(happened).items():
        build, told = happened.records[who].build, []
        for verb, kind in ("bought", history.Buy), ("sold", history.Sell):
            if trades := [entry for entry in entries if isinstance(entry, kind)]:
                price = format_coin(abs(sum(map(copper_change, trades))))
                told.append(f"{verb} {_goods(build, trades)} for {price}")
        if spent := _goods(build, filter(_is_a_payment, entries)):
            told.append(f"paid out {spent}")
        if told:
            yield Sentence(f"{happened.names[who]} {', and '.join(told)}.")


def experience(happened: Happenings) -> Iterator[Sentence]:
    for award in _by_key(happened, "gm"):
        if xp := next((e.entry.xp for e in award if isinstance(e.entry, history.Award)), 0):
            yield _awarded(happened, award, _earned(xp))
    for who, entries in _own(happened).items():
        if told := list(_growth(happened.records[who].build, entries)):
            yield Sentence(f"{happened.names[who]} {listed(told)}.")
    fumbles: dict[str, Counter[str]] = defaultdict(Counter)
    for _, _, who, entry in happened.entries:
        if isinstance(entry, history.Fumble) and not entry.wasted:
            fumbles[who][_skill(happened.records[who].build, entry.skill)] += 1
    for who, skills in fumbles.items():
        points = listed(f"{skill} +{count}" for skill, count in skills.items())
        yield Sentence(f"{happened.names[who]} fumbled, and learned from it: {points}.")


def _growth(build: Build, entries: list[Entry]) -> Iterator[str]:
    if xp := sum(xp_change(entry) for entry in entries if isinstance(entry, history.Award)):
        yield _earned(xp)
    talents = (build.book.talents.get(e.talent) for e in entries if isinstance(e, history.Learn))
    if names := [talent.name for talent in talents if talent]:
        yield f"learned {listed(names)}"
    if names := [_skill(build, e.skill) for e in entries if isinstance(e, history.Unlock)]:
        yield f"took up {listed(names)}"
    points: Counter[str] = Counter()
    for entry in entries:
        if isinstance(entry, history.Train):
            points[_skill(build, entry.skill)] += entry.points
        elif isinstance(entry, history.Raise):
            points[entry.attribute.upper()] += entry.points
    if points:
        yield f"raised {listed(f'{name} by {count}' for name, count in points.items())}"


def _earned(xp: int) -> str:
    return f"earned {xp} XP" if xp > 0 else f"lost {-xp} XP"


def _skill(build: Build, slug: str) -> str:
    return build.book.trainable[slug].name if slug in build.book.trainable else slug


def _awarded(happened: Happenings, award: list[WrittenEntry], what: str) -> Sentence:
    """Only those who got an award can read its reason, so it is told only if everyone did."""
    to, note = {each.character for each in award}, award[0].entry.note
    names = listed(sorted(happened.names[who] for who in to))
    if len(to) > 1:
        is_all = len(happened.everyone) > 1 and to >= happened.everyone
        names = "Everyone" if is_all else f"{names} each"
    return Sentence(_with_reason(f"{names} {what}", note if to >= happened.everyone else ""))


def _with_reason(told: str, note: str) -> str:
    return f"{told} ({note})." if note else f"{told}."


def _by_key(happened: Happenings, role: str) -> Iterable[list[WrittenEntry]]:
    """What downtime cost is left out, since it is told with the days."""
    groups, rests = defaultdict(list), {move.key for move in happened.moves if move.report.days}
    for written in happened.entries:
        if written.role == role and written.key not in rests:
            groups[written.key].append(written)
    return groups.values()


def _own(happened: Happenings) -> dict[str, list[Entry]]:
    """Return what players wrote themselves, by character."""
    own: dict[str, list[Entry]] = defaultdict(list)
    for action in _by_key(happened, "player"):
        # The first release customized an item by dropping it and gaining another.
        if not any(isinstance(each.entry, history.Drop) for each in action):
            own[action[0].character] += [each.entry for each in action]
    return own


def _is_a_find(entry: Entry) -> bool:
    if isinstance(entry, history.Gain):
        return not entry.made_from
    return isinstance(entry, history.Coin) and entry.copper > 0


def _is_a_payment(entry: Entry) -> bool:
    return isinstance(entry, history.Coin) and entry.copper < 0


def _goods(build: Build, entries: Iterable[Entry]) -> str:
    items: Counter[str] = Counter()
    copper = 0
    for entry in entries:
        if isinstance(entry, history.Acquire | history.Release):
            item = definition(build, entry.item)
            items[item.piece if item else entry.item] += entry.units or 1
        else:
            copper += abs(copper_change(entry))
    return with_counts(items, *([format_coin(copper)] if copper else []))
