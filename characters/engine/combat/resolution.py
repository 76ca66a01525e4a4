"""This module performs a declared power, delivers its blows, and sets off the triggers.

A power can deal a blow, a blow can set off a trigger, and a trigger is a power. So these three
call each other, and everything else that they use is a plain step.
"""

from dataclasses import replace

from characters.engine.ailments import EVASIVE, HIDDEN
from characters.engine.combat import outcomes
from characters.engine.combat.basics import FLIPS
from characters.engine.combat.blows import plain_blow, weapon_blow
from characters.engine.combat.checks import Attempt, RollOptions, attempt, make_check, roll
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.commands import UsePower
from characters.engine.combat.costs import Cost, pay
from characters.engine.combat.declarations import Declaration, declare, rollable_named
from characters.engine.combat.features import Power
from characters.engine.combat.landing import Answer, Landed, land, likeliest_reaction
from characters.engine.combat.rollables import BACKFIRE_FROM
from characters.engine.combat.situations import Situation
from characters.engine.dice import Result, contest, digits
from characters.engine.entries import Use
from characters.engine.play.moves import Blow
from characters.engine.state import (
    ATTACKS_MADE,
    ENGAGED,
    METERS_MOVED,
    MISSED,
    PREPARED,
    chosen_attribute,
    counter,
    offer,
    offer_weapon,
)
from rules import actions
from rules.actions import ActionOutcomes, Moment

_EVASIVE_FROM = 3
FAILED_RITUAL_IP = 2
BACKFIRE_IP = 5
# Two homebrew triggers could set each other off for ever.
_MOST_NESTED_TRIGGERS = 3
# These happen once, to whoever acts, whatever the targets.
_OF_THE_USER = actions.Stride | actions.Summon | actions.WearOff


def perform(fight: CombatBuilder, declaration: Declaration) -> str:
    """Pay for a declared power, roll it, and apply it. Return its upshot."""
    action, who = declaration.activity, declaration.who.id
    _pay(fight, declaration)
    if declaration.meters is not None:
        _stride(fight, who, declaration.meters)
    if declaration.weapon and _is_turned_away(fight, declaration):
        return "Turned away"
    result = roll(fight, who, declaration.attempts[0]) if declaration.rolls else None
    works = result is None or result.succeeded
    harms = action.at == "enemy" and any(isinstance(each, actions.Damage) for each in action.then)
    if declaration.weapon or harms:
        fight.builder(who).set_condition(HIDDEN, 0, "an attack gives it away")
    if declaration.weapon:
        _after_attacking(fight, declaration, hits=works)
    upshots = [
        _affect(fight, declaration, tried, target, result)
        for tried, target in zip(declaration.attempts, declaration.targets or (None,), strict=True)
    ]
    _affect_user(fight, declaration, action.then if works else action.otherwise, result)
    if works and declaration.power.feature.asks_for_attribute:
        _choose_attribute(fight, declaration)
    if works and declaration.power.feature.text and _needs_reading_out(declaration):
        fight.builder(who).say(declaration.power.feature.text)
    summons = (each for each in action.then if works and isinstance(each, actions.Summon))
    joining = ", ".join(f"{each.name} joins {declaration.who.public_name}" for each in summons)
    if result and declaration.power.feature.kind == "ritual":
        verdict = _finish_ritual(fight, declaration, result)
        return joining or verdict
    told = list(dict.fromkeys(filter(None, (*upshots, joining))))
    if result and not told:
        told = [
            ("Hit" if works else "Miss")
            if declaration.weapon
            else f"It {'works' if works else 'fails'}"
        ]
    if len(told) < 3:
        return ", ".join(told)
    fallen = sum(fight[each.id].is_down and not each.is_down for each in declaration.targets)
    return f"{len(declaration.targets)} targets" + f", {fallen} down" * bool(fallen)


