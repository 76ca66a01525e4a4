"""These functions tell an action or a trigger, and all that follows from it, in words."""

from collections.abc import Iterable
from typing import assert_never

from rules import actions
from rules.book import Rulebook
from rules.reference.links import Link, Phrase, named, plain, series

MOMENTS = {
    "turn-start": "your turn begins",
    "move": "you move 3 m or more",
    "hit": "your attack hits",
    "kill": "you fell an enemy",
    "attacked": "you are about to be attacked",
    "incoming": "you are hit",
    "ally-incoming": "an ally is hit",
    "parry": "your Parry succeeds",
    "block": "your Block succeeds",
    "guard": "you use this against a hit",
    "hurt": "you take damage",
    "injury": "you take this injury",
    "zero-hp": "you fall to 0 HP",
}
POOLS = {
    "hp": "HP",
    "temporary-hp": "temporary HP",
    "ip": "IP",
    "reactions": "Reactions",
    "ap": "AP",
    "points": "points",
}
INTERCEPTS = {
    "cancel": "the attack comes to nothing",
    "take": "you take the hit in their place",
    "share": "you take half of the hit",
}
_AIMS = {
    "ally": ("an ally", "allies"),
    "friend": ("yourself or an ally", "of your side"),
    "enemy": ("an enemy", "enemies"),
    "marked": ("the one that you marked", "that you marked"),
}


def conditions_of(book: Rulebook, when: Iterable[str], lead: str) -> str:
    """Join facts with "and", and those of one family with "or"."""
    families: dict[str, list[str]] = {}
    for fact in when:
        families.setdefault("".join(fact.partition(":")[:2]), []).append(book.facts.get(fact, fact))
    told = " and ".join(" or ".join(family) for family in families.values())
    return told and lead + told


def tell_activity(book: Rulebook, activity: actions.ActionEffect | actions.TriggerEffect) -> Phrase:
    opening = "An action"
    if isinstance(activity, actions.TriggerEffect):
        moments = " or ".join(MOMENTS[moment] for moment in activity.moments)
        opening = f"{'Happens' if activity.automatic else 'Offered'} when {moments}"
    name = f"{activity.name}. " if activity.name else ""
    terms = (_costs(activity), _aim(activity), conditions_of(book, activity.when, "if "))
    then, otherwise = (". If it works, " if activity.roll else ": "), ". If it fails, "
    if activity.resisted_by and not activity.roll:
        then, otherwise = ". If they fail, ", ". If they resist, "
    return (
        ", ".join(filter(None, (name + opening, *terms))) + _roll(book, activity),
        *_outcomes(book, activity, activity.then, then),
        *_outcomes(book, activity, activity.otherwise, otherwise),
    )


def _costs(activity: actions.Activity) -> str:
    costs = (
        _amount(amount, what)
        for what in ("ap", "ip", "hp", "reactions", "points")
        if (amount := getattr(activity, what))
    )
    told = plain(series(costs))
    return told and f"for {told}"


def _amount(amount: int, what: str) -> str:
    return f"{amount} {POOLS[what].removesuffix('s') if amount == 1 else POOLS[what]}"


def _aim(activity: actions.Activity) -> str:
    if activity.at == "self":
        return ""
    one, many = _AIMS[activity.at]
    if activity.most == 1:
        return f"at {one}"
    return f"at up to {activity.most} {many}" if activity.most else f"at all {many} in reach"


def _roll(book: Rulebook, activity: actions.Activity) -> str:
    ours = book.rolls.get(activity.roll, activity.roll).removesuffix(" checks")
    theirs = " or ".join(slug.upper() for slug in activity.resisted_by)
    if not ours:
        return theirs and f". They roll {theirs} to resist"
    needs = f" for {activity.dos} DoS" if activity.dos else ""
    return f". Roll {ours}{needs}{theirs and f' against their {theirs}'}"


