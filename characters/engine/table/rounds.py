"""These actions run a fight from its start to its award, and rest the party."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from characters.engine.play import fights
from characters.engine.play.attempts import Edges, RollOptions
from characters.engine.play.moves import D100, IllegalMove, Move, Place, Report
from characters.engine.play.resting import night_of_rest
from characters.engine.play.rolls import INITIATIVE, PLACE_NAMES, make_roll
from characters.engine.play.tally import active_effects
from characters.engine.table.calls import GmAction, MoveBatch, Table
from characters.engine.table.scene import FIGHT, TURNS, Enemy, Fight, Pieces, Turn
from characters.engine.words import counted, listed
from rules.effects import Sway

# What the book gives for a major encounter.
XP_AWARDS = (2, 3, 4, 5)
ACTS_IN: dict[Place, Turn] = {
    "vanguard": "vanguard",
    "rearguard": "rearguard",
    "waiting": "rearguard",
}
_FOLLOWING: dict[Turn, tuple[Turn, ...]] = {
    "initiative": ("vanguard", "enemies"),
    "vanguard": ("enemies",),
    "enemies": ("rearguard",),
    "rearguard": (),
}


def start(table: Table, name: str = "") -> GmAction:
    if table.scene.fight:
        raise IllegalMove("A fight is under way already.")
    moves = MoveBatch(table)
    for character in table.records:
        moves.make(character, fights.start_fight)
    fight = Fight(name=name, since=table.last_line, previous=table.last_line)
    return _announce("A fight begins", "Roll initiative", {FIGHT: fight}, moves)


def places(table: Table) -> dict[str, Place]:
    return {character: table.course.placement(character).place for character in table.records}


def yet_to_roll(table: Table) -> list[str]:
    """Nobody rolls for the dead or dying: that is the GM's call."""
    unrolled = [character for character, place in places(table).items() if place == "unrolled"]
    return [character for character in unrolled if table.records[character].sheet.vitals.hp]


def initiative_edges_from_allies(table: Table, character: str) -> Edges:
    absent = table.scene.fight.absent if table.scene.fight else ()
    return tuple(
        (f"{record.persona.name}'s {sway.source}", sway.effect.edge)
        for companion, record in table.records.items()
        if companion not in (character, *absent)
        for sway in active_effects(record, Sway)
        if sway.effect.is_lent
    )


def next_turn(fight: Fight, placed: Mapping[str, Place]) -> Turn | None:
    """A turn with no character in it is skipped. None is the next round."""
    taken = {"enemies", *(ACTS_IN.get(place) for place in placed.values())}
    return next((turn for turn in _FOLLOWING[fight.turn] if turn in taken), None)


def advance(table: Table, seen: str, d100: D100) -> GmAction:
    """Go to the next turn or round. Leaving initiative rolls it for all who have not."""
    fight, moves, placed = table.course.running(), MoveBatch(table), places(table)
    if seen != fight.moment:
        raise IllegalMove("The fight had moved on already, so nothing was changed.")
    for character in yet_to_roll(table) if fight.turn == "initiative" else ():
        asking = RollOptions(lent=initiative_edges_from_allies(table, character))
        rolled = moves.make(character, partial(make_roll, key=INITIATIVE, asking=asking, d100=d100))
        placed[character] = rolled.report.place or "unrolled"
    if not (turn := next_turn(fight, placed)):
        return _next_round(table, fight, moves)
    acting = [character for character, place in placed.items() if ACTS_IN.get(place) == turn]
    beginning = [character for character in acting if character not in fight.begun]
    for character in beginning:
        moves.make(character, fights.start_turn)
    for character in acting:
        if placed[character] == "waiting":
            moves.make(character, fights.gain_momentum)
    fight = replace(fight, turn=turn, begun=(*fight.begun, *beginning))
    return _announce(f"Round {fight.round}", turn_of(turn), {FIGHT: fight}, moves)


def turn_of(turn: Turn) -> str:
    return "Enemies' turn" if turn == "enemies" else f"{TURNS[turn]}'s turn"


