"""This module finds the creatures for which a character's player acts."""

from dataclasses import dataclass
from functools import cached_property

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import TURNS, Combat
from characters.engine.table.scene import Enemy, Scene
from characters.engine.turn.menu import ActionTile, Menu

# How many of its actions stand on the Play tab. The rest are a tap away.
_MOST_SHOWN = 2


@dataclass(frozen=True)
class Companion:
    """A companion is a creature on the party's side, as a player sees it."""

    combat: Combat
    who: Combatant

    @cached_property
    def menu(self) -> Menu:
        return Menu(self.combat, self.who.id)

    @property
    def tiles(self) -> list[ActionTile]:
        return self.menu.leading[:_MOST_SHOWN]

    @property
    def acts_in(self) -> str:
        """Return the name of its turn, or "" if it is in no fight."""
        turn = self.combat.is_fighting(self.who.id) and self.combat.turn_of(self.who.id)
        return TURNS[turn] if turn else ""

    @property
    def is_its_turn(self) -> bool:
        return self.acts_in == TURNS[self.combat.turn]


def companions_in(combat: Combat) -> list[Companion]:
    party = (who for who in combat.combatants.values() if who.side == "party")
    return [Companion(combat, who) for who in party if not who.is_character]


def companion_ids(scene: Scene, master: str) -> list[int]:
    """Return the ids of a character's companions, but for any that the GM keeps secret."""
    return [each.id for each in scene.all(Enemy) if each.master == master and not each.secret]
