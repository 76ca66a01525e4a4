"""This module says what some purchases change in a fight, and what of them it cannot weigh."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from characters.engine.build import Build
from characters.engine.changes import Change
from characters.engine.combat.combatants import ALONE
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Roll
from characters.engine.combat.options import attempt_of
from characters.engine.record import Record
from characters.engine.worth.duels import CHARACTER, ENEMY, Duel, Effort
from characters.engine.worth.purchases import Purchases, as_text, rested_with, rule_of
from characters.engine.worth.scope import DAMAGE, LASTING, bears_on, numbers_for, why_unweighed
from characters.engine.worth.tactics import MOST_ROUNDS, Figure, damage_a_round, rounds_lasted
from rules.book import ORDINARY_ENEMY, Creature, Item, Rulebook, Talent

FIGHT_LABELS = {DAMAGE: "Damage a round", LASTING: "Rounds you last"}


class FigureChange(NamedTuple):
    """This is one aim's figure before and after some purchases."""

    aim: str
    before: Figure
    after: Figure

    @property
    def shown(self) -> Change:
        """Return both as text, with a second decimal only where the first hides the change."""
        values = self.before.value, self.after.value
        if self.aim not in FIGHT_LABELS:
            return Change("Chance of success", *(f"{value:.0f}%" for value in values))
        places = 2 if self.differs and len({f"{value:.1f}" for value in values}) == 1 else 1
        before, after = (
            f"{MOST_ROUNDS}+" if (self.aim, v) == (LASTING, MOST_ROUNDS) else f"{v:.{places}f}"
            for v in values
        )
        return Change(FIGHT_LABELS[self.aim], before, after)

    @property
    def differs(self) -> bool:
        return f"{self.before.value:.2f}" != f"{self.after.value:.2f}"


@dataclass(frozen=True)
class Worth:
    """Worth is both figures of a fight, with a sentence on each thing that they leave out."""

    figures: tuple[FigureChange, ...]
    unweighed: list[str]

    @property
    def changed(self) -> list[FigureChange]:
        return [figure for figure in self.figures if figure.differs]


class Outlook(NamedTuple):
    """An outlook is what a page can say of purchases at once, before any duel is played."""

    # The purchases as text, if a duel may tell something.
    way: str = ""
    unweighed: Sequence[str] = ()


def known_enemies(book: Rulebook) -> dict[str, Creature]:
    """Return the book's creatures by slug. A party's own are the GM's secret."""
    creatures = sorted(book.creatures.values(), key=lambda creature: creature.name)
    return {c.slug: c for c in creatures if not (c.is_homebrew or c.retired)}


def enemy_named(book: Rulebook, slug: str) -> Creature:
    return known_enemies(book).get(slug) or book.creatures[ORDINARY_ENEMY]


def outlook_of(record: Record, purchases: Purchases) -> Outlook:
    if purchases and _may_change_figures(record, purchases):
        return Outlook(as_text(purchases))
    return Outlook(unweighed=_unweighed(record.build, purchases))


def figure_of(
    record: Record,
    aim: str,
    enemy: Creature,
    effort: Effort,
    like: Figure | None = None,
    *,
    rough: bool = False,
) -> Figure:
    """Measure a record that `rested_with` gave. A skill's figure is its chance, in percent."""
    if aim == DAMAGE:
        return damage_a_round(Duel(record, enemy, ENEMY, effort, rough=rough), like)
    if aim == LASTING:
        # Each Reaction multiplies the dice, so the best is always picked in a rough duel.
        picked = rounds_lasted(Duel(record, enemy, CHARACTER, effort, rough=True), like)
        return picked if rough else rounds_lasted(Duel(record, enemy, CHARACTER, effort), picked)
    tried = attempt_of(Combat.alone(record), Roll(who=ALONE, with_=aim))
    return Figure(tried.chance.success if tried else 0)


def fight_figures(record: Record, purchases: Purchases, enemy: Creature) -> tuple[Figure, ...]:
    rested = rested_with(record, purchases)
    return tuple(figure_of(rested, aim, enemy, Effort()) for aim in FIGHT_LABELS)


def worth_of(
    build: Build, purchases: Purchases, before: tuple[Figure, ...], after: tuple[Figure, ...]
) -> Worth:
    return Worth(
        tuple(map(FigureChange, FIGHT_LABELS, before, after)), _unweighed(build, purchases)
    )


def _unweighed(build: Build, purchases: Purchases) -> list[str]:
    return [
        f"Figures cannot weigh {'all of ' * _has_figures(rule)}{rule.name}: {reason}."
        for rule in _rules(build, purchases)
        if (reason := why_unweighed(rule))
    ]


def _may_change_figures(record: Record, purchases: Purchases) -> bool:
    """Say, without playing anything, whether a duel is worth playing."""
    rules = list(_rules(record.build, purchases))
    if any(map(_has_figures, rules)):
        return True
    if len(rules) == len(purchases):
        return False
    before, after = rested_with(record).sheet, rested_with(record, purchases).sheet
    return any(numbers_for(before, aim) != numbers_for(after, aim) for aim in FIGHT_LABELS)


def _rules(build: Build, purchases: Purchases) -> Iterator[Talent | Item]:
    return filter(None, (rule_of(build, purchase) for purchase in purchases))


def _has_figures(rule: Talent | Item) -> bool:
    is_arms = isinstance(rule, Item) and bool(rule.defense or rule.damage or rule.kind == "shield")
    return is_arms or any(bears_on(rule, aim) for aim in FIGHT_LABELS)