def deliver(fight: CombatBuilder, blow: Blow, answer: Answer | None, waits: bool = False) -> str:
    """Land a blow or leave it waiting, as the fight's settings say. Return what came of it."""
    if blow.target and (redirected := _stepped_in(fight, blow)) is not None:
        return ", ".join(deliver(fight, each, answer, waits) for each in redirected) or "Stopped"
    if not blow.target or (answer is None and (waits or _must_wait(fight, blow))):
        fight.hold(blow)
        return f"{blow.damage} damage" if blow.damage else "Hit"
    target = fight[blow.target]
    if answer is None and fight.combat.enemies_react and not target.is_character:
        answer = Answer(likeliest_reaction(fight.combat, target, blow))
    answer, attacker = answer or Answer(), fight.combat.combatants.get(blow.attacker)
    landed = settle(fight, blow, answer)
    if blow.target == fight.actor:
        return f"{landed.through} damage taken"
    is_open = not (answer.reaction or answer.guards) and fight.combat.round and blow.attacker
    codes = {}
    if is_open:
        made, earned = (
            tuple(was.state.change_to(fight[was.id].state).items()) if was else ()
            for was in (target, attacker)
        )
        codes["blow"] = replace(blow, landed=made, earned=earned * (blow.attacker != blow.target))
    close_hit(fight, blow, landed, **codes)
    falls = ", who falls" if fight[blow.target].is_down and not target.is_down else ""
    return landed.upshot(target.public_name + falls)


def settle(fight: CombatBuilder, blow: Blow, answer: Answer) -> Landed:
    """Land a blow now, with all that rides on it and all that it sets off."""
    target, attacker = blow.target, blow.attacker
    was_standing, landed = not fight[target].is_down, land(fight, blow, answer)
    is_another = attacker != target and attacker in fight.combat.combatants
    if is_another and (blow.damage or landed.is_dodged):
        fight.builder(attacker).say(f"{fight[target].public_name} {landed.told}.")
    if landed.is_dodged:
        _count_miss(fight, attacker)
    else:
        for rider in blow.then:
            if landed.through >= getattr(rider, "least_damage", 0):
                outcomes.apply(fight, rider, attacker, blow.feature, target)
        if is_another and blow.weapon:
            fire(fight, attacker, "hit", target, blow.weapon)
    if was_standing and fight[target].is_down:
        fire(fight, target, "zero-hp", attacker)
    for moment, key in landed.moments:
        fire(fight, target, moment, attacker, key)
    if is_another and was_standing and fight[target].is_down:
        fight.builder(attacker).say(f"{fight[target].public_name} falls.")
        if fight[target].side != fight[attacker].side:
            fire(fight, attacker, "kill", key=blow.weapon)
    return landed


def close_hit(fight: CombatBuilder, blow: Blow, landed: Landed, /, **codes: object) -> None:
    """Finish the line of whoever was hit."""
    target, through = fight[blow.target], landed.through
    left = "defeated" if target.is_down else f"{target.hp} HP left"
    upshot = f"{through} damage taken" if target.is_character else f"{through} damage, {left}"
    title = f"{'Critical hit' if blow.critical else 'Hit'} for {blow.damage}"
    fight.close(
        blow.target,
        "hit",
        title,
        upshot if through else "No damage",
        False,
        through=through,
        **codes,
    )


