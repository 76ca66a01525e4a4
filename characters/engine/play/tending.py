"""Setting things by hand: the pools, ailments, limited uses, and what is drunk or switched on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from characters.engine.entries import Use
from characters.engine.play.moves import Move, NotNow
from characters.engine.play.pools import Shift
from characters.engine.play.tally import Tally
from characters.engine.possessions import definition
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.engine.state import REACTIONS_SPENT, TEMPORARY_HP, Differences, State, counter
from characters.engine.words import signed
from rules.book import Injury, Item, Talent
from rules.effects import Cure, Suffer

Pool = Literal["hp", "ip", "reactions", "temporary-hp"]
POOLS: dict[Pool, str] = {
    "hp": "HP",
    "ip": "IP",
    "reactions": "Reactions",
    "temporary-hp": "Temporary HP",
}
MOST_IN_A_POOL = 999
MOST_OF_AN_INJURY = 10

Found = TypeVar("Found")


@dataclass(frozen=True)
class Gauge:
    pool: Pool
    left: int
    most: int | None

    @property
    def name(self) -> str:
        return POOLS[self.pool]


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    vitals = sheet.vitals
    found = (
        Gauge("hp", vitals.hp, vitals.max_hp.value),
        Gauge("ip", vitals.ip, vitals.max_ip.value),
        Gauge("reactions", vitals.reactions_left, vitals.reactions.value),
        Gauge("temporary-hp", vitals.temporary_hp, None),
    )
    return {gauge.pool: gauge for gauge in found}


def change_pool(record: Record, pool: Pool, amount: int) -> Move:
    """By a difference, so that two people's changes both count."""
    tally = Tally(record)
    match pool:
        case "hp":
            tally.change_hp(amount if tally.hp else max(amount, 0))
        case "ip":
            tally.change_ip(amount)
        case "reactions":
            tally.change_reactions(min(amount, MOST_IN_A_POOL - tally.reactions))
        case "temporary-hp":
            _shift_temporary_hp(tally, Shift("temporary-hp", amount, MOST_IN_A_POOL))
    limit = "at its most" if amount > 0 else "at 0" if amount else "that"
    return _changed(tally, f"{POOLS[pool]} {signed(amount)}", f"{POOLS[pool]}: already {limit}.")


def gain_temporary_hp(record: Record, amount: int) -> Move:
    tally = Tally(record)
    had = tally.count(TEMPORARY_HP)
    _shift_temporary_hp(tally, Shift("temporary-hp-at-least", amount, MOST_IN_A_POOL))
    return _changed(tally, "Temporary HP", f"Temporary HP does not stack, and is {had} already.")


def change_condition(record: Record, slug: str, levels: int) -> Move:
    tally = Tally(record)
    condition = _find(tally.book.conditions, slug)
    tally.set_condition(slug, tally.level_of(slug) + levels)
    return _changed(tally, condition.name)


def change_injury(record: Record, slug: str, times: int) -> Move:
    tally = Tally(record)
    injury = _find(tally.book.injuries, slug)
    if times > 0:
        injure(tally, injury)
    elif had := tally.count(counter("injury", slug)):
        heal(tally, injury, leaving=had - 1)
    return _changed(tally, injury.name)


def change_treatment(record: Record, slug: str, change: int) -> Move:
    tally = Tally(record)
    injury = _find(tally.book.injuries, slug)
    tally.set(counter("treated", slug), tally.count(counter("injury", slug)) if change > 0 else 0)
    tally.say("Treated." if change > 0 else "No longer treated.")
    return _changed(tally, injury.name)


def change_disease(record: Record, slug: str, change: int) -> Move:
    tally = Tally(record)
    disease = _find(tally.book.diseases, slug)
    tally.set(counter("disease", slug), int(change > 0))
    tally.say(f"Caught. {disease.text}" if change > 0 else "Cured.")
    return _changed(tally, disease.name)


