"""A fight in the engine alone, in a few words:

    fight = Arena(a=hero("breaker", gear=["great-sword"]), x=brute())
    fight.attack("a", "x", 45, using=["breaker"])
    assert (fight["x"].hp, fight.conditions("x")) == (26, {"bleeding", "prone"})

It opens at the Vanguard's turn of round 1, with every character in the Vanguard. Hits land at once,
and a test gives every die. A hero is the Bjorn of `engine.making`, with no talent that counts.
"""

from dataclasses import replace

from characters.engine.choices import Persona
from characters.engine.combat import commands, options
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.current_values import defense_of, speed_of
from characters.engine.combat.playing import play
from characters.engine.record import Record
from rules.book import Creature, CreatureAttack
from tests.cast import BOOK
from tests.play.table import seated


def hero(*talents, gear=("hand-axe",), **more):
    """STR 70, AGI 65, LOG 60, INS 40, CHA 60 and CON 65: 65 HP, 20 IP, 6 Reactions, no Defense."""
    return seated(*gear, talents=talents, **{"talent": "mountain-born"} | more)


def brute(**changes):
    """40 HP, Defense 2, every attribute 50, and a club that hits on 60 for 6."""
    club = CreatureAttack(name="Club", score=60, damage=6)
    plain = Creature(slug="brute", name="Brute", hp=40, defense=2, attacks=(club,))
    return replace(plain, **changes)


def _combatant(who, what):
    if isinstance(what, Record):
        return Combatant.of_character(replace(what, persona=Persona(name=who.upper())), who)
    return replace(Combatant.of_creature(BOOK, what, who), name=who.upper())


class Arena:
    """Each combatant is named by its id in capitals. `started=False` is a table with no fight."""

    def __init__(self, *, rearguard=(), started=True, landing="at-once", **combatants):
        combat = Combat.of(BOOK, [_combatant(who, what) for who, what in combatants.items()])
        self.combat, self.rearguard = replace(combat, landing=landing), rearguard
        if started:
            self.play(commands.Begin())
            self.round()

    def __getitem__(self, who):
        return self.combat[who]

    def play(self, command):
        self.last = play(self.combat, command)
        self.combat = self.last.combat
        return self.last.report

    def attack(self, who, at, *dice, weapon="", **more):
        return self._play(
            commands.MakeAttack, who=who, with_=weapon, at=_ids(at), dice=dice, **more
        )

    def use(self, who, what, at="", *dice, **more):
        return self._play(commands.UsePower, who=who, with_=what, at=_ids(at), dice=dice, **more)

    def roll(self, who, key, *dice, **more):
        return self._play(commands.Roll, who=who, with_=key, dice=dice, **more)

    def take(self, who, *dice, **more):
        return self._play(commands.TakeHit, who=who, dice=dice, **more)

    def adjust(self, who, what, by=1):
        return self._play(commands.AdjustByHand, who=who, what=what, by=by)

    def turn(self, *dice):
        return self._play(commands.NextTurn, dice=dice)

    def round(self, *dice):
        heroes = (who.id for who in self.combat.combatants.values() if who.is_character)
        return self._play(
            commands.NextRound, vanguard=[h for h in heroes if h not in self.rearguard], dice=dice
        )

    def conditions(self, who):
        return set(self[who].profile.conditions)

    def defense(self, who):
        return defense_of(self.combat, self[who]).value

    def speed(self, who):
        return speed_of(self.combat, self[who])

    def options(self, who):
        """By name."""
        return {option.name: option for option in options.options(self.combat, who)}

    def offers(self, who):
        return [option.name for option in options.offers(self.combat, who)]

    def _play(self, kind, /, **keys):
        return self.play(kind(**{k: tuple(v) if type(v) is list else v for k, v in keys.items()}))


def _ids(at):
    """Several ids are written with spaces between them."""
    return tuple(at.split())
