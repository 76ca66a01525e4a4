"""Putting things on and taking them off, as differences to the State."""

from collections.abc import Iterable, Mapping

from characters.engine.build import Build
from characters.engine.entries import Acquire, Entry
from characters.engine.possessions import Possession, definition, possessions, slot_of
from characters.engine.state import Differences, State, counter


def equip(build: Build, state: State, possession: str) -> Differences:
    """Equip it, in place of whatever else fills its slot."""
    rivals = (rival.id for rival in _in_slot_of(build, state, possession))
    return _equipped(state, dict.fromkeys(rivals, 0) | {possession: 1})


def unequip(build: Build, state: State, possession: str) -> Differences:
    """An undo can leave another thing waiting for the slot, which must not slip on unasked."""
    waiting = (rival.id for rival in _in_slot_of(build, state, possession) if not rival.equipped)
    return _equipped(state, dict.fromkeys((*waiting, possession), 0))


def equip_if_free(build: Build, state: State, possession: str) -> Differences:
    """Ready a thing that has just been acquired, unless another would have to come off.

    Relics often harm their wearer, so putting one on is left to the player.
    """
    item = definition(build, possession)
    if not item or not item.can_equip or item.kind == "relic":
        return {}
    if any(p.equipped and p.id != possession for p in _in_slot_of(build, state, possession)):
        return _equipped(state, {possession: 0})
    return equip(build, state, possession)


def ready_new_gear(
    before: Build, after: Build, state: State, entries: Iterable[Entry]
) -> Differences:
    """Ready each thing that these entries bring and that the character did not have."""
    ready = state
    for entry in entries:
        if isinstance(entry, Acquire) and before.units_of(entry.item) <= 0:
            ready = ready.after(equip_if_free(after, ready, entry.item))
    names = (*state.counters, *ready.counters)
    return state.differences_to({name: ready[name] for name in names})


def _in_slot_of(build: Build, state: State, possession: str) -> list[Possession]:
    item = definition(build, possession)
    slot = slot_of(item) if item else None
    return [p for p in possessions(build, state) if slot_of(p.item) == slot] if slot else []


def _equipped(state: State, wanted: Mapping[str, int]) -> Differences:
    return state.differences_to({counter("equipped", key): on for key, on in wanted.items()})
