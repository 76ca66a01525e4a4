"""These moves are the GM's word on a character at 0 HP."""

from characters.engine.combat import outcomes
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import ALONE
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Base
from characters.engine.play.moves import IllegalMove, Move
from characters.engine.play.tending import change_switch
from characters.engine.record import Record
from characters.engine.state import DEAD, STABLE
from rules.actions import Revive

_REVIVED = "revived"
# What can be said of a character in each status, and the button that says it.
WORDS = {
    "standing": {},
    "dying": {STABLE: "Stable", DEAD: "Dead"},
    "stable": {DEAD: "Dead"},
    "dead": {_REVIVED: "Bring back to life"},
}


def pronounce(record: Record, word: str) -> Move:
    if word not in WORDS[record.sheet.status]:
        raise IllegalMove(f"Nothing was changed, because they are {record.sheet.status} now.")
    if word != _REVIVED:
        return change_switch(record, word, 1)
    fight = CombatBuilder(Combat.alone(record), Base(), None)
    outcomes.apply(fight, Revive(hp=1), ALONE, "", ALONE)
    return fight.close(ALONE, "change", "Back from death", "1 HP")
