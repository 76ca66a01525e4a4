"""This module lists whom an action can be aimed at, each with the chance against them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from characters.engine.combat.checks import Attempt
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.declarations import Declaration, candidates, declare
from characters.engine.combat.modifiers import OptionalModifier
from characters.engine.play.moves import IllegalMove

# As a target, this is someone who is not at the table. What happens to them is only told.
NOBODY = ""
# So many of a kind are listed by their numbers alone.
_LEAST_IN_A_CROWD = 5


@dataclass(frozen=True)
class Target:
    """A target is someone whom an action can be aimed at, as its player may know them."""

    id: str
    name: str
    # Their conditions and, on the player's own side, their HP.
    note: str
    attempt: Attempt | None
    obstacle: str

    @property
    def number(self) -> str:
        """Return the 12 of "Rat 12", or "" for a name with no number."""
        last = self.name.rpartition(" ")[2]
        return last if last.isdecimal() else ""


class Crowd(NamedTuple):
    """A crowd is many targets of one name and chance, with nothing but a number between them."""

    name: str
    chance: int | None
    members: list[Target]


def crowds_of(targets: list[Target]) -> list[Crowd]:
    alike: dict[tuple[str, int | None], list[Target]] = defaultdict(list)
    for target in targets:
        if target.number and not (target.note or target.obstacle):
            chance = target.attempt.chance.success if target.attempt else None
            alike[target.name.rpartition(" ")[0], chance].append(target)
    return [Crowd(*key, found) for key, found in alike.items() if len(found) >= _LEAST_IN_A_CROWD]


def targets_of(declaration: Declaration) -> list[Target]:
    """Return those that the player chooses among, with any that it does not suit last."""
    if declaration.activity.at in ("self", "marked"):
        return []
    found = [
        _target(declaration, each)
        for each in candidates(declaration.combat, declaration.who, declaration.power)
    ]
    return sorted(found, key=lambda target: bool(target.obstacle))


def check_aim(declaration: Declaration) -> None:
    """Refuse a target who has fallen since they were chosen."""
    for target in (
        declaration.targets if declaration.command.at and declaration.activity.at == "enemy" else ()
    ):
        if target.is_down:
            raise IllegalMove(f"{target.name} has fallen already, so nothing was done.")


def offered_against(attempts: list[Attempt]) -> list[OptionalModifier]:
    """Return each modifier once. It is a question if it is one against any of the targets."""
    found: dict[str, list[OptionalModifier]] = {}
    for attempt in attempts:
        own: dict[str, list[OptionalModifier]] = {}
        for modifier in attempt.offered:
            own.setdefault(modifier.key, []).append(modifier)
        for key, group in own.items():
            if key not in found or any(not (m.is_forced or m.is_reminder) for m in group):
                found[key] = group
    return [modifier for group in found.values() for modifier in group if not modifier.barred]


def _target(declaration: Declaration, who: Combatant) -> Target:
    aimed = declare(
        declaration.combat, declaration.power, replace(declaration.command, at=(who.id,))
    )
    conditions = declaration.combat.book.conditions
    notes = [conditions[slug].name for slug in sorted(who.profile.conditions) if slug in conditions]
    if who.side == declaration.who.side:
        notes.insert(0, f"{who.hp}/{who.max_hp} HP")
    if (cover := aimed.cover_of(who)) != "none" and declaration.weapon:
        notes.append(f"{cover} cover")
    attempt = aimed.attempts[0] if aimed.rolls else None
    return Target(
        who.id, who.name, ", ".join(notes), attempt, str(next(aimed.obstacles_at(who), ""))
    )
