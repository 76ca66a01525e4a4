"""This module plays the commands by which a combatant attacks, or uses any other power."""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import cycle

from characters.engine.combat.basics import ATTACK
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Aimed, GroupAttack, MakeAttack, TakeHit, UsePower
from characters.engine.combat.costs import cost_of_notes, pay, shortfalls
from characters.engine.combat.declarations import Declaration, declare
from characters.engine.combat.features import Feature, Power
from characters.engine.combat.landing import Answer
from characters.engine.combat.resolution import (
    deliver,
    intercept,
    intercepts,
    perform,
)
from characters.engine.combat.taking_hits import SETTLED, reopen, take_hit
from characters.engine.play.moves import IllegalMove, Kind, Objection, Report, Shortfall
from characters.engine.state import counter, offer, offer_weapon
from characters.engine.words import counted
from rules.actions import TriggerEffect

_AIMED = [field.name for field in fields(Aimed)]


def as_use(combat: Combat, command: MakeAttack | GroupAttack | UsePower, who: str = "") -> UsePower:
    """Return an attack as the use of the talent in `using` that is an attack, or of a plain one."""
    if isinstance(command, UsePower):
        profile = combat[command.who].profile
        if not command.with_ or profile.power(command.with_) or not profile.weapons(command.with_):
            return command
    who = who or str(command.who)
    powers = filter(None, map(combat[who].profile.power, command.using))
    strikes = [power for power in powers if power.activity.strike]
    if len(strikes) > 1:
        raise IllegalMove(f"{strikes[0].name} and {strikes[1].name} are each an attack of its own.")
    options = {name: getattr(command, name) for name in _AIMED}
    return UsePower(
        who=who, with_=strikes[0].key if strikes else "", weapon=command.with_, **options
    )


def declaration_of(combat: Combat, command: UsePower) -> Declaration | None:
    """Declare the command's power, or return None if it names a feature that has only notes."""
    who = combat[command.who]
    power = who.profile.power(command.with_) if command.with_ else ATTACK
    if not power:
        return None
    if command.using:
        features = ((name, who.profile.feature(name)) for name in command.using)
        command = replace(command, using=tuple(f.key if f else name for name, f in features))
    if power.activity.intercept:
        hit = _hit_to_step_into(combat, who, power, command)
        return declare(
            combat, power, replace(command, hit=hit), combat.hits[hit].target if hit else ""
        )
    about = _offer_taken(who, power, command) or ""
    if about and not command.weapon:
        held = (line.weapon_key for line in who.profile.attacks)
        bound = (key for key in held if who.state[offer_weapon(power.key, about, key)])
        command = replace(command, weapon=next(bound, ""))
    return declare(combat, power, command, about)


def _offer_taken(who: Combatant, power: Power, command: UsePower) -> str | None:
    """Return whom the offer that a command takes up is about: its target, if there is a choice."""
    return min(offered_about(who, power), key=lambda each: each not in command.at, default=None)


def offered_about(who: Combatant, power: Power) -> Iterator[str]:
    """Yield whom each open offer of this trigger is about, which may be nobody."""
    for name in who.state.about("offer"):
        key, _, about = name.rpartition(":")
        if key == power.key:
            yield about


def obstacles(declaration: Declaration) -> Iterator[IllegalMove]:
    """Yield what stands against a declaration that is asked for.

    With no enemy on the table the engine sees no moment, so a trigger needs no offer.
    """
    who, power = declaration.who, declaration.power
    if isinstance(power.activity, TriggerEffect) and declaration.combat.enemies_of(who):
        is_open = (
            declaration.command.hit
            if power.activity.intercept
            else any(True for _ in offered_about(who, power))
        )
        if not is_open:
            yield Objection(f"{power.name} is not on offer now.")
    offered = {name for each in declaration.attempts[0].offered for name in (each.key, each.source)}
    for name in declaration.command.using:
        if name not in offered and name not in who.profile.features:
            yield IllegalMove(f'There is no "{name}" on the sheet.')
        other = who.profile.power(name)
        if other and other.activity.strike and other.activity.ap and other is not power:
            yield Objection(f"{other.name} is an attack of its own.")
    yield from declaration.obstacles()


def use(fight: CombatBuilder, command: UsePower) -> None:
    who = fight.actor = command.who
    feature = fight[who].profile.feature(command.with_) if command.with_ else None
    guarded = bool(feature) and _guard_with(fight, command, feature)
    for name in command.using:
        # An action that is chosen for an attack is taken first, at its own cost.
        first = fight[who].profile.power(name)
        if first and not first.activity.strike and not first.feature.choices:
            _do(
                fight,
                declare(
                    fight.combat, first, UsePower(who=who, at=command.at[: first.activity.most])
                ),
            )
    if declaration := declaration_of(fight.combat, command):
        _close(fight, declaration, _do(fight, declaration))
    elif not guarded:
        _ready(fight, command, feature)


