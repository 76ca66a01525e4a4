"""This module answers "What should I buy?" with the few best ways to spend XP and coin.

It weighs each purchase alone, and then builds ways around the most promising ones. Every way is
judged by `quote`, and measured whole.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from characters.engine import scores
from characters.engine.advancement import quote_all
from characters.engine.build import Build
from characters.engine.entries import MOST_POINTS, Award, Buy, Coin, Learn, Raise, Train, Unlock
from characters.engine.money import SILVER
from characters.engine.planning.routes import distances, plan
from characters.engine.record import Record
from characters.engine.talents import UNLOCK_XP, why_idle
from characters.engine.training import ATTRIBUTE_POINT_XP, SKILL_POINT_XP
from characters.engine.worth import shopping
from characters.engine.worth.duels import Effort
from characters.engine.worth.purchases import (
    PricedPurchase,
    Purchase,
    Purchases,
    as_text,
    for_best_weapon,
    priced,
    rested_with,
    rule_of,
)
from characters.engine.worth.scope import DAMAGE, LASTING, bears_on, numbers_for, why_unweighed
from characters.engine.worth.tactics import NOTICEABLE, Figure
from characters.engine.worth.weighing import FigureChange, figure_of
from rules.book import Creature, Item, Talent

_MOST_WAYS = 3
# The search's limit, in commands played. Deriving a sheet or planning a route counts as several.
_MOST_COMMANDS = 1900
_A_SHEET, _A_ROUTE = 8, 8
# The shares of the limit after which no more gear, and no more talents, are weighed alone.
_FOR_GEAR, _FOR_TALENTS = 0.3, 0.75
# With nothing to buy, these larger amounts are tried in turn.
_XP_TO_SAVE, _COPPER_TO_SAVE = (10, 30), (100 * SILVER, 1000 * SILVER)
_PURPOSES = {DAMAGE: {"attack"}, LASTING: {"defense", "healing"}}
# A roll of 100 fails whatever the score.
_SUREST = 99


@dataclass(frozen=True)
class Way:
    """A way is some purchases in a legal order, and what they do for the aim."""

    # The name of the purchase that does the most.
    lead: str
    purchases: Purchases
    lines: list[PricedPurchase]
    figure: FigureChange

    @property
    def xp(self) -> int:
        return sum(line.xp for line in self.lines)

    @property
    def copper(self) -> int:
        return sum(line.copper for line in self.lines)

    @property
    def text(self) -> str:
        return as_text(self.purchases)


@dataclass(frozen=True)
class Recommendation:
    """A recommendation is the best ways first or, if there is none, some to save for."""

    now: FigureChange
    ways: list[Way]
    to_save_for: list[Way]
    # The talents within reach that may serve the aim, each with why it cannot be weighed.
    unweighed: list[tuple[Talent, str]]
    was_cut_short: bool


class _Draft(NamedTuple):
    lead: Purchase
    purchases: Purchases
    # Why each purchase that only supports another is there.
    purposes: Mapping[Purchase, str] = {}


def recommend(record: Record, aim: str, enemy: Creature, xp: int, copper: int) -> Recommendation:
    scales = _Scales(record, aim, enemy)
    ways, later = _Search(scales, xp, copper).ways(_MOST_WAYS), []
    if not ways:
        more_xp = (_Search(scales, xp + more, 0).ways(1) for more in _XP_TO_SAVE)
        more_coin = (_Search(scales, 0, copper + more).ways(1) for more in _COPPER_TO_SAVE)
        later = [*next(filter(None, more_coin), []), *next(filter(None, more_xp), [])]
    return Recommendation(
        FigureChange(aim, scales.now, scales.now),
        ways,
        later,
        list(_unweighed(scales, xp)),
        scales.was_cut_short,
    )


class _Scales:
    """The scales measure purchases for one character and aim, and count the effort."""

    def __init__(self, record: Record, aim: str, enemy: Creature) -> None:
        self.record, self.aim, self.enemy = rested_with(record), aim, enemy
        self.effort, self.was_cut_short = Effort(), False
        self.now = self.exactly(())
        # Tactics that lost in the search for this figure are not tried again.
        self.like = self.now
        self._known: dict[tuple[frozenset[Purchase], bool], Figure] = {}
        reach = distances(record.build)
        self.xp_to = {slug: way.xp for slug, way in reach.items() if way.xp is not None}

    def exactly(self, purchases: Purchases) -> Figure:
        """Return the figure that a preview of these purchases shows."""
        return figure_of(rested_with(self.record, purchases), self.aim, self.enemy, Effort())

    def figure(self, purchases: Purchases, *, afresh: bool = False) -> Figure:
        """Return a rough figure, which is for ranking alone."""
        key = frozenset(purchases)
        if not (found := self._known.get((key, True)) or self._known.get((key, afresh))):
            self.effort.commands += _A_SHEET
            after, like = rested_with(self.record, purchases), None if afresh else self.like
            found = figure_of(after, self.aim, self.enemy, self.effort, like, rough=True)
            self._known[key, afresh] = found
        return found

    def gain(self, purchases: Purchases, over: Purchases = (), *, afresh: bool = False) -> float:
        gain = self.figure(purchases, afresh=afresh).value - self.figure(over).value
        return round(gain, 6) if gain > NOTICEABLE else 0

    def allows(self, share: float = 1) -> bool:
        is_within = self.effort.commands < _MOST_COMMANDS * share
        self.was_cut_short |= not is_within
        return is_within


class _Search:
    def __init__(self, scales: _Scales, xp: int, copper: int) -> None:
        self.scales, self.aim, self.xp, self.copper = scales, scales.aim, xp, copper
        own = scales.record.build
        self.build = own.after(Award(xp=xp - own.xp), Coin(copper=copper - own.copper))

    def ways(self, count: int) -> list[Way]:
        gear, other_style = self._gear()
        drafts = [*self._with_xp(gear[0].purchases if gear else (), count), *other_style]
        drafts += gear[1:][: max(count - len(drafts), 0)] if drafts else gear
        distinct = {frozenset(draft.purchases): draft for draft in reversed(drafts)}
        ranked = sorted(distinct.values(), key=lambda d: -self.scales.gain(d.purchases))
        ways = filter(None, map(self._way, ranked[:count]))
        return sorted(ways, key=lambda way: (-round(way.figure.after.value, 6), way.xp, way.copper))

    def _gear(self) -> tuple[list[_Draft], list[_Draft]]:
        """Return the best sets, each led by another item, and any better weapon of a new style."""
        scales, build = self.scales, self.build
        items = shopping.worth_weighing(scales.record, self.aim, self.copper)
        strange = [i for i in items if i.styles and not any(map(build.is_trained, i.styles))]
        gains = shopping.estimated_gains(
            scales.record,
            self.aim,
            [item for item in items if item not in strange],
            lambda item: scales.gain(_buying(item)) if scales.allows(_FOR_GEAR) else 0,
        )
        sets = shopping.affordable_sets(gains, self.copper)
        drafts: list[_Draft] = []
        # Gains do not quite add up, so the likeliest sets are measured.
        sets[:2] = sorted(sets[:2], key=lambda chosen: -scales.gain(_buying(*chosen)))
        while sets and len(drafts) < _MOST_WAYS:
            lead = max(sets[0], key=gains.__getitem__)
            drafts.append(_Draft(Buy(item=lead.slug), _buying(*sets[0])))
            sets = [chosen for chosen in sets if lead not in chosen]
        return drafts, self._in_another_style(strange, drafts[0].purchases if drafts else ())

    def _in_another_style(self, weapons: list[Item], rival: Purchases) -> list[_Draft]:
        if self.aim != DAMAGE or self.xp < UNLOCK_XP:
            return []
        strongest = {weapon.styles[0]: weapon for weapon in weapons}
        starts = [(Unlock(skill=style), *_buying(weapon)) for style, weapon in strongest.items()]
        weighed = (start for start in starts if self.scales.allows(_FOR_GEAR))
        best = max(weighed, key=self.scales.gain, default=None)
        if not (best and self.scales.gain(best, rival)):
            return []
        unlock = best[0]
        assert isinstance(unlock, Unlock)
        return [_Draft(best[-1], self._with_points(best, [f"skill:{unlock.skill}"]))]

    def _with_xp(self, gear: Purchases, count: int) -> Iterator[_Draft]:
        """Yield a way of points alone, and one around each of the best talents."""
        if self.xp <= 0:
            return
        self.scales.like = self.scales.figure(gear)
        rates = self._score_rates(gear)
        ranked_scores, rate = list(rates), max(rates.values(), default=0)
        if (trained := self._with_points(gear, ranked_scores)) != gear:
            yield _Draft(trained[len(gear)], trained)
        gains = self._talent_gains(gear)
        talents = sorted(gains, key=lambda t: rate * self.scales.xp_to[t.slug] - gains[t])
        for place, lead in enumerate(talents[:count]):
            goals, others = [lead], talents[place + 1 :]
            if not (best := self._reaching(gear, goals, others, ranked_scores)):
                continue
            for other in others:
                fits = sum(goal.xp for goal in goals) + other.xp <= self.xp
                # Each way leaves a share of the limit for those after it.
                if not fits or not self.scales.allows(1 - 0.1 * (count - 1 - place)):
                    continue
                tried = self._reaching(gear, [*goals, other], others, ranked_scores)
                if tried and self.scales.gain(tried.purchases, best.purchases):
                    goals, best = [*goals, other], tried
            yield best

    def _talent_gains(self, gear: Purchases) -> dict[Talent, float]:
        scales, build = self.scales, self.build
        near = (build.book.talents[slug] for slug, xp in scales.xp_to.items() if xp <= self.xp)
        talents = sorted(near, key=lambda talent: (-talent.tier, talent.slug))
        return {
            talent: gain
            for talent in talents
            if bears_on(talent, self.aim) and not why_idle(build, talent)
            if scales.allows(_FOR_TALENTS)
            if (gain := scales.gain((*gear, *self._named(gear, [Learn(talent=talent.slug)])), gear))
        }

    def _score_rates(self, gear: Purchases) -> dict[str, float]:
        """Return what one XP gains in each score that helps, the best first."""
        scales, build, rates = self.scales, self.build, {}
        sheet = rested_with(scales.record, gear).sheet
        in_use = [a.style.slug for a in sheet.attacks if a.is_held or a is sheet.best_attack]
        in_use += [a.style.slug for a in sheet.active_defenses if a.style and not a.lacking]
        skills = [f"skill:{slug}" for slug in in_use] if self.aim in _PURPOSES else [self.aim]
        for score in (*dict.fromkeys(skills), *(f"attribute:{a}" for a in build.book.attributes)):
            if (trained := self._with_points(gear, [score])) == gear:
                continue
            after = rested_with(scales.record, trained)
            if numbers_for(after.sheet, self.aim) == numbers_for(sheet, self.aim):
                continue
            # Points may make another Reaction the best one.
            if gain := scales.gain(trained, gear, afresh=self.aim == LASTING and score in skills):
                rates[score] = gain / (after.build.xp_spent - build.xp_spent)
        return dict(sorted(rates.items(), key=lambda each: -each[1]))

    def _reaching(
        self, gear: Purchases, goals: list[Talent], useful: list[Talent], ranked_scores: list[str]
    ) -> _Draft | None:
        """Return the gear, the route to these talents if it can be paid for, and then points."""
        self.scales.effort.commands += _A_ROUTE
        picks = [talent.slug for talent in useful if talent.tier < max(g.tier for g in goals)]
        route = plan(self.build, [goal.slug for goal in goals], picks[:_MOST_WAYS])
        if route.unreachable or route.xp > self.xp:
            return None
        named = self._named(gear, [step.entry for step in route.steps])
        steps = dict(zip(named, route.steps, strict=True))
        return _Draft(
            next(purchase for purchase, step in steps.items() if step.talent is goals[0]),
            self._with_points((*gear, *named), ranked_scores),
            {purchase: step.purpose for purchase, step in steps.items() if not step.is_goal},
        )

    def _named(self, gear: Purchases, purchases: Sequence[Purchase]) -> Purchases:
        armed = rested_with(self.scales.record, gear)
        return tuple(for_best_weapon(armed, purchase) for purchase in purchases)

    def _with_points(self, purchases: Purchases, ranked_scores: list[str]) -> Purchases:
        """Spend what is left on these scores in turn. A second skill would add nothing."""
        build, has_skill = quote_all(self.build, purchases)[0], False
        for score in ranked_scores:
            is_skill = score.startswith("skill:")
            points = () if is_skill and has_skill else self._points_in(build, score)
            has_skill |= is_skill
            after, quotes = quote_all(build, points)
            if all(judged.allowed and not judged.warnings for judged in quotes):
                build, purchases = after, (*purchases, *points)
        return purchases

    def _points_in(self, build: Build, score: str) -> Purchases:
        kind, _, slug = score.partition(":")
        cap = build.score_cap or MOST_POINTS
        if self.aim not in _PURPOSES:
            cap = min(cap, _SUREST)
            if scores.earned_score(build, self.aim) >= cap:
                return ()
        if kind == "attribute":
            points = min(build.xp // ATTRIBUTE_POINT_XP, cap - scores.earned_score(build, score))
            return (Raise(attribute=slug, points=points),) if points > 0 else ()
        unlock = () if build.is_trained(slug) else (Unlock(skill=slug),)
        build = quote_all(build, unlock)[0]
        room = cap - scores.uncapped_skill(build, build.book.trainable[slug])
        points = min(build.xp // SKILL_POINT_XP, room)
        return (*unlock, Train(skill=slug, points=points)) if points > 0 else unlock

    def _way(self, draft: _Draft) -> Way | None:
        scales, purchases = self.scales, draft.purchases
        # Points can be idle beside a talent, as in a Reaction that it outdoes.
        while purchases[-1] != draft.lead and isinstance(purchases[-1], Train | Raise):
            if scales.gain(purchases, purchases[:-1]):
                break
            purchases = purchases[:-1]
        figure = FigureChange(self.aim, scales.now, scales.exactly(purchases))
        is_legal = all(judged.allowed for judged in quote_all(self.build, purchases)[1])
        if not (is_legal and figure.differs and figure.after.value > scales.now.value):
            return None
        lines = [
            line._replace(why=self._why(purchase, draft))
            for purchase, line in zip(purchases, priced(self.build, purchases), strict=True)
        ]
        return Way(lines[purchases.index(draft.lead)].name, purchases, lines, figure)

    def _why(self, purchase: Purchase, draft: _Draft) -> str:
        if purchase in draft.purposes:
            return f"{draft.purposes[purchase]}."
        rule = rule_of(self.build, purchase)
        if isinstance(rule, Item):
            stated = {f"Damage {rule.damage}": rule.damage, f"Defense {rule.defense}": rule.defense}
            return " ".join([*(f"{text}." for text, n in stated.items() if n), rule.text]).strip()
        if rule:
            return rule.text
        assert isinstance(purchase, Unlock | Train | Raise)
        if isinstance(purchase, Raise):
            score = f"attribute:{purchase.attribute}"
        else:
            score = f"skill:{purchase.skill}"
        before = quote_all(self.build, draft.purchases[: draft.purchases.index(purchase)])[0]
        old, new = (scores.earned_score(b, score) for b in (before, before.after(purchase)))
        return f"From {old} to {new}."


def _buying(*items: Item) -> Purchases:
    return tuple(Buy(item=item.slug) for item in items)


def _unweighed(scales: _Scales, xp: int) -> Iterator[tuple[Talent, str]]:
    talents, aim = scales.record.build.book.talents, scales.aim
    for talent in (talents[slug] for slug, needed in scales.xp_to.items() if needed <= xp):
        if bears_on(talent, aim):
            continue
        if _PURPOSES.get(aim, set()) & {*talent.purposes} and (reason := why_unweighed(talent)):
            yield talent, reason
        elif aim not in _PURPOSES and any(aim in getattr(e, "targets", ()) for e in talent.effects):
            yield talent, "it depends on the situation"