def fire(fight: CombatBuilder, who: str, moment: Moment, about: str = "", key: str = "") -> None:
    """Run or offer a combatant's triggers of this moment. `key` is the feature that it concerns."""
    for power in fight[who].profile.triggers.get(moment, ()):
        is_its_own = moment in ("guard", "injury") or (power.feature.kind == "weapon" and bool(key))
        if power.activity.intercept or (is_its_own and power.feature.key != key):
            continue
        weapon = key if moment == "parry" else ""
        declaration = declare(
            fight.combat, power, UsePower(who=who, with_=power.key, weapon=weapon), about
        )
        if any(declaration.obstacles()) or (
            power.activity.at == "marked" and not declaration.targets
        ):
            continue
        if not power.is_automatic:
            fight.builder(who).set(offer(power.key, about), 1)
            for held in {line.weapon_key for line in fight[who].profile.attacks} if weapon else ():
                fight.builder(who).set(offer_weapon(power.key, about, held), int(held == weapon))
            fight.builder(who).say(f"{power.name} is on offer.")
        elif _needs_dice(power) and not fight.dice.can_throw:
            fight.builder(who).say(f"{power.name} calls for a roll, and no dice are given for it.")
        elif fight.depth < _MOST_NESTED_TRIGGERS:
            fight.depth += 1
            if power.feature.kind not in ("ailment", "weapon"):
                fight.builder(who).say(f"{power.feature.name}.")
            perform(fight, declaration)
            fight.depth -= 1


def intercepts(who: Combatant, blow: Blow, target: Combatant) -> list[Power]:
    """Return the powers with which this combatant could step into a blow on that target."""
    if blow.direct or blow.intercepted or who.side != target.side:
        return []
    moment = "incoming" if who.id == target.id else "ally-incoming"
    return [p for p in who.profile.triggers.get(moment, ()) if p.activity.intercept]


def intercept(fight: CombatBuilder, declaration: Declaration, blow: Blow) -> list[Blow]:
    """Perform a power that steps into a blow, and return the blows that are left of it."""
    assert declaration.activity.intercept
    how, who, blow = (
        declaration.activity.intercept.how,
        declaration.who,
        replace(blow, intercepted=True),
    )
    _pay(fight, declaration)
    if declaration.rolls and not roll(fight, who.id, declaration.attempts[0]).succeeded:
        return [blow]
    _affect_user(fight, declaration, declaration.activity.then, None)
    if how == "cancel":
        _count_miss(fight, blow.attacker)
    half = blow.damage // 2
    told, left = {
        "cancel": ("the attack comes to nothing", []),
        "take": (f"{who.public_name} takes the hit", [replace(blow, target=who.id)]),
        "share": (
            f"{who.public_name} takes half of the hit",
            [
                replace(blow, damage=blow.damage - half),
                replace(blow, target=who.id, damage=half, critical=False, then=(), weapon=""),
            ],
        ),
    }[how]
    fight.builder(who.id).say(f"{declaration.power.feature.name}: {told}.")
    return left


def _pay(fight: CombatBuilder, declaration: Declaration) -> None:
    builder, feature, cost = (
        fight.builder(declaration.who.id),
        declaration.power.feature,
        declaration.cost,
    )
    if feature.kind == "ritual":
        # A critical keeps the ritual's own IP, so that is paid after the roll.
        cost += Cost(ip=-declaration.activity.ip)
    pay(fight, declaration.who.id, cost, declaration.attempts[0].chosen)
    if cost.hp and builder.now.is_down:
        fire(fight, declaration.who.id, "zero-hp")
    if declaration.is_prepared:
        builder.set(PREPARED, 0)
    if declaration.counts_as_attack:
        builder.add(ATTACKS_MADE, 1)
    if declaration.is_once_a_round:
        builder.set(counter("taken", declaration.power.key), 1)
    if declaration.uses_left is not None:
        builder.add(counter("used", feature.key), 1)
        builder.say(f"{feature.name} is used: {max(declaration.uses_left - 1, 0)} left.")
    if feature.is_used_up:
        builder.entries.append(Use(item=feature.key, units=1))
    if feature.kind == "basic" and (flipped := FLIPS.get(feature.key)):
        builder.set(flipped, int(flipped == PREPARED or not builder.count(flipped)))


def _choose_attribute(fight: CombatBuilder, declaration: Declaration) -> None:
    builder = fight.builder(declaration.who.id)
    for slug, line in declaration.who.profile.attributes.items():
        is_chosen = slug == declaration.command.attribute
        builder.set(chosen_attribute(declaration.power.feature.key, slug), int(is_chosen))
        if is_chosen:
            builder.say(f"{line.attribute.name} is chosen.")


