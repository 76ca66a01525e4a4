"""This module lists what a combatant can do now, and previews a command before its dice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from characters.engine.combat import by_hand, rolling, taking_hits, turns, using_powers
from characters.engine.combat.basics import ATTACK
from characters.engine.combat.checks import Attempt, RollOptions
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import (
    Command,
    Fall,
    Fear,
    MakeAttack,
    OwnCommand,
    Roll,
    Swap,
    TakeHit,
    UsePower,
    Wait,
)
from characters.engine.combat.costs import FREE, Cost, cost_of, cost_of_notes, shortfalls
from characters.engine.combat.current_values import guards_of
from characters.engine.combat.declarations import Declaration, candidates, declare
from characters.engine.combat.features import Power
from characters.engine.combat.landing import (
    A_REACTION,
    active_defense,
    facing,
    reacting,
    reaction_obstacles,
)
from characters.engine.combat.modifiers import OptionalModifier
from characters.engine.combat.playing import play
from characters.engine.combat.resolution import intercepts
from characters.engine.dice import ROLLS, resolve
from characters.engine.play.moves import Blow, IllegalMove, Objection
from rules.actions import TriggerEffect

ActionGroup = Literal[
    "offer", "attack", "talent", "spell", "ritual", "item", "ailment", "basic", "reaction"
]
_GROUPS: dict[str, ActionGroup] = {
    "spell": "spell",
    "ritual": "ritual",
    "item": "item",
    "weapon": "item",
    "ailment": "ailment",
    "basic": "basic",
}


@dataclass(frozen=True, kw_only=True)
class ActionOption:
    """An option is one thing that a combatant can do, or could but for its `obstacle`."""

    # It can be played as it is, or with `at` and other choices filled in.
    command: OwnCommand
    name: str
    group: ActionGroup
    cost: Cost
    text: str = ""
    uses_left: int | None = None
    # The ids of those that it can be aimed at, and how many at once. 0 is all of them.
    targets: tuple[str, ...] = ()
    most: int = 1
    # In percent, against the first of the targets. It is None if nothing is rolled.
    chance: int | None = None
    obstacle: str = ""
    # The command's `anyway` would let it through.
    can_overrule: bool = False
    declaration: Declaration | None = None


def options(combat: Combat, who: str) -> list[ActionOption]:
    """Return all that they can do now or cannot and why, with the offers first."""
    combatant = combat[who]
    return [
        *offers(combat, who),
        *attacks(combat, who),
        *_powers(combat, combatant),
        *_readyings(combat, combatant),
        *_swaps(combat, combatant),
        *_waiting(combat, combatant),
    ]


def attacks(combat: Combat, who: str) -> list[ActionOption]:
    """Return a plain attack for each weapon and style, the likeliest first."""
    found = []
    for line in combat[who].profile.attacks:
        option = _option(combat, ATTACK, UsePower(who=who, weapon=line.id), "attack")
        command = MakeAttack(who=who, with_=line.id)
        found.append(replace(option, command=command, name=line.weapon.name, text=line.weapon.text))
    return sorted(found, key=lambda option: (bool(option.obstacle), -(option.chance or 0)))


def offers(combat: Combat, who: str) -> list[ActionOption]:
    """Return the triggers that wait for their word. They lapse when the turn ends.

    Of the hits on one combatant, only the worst is offered to step into. The next follows it.
    """
    combatant, found = combat[who], []
    if not combatant.profile.triggers:
        return []
    for power in combatant.profile.powers.values():
        for about in using_powers.offered_about(combatant, power):
            at = (about,) if about in combat.combatants and power.activity.at != "self" else ()
            found.append(_option(combat, power, UsePower(who=who, with_=power.key, at=at), "offer"))
    worst: dict[tuple[Power, str], int] = {}
    for hit, blow in sorted(combat.hits.items(), key=lambda pair: severity(pair[1])):
        target = combat.combatants.get(blow.target)
        for power in intercepts(combatant, blow, target) if target else ():
            if not power.is_automatic:
                worst[power, blow.target] = hit
    for (power, _), hit in worst.items():
        found.append(_option(combat, power, UsePower(who=who, with_=power.key, hit=hit), "offer"))
    return [option for option in found if not option.obstacle]


def severity(blow: Blow) -> tuple[bool, int]:
    """Return a key that sorts hits from the least to the most worth a Reaction."""
    return blow.critical, blow.damage


def answers(combat: Combat, hit: int) -> list[ActionOption]:
    """Return the ways to meet an open hit: with no Reaction, and then with each."""
    blow = combat.hits[hit]
    who, plain = combat[blow.target], TakeHit(who=blow.target, hit=hit)
    situation, found = facing(combat, who, blow), []
    if blow.landed is None:
        found.append(ActionOption(command=plain, name="Take it", group="reaction", cost=FREE))
    for key, active in who.profile.reactions.items():
        tried = reacting(situation, active, RollOptions())
        cost = A_REACTION + cost_of(who, tried.chosen)
        against = [*reaction_obstacles(situation, active, []), *shortfalls(combat, who, cost)]
        option = ActionOption(
            command=replace(plain, reaction=key),
            name=f"Parry with {active.using}" if active.using and key != "block" else active.name,
            group="reaction",
            cost=cost,
            text=active.outcome,
            chance=tried.chance.success,
        )
        found.append(_barred(option, against))
    return found


def guards(combat: Combat, command: TakeHit) -> list[OptionalModifier]:
    """Return what bears on this hit by itself, and what its `guards` can name."""
    return guards_of(facing(combat, combat[command.who], taking_hits.blow_of(combat, command)[1]))


def attempt_of(combat: Combat, command: Command) -> Attempt | None:
    """Return the check that the command would roll, with its chance and modifiers, if any."""
    match command:
        case MakeAttack() | UsePower():
            declaration = using_powers.declaration_of(combat, using_powers.as_use(combat, command))
            return declaration.attempts[0] if declaration and declaration.rolls else None
        case Roll() | Fall() | Fear():
            return rolling.attempt_of(combat, command)
        case TakeHit() if command.reaction:
            who, blow = combat[command.who], taking_hits.blow_of(combat, command)[1]
            active = active_defense(who, command.reaction)
            return reacting(facing(combat, who, blow), active, RollOptions.of(command))
    return None


def forecast(combat: Combat, command: TakeHit) -> dict[str, list[int]]:
    """Return the least and most damage that can get through, by how the Reaction turns out."""

    def through(*dice: int) -> int:
        return play(combat, replace(command, dice=dice), lambda: 1).report.through

    if not (tried := attempt_of(combat, command)):
        return {"Gets through": [through()]}
    results = {(r.succeeded, r.dos): r for r in (resolve(tried.check, n) for n in ROLLS)}
    damages: dict[str, set[int]] = defaultdict(set)
    for result in results.values():
        damages["If it succeeds" if result.succeeded else "If it fails"].add(through(result.thrown))
    return {label: sorted({min(found), max(found)}) for label, found in damages.items()}


def _option(combat: Combat, power: Power, command: UsePower, group: ActionGroup) -> ActionOption:
    declaration, action = using_powers.declaration_of(combat, command), power.activity
    assert declaration
    aims = [] if action.at == "self" else candidates(combat, declaration.who, power)
    fitting = [aim for aim in aims if not any(declaration.obstacles_at(aim))]
    if aims and action.most and not command.at:
        declaration = declare(combat, power, replace(command, at=((fitting or aims)[0].id,)))
    option = ActionOption(
        command=command,
        name=power.name,
        group=group,
        cost=declaration.cost,
        text=power.feature.text,
        uses_left=declaration.uses_left,
        targets=command.at or tuple(aim.id for aim in fitting or aims),
        most=action.most,
        chance=declaration.attempts[0].chance.success if declaration.rolls else None,
        declaration=declaration,
    )
    return _barred(option, using_powers.obstacles(declaration))


def _barred(option: ActionOption, obstacles: Iterable[IllegalMove]) -> ActionOption:
    if not (found := sorted(obstacles, key=lambda each: isinstance(each, Objection))):
        return option
    return replace(option, obstacle=str(found[0]), can_overrule=isinstance(found[0], Objection))


def _powers(combat: Combat, who: Combatant) -> Iterator[ActionOption]:
    """With no enemy on the table the engine sees no trigger's moment, so all are listed."""
    sees_moments = bool(combat.enemies_of(who))
    for power in who.profile.powers.values():
        action, kind = power.activity, power.feature.kind
        is_idle = kind == "item" and not (action.then or action.otherwise)
        is_offered = sees_moments or any(True for _ in using_powers.offered_about(who, power))
        if not (
            power.is_automatic or is_idle or (isinstance(action, TriggerEffect) and is_offered)
        ):
            group = "attack" if action.strike else _GROUPS.get(kind, "talent")
            yield _option(combat, power, UsePower(who=who.id, with_=power.key), group)


