"""This module finds how a character does best in a duel, and the figure that comes of it.

It starts from the plainest way to fight, and keeps each change that raises the exact figure.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from characters.engine.attacks import Attack
from characters.engine.combat import options
from characters.engine.combat.commands import Command, MakeAttack, UsePower
from characters.engine.combat.costs import cost_of_notes
from characters.engine.combat.features import Power
from characters.engine.state import borne, counter
from characters.engine.words import listed
from characters.engine.worth.duels import (
    CHARACTER,
    ENEMY,
    NEXT_ROUND,
    NEXT_TURN,
    Duel,
    Expectation,
    Position,
)
from characters.engine.worth.scope import DAMAGE, LASTING, deals_damage, serves, why_left_out
from rules.actions import ActionEffect, Activate, Mark
from rules.book import RANGED_STYLES

# Damage is the mean of so many rounds, which lets a round of preparing pay off.
ROUNDS_OF_DAMAGE = 3
MOST_ROUNDS = 99
# After so many commands, no further tactic is tried, and no further round is played.
_MOST_COMMANDS = 900
MOST_FOR_LASTING = 3000
# A smaller difference is the noise of adding floats.
NOTICEABLE = 1e-6


class NamedCommand(NamedTuple):
    """This is a command with the name that a player knows it by."""

    name: str
    command: MakeAttack | UsePower
    takes_the_turn: bool = False


@dataclass(frozen=True)
class Tactic:
    """A tactic is what is kept up, and what a turn's first and second attack are.

    In defense, both are the enemy's attack with the character's answer to it.
    """

    first: NamedCommand
    second: NamedCommand
    # This takes the place of either when that cannot be paid for.
    plain: NamedCommand
    kept_up: tuple[NamedCommand, ...] = ()
    # Whether it comes to `plain` within the rounds that are counted.
    falls_back: bool = False

    def __str__(self) -> str:
        names = [self.first.name] + [self.second.name] * (not self.first.takes_the_turn)
        told = listed(dict.fromkeys(names))
        if self.falls_back and self.plain.name not in names:
            told += f", or else {self.plain.name}"
        return f"{listed(k.name for k in self.kept_up)}, then {told}" if self.kept_up else told


@dataclass(frozen=True)
class Figure:
    """A figure is how well a character does at an aim, and by what tactic."""

    value: float
    tactic: Tactic | None = None
    # A search for a like character can start from the tactic, and pass over these.
    tried: frozenset[NamedCommand] = field(default=frozenset(), compare=False)


def damage_a_round(duel: Duel, like: Figure | None = None) -> Figure:
    """Measure a duel whose victim is the enemy."""
    if not (plain := _most_damaging(duel, _weapon_attacks(duel))):
        return Figure(0)
    attacks, setups = list(_other_attacks(duel, plain)), list(_setups(duel, DAMAGE))
    tactic, tried = _taken_over(like, Tactic(plain, plain, plain), [*attacks, *setups])
    search = _Search(duel, _mean_damage, tactic)
    for attack in attacks:
        if attack not in tried and duel.expect(duel.start, attack.command):
            tried.add(attack)
            if not attack.takes_the_turn:
                search.consider(replace(search.tactic, second=attack))
            search.consider(replace(search.tactic, first=attack))
    search.consider_keeping_up(setup for setup in setups if setup not in tried)
    best = replace(search.tactic, falls_back=_falls_back(duel, search.tactic))
    return Figure(search.value, best, frozenset({*tried, *setups}))


def rounds_lasted(duel: Duel, like: Figure | None = None) -> Figure:
    """Measure a duel whose victim is the character."""
    lines = duel.opening[ENEMY].profile.attacks
    if not (line := max(lines, key=lambda a: a.target.value * _damage_of(a), default=None)):
        return Figure(MOST_ROUNDS)
    plain = NamedCommand("no Reaction", MakeAttack(who=ENEMY, with_=line.id, at=(CHARACTER,)))
    answers, setups = list(_answers(duel, plain.command)), list(_setups(duel, LASTING))
    tactic, tried = _taken_over(like, Tactic(plain, plain, plain), [*answers, *setups])
    if untried := [answer for answer in answers if answer not in tried]:
        best = _most_damaging(duel, [plain, tactic.first, *untried], sign=-1) or plain
        tactic = replace(tactic, first=best, second=best)
    search = _Search(duel, _rounds, tactic)
    search.consider_keeping_up(setup for setup in setups if setup not in tried)
    return Figure(search.value, search.tactic, frozenset({*answers, *setups}))


class _Search:
    def __init__(self, duel: Duel, measure: Callable[[Duel, Tactic], float], first: Tactic) -> None:
        self._value_of, self._effort = partial(measure, duel), duel.effort
        self._limit = duel.effort.commands + _MOST_COMMANDS
        self.tactic, self.value = first, self._value_of(first)

    def consider(self, tactic: Tactic) -> None:
        goes_on = self._effort.commands < self._limit
        if goes_on and (value := self._value_of(tactic)) > self.value + NOTICEABLE:
            self.tactic, self.value = tactic, value

    def consider_keeping_up(self, setups: Iterable[NamedCommand]) -> None:
        """Try each beside what is kept up already, and in its place."""
        for setup in setups:
            earlier = self.tactic
            self.consider(replace(earlier, kept_up=(*earlier.kept_up, setup)))
            if earlier.kept_up:
                self.consider(replace(earlier, kept_up=(setup,)))


def _taken_over(
    like: Figure | None, plainest: Tactic, offered: list[NamedCommand]
) -> tuple[Tactic, set[NamedCommand]]:
    if not (like and (old := like.tactic)):
        return plainest, set()
    first, second = (c if c in offered else plainest.plain for c in (old.first, old.second))
    kept_up = tuple(setup for setup in old.kept_up if setup in offered)
    return Tactic(first, second, plainest.plain, kept_up), set(like.tried)


def _mean_damage(duel: Duel, tactic: Tactic) -> float:
    so_far = Expectation(0, {duel.start: 1})
    for _ in range(ROUNDS_OF_DAMAGE):
        so_far = _attacking(duel, _keeping_up(duel, so_far, tactic), tactic)
        so_far = duel.then(so_far, lambda _: [NEXT_ROUND])
    return so_far.damage / ROUNDS_OF_DAMAGE


def _falls_back(duel: Duel, tactic: Tactic) -> bool:
    """Say whether a plain attack ever stands in. The duel has played all of this already."""
    so_far, plain = Expectation(0, {duel.start: 1}), tactic.plain.command
    for _ in range(ROUNDS_OF_DAMAGE):
        so_far = _keeping_up(duel, so_far, tactic)
        for attack in tactic.first.command, tactic.second.command:
            if any(not duel.expect(p, attack) and duel.expect(p, plain) for p in so_far.positions):
                return True
            so_far = duel.then(so_far, partial(_only, attack))
        so_far = duel.then(so_far, partial(_only, NEXT_ROUND))
    return False


def _only(command: Command, _: Position) -> list[Command]:
    return [command]


def _rounds(duel: Duel, tactic: Tactic) -> float:
    """Return when the expected damage reaches the character's HP, with the last round's share."""
    hp, so_far = duel.opening[CHARACTER].max_hp, Expectation(0, {duel.start: 1})
    limit = duel.effort.commands + MOST_FOR_LASTING
    for passed in range(MOST_ROUNDS):
        earlier = so_far.damage
        so_far = duel.then(_keeping_up(duel, so_far, tactic), lambda _: [NEXT_TURN])
        so_far = duel.then(_attacking(duel, so_far, tactic), lambda _: [NEXT_ROUND])
        # Where conditions pile up without end, later rounds are taken to be like the last.
        if so_far.damage >= hp or duel.effort.commands > limit:
            rest = (hp - earlier) / max(so_far.damage - earlier, NOTICEABLE)
            return min(passed + rest, MOST_ROUNDS)
    return MOST_ROUNDS


def _keeping_up(duel: Duel, so_far: Expectation, tactic: Tactic) -> Expectation:
    for setup in tactic.kept_up:
        so_far = duel.then(so_far, partial(_unless_in_effect, setup.command))
    return so_far


def _unless_in_effect(command: MakeAttack | UsePower, position: Position) -> list[Command]:
    names = counter("lasting", command.with_), borne(command.with_, CHARACTER)
    return [] if any(map(position.has, names)) else [command]


def _attacking(duel: Duel, so_far: Expectation, tactic: Tactic) -> Expectation:
    so_far = duel.then(so_far, lambda _: [tactic.first.command, tactic.plain.command])
    return duel.then(so_far, lambda _: [tactic.second.command, tactic.plain.command])


def _most_damaging(
    duel: Duel, choices: Iterable[NamedCommand], sign: int = 1
) -> NamedCommand | None:
    damages = {
        choice: round(sign * expected.damage, 6)
        for choice in choices
        if (expected := duel.expect(duel.start, choice.command))
    }
    return max(damages, key=damages.__getitem__, default=None)


def _damage_of(line: Attack) -> int:
    return line.damage.value if line.damage else 0


def _weapon_attacks(duel: Duel) -> Iterator[NamedCommand]:
    """Yield the plain attacks, less those that a weapon in hand outdoes in every way."""
    lines = duel.opening[CHARACTER].profile.attacks

    def outdoes(better: Attack, line: Attack) -> bool:
        is_alike = (better.style.slug in RANGED_STYLES) == (line.style.slug in RANGED_STYLES)
        leads = better.target.value - line.target.value, _damage_of(better) - _damage_of(line)
        return is_alike and better.is_held and min(leads) >= 0 and max(leads) > 0

    for line in lines:
        if line.weapon.effects or not any(outdoes(other, line) for other in lines):
            yield NamedCommand(
                line.weapon.name, MakeAttack(who=CHARACTER, with_=line.id, at=(ENEMY,))
            )


def _actions(duel: Duel) -> Iterator[Power]:
    for power in duel.opening[CHARACTER].profile.powers.values():
        feature = power.feature
        is_usable = feature.kind not in ("basic", "ritual") and not feature.is_used_up
        if (
            is_usable
            and isinstance(power.activity, ActionEffect)
            and not why_left_out(power.activity)
        ):
            yield power


def _other_attacks(duel: Duel, plain: NamedCommand) -> Iterator[NamedCommand]:
    """Yield the talents and spells that deal damage, and each attack with what can be paid for."""
    powers = [
        NamedCommand(p.name, UsePower(who=CHARACTER, with_=p.key, at=(ENEMY,)), p.activity.ap > 1)
        for p in _actions(duel)
        if deals_damage(p.activity)
    ]
    yield from powers
    for name, command, is_long in (plain, *powers):
        tried = options.attempt_of(duel.opening, command)
        for extra in tried.offered if tried else ():
            if not (extra.is_forced or extra.barred or any(map(why_left_out, extra.notes))):
                paid = replace(command, using=(extra.key,))
                takes_the_turn = is_long or bool(cost_of_notes(extra.notes).ap)
                yield NamedCommand(f"{name} with {extra.source}", paid, takes_the_turn)


def _setups(duel: Duel, aim: str) -> Iterator[NamedCommand]:
    """Yield the actions that start something of use to the aim, such as a rage or a mark."""
    for power in _actions(duel):
        feature, action = power.feature, power.activity
        starts = any(isinstance(outcome, Activate | Mark) for outcome in action.then)
        helps = any(serves(effect, aim) for effect in feature.effects + feature.lasting)
        is_safe = not any(map(why_left_out, feature.lasting))
        if starts and helps and is_safe and not (deals_damage(action) or action.name):
            at = (ENEMY,) if action.at == "enemy" else ()
            yield NamedCommand(power.name, UsePower(who=CHARACTER, with_=power.key, at=at))


def _answers(duel: Duel, attack: MakeAttack | UsePower) -> Iterator[NamedCommand]:
    profile = duel.opening[CHARACTER].profile
    for key, active in profile.reactions.items():
        is_outdone = active.kind == "parry" and any(
            other.kind == "parry"
            and other.target.value >= active.target.value
            and other.takes_off > active.takes_off
            for other in profile.reactions.values()
        )
        if not (active.lacking or is_outdone):
            name = f"Parry with {active.using}" if active.kind == "parry" else active.name
            yield NamedCommand(name, replace(attack, reaction=key))
    for feature in profile.features.values():
        if any("defense" in note.targets and not why_left_out(note) for note in feature.choices):
            yield NamedCommand(feature.name, replace(attack, guards=(feature.key,)))