def _stride(fight: CombatBuilder, who: str, meters: int) -> None:
    builder = fight.builder(who)
    builder.say(f"Moves {meters} m.")
    if fight.combat.is_fighting(who):
        builder.add(METERS_MOVED, meters)
        if builder.count(METERS_MOVED) >= _EVASIVE_FROM:
            builder.set_condition(EVASIVE, 1)
            fire(fight, who, "move")


def _is_turned_away(fight: CombatBuilder, declaration: Declaration) -> bool:
    """Say whether a trigger of the target's stops the attack before it is rolled."""
    for target in declaration.targets:
        fire(fight, target.id, "attacked", declaration.who.id)
        for power in target.profile.triggers.get("attacked", ()):
            ward = declare(fight.combat, power, UsePower(who=target.id, at=(declaration.who.id,)))
            if power.is_automatic and power.activity.intercept and not any(ward.obstacles()):
                _pay(fight, ward)
                if not _resists(fight, ward, fight[declaration.who.id], None):
                    fight.builder(declaration.who.id).say(f"{power.feature.name} stops the attack.")
                    return True
    return False


def _after_attacking(fight: CombatBuilder, declaration: Declaration, *, hits: bool) -> None:
    builder = fight.builder(declaration.who.id)
    if fight.combat.is_fighting(declaration.who.id):
        builder.add(MISSED, not hits)
        for each in (declaration.who, *declaration.targets):
            # Only a trigger of this moment asks, so nobody else is written to for it.
            if "attacked" in each.profile.triggers:
                fight.builder(each.id).set(ENGAGED, 1)


def _count_miss(fight: CombatBuilder, attacker: str) -> None:
    if attacker in fight.combat.combatants and fight.combat.is_fighting(attacker):
        fight.builder(attacker).add(MISSED, 1)


def _affect(
    fight: CombatBuilder,
    declaration: Declaration,
    tried: Attempt,
    target: Combatant | None,
    result: Result | None,
) -> str:
    """Apply what falls on one target, and return what came of any blow."""
    action = declaration.activity
    works, upshot = result is None or result.succeeded, ""
    if (
        works
        and target
        and action.resisted_by
        and _resists(fight, declaration, fight[target.id], result)
    ):
        works, upshot = False, "Resisted"
    following = tuple(
        outcome
        for outcome in (action.then if works else action.otherwise)
        if isinstance(outcome, actions.Strike) or getattr(outcome, "to", "") == "targets"
    )
    riders = tuple(o for o in following if not isinstance(o, actions.Strike | actions.Damage))
    if len(riders) == len(following):
        for rider in riders if target else ():
            assert target
            outcomes.apply(
                fight, rider, declaration.who.id, declaration.power.feature.key, target.id
            )
        return upshot
    command = declaration.command
    told: list[str] = []
    answer = (
        Answer(command.reaction, command.guards) if command.reaction or command.guards else None
    )
    for outcome in following:
        if isinstance(outcome, actions.Strike) and result and declaration.weapon:
            hit = _against(fight, declaration, target, result)
            blow = weapon_blow(fight, declaration, outcome, tried, target, hit, riders)
        elif isinstance(outcome, actions.Damage):
            blow = plain_blow(fight, declaration, outcome, tried, target, result, riders)
        else:
            continue
        told.append(deliver(fight, blow, answer, command.waits))
        riders = ()
    return ", ".join(told)


def _against(
    fight: CombatBuilder, declaration: Declaration, target: Combatant | None, result: Result
) -> Result:
    """Any hit on the helpless is critical."""
    helpless = target and target.profile.suffering.get("critical-hits")
    if not helpless or result.outcome == "critical":
        return result
    builder = fight.builder(declaration.who.id)
    builder.say(f"{helpless}: every hit is critical.")
    builder.throws[-1:] = [replace(throw, outcome="critical") for throw in builder.throws[-1:]]
    return replace(result, outcome="critical")


