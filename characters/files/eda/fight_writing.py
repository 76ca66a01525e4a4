"""This module writes one of a party's fights as a fight file.

It replays the file as it writes it. Whatever no command did, or an undo has changed since, goes
in as a step that sets counters, so the file always ends in the state that the table had.
"""

import json
from dataclasses import replace
from typing import Any

from characters.engine import entries as history
from characters.engine.build import Build
from characters.engine.combat import commands
from characters.engine.combat.commands import Command, as_json, from_json
from characters.engine.combat.playing import play
from characters.engine.play.moves import IllegalMove
from characters.engine.record import Record
from characters.engine.state import State
from characters.engine.table.scene import FIGHT, Enemy, Fight
from characters.files.decoding import Decoded
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.fights import FIGHT_FORMAT, read_fight_document
from characters.files.eda.writing import write_character
from characters.files.writing import laid_out
from characters.models import Party
from characters.queries.fights import LoggedAction, LoggedFight, logged_fight
from rules.book import Rulebook
from rules.packs import as_json as rule_as_json

# The steps write these again.
_OF_PLAY = history.Fumble | history.Use | history.Undo
# A stat block's. The number that one of several is given can take a name past it.
_LONGEST_NAME = 80


def write_fight(party: Party, first_line: int | None = None) -> bytes:
    """Write the fight that began with this line of the log, or else the latest. It holds secrets.

    Raise IllegalMove if there is no such fight.
    """
    fight = logged_fight(party, first_line)
    settings = fight.closing.scene.find(Fight, FIGHT)
    keys: dict[str, Any] = {
        "format": FIGHT_FORMAT.format,
        "version": FIGHT_FORMAT.version,
        "name": settings.name,
        "negative_defense": fight.table.switches.negative_defense,
        "characters": {who: _character(fight, who) for who in fight.characters},
        "enemies": {str(enemy.id): _enemy(fight, enemy) for enemy in fight.enemies},
    }
    steps = _Steps(keys, fight.table.book)
    for enemy in fight.opening.scene.all(Enemy):
        steps.set_state(str(enemy.id), enemy.state)
    for action in fight.actions:
        steps.add_action(action)
    steps.set_fight(settings)
    for who in fight.characters:
        steps.set_state(who, State(fight.closing.states[who]))
    for enemy in fight.closing.scene.all(Enemy):
        steps.set_state(str(enemy.id), enemy.state)
    return laid_out(keys | {"steps": steps.written}).encode()


class _Steps:
    """These are the steps so far, with the combat that they lead to."""

    def __init__(self, keys: dict[str, Any], book: Rulebook) -> None:
        self.combat = read_fight_document(Decoded(json.loads(json.dumps(keys))), book).combat
        self.written: list[dict[str, object]] = []
        # The id that each hit has in the file, by the line that holds it.
        self.hits: dict[int, int] = {}

    def add(self, command: Command) -> bool:
        try:
            played = play(self.combat, command)
        except IllegalMove:
            return False
        self.combat = played.combat
        self.written.append(as_json(played.command))
        return True

    def add_action(self, action: LoggedAction) -> None:
        last = self.combat.last_hit
        if action.command and self.add(self._renumbered(from_json(action.command))):
            self.hits |= dict(
                zip(action.hits, range(last + 1, self.combat.last_hit + 1), strict=False)
            )
        else:
            self._add_by_hand(action)
        for piece_id, piece in action.after.items():
            if isinstance(piece, Fight) and piece_id == FIGHT:
                self.set_fight(piece)
            elif str(piece_id) in self.combat.combatants:
                is_out = not isinstance(piece, Enemy) or piece.secret
                if is_out != (self.combat.place_of(str(piece_id)) == "absent"):
                    where = "absent" if is_out else "unrolled"
                    self.add(from_json({"do": "place", "who": str(piece_id), "where": where}))

    def set_fight(self, fight: Fight) -> None:
        if not self.combat.round:
            self.add(commands.Begin())
        names = ("round", "turn", "landing", "enemies_react")
        if changed := {
            n: getattr(fight, n) for n in names if getattr(fight, n) != getattr(self.combat, n)
        }:
            self.add(commands.SetFight(**changed))

    def set_state(self, who: str, state: State) -> None:
        if who in self.combat.combatants and (changed := self.combat[who].state.change_to(state)):
            self.add(
                commands.SetCounters(who=who, counters={name: state[name] for name in changed})
            )

    def _add_by_hand(self, action: LoggedAction) -> None:
        for who, differences in action.differences.items():
            if who in self.combat.combatants:
                self.set_state(who, self.combat[who].state.after(differences))
        for who, place in action.places.items():
            self.add(commands.PutInPlace(who=who, where=place))
        if action.answers in self.hits:
            self.add(commands.Discard(hit=self.hits[action.answers]))

    def _renumbered(self, command: Command) -> Command:
        if (
            isinstance(command, commands.TakeHit | commands.UsePower | commands.Discard)
            and command.hit
        ):
            return replace(command, hit=self.hits.get(command.hit, -1))
        if isinstance(command, commands.NextTurn):
            return replace(command, seen=None)
        return command


def _character(fight: LoggedFight, who: str) -> Any:
    """Return the character as they began, with any gear or talent that they gained meanwhile."""
    record, end = fight.table.records[who], fight.closing.entries[who]
    build, start = record.build, fight.opening.entries.get(who, end)
    later = (
        entry
        for place, entry in enumerate(build.entries[start:end], start)
        if place not in build.undone and not isinstance(entry, _OF_PLAY)
    )
    begun = Build(build.book, build.origin, build.options, [*build.entries[:start], *later])
    state = State(fight.opening.states.get(who, fight.closing.states[who]))
    return json.loads(write_character(CharacterBundle(Record(begun, state, record.persona))))


def _enemy(fight: LoggedFight, enemy: Enemy) -> dict[str, Any]:
    keys = rule_as_json(replace(enemy.creature, name=enemy.name[-_LONGEST_NAME:]))
    first = fight.opening.scene.get(enemy.id)
    is_there = isinstance(first, Enemy) and not first.secret
    del keys["slug"]
    return (
        keys
        | ({"side": enemy.side} if enemy.side == "party" else {})
        | ({} if is_there else {"absent": True})
    )