def group_attack(fight: CombatBuilder, command: GroupAttack) -> Report:
    """Those who cannot attack are passed over, and so is a target who has fallen meanwhile."""
    attackers, targets = list(dict.fromkeys(command.who)), cycle(command.at or ("",))
    made, passed, is_secret = [], [], command.secret
    before = [fight[who] for who in dict.fromkeys(command.at) if who]
    for who in attackers:
        aims = [next(targets) for _ in command.at] or [""]
        target = next((aim for aim in aims if aim and not fight[aim].is_down), aims[0])
        next(targets)
        single = replace(as_use(fight.combat, command, who), at=(target,) if target else ())
        declaration = declaration_of(fight.combat, single)
        assert declaration
        is_secret |= declaration.who.secret
        try:
            fight.refuse(obstacles(declaration))
        except IllegalMove as reason:
            passed.append((declaration.who.name, reason))
            continue
        use(fight, single)
        made.append(fight.moves[-1][1].report)
    if not made:
        raise passed[0][1]
    fight.actor = ""
    hits = sum(any(throw.succeeded for throw in report.throws[-1:]) for report in made)
    lines = () if is_secret else tuple(f"{name}: {reason}" for name, reason in passed)
    losses = ((who.name, who.hp - fight[who.id].hp) for who in before if who.is_character)
    hurt = ", ".join(f"{name} loses {lost} HP" for name, lost in losses if lost > 0)
    upshot = ": ".join(filter(None, (counted(hits, "hit"), hurt)))
    return Report("fight", counted(len(made), "attack"), upshot, lines=lines)


def _do(fight: CombatBuilder, declaration: Declaration) -> str:
    fight.refuse(obstacles(declaration))
    builder = fight.builder(declaration.who.id)
    if (about := _offer_taken(declaration.who, declaration.power, declaration.command)) is not None:
        builder.set(offer(declaration.power.key, about), 0)
    if not declaration.activity.intercept:
        return perform(fight, declaration)
    if not (hit := declaration.command.hit):
        perform(fight, declaration)
        builder.say(declaration.power.feature.text)
        return ""
    command, upshots = declaration.command, []
    for blow in intercept(fight, declaration, reopen(fight, hit)):
        is_met = blow.target == declaration.who.id and (command.reaction or command.guards)
        answer = Answer(command.reaction, command.guards) if is_met else None
        upshots.append(deliver(fight, blow, answer))
    return ", ".join(upshots) or "No hit"


def _close(fight: CombatBuilder, declaration: Declaration, upshot: str) -> None:
    who, feature = declaration.who, declaration.power.feature
    kind: Kind = "cast" if feature.kind in ("spell", "ritual") else "use"
    key = f"{feature.kind}:{feature.key}" if kind == "cast" else ""
    if declaration.weapon:
        kind, key = "attack", f"attack:{declaration.weapon.id}"
    is_secret = who.secret or (declaration.command.secret and not who.is_character)
    fight.close_all(
        "Something unseen" if is_secret else f"{who.name}: {declaration.title}", but=who.id
    )
    others = [target.id for target in declaration.targets if target.id != who.id]
    fight.close(
        who.id,
        kind,
        declaration.title,
        upshot,
        is_secret,
        roll_key=key,
        aimed_at=others[0] if others else "",
        answers=declaration.command.hit if declaration.activity.intercept else None,
    )


def _guard_with(fight: CombatBuilder, command: UsePower, feature: Feature | None) -> bool:
    """Meet an open hit with a feature that guards against hits, unless it has done so already."""
    if not feature or not any("defense" in note.targets for note in feature.choices):
        return False
    who = fight[command.who]
    is_on_offer = any(True for power in feature.powers for _ in offered_about(who, power))
    if is_on_offer or not any(blow.target == who.id for blow in fight.combat.hits.values()):
        return False
    if command.hit in fight.combat.hits and fight.combat.hits[command.hit].target != who.id:
        raise IllegalMove("That hit is on someone else.")
    guards = (feature.key, *command.guards)
    take_hit(fight, TakeHit(who=who.id, hit=command.hit, guards=guards, reaction=command.reaction))
    return True


def _ready(fight: CombatBuilder, command: UsePower, feature: Feature | None) -> None:
    """Pay for a feature's notes now, so that they apply by themselves to the next roll."""
    if not feature:
        raise IllegalMove(f'There is no "{command.with_}" on the sheet.')
    who = fight[command.who]
    fight.refuse(readying_obstacles(fight.combat, who, feature))
    builder, name = fight.builder(who.id), counter("readied", feature.key)
    pay(fight, who.id, cost_of_notes(feature.choices))
    builder.add(counter("used", feature.key), bool(feature.uses))
    builder.set(name, 1)
    builder.time(name, "turns", any(note.this_turn for note in feature.choices))
    builder.say(feature.text)
    fight.close(who.id, "use", feature.name, "Readied")


def readying_obstacles(combat: Combat, who: Combatant, feature: Feature) -> Iterator[IllegalMove]:
    if not feature.choices:
        yield IllegalMove(f"{feature.name} needs no using: it counts wherever it applies.")
    if who.state[counter("readied", feature.key)]:
        yield IllegalMove(f"{feature.name} is readied already.")
    if feature.uses and who.count(counter("used", feature.key)) >= feature.uses.count:
        yield Shortfall(f"{feature.name} has no use left.")
    yield from combat.incapacities(who)
    if (persona := who.profile.suspending) and feature.kind == "talent":
        yield Objection(f"{persona.name}: unable to use other talents.")
    yield from shortfalls(combat, who, cost_of_notes(feature.choices))


def _hit_to_step_into(
    combat: Combat, who: Combatant, power: Power, command: UsePower
) -> int | None:
    fitting = [
        hit
        for hit, blow in combat.hits.items()
        if blow.target in combat.combatants and command.hit in (None, hit)
        if power in intercepts(who, blow, combat[blow.target])
    ]
    if command.hit and not fitting:
        raise IllegalMove(SETTLED)
    named = [n for n in fitting if {combat.hits[n].target, combat.hits[n].attacker} & {*command.at}]
    return max(named or fitting, default=None)
