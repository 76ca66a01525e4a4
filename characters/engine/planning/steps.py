"""This module turns a selection into purchases in a legal order, the lowest goals first."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.engine.entries import Learn, Raise, Train, XpPurchase
from characters.engine.fingerprints import fingerprint
from characters.engine.planning.fillers import resting_on
from characters.engine.planning.needs import Needs
from characters.engine.planning.offer import LearnableTalents, Option, footholds_of
from characters.engine.planning.search import Selection
from characters.engine.talents import missing_below, talent_price
from characters.engine.training import Training, training_price
from characters.engine.words import counted, listed
from rules.book import Rulebook, Talent


@dataclass(frozen=True)
class Step:
    """A step is one purchase on a route, with its purpose and the running total of XP."""

    # It states no price, so that buying it is judged like any other purchase.
    entry: XpPurchase
    name: str
    purpose: str
    xp: int
    # What the route has cost once this step is taken.
    total: int
    talent: Talent | None = None
    is_goal: bool = False

    @property
    def is_filler(self) -> bool:
        return self.talent is not None and not self.is_goal


def fingerprint_of_steps(steps: Sequence[Step]) -> str:
    """Return a hash that is the same only for the same purchases at the same prices."""
    return fingerprint([(step.entry, step.xp) for step in steps])


def steps_of(
    offer: LearnableTalents, selection: Selection, goals: Sequence[Option], picks: Sequence[Option]
) -> tuple[Step, ...]:
    """Picks keep their order, so that a swapped filler stands where the old one stood."""
    ranks = {pick: rank for rank, pick in enumerate(picks)}

    def urgency(filler: Option) -> tuple[int, bool, int]:
        return ranks.get(filler, len(ranks)), not resting_on(selection, filler), -filler.appeal

    fillers = sorted((option for option in selection.options if option not in goals), key=urgency)
    walk = _Walk(offer, selection, goals, fillers)
    while walk.waiting:
        walk.learn(walk.waiting[0])
    return tuple(walk.steps)


class _Walk:
    def __init__(
        self,
        offer: LearnableTalents,
        selection: Selection,
        goals: Sequence[Option],
        fillers: list[Option],
    ) -> None:
        self.offer, self.selection, self.goals = offer, selection, goals
        self.waiting = [*sorted(goals, key=lambda goal: goal.tier), *fillers]
        self.training = offer.trainer.training(selection.needs) or []
        self.pyramid = list(offer.build.pyramid)
        self.learned: list[Option] = []
        self.steps: list[Step] = []

    def learn(self, option: Option) -> None:
        """Take the talent, after whatever it still lacks."""
        self.waiting.remove(option)
        needs = option.needs | self._open_list(option)
        while missing_below(self.pyramid, option.tier):
            self.learn(next(below for below in self.waiting if below.tier == option.tier - 1))
        for entry in [entry for entry in self.training if self._serves(entry, needs)]:
            self.training.remove(entry)
            name = training_name(self.offer.build.book, entry)
            self._add(entry, name, f"For {option.talent.name}", training_price(entry))
        name, xp = option.talent.name, talent_price(option.tier)
        self._add(Learn(talent=option.talent.slug), name, self._purpose(option), xp, option)
        self.learned.append(option)
        self.pyramid[option.tier - 1] += 1

    def _open_list(self, option: Option) -> Needs:
        """Learn a talent for its path, or else give the unlock that it takes."""
        if option.opens_with(footholds_of(self.learned), frozenset()):
            return frozenset()
        if supports := [below for below in self.waiting if below.gives & option.rests_on]:
            self.learn(supports[0])
            return frozenset()
        return option.unlocks & self.selection.needs

    def _serves(self, entry: Training, needs: Needs) -> bool:
        if isinstance(entry, Raise):
            attribute_of = self.offer.trainer.attribute_of
            return any(need.at_least and attribute_of(need) == entry.attribute for need in needs)
        own = [need for need in needs if need.score == f"skill:{entry.skill}"]
        return any(need.at_least for need in own) if isinstance(entry, Train) else bool(own)

    def _purpose(self, option: Option) -> str:
        if option in self.goals:
            return "Your goal"
        if resting := resting_on(self.selection, option):
            return f"Opens the path to {listed(above.talent.name for above in resting)}"
        return f"Fills a tier {option.tier} place"

    def _add(
        self, entry: XpPurchase, name: str, purpose: str, xp: int, option: Option | None = None
    ) -> None:
        total = xp + (self.steps[-1].total if self.steps else 0)
        talent = option.talent if option else None
        self.steps.append(Step(entry, name, purpose, xp, total, talent, option in self.goals))


def training_name(book: Rulebook, entry: Training) -> str:
    if isinstance(entry, Raise):
        return f"Raise {book.attributes[entry.attribute].abbreviation} by {entry.points}"
    skill = book.trainable[entry.skill].name
    if isinstance(entry, Train):
        return f"Train {skill} by {counted(entry.points, 'point')}"
    return f"Unlock {skill}"