def place(table: Table, character: str, where: str) -> GmAction:
    """Put a character in a place in the round by hand, with no roll."""
    fight, name = table.course.running(), table.record(character).persona.name
    if where not in ("vanguard", "rearguard", "waiting", "absent", "unrolled"):
        raise IllegalMove("That is no place in a fight.")
    stands = table.course.placement(character).place
    if where == stands or (where == "unrolled" and stands != "absent"):
        raise IllegalMove(f"{name} is there already.")
    absent = {*fight.absent, character} if where == "absent" else {*fight.absent} - {character}
    moved = replace(fight, absent=tuple(sorted(absent)))
    if where == "waiting":
        move, upshot = table.course.wait(character), "Waits"
    elif where in ("vanguard", "rearguard"):
        placed: Place = "vanguard" if where == "vanguard" else "rearguard"
        upshot = PLACE_NAMES[placed]
        move = Move(Report("initiative", "Initiative, set by hand", upshot, place=placed), {})
    else:
        move, upshot = None, "Sits out" if where == "absent" else "Joins the fight"
    pieces = {FIGHT: moved} if moved != fight else {}
    moves = ((character, move),) if move else ()
    # Where the character has a line of their own, that is the one for the players.
    return GmAction(Report("fight", name, upshot), pieces, moves, secret=bool(move))


def set_by_hand(table: Table, changes: Mapping[str, Any]) -> GmAction:
    """Change the fight's name, round or turn, and no character."""
    fight = replace(table.course.running(), **changes)
    if fight == table.course.fight:
        raise IllegalMove("Nothing was changed.")
    return _announce("Set by hand", f"Round {fight.round}, {fight.turn_name}", {FIGHT: fight})


def end(table: Table) -> GmAction:
    """End the fight, and remove its enemies but for those that are still secret."""
    fight, moves = table.course.running(), MoveBatch(table)
    for character in table.records:
        moves.make(character, fights.end_fight)
    gone = [enemy.id for enemy in table.scene.all(Enemy) if not enemy.secret or enemy.is_defeated]
    pieces = {FIGHT: replace(fight, is_over=True), **dict.fromkeys(gone)}
    return _announce("The fight ends", f"After {counted(fight.round, 'round')}", pieces, moves)


def earners(table: Table) -> list[str]:
    if not (fight := table.scene.ended):
        raise IllegalMove("The XP for that fight has been settled already.")
    return [character for character in table.records if character not in fight.absent]


def close(table: Table, xp: int) -> GmAction:
    """Take up or turn down the offer of XP."""
    names = listed(table.records[character].persona.name for character in earners(table))
    upshot, lines = (f"{xp} XP each", (f"For {names}.",)) if xp else ("No XP", ())
    return GmAction(
        Report("fight", "After the fight", upshot, lines=lines), {FIGHT: None}, secret=not xp
    )


def rest(table: Table, sleepers: Collection[str], cared_for: Collection[str]) -> GmAction:
    moves = tuple(
        (character, night_of_rest(table.record(character), cared_for=character in cared_for))
        for character in sleepers
    )
    names = listed(table.records[character].persona.name for character in sleepers)
    return GmAction(Report("rest", "A night's rest", names), moves=moves, secret=False)


def _next_round(table: Table, fight: Fight, moves: MoveBatch) -> GmAction:
    for character in table.records:
        moves.make(character, fights.next_round)
    fresh = Fight(
        name=fight.name,
        round=fight.round + 1,
        since=table.last_line,
        previous=fight.since,
        absent=fight.absent,
    )
    return _announce(f"Round {fresh.round}", "Roll initiative", {FIGHT: fresh}, moves)


def _announce(title: str, upshot: str, pieces: Pieces, moves: MoveBatch | None = None) -> GmAction:
    return GmAction(
        Report("fight", title, upshot), pieces, moves.made if moves else (), secret=False
    )


# These names were released, and programs may use them.
lent_for_initiative = initiative_edges_from_allies
