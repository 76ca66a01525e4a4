"""This module picks the few talents that the Talents tab opens on, and says why each suits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from characters.engine.mapping.prospects import TalentStatus
from characters.engine.planning.suiting import list_appeals, suitability
from characters.engine.record import Record
from characters.engine.talents import talent_price
from rules.book import GENERAL, TIERS, Talent
from rules.effects import Add, Note, Sway

_MOST_SUGGESTED = 4
# What a talent's rating gains from being on the route, and loses to each like it that is picked.
_ON_ROUTE, _REPEATED = 20, 2


class Suggestion(NamedTuple):
    """A suggestion is a talent with how well it suits a character, and the best reason."""

    talent: Talent
    rating: int
    reason: str


class Suggestions(NamedTuple):
    """These are the talents to learn next, with the XP that is lacking for them."""

    # What the character can afford or, if that is nothing, what takes the least XP.
    next: list[Suggestion]
    xp_short: int


def suggestions(record: Record) -> Suggestions:
    useful = _useful(record)
    reach = _reach(record, useful)
    near = {slug: status for slug, status in useful.items() if _is_near(record, status, reach)}
    return Suggestions(_varied(_rated(record, near)), reach - record.build.xp)


def suggested_goals(record: Record) -> list[Suggestion]:
    """Return a few talents of the higher tiers to work towards, the nearest first."""
    useful, balance = _useful(record), record.build.xp
    reach = _reach(record, useful)
    far = {slug: status for slug, status in useful.items() if not _is_near(record, status, reach)}

    def less_its_detour(each: Suggestion) -> Suggestion:
        detour = max(far[each.talent.slug].xp - max(balance, talent_price(each.talent.tier)), 0)
        return each._replace(rating=each.rating - detour // 15)

    rated = (less_its_detour(each) for each in _rated(record, far) if each.talent.tier > 1)
    return sorted(_varied(rated), key=lambda each: far[each.talent.slug].xp)


def _useful(record: Record) -> dict[str, TalentStatus]:
    statuses = record.talent_statuses.items()
    return {slug: status for slug, status in statuses if status.xp and not status.idle}


def _reach(record: Record, useful: Mapping[str, TalentStatus]) -> int:
    """Return the balance or, if that buys nothing, the XP that the nearest talent takes."""
    return max(min((status.xp for status in useful.values()), default=0), record.build.xp)


def _is_near(record: Record, status: TalentStatus, reach: int) -> bool:
    return status.state == "ready" or status.xp == reach > record.build.xp


def _varied(candidates: Iterable[Suggestion]) -> list[Suggestion]:
    """Pick the best, but pass over those that repeat a reason or a purpose."""
    left, picked = list(candidates), list[Suggestion]()
    seen: Counter[object] = Counter()

    def worth(each: Suggestion) -> int:
        return each.rating - _REPEATED * seen[each.reason] - seen[each.talent.purposes]

    while left and len(picked) < _MOST_SUGGESTED:
        picked.append(best := max(left, key=worth))
        left.remove(best)
        seen.update((best.reason, best.talent.purposes))
    return picked


def _rated(record: Record, statuses: Mapping[str, TalentStatus]) -> Iterator[Suggestion]:
    build, strengths = record.build, _Strengths(record)
    lists = list_appeals(build)
    route = {step.talent.slug for step in record.plan.route.steps if step.talent}
    for slug in statuses:
        talent = build.book.talents[slug]
        bonus, reason = next(strengths.reasons(talent))
        rating = suitability(build, talent, lists) + bonus + _ON_ROUTE * (slug in route)
        # Of two that suit alike, the higher tier is the stronger.
        yield Suggestion(talent, rating + talent.tier, reason)


class _Strengths:
    """This holds what a character is good at, against which a talent is held."""

    def __init__(self, record: Record) -> None:
        self.build, self.book, sheet = record.build, record.build.book, record.sheet
        self.casts = bool(sheet.spells)
        self.styles = {line.skill.slug for line in sheet.styles.values() if line.trained}
        best = max(sheet.attributes.values(), key=lambda line: line.score.value).attribute
        self.targets = {
            f"skill:{line.skill.slug}": f"Helps your trained {line.skill.name}."
            for line in sheet.trained
        } | {f"check:{best.slug}": f"Builds on {best.abbreviation}, your best attribute."}
        # For each purpose, their talent of the highest tier.
        self.alike = {p: line.talent.name for line in sheet.talents for p in line.talent.purposes}

    def reasons(self, talent: Talent) -> Iterator[tuple[int, str]]:
        """Yield why a talent suits, the most telling first, with what that adds to its rating."""
        yield from ((2, reason) for reason in self._helped(talent))
        for tag in talent.tags:
            if tag in self.styles:
                yield 2, f"Made for your {self.book.tags[tag]} style."
        if self.casts and "magic" in talent.purposes:
            yield 2, "More magic, for one who casts spells."
        yield from self._paths(talent)
        for purpose in talent.purposes:
            if purpose in self.alike:
                yield 1, f"Another {purpose} talent, beside {self.alike[purpose]}."
        if self.build.choices.heritage in talent.tags:
            yield 0, f"From your {self.book.tags[self.build.choices.heritage]} heritage."
        if GENERAL in talent.tags:
            yield 0, "A General talent, of use to anyone."
        yield 0, f"A step into the {self.book.tags[talent.tags[0]]} list."

    def _helped(self, talent: Talent) -> Iterator[str]:
        for effect in talent.effects:
            if not isinstance(effect, Add | Note | Sway) or _hinders(effect):
                continue
            yield from (self.targets[t] for t in effect.targets if t in self.targets)
            for weapon in effect.weapons if isinstance(effect, Add) else ():
                if weapon in self.book.items and self.build.units_of(weapon):
                    yield f"Works with your {self.book.items[weapon].name}."

    def _paths(self, talent: Talent) -> Iterator[tuple[int, str]]:
        held, tier = self.build.footholds, talent.tier
        for tag in talent.tags:
            is_path = tag in self.book.heritages and tier in TIERS[1:]
            if is_path and (tag, tier - 1) in held and (tag, tier) not in held:
                yield 1, f"The next tier of your {self.book.tags[tag]} path."


def _hinders(effect: Add | Note | Sway) -> bool:
    if not isinstance(effect, Sway) and effect.amount < 0:
        return True
    return not isinstance(effect, Add) and effect.edge == "disadvantage"
