"""This module adds up what something costs, says why it cannot be paid, and pays it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.modifiers import OptionalModifier
from characters.engine.play.moves import IllegalMove, Objection, Shortfall
from characters.engine.play.tally import MoveBuilder
from characters.engine.state import AP_SPENT, POINTS, ZERO_COST_SPENT, counter
from characters.engine.words import counted
from rules.effects import Note


@dataclass(frozen=True)
class Cost:
    """A cost is what an action takes from its user. AP count only in a fight."""

    ap: int = 0
    ip: int = 0
    hp: int = 0
    reactions: int = 0
    points: int = 0
    zero_cost_action: bool = False

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.ap + other.ap,
            self.ip + other.ip,
            self.hp + other.hp,
            self.reactions + other.reactions,
            self.points + other.points,
            self.zero_cost_action or other.zero_cost_action,
        )

    def __str__(self) -> str:
        terms = {
            f"{self.ap} AP": self.ap,
            f"{self.ip} IP": self.ip,
            f"{self.hp} HP": self.hp,
            counted(self.reactions, "Reaction"): self.reactions > 0,
            counted(self.points, "point"): self.points,
            "Zero Cost Action": self.zero_cost_action,
        }
        return ", ".join(term for term, counts in terms.items() if counts) or "Free"


FREE = Cost()


def cost_of_notes(notes: Iterable[Note]) -> Cost:
    costs = (
        Cost(n.costs_ap, n.costs_ip, n.costs_hp, n.costs_reactions, n.costs_points) for n in notes
    )
    return sum(costs, FREE)


def cost_of(who: Combatant, chosen: Iterable[OptionalModifier]) -> Cost:
    """Return what these modifiers cost. One that was readied has been paid for."""
    unpaid = (each for each in chosen if not who.state[counter("readied", each.key)])
    return cost_of_notes(note for each in unpaid for note in each.notes)


def shortfalls(
    combat: Combat, who: Combatant, cost: Cost, chosen: Iterable[OptionalModifier] = ()
) -> Iterator[IllegalMove]:
    """Yield each reason why this cost cannot be paid, or these modifiers cannot be had."""
    for modifier in chosen:
        if modifier.is_spent:
            yield Shortfall(f"{modifier.source} has no use left.")
        if modifier.barred:
            yield Objection(f"{modifier.source} applies only if {modifier.barred}.")
    if cost.hp > 0 and cost.hp > who.hp:
        yield Shortfall(_takes(f"{cost.hp} HP", who.hp))
    if cost.ip > 0 and cost.ip > who.ip:
        yield Shortfall(_takes(f"{cost.ip} IP", who.ip))
    if cost.points > who.count(POINTS):
        yield Shortfall(_takes(counted(cost.points, "point"), who.count(POINTS)))
    if cost.reactions > 0 and cost.reactions > who.reactions:
        yield Shortfall(_takes(counted(cost.reactions, "Reaction"), who.reactions))
    if cost.reactions > 0 and (cause := combat.prevents(who, "reactions")):
        yield Objection(f"{cause}: unable to use Reactions.")
    if combat.is_fighting(who.id):
        yield from _turn_shortfalls(who, cost)


def pay(
    fight: CombatBuilder, who: str, cost: Cost, chosen: Iterable[OptionalModifier] = ()
) -> None:
    """Pay the cost, and spend what choosing these modifiers spends."""
    builder = fight.builder(who)
    for modifier in chosen:
        if limit := modifier.limited:
            builder.add(counter("used", limit.slug), 1)
            builder.say(f"{modifier.source} is used: {max(limit.left - 1, 0)} left.")
        if builder.count(readied := counter("readied", modifier.key)):
            builder.end(readied)
        if any(note.whom == "adjacent" for note in modifier.notes) and fight.combat.round:
            builder.set(counter("adjacent", modifier.key), 1)
        if modifier.on_roll:
            use_up(builder, modifier)
    if fight.combat.is_fighting(who):
        builder.add(AP_SPENT, cost.ap)
        builder.add(ZERO_COST_SPENT, cost.zero_cost_action)
    if cost.reactions > 0:
        builder.change_reactions(-cost.reactions)
    builder.add(POINTS, -min(cost.points, builder.count(POINTS)))
    if cost.hp:
        builder.change_hp(-cost.hp)
    if cost.ip:
        builder.change_ip(-cost.ip)


def use_up(builder: MoveBuilder, modifier: OptionalModifier) -> None:
    """End a modifier that was only for the next roll or damage."""
    if not any(note.next_check for note in modifier.notes):
        return
    held = modifier.counter or counter("lasting", modifier.key)
    if builder.count(held) > 1:
        builder.add(held, -1)
    elif builder.count(held):
        builder.end(held)
    elif builder.count(counter("injury", modifier.key)):
        builder.set(counter("felt", modifier.key), 1)
    else:
        builder.set(counter("spent", modifier.key), 1)


def _turn_shortfalls(who: Combatant, cost: Cost) -> Iterator[IllegalMove]:
    if cost.ap > who.ap:
        yield Objection(_takes(f"{cost.ap} AP", who.ap))
    if cost.zero_cost_action and who.count(ZERO_COST_SPENT):
        yield Objection("This turn's Zero Cost Action is spent.")


def _takes(what: str, left: int) -> str:
    return f"That takes {what}, with {left or 'none'} left."
