"""What the game is, as frozen values. The engine knows these words, and few rules by name."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Ge
from pydantic import ConfigDict

Count = Annotated[int, Ge(0)]
Raised = Literal["hp", "ap", "luck", "talents", "incantations"]
Granted = Literal["skilled-luck", "half-harm"]
Timing = Literal["action", "preventive", "supportive", "reactive"]


class Strict:
    __pydantic_config__ = ConfigDict(extra="forbid")


@dataclass(frozen=True, kw_only=True)
class Rule(Strict):
    slug: str
    name: str
    text: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Level(Rule):
    points: Count
    abilities: Count
    actions: Count


@dataclass(frozen=True, kw_only=True)
class Talent(Rule):
    # What its speciality is called. Only a talent that has one can be taken again.
    speciality: str = ""
    adds_to: Literal["armor", "casting"] | None = None


@dataclass(frozen=True, kw_only=True)
class Attribute(Rule):
    does: Literal["burden", "two-hands", "ignores-armor", "stops-reactions", "wounds"] | None = None


@dataclass(frozen=True, kw_only=True)
class Weapon(Rule):
    ap: Count
    dice: Count
    stat: str
    attributes: dict[str, Count] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Ability(Rule):
    needs: dict[str, Count] = field(default_factory=dict)
    adds: dict[Raised, Count] = field(default_factory=dict)
    grants: Granted | None = None


@dataclass(frozen=True, kw_only=True)
class Reaction(Rule):
    timing: Timing
    cost: str
    innate: bool = False


@dataclass(frozen=True, kw_only=True)
class Incantation(Rule):
    ap: Count
    stat: str
    timing: Timing


@dataclass(frozen=True)
class Dcs(Strict):
    skilled: Count
    unskilled: Count

    def of(self, is_skilled: bool) -> int:
        return self.skilled if is_skilled else self.unskilled


@dataclass(frozen=True)
class Figures(Strict):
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
class Folk(Strict):
    names: tuple[str, ...]
    professions: tuple[str, ...]
    specialities: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Trait:
    """An attribute as one weapon has it."""

    attribute: Attribute
    amount: int

    def __str__(self) -> str:
        return f"{self.attribute.name} ({self.amount})" if self.amount else self.attribute.name

    @property
    def text(self) -> str:
        return self.attribute.text.replace("X", str(self.amount))


@dataclass(frozen=True)
class Rules:
    """Each field is one fixture. Rules are by slug, in their fixture's order."""

    figures: Figures
    folk: Folk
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

    def traits_of(self, weapon: Weapon) -> tuple[Trait, ...]:
        return tuple(Trait(self.attributes[slug], x) for slug, x in weapon.attributes.items())

    def is_heavy(self, slug: str) -> bool:
        traits = self.traits_of(self.weapons[slug]) if slug in self.weapons else ()
        return any(trait.attribute.does == "burden" for trait in traits)

    def needs_of(self, ability: Ability) -> list[str]:
        return [f"{self.stats[stat].name} {least}" for stat, least in ability.needs.items()]
