"""This module defines the Rulebook and its parts, as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, get_args

from annotated_types import Interval, Len, MaxLen
from pydantic.json_schema import SkipJsonSchema

from rules.actions import ActionEffect, Afflict, Damage
from rules.effects import TARGETS, Ability, Effect, Note
from rules.facts import FACTS, DamageKind
from rules.values import Label, Slug, Slugs, Strict, Text

BOOK = "book"
GENERAL = "general"
TIERS = (1, 2, 3, 4)
XP_PER_TIER = 5
# The style that blocks, and those that cannot parry.
SHIELDS = "shields"
RANGED_STYLES = ("marksmanship", "throwing")

# The creature against which a purchase is weighed.
ORDINARY_ENEMY = "bandit"

# A creature has this in any attribute that it does not state.
USUAL_ATTRIBUTE = 50

MOST_EFFECTS = 20

Purpose = Literal["attack", "defense", "healing", "magic", "social", "wilds"]
# The name of each thing that a talent can be for.
PURPOSES: Mapping[str, str] = {purpose: purpose.title() for purpose in get_args(Purpose)}

Count = Annotated[int, Interval(ge=0, le=10_000)]
Effects = Annotated[tuple[Effect, ...], MaxLen(MOST_EFFECTS)]
Labels = Annotated[tuple[Label, ...], MaxLen(40)]


@dataclass(frozen=True, kw_only=True)
class Rule(Strict):
    """A rule is one entry of the book or of a pack. Its slug identifies it within its kind."""

    # A file never says which pack a rule is of: whoever reads it knows.
    pack: SkipJsonSchema[str] = BOOK
    slug: Slug
    name: Label
    text: Text = ""
    # Other spellings that should find this rule.
    aliases: Labels = ()
    # A retired rule is offered to nobody, and still works for those who own it.
    retired: bool = False

    def __init_subclass__(cls) -> None:
        # Or `dataclass` would give it a hash of its own, of every effect.
        cls.__hash__ = Rule.__hash__  # type: ignore[method-assign]

    def __hash__(self) -> int:
        return hash((self.pack, self.slug, self.text))

    @property
    def is_homebrew(self) -> bool:
        return self.pack != BOOK


@dataclass(frozen=True, kw_only=True)
class Attribute(Rule):
    """An attribute is one of the six scores on which skills rest."""

    @property
    def abbreviation(self) -> str:
        return self.slug.upper()


@dataclass(frozen=True, kw_only=True)
class Lineage(Rule):
    """A lineage gives a character its six starting attributes."""

    # A few words on what the numbers suit, since the book's lineages have only letters.
    epithet: Annotated[str, MaxLen(80)] = ""
    attributes: Mapping[str, Annotated[int, Interval(ge=1, le=100)]] = field(hash=False)


@dataclass(frozen=True, kw_only=True)
class Skill(Rule):
    """A skill is a score that rests on an attribute, and that can be trained."""

    attribute: Slug


@dataclass(frozen=True, kw_only=True)
class Style(Skill):
    """A combat style is scored and bought as a skill is."""


@dataclass(frozen=True, kw_only=True)
class Uses(Strict):
    """This limit says how often something can be used, and when its uses come back."""

    count: Annotated[int, Interval(ge=1, le=20)] = 1
    per: Literal["night", "encounter", "short-rest"] = "night"

    @property
    def label(self) -> str:
        period = {"night": "a day", "encounter": "an encounter", "short-rest": "a short rest"}
        return f"{'Once' if self.count == 1 else f'{self.count} times'} {period[self.per]}"


@dataclass(frozen=True, kw_only=True)
class Trait(Strict):
    """A trait is the ability that a heritage gives."""

    name: Label
    text: Text
    effects: Effects = ()
    uses: Uses | None = None


@dataclass(frozen=True, kw_only=True)
class Memento(Strict):
    """A memento is a keepsake that a heritage offers to a new character."""

    name: Label
    aliases: Labels = ()
    # The item that it counts as.
    item: Slug | None = None
    tool: bool = False


@dataclass(frozen=True, kw_only=True)
class Heritage(Rule):
    """A heritage gives a trait, two trained skills, a purse and a talent list."""

    trait: Trait
    skills: Annotated[tuple[Slug, ...], Len(2, 2)]
    silver: Count
    mementos: Annotated[tuple[Memento, ...], MaxLen(10)] = ()
    # Talents of other lists that stand on its list too, which is how homebrew uses the book's.
    # For a heritage that replaces the book's, they are all of the book's talents on its list.
    borrows: Slugs = ()


@dataclass(frozen=True, kw_only=True)
class Prerequisite(Strict):
    """A prerequisite is a score that a character needs in order to buy a talent."""

    # "attribute:cha" or "skill:disguise"
    score: Slug
    at_least: Count


@dataclass(frozen=True, kw_only=True)
class Choice(Strict):
    """A choice is what the owner of a talent names when taking it."""

    kind: Literal["weapon", "text"] = "text"
    label: Label
    suggestions: Labels = ()


@dataclass(frozen=True, kw_only=True)
class Talent(Rule):
    """A talent is an ability that is bought with XP."""

    tier: Annotated[int, Interval(ge=1, le=4)]
    cost: Literal["Passive", "Free", "1 AP", "Reaction", "Action"]
    # The lists that it stands on: heritages, styles, or General.
    tags: Annotated[tuple[Slug, ...], Len(1, 200)]
    # What it is for, by which players find it. No rule depends on this.
    purposes: Annotated[tuple[Purpose, ...], MaxLen(len(PURPOSES))] = ()
    prerequisites: Annotated[tuple[Prerequisite, ...], MaxLen(10)] = ()
    choice: Choice | None = None
    uses: Uses | None = None
    effects: Effects = ()
    # Effects that apply only while it is in use at the table.
    lasting: Effects = ()
    # It does nothing without this ability, or beside this other talent.
    idle_without: Ability | Literal[""] = ""
    idle_beside: Slug = ""

    @property
    def xp(self) -> int:
        return XP_PER_TIER * self.tier

    @property
    def is_passive(self) -> bool:
        return self.cost == "Passive"

    @property
    def is_narrative(self) -> bool:
        """Return whether it has nothing to compute. It may still have a cost and uses."""
        return not self.lasting and all(
            isinstance(effect, Note) and effect.is_reminder for effect in self.effects
        )


@dataclass(frozen=True, kw_only=True)
class Requirement(Strict):
    """A requirement is the attribute that an item needs, such as "STR > 50"."""

    attribute: Slug
    above: Count

    def least(self, *, inclusive: bool) -> int:
        return self.above if inclusive else self.above + 1

    def label(self, *, inclusive: bool) -> str:
        return f"{self.attribute.upper()} {self.least(inclusive=inclusive)}+"


ItemKind = Literal[
    "weapon",
    "armor",
    "helmet",
    "greaves",
    "shield",
    "gear",
    "alchemical",
    "goods",
    "relic",
    "curio",
]
# One item at a time can be worn of each of these kinds.
SLOTS = ("armor", "helmet", "greaves", "shield")


@dataclass(frozen=True, kw_only=True)
class Item(Rule):
    """An item is something that a character can buy, find or carry."""

    kind: ItemKind
    # The heading that it stands under within its kind: "Livestock".
    group: Annotated[str, MaxLen(80)] = ""
    # Copper for one lot. What has no price is found or granted.
    price: Annotated[int, Interval(ge=0, le=10**9)] | None = None
    # Units in one lot, and what one is called: three of "torch", one of "kg".
    lot: Annotated[int, Interval(ge=1, le=1000)] = 1
    unit: Annotated[str, MaxLen(40)] = ""
    requirement: Requirement | None = None
    # A weapon has an attack line for each of its styles.
    styles: Slugs = ()
    damage: Count | None = None
    range: Count | None = None
    two_hands: bool = False
    tool: bool = False
    # Everyone has it, and nobody carries it.
    innate: bool = False
    # It is paid for and not carried, as a night at the inn is.
    service: bool = False
    defense: Count = 0
    weight: Literal["", "light", "medium", "heavy"] = ""
    consumable: bool = False
    uses: Uses | None = None
    # These apply while it is equipped or, if it is not a thing to equip, while it is carried.
    effects: Effects = ()
    # These apply for a while after it is used.
    lasting: Effects = ()

    @property
    def piece(self) -> str:
        """Return the name without its lot, to go beside a count: "Torch", not "Torch (x3)"."""
        return self.name.removesuffix(f" (x{self.lot})")

    @property
    def can_equip(self) -> bool:
        return self.kind in ("weapon", "relic", *SLOTS)


@dataclass(frozen=True, kw_only=True)
class Spell(Rule):
    """A spell is magic that every caster can attempt, for a cost in IP."""

    ip: Count
    # The degrees of success that casting needs.
    dos: Count
    # DoS is added in play.
    damage: Count | None = None
    # The condition that a success gives its caster.
    caster_gains: str = ""
    damage_kind: DamageKind = "physical"
    # An action among these says whom it is aimed at, and what else a success brings.
    effects: Effects = ()
    lasting: Effects = ()

    @property
    def casting(self) -> ActionEffect:
        """Return the action that is made of its own figures, and of its first action if any."""
        usual = ActionEffect(at="self" if self.damage is None else "enemy")
        own = next((effect for effect in self.effects if isinstance(effect, ActionEffect)), usual)
        then = own.then
        if self.damage is not None:
            then = (Damage(amount=self.damage, adds_dos=True, kind=self.damage_kind), *then)
        if self.caster_gains:
            then += (Afflict(to="self", condition=self.caster_gains),)
        is_ritual = isinstance(self, Ritual)
        return replace(
            own,
            name="",
            ap=0 if is_ritual else own.ap or 1,
            ip=self.ip,
            when=(*own.when, "peace") if is_ritual else own.when,
            roll="casting",
            dos=self.dos,
            nature=own.nature or "magic",
            then=then,
        )


@dataclass(frozen=True, kw_only=True)
class Ritual(Spell):
    """A ritual is a spell that takes time and materials."""

    time: Annotated[str, MaxLen(40)]
    materials: Annotated[str, MaxLen(200)]


@dataclass(frozen=True, kw_only=True)
class Condition(Rule):
    """A condition is a passing state, such as Bleeding or Prone."""

    kind: Literal["condition", "status"]
    effects: Effects = ()
    # For a condition that comes in levels: what each adds to those before it.
    levels: tuple[Effects, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Injury(Rule):
    """An injury is one result on the table of injuries."""

    # The d100 results that give it.
    first_roll: Annotated[int, Interval(ge=1, le=100)]
    last_roll: Annotated[int, Interval(ge=1, le=100)]
    severity: Literal["minor", "moderate", "severe", "lethal", "fatal"]
    effects: Effects = ()

    @property
    def roll_range(self) -> str:
        """Return the rolls that give it as the dice show them, with 00 for 100."""
        ends = (self.first_roll, self.last_roll)
        return "–".join(dict.fromkeys(f"{roll % 100:02}" for roll in ends))


@dataclass(frozen=True, kw_only=True)
class Disease(Rule):
    """A disease is an illness, with how it is caught and cured."""

    transmission: str
    incubation: str
    cure: str
    effects: Effects = ()


@dataclass(frozen=True, kw_only=True)
class CreatureAttack(Strict):
    """This is one of a creature's attacks. DoS is added to its damage in play."""

    name: Label
    score: Count
    damage: Count
    ranged: bool = False
    kind: DamageKind = "physical"
    # These bear on this attack alone, as a weapon's own do.
    effects: Effects = ()


