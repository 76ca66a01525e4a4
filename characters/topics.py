"""These functions name the reference pages that explain a number, a roll or a possession."""

from characters.engine.combat.rollables import AttackRoll, CastingRoll, Rollable
from characters.engine.possessions import Possession
from characters.engine.sheet import Sheet
from rules.book import Ritual, Rule, Rulebook

About = tuple[Rule | str, ...]

_ATTACK = ("combat/attack/", "combat/damage/", "combat/critical-hit/")
_VITALS = {
    "hp": ("creation/hp/",),
    "ip": ("creation/ip/", "checks/pushing/"),
    "reactions": ("combat/reactions/",),
    "speed": ("combat/speed/",),
    "initiative": ("combat/initiative/",),
    "defense": ("combat/defense/",),
    "casting": ("magic/casting/", "magic/performing/"),
    "rest": ("rest/night/",),
}


def about_number(sheet: Sheet, key: str) -> About:
    """Return the pages about the number that has this key in `explanations`."""
    match key.partition(":"):
        case "attribute", _, slug:
            return sheet.attributes[slug].attribute, "checks/check/"
        case "skill", _, slug:
            return sheet.trainable[slug].skill, "creation/trained/"
        case "attack", _, line:
            return next(attack.style for attack in sheet.attacks if attack.id == line), *_ATTACK
        case "defense", ":", place:
            return (f"combat/{sheet.active_defenses[int(place)].kind}/",)
    return _VITALS[key]


def about_roll(key: str, rollable: Rollable) -> About:
    dice = ("checks/check/", "checks/dos/", "checks/advantage/", "checks/pushing/")
    if isinstance(rollable, CastingRoll):
        how = "performing" if isinstance(rollable.spell, Ritual) else "casting"
        return rollable.spell, f"magic/{how}/", *dice
    if isinstance(rollable, AttackRoll):
        return *_ATTACK, *dice
    return *_VITALS.get(key, ("checks/difficulty/", "checks/opposed/")), *dice


def about_possession(book: Rulebook, owned: Possession) -> About:
    """A memento or a custom item leads to the book's item that it is like, if there is one."""
    like = book.items.get(owned.item.slug)
    return (
        *([like] if like else []),
        *(["creation/memento/"] if owned.is_memento else []),
        *(["creation/requirements/"] if owned.item.requirement else []),
    )
