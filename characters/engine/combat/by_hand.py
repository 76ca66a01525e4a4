"""This module plays the commands that roll nothing: swapping weapons, and changes by hand."""

from collections.abc import Iterator

from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import AdjustByHand, SetCounters, Swap
from characters.engine.combat.costs import Cost, pay, shortfalls
from characters.engine.combat.current_values import effects_on
from characters.engine.equipping import equip, unequip
from characters.engine.play import tending
from characters.engine.play.moves import IllegalMove
from characters.engine.possessions import Possession
from characters.engine.state import ZERO_COST_SPENT
from characters.engine.words import listed
from rules.effects import QuickDraw


def swappable(who: Combatant) -> list[Possession]:
    return [owned for owned in who.profile.gear if owned.item.styles or owned.item.kind == "shield"]


def swap_cost(who: Combatant, command: Swap) -> Cost:
    """A swap takes 1 AP, or the Zero Cost Action if that is left and all of it is quick to draw."""
    quick = {style for i in who.profile.influences.of_kind(QuickDraw) for style in i.effect.styles}
    is_quick = all(quick.intersection(owned.item.styles) for owned, _ in _swapped(who, command))
    free = Cost(zero_cost_action=True)
    return free if is_quick and not who.count(ZERO_COST_SPENT) else Cost(ap=1)


def swap_obstacles(combat: Combat, command: Swap) -> Iterator[IllegalMove]:
    who = combat[command.who]
    yield from combat.incapacities(who)
    yield from shortfalls(combat, who, swap_cost(who, command))


def swap(fight: CombatBuilder, command: Swap) -> None:
    who = fight[command.who]
    fight.refuse(swap_obstacles(fight.combat, command))
    fight.actor, builder, told = who.id, fight.builder(who.id), []
    pay(fight, who.id, swap_cost(who, command))
    for owned, is_drawn in _swapped(who, command):
        assert who.record
        change = equip if is_drawn else unequip
        for name, amount in change(who.record.build, builder.state, owned.id).items():
            builder.set(name, builder.state[name] + amount)
        told.append(f"{owned.item.name} {'drawn' if is_drawn else 'put away'}")
    fight.close(who.id, "use", "Swap", listed(told))


def adjust(fight: CombatBuilder, command: AdjustByHand) -> None:
    who = fight[command.who]
    move = tending.step(who, command.what, command.by)
    fight.actor = who.id
    fight.combat.combatants[who.id] = who.with_state(who.state.after(move.differences))
    fight.add(who.id, move)


def set_counters(fight: CombatBuilder, command: SetCounters) -> None:
    fight.actor, builder = command.who, fight.builder(command.who)
    before = builder.now
    for name, value in command.counters.items():
        builder.set(name, value)
    builder.lines += _changes_told(fight.combat, before, builder.now)
    fight.close(command.who, "change", "Set by hand")


def _changes_told(combat: Combat, before: Combatant, after: Combatant) -> Iterator[str]:
    """Tell what a player would see of a change to the counters."""
    for pool, label in (*tending.POOLS.items(), ("ap", "AP")):
        was, now = (getattr(who, pool.replace("-", "_")) for who in (before, after))
        if was != now:
            yield f"{label} {was} → {now}."
    if after.status != before.status:
        yield f"{after.status.capitalize()}."
    had, has = ([effect.name for effect in effects_on(combat, who)] for who in (before, after))
    yield from (f"{name} ends." for name in had if name not in has)
    yield from (f"{name} is in effect." for name in has if name not in had)


def _swapped(who: Combatant, command: Swap) -> list[tuple[Possession, bool]]:
    """Return what is put away and then what is drawn, each with whether it is drawn."""
    found = []
    for name, is_drawn in (command.sheathe, False), (command.draw, True):
        named = [p for p in swappable(who) if name in (p.id, p.item.slug)]
        if owned := next((p for p in named if p.equipped != is_drawn), None):
            found.append((owned, is_drawn))
        elif named:
            raise IllegalMove(f"{named[0].item.name} is {'' if is_drawn else 'not '}in hand.")
        elif name:
            raise IllegalMove(f'There is no "{name}" among the weapons and shields.')
    if not found:
        raise IllegalMove("Say what to draw or to put away.")
    return found
