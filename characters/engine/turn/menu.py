"""This module lists all that a character can do as tiles, with what is used most first."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from characters.engine.combat.basics import ATTACK
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.costs import Cost, cost_of_notes
from characters.engine.combat.options import ActionOption, options
from characters.engine.state import HP_LOST
from characters.engine.turn.keys import WAIT, key_of
from characters.engine.turn.summaries import aim_of, summary_of

# How many tiles the Play tab opens with.
_LEAST_SHOWN, _MOST_SHOWN = 4, 12
# No fact tells apart two amounts of HP above this, but by their share of the maximum.
_LOW_HP = 10
_COMMON = ("use:move", "use:help", "use:prepare", "use:medicine")
_HEADINGS = {
    "spell": "Spells",
    "attack": "Attacks",
    "talent": "Talents",
    "item": "Items",
    "ailment": "Against what ails you",
    "basic": "Basic actions",
    "ritual": "Rituals",
}


def out_of_turn(combat: Combat, who: str, cost: Cost) -> str:
    """Return a warning if this spends AP in another's turn. It stops nobody, since GMs forget."""
    is_due = cost.ap > 0 and combat.is_out_of_turn(who)
    return f"It is not {combat[who].name}'s turn. This can be done anyway." if is_due else ""


class ActionTile(NamedTuple):
    """An action tile is one thing that can be done, as a page shows it."""

    key: str
    name: str
    cost: str
    # In percent. It is None if nothing is rolled.
    chance: int | None
    edge: str
    note: str
    obstacle: str
    # It has no target, no roll and no obstacle, so there is nothing to ask first.
    is_instant: bool


@dataclass(frozen=True)
class Menu:
    """A menu is a character's options, grouped and ordered for their player."""

    combat: Combat
    who: str

    @property
    def inputs(self) -> str:
        """Return all that the tiles depend on but the rules, so that a page can keep them.

        Of HP it has only what an option can tell apart, so most taps on HP leave it as it was.
        """
        combat, features = self.combat, self.combat[self.who].profile.features.values()
        costs = (power.activity.hp for feature in features for power in feature.powers)
        dearest = max(costs, default=0) + sum(cost_of_notes(f.choices).hp for f in features)
        everyone = [_inputs(each, max(dearest, _LOW_HP)) for each in combat.combatants.values()]
        return ascii((combat.moment, combat.places, combat.solo, everyone))

    @cached_property
    def groups(self) -> dict[str, list[ActionTile]]:
        """Return the tiles under each heading that has any."""
        found = ((heading, self._tiles(group)) for group, heading in _HEADINGS.items())
        return {heading: tiles for heading, tiles in found if tiles}

    @cached_property
    def leading(self) -> list[ActionTile]:
        """Return the spells, the best attacks and the talents, as far as there is room."""
        spells, attacks = self._tiles("spell"), self._tiles("attack")
        plain = [tile for tile in attacks if tile.key.startswith("attack:")]
        talents = [tile for tile in attacks if tile not in plain] + self._tiles("talent")
        spells = spells[: _MOST_SHOWN - 1]
        best = max(1 if spells else 2, _LEAST_SHOWN - len(spells) - len(talents))
        # Two stand in a row, so an odd number leaves room for one more attack.
        count = len(spells) + best + len(talents)
        best += count % 2 if count < _MOST_SHOWN else 0
        return (spells + plain[:best] + talents)[:_MOST_SHOWN]

    @property
    def basics(self) -> list[ActionTile]:
        """Return what would end an ailment and, in a fight, the commonest basic actions."""
        basics = self._tiles("basic")
        is_prone = "prone" in self.combat[self.who].profile.conditions
        wanted = ("use:stand-up",) * is_prone + _COMMON if self.combat.round else ()
        common = [tile for key in wanted for tile in basics if tile.key == key]
        waiting = [tile for tile in basics if tile.key == WAIT and not tile.obstacle]
        return self._tiles("ailment") + common + waiting

    @property
    def passive(self) -> list[tuple[str, str]]:
        """Return the name and text of each narrative talent that needs no action."""
        me = self.combat[self.who]
        talents = (owned.talent for owned in me.record.build.talents.values()) if me.record else ()
        idle = (t for t in talents if t.is_narrative and not me.profile.features[t.slug].powers)
        return [(talent.name, talent.text) for talent in idle]

    @cached_property
    def _options(self) -> list[ActionOption]:
        return options(self.combat, self.who)

    def _tiles(self, group: str) -> list[ActionTile]:
        found = [option for option in self._options if option.group == group]
        if group == "attack":
            found.sort(key=_strength, reverse=True)
        elif group == "talent":
            found.sort(
                key=lambda option: bool(option.declaration and not option.declaration.activity.then)
            )
        return [self._tile(option) for option in found]

    def _tile(self, option: ActionOption) -> ActionTile:
        declaration, key = option.declaration, key_of(option)
        uses = "" if option.uses_left is None else f", {option.uses_left} left"
        is_simple = not declaration or (declaration.activity.at == "self" and not declaration.rolls)
        return ActionTile(
            key,
            "Wait for Momentum" if key == WAIT else option.name,
            f"{option.cost}{uses}",
            self._chance(option),
            (declaration.attempts[0].check.edge or "") if declaration and declaration.rolls else "",
            self._note(option),
            option.obstacle or out_of_turn(self.combat, self.who, option.cost),
            is_simple and not option.obstacle,
        )

    def _chance(self, option: ActionOption) -> int | None:
        """Once their turn is over, an attack shows the chance that it will have in the next."""
        declaration = option.declaration
        if declaration and declaration.follows_an_attack and self.combat.has_had_turn(self.who):
            first = replace(declaration, command=replace(declaration.command, second=False))
            return first.attempts[0].chance.success
        return option.chance

    def _note(self, option: ActionOption) -> str:
        if not (declaration := option.declaration):
            return option.text
        if declaration.power is ATTACK and (line := declaration.weapon):
            return f"{line.style.name}, {line.damage} + DoS" if line.damage else line.style.name
        if option.group == "basic" or not (
            summary := summary_of(declaration.activity, self.combat.book)
        ):
            return option.text
        aim = aim_of(declaration.activity)
        return f"{summary}, on {aim}" if aim else summary


def _strength(option: ActionOption) -> tuple[bool, float, int]:
    """An attack that lacks only AP keeps its place, so that tiles stay still during a turn."""
    declaration = option.declaration
    assert declaration
    is_possible = not option.obstacle or option.cost.ap > declaration.who.ap
    damage, chance = declaration.weapon and declaration.weapon.damage, option.chance or 0
    # DoS is the tens digit of a roll under the chance, so a likelier hit is also a harder one.
    return is_possible, chance * (damage.value + chance / 20) if damage else 0, chance


def _inputs(who: Combatant, low: int) -> tuple[object, ...]:
    counters = sorted(pair for pair in who.state.counters.items() if pair[0] != HP_LOST)
    record, hp, most = who.record, who.hp, who.max_hp
    body = (len(record.build.entries), record.build.choices) if record else who.creature
    return who.id, who.name, who.side, body, counters, min(hp, low), hp < most, 2 * hp < most
