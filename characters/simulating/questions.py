"""Questions and forecasts pass between the server and its worker, so they are free of Django."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

import rules
from characters import engine
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.stats import CharacterStats, CreatureStats, Stats
from characters.engine.fingerprints import fingerprint
from characters.engine.simulation.balancing import Counts
from characters.engine.simulation.odds import Odds
from characters.engine.simulation.runs import USUAL_RUNS, simulate
from rules.book import Rulebook

# Fewer runs than this say too little to be shown.
FIRST_FIGURE = 20


@dataclass(frozen=True)
class Forecast:
    """A forecast is the answer to a question so far. Ask again until it `is_done`."""

    all_odds: Odds = field(default_factory=Odds)
    counts: Counts = field(default_factory=Counts)
    is_done: bool = False
    # Why there is no answer, or no better one, in words for the GM.
    problem: str = ""
    # The CPU time that the worker has given it.
    seconds: float = 0

    @property
    def odds(self) -> Odds | None:
        """Return the odds, once there are enough runs for a first figure."""
        return self.all_odds if self.all_odds.runs >= FIRST_FIGURE else None

    @property
    def percent(self) -> int:
        """Return how much of the runs for the odds is played."""
        return 100 if self.is_done else 100 * self.all_odds.runs // USUAL_RUNS


@dataclass(frozen=True)
class OddsQuestion:
    """A question asks for a fight's odds or, given a group's ids, for that group's counts."""

    combat: Combat
    group: tuple[str, ...] = ()
    # The count that the search starts from.
    guess: int = 1

    @cached_property
    def revision(self) -> str:
        """Return a hash of all that the answer follows from: combatants, rules and the engine."""
        combat = self.combat
        moment = combat.moment, combat.places, sorted(combat.begun), sorted(combat.ended)
        settings = combat.enemies_react, combat.lent, combat.hits, self.group, self.guess
        combatants = [_described(who) for who in combat.combatants.values()]
        return fingerprint(_engine_version(), moment, settings, combatants)

    def without_caches(self) -> "OddsQuestion":
        """Return a copy that is small to send, and that no other thread is adding to."""
        everyone = self.combat.combatants
        stats = {who.stats: _new_stats(who) for who in everyone.values()}
        copies = {key: replace(who, stats=stats[who.stats]) for key, who in everyone.items()}
        return replace(self, combat=replace(self.combat, combatants=copies))

    def after_a_run(self, forecast: Forecast) -> Forecast:
        if self.group:
            counts = forecast.counts.after_a_run(self.combat, self.group, guess=self.guess)
            return replace(forecast, counts=counts, is_done=not counts.next_count)
        odds = forecast.all_odds + simulate(self.combat, 1, first=forecast.all_odds.runs)
        return replace(forecast, all_odds=odds, is_done=odds.runs >= USUAL_RUNS)


def _new_stats(who: Combatant) -> Stats:
    if record := who.record:
        return CharacterStats(replace(record))
    assert who.creature
    negative = who.stats.least_defense is None
    return CreatureStats(who.stats.book, who.creature, negative_defense=negative)


def _described(who: Combatant) -> tuple[object, ...]:
    record = who.record
    source = (record.build.origin, record.build.options, record.build.entries) if record else None
    rulebook = _rulebook_version(who.stats.book), who.stats.least_defense
    return who.id, who.side, sorted(who.state.counters.items()), source or who.creature, rulebook


@lru_cache(maxsize=16)
def _rulebook_version(book: Rulebook) -> str:
    return fingerprint(book)


@cache
def _engine_version() -> str:
    folders = [*map(Path, (*engine.__path__, *rules.__path__)), Path(__file__).parent]
    files = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
