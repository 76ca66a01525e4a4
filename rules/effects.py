"""Effects are the vocabulary in which a rule says what it does.

The engine knows these words and no rule by name, so homebrew can do all that the book does.
Those that do something in play are in `rules.actions`, and what they can ask is in `rules.facts`.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import Discriminator

from rules.actions import ActionEffect, TriggerEffect
from rules.facts import DamageKind
from rules.values import Amount as Amount
from rules.values import CostAmount, Percent, Targets
from rules.values import Edge as Edge
from rules.values import Label as Label
from rules.values import Slug as Slug
from rules.values import Slugs as Slugs
from rules.values import Strict as Strict
from rules.values import Text as Text

# What an effect bears on: one of these, or "attribute:str" (the score, and so its skills),
# "check:str" (checks on the attribute itself) or "skill:stealth" (a skill or a style).
TARGETS = {
    "hp": "HP",
    "ip": "IP",
    "reactions": "Reactions",
    "speed": "Speed",
    "initiative": "Initiative",
    "defense": "Defense",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "attack": "Attacks",
    "damage": "Damage",
    "critical-damage": "Critical damage",
    "casting": "Casting",
    "checks": "All attribute checks",
    "skills": "All skill and style checks",
}

Ability = Literal["spells", "rituals", "dodge", "parry", "block"]
# The party is the owner and their allies, and attackers are those who attack the owner.
Whom = Literal["self", "party", "allies", "adjacent", "enemies", "attackers"]


@dataclass(frozen=True, kw_only=True)
class Add(Strict):
    """This effect changes a number on the sheet.

    A weapon's own effects on attacks and damage are for that weapon alone. Other rules narrow
    theirs with `weapons`: item slugs, or "chosen" for the weapon named with the talent.
    """

    do: Literal["add"] = "add"
    targets: Targets
    amount: Amount
    weapons: Slugs = ()
    unless: Literal["heavy-armor"] | None = None


@dataclass(frozen=True, kw_only=True)
class Note(Strict):
    """This effect puts a conditional bonus beside a number, never in it.

    The fields after `text` are what it does in play. It applies when the player says so, unless a
    fact in `when` is known not to hold. An automatic one applies by itself where all are known to.
    """

    do: Literal["note"] = "note"
    targets: Targets
    text: Annotated[str, Len(1, 200)]
    edge: Edge | None = None
    amount: Amount = 0
    # Add the highest tens digit among these attributes.
    tens_of: Slugs = ()
    # Take this share of the damage dealt or, on "defense", of the damage taken.
    percent: Percent = 100
    dos_twice: bool = False
    # For "armor" and "shield", `amount` is the Defense that is ignored.
    ignores: Literal["half-cover", "darkness", "armor", "shield", "no-shield"] | None = None
    # On "defense", its amount comes off even the damage that skips Defense.
    absorbs: bool = False
    when: Slugs = ()
    automatic: bool = False
    # For anyone but its owner, it is an aura.
    whom: Whom = "self"
    costs_ap: Annotated[int, Interval(ge=0, le=2)] = 0
    costs_points: CostAmount = 0
    costs_hp: CostAmount = 0
    costs_ip: CostAmount = 0
    # Below 0, it pays for the Reaction that a Dodge, Parry or Block would spend.
    costs_reactions: Annotated[int, Interval(ge=-1, le=10)] = 0
    # It applies by itself to the next roll or damage that it bears on, and to no later one.
    next_check: bool = False
    # Paid for ahead of a roll, it is lost when its owner's turn ends.
    this_turn: bool = False

    @property
    def is_reminder(self) -> bool:
        """Return whether it is only words."""
        return self == Note(targets=self.targets, text=self.text)


@dataclass(frozen=True, kw_only=True)
class Sway(Strict):
    """This effect gives advantage or disadvantage on every such roll."""

    do: Literal["sway"] = "sway"
    targets: Targets
    edge: Edge
    # On initiative, the owner's companions have it too.
    shared: bool = False

    @property
    def is_lent(self) -> bool:
        return self.shared and "initiative" in self.targets


@dataclass(frozen=True, kw_only=True)
class Scale(Strict):
    """This effect takes a percentage of Speed, of ranges, or of the penalties laid on enemies."""

    do: Literal["scale"] = "scale"
    what: Literal["speed", "range", "penalties"]
    percent: Percent


@dataclass(frozen=True, kw_only=True)
class UseAttribute(Strict):
    """This effect rolls on another attribute where that is the better one."""

    do: Literal["use-attribute"] = "use-attribute"
    what: Literal["initiative", "parry", "tool-attack"]
    attribute: Slug


@dataclass(frozen=True, kw_only=True)
class LiftLowestSkills(Strict):
    """This effect lifts all the lowest skills to the next distinct value."""

    do: Literal["lift-lowest-skills"] = "lift-lowest-skills"


@dataclass(frozen=True, kw_only=True)
class Grant(Strict):
    """This effect opens an ability that not everyone has."""

    do: Literal["grant"] = "grant"
    ability: Ability


@dataclass(frozen=True, kw_only=True)
class GiveAttack(Strict):
    """This effect adds an attack. With "shield", its damage is the Defense of the shield held."""

    do: Literal["give-attack"] = "give-attack"
    name: Label
    style: Slug
    damage: Amount | Literal["shield"]
    text: Annotated[str, MaxLen(200)] = ""
    when: Slugs = ()


@dataclass(frozen=True, kw_only=True)
class QuickDraw(Strict):
    """This effect lets weapons of some styles be drawn or sheathed with the Zero Cost Action."""

    do: Literal["quick-draw"] = "quick-draw"
    styles: Targets


@dataclass(frozen=True, kw_only=True)
class SuspendTalents(Strict):
    """This effect stops its owner's other talents from doing anything in play."""

    do: Literal["suspend-talents"] = "suspend-talents"