def change_uses(record: Record, slug: str, spent: int) -> Move:
    tally = Tally(record)
    use = _find({use.slug: use for use in record.sheet.limited_uses}, slug)
    left = max(min(use.left - spent, use.uses.count), 0)
    if left != use.left:
        tally.set(counter("used", slug), use.uses.count - left)
        tally.say(f"{'Used' if spent > 0 else 'Regained'}: {left} left.")
    return _changed(tally, use.name, f"{use.name} has {use.left} of {use.uses.count} left.")


def change_lasting(record: Record, slug: str, change: int) -> Move:
    tally = Tally(record)
    rule = _find(lasting_rules(record), slug)
    tally.set(counter("lasting", slug), int(change > 0))
    tally.say(f"In effect. {rule.text}" if change > 0 else "It ends.")
    return _changed(tally, rule.name)


def consume(record: Record, possession: str, units: int = 1) -> Move:
    tally = Tally(record)
    owned = _find({p.id: p for p in record.sheet.gear}, possession)
    if not 0 < units <= owned.units:
        raise NotNow(f"{owned.item.piece}: {owned.units} left.")
    tally.entries.append(Use(item=possession, units=units))
    tally.say(f"Used {units}: {owned.units - units} left.")
    if owned.item.lasting and tally.set(counter("lasting", possession), 1):
        tally.say("It is in effect until it is ended, or until a night's rest.")
    for effect in owned.item.effects:
        if isinstance(effect, Cure):
            tally.set_condition(effect.condition, 0)
    return tally.move("use", owned.item.piece)


def lasting_rules(record: Record) -> dict[str, Talent | Item]:
    """All that is in effect, and all that can be switched on without using something up."""
    build = record.build
    rules: dict[str, Talent | Item | None] = {
        **{slug: definition(build, slug) for slug in record.state.about("lasting")},
        **{p.id: p.item for p in record.sheet.gear if not p.item.consumable},
        **{slug: owned.talent for slug, owned in build.talents.items()},
    }
    return {slug: rule for slug, rule in rules.items() if rule and rule.lasting}


def injure(tally: Tally, injury: Injury) -> None:
    name, treated = counter("injury", injury.slug), counter("treated", injury.slug)
    # An injury that was undone leaves its treatment behind.
    tally.set(treated, min(tally.count(treated), tally.count(name)))
    tally.set(name, min(tally.count(name) + 1, MOST_OF_AN_INJURY))
    tally.set(counter("felt", injury.slug), 0)
    tally.say(f"{injury.name} ({injury.severity}). {injury.text}")
    if Suffer(what="zero-hp") in injury.effects:
        tally.change_hp(-tally.hp)


def heal(tally: Tally, injury: Injury, leaving: int = 0) -> None:
    tally.set(counter("injury", injury.slug), leaving)
    for name in counter("treated", injury.slug), counter("felt", injury.slug):
        tally.set(name, min(tally.count(name), leaving))
    tally.say(f"{injury.name} heals.")


def undoing(state: State, differences: Mapping[str, int]) -> Differences:
    """The opposite differences, short of taking back what something since has taken already."""
    wanted = {name: state[name] - amount for name, amount in differences.items()}
    for name, value in wanted.items():
        is_switch = name.partition(":")[0] in ("disease", "lasting", "felt")
        if name != REACTIONS_SPENT:
            wanted[name] = max(min(value, 1) if is_switch else value, 0)
        elif differences[name] > 0:
            # Only a gift takes Reactions past the maximum.
            wanted[name] = max(value, min(state[name], 0))
    return state.differences_to(wanted)


def _shift_temporary_hp(tally: Tally, shift: Shift) -> None:
    had = tally.count(TEMPORARY_HP)
    tally.shift(shift)
    if (value := tally.count(TEMPORARY_HP)) != had:
        tally.say(f"Temporary HP {had} → {value}.")


def _find(known: Mapping[str, Found], slug: str) -> Found:
    if slug not in known:
        raise NotNow("That is not on the sheet, or no longer is.")
    return known[slug]


def _changed(tally: Tally, title: str, otherwise: str = "") -> Move:
    move = tally.move("change", title)
    if not move.differences:
        raise NotNow(otherwise or f"{title}: that is already so.")
    return move
