"""This module plays a fight to its end, again and again, with commands to the table's engine."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from random import Random

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Begin, Command, NextTurn
from characters.engine.combat.playing import Played, play
from characters.engine.play.moves import IllegalMove
from characters.engine.simulation.defending import answers
from characters.engine.simulation.odds import Odds
from characters.engine.simulation.repertoires import repertoire_of
from characters.engine.simulation.tactics import Viewpoint

USUAL_RUNS = 500
MOST_ROUNDS = 30
# Homebrew can give AP for nothing, or have two offers answer each other for ever.
_MOST_ACTIONS_IN_A_TURN = 8
_MOST_ANSWERS_TO_AN_ACTION = 200


def simulate(combat: Combat, runs: int = USUAL_RUNS, seed: int = 0, first: int = 0) -> Odds:
    """Play the runs numbered from `first`. Each has its own dice, so batches add up to the whole.

    Raise IllegalMove if a side has nobody standing.
    """
    start = opening(combat)
    return sum((Run(start, seed, n).play_out() for n in range(first, first + runs)), Odds())


def opening(combat: Combat) -> Combat:
    """Return the fight with secrets revealed, the absent and dead gone, and all hits waiting."""
    present = [
        who
        for who in combat.combatants.values()
        if combat.place_of(who.id) != "absent" and not (who.is_character and who.is_dead)
    ]
    standing = {who.side for who in present if not who.is_down}
    if "party" not in standing:
        raise IllegalMove("Nobody in the party is standing, so there is no fight to play out.")
    if "enemies" not in standing:
        raise IllegalMove("No enemy is standing, so there is no fight to play out.")
    revealed = {who.id: replace(who, secret=False) if who.secret else who for who in present}
    return replace(combat, combatants=revealed, landing="nod", solo="", learns=False)


class Run:
    """A run is one playing of a fight, from its `opening`."""

    def __init__(self, combat: Combat, seed: int, number: int) -> None:
        self.combat = combat
        self.log: list[Played] = []
        self._random = Random(f"{seed}:{number}")
        self._at_risk = [
            who.id for who in combat.combatants.values() if who.is_character and not who.is_down
        ]
        self._dropped: set[str] = set()
        self._standing = self._sides_standing()
        # Those whom a command has touched since they last looked at their offers.
        self._stirred: dict[str, None] = {}

    def play_out(self) -> Odds:
        if not self.combat.round:
            self._try([Begin()])
        first = self.combat.round
        self._answer_all()
        while self._goes_on and self.combat.round < first + MOST_ROUNDS:
            for who in list(self.combat.combatants):
                if self.combat.turn_of(who) == self.combat.turn:
                    self._take_turn(who)
            if self._goes_on:
                self._take(play(self.combat, NextTurn(skips_empty=True), self._d100))
                self._answer_all()
        rounds = min(self.combat.round - first + 1, MOST_ROUNDS)
        drops = [w for w in self._at_risk if w in self._dropped and self.combat[w].side == "party"]
        won = self._standing == {"party"}
        return Odds(
            1, int(won), int(self._goes_on), int(bool(drops)), rounds, rounds**2, Counter(drops)
        )

    @property
    def _goes_on(self) -> bool:
        return len(self._standing) == 2

    def _d100(self) -> int:
        return self._random.randint(1, 100)

    def _take_turn(self, who: str) -> None:
        whim = self._random.random()
        for _ in range(_MOST_ACTIONS_IN_A_TURN):
            if not (self._goes_on and self._try(self._viewpoint(self.combat[who], whim).choices())):
                return
            self._answer_all()

    def _viewpoint(self, who: Combatant, whim: float = 0) -> Viewpoint:
        everyone = self.combat.combatants.values()
        foes = [other for other in everyone if other.side != who.side and not other.is_down]
        if who.side == "party":
            return Viewpoint(self.combat, who, tuple(sorted(foes, key=lambda foe: foe.hp)))
        picked = int(whim * len(foes))
        return Viewpoint(self.combat, who, (*foes[picked:], *foes[:picked]))

    def _answer_all(self) -> None:
        """Settle each hit that waits, and then let all whom that stirred take up their offers."""
        for _ in range(_MOST_ANSWERS_TO_AN_ACTION):
            hits = self.combat.hits.items()
            if hit := next((n for n, blow in hits if blow.landed is None), None):
                self._try(answers(self.combat, hit))
            elif self._stirred:
                self._consider_offers(self._stirred.popitem()[0])
            else:
                return

    def _consider_offers(self, who: str) -> None:
        combatant = self.combat[who]
        repertoire = repertoire_of(combatant.profile)
        if repertoire.when_down if combatant.is_down else repertoire.offers:
            viewpoint = self._viewpoint(combatant)
            if viewpoint.foes:
                self._try(viewpoint.choices() if combatant.is_down else viewpoint.offers())

    def _try(self, commands: Iterable[Command]) -> bool:
        """Play the first of these that the engine allows, and say whether there was one."""
        for command in commands:
            with suppress(IllegalMove):
                self._take(play(self.combat, command, self._d100))
                return True
        return False

    def _take(self, played: Played) -> None:
        before, self.combat = self.combat, played.combat
        self.log.append(played)
        for who, _ in played.moves:
            self._stirred[who] = None
            is_down = self.combat[who].is_down
            if is_down:
                self._dropped.add(who)
            if is_down or who not in before.combatants or before[who].is_down:
                self._standing = self._sides_standing()

    def _sides_standing(self) -> set[str]:
        return {who.side for who in self.combat.combatants.values() if not who.is_down}