@dataclass(frozen=True, kw_only=True)
class Underlay(Strict):
    """This effect lets armor be worn under another, adding `amount` up to a total of `limit`."""

    do: Literal["underlay"] = "underlay"
    amount: Amount
    limit: Amount


@dataclass(frozen=True, kw_only=True)
class IgnoreExhaustion(Strict):
    """This effect cancels the first levels of Exhaustion. Several of these add up."""

    do: Literal["ignore-exhaustion"] = "ignore-exhaustion"
    levels: Annotated[int, Interval(ge=1, le=3)]


@dataclass(frozen=True, kw_only=True)
class Prevent(Strict):
    """This effect takes away something that everyone has."""

    do: Literal["prevent"] = "prevent"
    what: Literal["actions", "reactions", "casting", "rest-hp", "rest-exhaustion"]


@dataclass(frozen=True, kw_only=True)
class Worsen(Strict):
    """This effect adds to a number only while the character also has a condition."""

    do: Literal["worsen"] = "worsen"
    condition: Slug
    targets: Targets
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class Inflict(Strict):
    """This effect brings another condition along, for as long as its rule applies."""

    do: Literal["inflict"] = "inflict"
    condition: Slug


@dataclass(frozen=True, kw_only=True)
class Cure(Strict):
    """This effect ends a condition when its item is used."""

    do: Literal["cure"] = "cure"
    condition: Slug


@dataclass(frozen=True, kw_only=True)
class Provide(Strict):
    """This effect makes one unit of its item a day's food, a night's lodging or an antiseptic."""

    do: Literal["provide"] = "provide"
    what: Literal["food", "lodging", "antiseptic"]


@dataclass(frozen=True, kw_only=True)
class CuredBy(Strict):
    """This effect names a treatment that ends its injury or disease."""

    do: Literal["cured-by"] = "cured-by"
    treatment: Literal["medicine", "surgery", "amputation"]
    # The slug of an injury that the treatment itself causes.
    leaves: Slug = ""


@dataclass(frozen=True, kw_only=True)
class Suffer(Strict):
    """This effect makes its owner fail checks, be easier to hit or hurt, fall or die."""

    do: Literal["suffer"] = "suffer"
    what: Literal["failure", "attackers-advantage", "critical-hits", "zero-hp", "death"]


@dataclass(frozen=True, kw_only=True)
class Drain(Strict):
    """This effect deals damage as each of its owner's turns begins."""

    do: Literal["drain"] = "drain"
    amount: CostAmount
    kind: DamageKind = "physical"


@dataclass(frozen=True, kw_only=True)
class GiveReactions(Strict):
    """This effect gives extra Reactions in the first round, or spent ones back in later rounds."""

    do: Literal["give-reactions"] = "give-reactions"
    amount: CostAmount
    when: Literal["first-round", "each-round"]


Effect = Annotated[
    Add
    | Note
    | Sway
    | Scale
    | UseAttribute
    | LiftLowestSkills
    | Grant
    | GiveAttack
    | Underlay
    | IgnoreExhaustion
    | Prevent
    | Worsen
    | Inflict
    | Cure
    | Provide
    | CuredBy
    | Suffer
    | Drain
    | GiveReactions
    | QuickDraw
    | SuspendTalents
    | ActionEffect
    | TriggerEffect,
    Discriminator("do"),
]