def _affect_user(
    fight: CombatBuilder, declaration: Declaration, following: ActionOutcomes, result: Result | None
) -> None:
    who = declaration.who.id
    for outcome in following:
        if not isinstance(outcome, _OF_THE_USER) and getattr(outcome, "to", "") != "self":
            continue
        if isinstance(outcome, actions.Summon):
            outcomes.summon(fight, outcome, declaration.who)
        elif isinstance(outcome, actions.Damage):
            deliver(
                fight,
                plain_blow(fight, declaration, outcome, None, declaration.who, result),
                Answer(),
            )
        else:
            outcomes.apply(fight, outcome, who, declaration.power.feature.key, who)


def _resists(
    fight: CombatBuilder, declaration: Declaration, target: Combatant, ours: Result | None
) -> bool:
    """Roll the target's check. Against a roll, only a lower success or none at all fails."""
    if not declaration.activity.resisted_by:
        return False
    checks = (rollable_named(target, f"check:{slug}") for slug in declaration.activity.resisted_by)
    best = max(checks, key=lambda rollable: rollable.number.value)
    situation = Situation(
        fight.combat, target, "resisting", declaration.who, nature=declaration.activity.nature
    )
    theirs = make_check(fight, target.id, attempt(situation, best, RollOptions()))
    resists = contest(ours, theirs) != "won" if ours else theirs.succeeded
    if declaration.who.id == fight.actor:
        told = "resists" if resists else "fails to resist"
        fight.builder(declaration.who.id).say(f"{target.public_name} {told}.")
    return resists


def _needs_reading_out(declaration: Declaration) -> bool:
    """Say whether the table must hear the rule's text, because the engine applied none or part."""
    if declaration.power.is_automatic:
        return False
    is_magic = declaration.power.feature.kind in ("spell", "ritual")
    return (
        is_magic
        or not declaration.targets
        or not (declaration.activity.then or declaration.activity.otherwise)
    )


def _finish_ritual(fight: CombatBuilder, declaration: Declaration, result: Result) -> str:
    builder = fight.builder(declaration.who.id)
    if result.outcome == "critical":
        builder.say("It costs no IP, and its effect is doubled or enhanced.")
        return "It works"
    builder.change_ip(-declaration.activity.ip)
    if result.succeeded:
        return "It works"
    backfires = result.roll >= BACKFIRE_FROM
    fear = BACKFIRE_IP if backfires else FAILED_RITUAL_IP
    if backfires:
        builder.say(f"{digits(result.roll)} backfires, in a way that the GM decides.")
    builder.say(f"The materials are lost, and fear takes {fear} IP more.")
    builder.change_ip(-fear)
    return "It backfires" if backfires else "It fails"


def _must_wait(fight: CombatBuilder, blow: Blow) -> bool:
    combat, target = fight.combat, fight[blow.target]
    if blow.attacker in ("", blow.target):
        return False
    if combat.landing == "nod" or (blow.secret and target.is_character):
        return True
    can_react = target.is_character and combat.landing == "reaction"
    return can_react and bool(likeliest_reaction(combat, target, blow))


def _stepped_in(fight: CombatBuilder, blow: Blow) -> list[Blow] | None:
    """Let the first automatic trigger that applies step into the blow, if there is one."""
    target = fight[blow.target]
    for other in fight.combat.present if blow.attacker not in ("", blow.target) else ():
        for power in intercepts(other, blow, target) if other.profile.triggers else ():
            if power.is_automatic:
                declaration = declare(fight.combat, power, UsePower(who=other.id), target.id)
                if not any(declaration.obstacles()):
                    return intercept(fight, declaration, blow)
    return None


def _needs_dice(power: Power) -> bool:
    action = power.activity
    has_die = any(getattr(outcome, "die", 0) for outcome in action.then + action.otherwise)
    return bool(action.roll or action.resisted_by or action.strike or has_die)
