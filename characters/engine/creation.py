"""This module names the seven steps of creation, and finds what a draft still lacks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from characters.engine.build import Build, opening
from characters.engine.choices import CHOSEN_SKILLS, Choices, Persona
from characters.engine.entries import Buy, Entry, Start, Undo
from characters.engine.faults import Fault, unknown
from characters.engine.money import format_coin
from characters.engine.talents import prerequisite_faults
from characters.engine.words import counted
from rules.book import Heritage, Rulebook, Talent
from rules.switches import Switches

STEPS = {
    "lineage": "Lineage",
    "body": "Body & Mind",
    "heritage": "Heritage",
    "skills": "Skills",
    "style": "Combat Styles",
    "life": "Course of Life",
    "equipment": "Equipment",
}

# A file's verdict holds this, so that an NPC never passes for a legal character.
NPC_FAULT = Fault("creation", "This is an NPC, made outside the rules.", "npc")


@dataclass(frozen=True)
class Gap:
    """A gap is a fault in the creation choices, with the step at which it is mended."""

    step: str
    fault: Fault

    @property
    def step_name(self) -> str:
        return STEPS[self.step]


def opening_entries(
    book: Rulebook, choices: Choices, options: Switches, basket: Mapping[str, int]
) -> list[Entry]:
    """Return the history that finishing a draft writes: its purse, and its basket's items."""
    items = ((book.items[slug], lots) for slug, lots in basket.items() if slug in book.items)
    return [
        opening(book, choices, options),
        *(
            Buy(item=item.slug, quantity=lots, units=lots * item.lot, paid=lots * (item.price or 0))
            for item, lots in items
        ),
    ]


def with_opening(build: Build) -> list[Entry]:
    """The history with its opening purse stated, so that no later rule can change it."""
    if build.entries and isinstance(build.entries[0], Start):
        return build.entries
    moved = (
        replace(e, entries=tuple(place + 1 for place in e.entries)) if isinstance(e, Undo) else e
        for e in build.entries
    )
    return [opening(build.book, build.origin, build.options), *moved]


def free_talents(book: Rulebook, heritage: str) -> list[Talent]:
    return [t for t in book.lists.get(heritage, ()) if t.tier == 1]


def with_heritage(choices: Choices, heritage: Heritage) -> Choices:
    """Take this heritage, handing back any pick that it trains anyway."""
    skills = tuple(skill for skill in choices.skills if skill not in heritage.skills)
    return replace(choices, heritage=heritage.slug, skills=skills)


def choice_gaps(build: Build) -> Iterator[Gap]:
    """Yield each choice that is missing, or that does not fit the others. An NPC needs none."""
    if build.is_npc:
        return
    checks = {
        "lineage": _lineage_faults,
        "heritage": _heritage_faults,
        "skills": _skill_faults,
        "style": _style_faults,
    }
    for step, check in checks.items():
        yield from (Gap(step, fault) for fault in check(build))


def draft_gaps(build: Build, persona: Persona) -> list[Gap]:
    """Return every reason that a draft cannot be finished yet."""
    gaps = list(choice_gaps(build))
    if not persona.name:
        gaps.append(Gap("life", _gap("Give your character a name.")))
    for item in filter(None, map(build.book.items.get, basket_of(build))):
        if item.price is None:
            gaps.append(Gap("equipment", _gap(f"{item.name} is not for sale. Put it back.")))
    if build.copper < 0:
        message = f"Your gear costs {format_coin(-build.copper)} more than your purse holds."
        gaps.append(Gap("equipment", Fault("coin", message, size=-build.copper)))
    return gaps


def basket_of(build: Build) -> dict[str, int]:
    basket: dict[str, int] = {}
    for entry in build.entries:
        if isinstance(entry, Buy):
            basket[entry.item] = basket.get(entry.item, 0) + entry.quantity
    return basket


def _gap(message: str) -> Fault:
    return Fault("creation", message, message)


def _lineage_faults(build: Build) -> Iterator[Fault]:
    if not build.choices.lineage:
        yield _gap("Choose a lineage.")
    elif not build.lineage:
        yield unknown("lineage", build.choices.lineage, build.book.lineages, key="lineage")


def _heritage_faults(build: Build) -> Iterator[Fault]:
    book, choices, heritage = build.book, build.choices, build.heritage
    if not choices.heritage:
        yield _gap("Choose a heritage.")
    elif not heritage:
        yield unknown("heritage", choices.heritage, book.heritages, key="heritage")
    talent = book.talents.get(choices.talent)
    if choices.talent and not talent:
        yield unknown("talent", choices.talent, book.talents, key="talent")
    elif heritage and not talent:
        yield _gap(f"Choose a free tier 1 {heritage.name} talent.")
    elif heritage and talent and (talent.tier != 1 or heritage.slug not in talent.tags):
        yield _gap(f"{talent.name} is not a tier 1 {heritage.name} talent, so it cannot be free.")
    elif talent:
        for fault in prerequisite_faults(build, talent):
            yield replace(fault, message=f"{talent.name}: {fault.message}")


def _skill_faults(build: Build) -> Iterator[Fault]:
    book, picks = build.book, Counter(build.choices.skills)
    for slug, times in picks.items():
        if slug in book.styles:
            yield _gap(f"{book.styles[slug].name} is a combat style, not a skill.")
        elif slug not in book.skills:
            yield unknown("skill", slug, book.skills, key="skills")
        elif build.heritage and slug in build.heritage.skills:
            yield _gap(f"{build.heritage.name} already trains {book.skills[slug].name}.")
        elif times > 1:
            yield _gap(f"{book.skills[slug].name} is chosen more than once.")
    left = CHOSEN_SKILLS - picks.total()
    if left > 0:
        yield _gap(f"Choose {counted(left, 'more skill' if picks else 'skill')} to train.")
    elif left < 0:
        yield _gap(f"Only {CHOSEN_SKILLS} skills can be chosen, not {picks.total()}.")


def _style_faults(build: Build) -> Iterator[Fault]:
    style = build.choices.style
    if not style:
        yield _gap("Choose a combat style.")
    elif style in build.book.skills:
        yield _gap(f"{build.book.skills[style].name} is a skill, not a combat style.")
    elif style not in build.book.styles:
        yield unknown("combat style", style, build.book.styles, key="style")
