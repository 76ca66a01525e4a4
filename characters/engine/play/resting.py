"""Rests. A Move that is not written is its own preview."""

from characters.engine.ailments import BLEEDING, EVASIVE, EXHAUSTION
from characters.engine.play.fights import refill_reactions
from characters.engine.play.moves import Move
from characters.engine.play.tally import Tally
from characters.engine.play.tending import heal, lasting_rules
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.engine.state import counter
from rules.book import Injury

CARE_HP = 2


def night_of_rest(record: Record, *, cared_for: bool = False) -> Move:
    """`cared_for` is long-term care: a Medicine check with 2 DoS."""
    tally = Tally(record)
    _rest_hp(tally, cared_for)
    _rest_ip(tally)
    _lift_exhaustion(tally)
    _mend_injuries(tally)
    for slug in BLEEDING, EVASIVE:
        tally.set_condition(slug, 0)
    for slug, rule in lasting_rules(record).items():
        if tally.set(counter("lasting", slug), 0):
            tally.say(f"{rule.name} wears off.")
    refill_reactions(tally)
    tally.restore_uses("night", "encounter", "short-rest")
    upshot = f"+{tally.hp - tally.vitals.hp} HP, +{tally.ip - tally.vitals.ip} IP"
    return tally.move("rest", "A night's rest", upshot)


def short_rest(record: Record) -> Move:
    tally = Tally(record)
    tally.restore_uses("short-rest")
    return tally.move("rest", "A short rest")


def _rest_hp(tally: Tally, cared_for: bool) -> None:
    vitals = tally.vitals
    gives = vitals.rest_hp.value + CARE_HP * cared_for
    if tally.hp == vitals.max_hp.value:
        tally.say("HP is full already.")
    elif cause := _hindrance(tally.record.sheet, "rest-hp"):
        tally.say(f"No HP comes back, because of {cause}.")
    else:
        tally.change_hp(gives)
        working = vitals.rest_hp.sum + (f" + {CARE_HP} care" if cared_for else "")
        _explain(tally, "HP", gives, working, gained=tally.hp - vitals.hp)


def _rest_ip(tally: Tally) -> None:
    vitals = tally.vitals
    if tally.ip == vitals.max_ip.value:
        tally.say("IP is full already.")
    else:
        tally.change_ip(vitals.rest_ip.value)
        _explain(tally, "IP", vitals.rest_ip.value, vitals.rest_ip.sum, gained=tally.ip - vitals.ip)


def _explain(tally: Tally, pool: str, gives: int, working: str, gained: int) -> None:
    full = ", but never more than the maximum" if gained < gives else ""
    tally.say(f"A night gives {gives} {pool}: {working}{full}.")


def _lift_exhaustion(tally: Tally) -> None:
    level = tally.level_of(EXHAUSTION)
    if level and (cause := _hindrance(tally.record.sheet, "rest-exhaustion")):
        tally.say(f"Exhaustion stays, because of {cause}.")
    elif level:
        tally.set_condition(EXHAUSTION, level - 1, "a night lifts one level")


def _mend_injuries(tally: Tally) -> None:
    for ailment in tally.record.sheet.ailments:
        if isinstance(injury := ailment.rule, Injury):
            if injury.severity == "minor":
                heal(tally, injury)
            else:
                tally.say(f"{injury.name} stays: sleep heals only minor injuries.")


def _hindrance(sheet: Sheet, what: str) -> str:
    """As in "Infected (from Gut-Rot)"."""
    source = sheet.prevented.get(what, "")
    cause = next((a.cause for a in sheet.ailments if a.rule.name == source), "")
    return f"{source} (from {cause})" if cause else source
