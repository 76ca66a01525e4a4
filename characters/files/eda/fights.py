"""This module reads a fight file, and replays it through the engine that the site uses."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from annotated_types import Interval, MaxLen

from characters.engine.combat import commands
from characters.engine.combat.combatants import Combatant, Side
from characters.engine.combat.combats import Combat, Landing
from characters.engine.combat.commands import Command, StoredCommand
from characters.engine.combat.current_values import defense_of, effects_on, speed_of
from characters.engine.combat.playing import Played, play
from characters.engine.play.moves import IllegalMove
from characters.files.decoding import Decoded, decode
from characters.files.eda.reading import read_document
from characters.files.errors import Unreadable, hint_for, shown
from characters.files.tidying import FileFormat
from rules.book import Creature, Rulebook
from rules.checking import mistakes
from rules.names import slug_of
from rules.values import Slug, Strict

_MOST_COMBATANTS = 200
_MOST_STEPS = 20_000
_MOST_OPEN_HITS = 200


@dataclass(frozen=True, kw_only=True)
class _FileEnemy(Creature):
    """This is a stat block in a fight file. With a count, "x" stands for "x-1", "x-2" and so on."""

    slug: Slug = "enemy"
    count: Annotated[int, Interval(ge=1, le=40)] = 1
    side: Side = "enemies"
    # It is out of the fight until a "place" step brings it in.
    absent: bool = False


@dataclass(frozen=True, kw_only=True)
class _FightFile(Strict):
    """A fight file holds combatants and the steps that they take. Its characters are read apart."""

    format: Literal["eda-fight"]
    version: Literal[1]
    name: Annotated[str, MaxLen(200)] = ""
    landing: Landing = "at-once"
    enemies_react: bool = False
    negative_defense: bool = True
    enemies: Annotated[dict[str, _FileEnemy], MaxLen(_MOST_COMBATANTS)] = field(
        default_factory=dict
    )
    steps: Annotated[tuple[StoredCommand, ...], MaxLen(_MOST_STEPS)] = ()


FIGHT_FORMAT = FileFormat(_FightFile, "eda-fight", 1)


@dataclass(frozen=True)
class Script:
    """A script is what a fight file holds, once it has been read and checked."""

    combat: Combat
    steps: tuple[Command, ...]
    # The ids of the members of each enemy that has a count.
    groups: dict[str, tuple[str, ...]]
    # What reading guessed, and the faults of its characters, none of which stops the fight.
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Replay:
    """A replay is the combat after the last step, and what came of each: or why it was refused."""

    combat: Combat
    steps: list[Played | str]

    @property
    def problems(self) -> list[dict[str, Any]]:
        steps = enumerate(self.steps)
        return [{"step": n, "message": step} for n, step in steps if isinstance(step, str)]


def read_fight(data: bytes, book: Rulebook) -> Script:
    return read_fight_document(decode(data), book)


def read_fight_document(document: Decoded, book: Rulebook) -> Script:
    values = dict(document.values)
    characters = values.pop(next((k for k in values if slug_of(k) == "characters"), ""), None) or {}
    file = FIGHT_FORMAT.read(Decoded(values))
    if not isinstance(characters, dict) or len(characters) > _MOST_COMBATANTS:
        cause = f"this should be an object in {{ }} of up to {_MOST_COMBATANTS} characters, by id."
        raise Unreadable(cause, ("characters",))
    notices = list(document.notices)
    combatants = [_character(who, each, book, notices) for who, each in characters.items()]
    groups = {}
    absent: list[str] = []
    for key, enemy in file.enemies.items():
        members = list(_enemies(key, enemy, book, negative_defense=file.negative_defense))
        combatants += members
        groups[key] = tuple(member.id for member in members)
        absent += groups[key] * enemy.absent
    _check_ids([combatant.id for combatant in combatants])
    combat = replace(
        Combat.of(book, combatants),
        landing=file.landing,
        enemies_react=file.enemies_react,
        places=dict.fromkeys(absent, "absent"),
    )
    return Script(
        combat, file.steps, {k: v for k, v in groups.items() if v != (k,)}, tuple(notices)
    )


def replay(script: Script) -> Replay:
    """Play the steps. The fight begins before the first, unless a step says when."""
    combat, steps = script.combat, list[Played | str]()
    if script.steps and not any(isinstance(step, commands.Begin) for step in script.steps):
        combat = play(combat, commands.Begin()).combat
    for command in script.steps:
        try:
            played = play(combat, _for_members(combat, script.groups, command))
            _check_room(played.settled)
        except IllegalMove as reason:
            steps.append(str(reason))
        else:
            steps.append(played)
            combat = played.combat
    return Replay(combat, steps)


def summary_of(combat: Combat) -> dict[str, dict[str, Any]]:
    """Return how each combatant stands, by id."""
    return {
        who.id: {
            "name": who.name,
            "hp": who.hp,
            "max_hp": who.max_hp,
            "temporary_hp": who.temporary_hp,
            "ip": who.ip,
            "reactions": who.reactions,
            "ap": who.ap,
            "defense": defense_of(combat, who).value,
            "speed": speed_of(combat, who),
            "status": who.status,
            "conditions": sorted(who.profile.conditions),
            "injuries": sorted(who.state.about("injury")),
            "effects": [effect.name for effect in effects_on(combat, who)],
        }
        for who in combat.combatants.values()
    }


def _character(who: str, values: Any, book: Rulebook, notices: list[str]) -> Combatant:
    if not isinstance(values, dict):
        cause = f"this should be a whole character file in {{ }}, not {shown(values)}."
        raise Unreadable(cause, ("characters", who))
    try:
        bundle = read_document(Decoded(values), book)
    except Unreadable as error:
        raise Unreadable(str(error), ("characters", who)) from error
    notices += (f"Character {shown(who)}: {problem.message}" for problem in bundle.problems)
    made = Combatant.of_character(bundle.record, who)
    return made if made.name else replace(made, name=who)


def _enemies(
    key: str, enemy: _FileEnemy, book: Rulebook, *, negative_defense: bool
) -> Iterator[Combatant]:
    attributes = {slug_of(name): score for name, score in enemy.attributes.items()}
    creature = replace(enemy, slug="enemy", attributes=attributes)
    if mistake := next(mistakes(creature, book), None):
        raise Unreadable(f"{mistake}.", ("enemies", key))
    made = Combatant.of_creature(book, creature, key, enemy.side, negative_defense=negative_defense)
    if enemy.count == 1:
        yield made
    for n in range(1, enemy.count + 1) if enemy.count > 1 else ():
        yield replace(made, id=f"{key}-{n}", name=f"{enemy.name} {n}")


def _check_ids(ids: list[str]) -> None:
    if len(ids) > _MOST_COMBATANTS:
        raise Unreadable(f"The file has {len(ids)} combatants, and the most is {_MOST_COMBATANTS}.")
    for n, who in enumerate(ids):
        if not who.strip() or ":" in who or len(who) > 100:
            raise Unreadable(f"{shown(who)} cannot be an id: use up to 100 letters, and no colon.")
        if who in ids[:n]:
            raise Unreadable(f"Two combatants have the id {shown(who)}.")


def _check_room(combat: Combat) -> None:
    """Each step copies these, so a file that only adds to them would fill the memory."""
    if len(combat.combatants) > _MOST_COMBATANTS:
        raise IllegalMove(f"A fight has room for {_MOST_COMBATANTS} combatants.")
    if len(combat.hits) > _MOST_OPEN_HITS:
        raise IllegalMove(
            f"A turn has room for {_MOST_OPEN_HITS} hits, with those that still wait."
        )


def _for_members(combat: Combat, groups: dict[str, tuple[str, ...]], command: Command) -> Command:
    """Read a group's id as all who stand or, as an attack's target, as the first of them."""

    def members(ids: tuple[str, ...], most: int | None = None) -> tuple[str, ...]:
        for who in ids:
            if who not in combat.combatants and who not in groups:
                hint = hint_for(who, combat.combatants)
                raise IllegalMove(f"Nobody has the id {shown(who)}. {hint}")
        standing = {
            who: [each for each in groups[who] if not combat[each].is_down][:most]
            or groups[who][:1]
            for who in ids
            if who in groups
        }
        return tuple(each for who in ids for each in standing.get(who, (who,)))

    if isinstance(command, commands.MakeAttack) and command.who in groups:
        keys: dict[str, Any] = vars(command) | {"do": "group-attack", "who": (command.who,)}
        command = commands.GroupAttack(**keys)
    if isinstance(command, commands.GroupAttack):
        command = replace(command, who=members(command.who))
    elif isinstance(command, commands.OwnCommand):
        command = replace(command, who=members((command.who,), 1)[0])
    if isinstance(command, commands.MakeAttack | commands.UsePower | commands.GroupAttack):
        most = 1 if isinstance(command, commands.MakeAttack) else None
        return replace(command, at=members(command.at, most))
    return command
