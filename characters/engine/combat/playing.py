"""This module is the way into the engine of a fight: it plays one command, and changes nothing."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import assert_never

from characters.engine.combat import (
    by_hand,
    commands,
    rolling,
    taking_hits,
    treating,
    turns,
    using_powers,
)
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Command
from characters.engine.entries import Entry
from characters.engine.play.moves import D100, Move, Report


@dataclass(frozen=True, eq=False)
class Played:
    """This is all that one command did."""

    # With every die that it threw, so that playing it again gives the same.
    command: Command
    # Each with its combatant's id, in order. One combatant may have several.
    moves: tuple[tuple[str, Move], ...]
    # The account of the whole. It is that of the last move, if the command is one combatant's.
    report: Report
    actor: str
    # The combat afterwards, but for what the moves write in characters' histories.
    settled: Combat

    @cached_property
    def combat(self) -> Combat:
        """Return the combat afterwards, with fumble points learned and items used up."""
        entries: dict[str, list[Entry]] = defaultdict(list)
        for who, move in self.moves:
            if move.entries:
                entries[who] += move.entries
        if not entries:
            return self.settled
        grown = {
            who: replace(self.settled[who], stats=self.settled[who].stats.after(written))
            for who, written in entries.items()
        }
        return replace(self.settled, combatants=self.settled.combatants | grown)


def play(combat: Combat, command: Command, d100: D100 | None = None) -> Played:
    """Play a command, or raise IllegalMove. An Objection is one that `anyway` overrules.

    Without a d100, the command must bring all the dice that it needs.
    """
    fight = CombatBuilder(combat, command, d100)
    if report := _play(fight, command):
        fight.close_all(report.title)
        actor = ""
    else:
        actor, own = fight.actor, fight.moves.pop()
        fight.close_all(own[1].report.title if not own[1].secret else "Something unseen")
        fight.moves.append(own)
        report = own[1].report
    thrown = tuple(fight.dice.thrown)
    played = command if thrown == command.dice else replace(command, dice=thrown)
    return Played(played, tuple(fight.moves), report, actor, fight.combat)


def _play(fight: CombatBuilder, command: Command) -> Report | None:  # noqa: C901
    """Return the report of a command that is nobody's own."""
    match command:
        case commands.MakeAttack() | commands.UsePower():
            using_powers.use(fight, using_powers.as_use(fight.combat, command))
        case commands.TakeHit():
            taking_hits.take_hit(fight, command)
        case commands.Roll():
            rolling.roll(fight, command)
        case commands.Fall():
            rolling.fall(fight, command)
        case commands.Fear():
            rolling.fear(fight, command)
        case commands.Treat():
            treating.treat(fight, command)
        case commands.Swap():
            by_hand.swap(fight, command)
        case commands.AdjustByHand():
            by_hand.adjust(fight, command)
        case commands.SetCounters():
            by_hand.set_counters(fight, command)
        case commands.Wait():
            turns.wait(fight, command)
        case commands.Done():
            turns.done(fight, command)
        case commands.GroupAttack():
            return using_powers.group_attack(fight, command)
        case commands.Discard():
            return taking_hits.discard(fight, command)
        case commands.PutInPlace():
            return turns.put_in_place(fight, command)
        case commands.Begin():
            return turns.begin(fight)
        case commands.NextTurn():
            return turns.next_turn(fight, command)
        case commands.NextRound():
            return turns.next_round(fight, command)
        case commands.SetFight():
            return turns.set_fight(fight, command)
        case commands.End():
            return turns.end(fight)
        case _:
            assert_never(command)
    return None
