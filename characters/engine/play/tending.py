"""These moves set by hand the pools, ailments, limited uses and lasting effects."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from characters.engine.entries import Use
from characters.engine.play.moves import IllegalMove, Move
from characters.engine.play.pools import PoolAdjustment
from characters.engine.play.tally import MoveBuilder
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
    """A gauge is how much of a pool is left, and its maximum if it has one."""

    pool: Pool
    left: int
    most: int | None

    @property
    def name(self) -> str:
        return POOLS[self.pool]

    @property
    def ceiling(self) -> int:
        """Return the most that gains can bring it to. Reactions may pass their maximum."""
        return MOST_IN_A_POOL if self.most is None or self.pool == "reactions" else self.most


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
    """Change a pool by a difference, so that two people's changes both count."""
    builder = MoveBuilder(record)
    match pool:
        case "hp":
            builder.change_hp(amount if builder.hp else max(amount, 0))
        case "ip":
            builder.change_ip(amount)
        case "reactions":
            builder.change_reactions(min(amount, MOST_IN_A_POOL - builder.reactions))
        case "temporary-hp":
            _shift_temporary_hp(builder, PoolAdjustment("temporary-hp", amount, MOST_IN_A_POOL))
    limit = "at its most" if amount > 0 else "at 0" if amount else "that"
    return _changed(builder, f"{POOLS[pool]} {signed(amount)}", f"{POOLS[pool]}: already {limit}.")


def gain_temporary_hp(record: Record, amount: int) -> Move:
    builder = MoveBuilder(record)
    had = builder.count(TEMPORARY_HP)
    _shift_temporary_hp(builder, PoolAdjustment("temporary-hp-at-least", amount, MOST_IN_A_POOL))
    return _changed(builder, "Temporary HP", f"Temporary HP does not stack, and is {had} already.")


def change_condition(record: Record, slug: str, levels: int) -> Move:
    builder = MoveBuilder(record)
    condition = _find(builder.book.conditions, slug)
    builder.set_condition(slug, builder.level_of(slug) + levels)
    return _changed(builder, condition.name)


def change_injury(record: Record, slug: str, times: int) -> Move:
    builder = MoveBuilder(record)
    injury = _find(builder.book.injuries, slug)
    if times > 0:
        injure(builder, injury)
    elif had := builder.count(counter("injury", slug)):
        heal(builder, injury, leaving=had - 1)
    return _changed(builder, injury.name)


def change_treatment(record: Record, slug: str, change: int) -> Move:
    builder = MoveBuilder(record)
    injury = _find(builder.book.injuries, slug)
    builder.set(
        counter("treated", slug), builder.count(counter("injury", slug)) if change > 0 else 0
    )
    builder.say("Treated." if change > 0 else "No longer treated.")
    return _changed(builder, injury.name)


def change_disease(record: Record, slug: str, change: int) -> Move:
    builder = MoveBuilder(record)
    disease = _find(builder.book.diseases, slug)
    builder.set(counter("disease", slug), int(change > 0))
    builder.say(f"Caught. {disease.text}" if change > 0 else "Cured.")
    return _changed(builder, disease.name)


def change_uses(record: Record, slug: str, spent: int) -> Move:
    builder = MoveBuilder(record)
    use = _find({use.slug: use for use in record.sheet.limited_uses}, slug)
    left = max(min(use.left - spent, use.uses.count), 0)
    if left != use.left:
        builder.set(counter("used", slug), use.uses.count - left)
        builder.say(f"{'Used' if spent > 0 else 'Regained'}: {left} left.")
    return _changed(builder, use.name, f"{use.name} has {use.left} of {use.uses.count} left.")


def change_lasting(record: Record, slug: str, change: int) -> Move:
    builder = MoveBuilder(record)
    rule = _find(lasting_rules(record), slug)
    builder.set(counter("lasting", slug), int(change > 0))
    builder.say(f"In effect. {rule.text}" if change > 0 else "It ends.")
    return _changed(builder, rule.name)


def consume(record: Record, possession: str, units: int = 1) -> Move:
    builder = MoveBuilder(record)
    owned = _find({p.id: p for p in record.sheet.gear}, possession)
    if not 0 < units <= owned.units:
        raise IllegalMove(f"{owned.item.piece}: {owned.units} left.")
    builder.entries.append(Use(item=possession, units=units))
    builder.say(f"Used {units}: {owned.units - units} left.")
    if owned.item.lasting and builder.set(counter("lasting", possession), 1):
        builder.say("It is in effect until it is ended, or until a night's rest.")
    for effect in owned.item.effects:
        if isinstance(effect, Cure):
            builder.set_condition(effect.condition, 0)
    return builder.move("use", owned.item.piece)


def lasting_rules(record: Record) -> dict[str, Talent | Item]:
    """Return all that is in effect, or can be switched on without using something up."""
    build = record.build
    rules: dict[str, Talent | Item | None] = {
        **{slug: definition(build, slug) for slug in record.state.about("lasting")},
        **{p.id: p.item for p in record.sheet.gear if not p.item.consumable},
        **{slug: owned.talent for slug, owned in build.talents.items()},
    }
    return {slug: rule for slug, rule in rules.items() if rule and rule.lasting}


def injure(builder: MoveBuilder, injury: Injury) -> None:
    name, treated = counter("injury", injury.slug), counter("treated", injury.slug)
    # An injury that was undone leaves its treatment behind.
    builder.set(treated, min(builder.count(treated), builder.count(name)))
    builder.set(name, min(builder.count(name) + 1, MOST_OF_AN_INJURY))
    builder.set(counter("felt", injury.slug), 0)
    builder.say(f"{injury.name} ({injury.severity}). {injury.text}")
    if Suffer(what="zero-hp") in injury.effects:
        builder.change_hp(-builder.hp)


def heal(builder: MoveBuilder, injury: Injury, leaving: int = 0) -> None:
    builder.set(counter("injury", injury.slug), leaving)
    for name in counter("treated", injury.slug), counter("felt", injury.slug):
        builder.set(name, min(builder.count(name), leaving))
    builder.say(f"{injury.name} heals.")


def undoing(state: State, differences: Mapping[str, int]) -> Differences:
    """Return the opposite differences, less whatever a later move has taken back already."""
    wanted = {name: state[name] - amount for name, amount in differences.items()}
    for name, value in wanted.items():
        is_switch = name.partition(":")[0] in ("disease", "lasting", "felt")
        if name != REACTIONS_SPENT:
            wanted[name] = max(min(value, 1) if is_switch else value, 0)
        elif differences[name] > 0:
            # Only a gift takes Reactions past the maximum.
            wanted[name] = max(value, min(state[name], 0))
    return state.differences_to(wanted)


def _shift_temporary_hp(builder: MoveBuilder, shift: PoolAdjustment) -> None:
    had = builder.count(TEMPORARY_HP)
    builder.shift(shift)
    if (value := builder.count(TEMPORARY_HP)) != had:
        builder.say(f"Temporary HP {had} → {value}.")


def _find(known: Mapping[str, Found], slug: str) -> Found:
    if slug not in known:
        raise IllegalMove("That is not on the sheet, or no longer is.")
    return known[slug]


def _changed(builder: MoveBuilder, title: str, otherwise: str = "") -> Move:
    move = builder.move("change", title)
    if not move.differences:
        raise IllegalMove(otherwise or f"{title}: that is already so.")
    return move
