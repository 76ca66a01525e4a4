"""A duel sets one character against one enemy, and plays commands on every position they reach.

Neither side's HP runs down, so that few positions differ. The damage is counted apart from them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from characters.engine import state as counters
from characters.engine.ailments import BLEEDING
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Aimed, Begin, Command, NextRound, NextTurn
from characters.engine.combat.playing import play
from characters.engine.combat.throwing import LoadedD100
from characters.engine.play.moves import IllegalMove
from characters.engine.record import Record
from characters.engine.state import HP_LOST, REACTIONS_SPENT, State
from characters.engine.worth.branches import branches
from rules.actions import TriggerEffect
from rules.book import Creature, Rulebook
from rules.effects import Suffer

CHARACTER, ENEMY = "character", "enemy"
NEXT_ROUND, NEXT_TURN = NextRound(vanguard=(CHARACTER,)), NextTurn()

_ENDLESS_HP = 10_000
_FORGOTTEN = (
    *("injury:", "felt:", "treated:", "offer:"),
    *(REACTIONS_SPENT, counters.MISSED, counters.POINTS, counters.AP_OWED),
    *(counters.STABLE, counters.DEAD),
)
_BLEEDING = counters.counter("condition", BLEEDING)
# Of these it matters only whether there is any.
_FLAGS = (HP_LOST, _BLEEDING)

_Counters = frozenset[tuple[str, int]]


class Position(NamedTuple):
    """A position is both sides' counters, with the character's spent Reactions apart."""

    own: _Counters
    enemy: _Counters
    reactions_spent: int

    def has(self, name: str) -> bool:
        return any(name == held for side in (self.own, self.enemy) for held, _ in side)


class Expectation(NamedTuple):
    """An expectation is the mean damage of something, and the chance of each position after it."""

    damage: float
    positions: dict[Position, float]


@dataclass
class Effort:
    """Effort counts the commands played. Searches stop by it, so that their answers repeat."""

    commands: int = 0


class Duel:
    """A duel counts the damage to its `victim`, and never plays the same thing twice.

    A `rough` one starts with the victim Bleeding, and has fewer faces on the enemy's turn.
    """

    def __init__(
        self, record: Record, enemy: Creature, victim: str, effort: Effort, *, rough: bool = False
    ) -> None:
        book, negative = record.build.book, record.build.switches.negative_defense
        endless = replace(enemy, hp=_ENDLESS_HP)
        both = (
            Combatant.of_character(record, CHARACTER),
            Combatant.of_creature(book, endless, ENEMY, negative_defense=negative),
        )
        self._victim, self.effort, self._injury = victim, effort, _harmless_injury(book)
        self._has_few_faces = rough and victim == CHARACTER
        combat = replace(Combat.of(book, both), landing="at-once", learns=False)
        for command in Begin(), NEXT_ROUND:
            combat = play(combat, command, lambda: 100).settled
        self._own_turn = combat
        self._enemy_turn = play(combat, NEXT_TURN, lambda: 100).settled
        self.start = _position_of(combat)
        if rough and victim == ENEMY:
            self.start = self.start._replace(enemy=self.start.enemy | {(f, 1) for f in _FLAGS})
        elif rough:
            self.start = self.start._replace(own=self.start.own | {(_BLEEDING, 1)})
        self.opening = self._combat_at(self.start, combat)
        self._known: dict[tuple[Position, Command], Expectation | None] = {}
        self._shared: dict[tuple[object, ...], tuple[int, Expectation]] = {}

    def expect(self, position: Position, command: Command) -> Expectation | None:
        """Return what a command is expected to do, or None if it cannot be played there."""
        if (key := (position, command)) not in self._known:
            self._known[key] = self._shared_or_played(position, command)
        return self._known[key]

    def then(
        self, so_far: Expectation, choices: Callable[[Position], Iterable[Command]]
    ) -> Expectation:
        """Go on from each position with the first of its choices that can be played, if any."""
        damage = so_far.damage
        positions: dict[Position, float] = defaultdict(float)
        for position, chance in so_far.positions.items():
            playable = filter(None, (self.expect(position, each) for each in choices(position)))
            expected = next(playable, None) or Expectation(0, {position: 1})
            damage += chance * expected.damage
            for following, share in expected.positions.items():
                positions[following] += chance * share
        return Expectation(damage, positions)

    def _shared_or_played(self, position: Position, command: Command) -> Expectation | None:
        """How many Reactions are left changes nothing, while they suffice and none comes back."""
        spent = position.reactions_spent
        key = position.own, position.enemy, command, isinstance(command, Aimed) or bool(spent)
        if key in self._shared:
            spent_then, expected = self._shared[key]
            moved = {
                Position(after.own, after.enemy, after.reactions_spent + spent - spent_then): chance
                for after, chance in expected.positions.items()
            }
            pool = self.opening[CHARACTER].profile.vitals.reactions.value
            if all(after.reactions_spent <= pool for after in moved):
                return Expectation(expected.damage, moved)
        played = self._played(position, command)
        if played and all(after.reactions_spent >= spent for after in played.positions):
            self._shared.setdefault(key, (spent, played))
        return played

    def _played(self, position: Position, command: Command) -> Expectation | None:
        is_enemys = self._victim == CHARACTER and command == NEXT_ROUND
        is_enemys |= getattr(command, "who", "") == ENEMY
        combat = self._combat_at(position, self._enemy_turn if is_enemys else self._own_turn)
        lost = combat[self._victim].count(HP_LOST)

        def play_with(d100: LoadedD100) -> tuple[int, Position]:
            self.effort.commands += 1
            after = play(combat, command, d100).settled
            return max(after[self._victim].count(HP_LOST) - lost, 0), _position_of(after)

        try:
            found = branches(play_with, self._injury, rough=self._has_few_faces)
        except IllegalMove:
            return None
        positions: dict[Position, float] = defaultdict(float)
        for branch in found:
            positions[branch.after] += branch.chance
        return Expectation(sum(branch.chance * branch.damage for branch in found), positions)

    def _combat_at(self, position: Position, combat: Combat) -> Combat:
        own = dict(position.own) | {REACTIONS_SPENT: position.reactions_spent, HP_LOST: 1}
        states = {CHARACTER: State(own), ENEMY: State(dict(position.enemy))}
        return replace(combat, combatants={k: combat[k].with_state(s) for k, s in states.items()})


def _position_of(combat: Combat) -> Position:
    own, enemy = combat[CHARACTER].state, combat[ENEMY].state
    return Position(_remembered(own, HP_LOST), _remembered(enemy), own[REACTIONS_SPENT])


def _remembered(state: State, *dropped: str) -> _Counters:
    return frozenset(
        (name, 1 if name in _FLAGS else value)
        for name, value in state.counters.items()
        if value and not name.startswith(_FORGOTTEN) and name not in dropped
    )


def _harmless_injury(book: Rulebook) -> int:
    """Injuries are left out, so their roll shows one that does nothing at once."""
    injuries = (injury for injury in book.injuries.values() if not injury.retired)
    quiet = (
        i for i in injuries if not any(isinstance(e, TriggerEffect | Suffer) for e in i.effects)
    )
    return next((injury.first_roll for injury in quiet), 1)
