"""Effects are the vocabulary in which a rule says what it does.

The engine knows these words and no rule by name, so homebrew can do all that the book does.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import Discriminator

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

Slug = Annotated[str, MaxLen(100)]
Slugs = Annotated[tuple[Slug, ...], MaxLen(200)]
Label = Annotated[str, Len(1, 80)]
Text = Annotated[str, MaxLen(2000)]
Targets = Annotated[tuple[Slug, ...], Len(1, 200)]
Amount = Annotated[int, Interval(ge=-100, le=100)]
Cost = Annotated[int, Interval(ge=0, le=100)]
Edge = Literal["advantage", "disadvantage"]
Ability = Literal["spells", "rituals", "dodge", "parry", "block"]


@dataclass(frozen=True, kw_only=True)
class Strict:
    """A subclass of this refuses any key that it does not have."""

    __pydantic_config__ = {"extra": "forbid", "revalidate_instances": "always"}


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

    The fields after `text` are what it does in play, when the player says that it applies.
    """

    do: Literal["note"] = "note"
    targets: Targets
    text: Annotated[str, Len(1, 200)]
    edge: Edge | None = None
    amount: Amount = 0
    # Add the highest tens digit among these attributes.
    tens_of: Slugs = ()
    # Take this share of the damage dealt or, on "defense", of the damage taken.
    percent: Annotated[int, Interval(ge=0, le=1000)] = 100
    dos_twice: bool = False
    costs_hp: Cost = 0
    costs_ip: Cost = 0
    # Below 0, it pays for the Reaction that a Dodge, Parry or Block would spend.
    costs_reactions: Annotated[int, Interval(ge=-1, le=10)] = 0
    # An injury's note that applies by itself to the next check, and to no later one.
    next_check: bool = False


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
    """This effect takes a percentage of Speed or of weapons' ranges, rounding down."""

    do: Literal["scale"] = "scale"
    what: Literal["speed", "range"]
    percent: Annotated[int, Interval(ge=0, le=1000)]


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
class Suffer(Strict):
    """This effect makes its owner fail checks, be easier to hit or hurt, or fall to 0 HP."""

    do: Literal["suffer"] = "suffer"
    what: Literal["failure", "attackers-advantage", "critical-hits", "zero-hp"]


@dataclass(frozen=True, kw_only=True)
class Drain(Strict):
    """This effect deals damage as each of its owner's turns begins."""

    do: Literal["drain"] = "drain"
    amount: Cost


@dataclass(frozen=True, kw_only=True)
class GiveReactions(Strict):
    """This effect gives extra Reactions in the first round, or spent ones back in later rounds."""

    do: Literal["give-reactions"] = "give-reactions"
    amount: Cost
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
    | Suffer
    | Drain
    | GiveReactions,
    Discriminator("do"),
]
