"""This module derives the sheet that the page, the PDF and the command line share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from characters.engine.faults import Fault
from characters.engine.numbers import Number, Part
from characters.marrow.engine.choices import Build, split_pick
from characters.marrow.engine.judging import MissingChoice, faults_by_step
from characters.marrow.engine.rules import (
    Level,
    RaisedNumber,
    Reaction,
    Rule,
    Talent,
    WeaponAttribute,
)

# What is lost or spent is counted, not what is left, so a new maximum needs no correction.
COUNTERS = {"hp": "hp-lost", "armor": "armor-lost", "ap": "ap-spent", "luck": "luck-spent"}

PoolKind = Literal["challenge", "attack", "casting"]


@dataclass(frozen=True)
class Gauge:
    """A gauge is HP, armor, AP or Luck: its maximum, and how much of it is lost."""

    slug: str
    most: Number
    lost: int

    @property
    def name(self) -> str:
        return self.most.label

    @property
    def left(self) -> int:
        return max(0, self.most.value - self.lost)

    def within(self, left: int) -> int:
        return max(0, min(left, self.most.value))

    def leaving(self, left: int) -> dict[str, int]:
        """Return the difference to its counter that leaves this much, within its limits."""
        return {COUNTERS[self.slug]: self.most.value - self.within(left) - self.lost}


@dataclass(frozen=True)
class Pool:
    """A pool is the dice and DC of something that a character can roll."""

    kind: PoolKind
    rule: Rule
    dice: Number
    is_skilled: bool
    dc: int
    ap: int = 0
    traits: tuple[WeaponAttribute, ...] = ()
    is_carried: bool = True

    @property
    def one_handed_shift(self) -> int:
        return sum(trait.amount for trait in self.traits if trait.attribute.does == "two-hands")

    @property
    def wounding(self) -> int:
        return sum(trait.amount for trait in self.traits if trait.attribute.does == "wounds")

    @property
    def ignores_armor(self) -> bool:
        return any(trait.attribute.does == "ignores-armor" for trait in self.traits)

    @property
    def stops_reactions(self) -> bool:
        return any(trait.attribute.does == "stops-reactions" for trait in self.traits)


LUCK = Rule(slug="luck", name="Luck", text="Spend it to turn a failed die, or roll what is left.")


@dataclass(frozen=True)
class Sheet:
    """A sheet is all that follows from a character's choices and counters."""

    build: Build
    name: str = ""
    player: str = ""
    story: str = ""
    counters: Mapping[str, int] = field(default_factory=dict)

    @property
    def level(self) -> Level:
        return self.build.rules.levels[self.build.choices.level]

    @property
    def profession(self) -> str:
        return self.build.choices.profession

    @cached_property
    def faults_by_step(self) -> dict[str, list[Fault]]:
        return faults_by_step(self.build, self.name)

    @property
    def faults(self) -> list[Fault]:
        return [fault for faults in self.faults_by_step.values() for fault in faults]

    @property
    def unchosen(self) -> list[tuple[str, Fault]]:
        """These choices are still to be made, each at its step."""
        return [
            (step, fault)
            for step, fault in self._faults_with_steps
            if isinstance(fault, MissingChoice)
        ]

    @property
    def broken(self) -> list[tuple[str, Fault]]:
        """These faults break the rules, each at its step."""
        return [
            (step, fault)
            for step, fault in self._faults_with_steps
            if not isinstance(fault, MissingChoice)
        ]

    @cached_property
    def gauges(self) -> dict[str, Gauge]:
        figures, per_body = self.build.rules.figures, self.build.rules.figures.hp_per_body
        body, speed = self._stat("body"), self._stat("speed")
        hp = Part("from Body", body.amount * per_body)
        most = {
            "hp": Number("HP", (hp, *self._added("hp"))),
            "armor": Number("Armor", (body, speed, *self._talent_dice("armor"))),
            "ap": Number("AP", (Part("to start", figures.action_points), *self._added("ap"))),
            "luck": Number("Luck", (Part("to start", figures.luck), *self._added("luck"))),
        }
        return {
            slug: Gauge(slug, most[slug], self.counters.get(COUNTERS[slug], 0)) for slug in most
        }

    @cached_property
    def stats(self) -> list[Pool]:
        dc = self.build.rules.figures.challenge.unskilled
        return [
            Pool("challenge", stat, Number(stat.name, (self._stat(slug),)), False, dc)
            for slug, stat in self.build.rules.stats.items()
        ]

    @property
    def challenges(self) -> list[Pool]:
        """A challenge rolls a stat, or Luck with a die for each point that is left."""
        dice = Number("Luck", (Part("Luck left", self.gauges["luck"].left),))
        is_skilled = self.build.has("skilled-luck")
        dc = self.build.rules.figures.challenge.of(is_skilled)
        return [*self.stats, Pool("challenge", LUCK, dice, is_skilled, dc)]

    @cached_property
    def attacks(self) -> list[Pool]:
        slugs = dict.fromkeys([*self.build.known("weapons"), *self.build.known("carried")])
        return [self.attack_with(slug) for slug in slugs]

    def attack_with(self, slug: str) -> Pool:
        rules, is_skilled = self.build.rules, slug in self.build.choices.weapons
        weapon = rules.weapons[slug]
        dice = Number(weapon.name, (self._stat(weapon.stat), Part(weapon.name, weapon.dice)))
        dc, is_carried = rules.figures.attack.of(is_skilled), slug in self.build.picks("carried")
        traits = rules.traits_of(weapon)
        return Pool("attack", weapon, dice, is_skilled, dc, weapon.ap, traits, is_carried)

    @cached_property
    def castings(self) -> list[Pool]:
        return [self.casting_of(slug) for slug in self.build.known("incantations")]

    def casting_of(self, slug: str) -> Pool:
        """Return a casting's pool, whose dice are the most that the caster may choose."""
        incantation, talents = self.build.rules.incantations[slug], self._talent_dice("casting")
        dice = Number(incantation.name, (self._stat(incantation.stat), *talents))
        dc = self.build.rules.figures.challenge.of(bool(talents))
        return Pool("casting", incantation, dice, bool(talents), dc, incantation.ap)

    def pool(self, kind: str, slug: str) -> Pool | None:
        pools = (*self.challenges, *self.attacks, *self.castings)
        return next((pool for pool in pools if (pool.kind, pool.rule.slug) == (kind, slug)), None)

    @property
    def traits(self) -> list[Rule]:
        """These are the attributes of its weapons, once each."""
        found = {t.attribute.slug: t.attribute for attack in self.attacks for t in attack.traits}
        return [found[slug] for slug in sorted(found)]

    @property
    def talents(self) -> list[tuple[str, Talent]]:
        """Each talent comes with its name in full, as in "Knowledge: herbs"."""
        build = self.build
        return [
            (build.name_of("talents", pick), build.rules.talents[split_pick(pick)[0]])
            for pick in build.known("talents")
        ]

    @property
    def reactions(self) -> list[Reaction]:
        chosen = self.build.choices.reactions
        return [r for r in self.build.rules.reactions.values() if r.innate or r.slug in chosen]

    @property
    def _faults_with_steps(self) -> list[tuple[str, Fault]]:
        return [(step, fault) for step, faults in self.faults_by_step.items() for fault in faults]

    def _stat(self, slug: str) -> Part:
        return Part(self.build.rules.stats[slug].name, self.build.stat(slug))

    def _added(self, raised: RaisedNumber) -> list[Part]:
        return [Part(a.name, a.adds[raised]) for a in self.build.abilities if raised in a.adds]

    def _talent_dice(self, to: str) -> list[Part]:
        names = dict.fromkeys(talent.name for _, talent in self.talents if talent.adds_to == to)
        return [Part(name, self.build.rules.figures.talent_dice) for name in names]
