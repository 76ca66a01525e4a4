"""A profile is all that play reads of a character or a creature, but for its pools."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from characters.engine.attacks import Attack
from characters.engine.combat.basics import BASICS
from characters.engine.combat.features import Feature, Power
from characters.engine.combat.rollables import Rollable, reactions, rollables
from characters.engine.defenses import ActiveDefense, Defense
from characters.engine.influences import Influences
from characters.engine.lines import AttributeLine, SkillLine
from characters.engine.possessions import Possession
from characters.engine.state import counter
from characters.engine.vitals import Vitals
from rules.actions import TriggerEffect
from rules.book import Condition, Ritual, Spell
from rules.effects import Prevent, Suffer, SuspendTalents
from rules.names import slug_of


@dataclass(frozen=True, eq=False, kw_only=True)
class Profile:
    """A profile holds a combatant's numbers and features under one set of ailments and gear.

    It serves many states, so only the maximums in its `vitals` can be read.
    """

    attributes: Mapping[str, AttributeLine]
    trainable: Mapping[str, SkillLine]
    vitals: Vitals
    defense: Defense
    attacks: Sequence[Attack]
    active_defenses: Sequence[ActiveDefense]
    influences: Influences
    own_features: Sequence[Feature]
    # The keys of the features whose lasting effects are on their owner.
    in_effect: frozenset[str]
    spells: Sequence[Spell] = ()
    rituals: Sequence[Ritual] = ()
    gear: Sequence[Possession] = ()

    @cached_property
    def features(self) -> dict[str, Feature]:
        suffered = [
            Feature(
                a.rule.slug,
                a.rule.name,
                a.rule.text,
                "ailment",
                tuple(dict.fromkeys(a.effects)),
                counter=counter(a.kind, a.rule.slug),
            )
            for a in self.influences.ailments
        ]
        found: dict[str, Feature] = {}
        for feature in (*self.own_features, *suffered, *BASICS):
            found.setdefault(feature.key, feature)
        return found

    @cached_property
    def powers(self) -> dict[str, Power]:
        found: dict[str, Power] = {}
        for feature in self.features.values():
            lasting = feature.powers_in(feature.lasting) if feature.key in self.in_effect else ()
            for power in feature.powers + lasting:
                # One that is never chosen must not hide the one that is.
                key = f"{power.key}:{len(found)}" if power.is_automatic else power.key
                found.setdefault(key, power)
        return found

    @cached_property
    def triggers(self) -> dict[str, list[Power]]:
        """Return the powers that are triggers, by moment."""
        found: dict[str, list[Power]] = {}
        for power in self.powers.values():
            for moment in (
                power.activity.moments if isinstance(power.activity, TriggerEffect) else ()
            ):
                found.setdefault(moment, []).append(power)
        return found

    @cached_property
    def rollables(self) -> dict[str, Rollable]:
        return rollables(self)

    @cached_property
    def reactions(self) -> dict[str, ActiveDefense]:
        return reactions(self)

    @cached_property
    def conditions(self) -> frozenset[str]:
        """Return their slugs, with those that another brings along."""
        ailments = self.influences.ailments
        return frozenset(a.rule.slug for a in ailments if isinstance(a.rule, Condition))

    @cached_property
    def prevented(self) -> dict[str, str]:
        return {i.effect.what: i.source for i in self.influences.of_kind(Prevent)}

    @cached_property
    def suffering(self) -> dict[str, str]:
        """Return the name of the first cause of each thing that is suffered."""
        return {i.effect.what: i.source for i in reversed(self.influences.of_kind(Suffer))}

    @cached_property
    def suspending(self) -> Feature | None:
        """Return the feature that stops all other talents, if one does."""
        keys = (i.key for i in self.influences.of_kind(SuspendTalents))
        return self.features.get(next(keys, ""))

    def feature(self, name: str) -> Feature | None:
        """Find one by its key, by its name, or by the book's item that it counts as."""
        if name in self.features:
            return self.features[name]
        slug = slug_of(name)
        like = (self.features.get(p.id) for p in self.gear if p.item.slug == slug)
        named = (f for f in self.features.values() if slug in (f.key, slug_of(f.name)))
        return next(named, None) or next(like, None)

    def power(self, name: str) -> Power | None:
        """Find a power that can be chosen: by its key, or else as the first of its feature."""
        if name in self.powers:
            return self.powers[name]
        feature = self.feature(name)
        chosen = (p for p in self.powers.values() if p.feature is feature and not p.is_automatic)
        return next(chosen, None)

    def weapons(self, name: str) -> list[Attack]:
        """Return the attack of this id, or those with the weapon of this key, slug or name."""
        exact = [attack for attack in self.attacks if name in (attack.id, attack.weapon_key)]
        return exact or [
            attack
            for attack in self.attacks
            if slug_of(name) in (attack.weapon.slug, slug_of(attack.weapon.name))
        ]
