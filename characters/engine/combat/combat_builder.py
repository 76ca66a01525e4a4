"""This module collects what one command changes, on a copy of the combat that only it sees."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Base
from characters.engine.combat.throwing import Dice
from characters.engine.play.moves import D100, Blow, IllegalMove, Kind, Move, Objection, Shortfall
from characters.engine.play.tally import MoveBuilder

# An enemy's other lines tell of its numbers, which are the GM's to know.
_SEEN_OF_AN_ENEMY = ("attack", "cast", "use")


class CombatBuilder:
    """A combat builder holds a move in the making for each combatant that a command touches."""

    def __init__(self, combat: Combat, command: Base, d100: D100 | None) -> None:
        self.combat = replace(
            combat,
            combatants=dict(combat.combatants),
            places=dict(combat.places),
            hits=dict(combat.hits),
        )
        self.dice, self.anyway = Dice(command.dice, d100), command.anyway
        self.called, self.waived = command.called, command.waived
        # Whose line is being written. What happens to them meanwhile goes into it.
        self.actor = ""
        self.moves: list[tuple[str, Move]] = []
        # How many automatic triggers are running, one inside another.
        self.depth = 0
        self._open: dict[str, MoveBuilder] = {}
        self._waiting: dict[str, list[Blow]] = {}

    def __getitem__(self, who: str) -> Combatant:
        return self.combat[who]

    def builder(self, who: str) -> MoveBuilder:
        if who not in self._open:
            self._open[who] = MoveBuilder(self[who], self.combat.combatants)
        return self._open[who]

    def change(self, **changes: Any) -> None:
        self.combat = replace(self.combat, **changes)

    def refuse(self, obstacles: Iterable[IllegalMove]) -> None:
        """Raise the first of these that the command does not overrule."""
        overruled = {Objection: self.anyway, Shortfall: self.waived}
        for obstacle in sorted(obstacles, key=_ease):
            if not overruled.get(type(obstacle)):
                raise obstacle

    def hold(self, blow: Blow) -> None:
        """Leave a hit waiting, on its attacker's line."""
        who = blow.attacker if blow.attacker in self.combat.combatants else self.actor
        self.builder(who)
        self._waiting.setdefault(who, []).append(blow)

    def close(
        self, who: str, kind: Kind, title: str, upshot: str = "", secret: bool = False, **codes: Any
    ) -> Move:
        """Finish a combatant's move. A line holds one hit, so any others get lines of their own."""
        waiting = self._waiting.pop(who, [])
        if waiting and "blow" not in codes:
            codes |= _codes_of(waiting.pop())
        for blow in waiting:
            told = f"{blow.damage} damage"
            extra = MoveBuilder(self[who]).move("attack", title, told, **_codes_of(blow))
            self.add(who, extra, secret=blow.secret)
        move = self.builder(who).move(kind, title, upshot, **codes)
        del self._open[who]
        return self.add(who, move, secret=secret)

    def close_all(self, title: str, kind: Kind = "change", but: str = "") -> None:
        """Finish the moves that are still open. One with nothing to tell is only upkeep."""
        for who in [who for who in self._open if who != but]:
            builder = self._open[who]
            if waiting := self._waiting.get(who):
                self.close(who, "attack", title, secret=waiting[-1].secret)
            elif builder.lines or builder.throws or builder.entries:
                self.close(who, kind, title)
            elif builder.differences:
                self.close(who, "upkeep", title)
            else:
                del self._open[who]

    def add(self, who: str, move: Move, *, secret: bool = False) -> Move:
        """Add a move whose differences the combatant has already taken."""
        combatant = self[who]
        is_private = combatant.side == "enemies" and move.report.kind not in _SEEN_OF_AN_ENEMY
        if not combatant.is_character and (secret or combatant.secret or is_private):
            move = replace(move, secret=True)
        if move.report.blow:
            self.change(last_hit=self.combat.last_hit + 1)
            self.combat.hits[self.combat.last_hit] = move.report.blow
        self.moves.append((who, move))
        return move


def _ease(obstacle: IllegalMove) -> tuple[bool, bool]:
    """What is hardest to overrule is told first, so that nobody is offered it in vain."""
    return isinstance(obstacle, Objection), isinstance(obstacle, Shortfall)


def _codes_of(waiting: Blow) -> dict[str, Any]:
    return {"blow": waiting, "damage": waiting.damage, "aimed_at": waiting.target}
