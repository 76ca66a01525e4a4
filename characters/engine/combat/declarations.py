"""A declaration is a power with its user, targets and weapon chosen, before any die is thrown.

Playing a command and listing what can be done both start from it, so the two cannot disagree.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from characters.engine.attacks import Attack
from characters.engine.combat.basics import ATTACK
from characters.engine.combat.checks import PUSH_IP, Attempt, RollOptions, attempt
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import UsePower
from characters.engine.combat.costs import Cost, cost_of, shortfalls
from characters.engine.combat.current_values import speed_of
from characters.engine.combat.features import Power
from characters.engine.combat.rollables import Rollable, casting_roll
from characters.engine.combat.situations import Doing, Situation, unmet
from characters.engine.numbers import Number, Part
from characters.engine.play.moves import IllegalMove, Objection, Shortfall
from characters.engine.state import ATTACKS_MADE, COVER, PREPARED, borne, counter
from rules.actions import ActionEffect, Damage, Give, Revive, Stride, TriggerEffect
from rules.book import RANGED_STYLES
from rules.effects import GiveAttack

_COVERS = ("none", "half", "full")
_NO_ROLL = Rollable(title="", number=Number("", (Part("", 0),)))


@dataclass(frozen=True, eq=False)
class Declaration:
    """A declaration is one use of a power. With no target, what it does to one is only told."""

    combat: Combat
    who: Combatant
    power: Power
    command: UsePower
    targets: tuple[Combatant, ...]
    weapon: Attack | None

    @property
    def activity(self) -> ActionEffect | TriggerEffect:
        return self.power.activity

    @property
    def title(self) -> str:
        what = self.power.name
        if self.weapon:
            weapon = self.weapon.weapon.name
            what = weapon if self.power is ATTACK else f"{what} with {weapon}"
        others = [target for target in self.targets if target.id != self.who.id]
        return f"{what} on {others[0].public_name}" if len(others) == 1 else what

    @cached_property
    def is_prepared(self) -> bool:
        """Return whether it is the action that was saved for a Reaction."""
        if not (self.who.state[PREPARED] and self.activity.ap):
            return False
        return self.combat.turn_of(self.who.id) != self.combat.turn or not self.who.ap

    @property
    def counts_as_attack(self) -> bool:
        """Return whether it halves a later attack, and is halved by an earlier one."""
        is_paid = self.weapon is not None and self.activity.ap > 0 and not self.is_prepared
        return is_paid and self.combat.is_fighting(self.who.id)

    @property
    def follows_an_attack(self) -> bool:
        """Return whether an earlier attack of this round halves it."""
        return self.counts_as_attack and self.who.state[ATTACKS_MADE] > 0

    @property
    def is_once_a_round(self) -> bool:
        """An action that costs nothing at all can be taken once a round."""
        feature, action = self.power.feature, self.activity
        costs = (action.ap, action.ip, action.hp, action.reactions, action.points)
        is_free = not (any(costs) or feature.uses or feature.is_used_up)
        return is_free and isinstance(action, ActionEffect) and self.combat.is_fighting(self.who.id)

    @property
    def uses_left(self) -> int | None:
        feature = self.power.feature
        used = self.who.count(counter("used", feature.key))
        return max(feature.uses.count - used, 0) if feature.uses else None

    @cached_property
    def attempts(self) -> list[Attempt]:
        """Return the attempt against each target, or against none. The first is rolled."""
        return [self._attempt(target) for target in self.targets] or [self._attempt(None)]

    @property
    def rolls(self) -> bool:
        return bool(self.weapon or self.activity.roll)

    @cached_property
    def cost(self) -> Cost:
        action, saved = self.activity, self.is_prepared
        ip = action.ip + PUSH_IP * (self.command.push and self.rolls)
        own = Cost(action.ap - saved, ip, action.hp, action.reactions + saved, action.points)
        chosen = self.attempts[0].chosen
        return own + cost_of(self.who, chosen) if chosen else own

    @cached_property
    def reach(self) -> int | None:
        """Return how far it can move its user, or None if it is no move."""
        strides = [each for each in self.activity.then if isinstance(each, Stride)]
        return (
            sum(s.meters or speed_of(self.combat, self.who) for s in strides) if strides else None
        )

    @property
    def meters(self) -> int | None:
        asked = self.command.meters
        return self.reach if asked is None or self.reach is None else asked

    def cover_of(self, target: Combatant | None) -> str:
        return self.command.cover or _COVERS[min(target.count(COVER), 2) if target else 0]

    def situation(self, target: Combatant | None) -> Situation:
        action, kind = self.activity, self.power.feature.kind
        doing: Doing = "attack" if action.strike else "action"
        if kind in ("spell", "ritual"):
            doing = "spell" if kind == "spell" else "ritual"
        elif action.at == "self" and action.roll and action.nature not in (None, "aid", "trap"):
            doing = "resisting"
        return Situation(
            self.combat,
            self.who,
            doing,
            target,
            self.weapon,
            nature=action.nature,
            is_triggered=isinstance(action, TriggerEffect),
            meters=self.meters,
        )

    def obstacles(self) -> Iterator[IllegalMove]:
        """Yield every reason against it. An Objection can be overruled."""
        yield from self._incapacities()
        if self.activity.strike:
            yield from self._weapon_obstacles()
        if self.command.attribute and self.command.attribute not in self.who.profile.attributes:
            yield IllegalMove(f'There is no attribute "{self.command.attribute}".')
        if self.uses_left == 0:
            yield Shortfall(f"{self.power.feature.name} has no use left.")
        if self.is_once_a_round and self.who.state[counter("taken", self.power.key)]:
            yield Objection(f"{self.power.name} has been used this round.")
        for target in self.targets or (None,):
            yield from self.obstacles_at(target)
        yield from shortfalls(self.combat, self.who, self.cost, self.attempts[0].chosen)

    def obstacles_at(self, target: Combatant | None) -> Iterator[IllegalMove]:
        action, name = self.activity, self.power.name
        key = self.power.feature.key
        if action.when and (why := unmet(action.when, self.situation(target), self.who, key)):
            yield Objection(f"{name} can be used only if {why}.")
        if action.strike and self.cover_of(target) == "full":
            yield Objection("Nobody can be attacked through full cover.")
        if not target or action.intercept:
            return
        if action.at == "ally" and target.id == self.who.id:
            yield Objection(f"{name} is for an ally.")
        if action.at != "self" and any(isinstance(each, Revive) for each in action.then):
            if not target.is_down:
                yield Objection(f"{target.public_name} is not at 0 HP.")
        elif action.most and target.is_down and self.combat.round and self._heals:
            yield Objection("In a fight, only reviving raises anyone from 0 HP.")

    @property
    def _heals(self) -> bool:
        gifts = (outcome for outcome in self.activity.then if isinstance(outcome, Give))
        revives = any(isinstance(outcome, Revive) for outcome in self.activity.then)
        return not revives and any(gift.what == "hp" and gift.amount > 0 for gift in gifts)

    def _incapacities(self) -> Iterator[IllegalMove]:
        who, action, feature = self.who, self.activity, self.power.feature
        is_magic = feature.kind in ("spell", "ritual")
        persona = who.profile.suspending
        if persona and persona is not feature and (is_magic or feature.kind == "talent"):
            yield Objection(f"{persona.name}: unable to use other talents.")
        is_inner = self.power.is_automatic and action.at == "self" and not action.intercept
        if is_inner or "down" in action.when:
            return
        verb = "attack" if action.strike else "cast" if is_magic else "act"
        for what in ("actions", "casting") if is_magic else ("actions",):
            if cause := self.combat.prevents(who, what):
                yield Objection(f"{cause}: unable to {verb}.")
        if who.is_down and self.combat.is_fighting(who.id):
            yield Objection(f"At 0 HP: unable to {verb}.")
        if self.reach is not None and not speed_of(self.combat, who):
            yield Objection("With a Speed of 0: unable to move.")
        elif self.reach and (self.command.meters or 0) > self.reach:
            yield Objection(f"{self.power.name} goes no farther than {self.reach} m.")

    def _weapon_obstacles(self) -> Iterator[IllegalMove]:
        strike = self.activity.strike
        if not self.weapon:
            yield IllegalMove("That takes a weapon, and none is in hand.")
        elif not self.weapon.is_held and (why := _why_not_given(self.situation(None), self.weapon)):
            yield Objection(f"{self.weapon.weapon.name} can be used only if {why}.")
        elif strike and strike.both_weapons and not self.other_weapon:
            yield Objection("That takes a weapon in each hand.")

    @cached_property
    def other_weapon(self) -> Attack | None:
        """Return the best weapon for the other hand. Two of one kind are both in hand."""
        if not (first := self.weapon) or not first.is_held or first.weapon.two_hands:
            return None
        pairs = {owned.id for owned in self.who.profile.gear if owned.units > 1}
        others = (
            attack
            for attack in self.who.profile.attacks
            if attack.is_held and attack.damage and not attack.weapon.two_hands
            if attack.weapon_key != first.weapon_key or attack.weapon_key in pairs
        )
        return max(others, key=lambda attack: attack.strength[::-1], default=None)

    @cached_property
    def _rollable(self) -> Rollable:
        profile, action, feature = self.who.profile, self.activity, self.power.feature
        if self.weapon:
            first = profile.rollables[f"attack:{self.weapon.id}"]
            if not (action.strike and action.strike.both_weapons and self.other_weapon):
                return first
            second = profile.rollables[f"attack:{self.other_weapon.id}"]
            return replace(first, on_damage=first.on_damage + second.on_damage)
        rollable = profile.rollables.get(f"{feature.kind}:{feature.key}")
        if not rollable:
            named = rollable_named(self.who, action.roll) if action.roll else _NO_ROLL
            rollable = replace(named, needs=action.dos)
        deals = any(isinstance(each, Damage) and each.to == "targets" for each in action.then)
        if not deals or action.at == "self":
            return rollable
        remarks = profile.influences.remarks("damage")
        return replace(rollable, on_damage=remarks, damage_targets=("damage",))

    def _attempt(self, target: Combatant | None) -> Attempt:
        asking, command = RollOptions.of(self.command), self.command
        if self.weapon:
            second = self.follows_an_attack if command.second is None else command.second
            half_cover = self.cover_of(target) == "half"
            if second or half_cover or command.dark:
                asking = replace(asking, second=second, half_cover=half_cover, dark=command.dark)
        included = self.power.feature.key if self.activity.strike and self.activity.ap else ""
        return attempt(self.situation(target), self._rollable, asking, included)


def declare(combat: Combat, power: Power, command: UsePower, about: str = "") -> Declaration:
    """Settle targets and weapon. `about` is whoever set off a trigger, its usual target."""
    who, action = combat[command.who], power.activity
    named = tuple(dict.fromkeys(command.at))
    if action.at != "self" and action.most and len(named) > action.most:
        raise IllegalMove(f"{power.name} can be aimed at {action.most}, not {len(named)}.")
    targets = _targets(combat, who, power, named, about)
    declaration = Declaration(combat, who, power, command, targets, None)
    return (
        Declaration(combat, who, power, command, targets, _weapon(declaration))
        if action.strike
        else declaration
    )


def candidates(combat: Combat, who: Combatant, power: Power) -> list[Combatant]:
    """Return those at whom the power is usually aimed. A command may name anyone."""
    match power.activity.at:
        case "self":
            return [who]
        case "ally":
            return combat.allies_of(who)
        case "friend":
            return [who, *combat.allies_of(who)]
        case "enemy":
            return [enemy for enemy in combat.enemies_of(who) if not enemy.is_down]
        case "marked":
            mark = borne(power.feature.key, who.id)
            return [other for other in combat.present if other.state[mark] and not other.is_down]


def rollable_named(who: Combatant, name: str) -> Rollable:
    """Find "check:agi", "skill:medicine" or "casting". A creature rolls a skill's attribute."""
    rollables, (kind, _, slug) = who.profile.rollables, name.partition(":")
    if kind == "casting":
        return casting_roll(who.profile)
    if found := rollables.get(f"attribute:{slug}" if kind == "check" else name):
        return found
    if kind != "skill" or not (skill := who.stats.book.trainable.get(slug)):
        raise IllegalMove("That is no longer on the sheet.")
    return replace(rollables[f"attribute:{skill.attribute}"], title=skill.name)


