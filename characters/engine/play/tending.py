"""These moves set by hand the pools, ailments, limited uses and lasting effects."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from characters.engine.combat import commands, outcomes
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant, as_combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.features import lasts_on_its_owner, outcomes_of_using
from characters.engine.entries import Use
from characters.engine.influences import lasting_rule
from characters.engine.play.afflicting import MOST_OF_AN_INJURY as MOST_OF_AN_INJURY
from characters.engine.play.afflicting import heal, injure, lay_curse, lift_curse
from characters.engine.play.moves import IllegalMove, Move
from characters.engine.play.tally import MOST_IN_A_POOL as MOST_IN_A_POOL
from characters.engine.play.tally import MoveBuilder
from characters.engine.play.tally import undoing as undoing
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.engine.state import (
    AP_SPENT,
    COVER,
    DEAD,
    DONE,
    MOUNTED,
    POINTS,
    PREPARED,
    STABLE,
    TEMPORARY_HP,
    counter,
)
from characters.engine.words import signed
from rules.book import Item, Spell, Talent

Pool = Literal["hp", "ip", "reactions", "temporary-hp"]
POOLS: dict[Pool, str] = {
    "hp": "HP",
    "ip": "IP",
    "reactions": "Reactions",
    "temporary-hp": "Temporary HP",
}

# What else can be set by hand, with its name and the most that it can be.
_SWITCHES = {
    STABLE: ("Stable", 1),
    DEAD: ("Dead", 1),
    MOUNTED: ("Mounted", 1),
    COVER: ("Cover", 2),
    PREPARED: ("Prepared", 1),
    DONE: ("Done", 1),
    POINTS: ("Points", MOST_IN_A_POOL),
}
# These are about a feature in a fight. Any can be ended by hand, and the first two begun.
_OF_A_FEATURE = {
    "dropped": "Out of an aura",
    "adjacent": "Next to an ally",
    "readied": "Something readied",
    "borne": "A mark or an effect",
    "offer": "An offer",
}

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


def change_pool(record: Record | Combatant, pool: Pool, amount: int) -> Move:
    """Change a pool by a difference, so that two people's changes both count."""
    builder = MoveBuilder(record)
    match pool:
        case "hp":
            builder.change_hp(amount if builder.hp else max(amount, 0))
            if not builder.now.is_character:
                builder.say(f"{builder.hp} HP left.")
        case "ip":
            builder.change_ip(amount)
        case "reactions":
            builder.change_reactions(min(amount, MOST_IN_A_POOL - builder.reactions))
        case "temporary-hp":
            builder.change_temporary_hp(amount, stacks=True)
    limit = "at its most" if amount > 0 else "at 0" if amount else "that"
    return _changed(builder, f"{POOLS[pool]} {signed(amount)}", f"{POOLS[pool]}: already {limit}.")


def gain_temporary_hp(record: Record | Combatant, amount: int) -> Move:
    builder = MoveBuilder(record)
    had = builder.count(TEMPORARY_HP)
    builder.change_temporary_hp(amount, stacks=False)
    return _changed(builder, "Temporary HP", f"Temporary HP does not stack, and is {had} already.")


def change_condition(record: Record | Combatant, slug: str, levels: int) -> Move:
    builder = MoveBuilder(record)
    condition = _find(builder.book.conditions, slug)
    builder.set_condition(slug, builder.level_of(slug) + levels)
    return _changed(builder, condition.name)


def change_injury(record: Record | Combatant, slug: str, times: int) -> Move:
    builder = MoveBuilder(record)
    injury = _find(builder.book.injuries, slug)
    if times > 0:
        injure(builder, injury)
    elif had := builder.count(counter("injury", slug)):
        heal(builder, injury, leaving=had - 1)
    return _changed(builder, injury.name)


def change_treatment(record: Record | Combatant, slug: str, change: int) -> Move:
    builder = MoveBuilder(record)
    injury = _find(builder.book.injuries, slug)
    builder.set(
        counter("treated", slug), builder.count(counter("injury", slug)) if change > 0 else 0
    )
    builder.say("Treated." if change > 0 else "No longer treated.")
    return _changed(builder, injury.name)


def change_disease(record: Record | Combatant, slug: str, change: int) -> Move:
    builder = MoveBuilder(record)
    disease = _find(builder.book.diseases, slug)
    builder.set(counter("disease", slug), int(change > 0))
    builder.say(f"Caught. {disease.text}" if change > 0 else "Cured.")
    return _changed(builder, disease.name)


def _change_curse(record: Record | Combatant, slug: str, change: int) -> Move:
    builder = MoveBuilder(record)
    _find(builder.book.conditions, slug)
    (lay_curse if change > 0 else lift_curse)(builder, slug)
    return _changed(builder, "A curse")


def change_uses(record: Record | Combatant, slug: str, spent: int) -> Move:
    builder = MoveBuilder(record)
    name, uses = _find(builder.limited_uses, slug)
    had = max(uses.count - builder.count(counter("used", slug)), 0)
    left = max(min(had - spent, uses.count), 0)
    if left != had:
        builder.put(counter("used", slug), uses.count - left)
        builder.say(f"{'Used' if spent > 0 else 'Regained'}: {left} left.")
    return _changed(builder, name, f"{name} has {had} of {uses.count} left.")


