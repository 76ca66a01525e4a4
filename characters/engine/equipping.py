"""This module puts things on and takes them off, as differences to the State."""

from collections.abc import Iterable, Mapping

from characters.engine.build import MEMENTO, Build
from characters.engine.entries import Acquire, Entry, Undo
from characters.engine.possessions import Possession, definition, possessions, slot_of
from characters.engine.state import Differences, State, Subject, counter


def equip(build: Build, state: State, possession: str) -> Differences:
    """Equip it, in place of whatever else fills its slot."""
    in_slot = _in_slot_of(build, state, possession)
    # What was displaced before the slot stood empty has no claim on it.
    forgotten = [] if any(p.equipped for p in in_slot) else [p.id for p in in_slot]
    cleared = _with(state, "displaced", dict.fromkeys(forgotten, 0))
    return _between(state, _wearing(build, cleared, possession))


def unequip(build: Build, state: State, possession: str) -> Differences:
    """An undo can leave another thing waiting for the slot, which must not slip on unasked."""
    waiting = (rival.id for rival in _in_slot_of(build, state, possession) if not rival.equipped)
    return _between(state, _with(state, "equipped", dict.fromkeys((*waiting, possession), 0)))


def equip_if_free(build: Build, state: State, possession: str) -> Differences:
    """Ready a thing that has just been acquired, unless another would have to come off.

    Relics often harm their wearer, so putting one on is left to the player.
    """
    item = definition(build, possession)
    if not item or not item.can_equip or item.kind == "relic":
        return {}
    if any(p.equipped and p.id != possession for p in _in_slot_of(build, state, possession)):
        return state.differences_to({counter("equipped", possession): 0})
    return equip(build, state, possession)


def ready_new_gear(
    before: Build, after: Build, state: State, entries: Iterable[Entry]
) -> Differences:
    """Return what these entries do to the gear in use.

    A new thing is readied, a customized one stays as it was, and an undo puts back what was worn.
    """
    ready = state
    for entry in entries:
        if isinstance(entry, Undo):
            ready = _after_undo(before, after, ready, entry)
        elif isinstance(entry, Acquire) and entry.made_from:
            ready = _after_customizing(before, after, ready, entry)
        elif isinstance(entry, Acquire) and before.units_of(entry.item) <= 0:
            ready = ready.after(equip_if_free(after, ready, entry.item))
    if before.memento != after.memento and not _can_equip(before, MEMENTO):
        ready = ready.after(equip_if_free(after, ready, MEMENTO))
    return _between(state, ready)


def _after_customizing(before: Build, after: Build, state: State, entry: Acquire) -> State:
    old, new = entry.made_from, entry.item
    state = _passed_on(after, state, old, new)
    if not _can_equip(after, new):
        return state
    was_worn = any(p.id == old and p.equipped for p in possessions(before, state))
    if was_worn and _slot(after, new) in (None, _slot(before, old)):
        return _wearing(after, state, new)
    if was_worn or not _can_equip(before, old):
        return state.after(equip_if_free(after, state, new))
    return state


def _after_undo(before: Build, after: Build, state: State, undo: Undo) -> State:
    places = sorted(filter(before.can_undo, undo.entries), reverse=True)
    undone = {p: e.item for p in places if isinstance(e := before.entries[p], Acquire)}
    in_slots = {key for key in undone.values() if _slot(before, key) and after.units_of(key) <= 0}
    worn = possessions(before, state) if in_slots else []
    for place, key in undone.items():
        source, made_at = before.customized.get(key, ("", None))
        if made_at == place and before.units_of(source) <= 0:
            state = _passed_on(after, state, key, source)
            if _can_equip(before, key):
                state = _with(state, "equipped", {source: int(state.is_equipped(key))})
    for gone in (p.id for p in worn if p.equipped and p.id in in_slots):
        left = _in_slot_of(after, state, gone)
        ranks = {p.id: state[counter("displaced", p.id)] for p in left}
        if any(ranks.values()) and not any(p.equipped for p in left):
            state = _wearing(after, state, max(ranks, key=ranks.__getitem__))
    return state


def _passed_on(build: Build, state: State, old: str, new: str) -> State:
    """Give a possession's counters to its new form. A lasting effect is never on both."""
    for subject in ("used", "displaced"):
        state = _with(state, subject, {new: state[counter(subject, old)]})
    if build.units_of(old) <= 0 and (lasting := state[counter("lasting", old)]):
        state = _with(state, "lasting", {old: 0, new: lasting})
    return state


def _wearing(build: Build, state: State, possession: str) -> State:
    """Put it on, and rank whatever comes off above all that was displaced earlier."""
    rivals = [p for p in _in_slot_of(build, state, possession) if p.id != possession]
    rank = 1 + max((state[counter("displaced", p.id)] for p in rivals), default=0)
    state = _with(state, "displaced", {p.id: rank for p in rivals if p.equipped} | {possession: 0})
    return _with(state, "equipped", {p.id: 0 for p in rivals} | {possession: 1})


def _can_equip(build: Build, possession: str) -> bool:
    item = definition(build, possession)
    return item is not None and item.can_equip


def _slot(build: Build, possession: str) -> str | None:
    item = definition(build, possession)
    return slot_of(item) if item else None


def _in_slot_of(build: Build, state: State, possession: str) -> list[Possession]:
    slot = _slot(build, possession)
    return [p for p in possessions(build, state) if slot_of(p.item) == slot] if slot else []


def _with(state: State, subject: Subject, values: Mapping[str, int]) -> State:
    wanted = {counter(subject, key): value for key, value in values.items()}
    differences = state.differences_to(wanted)
    return state.after(differences) if differences else state


def _between(before: State, after: State) -> Differences:
    return {} if after is before else before.change_to(after)
