"""These moves are a short rest, a night's rest, and the nights of downtime."""

from characters.engine.ailments import BLEEDING, EVASIVE, EXHAUSTION
from characters.engine.play.afflicting import heal
from characters.engine.play.moves import Move
from characters.engine.play.tally import MoveBuilder
from characters.engine.play.tending import lasting_rules
from characters.engine.record import Record
from characters.engine.state import CARED_FOR, OF_A_FIGHT, OF_A_ROUND, TIMERS, counter
from rules.book import Injury, Item, Spell, Talent
from rules.effects import Note

CARE_HP = 2
UNRESTED = {
    "dead": "Rest does nothing for the dead.",
    "dying": "Rest does nothing for the dying. The GM says whether they are stable or dead.",
}


def night_of_rest(record: Record, *, cared_for: bool = False) -> Move:
    """`cared_for` is long-term care that was rolled for elsewhere: Medicine, with 2 DoS."""
    builder = MoveBuilder(record)
    if unrested := UNRESTED.get(builder.now.status):
        builder.say(unrested)
        return builder.move("rest", "A night's rest", builder.now.status.capitalize())
    recover(builder, cared_for=take_care(builder) or cared_for)
    pass_night(builder, record)
    return builder.move("rest", "A night's rest", regained(builder))


def short_rest(record: Record) -> Move:
    builder = MoveBuilder(record)
    builder.restore_uses("short-rest")
    return builder.move("rest", "A short rest")


def _awaits_a_roll(rule: Talent | Item | Spell) -> bool:
    """What is counted in rolls outlasts a night, unless it was a dose of something."""
    is_dose = isinstance(rule, Item) and rule.consumable
    return not is_dose and all(isinstance(e, Note) and e.next_check for e in rule.lasting)


def take_care(builder: MoveBuilder) -> bool:
    """Say whether long-term care was given for this rest, which uses it up."""
    return bool(builder.count(CARED_FOR)) and builder.set(CARED_FOR, 0)


def regained(builder: MoveBuilder) -> str:
    gains = {"HP": builder.hp - builder.vitals.hp, "IP": builder.ip - builder.vitals.ip}
    return ", ".join(f"{n:+} {pool}" for pool, n in gains.items() if n) or "Rested"


def recover(builder: MoveBuilder, *, cared_for: bool) -> None:
    """Give one night's HP and IP."""
    _rest_hp(builder, cared_for)
    _rest_ip(builder)


def pass_night(builder: MoveBuilder, record: Record) -> None:
    """Do all else that a night does. `record` is the character as the rest began."""
    _lift_exhaustion(builder)
    _mend_injuries(builder)
    for slug in BLEEDING, EVASIVE:
        builder.set_condition(slug, 0)
    _wear_off(builder, record)
    _incubate(builder)
    _suffer_curses(builder)
    for name in [name for timer in TIMERS for name in builder.state.about(timer)]:
        builder.end(name)
    builder.clear(*OF_A_ROUND, *OF_A_FIGHT, "readied:")
    builder.refill_reactions()
    builder.restore_uses("night", "encounter", "short-rest")


def _wear_off(builder: MoveBuilder, record: Record) -> None:
    for slug, rule in lasting_rules(record).items():
        if not _awaits_a_roll(rule) and _count_a_day(builder, counter("lasting", slug)):
            builder.say(f"{rule.name} wears off.")
    for key in builder.state.about("borne"):
        _count_a_day(builder, counter("borne", key))


def _count_a_day(builder: MoveBuilder, name: str) -> bool:
    """Take a day off what this counter has left, and say whether that has ended it."""
    if (days := builder.count(counter("days", name))) > 1:
        builder.put(counter("days", name), days - 1)
        return False
    was_on = bool(builder.count(name))
    builder.end(name)
    return was_on


def _incubate(builder: MoveBuilder) -> None:
    for slug in builder.state.about("incubating"):
        builder.add(name := counter("incubating", slug), -1)
        if not builder.count(name) and (disease := builder.book.diseases.get(slug)):
            builder.set(counter("disease", slug), 1)
            builder.say(f"{disease.name} breaks out. {disease.text}")


def _suffer_curses(builder: MoveBuilder) -> None:
    for slug in builder.state.about("curse"):
        if slug in builder.book.conditions:
            builder.set_condition(slug, builder.level_of(slug) + 1, "the curse")


def _rest_hp(builder: MoveBuilder, cared_for: bool) -> None:
    vitals, before = builder.now.profile.vitals, builder.hp
    gives = vitals.rest_hp.value + CARE_HP * cared_for
    if before == builder.vitals.max_hp.value:
        builder.say("HP is full already.")
    elif cause := _hindrance(builder, "rest-hp"):
        builder.say(f"No HP comes back, because of {cause}.")
    else:
        builder.change_hp(gives)
        working = vitals.rest_hp.sum + (f" + {CARE_HP} care" if cared_for else "")
        _explain(builder, "HP", gives, working, gained=builder.hp - before)


def _rest_ip(builder: MoveBuilder) -> None:
    gives, before = builder.now.profile.vitals.rest_ip, builder.ip
    if before == builder.vitals.max_ip.value:
        builder.say("IP is full already.")
    else:
        builder.change_ip(gives.value)
        _explain(builder, "IP", gives.value, gives.sum, gained=builder.ip - before)


def _explain(builder: MoveBuilder, pool: str, gives: int, working: str, gained: int) -> None:
    full = ", but never more than the maximum" if gained < gives else ""
    builder.say(f"A night gives {gives} {pool}: {working}{full}.")


def _lift_exhaustion(builder: MoveBuilder) -> None:
    if builder.count(counter("curse", EXHAUSTION)):
        return
    level = builder.level_of(EXHAUSTION)
    if level and (cause := _hindrance(builder, "rest-exhaustion")):
        builder.say(f"Exhaustion stays, because of {cause}.")
    elif level:
        builder.set_condition(EXHAUSTION, level - 1, "a night lifts one level")


def _mend_injuries(builder: MoveBuilder) -> None:
    for ailment in builder.now.profile.influences.ailments:
        if isinstance(injury := ailment.rule, Injury):
            if injury.severity == "minor":
                heal(builder, injury)
            else:
                builder.say(f"{injury.name} stays: sleep heals only minor injuries.")


def _hindrance(builder: MoveBuilder, what: str) -> str:
    """Return what prevents this, as in "Infected (from Gut-Rot)"."""
    profile = builder.now.profile
    source, ailments = profile.prevented.get(what, ""), profile.influences.ailments
    cause = next((a.cause for a in ailments if a.rule.name == source), "")
    return f"{source} (from {cause})" if cause else source