def change_lasting(record: Record | Combatant, slug: str, change: int) -> Move:
    builder = MoveBuilder(record)
    own, features = builder.now.record, builder.profile.features.items()
    rules = lasting_rules(own).items() if own else ((k, f) for k, f in features if f.lasting)
    name, text = _find({key: (rule.name, rule.text) for key, rule in rules}, slug)
    if change <= 0:
        builder.end(counter("lasting", slug))
    elif not builder.count(counter("lasting", slug)):
        builder.set(counter("lasting", slug), 1)
    builder.say(f"In effect. {text}" if change > 0 else "It ends.")
    return _changed(builder, name)


def change_switch(record: Record | Combatant, name: str, change: int) -> Move:
    """Change one of the `_SWITCHES`, or a counter about a feature in a fight."""
    builder, subject = MoveBuilder(record), name.partition(":")[0]
    label, most = _SWITCHES.get(name) or (
        _OF_A_FEATURE[subject],
        subject in ("dropped", "adjacent"),
    )
    if name in (STABLE, DEAD) and change > 0 and builder.hp:
        raise IllegalMove("That is for someone at 0 HP.")
    if name == STABLE and change > 0:
        builder.set(DEAD, 0)
    if value := max(min(builder.count(name) + change, max(most, builder.count(name))), 0):
        builder.set(name, value)
    else:
        builder.end(name)
    if name in (STABLE, DEAD) and value:
        move = _changed(builder, "At 0 HP", f"{label}: that is already so.")
        return replace(move, report=replace(move.report, upshot=label))
    builder.say(f"{label}: {value if most > 1 else 'yes' if value else 'no longer'}.")
    return _changed(builder, label)


def _change_ap(record: Record | Combatant, amount: int) -> Move:
    builder = MoveBuilder(record)
    before = builder.now.ap
    builder.put(
        AP_SPENT, builder.state[AP_SPENT] - max(min(amount, MOST_IN_A_POOL - before), -before)
    )
    builder.say(f"AP {before} → {builder.now.ap}.")
    return _changed(builder, f"AP {signed(amount)}")


def step(record: Record | Combatant, what: str, amount: int) -> Move:
    """Change by hand whatever this names, such as "hp", "condition:prone" or "stable"."""
    subject, _, slug = what.partition(":")
    if subject in POOLS:
        return change_pool(record, subject, amount)
    if subject in _STEPS:
        return _STEPS[subject](record, slug, amount)
    if what in _SWITCHES or (subject in _OF_A_FEATURE and 0 < len(slug) <= 150):
        return change_switch(record, what, amount)
    if what == "ap":
        return _change_ap(record, amount)
    raise IllegalMove("That is not something that can be changed here.")


def consume(record: Record | Combatant, possession: str, units: int = 1) -> Move:
    """Use up some of a possession by hand, which takes no AP and has no target."""
    who = as_combatant(record)
    fight = CombatBuilder(Combat.of(MoveBuilder(who).book, [who]), commands.Base(), None)
    builder = fight.builder(who.id)
    owned = _find({p.id: p for p in builder.profile.gear}, possession)
    if not 0 < units <= owned.units:
        raise IllegalMove(f"{owned.item.piece}: {owned.units} left.")
    builder.entries.append(Use(item=possession, units=units))
    builder.say(f"Used {units}: {owned.units - units} left.")
    for outcome in outcomes_of_using(owned.item):
        outcomes.apply(fight, outcome, who.id, possession, who.id)
    return builder.move("use", owned.item.piece)


def lasting_rules(record: Record) -> dict[str, Talent | Item | Spell]:
    """Return all that is in effect, or can be switched on without using something up."""
    build = record.build
    rules: dict[str, Talent | Item | Spell | None] = {
        **{slug: lasting_rule(build, slug) for slug in record.state.about("lasting")},
        **{p.id: p.item for p in record.sheet.gear if not p.item.consumable},
        **{slug: owned.talent for slug, owned in build.talents.items()},
    }
    return {slug: rule for slug, rule in rules.items() if rule and lasts_on_its_owner(rule)}


_STEPS: dict[str, Callable[[Record | Combatant, str, int], Move]] = {
    "condition": change_condition,
    "injury": change_injury,
    "treated": change_treatment,
    "disease": change_disease,
    "curse": _change_curse,
    "used": change_uses,
    "lasting": change_lasting,
    "consumed": consume,
}


def _find(known: Mapping[str, Found], slug: str) -> Found:
    if slug not in known:
        raise IllegalMove("That is not on the sheet, or no longer is.")
    return known[slug]


def _changed(builder: MoveBuilder, title: str, otherwise: str = "") -> Move:
    move = builder.move("change", title)
    if not move.differences:
        raise IllegalMove(otherwise or f"{title}: that is already so.")
    return move
