"""The switches are the house rules: the places where a table may read the book another way."""

from dataclasses import dataclass, fields
from typing import Annotated

from annotated_types import Interval

from rules.values import Strict


@dataclass(frozen=True, kw_only=True)
class Switches(Strict):
    """These are one table's house rules. Each default is our reading of the book."""

    other_heritages: bool = True
    general_is_tag: bool = False
    defenses_need_talents: bool = False
    requirements_inclusive: bool = False
    spells_need_spell_craft: bool = True
    score_cap: Annotated[int, Interval(ge=1, le=1000)] | None = 100
    negative_defense: bool = True
    starting_xp: Annotated[int, Interval(ge=0, le=100_000)] = 0
    extra_silver: Annotated[int, Interval(ge=0, le=1_000_000)] = 0

    def house_rules(self) -> list[str]:
        """Name each switch that differs from the default."""
        return [
            HOUSE_RULES[switch.name].format("none" if value is None else value)
            for switch in fields(self)
            if (value := getattr(self, switch.name)) != switch.default
        ]


HOUSE_RULES = {
    "other_heritages": "Only talents of one's own heritage",
    "general_is_tag": "General talents need a tag path",
    "defenses_need_talents": "Dodge, Parry and Block need their talents",
    "requirements_inclusive": "Meeting an item's requirement is enough",
    "spells_need_spell_craft": "Anyone may cast spells",
    "score_cap": "Score cap: {}",
    "negative_defense": "Defense stops at 0",
    "starting_xp": "{} starting XP",
    "extra_silver": "{} extra silver",
}