@dataclass(frozen=True, kw_only=True)
class CreatureAbility(Trait):
    """This is one of a creature's abilities, which can say all that a talent can."""

    text: Text = ""
    lasting: Effects = ()


Family = Literal["beast", "person", "dead", "dark"]
FAMILIES: Mapping[str, str] = {
    "beast": "Beast",
    "person": "Person",
    "dead": "The dead",
    "dark": "Thing of the dark",
}
# Each rank, with the fewest creatures of it that make a fair fight.
RANKS: Mapping[str, int] = {"Nuisance": 14, "Threat": 6, "Menace": 2, "Terror": 1}


@dataclass(frozen=True, kw_only=True)
class Creature(Rule):
    """A creature is the stat block of an enemy, a companion or something summoned."""

    family: Family | Literal[""] = ""
    # How many make a fair fight for the sample party. It is 0 where nobody has simulated that.
    fair_count: Annotated[int, Interval(ge=0, le=40)] = 0
    hp: Annotated[int, Interval(ge=1, le=10_000)]
    defense: Count = 0
    # The part of its Defense that a shield gives. The rest is armor.
    shield: Count = 0
    reactions: Count = 0
    ip: Count = 0
    attributes: Mapping[str, Count] = field(default_factory=dict, hash=False)
    attacks: Annotated[tuple[CreatureAttack, ...], MaxLen(40)] = ()
    abilities: Annotated[tuple[CreatureAbility, ...], MaxLen(400)] = ()

    @property
    def rank(self) -> str:
        return next((rank for rank, fewest in RANKS.items() if self.fair_count >= fewest), "")


