"""This module defines the pieces that a GM puts on the table, and undoes changes to them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, Self, TypeVar

from characters.engine.ailments import BLEEDING
from characters.engine.combat.combatants import Side
from characters.engine.combat.combats import TURNS as TURNS
from characters.engine.combat.combats import Landing
from characters.engine.combat.combats import Turn as Turn
from characters.engine.play.moves import IllegalMove
from characters.engine.play.tally import undoing
from characters.engine.state import HP_LOST, State, counter
from rules.book import Creature, CreatureAbility, CreatureAttack
from rules.names import slug_of
from rules.values import Edge

ClockKind = Literal["objective", "danger", "mission"]
SEGMENTS = (4, 6, 8)
# There is one fight at a time, and it always has this id.
FIGHT = 0
# The name of one of several: "Wolf 2".
NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")
_CUTS = counter("condition", BLEEDING)


@dataclass(frozen=True, kw_only=True)
class Fight:
    """A fight is the piece that says which round and turn it is."""

    piece: Literal["fight"] = "fight"
    id: int = FIGHT
    name: str = ""
    round: int = 1
    turn: Turn = "initiative"
    # The log's last line as this round began, and as the one before it did.
    since: int
    previous: int
    # The ids of the combatants whose turn has begun this round, and of those who sit out.
    begun: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    # It has ended, and its XP is still on offer.
    is_over: bool = False
    # The ids of the characters at the table as it ended. The first release did not record them.
    present: tuple[str, ...] | None = None
    # The log's last line as this turn began, and the turns of this round that have ended.
    turn_since: int = 0
    ended: tuple[Turn, ...] = ()
    landing: Landing = "reaction"
    enemies_react: bool = False

    @property
    def moment(self) -> str:
        return f"{self.round}:{self.turn}"

    @property
    def turn_name(self) -> str:
        return TURNS[self.turn]


@dataclass(frozen=True, kw_only=True)
class StatBlock:
    """A stat block is a creature as the table stores it."""

    id: int = 0
    name: str
    max_hp: int
    defense: int
    # The figures of its first attack, which is a plain one unless `attacks` says more.
    attack: int
    damage: int
    notes: str = ""
    shield: int = 0
    reactions: int = 0
    ip: int = 0
    attributes: Mapping[str, int] = field(default_factory=dict, hash=False)
    attacks: tuple[CreatureAttack, ...] = ()
    abilities: tuple[CreatureAbility, ...] = ()

    @classmethod
    def of(cls, creature: Creature) -> Self:
        first = creature.attacks[0] if creature.attacks else None
        return cls(
            name=creature.name,
            max_hp=creature.hp,
            defense=creature.defense,
            attack=first.score if first else 0,
            damage=first.damage if first else 0,
            notes=creature.text,
            shield=creature.shield,
            reactions=creature.reactions,
            ip=creature.ip,
            attributes=creature.attributes,
            attacks=creature.attacks,
            abilities=creature.abilities,
        )

    @property
    def group(self) -> str:
        """Return its name without the number that tells it from others of its kind."""
        return numbered[1] if (numbered := NUMBERED.fullmatch(self.name)) else self.name

    @property
    def creature(self) -> Creature:
        first, *others = self.attacks or [CreatureAttack(name="Attack", score=0, damage=0)]
        return Creature(
            slug=slug_of(self.group),
            name=self.group,
            text=self.notes,
            hp=self.max_hp,
            defense=self.defense,
            shield=self.shield,
            reactions=self.reactions,
            ip=self.ip,
            attributes=self.attributes,
            attacks=(replace(first, score=self.attack, damage=self.damage), *others),
            abilities=self.abilities,
        )


@dataclass(frozen=True, kw_only=True)
class EnemyTemplate(StatBlock):
    """An enemy template is a stat block that is saved for later fights."""

    piece: Literal["kept"] = "kept"


@dataclass(frozen=True, kw_only=True)
class Enemy(StatBlock):
    """An enemy is a stat block with its state. On the party's side it is a companion."""

    piece: Literal["enemy"] = "enemy"
    hp_lost: int = 0
    # Counted, so that undoing one hit of two leaves it Bleeding.
    cuts: int = 0
    injuries: tuple[str, ...] = ()
    secret: bool = False
    side: Side = "enemies"
    # The id of the character whose player acts for this companion.
    master: str = ""
    # All of its state that the three fields above do not hold.
    counters: Mapping[str, int] = field(default_factory=dict, hash=False)

    @property
    def state(self) -> State:
        injuries = (counter("injury", slug) for slug in self.injuries)
        others = {n: v for n, v in self.counters.items() if not n.startswith("injury:")}
        held = {name: self.counters.get(name, 1) for name in injuries}
        return State().after({HP_LOST: self.hp_lost, _CUTS: self.cuts, **held, **others})

    def with_state(self, state: State) -> Self:
        injuries = state.about("injury")
        held = {HP_LOST, _CUTS, *(counter("injury", s) for s, n in injuries.items() if n == 1)}
        return replace(
            self,
            hp_lost=state[HP_LOST],
            cuts=state[_CUTS],
            injuries=tuple(sorted(injuries)),
            counters={name: value for name, value in state.counters.items() if name not in held},
        )

    @property
    def hp(self) -> int:
        return max(self.max_hp - self.hp_lost, 0)

    @property
    def is_bleeding(self) -> bool:
        return self.cuts > 0

    @property
    def is_defeated(self) -> bool:
        return self.hp == 0