def _targets(
    combat: Combat, who: Combatant, power: Power, named: tuple[str, ...], about: str
) -> tuple[Combatant, ...]:
    action = power.activity
    if action.at == "self":
        return (combat.combatants.get(about, who) if action.intercept else who,)
    if named:
        # An empty id is someone who is not at the table.
        return tuple(combat[each] for each in named if each)
    if action.at == "marked" or not action.most:
        return tuple(other for other in candidates(combat, who, power) if not other.is_down)
    if about in combat.combatants and about != who.id:
        return (combat[about],)
    return (who,) if action.at == "friend" else ()


def _weapon(declaration: Declaration) -> Attack | None:
    """Pick the best attack of the named weapon, or of any, that the power can be used with."""
    command, profile, key = (
        declaration.command,
        declaration.who.profile,
        declaration.power.feature.key,
    )
    lines = profile.weapons(command.weapon) if command.weapon else list(profile.attacks)
    lines = [line for line in lines if command.style in ("", line.style.slug)]
    if command.weapon and not lines:
        raise IllegalMove(f'There is no attack with "{command.weapon}" on the sheet.')
    if len(lines) < 2:
        return next(iter(lines), None)
    plain = declaration.situation(None)

    def fit(line: Attack) -> tuple[object, ...]:
        situation = plain._replace(weapon=line)
        fits = not unmet(declaration.activity.when, situation, declaration.who, key)
        is_armed = line.is_held or not line.weapon.innate
        is_melee = line.style.slug not in RANGED_STYLES
        is_usable = not _why_not_given(situation, line)
        return fits, is_usable, is_armed, line.damage is not None, *line.strength, is_melee

    return max(lines, key=fit)


def _why_not_given(situation: Situation, attack: Attack) -> str:
    """An attack that a talent gives may need a trigger, or the talent's lasting effects."""
    who, reasons = situation.who, []
    for given in who.profile.influences.of_kind(GiveAttack) if not attack.is_held else ():
        if given.effect.name == attack.weapon.name:
            feature = who.profile.features.get(given.key)
            if feature and feature.lasting and feature.key not in who.profile.in_effect:
                reasons.append(f"{feature.name} is in effect")
            elif given.effect.damage == "shield" and not who.profile.reactions["block"].using:
                reasons.append("a shield is in hand")
            else:
                reasons.append(unmet(given.effect.when, situation, who, given.key))
    return reasons[0] if reasons and all(reasons) else ""
