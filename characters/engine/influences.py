"""This module gathers every effect that applies to a character now, with its source."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from characters.engine.ailments import Ailment, ailments
from characters.engine.build import Build
from characters.engine.entries import Adjust
from characters.engine.numbers import Part, Remark
from characters.engine.possessions import Possession, definition, once_called
from characters.engine.state import State
from rules.effects import Add, Effect, IgnoreExhaustion, Note, Sway, Worsen
from rules.names import slug_of

Kind = TypeVar("Kind", bound=Effect, covariant=True)

_OF_A_WEAPON = ("attack", "damage", "critical-damage")


@dataclass(frozen=True)
class WeaponIdentity:
    """This identifies a weapon to the effects that apply only to some weapons."""

    id: str
    # What a rule may call it: the book item that it counts as, and its own name.
    slugs: tuple[str, ...]


@dataclass(frozen=True)
class Influence(Generic[Kind]):
    """An influence is an effect, with the trait, talent, item or ailment that it comes from."""

    source: str
    effect: Kind
    # A temporary effect, from gear or an ailment, leaves maximum HP and IP alone.
    passing: bool = False
    # The slug of what was named with the talent, and the weapon whose own effect this is.
    chosen: str = ""
    wielded: str = ""
    # The possessions that a chosen weapon of the player's own has become.
    chosen_ids: frozenset[str] = frozenset()

    def is_for(self, weapon: WeaponIdentity | None) -> bool:
        """Whether it bears on this weapon or, given none, on every weapon."""
        if self.wielded:
            return weapon is not None and weapon.id == self.wielded
        if not isinstance(self.effect, Add) or not self.effect.weapons:
            return True
        if weapon and weapon.id in self.chosen_ids and "chosen" in self.effect.weapons:
            return True
        wanted = {self.chosen if slug == "chosen" else slug for slug in self.effect.weapons} - {""}
        return weapon is not None and not wanted.isdisjoint(weapon.slugs)


class Influences:
    """These are all the influences on one character, indexed by the numbers that they change."""

    def __init__(self, build: Build, state: State, gear: list[Possession]) -> None:
        own = [*_innate(build), *_carried(gear), *_lasting(build, state)]
        ignored = [i.effect.levels for i in own if isinstance(i.effect, IgnoreExhaustion)]
        self.ailments = ailments(build.book, state, sum(ignored))
        heavy = any(
            p.equipped and p.item.kind == "armor" and p.item.weight == "heavy" for p in gear
        )
        self._all = [
            influence
            for influence in (*own, *_suffered(self.ailments))
            if not (heavy and isinstance(influence.effect, Add) and influence.effect.unless)
        ]
        self._by_target: defaultdict[str, list[Influence[Effect]]] = defaultdict(list)
        for influence in self._all:
            for target in getattr(influence.effect, "targets", ()):
                self._by_target[target].append(influence)
        self._conditions = {ailment.rule.slug for ailment in self.ailments}

    def of_kind(self, kind: type[Kind]) -> list[Influence[Kind]]:
        return [i for i in self._all if isinstance(i.effect, kind)]  # type: ignore[misc]

    def bear_on(self, *targets: str) -> bool:
        return not self._by_target.keys().isdisjoint(targets)

    def parts(
        self, *targets: str, weapon: WeaponIdentity | None = None, passing: bool = True
    ) -> list[Part]:
        """Return the amounts that are added to these targets."""
        return [
            Part(influence.source, effect.amount)
            for influence in self._on(targets, weapon)
            if (passing or not influence.passing)
            and isinstance(effect := influence.effect, Add | Worsen)
            and (isinstance(effect, Add) or effect.condition in self._conditions)
        ]

    def remarks(self, *targets: str, weapon: WeaponIdentity | None = None) -> tuple[Remark, ...]:
        found = []
        for influence in self._on(targets, weapon):
            match influence.effect:
                case Note(text=text, edge=edge, amount=amount) as note:
                    found.append(Remark(influence.source, text, edge, amount, note=note))
                case Sway(edge=edge):
                    found.append(Remark(influence.source, edge, edge, always=True))
        return tuple(dict.fromkeys(found))

    def _on(
        self, targets: Iterable[str], weapon: WeaponIdentity | None
    ) -> Iterator[Influence[Effect]]:
        for target in targets:
            for influence in self._by_target.get(target, ()):
                if target not in _OF_A_WEAPON or influence.is_for(weapon):
                    yield influence


def _innate(build: Build) -> Iterator[Influence[Effect]]:
    if build.heritage:
        trait = build.heritage.trait
        yield from (Influence(trait.name, effect) for effect in trait.effects)
    for owned in build.talents.values():
        talent, chosen = owned.talent, slug_of(owned.choice)
        ids = frozenset(once_called(build, chosen) if chosen else ())
        for effect in talent.effects:
            yield Influence(talent.name, effect, chosen=chosen, chosen_ids=ids)
    for mark in build.marks.values():
        if isinstance(mark, Adjust):
            yield Influence("GM's adjustment", Add(targets=(mark.target,), amount=mark.amount))


def _carried(gear: list[Possession]) -> Iterator[Influence[Effect]]:
    for possession in gear:
        item = possession.item
        wielded = possession.id if item.styles else ""
        for effect in item.effects if possession.applies else ():
            yield Influence(item.name, effect, passing=True, wielded=wielded)


def _lasting(build: Build, state: State) -> Iterator[Influence[Effect]]:
    for slug in state.about("lasting"):
        # An item's effect outlasts the last dose of it.
        rule = build.talents[slug].talent if slug in build.talents else definition(build, slug)
        if rule:
            yield from (Influence(rule.name, effect, passing=True) for effect in rule.lasting)


def _suffered(found: list[Ailment]) -> Iterator[Influence[Effect]]:
    for ailment in found:
        yield from (Influence(ailment.rule.name, e, passing=True) for e in ailment.effects)


# These names were released, and programs may use them.
Weapon = WeaponIdentity
