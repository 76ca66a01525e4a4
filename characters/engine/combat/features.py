"""This module gives talents, items, spells, ailments and abilities the one shape that play uses."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from characters.engine.possessions import Possession
from rules.actions import ActionEffect, ActionOutcomes, Activate, Activity, Relieve, TriggerEffect
from rules.book import Effects, Item, Ritual, Spell, Talent, Trait, Uses
from rules.effects import Cure, Note
from rules.facts import CHOSEN_ATTRIBUTE, DamageKind
from rules.names import slug_of

FeatureKind = Literal[
    "basic", "trait", "talent", "item", "weapon", "spell", "ritual", "ailment", "ability"
]
_COSTS = {
    "1 AP": ActionEffect(ap=1),
    "Action": ActionEffect(ap=1),
    "Reaction": ActionEffect(reactions=1),
}


@dataclass(frozen=True, eq=False)
class Feature:
    """A feature is anything of a combatant's that has effects, under the key that commands use."""

    key: str
    name: str
    text: str
    kind: FeatureKind
    effects: Effects = ()
    lasting: Effects = ()
    uses: Uses | None = None
    # The slug of what was named with a talent.
    choice: str = ""
    is_used_up: bool = False
    damage_kind: DamageKind = "physical"
    # The counter by which an ailment is had.
    counter: str = ""

    @cached_property
    def powers(self) -> tuple["Power", ...]:
        return self.powers_in(self.effects)

    def powers_in(self, effects: Effects) -> tuple["Power", ...]:
        return tuple(Power(self, e) for e in effects if isinstance(e, ActionEffect | TriggerEffect))

    @cached_property
    def choices(self) -> tuple[Note, ...]:
        """Return the notes that its owner chooses for a roll, or can pay for ahead of one."""
        notes = (e for e in self.effects if isinstance(e, Note) and e.whom == "self")
        return tuple(n for n in notes if not (n.automatic or n.next_check or n.is_reminder))

    @cached_property
    def asks_for_attribute(self) -> bool:
        return any(isinstance(e, Note) and CHOSEN_ATTRIBUTE in e.when for e in self.lasting)

    @cached_property
    def ends_with_fight(self) -> bool:
        return any(not start.outlasts_fight for _, start in _activations(self.effects))


@dataclass(frozen=True, eq=False)
class Power:
    """A power is one action or trigger of a feature."""

    feature: Feature
    activity: ActionEffect | TriggerEffect

    @cached_property
    def key(self) -> str:
        """Return "berserk" or, for a named one, "burning:douse"."""
        name = self.activity.name
        return f"{self.feature.key}:{slug_of(name)}" if name else self.feature.key

    @property
    def name(self) -> str:
        name = self.activity.name
        return f"{self.feature.name}: {name}" if name else self.feature.name

    @property
    def is_automatic(self) -> bool:
        return isinstance(self.activity, TriggerEffect) and self.activity.automatic


def of_talent(talent: Talent, choice: str) -> Feature:
    """One that says no more than its cost, or has only lasting effects, is given an action."""
    effects = talent.effects
    is_told = talent.is_narrative and (talent.uses or not talent.is_passive)
    if is_told or (talent.lasting and not _activations(effects)):
        effects += (
            replace(_COSTS.get(talent.cost, ActionEffect()), then=_until_ended(talent.lasting)),
        )
    return Feature(
        talent.slug,
        talent.name,
        talent.text,
        "talent",
        effects,
        talent.lasting,
        talent.uses,
        slug_of(choice),
    )


def of_trait(key: str, trait: Trait, kind: FeatureKind, lasting: Effects = ()) -> Feature:
    effects = trait.effects
    if (trait.uses and not effects) or (lasting and not _activations(effects)):
        effects += (ActionEffect(then=_until_ended(lasting)),)
    return Feature(key, trait.name, trait.text, kind, effects, lasting, trait.uses)


def of_possession(owned: Possession) -> Feature:
    """An item that is used up or lasts can be used for 1 AP, unless it has an action of its own."""
    item, effects = owned.item, owned.item.effects
    has_own = any(isinstance(effect, ActionEffect) and not effect.name for effect in effects)
    if (item.consumable or item.lasting or (item.uses and not effects)) and not has_own:
        effects = (ActionEffect(ap=1, then=outcomes_of_using(item)), *effects)
    return Feature(
        owned.id,
        item.piece,
        item.text,
        "weapon" if item.styles else "item",
        effects,
        item.lasting,
        item.uses,
        is_used_up=item.consumable,
    )


def outcomes_of_using(item: Item) -> ActionOutcomes:
    """Return what using an item does by itself: its lasting effects begin, and its cures work."""
    cures = (Relieve(condition=each.condition) for each in item.effects if isinstance(each, Cure))
    return (*_until_ended(item.lasting), *cures)


def of_spell(spell: Spell) -> Feature:
    kind: FeatureKind = "ritual" if isinstance(spell, Ritual) else "spell"
    return Feature(spell.slug, spell.name, spell.text, kind, (spell.casting,), spell.lasting)


def lasts_on_its_owner(rule: Talent | Item | Spell) -> bool:
    """Say whether the rule has lasting effects, other than those that it lays on others."""
    starts = _activations(rule.effects)
    own = (a.at in ("self", "friend") or start.to == "self" for a, start in starts)
    return bool(rule.lasting) and (not starts or any(own))


def _until_ended(lasting: Effects) -> ActionOutcomes:
    return (Activate(outlasts_fight=True),) if lasting else ()


def _activations(effects: Effects) -> list[tuple[Activity, Activate]]:
    return [
        (effect, outcome)
        for effect in effects
        if isinstance(effect, Activity)
        for outcome in effect.then + effect.otherwise
        if isinstance(outcome, Activate)
    ]
