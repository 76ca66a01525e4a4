"""This module estimates what a roll, a blow or an effect is worth, in HP.

The estimates only rank choices. What comes of a choice is always the engine's to say.
"""

from collections.abc import Iterable
from functools import lru_cache

from characters.engine.combat.landing import damage_through
from characters.engine.combat.profiles import Profile
from characters.engine.dice import ROLLS, Check, Result, net_edge, resolve
from characters.engine.numbers import Number
from rules import effects
from rules.book import Rulebook
from rules.effects import Add, Effect, Note, Sway
from rules.values import Edge

# How many rounds something that lasts is counted for.
HORIZON = 2
HP_FOR_AN_IP = 0.3
HP_FOR_A_REACTION = 1.0
USUAL_DOS = 3
_USUAL_HIT = 8
# Advantage adds about this share to someone's hits, and so do this many points of score.
_EDGE_SHARE, _EDGE_POINTS = 0.3, 20
# What it is worth each round that attackers have advantage, or that no Reaction can be made.
_OPENING = 2.0
_SIGNS = {"advantage": 1, "disadvantage": -1, None: 0}


def check_on(number: Number, *edges: Edge | None, needs: int = 0) -> Check:
    always = (remark.edge for remark in number.all_remarks if remark.always)
    return Check(number.value, net_edge(*always, *edges), needs)


@lru_cache(maxsize=2048)
def results_of(check: Check) -> list[tuple[Result, float]]:
    """Return one result for each outcome and DoS, with its probability."""
    alike: dict[tuple[str, int], list[Result]] = {}
    for result in (resolve(check, thrown) for thrown in ROLLS):
        alike.setdefault((result.outcome, result.dos), []).append(result)
    return [(results[0], len(results) / len(ROLLS)) for results in alike.values()]


@lru_cache(maxsize=16_384)
def mean_damage(check: Check, damage: int, per_dos: int, percent: int, defense: int) -> float:
    return sum(
        share * damage_through((damage + per_dos * result.dos) * percent // 100, defense)
        for result, share in results_of(check)
        if result.succeeded
    )


@lru_cache(maxsize=2048)
def threat_of(profile: Profile) -> float:
    """Return about how much damage their weapons deal in a round."""
    return max(
        (
            (attack.damage.value + USUAL_DOS) * (attack.target.value + attack.second_target) / 100
            for attack in profile.attacks
            if attack.damage
        ),
        default=0.0,
    )


@lru_cache(maxsize=4096)
def condition_worth(book: Rulebook, slug: str, bearer: Profile) -> float:
    condition = book.conditions[slug]
    first_level = condition.levels[0] if condition.levels else ()
    own = (*condition.effects, *first_level)
    brought = (book.conditions[e.condition] for e in own if isinstance(e, effects.Inflict))
    return lasting_worth((*own, *(e for other in brought for e in other.effects)), bearer)


def lasting_worth(lasting: Iterable[Effect], bearer: Profile, allies: int = 0) -> float:
    """Return what these effects are worth to their bearer's side in one round."""
    worth = 0.0
    for effect in lasting:
        match effect:
            case Note(whom="attackers"):
                worth -= _OPENING * _SIGNS[effect.edge] * ("ranged" not in effect.when)
            case Note(whom=whom) if effect.automatic or effect.next_check:
                reached = {"self": 1, "party": 1 + allies, "allies": allies, "enemies": -1}
                worth += _bonus_worth(effect, bearer) * reached.get(whom, 0)
            case Add() | Sway():
                worth += _bonus_worth(effect, bearer)
            case effects.Drain():
                worth -= effect.amount
            case effects.Prevent(what="actions") | effects.SuspendTalents():
                worth -= threat_of(bearer)
            case effects.Prevent(what="reactions") if bearer.vitals.reactions.value:
                worth -= _OPENING
            case effects.Suffer():
                worth -= _OPENING
    return worth


def _bonus_worth(bonus: Add | Note | Sway, bearer: Profile) -> float:
    amount, targets = getattr(bonus, "amount", 0), set(bonus.targets)
    edges = _SIGNS[getattr(bonus, "edge", None)] + amount / _EDGE_POINTS
    more = getattr(bonus, "percent", 100) / 100 - 1
    styles = {f"attribute:{attack.style.attribute}" for attack in bearer.attacks}
    worth = 0.0
    if targets & {"attack", "skills", *styles}:
        worth += edges * _EDGE_SHARE * threat_of(bearer) / (1 + getattr(bonus, "next_check", False))
    if targets & {"dodge", "parry", "block"}:
        worth += edges * _EDGE_SHARE * _USUAL_HIT / 2
    if "damage" in targets:
        worth += amount + more * threat_of(bearer)
    if "defense" in targets:
        worth += amount - more * _USUAL_HIT
    return worth
