"""A combatant is a character or a creature in play. Every rule of a fight takes either."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from characters.engine import state as counters
from characters.engine.combat.profiles import Profile
from characters.engine.combat.stats import CharacterStats, CreatureStats, Stats, creature_stats
from characters.engine.record import Record
from characters.engine.state import State
from rules.book import Creature, Rulebook

AP_A_TURN = 2
# The id of a character who plays with nobody else.
ALONE = "self"

Side = Literal["party", "enemies"]
Status = Literal["standing", "dying", "stable", "dead", "defeated"]


@dataclass(frozen=True, eq=False)
class Combatant:
    """A combatant is stats and counters, on one side of a fight."""

    id: str
    name: str
    stats: Stats
    state: State = field(default_factory=State)
    side: Side = "party"
    # Players are not told of it, and no aura or area reaches it or comes from it.
    secret: bool = False
    # The id of the character whose player acts for this creature.
    master: str = ""

    @classmethod
    def of_character(cls, record: Record, id: str = ALONE) -> "Combatant":
        return cls(id, record.persona.name, CharacterStats(record), record.state, "party")

    @classmethod
    def of_creature(
        cls,
        book: Rulebook,
        creature: Creature,
        id: str,
        side: Side = "enemies",
        *,
        negative_defense: bool = True,
    ) -> "Combatant":
        stats = creature_stats(book, creature, negative_defense=negative_defense)
        return cls(id, creature.name, stats, side=side)

    def with_state(self, state: State) -> "Combatant":
        return Combatant(self.id, self.name, self.stats, state, self.side, self.secret, self.master)

    @cached_property
    def profile(self) -> Profile:
        return self.stats.profile(self.state)

    @property
    def record(self) -> Record | None:
        """Return a character's record as it stands, or None for a creature."""
        if not isinstance(self.stats, CharacterStats):
            return None
        own = self.stats.record
        return own if own.state is self.state else Record(own.build, self.state, own.persona)

    @property
    def creature(self) -> Creature | None:
        return self.stats.creature if isinstance(self.stats, CreatureStats) else None

    @property
    def is_character(self) -> bool:
        return isinstance(self.stats, CharacterStats)

    @property
    def public_name(self) -> str:
        return "Something unseen" if self.secret else self.name

    @property
    def max_hp(self) -> int:
        return self.profile.vitals.max_hp.value

    @cached_property
    def hp(self) -> int:
        return max(self.max_hp - self.count(counters.HP_LOST), 0)

    @property
    def temporary_hp(self) -> int:
        return self.count(counters.TEMPORARY_HP)

    @property
    def ip(self) -> int:
        return max(self.profile.vitals.max_ip.value - self.count(counters.IP_LOST), 0)

    @property
    def reactions(self) -> int:
        pool = self.profile.vitals.reactions.value - self.state[counters.REACTIONS_SPENT]
        return max(pool, 0) + self.count(counters.OPENING_REACTIONS)

    @property
    def ap(self) -> int:
        return max(AP_A_TURN - self.state[counters.AP_SPENT], 0)

    @property
    def is_down(self) -> bool:
        return self.hp == 0

    @property
    def is_dead(self) -> bool:
        return self.is_down and bool(self.count(counters.DEAD) or "death" in self.profile.suffering)

    @property
    def status(self) -> Status:
        if not self.is_down:
            return "standing"
        if not self.is_character:
            return "defeated"
        return self.state.at_zero_hp(is_killed=self.is_dead)

    def count(self, name: str) -> int:
        return max(self.state[name], 0)


def as_combatant(subject: Record | Combatant) -> Combatant:
    return Combatant.of_character(subject) if isinstance(subject, Record) else subject
