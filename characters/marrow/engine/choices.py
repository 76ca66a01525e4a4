"""This module holds what a player chooses, and how many of each a character may have.

A pick is one chosen rule: its slug, with any speciality after a colon.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from characters.marrow.engine.rules import Ability, GrantedEffect, RaisedNumber, Rule, Rules

SPECIALITY_LENGTH = 60

# The lists to which a player adds rules, each with its word for one of them.
Kind = Literal["abilities", "weapons", "carried", "talents", "reactions", "incantations"]
KINDS: dict[Kind, str] = {
    "abilities": "ability",
    "weapons": "weapon",
    "carried": "weapon",
    "talents": "talent",
    "reactions": "reactive action",
    "incantations": "incantation",
}


@dataclass(frozen=True, kw_only=True)
class Choices:
    """These are a player's choices. Any may be missing or illegal, which `judging` reports."""

    level: Literal["base", "higher"] = "base"
    stats: dict[str, int] = field(default_factory=dict)
    # The skilled ones.
    weapons: tuple[str, ...] = ()
    # Until the player says otherwise, the skilled ones that can be carried together.
    carried: tuple[str, ...] | None = None
    profession: str = ""
    # With any speciality, as in "knowledge: herbs".
    talents: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    # Beyond those that everyone knows.
    reactions: tuple[str, ...] = ()
    incantations: tuple[str, ...] = ()


def split_pick(pick: str) -> tuple[str, str]:
    """Return a pick's slug, and its speciality if it has one."""
    slug, _, speciality = pick.partition(":")
    return slug.strip(), " ".join(speciality.split())


def join_pick(slug: str, speciality: str) -> str:
    return f"{slug}: {' '.join(speciality.split())}" if speciality.strip() else slug


@dataclass(frozen=True)
class Build:
    """A build is a character's choices together with the rules that they name."""

    rules: Rules
    choices: Choices = field(default_factory=Choices)

    def but(self, **changes: Any) -> "Build":
        return Build(self.rules, replace(self.choices, **changes))

    def stat(self, slug: str) -> int:
        return self.choices.stats.get(slug, self.rules.figures.least_stat)

    @property
    def points_left(self) -> int:
        least = self.rules.figures.least_stat
        spent = sum(self.stat(slug) - least for slug in self.rules.stats)
        return self.rules.levels[self.choices.level].points - spent

    def offered(self, kind: Kind) -> Mapping[str, Rule]:
        rules: Mapping[str, Rule] = getattr(self.rules, "weapons" if kind == "carried" else kind)
        return rules

    def picks(self, kind: Kind) -> tuple[str, ...]:
        picks: tuple[str, ...] | None = getattr(self.choices, kind)
        return self._carried_by_default() if picks is None else picks

    def known(self, kind: Kind) -> list[str]:
        """List the picks that name a rule, once each."""
        offered = self.offered(kind)
        return [pick for pick in dict.fromkeys(self.picks(kind)) if split_pick(pick)[0] in offered]

    def name_of(self, kind: Kind, pick: str) -> str:
        slug, speciality = split_pick(pick)
        rule = self.offered(kind).get(slug)
        return join_pick(rule.name, speciality) if rule else pick

    @property
    def abilities(self) -> list[Ability]:
        return [self.rules.abilities[slug] for slug in self.known("abilities")]

    def added(self, raised: RaisedNumber) -> int:
        return sum(ability.adds.get(raised, 0) for ability in self.abilities)

    def has(self, granted: GrantedEffect) -> bool:
        return any(ability.grants == granted for ability in self.abilities)

    def room(self, kind: Kind) -> int:
        """Count the picks that are still to be made, which is below 0 if there are too many."""
        figures, level = self.rules.figures, self.rules.levels[self.choices.level]
        taken = len(self.picks(kind))
        match kind:
            case "abilities":
                return level.abilities - taken
            case "weapons":
                return figures.weapons - taken
            case "carried":
                return len(self.rules.weapons) - taken
            case "talents":
                return figures.talents + self.added("talents") - taken
        # Reactions and incantations share their room, of which some may be for incantations only.
        reactions, incantations = len(self.choices.reactions), len(self.choices.incantations)
        shared = level.actions + self.added("incantations") - reactions - incantations
        return min(shared, level.actions - reactions) if kind == "reactions" else shared

    def _carried_by_default(self) -> tuple[str, ...]:
        skilled = self.known("weapons")
        left_behind = list(filter(self.rules.is_heavy, skilled))[self.rules.figures.heavy_weapons :]
        return tuple(slug for slug in skilled if slug not in left_behind)
