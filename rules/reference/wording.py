"""These functions tell each effect as a sentence."""

from typing import assert_never

from rules import actions, effects
from rules.book import Effects, Rulebook
from rules.effects import Effect
from rules.reference.action_wording import conditions_of, tell_activity
from rules.reference.links import Link, Phrase, attribute_link, named, series, target_link

_ABILITIES: dict[str, Phrase] = {
    "spells": ("Lets you cast every ", Link("spell", "spells/")),
    "rituals": ("Lets you perform every ", Link("ritual", "rituals/")),
    "dodge": ("Lets you Dodge, at a table where that takes a talent",),
    "parry": ("Lets you Parry, at a table where that takes a talent",),
    "block": ("Lets you Block, at a table where that takes a talent",),
}
_ROLLS = {"initiative": "initiative", "parry": "Parry", "tool-attack": "attacks with a tool"}
_LOSSES = {
    "actions": "You take no actions",
    "reactions": "You have no Reactions",
    "casting": "You cannot cast",
    "rest-hp": "Rest gives you no HP",
    "rest-exhaustion": "Rest lifts no Exhaustion",
    "failure": "You fail every check",
    "attackers-advantage": "Enemies attack you with advantage, unless the GM rules it out",
    "critical-hits": "Every hit on you is critical",
    "zero-hp": "You fall to 0 HP",
    "death": "You die",
}
_PROVIDED = {
    "food": "One feeds you for a day",
    "lodging": "One lodges you for a night",
    "antiseptic": "One cancels the penalty for surgery in filth",
}
_SCALED = {"speed": "Speed", "range": "A weapon's range", "penalties": "A penalty that you lay"}
_WHOM = {
    "party": "You and your allies",
    "allies": "Your allies",
    "adjacent": "Allies next to you",
    "enemies": "Your enemies",
    "attackers": "Those who attack you",
}


def tell(book: Rulebook, effect: Effect) -> Phrase:
    return (*_clause(book, effect), ".")


def tell_all(book: Rulebook, own: Effects, lasting: Effects = ()) -> list[Phrase]:
    return [*(tell(book, e) for e in own), *(("While it lasts: ", *tell(book, e)) for e in lasting)]


def _clause(book: Rulebook, effect: Effect) -> Phrase:  # noqa: C901
    match effect:
        case effects.Add():
            return (*_change(book, effect), *_limits(book, effect))
        case effects.Note():
            return _note(book, effect)
        case actions.ActionEffect() | actions.TriggerEffect():
            return tell_activity(book, effect)
        case effects.QuickDraw():
            styles = series((named(book.styles, style) for style in effect.styles), " or ")
            return ("Your Zero Cost Action draws or sheathes a weapon for ", *styles)
        case effects.SuspendTalents():
            return ("Your other talents do nothing in play",)
        case effects.Sway():
            shared = [", which your party shares"] * effect.is_lent
            return (f"{effect.edge.capitalize()} on ", *_targets(book, effect), *shared)
        case effects.Scale():
            return (f"{_SCALED[effect.what]} becomes {effect.percent}% of what it was",)
        case effects.UseAttribute():
            attribute = attribute_link(book, effect.attribute)
            return (f"Roll {_ROLLS[effect.what]} on ", attribute, ", where that is better")
        case effects.LiftLowestSkills():
            return ("Your lowest skills rise to match the next lowest",)
        case effects.Grant():
            return _ABILITIES[effect.ability]
        case effects.GiveAttack():
            damage = "your shield's Defense as" if effect.damage == "shield" else effect.damage
            style = named(book.styles, effect.style)
            rest = f", with {damage} damage{conditions_of(book, effect.when, ', if ')}"
            return (f"Gives the attack {effect.name}, on ", style, rest)
        case effects.Underlay():
            return (f"Under other armor it adds {effect.amount} Defense, up to {effect.limit}",)
        case effects.IgnoreExhaustion():
            exhaustion = named(book.conditions, "exhaustion")
            return (exhaustion, f" does nothing to you up to level {effect.levels}")
        case effects.Prevent() | effects.Suffer():
            return (_LOSSES[effect.what],)
        case effects.Worsen():
            return (*_change(book, effect), " while ", named(book.conditions, effect.condition))
        case effects.Inflict():
            return ("Brings ", named(book.conditions, effect.condition), " with it")
        case effects.Cure():
            return ("Using it ends ", named(book.conditions, effect.condition))
        case effects.Provide():
            return (_PROVIDED[effect.what],)
        case effects.CuredBy():
            left = (", and leaves ", named(book.injuries, effect.leaves)) if effect.leaves else ()
            return (f"Successful {effect.treatment} ends it", *left)
        case effects.Drain():
            return (f"You take {effect.amount} damage as each of your turns begins",)
        case effects.GiveReactions():
            when = "more in round 1" if effect.when == "first-round" else "back in each later round"
            return (f"Reactions: {effect.amount} {when}",)
    assert_never(effect)


def _note(book: Rulebook, note: effects.Note) -> Phrase:
    lead = "On " if note.whom == "self" else f"{_WHOM[note.whom]} have this on "
    when = conditions_of(book, note.when, " when ")
    if note.is_reminder:
        lead, counted = "A reminder beside ", ""
    elif note.automatic or note.next_check:
        counted = f". It counts by itself{when}"
    else:
        counted = f". You tick it{when or ' where it applies'}"
    return (lead, *_targets(book, note), f": {note.text.rstrip('.')}", counted)


def _targets(
    book: Rulebook, effect: effects.Add | effects.Note | effects.Sway | effects.Worsen
) -> Phrase:
    return series(target_link(book, target) for target in effect.targets)


def _change(book: Rulebook, effect: effects.Add | effects.Worsen) -> Phrase:
    verb = f"Takes {-effect.amount} from " if effect.amount < 0 else f"Adds {effect.amount} to "
    return (verb, *_targets(book, effect))


def _limits(book: Rulebook, effect: effects.Add) -> Phrase:
    weapons = [
        "the chosen weapon" if slug == "chosen" else named(book.items, slug)
        for slug in effect.weapons
    ]
    only = (" with ", *series(weapons, " or ")) if weapons else ()
    return (*only, ", except in heavy armor") if effect.unless else only
