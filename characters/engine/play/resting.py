"""These moves are a night's rest and a short rest."""

from characters.engine.ailments import BLEEDING, EVASIVE, EXHAUSTION
from characters.engine.play.moves import Move
from characters.engine.play.tally import MoveBuilder
from characters.engine.play.tending import heal, lasting_rules
from characters.engine.record import Record
from characters.engine.state import OF_A_FIGHT, OF_A_ROUND, TIMERS, counter
from rules.book import Injury, Item, Spell, Talent
from rules.effects import Note

CARE_HP = 2
_UNRESTED = {
    "dead": "Rest does nothing for the dead.",
    "dying": "Rest does nothing for the dying. The GM says whether they are stable or dead.",
}


def night_of_rest(record: Record, *, cared_for: bool = False) -> Move:
    """`cared_for` is long-term care: a Medicine check with 2 DoS."""
    builder = MoveBuilder(record)
    if unrested := _UNRESTED.get(builder.now.status):
        builder.say(unrested)
        return builder.move("rest", "A night's rest", builder.now.status.capitalize())
    _rest_hp(builder, cared_for)
    _rest_ip(builder)
    _lift_exhaustion(builder)
    _mend_injuries(builder)
    for slug in BLEEDING, EVASIVE:
        builder.set_condition(slug, 0)
    for slug, rule in lasting_rules(record).items():
        if not _awaits_a_roll(rule) and builder.set(counter("lasting", slug), 0):
            builder.say(f"{rule.name} wears off.")
    for name in [name for timer in TIMERS for name in builder.state.about(timer)]:
        builder.end(name)
    builder.clear(*OF_A_ROUND, *OF_A_FIGHT, "readied:", "borne:")
    builder.refill_reactions()
    builder.restore_uses("night", "encounter", "short-rest")
    upshot = f"+{builder.hp - builder.vitals.hp} HP, +{builder.ip - builder.vitals.ip} IP"
    return builder.move("rest", "A night's rest", upshot)


def short_rest(record: Record) -> Move:
    builder = MoveBuilder(record)
    builder.restore_uses("short-rest")
    return builder.move("rest", "A short rest")


def _awaits_a_roll(rule: Talent | Item | Spell) -> bool:
    """What is counted in rolls outlasts a night, unless it was a dose of something."""
    is_dose = isinstance(rule, Item) and rule.consumable
    return not is_dose and all(isinstance(e, Note) and e.next_check for e in rule.lasting)


def _rest_hp(builder: MoveBuilder, cared_for: bool) -> None:
    vitals = builder.vitals
    gives = vitals.rest_hp.value + CARE_HP * cared_for
    if builder.hp == vitals.max_hp.value:
        builder.say("HP is full already.")
    elif cause := _hindrance(builder, "rest-hp"):
        builder.say(f"No HP comes back, because of {cause}.")
    else:
        builder.change_hp(gives)
        working = vitals.rest_hp.sum + (f" + {CARE_HP} care" if cared_for else "")
        _explain(builder, "HP", gives, working, gained=builder.hp - vitals.hp)


def _rest_ip(builder: MoveBuilder) -> None:
    vitals = builder.vitals
    if builder.ip == vitals.max_ip.value:
        builder.say("IP is full already.")
    else:
        builder.change_ip(vitals.rest_ip.value)
        _explain(
            builder, "IP", vitals.rest_ip.value, vitals.rest_ip.sum, gained=builder.ip - vitals.ip
        )


def _explain(builder: MoveBuilder, pool: str, gives: int, working: str, gained: int) -> None:
    full = ", but never more than the maximum" if gained < gives else ""
    builder.say(f"A night gives {gives} {pool}: {working}{full}.")


def _lift_exhaustion(builder: MoveBuilder) -> None:
    level = builder.level_of(EXHAUSTION)
    if level and (cause := _hindrance(builder, "rest-exhaustion")):
        builder.say(f"Exhaustion stays, because of {cause}.")
    elif level:
        builder.set_condition(EXHAUSTION, level - 1, "a night lifts one level")


def _mend_injuries(builder: MoveBuilder) -> None:
    for ailment in builder.profile.influences.ailments:
        if isinstance(injury := ailment.rule, Injury):
            if injury.severity == "minor":
                heal(builder, injury)
            else:
                builder.say(f"{injury.name} stays: sleep heals only minor injuries.")


def _hindrance(builder: MoveBuilder, what: str) -> str:
    """Return what prevents this, as in "Infected (from Gut-Rot)"."""
    source, ailments = builder.profile.prevented.get(what, ""), builder.profile.influences.ailments
    cause = next((a.cause for a in ailments if a.rule.name == source), "")
    return f"{source} (from {cause})" if cause else source
