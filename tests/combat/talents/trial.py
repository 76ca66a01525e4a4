"""A talent on trial: one test plays the same fight twice, without it and with it.

A owns the talent, B is an ally, and X and Y are enemies. Expected values are worked from the book.
On a roll of 45 the Hand Axe and a club each deal 6 + 4 DoS, so A deals 8 through a Defense of 2,
and takes 10. The methods that measure something play it on a copy, and leave the fight as it was.
"""

from copy import copy
from dataclasses import replace
from functools import partial
from typing import get_args

import pytest

from characters.engine.entries import Grant
from characters.engine.play.moves import IllegalMove
from characters.engine.play.resting import night_of_rest
from rules.actions import ActionEffect
from rules.book import CreatureAbility, CreatureAttack
from rules.facts import Threat
from tests.combat.arena import Arena, brute, hero

ADV, FLAT, DIS = "advantage", "neither", "disadvantage"
TRIED = set()

# A brute that also has a bow, a Reaction, and a threat of each nature for INS to resist.
FOE = brute(
    reactions=1,
    attacks=(*brute().attacks, CreatureAttack(name="Bow", score=60, damage=6, ranged=True)),
    abilities=tuple(
        CreatureAbility(name=n, effects=(ActionEffect(at="enemy", resisted_by=("ins",), nature=n),))
        for n in get_args(Threat)
    ),
)


def talent(*slugs, without, having):
    """Run a test without and with each talent. It takes a maker of the fight, and the answer."""
    assert without != having
    TRIED.update(slugs)
    cases = [
        pytest.param(partial(Trial, slug, has), expected, id=f"{'with' if has else 'no'}-{slug}")
        for slug in slugs
        for has, expected in ((False, without), (True, having))
    ]
    return pytest.mark.parametrize(("trial", "expected"), cases)


class Trial(Arena):
    """Keywords other than the fight's own describe A, as they do for `hero`."""

    def __init__(
        self, slug="", has=False, /, *others, choice="", x=FOE, b=None, fight=None, **of_a
    ):
        self.slug, self.chosen = slug, [slug] * has
        entries = [*of_a.pop("entries", ()), *[Grant(talent=slug, choice=choice)] * has]
        a = hero(*others, entries=entries, **of_a)
        super().__init__(a=a, b=b or hero(), x=x, y=FOE, **fight or {})

    def call(self, at="", *dice, **more):
        """A uses the talent. Without it, the same command must be refused."""
        if self.chosen:
            self.use("a", self.slug, at, *dice, **more)
        else:
            with pytest.raises(IllegalMove, match="on the sheet"):
                self.use("a", self.slug, at, *dice, **more)

    def give(self, who, *conditions):
        for condition in conditions:
            self.adjust(who, f"condition:{condition}")

    def sleep(self):
        move = night_of_rest(self["a"].record)
        rested = self["a"].with_state(self["a"].state.after(move.differences))
        self.combat = replace(self.combat, combatants=self.combat.combatants | {"a": rested})

    def hp(self, ids):
        return [self[who].hp for who in ids]

    def each_round(self, rounds, measure):
        """Measure in this round and in those that follow."""
        found = [measure()]
        for _ in range(rounds - 1):
            self.round()
            found.append(measure())
        return found

    def after(self, method, /, *args, **more):
        fork = copy(self)
        getattr(fork, method)(*args, **more)
        return fork

    def allows(self, method, /, *args, **more):
        try:
            self.after(method, *args, **more)
        except IllegalMove as refusal:
            if "among its dice" in str(refusal):
                raise
            return False
        return True

    def can_call(self, at="", *dice, **more):
        return self.allows("use", "a", self.slug, at, *dice, **more)

    def dealt(self, who="a", at="x", roll=45, *dice, **more):
        return self[at].hp - self.after("attack", who, at, roll, *dice, **more)[at].hp

    def taken(self, who="a", *dice, damage=10, kind="physical", **more):
        hit = self.after("take", who, *dice, damage=damage, kind=kind, **more)
        return self[who].hp - hit[who].hp

    def throw(self, who):
        """The first die that they threw in the last command."""
        return next(
            m.report.throws[0] for by, m in self.last.moves if by == who and m.report.throws
        )

    def score(self, key, who="a", **more):
        return self.after("roll", who, key, 98, **more).throw(who).target

    def to_hit(self, who="a", at="x", **more):
        return self.after("attack", who, at, 98, **more).throw(who).target

    def on_roll(self, key, who="a", **more):
        return self.edge(who, "roll", who, key, **more)

    def on_attack(self, who="a", at="x", **more):
        return self.edge(who, "attack", who, at, **more)

    def on_reaction(self, reaction="dodge", who="a", **more):
        return self.edge(who, "take", who, damage=1, reaction=reaction, **more)

    def on_reactions(self, who="a"):
        return {self.on_reaction(way, who, anyway=True) for way in ("dodge", "parry", "block")}

    def against(self, threat, who="a"):
        return self.edge(who, "use", "y", threat, who)

    def edge(self, who, method, /, *args, **more):
        """Advantage keeps 21 of both 12 and 21, and disadvantage keeps 12."""
        kept = [self.after(method, *args, die, **more).throw(who).roll for die in (12, 21)]
        return {(21, 21): ADV, (12, 21): FLAT, (12, 12): DIS}[*kept]
