"""A combat is all that a command is played on: the combatants, the round, and the open hits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.features import Feature
from characters.engine.play.moves import Blow, IllegalMove, Objection, Place
from characters.engine.record import Record
from rules.book import Rulebook
from rules.effects import Prevent
from rules.values import Edge

Turn = Literal["initiative", "vanguard", "enemies", "rearguard"]
TURNS: dict[Turn, str] = {
    "initiative": "Initiative",
    "vanguard": "Vanguard",
    "enemies": "Enemies",
    "rearguard": "Rearguard",
}
ACTS_IN: dict[Place, Turn] = {
    "vanguard": "vanguard",
    "rearguard": "rearguard",
    "waiting": "rearguard",
}
# Hits land at once, or wait for a character who can react, or all wait for the GM's nod.
Landing = Literal["at-once", "reaction", "nod"]
# Sources of advantage or disadvantage, by name.
Edges = tuple[tuple[str, Edge], ...]
NOT_AT_TABLE = "That one is not at the table, or no longer is."


class Borne(NamedTuple):
    """This is a feature whose mark and lasting effects its owner has laid on someone else."""

    counter: str
    owner: Combatant
    feature: Feature


@dataclass(frozen=True, eq=False, kw_only=True)
class Combat:
    """A combat is a fight as it stands or, at round 0, a table on which no fight is running."""

    book: Rulebook
    combatants: dict[str, Combatant]
    round: int = 0
    turn: Turn = "initiative"
    places: dict[str, Place] = field(default_factory=dict)
    # Whose turn has begun this round, and which turns have ended, so that none happens twice.
    begun: frozenset[str] = frozenset()
    ended: frozenset[Turn] = frozenset()
    # By id: those that wait, and those that landed in this turn and can still be answered.
    hits: dict[int, Blow] = field(default_factory=dict)
    last_hit: int = 0
    landing: Landing = "reaction"
    enemies_react: bool = False
    # The id of a character who keeps rounds alone, with no GM's fight. Nobody else counts AP.
    solo: str = ""
    # What those who are not among the combatants give to a roll.
    lent: Edges = ()
    # Without this, fumbles teach nothing, and so no sheet is derived again for them.
    learns: bool = True

    @classmethod
    def of(cls, book: Rulebook, combatants: Iterable[Combatant]) -> "Combat":
        return cls(book=book, combatants={each.id: each for each in combatants})

    @classmethod
    def alone(cls, record: Record) -> "Combat":
        """Return a table with nobody but this character, under the id `ALONE`."""
        return cls.of(record.build.book, [Combatant.of_character(record)])

    def __getitem__(self, who: str) -> Combatant:
        if who not in self.combatants:
            raise IllegalMove(NOT_AT_TABLE)
        return self.combatants[who]

    @property
    def moment(self) -> str:
        return f"{self.round}:{self.turn}"

    @property
    def present(self) -> list[Combatant]:
        """Return all who are in the open, and do not sit the fight out."""
        everyone = self.combatants.values()
        return [c for c in everyone if not c.secret and self.places.get(c.id) != "absent"]

    @property
    def fighters(self) -> list[str]:
        """Return the ids of those whose turns are kept."""
        return [self.solo] if self.solo else list(self.combatants)

    def allies_of(self, who: Combatant) -> list[Combatant]:
        return [other for other in self.present if other.side == who.side and other.id != who.id]

    def enemies_of(self, who: Combatant) -> list[Combatant]:
        return [other for other in self.present if other.side != who.side]

    def is_fighting(self, who: str) -> bool:
        return self.round > 0 and self.solo in ("", who)

    def place_of(self, who: str) -> Place:
        return self.places.get(who, "unrolled")

    def turn_of(self, who: str) -> Turn | None:
        """Return the turn in which they act. A creature on the party's side follows it."""
        combatant, place = self[who], self.place_of(who)
        if place == "absent":
            return None
        if combatant.side == "enemies":
            return "enemies"
        return ACTS_IN.get(place, None if combatant.is_character else "rearguard")

    def is_out_of_turn(self, who: str) -> bool:
        """Nobody is before the round's first turn, or while they have no place in it."""
        is_under_way = self.is_fighting(who) and self.turn != "initiative"
        return is_under_way and self.turn_of(who) not in (None, self.turn)

    def has_had_turn(self, who: str) -> bool:
        """Say whether their next turn is in the next round."""
        earlier = list(TURNS)[: list(TURNS).index(self.turn)]
        return self.is_fighting(who) and self.turn_of(who) in earlier

    def borne_by(self, who: Combatant) -> Iterator[Borne]:
        """Yield what others have laid on this one. It is gone with an owner who has left."""
        for name in who.state.counters:
            if name.startswith("borne:"):
                key, _, owner_id = name.removeprefix("borne:").rpartition(":")
                owner = self.combatants.get(owner_id)
                if owner and (feature := owner.profile.features.get(key)):
                    yield Borne(name, owner, feature)

    def incapacities(
        self, who: Combatant, what: str = "actions", verb: str = "act"
    ) -> Iterator[Objection]:
        """Yield what leaves them unable: an effect that prevents it, or 0 HP in a fight."""
        if cause := self.prevents(who, what):
            yield Objection(f"{cause}: unable to {verb}.")
        if who.is_down and self.is_fighting(who.id):
            yield Objection(f"At 0 HP: unable to {verb}.")

    def prevents(self, who: Combatant, what: str) -> str:
        """Return the name of whatever takes this away from the combatant, or ""."""
        laid = (
            borne.feature.name
            for borne in self.borne_by(who)
            for effect in borne.feature.lasting
            if isinstance(effect, Prevent) and effect.what == what
        )
        return who.profile.prevented.get(what) or next(laid, "")
