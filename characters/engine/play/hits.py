"""This module lands a hit that the table tells of on a character."""

from dataclasses import dataclass, field, replace

from characters.engine.combat import landing, options
from characters.engine.combat.checks import RollOptions
from characters.engine.combat.combatants import ALONE
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import TakeHit
from characters.engine.combat.landing import damage_through, injury_at
from characters.engine.combat.playing import play
from characters.engine.combat.rollables import reactions
from characters.engine.play.moves import D100, Move
from characters.engine.record import Record
from rules.facts import DamageKind

__all__ = [
    "Hit",
    "damage_through",
    "forecast",
    "hit_command",
    "injury_at",
    "likeliest_reaction",
    "reactions",
    "take_hit",
]


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A hit is damage dealt to a character, with how they choose to meet it."""

    # All that the attacker deals, DoS included.
    damage: int
    critical: bool = False
    # A fall or a fire, which ignores Defense and opens no wound.
    direct: bool = False
    resisted: bool = False
    # A key of `reactions`, or nothing, and what the player says about its roll.
    reaction: str = ""
    asking: RollOptions = field(default_factory=RollOptions)
    # The sources of the notes on Defense that apply.
    offers: tuple[str, ...] = ()
    injury_dice: int | None = None
    kind: DamageKind | None = None


def hit_command(combat: Combat, who: str, hit: Hit, answers: int | None = None) -> TakeHit:
    """Return the command for a hit. An offer that has left the sheet is dropped."""
    asking = hit.asking
    command = TakeHit(
        who=who,
        hit=answers,
        damage=hit.damage,
        kind=hit.kind,
        critical=hit.critical,
        direct=hit.direct,
        resisted=hit.resisted,
        reaction=hit.reaction,
        edge=asking.edge,
        push=asking.push,
        modifier=asking.modifier,
        dice=(*[asking.dice] * bool(hit.reaction), hit.injury_dice),
    )
    guards = options.guards(combat, command) if hit.offers else []
    tried = options.attempt_of(combat, command) if asking.offers else None
    return replace(
        command,
        guards=tuple(guard.key for guard in guards if guard.source in hit.offers),
        using=tuple(o.key for o in (tried.offered if tried else ()) if o.source in asking.offers),
    )


def take_hit(record: Record, hit: Hit, d100: D100) -> Move:
    combat = Combat.alone(record)
    return play(combat, hit_command(combat, ALONE, hit), d100).moves[-1][1]


def forecast(record: Record, hit: Hit) -> dict[str, list[int]]:
    combat = Combat.alone(record)
    return options.forecast(combat, hit_command(combat, ALONE, hit))


def likeliest_reaction(record: Record) -> str:
    """Return the key of the Reaction with the best chance, or "" if none can be made."""
    combat = Combat.alone(record)
    return landing.likeliest_reaction(combat, combat[ALONE])