@dataclass(frozen=True, kw_only=True, eq=False)
class Rulebook:
    """A Rulebook is the book with any packs in it. Each mapping is by slug, in order."""

    attributes: Mapping[str, Attribute]
    lineages: Mapping[str, Lineage]
    heritages: Mapping[str, Heritage]
    skills: Mapping[str, Skill]
    styles: Mapping[str, Style]
    talents: Mapping[str, Talent]
    items: Mapping[str, Item]
    spells: Mapping[str, Spell]
    rituals: Mapping[str, Ritual]
    conditions: Mapping[str, Condition]
    injuries: Mapping[str, Injury]
    diseases: Mapping[str, Disease]
    # A party's own are only in its GM's Rulebook, which is `PackRevision.gm_rulebook`.
    creatures: Mapping[str, Creature] = field(default_factory=dict)
    # The book's own version of each rule that homebrew replaces, by key: "talent:cleave".
    replaced: Mapping[str, Rule] = field(default_factory=dict)

    @cached_property
    def trainable(self) -> Mapping[str, Skill]:
        """Skills and styles together."""
        return {**self.skills, **self.styles}

    @cached_property
    def tags(self) -> Mapping[str, str]:
        """The name of every talent list."""
        lists: Mapping[str, Rule] = {**self.heritages, **self.styles}
        return {GENERAL: "General"} | {slug: rule.name for slug, rule in lists.items()}

    @cached_property
    def lists(self) -> Mapping[str, tuple[Talent, ...]]:
        """The talents of every list, retired ones too."""
        return {tag: tuple(t for t in self.talents.values() if tag in t.tags) for tag in self.tags}

    @cached_property
    def scores(self) -> Mapping[str, str]:
        """The name of every score that a prerequisite can ask for."""
        attributes = {f"attribute:{a.slug}": a.abbreviation for a in self.attributes.values()}
        return attributes | {f"skill:{s.slug}": s.name for s in self.trainable.values()}

    @cached_property
    def targets(self) -> Mapping[str, str]:
        """The name of everything that an effect can bear on."""
        checks = {f"check:{a.slug}": f"{a.abbreviation} checks" for a in self.attributes.values()}
        return {**TARGETS, **checks, **self.scores}

    @cached_property
    def rolls(self) -> Mapping[str, str]:
        """The name of every roll that an action can call for."""
        kinds = ("check:", "skill:", "casting")
        return {key: name for key, name in self.targets.items() if key.startswith(kinds)}

    @cached_property
    def facts(self) -> Mapping[str, str]:
        """The wording of everything that an effect can ask of a moment in play."""
        return {
            **FACTS,
            **{f"style:{s.slug}": f"the style is {s.name}" for s in self.styles.values()},
            **{f"self:{c.slug}": f"you are {c.name}" for c in self.conditions.values()},
            **{f"target:{c.slug}": f"the target is {c.name}" for c in self.conditions.values()},
        }