def _readyings(combat: Combat, who: Combatant) -> Iterator[ActionOption]:
    for feature in who.profile.features.values():
        if not feature.powers and (cost := cost_of_notes(feature.choices)).ap:
            command = UsePower(who=who.id, with_=feature.key)
            option = ActionOption(
                command=command, name=feature.name, group="talent", cost=cost, text=feature.text
            )
            yield _barred(option, using_powers.readying_obstacles(combat, who, feature))


def _swaps(combat: Combat, who: Combatant) -> Iterator[ActionOption]:
    for owned in by_hand.swappable(who):
        key, name = owned.id, owned.item.name
        command = Swap(who=who.id, sheathe=key) if owned.equipped else Swap(who=who.id, draw=key)
        option = ActionOption(
            command=command,
            name=f"Put away {name}" if owned.equipped else f"Draw {name}",
            group="basic",
            cost=by_hand.swap_cost(who, command),
        )
        yield _barred(option, by_hand.swap_obstacles(combat, command))


def _waiting(combat: Combat, who: Combatant) -> Iterator[ActionOption]:
    if combat.place_of(who.id) == "vanguard":
        command, text = Wait(who=who.id), turns.WAITING_TOLD
        option = ActionOption(
            command=command, name="Wait", group="basic", cost=turns.WAITING, text=text
        )
        yield _barred(option, turns.waiting_obstacles(combat, who.id))
