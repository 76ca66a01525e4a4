"""This module plays the commands that answer an open hit, by taking or discarding it."""

from dataclasses import replace

from characters.engine.combat.checks import RollOptions
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Discard, TakeHit
from characters.engine.combat.landing import Answer
from characters.engine.combat.resolution import (
    close_hit,
    settle,
)
from characters.engine.play.moves import Blow, IllegalMove, Report

SETTLED = "That hit has been settled already."
_TOLD_OF_A_HIT = ("damage", "kind", "critical", "direct", "ranged", "resisted")


def take_hit(fight: CombatBuilder, command: TakeHit) -> None:
    fight.actor = command.who
    hit, blow = blow_of(fight.combat, command)
    if hit:
        reopen(fight, hit)
    answer = Answer(command.reaction, command.guards, RollOptions.of(command))
    landed = settle(fight, blow, answer)
    fight.close_all(f"Hit for {blow.damage}", but=command.who)
    close_hit(fight, blow, landed, answers=hit)


def blow_of(combat: Combat, command: TakeHit) -> tuple[int | None, Blow]:
    """Return the id of the open hit that the command answers, if any, and the blow as told."""
    own = {n: blow for n, blow in combat.hits.items() if blow.target == command.who}
    waiting = [n for n, blow in own.items() if blow.landed is None]
    hit = command.hit
    if hit is None and command.damage is None:
        hit = min(waiting) if waiting else max(own, default=0)
    elif hit is None:
        # A hit that waits, and is typed in by hand, must not be taken a second time.
        hit = next((n for n in waiting if own[n].damage == command.damage), None)
    if hit is not None and hit not in combat.hits:
        raise IllegalMove(SETTLED)
    told = {name: value for name in _TOLD_OF_A_HIT if (value := getattr(command, name)) is not None}
    blow = combat.hits[hit] if hit else Blow(damage=0, kind=None)
    blow = replace(blow, target=combat[command.who].id, landed=None, earned=(), **told)
    return hit, replace(blow, direct=True) if blow.kind == "psychic" else blow


def discard(fight: CombatBuilder, command: Discard) -> Report:
    blow = reopen(fight, command.hit)
    # Players read the target's line, and the attacker may be a secret.
    fight.close_all(f"Hit for {blow.damage}, discarded")
    attacker = fight.combat.combatants.get(blow.attacker)
    title = f"{attacker.name + ': ' if attacker else ''}Hit for {blow.damage}"
    return Report("hit", title, "Discarded", answers=command.hit)


def reopen(fight: CombatBuilder, hit: int) -> Blow:
    """Take an open hit off the table and, if it had landed, off its target and its attacker."""
    if hit not in fight.combat.hits:
        raise IllegalMove(SETTLED)
    blow = fight.combat.hits.pop(hit)
    for who, changes in (blow.target, blow.landed), (blow.attacker, blow.earned):
        if changes and who in fight.combat.combatants:
            fight.builder(who).take_back(dict(changes))
    return replace(blow, landed=None, earned=())
