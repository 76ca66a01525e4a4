"""These moves pass several days of rest, and begin a disease's incubation."""

import re
from dataclasses import dataclass, replace
from math import ceil

from characters.engine.ailments import EXHAUSTION, STARVATION
from characters.engine.entries import Coin, Use
from characters.engine.money import format_coin
from characters.engine.play import resting
from characters.engine.play.moves import D100, IllegalMove, Move, Throw, throw
from characters.engine.play.tally import MoveBuilder
from characters.engine.record import Record
from characters.engine.state import UNFED, counter
from characters.engine.words import counted, listed
from rules.book import Disease, Item, Rulebook
from rules.effects import Provide

MOST_DAYS = 365
_DAYS_BEFORE_STARVING = 3
# The ways to eat other than a meal that is paid for. Found food costs nothing.
RATIONS, FOUND, NOTHING = "pack", "found", "nothing"
FOOD, LODGING = Provide(what="food"), Provide(what="lodging")

_PERIOD = re.compile(r"(\d+)(?:d(\d+))? (hour|day|week|month)")
_HOURS = {"hour": 1, "day": 24, "week": 7 * 24, "month": 30 * 24}


@dataclass(frozen=True, kw_only=True)
class Downtime:
    """Downtime is so many days of rest, and how they are lived."""

    days: int
    # A meal that is paid for each day, or else `RATIONS`, `FOUND` or `NOTHING`.
    food: Item | str = FOUND
    lodging: Item | None = None
    party_pays: bool = False

    @property
    def title(self) -> str:
        return f"{counted(self.days, 'day')} of downtime"

    @property
    def services(self) -> list[Item]:
        return [item for item in (self.food, self.lodging) if isinstance(item, Item)]

    @property
    def price(self) -> int:
        """Return what it costs for one character, in copper."""
        return self.days * sum(item.price or 0 for item in self.services)

    @property
    def bill(self) -> str:
        return listed(f"{item.name} ×{self.days}" for item in self.services)


def services(book: Rulebook, provision: Provide) -> dict[str, Item]:
    """Return the meals or the lodgings that can be paid for, by slug."""
    offered = (item for item in book.items.values() if item.service and not item.retired)
    return {item.slug: item for item in offered if provision in item.effects}


def spend_downtime(record: Record, downtime: Downtime, *, cared_for: bool = False) -> Move:
    builder = MoveBuilder(record)
    if unrested := resting.UNRESTED.get(builder.now.status):
        raise IllegalMove(unrested)
    cared_for, fed = resting.take_care(builder) or cared_for, _days_fed(builder, downtime)
    _pay(builder, downtime, record.sheet.copper)
    costs, events = builder.lines, dict[str, str]()
    for day in range(1, downtime.days + 1):
        # A night's working is left out, and what every night repeats is told once.
        builder.lines = []
        resting.recover(builder, cared_for=cared_for)
        builder.lines = [line for line in builder.lines if line.startswith("No HP")]
        _eat(builder, is_fed=day <= fed)
        resting.pass_night(builder, record)
        for line in builder.lines:
            events.setdefault(line, f"Day {day}: {line}" if day > 1 else line)
    builder.lines = [*_pools(builder, cared_for), *costs, *events.values()]
    move = builder.move("rest", downtime.title, resting.regained(builder))
    return replace(move, report=replace(move.report, days=downtime.days))


def expose(record: Record, slug: str, typed: int | None, d100: D100) -> Move:
    """Begin a disease's incubation. `typed` is what a real die showed."""
    builder, name = MoveBuilder(record), counter("incubating", slug)
    if not (disease := builder.book.diseases.get(slug)):
        raise IllegalMove("There is no such disease.")
    if builder.count(name) or builder.count(counter("disease", slug)):
        raise IllegalMove(f"{disease.name} has been caught already.")
    builder.set(name, days := _incubation(builder, disease, typed, d100))
    builder.say(f"It incubates for {disease.incubation}.")
    return builder.move("change", disease.name, f"Breaks out in {counted(days, 'day')}")


def _incubation(builder: MoveBuilder, disease: Disease, typed: int | None, d100: D100) -> int:
    """Read a period such as "1d10 weeks" as whole days."""
    if not (period := _PERIOD.match(disease.incubation)):
        return 1
    count = int(period[1])
    if sides := int(period[2] or 0):
        rolled = (throw(typed, d100) - 1) % sides + 1
        builder.throws.append(Throw(f"1d{sides}", rolled, rolled, typed is not None))
        count *= rolled
    return max(ceil(count * _HOURS[period[3]] / 24), 1)


def _days_fed(builder: MoveBuilder, downtime: Downtime) -> int:
    """Take any rations from the pack, and return for how many days there is food."""
    if downtime.food != RATIONS:
        return 0 if downtime.food == NOTHING else downtime.days
    fed = 0
    for owned in builder.profile.gear:
        if FOOD in owned.item.effects and (units := min(owned.units, downtime.days - fed)):
            builder.entries.append(Use(item=owned.id, units=units))
            builder.say(f"{owned.item.piece}: {units} eaten, {owned.units - units} left.")
            fed += units
    if fed < downtime.days:
        builder.say(f"The pack has no food for {counted(downtime.days - fed, 'day')}.")
    return fed


def _pay(builder: MoveBuilder, downtime: Downtime, purse: int) -> None:
    if not downtime.price:
        return
    price = format_coin(downtime.price)
    if not downtime.party_pays:
        if downtime.price > purse:
            raise IllegalMove(f"That costs {price}, and the purse holds {format_coin(purse)}.")
        builder.entries.append(Coin(copper=-downtime.price, note=downtime.bill))
    builder.say(f"{downtime.bill}: {price}{', which the party pays' * downtime.party_pays}.")


def _eat(builder: MoveBuilder, *, is_fed: bool) -> None:
    if is_fed:
        builder.set(UNFED, 0)
        builder.set_condition(STARVATION, 0)
        return
    builder.add(UNFED, 1)
    if builder.count(UNFED) > _DAYS_BEFORE_STARVING or builder.level_of(STARVATION):
        builder.set_condition(EXHAUSTION, builder.level_of(EXHAUSTION) + 1, "hunger")
    if builder.count(UNFED) >= _DAYS_BEFORE_STARVING:
        builder.set_condition(STARVATION, 1)


def _pools(builder: MoveBuilder, cared_for: bool) -> list[str]:
    vitals, told = builder.vitals, []
    if builder.hp != vitals.hp:
        care = f" + {resting.CARE_HP} for care" * cared_for
        told.append(f"HP {vitals.hp} → {builder.hp}, at {vitals.rest_hp}{care} a night.")
    if builder.ip != vitals.ip:
        told.append(f"IP {vitals.ip} → {builder.ip}, at {vitals.rest_ip} a night.")
    return told
