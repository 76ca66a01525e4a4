"""This module gathers every effect that applies to a character now, with its source."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from characters.engine.ailments import Ailment, ailments
from characters.engine.build import Build
from characters.engine.entries import Adjust
from characters.engine.numbers import Part, Remark
from characters.engine.possessions import Possession, definition, once_called
from characters.engine.state import State
from rules.book import Item, Rulebook, Spell, Talent
from rules.effects import (
    Add,
    Effect,
    Grant,
    IgnoreExhaustion,
    LiftLowestSkills,
    Note,
    SuspendTalents,
    Sway,
    Worsen,
)
from rules.names import slug_of

Kind = TypeVar("Kind", bound=Effect, covariant=True)

# The key of a heritage's trait.
TRAIT = "trait"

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
    # The slug of its source, or the id of a possession.
    key: str = ""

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
    """These are all the influences on one combatant, indexed by the numbers that they change."""

    def __init__(self, build: Build, state: State, gear: list[Possession]) -> None:
        own = _unsuspended(build, [*_innate(build), *_carried(gear), *_lasting(build, state)])
        heavy = any(
            p.equipped and p.item.kind == "armor" and p.item.weight == "heavy" for p in gear
        )
        self._gather(build.book, state, own, heavy=heavy)

    @classmethod
    def of_creature(cls, book: Rulebook, state: State, own: list[Influence[Effect]]) -> Self:
        influences = cls.__new__(cls)
        influences._gather(book, state, own, heavy=False)
        return influences

    def _gather(
        self, book: Rulebook, state: State, own: list[Influence[Effect]], *, heavy: bool
    ) -> None:
        ignored = [i.effect.levels for i in own if isinstance(i.effect, IgnoreExhaustion)]
        self.ailments = ailments(book, state, sum(ignored))
        self._all = [
            influence
            for influence in (*own, *_suffered(self.ailments))
            if not (heavy and isinstance(influence.effect, Add) and influence.effect.unless)
        ]
        self._by_target: defaultdict[str, list[Influence[Effect]]] = defaultdict(list)
        # Those that reach others than their owner.
        self.auras: list[Influence[Effect]] = []
        for influence in self._all:
            effect = influence.effect
            whom = effect.whom if isinstance(effect, Note) else "self"
            if whom != "self" or (isinstance(effect, Sway) and effect.is_lent):
                self.auras.append(influence)
            for target in getattr(effect, "targets", ()) if whom in ("self", "party") else ():
                self._by_target[target].append(influence)
        self._by_kind: dict[type, list[Influence[Any]]] = {}
        self._conditions = {ailment.rule.slug for ailment in self.ailments}

    def of_kind(self, kind: type[Kind]) -> list[Influence[Kind]]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [i for i in self._all if isinstance(i.effect, kind)]
        return self._by_kind[kind]

    @property
    def sources(self) -> dict[str, str]:
        """Return the name of each source, by key."""
        return {influence.key: influence.source for influence in self._all}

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
            source, key = influence.source, influence.key
            match influence.effect:
                case Note(text=text, edge=edge, amount=amount) as note:
                    found.append(Remark(source, text, edge, amount, note=note, key=key))
                case Sway(edge=edge):
                    found.append(Remark(source, edge, edge, always=True, key=key))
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
        yield from (Influence(trait.name, effect, key=TRAIT) for effect in trait.effects)
    for owned in build.talents.values():
        talent, chosen = owned.talent, slug_of(owned.choice)
        ids = frozenset(once_called(build, chosen) if chosen else ())
        for effect in talent.effects:
            yield Influence(talent.name, effect, chosen=chosen, chosen_ids=ids, key=talent.slug)
    for mark in build.marks.values():
        if isinstance(mark, Adjust):
            yield Influence("GM's adjustment", Add(targets=(mark.target,), amount=mark.amount))


def _carried(gear: list[Possession]) -> Iterator[Influence[Effect]]:
    for possession in gear:
        item = possession.item
        wielded = possession.id if item.styles else ""
        for effect in item.effects if possession.applies else ():
            yield Influence(item.name, effect, passing=True, wielded=wielded, key=possession.id)


def _lasting(build: Build, state: State) -> Iterator[Influence[Effect]]:
    for slug in state.about("lasting"):
        # An item's effect outlasts the last dose of it.
        if rule := lasting_rule(build, slug):
            yield from (Influence(rule.name, e, passing=True, key=slug) for e in rule.lasting)


def lasting_rule(build: Build, key: str) -> Talent | Item | Spell | None:
    """Return the talent, item, spell or ritual that a "lasting" counter is about."""
    if key in build.talents:
        return build.talents[key].talent
    return definition(build, key) or build.book.spells.get(key) or build.book.rituals.get(key)


def _unsuspended(build: Build, own: list[Influence[Effect]]) -> list[Influence[Effect]]:
    """Where talents are suspended, only what they make of the sheet's numbers is left."""
    if not (causes := {i.key for i in own if isinstance(i.effect, SuspendTalents)}):
        return own
    closed = build.talents.keys() - causes
    return [
        i
        for i in own
        if i.key not in closed or isinstance(i.effect, Add | Grant | LiftLowestSkills)
    ]


def _suffered(found: list[Ailment]) -> Iterator[Influence[Effect]]:
    for ailment in found:
        name, slug = ailment.rule.name, ailment.rule.slug
        yield from (Influence(name, effect, passing=True, key=slug) for effect in ailment.effects)


# These names were released, and programs may use them.
Weapon = WeaponIdentity
