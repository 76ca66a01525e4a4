"""These functions say in a few words what an action does, and to whom."""

from rules import actions
from rules.book import Rulebook

_NAMES = {
    "hp": "HP",
    "temporary-hp": "temporary HP",
    "ip": "IP",
    "ap": "AP",
    "reactions": "Reactions",
}
_AIMS = {
    "ally": ("an ally", "allies"),
    "friend": ("you or an ally", "friends"),
    "enemy": ("an enemy", "enemies"),
    "marked": ("the one you marked", "that you marked"),
}


def summary_of(activity: actions.Activity, book: Rulebook) -> str:
    """Return its outcomes in brief, or "" if any of them takes a sentence."""
    told = [_outcome(outcome, activity, book) for outcome in activity.then]
    return ", ".join(told) if all(told) else ""


def aim_of(activity: actions.Activity) -> str:
    if activity.at == "self":
        return ""
    one, many = _AIMS[activity.at]
    if activity.most == 1:
        return one
    return f"up to {activity.most} {many}" if activity.most else f"{many} in reach"


def _outcome(outcome: actions.ActionOutcome, activity: actions.Activity, book: Rulebook) -> str:
    is_own = activity.at == "self" or getattr(outcome, "to", "") == "self"
    match outcome:
        case actions.Damage(adds_fist=False) if not is_own:
            terms = (outcome.amount, outcome.die and f"1d{outcome.die}", outcome.adds_dos and "DoS")
            return f"{' + '.join(str(term) for term in terms if term) or 0} damage"
        case actions.Afflict() if outcome.condition in book.conditions:
            name = book.conditions[outcome.condition].name
            return f"You become {name}" if is_own else name
        case actions.Relieve() if outcome.condition in book.conditions:
            return f"Ends {book.conditions[outcome.condition].name}"
        case actions.Give() if outcome.amount > 0:
            return f"+{outcome.amount} {_NAMES.get(outcome.what, outcome.what)}"
    return ""
