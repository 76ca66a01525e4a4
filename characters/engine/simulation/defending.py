"""This module ranks the ways to meet a hit: stepping in, a guard, a Reaction, or taking it."""

from collections.abc import Iterator
from functools import lru_cache

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Command, Discard, TakeHit, UsePower
from characters.engine.combat.costs import cost_of_notes
from characters.engine.combat.landing import damage_through, left_after
from characters.engine.combat.modifiers import scaled_damage
from characters.engine.combat.profiles import Profile
from characters.engine.combat.resolution import intercepts
from characters.engine.play.moves import Blow
from characters.engine.simulation.estimates import check_on, results_of, threat_of
from characters.engine.simulation.repertoires import repertoire_of
from characters.engine.simulation.tactics import is_badly_hurt, is_spent, price_of

# What a hit is worth beyond its damage, for the Bleeding and injuries that it brings.
_WOUND = 1


def answers(combat: Combat, hit: int) -> Iterator[Command]:
    """Yield the answers to a hit that waits, the best first. The last cannot be refused."""
    blow = combat.hits[hit]
    if who := combat.combatants.get(blow.target):
        yield from _intercepts(combat, hit, who)
        if (who.is_character or combat.enemies_react) and not (blow.direct or who.is_down):
            yield from _defenses(hit, blow, who)
        yield TakeHit(who=who.id, hit=hit)
    yield Discard(hit=hit)


def _intercepts(combat: Combat, hit: int, target: Combatant) -> Iterator[UsePower]:
    """Someone takes a hit for another only if that one is badly hurt, and worse off."""
    blow = combat.hits[hit]
    for other in combat.combatants.values():
        if other.side != target.side or not (own := repertoire_of(other.profile).intercepts):
            continue
        if combat.place_of(other.id) == "absent" or blow.damage <= _defense(target, blow):
            continue
        for power in filter(own.__contains__, intercepts(other, blow, target)):
            assert power.activity.intercept
            is_needed = is_badly_hurt(target) and other.hp > target.hp
            if is_needed or power.activity.intercept.how == "cancel":
                yield UsePower(who=other.id, with_=power.key, hit=hit)


def _defenses(hit: int, blow: Blow, who: Combatant) -> Iterator[TakeHit]:
    profile, defense = who.profile, _defense(who, blow)
    savings = _reaction_savings(profile, blow.damage, defense) if who.reactions else []
    ways = [(saving, key, "") for saving, key in savings]
    for guard in repertoire_of(profile).guards:
        if price_of(who, cost_of_notes(guard.choices)) is None or is_spent(who, guard):
            continue
        left = scaled_damage(guard.choices, blow.damage) - sum(n.amount for n in guard.choices)
        saving = _harm(blow.damage, defense) - _harm(left, defense)
        ways.append((saving + threat_of(profile) / 2 * bool(guard.powers), "", guard.key))
    for worth, reaction, key in sorted(ways, key=lambda way: -way[0]):
        if worth > 0:
            yield TakeHit(who=who.id, hit=hit, reaction=reaction, guards=(key,) if key else ())


@lru_cache(maxsize=16_384)
def _reaction_savings(profile: Profile, damage: int, defense: int) -> list[tuple[float, str]]:
    """Return what each Reaction saves on average, with any attack that its success offers."""
    offers, found = repertoire_of(profile).offers, []
    for key, active in profile.reactions.items():
        if active.lacking:
            continue
        follows = any(offers.get(power.key) for power in profile.triggers.get(active.kind, ()))
        saving = 0.0
        for result, share in results_of(check_on(active.target)):
            left, _ = left_after(damage, active, result)
            saved = _harm(damage, defense) - (0 if left is None else _harm(left, defense))
            saving += share * (saved + threat_of(profile) * (follows and result.succeeded))
        found.append((round(saving, 6), key))
    return found


def _defense(who: Combatant, blow: Blow) -> int:
    return 0 if blow.skips_defense else who.profile.defense.total.value


def _harm(damage: int, defense: int) -> int:
    through = damage_through(damage, defense)
    return through and through + _WOUND
