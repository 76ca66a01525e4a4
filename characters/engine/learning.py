"""This module quotes learning a talent, and naming what it is for."""

from collections.abc import Iterator
from dataclasses import replace

from characters.engine import talents
from characters.engine.build import Build
from characters.engine.entries import Choose, Grant, Learn
from characters.engine.faults import Fault, unknown
from characters.engine.possessions import name_of, once_called
from characters.engine.quotes import Quote, charge, refuse
from rules.book import Item, Talent
from rules.names import slug_of


def quote_talent(build: Build, entry: Learn | Grant) -> Quote:
    talent = build.book.talents.get(entry.talent)
    if not talent:
        return refuse(entry, unknown("talent", entry.talent, build.book.talents))
    if talent.slug in build.talents:
        return refuse(entry, Fault("duplicate", f"You already have {talent.name}."))
    reasons = list(choice_faults(build, talent, entry.choice))
    if isinstance(entry, Learn):
        reasons += talents.pyramid_faults(build, talent.tier)
        reasons += talents.path_faults(build, talent)
        reasons += talents.prerequisite_faults(build, talent)
        if entry.paid is None:
            # An entry that states its price was bought while the talent was on offer.
            if talent.retired:
                reasons.append(Fault("unknown", f"{talent.name} is no longer on offer."))
            reasons += _namesake_faults(build, talent)
            entry = replace(entry, paid=talents.talent_price(talent.tier))
    return charge(build, entry, reasons, [talents.why_idle(build, talent)])


def _namesake_faults(build: Build, talent: Talent) -> Iterator[Fault]:
    """Homebrew of the first release can have two talents of one name. Nobody buys both."""
    name = talent.name.casefold()
    if any(owned.talent.name.casefold() == name for owned in build.talents.values()):
        yield Fault("duplicate", f"You already have another version of {talent.name}.")


def quote_choice(build: Build, entry: Choose) -> Quote:
    talent = build.book.talents.get(entry.talent)
    if not talent:
        return refuse(entry, unknown("talent", entry.talent, build.book.talents))
    if talent.slug not in build.talents:
        return refuse(entry, Fault("prerequisite", f"You do not have {talent.name}."))
    return charge(build, entry, choice_faults(build, talent, entry.choice))


def weapon_choices(build: Build) -> dict[str, str]:
    """The names of the weapons that a talent can be for, by slug: the book's, then one's own."""
    book = {
        slug: item.name
        for slug, item in build.book.items.items()
        if item.styles and (_is_on_offer(item) or build.units_of(slug) > 0)
    }
    owned = (item for key, item in build.custom_items.items() if build.units[key] > 0)
    return book | {slug_of(item.name): item.name for item in owned if item.styles}


def chosen_weapon_name(build: Build, choice: str) -> str:
    """Return what the weapon that was named for a talent is called today."""
    if weapon := build.book.items.get(slug_of(choice)):
        return weapon.name
    owned = (key for key in once_called(build, choice) if build.units_of(key) > 0)
    return next((name_of(build, key) for key in owned), choice)


def choice_faults(build: Build, talent: Talent, choice: str) -> Iterator[Fault]:
    """A choice may stay open, but a weapon that is named must exist."""
    wants_weapon = choice and talent.choice and talent.choice.kind == "weapon"
    if not wants_weapon:
        return
    # A relic or a retired weapon may have been named while it was owned.
    weapons = {slug: item for slug, item in build.book.items.items() if item.styles}
    own = (slug_of(item.name) for item in reversed(build.custom_items.values()) if item.styles)
    if slug_of(choice) not in weapons and slug_of(choice) not in own:
        yield unknown("weapon", slug_of(choice), weapons)


def _is_on_offer(item: Item) -> bool:
    return item.kind == "weapon" and not item.retired
