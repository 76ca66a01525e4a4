"""This module plays the commands that are one check: a roll, initiative, a fall and a fright."""

from dataclasses import replace

from characters.engine.combat.checks import Attempt, RollOptions, attempt, make_check
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Fall, Fear, Roll
from characters.engine.combat.declarations import rollable_named
from characters.engine.combat.landing import Answer
from characters.engine.combat.resolution import settle
from characters.engine.combat.rollables import INITIATIVE
from characters.engine.combat.situations import Situation
from characters.engine.dice import Check, Result, contest, resolve
from characters.engine.play.moves import PLACE_NAMES, Blow, IllegalMove, Place, Throw

_FALL_METERS, _FALL_DAMAGE, _TUMBLE_DOS = 3, 5, 2
_CONTESTS = {"won": "Won", "lost": "Lost", "tied": "Nothing changes"}


def attempt_of(combat: Combat, command: Roll | Fall | Fear) -> Attempt:
    who, asking = combat[command.who], RollOptions.of(command)
    match command:
        case Fall():
            rollable = replace(rollable_named(who, "skill:acrobatics"), needs=_TUMBLE_DOS)
            return attempt(Situation(combat, who, "action"), rollable, asking)
        case Fear():
            situation = Situation(combat, who, "resisting", nature="fear")
            return attempt(situation, rollable_named(who, "check:ins"), asking)
    if command.with_.startswith(("attack:", "spell:", "ritual:")):
        raise IllegalMove("An attack or a spell has a command of its own.")
    situation = Situation(combat, who, "initiative" if command.with_ == INITIATIVE else "check")
    return attempt(situation, rollable_named(who, command.with_), asking)


def roll(fight: CombatBuilder, command: Roll) -> None:
    who = fight.actor = command.who
    tried = attempt_of(fight.combat, command)
    result = make_check(fight, who, tried)
    if command.with_ == INITIATIVE:
        _take_place(fight, who, "vanguard" if result.succeeded else "rearguard")
        return
    upshot = "" if command.against is None else _CONTESTS[_oppose(fight, result, command.against)]
    title = tried.rollable.title
    fight.close(who, "roll", title, upshot, roll_key=command.with_, request=command.request)


def fall(fight: CombatBuilder, command: Fall) -> None:
    who = fight.actor = command.who
    damage = command.meters // _FALL_METERS * _FALL_DAMAGE
    fight.builder(who).say(f"{_FALL_DAMAGE} damage for every {_FALL_METERS} m: {damage}.")
    tumbles = damage and command.tumble
    if tumbles and make_check(fight, who, attempt_of(fight.combat, command)).succeeded:
        damage //= 2
        fight.builder(who).say(f"Acrobatics halves it to {damage}.")
    through = settle(fight, Blow(target=who, damage=damage, direct=True), Answer()).through
    upshot = f"{through} damage taken" if through else "No damage"
    fight.close(who, "hit", f"A fall of {command.meters} m", upshot, through=through)


def fear(fight: CombatBuilder, command: Fear) -> None:
    who = fight.actor = command.who
    result = make_check(fight, who, attempt_of(fight.combat, command))
    against = command.against
    holds = result.succeeded if against is None else _oppose(fight, result, against) != "lost"
    fight.builder(who).change_ip(0 if holds else -command.ip)
    fight.close(who, "roll", "Fear", "Unshaken" if holds else f"{command.ip} IP lost")


def _oppose(fight: CombatBuilder, ours: Result, against: int) -> str:
    theirs = resolve(Check(against), fight.dice.throw())
    throw = Throw.of("Opponent", theirs, typed=fight.dice.was_typed)
    fight.builder(fight.actor).throws.append(throw)
    return contest(ours, theirs)


def _take_place(fight: CombatBuilder, who: str, place: Place) -> None:
    combat, builder = fight.combat, fight.builder(who)
    had = combat.place_of(who)
    if had == "absent" or (combat.turn != "initiative" and had != "unrolled"):
        builder.say("The round had moved on, so this changes nothing.")
        fight.close(who, "initiative", "Initiative", "The place stays", roll_key=INITIATIVE)
        return
    if combat.is_fighting(who):
        combat.places[who] = place
    builder.say(f"Acts {'before' if place == 'vanguard' else 'after'} the enemies.")
    fight.close(
        who, "initiative", "Initiative", PLACE_NAMES[place], roll_key=INITIATIVE, place=place
    )