def _outcomes(
    book: Rulebook, activity: actions.Activity, outcomes: actions.ActionOutcomes, lead: str
) -> Phrase:
    pieces: list[str | Link] = []
    for outcome in outcomes:
        is_own = activity.at == "self" or getattr(outcome, "to", "") == "self"
        pieces += ("; ", *_outcome(book, outcome, "you" if is_own else "they"))
    return (lead, *pieces[1:]) if pieces else ()


def _outcome(book: Rulebook, outcome: actions.ActionOutcome, who: str) -> Phrase:  # noqa: C901
    match outcome:
        case actions.Strike():
            return (_strike(outcome),)
        case actions.Damage():
            return (f"{who} take {_damage(outcome)}",)
        case actions.Give():
            verb = "regain" if outcome.what in ("hp", "ip") else "gain"
            amount = _amount(abs(outcome.amount), outcome.what)
            return (f"{who} {verb if outcome.amount >= 0 else 'lose'} {amount}",)
        case actions.Revive():
            return (f"{who} rise from 0 HP with {outcome.hp}",)
        case actions.Stabilize():
            return ("the dying become stable",)
        case actions.Kill():
            return ("death",)
        case actions.Afflict():
            least = outcome.least_damage
            rest = _rounds(outcome.rounds) + f", if {least} damage gets through" * bool(least)
            rest += ", and again each night until the curse is lifted" * outcome.curse
            condition = book.conditions.get(outcome.condition)
            verb = "gain a level of" if condition and condition.levels else "become"
            return (f"{who} {verb} ", named(book.conditions, outcome.condition), rest)
        case actions.Relieve():
            curse = "a curse, or else of " * outcome.curse
            return (f"{who} are relieved of {curse}", named(book.conditions, outcome.condition))
        case actions.Activate():
            usual = "" if outcome.outlasts_fight else " until the fight ends"
            rolls = f" for {outcome.rolls} rolls" * (outcome.rolls > 1)
            days = _days(outcome.days)
            return (f"it takes hold{_rounds(outcome.rounds) or rolls or usual or days}",)
        case actions.Mark():
            return ("your mark moves to them",)
        case actions.WearOff():
            return (f"it ends after 1d{outcome.die} rounds",)
        case actions.Stride():
            return (f"you move {f'{outcome.meters} m' if outcome.meters else 'up to your Speed'}",)
        case actions.Intercept():
            return (INTERCEPTS[outcome.how],)
        case actions.Summon():
            figures = f"{outcome.hp} HP, {outcome.defense} Defense, STR {outcome.strength}"
            joins = f"{outcome.name} joins you{outcome.stay}"
            return (f"{joins}, with {figures} and {outcome.damage} damage",)
    assert_never(outcome)


def _days(days: int) -> str:
    return f" for {days} day{'s' * (days > 1)}" if days else ""


def _rounds(rounds: int) -> str:
    return f" for {rounds} round{'s' * (rounds > 1)}" if rounds else ""


def _strike(strike: actions.Strike) -> str:
    twists = {
        "with both weapons": strike.both_weapons,
        f"for {strike.times} times the weapon's damage": strike.times > 1,
        "without DoS": not strike.adds_dos,
        f"for {strike.percent}% of the damage": strike.percent != 100,
        "past all Defense": strike.skips_defense,
    }
    return " ".join(["you attack", *(twist for twist, applies in twists.items() if applies)])


def _damage(damage: actions.Damage) -> str:
    terms = {
        str(damage.amount): damage.amount,
        f"1d{damage.die}": damage.die,
        "your Fist's": damage.adds_fist,
        "DoS": damage.adds_dos,
    }
    amount = " + ".join(term for term, counts in terms.items() if counts) or "0"
    kind = "" if damage.kind == "physical" else f"{damage.kind} "
    thrown = f" if thrown the full {damage.meters} m" * bool(damage.meters)
    return f"{amount} {kind}damage{' that skips Defense' * damage.direct}{thrown}"
