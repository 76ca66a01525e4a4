"""These frozen values say what the game is. The engine knows few of its rules by name."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Ge
from pydantic import ConfigDict

Count = Annotated[int, Ge(0)]
RaisedNumber = Literal["hp", "ap", "luck", "talents", "incantations"]
GrantedEffect = Literal["skilled-luck", "half-harm"]
Timing = Literal["action", "preventive", "supportive", "reactive"]


class Strict:
    """A fixture that is read into a subclass of this may have no unknown key."""

    __pydantic_config__ = ConfigDict(extra="forbid")


@dataclass(frozen=True, kw_only=True)
class Rule(Strict):
    """A rule is anything in the game that has a name and a page in the reference."""

    slug: str
    name: str
    text: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Level(Rule):
    """A level says how many stat points, abilities and actions a character chooses."""

    points: Count
    abilities: Count
    actions: Count


@dataclass(frozen=True, kw_only=True)
class Talent(Rule):
    """A talent is a field in which a character's challenges are skilled."""

    # What its speciality is called. Only a talent that has one can be taken again.
    speciality: str = ""
    adds_to: Literal["armor", "casting"] | None = None


@dataclass(frozen=True, kw_only=True)
class Attribute(Rule):
    """An attribute is a special property that a weapon can have, such as Heavy."""

    does: Literal["burden", "two-hands", "ignores-armor", "stops-reactions", "wounds"] | None = None


@dataclass(frozen=True, kw_only=True)
class Weapon(Rule):
    """A weapon has a cost in AP, and dice that an attack rolls with one stat."""

    ap: Count
    dice: Count
    stat: str
    attributes: dict[str, Count] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Ability(Rule):
    """An ability is a gift that a character of the higher level chooses."""

    needs: dict[str, Count] = field(default_factory=dict)
    adds: dict[RaisedNumber, Count] = field(default_factory=dict)
    grants: GrantedEffect | None = None


@dataclass(frozen=True, kw_only=True)
class Reaction(Rule):
    """A reaction, or reactive action, answers what someone else does."""

    timing: Timing
    cost: str
    innate: bool = False


@dataclass(frozen=True, kw_only=True)
class Incantation(Rule):
    """An incantation is a spell, which is cast with one stat."""

    ap: Count
    stat: str
    timing: Timing


@dataclass(frozen=True)
class Dcs(Strict):
    """These are the two DCs of one kind of roll."""

    skilled: Count
    unskilled: Count

    def of(self, is_skilled: bool) -> int:
        return self.skilled if is_skilled else self.unskilled


@dataclass(frozen=True)
class Figures(Strict):
    """These are the numbers of the game that belong to no single rule."""

    least_stat: Count
    most_stat: Count
    luck: Count
    hp_per_body: Count
    action_points: Count
    weapons: Count
    talents: Count
    heavy_weapons: Count
    talent_dice: Count
    challenge: Dcs
    attack: Dcs
    most_shift: Count


@dataclass(frozen=True)
class RandomTables(Strict):
    """These tables give a random character its name, profession and specialities."""

    names: tuple[str, ...]
    professions: tuple[str, ...]
    specialities: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class WeaponAttribute:
    """This is an attribute as one weapon has it, with its number: Ranged (10)."""

    attribute: Attribute
    amount: int

    def __str__(self) -> str:
        return f"{self.attribute.name} ({self.amount})" if self.amount else self.attribute.name

    @property
    def text(self) -> str:
        return self.attribute.text.replace("X", str(self.amount))


@dataclass(frozen=True)
class Rules:
    """This is the whole game. Each field is one fixture, with its rules by slug and in order."""

    figures: Figures
    folk: RandomTables
    levels: dict[str, Level]
    stats: dict[str, Rule]
    talents: dict[str, Talent]
    attributes: dict[str, Attribute]
    weapons: dict[str, Weapon]
    abilities: dict[str, Ability]
    reactions: dict[str, Reaction]
    incantations: dict[str, Incantation]
    states: dict[str, Rule]
    topics: dict[str, Rule]
    readings: dict[str, Rule]

    def traits_of(self, weapon: Weapon) -> tuple[WeaponAttribute, ...]:
        return tuple(
            WeaponAttribute(self.attributes[slug], x) for slug, x in weapon.attributes.items()
        )

    def is_heavy(self, slug: str) -> bool:
        traits = self.traits_of(self.weapons[slug]) if slug in self.weapons else ()
        return any(trait.attribute.does == "burden" for trait in traits)

    def needs_of(self, ability: Ability) -> list[str]:
        return [f"{self.stats[stat].name} {least}" for stat, least in ability.needs.items()]


# These names were released, and programs may use them.
Folk = RandomTables
Granted = GrantedEffect
Raised = RaisedNumber
Trait = WeaponAttribute