@dataclass(frozen=True, kw_only=True)
class Clock:
    """A clock tracks progress towards a goal or a threat, in segments."""

    piece: Literal["clock"] = "clock"
    id: int = 0
    name: str
    kind: ClockKind = "objective"
    segments: int
    filled: int = 0
    # A linked clock begins when the one with this id is full.
    after: int | None = None
    secret: bool = False

    @property
    def is_full(self) -> bool:
        return self.filled >= self.segments


@dataclass(frozen=True, kw_only=True)
class RollRequest:
    """A roll request is a check that the GM asks of some characters."""

    piece: Literal["request"] = "request"
    id: int = 0
    # "attribute:str" or "skill:stealth"
    key: str
    who: tuple[str, ...] = ()
    needs: int | None = None
    edge: Edge | None = None
    about: str = ""
    # The ids of the clock that each success fills, and of the one that each failure does.
    clock: int | None = None
    danger: int | None = None


Piece = Fight | EnemyTemplate | Enemy | Clock | RollRequest
Some = TypeVar("Some", bound=Piece)
# By id. None is a piece that is not on the table.
Pieces = Mapping[int, Piece | None]

MOST: dict[type[Piece], tuple[int, str]] = {
    Enemy: (40, "enemies"),
    EnemyTemplate: (200, "enemy templates"),
    Clock: (40, "clocks"),
    RollRequest: (10, "requests for a roll"),
}
# These are undone by their difference, so that later changes to them still count.
_STATE = ("hp_lost", "cuts", "injuries", "counters")
_TEMPLATE_GONE = (
    "That template is no longer on the table. "
    "If it has moved to the bestiary, change or retire it under Homebrew."
)
_CHANGED_SINCE = "That has changed again since. Undo the later change first, or set it by hand."


@dataclass(frozen=True)
class Scene:
    """A scene is all the pieces on one party's table."""

    pieces: tuple[Piece, ...] = ()
    # The highest id so far. None is used twice, so an old tab never reaches another piece.
    made: int = FIGHT

    @property
    def fight(self) -> Fight | None:
        """Return the fight, unless it has ended."""
        return next((fight for fight in self.all(Fight) if not fight.is_over), None)

    @property
    def ended(self) -> Fight | None:
        return next((fight for fight in self.all(Fight) if fight.is_over), None)

    def all(self, kind: type[Some]) -> list[Some]:
        return [piece for piece in self.pieces if isinstance(piece, kind)]

    def get(self, piece_id: int | None) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == piece_id), None)

    def find(self, kind: type[Some], piece_id: int) -> Some:
        if not isinstance(piece := self.get(piece_id), kind):
            raise IllegalMove("That is no longer on the table.")
        return piece

    def hides(self, enemy: Enemy) -> bool:
        """Players see enemies only in a fight, so that the GM can set them out beforehand."""
        return enemy.secret or (enemy.side == "enemies" and not self.fight)

    def numbered(self, new: Iterable[Piece]) -> Pieces:
        return {n: replace(piece, id=n) for n, piece in enumerate(new, self.made + 1)}

    def after(self, changed: Pieces) -> "Scene":
        pieces = {piece.id: piece for piece in self.pieces} | dict(changed)
        present = tuple(piece for _, piece in sorted(pieces.items()) if piece)
        scene = Scene(present, max([self.made, *changed]))
        scene._check()
        return scene

    def undoing(self, before: Pieces, after: Pieces) -> "Scene":
        """Take one change back, and leave those that came later."""
        gone = {n for n in after if isinstance(after[n], EnemyTemplate) and not self.get(n)}
        if gone and gone == after.keys():
            raise IllegalMove(_TEMPLATE_GONE)
        left = (n for n in after if n not in gone)
        return self.after({n: _undone(self.get(n), before[n], after[n]) for n in left})

    def _check(self) -> None:
        for kind, (most, called) in MOST.items():
            if len(self.all(kind)) > most:
                raise IllegalMove(f"A party has room for {most} {called}. Remove some first.")
        links = {clock.id: clock.after for clock in self.all(Clock)}
        for first in links:
            link = links[first]
            for _ in links:
                if link == first:
                    raise IllegalMove("Those clocks would wait for each other for ever.")
                link = links.get(link) if link else None


def _undone(now: Piece | None, before: Piece | None, after: Piece | None) -> Piece | None:
    if now == after:
        return before
    if not now:
        raise IllegalMove("That is no longer on the table. Undo its removal first.")
    if not before or not after or isinstance(now, Fight):
        raise IllegalMove(_CHANGED_SINCE)
    back: dict[str, Any] = {}
    for name in (each.name for each in fields(now) if each.name not in _STATE):
        was, became, current = (getattr(piece, name) for piece in (before, after, now))
        if name == "filled":
            back[name] = max(current - became + was, 0)
        elif was != became and current not in (was, became):
            raise IllegalMove(_CHANGED_SINCE)
        elif was != became:
            back[name] = was
    if isinstance(now, Clock):
        back["filled"] = min(back["filled"], back.get("segments", now.segments))
    if isinstance(now, Enemy) and isinstance(before, Enemy) and isinstance(after, Enemy):
        now = now.with_state(
            now.state.after(undoing(now.state, before.state.change_to(after.state)))
        )
    return replace(now, **back)


# These names were released, and programs may use them.
Figures = StatBlock
Kept = EnemyTemplate
