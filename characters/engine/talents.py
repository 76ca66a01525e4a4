"""These are the rules for talents: the Rule of More, the tag path and prerequisites."""

from collections.abc import Iterator, Sequence
from typing import Literal

from characters.engine.build import Build
from characters.engine.entries import Adjust
from characters.engine.faults import Fault
from characters.engine.possessions import possessions
from characters.engine.scores import earned_score, innate_effects
from characters.engine.state import State
from characters.engine.words import a_nth, counted, listed
from rules.book import GENERAL, XP_PER_TIER, Talent
from rules.effects import Ability, Add, Effect, Grant
from rules.switches import Switches

UNLOCK_XP = 5


def talent_price(tier: int) -> int:
    return XP_PER_TIER * tier


def missing_below(pyramid: Sequence[int], tier: int) -> dict[int, int]:
    """Count the talents that each lower tier lacks before one more fits in this tier."""
    missing = {}
    count = pyramid[tier - 1] + 1
    for lower in range(tier - 1, 0, -1):
        if pyramid[lower - 1] > count:
            break
        count += 1
        missing[lower] = count - pyramid[lower - 1]
    return missing


def pyramid_faults(build: Build, tier: int) -> Iterator[Fault]:
    """Say why the Rule of More has no place for another talent of this tier."""
    if not (missing := missing_below(build.pyramid, tier)):
        return
    wanted = [
        f"{a_nth(build.pyramid[lower - 1] + 1)} tier {lower} talent"
        if count == 1
        else counted(count, f"{'more ' if build.pyramid[lower - 1] else ''}tier {lower} talent")
        for lower, count in sorted(missing.items())
    ]
    xp = sum(talent_price(lower) * count for lower, count in missing.items())
    yield Fault("pyramid", f"Needs {listed(wanted)} first ({xp} XP), by the Rule of More.")


def list_closed_by(
    build: Build, tag: str, tier: int
) -> Literal["style", "heritage", "tag-path"] | None:
    """The rule that closes a talent list at this tier, or None if it is open."""
    if tag in build.book.styles:
        return None if build.is_trained(tag) else "style"
    if tag == GENERAL and not build.switches.general_is_tag:
        return None
    if tag not in (GENERAL, build.choices.heritage) and not build.switches.other_heritages:
        return "heritage"
    return None if tier == 1 or (tag, tier - 1) in build.footholds else "tag-path"


def path_faults(build: Build, talent: Talent) -> Iterator[Fault]:
    """Say why none of the talent's lists is open."""
    closed = {tag: list_closed_by(build, tag, talent.tier) for tag in talent.tags}
    if None in closed.values():
        return

    def lists(rule: str) -> str:
        return listed((build.book.tags[tag] for tag, why in closed.items() if why == rule), "or")

    if names := lists("tag-path"):
        message = f"Needs a tier {talent.tier - 1} {names} talent first, for its tag path."
        yield Fault("tag-path", message, talent.slug)
    if names := lists("style"):
        yield Fault("style", f"Needs the {names} style trained ({UNLOCK_XP} XP).", talent.slug)
    if set(closed.values()) == {"heritage"}:
        message = f"Only for the {lists('heritage')} heritage, by your house rules."
        yield Fault("heritage", message, talent.slug)


def prerequisite_faults(build: Build, talent: Talent) -> Iterator[Fault]:
    for needed in talent.prerequisites:
        if (score := earned_score(build, needed.score)) < needed.at_least:
            name, left_out = (
                build.book.scores[needed.score],
                listed(_uncounted(build, needed.score)),
            )
            aside = f" without {left_out}, which prerequisites do not count" if left_out else ""
            yield Fault(
                "prerequisite",
                f"Needs {name} {needed.at_least}; the score is {score}{aside}.",
                f"{talent.slug} {needed.score}",
                size=needed.at_least - score,
            )


def open_abilities(switches: Switches) -> set[Ability]:
    """Return what everyone can do without a talent."""
    abilities: set[Ability] = set() if switches.spells_need_spell_craft else {"spells"}
    return abilities if switches.defenses_need_talents else abilities | {"dodge", "parry", "block"}


def abilities(build: Build) -> set[Ability]:
    granted = {effect.ability for effect in innate_effects(build) if isinstance(effect, Grant)}
    return open_abilities(build.switches) | granted


def why_idle(build: Build, talent: Talent) -> str:
    """Say why the talent would do nothing for this character, or return ""."""
    granted = [effect.ability for effect in talent.effects if isinstance(effect, Grant)]
    only_grants = granted and len(granted) == len(talent.effects)
    if only_grants and open_abilities(build.switches).issuperset(granted):
        return "Does nothing by itself: at your table everyone can do this."
    if talent.idle_without and talent.idle_without not in abilities(build):
        return f"Does nothing while you have no {talent.idle_without}."
    if talent.idle_beside in build.talents:
        return f"Does nothing beside {build.talents[talent.idle_beside].talent.name}."
    return ""


def _uncounted(build: Build, score: str) -> list[str]:
    """The kinds of thing by which the sheet may show another number than the earned one."""
    targets = {score}
    if skill := build.book.trainable.get(score.removeprefix("skill:")):
        targets |= {"skills", f"attribute:{skill.attribute}"}
    gear = [possession.item for possession in possessions(build, State())]
    adjustments = [mark for mark in build.marks.values() if isinstance(mark, Adjust)]
    sources: dict[str, Sequence[Effect]] = {
        "bonuses from talents or traits": innate_effects(build),
        "gear": [effect for item in gear for effect in item.effects + item.lasting],
        "the GM's adjustments": [Add(targets=(a.target,), amount=a.amount) for a in adjustments],
    }
    return [
        name
        for name, effects in sources.items()
        if any(isinstance(e, Add) and targets.intersection(e.targets) for e in effects)
    ]
