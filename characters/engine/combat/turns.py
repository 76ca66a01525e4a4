"""This module plays the commands that move a fight on: its rounds, turns and places."""

from collections.abc import Callable, Collection, Iterable

from characters.engine.combat import rolling, upkeep
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combats import TURNS, Combat, Turn
from characters.engine.combat.commands import (
    Done,
    NextRound,
    NextTurn,
    PutInPlace,
    Roll,
    SetFight,
    Wait,
)
from characters.engine.combat.costs import Cost, pay, shortfalls
from characters.engine.combat.current_values import has_acted
from characters.engine.combat.rollables import INITIATIVE
from characters.engine.play.moves import PLACE_NAMES, IllegalMove, Objection, Place, Report
from characters.engine.state import DONE
from characters.engine.words import counted

WAITING = Cost(zero_cost_action=True)
WAITING_TOLD = "Acts in the Rearguard, and then regains a Reaction if one is spent."
_FOLLOWING: dict[Turn, tuple[Turn, ...]] = {
    "initiative": ("vanguard", "enemies"),
    "vanguard": ("enemies",),
    "enemies": ("rearguard",),
    "rearguard": (),
}


def turn_name(turn: Turn) -> str:
    return "Enemies' turn" if turn == "enemies" else f"{TURNS[turn]}'s turn"


def turn_after(turn: Turn, taken: Collection[Turn | None]) -> Turn | None:
    """Return the next turn that someone takes, or None for the next round."""
    return next((later for later in _FOLLOWING[turn] if later in (*taken, "enemies")), None)


def yet_to_roll(combat: Combat) -> list[str]:
    """Nobody rolls for the dead or dying: that is the GM's call."""
    return [
        who
        for who in combat.fighters
        if combat.place_of(who) == "unrolled"
        and not combat.turn_of(who)
        and not combat[who].is_down
    ]


def why_not_wait(turn: Turn, place: Place, actor: str) -> str:
    """`actor` is the name of the one who would wait, if they have acted this round."""
    if place != "vanguard" or turn not in ("initiative", "vanguard"):
        return "Only the Vanguard can wait, and only before the enemies act."
    return actor and f"{actor} has acted this round, and waiting would give a second turn."


def waiting_obstacles(combat: Combat, who: str) -> list[IllegalMove]:
    combatant, place = combat[who], combat.place_of(who)
    if reason := why_not_wait(combat.turn, place, ""):
        return [IllegalMove(reason)]
    acted = why_not_wait(combat.turn, place, combatant.name if has_acted(combatant) else "")
    return [Objection(acted)] if acted else list(shortfalls(combat, combatant, WAITING))


def begin(fight: CombatBuilder) -> Report:
    if fight.combat.round:
        raise IllegalMove("A fight is under way already.")
    fight.change(round=1)
    _open_round(fight)
    _each(fight, fight.combat.fighters, upkeep.begin_fight, "A fight begins")
    return Report("fight", "A fight begins", "Roll initiative")


def next_turn(fight: CombatBuilder, command: NextTurn) -> Report:
    _check_running(fight)
    if command.seen not in (None, fight.combat.moment):
        raise IllegalMove("The fight had moved on already, so nothing was changed.")
    for who in yet_to_roll(fight.combat) if fight.combat.turn == "initiative" else ():
        rolling.roll(fight, Roll(who=who, with_=INITIATIVE))
    combat = fight.combat
    taken = [combat.turn_of(who) for who in combat.fighters] if command.skips_empty else TURNS
    _go_to(fight, turn_after(combat.turn, taken))
    return _announce(fight.combat)


def next_round(fight: CombatBuilder, command: NextRound) -> Report:
    _check_running(fight)
    while fight.combat.turn != "initiative":
        _go_to(fight, turn_after(fight.combat.turn, TURNS))
    if command.vanguard is not None:
        first = {fight[who].id for who in command.vanguard}
        for who in fight.combat.fighters:
            can_roll = fight[who].is_character and fight.combat.place_of(who) != "absent"
            if fight[who].side == "party" and (can_roll or who in first):
                _place(fight, who, "vanguard" if who in first else "rearguard")
        _go_to(fight, "vanguard")
    return _announce(fight.combat)


def end(fight: CombatBuilder) -> Report:
    _check_running(fight)
    rounds = fight.combat.round
    _each(fight, fight.combat.fighters, upkeep.end_fight, "The fight ends")
    fight.change(round=0)
    _open_round(fight)
    return Report("fight", "The fight ends", f"After {counted(rounds, 'round')}")


def set_fight(fight: CombatBuilder, command: SetFight) -> Report:
    _check_running(fight)
    names = ("round", "turn", "landing", "enemies_react")
    fight.change(**{n: value for n in names if (value := getattr(command, n)) is not None})
    return Report("fight", "Set by hand", f"Round {fight.combat.round}, {TURNS[fight.combat.turn]}")


def wait(fight: CombatBuilder, command: Wait) -> None:
    _check_running(fight)
    who = fight.actor = command.who
    fight.refuse(waiting_obstacles(fight.combat, who))
    pay(fight, who, WAITING)
    fight.builder(who).say(WAITING_TOLD)
    _place(fight, who, "waiting", "Initiative")


def done(fight: CombatBuilder, command: Done) -> None:
    _check_running(fight)
    fight.actor = command.who
    if not fight.builder(command.who).set(DONE, 1):
        raise IllegalMove(f"{fight[command.who].name} is done already.")
    fight.close(command.who, "fight", "The turn", "Done")


def put_in_place(fight: CombatBuilder, command: PutInPlace) -> Report:
    _check_running(fight)
    who, where = fight[command.who], command.where
    had = fight.combat.place_of(who.id)
    if where == had or (where == "unrolled" and had != "absent"):
        raise IllegalMove(f"{who.name} is there already.")
    if where == "waiting":
        wait(fight, Wait(who=who.id))
    elif where in ("vanguard", "rearguard"):
        _place(fight, who.id, where)
    fight.combat.places[who.id], fight.actor = where, ""
    told = {**PLACE_NAMES, "waiting": "Waits", "absent": "Sits out", "unrolled": "Joins the fight"}
    return Report("fight", who.name, told[where])


def _check_running(fight: CombatBuilder) -> None:
    if not fight.combat.round:
        raise IllegalMove("No fight is under way.")


def _announce(combat: Combat) -> Report:
    upshot = "Roll initiative" if combat.turn == "initiative" else turn_name(combat.turn)
    return Report("fight", f"Round {combat.round}", upshot)


def _place(
    fight: CombatBuilder, who: str, place: Place, title: str = "Initiative, set by hand"
) -> None:
    fight.combat.places[who] = place
    fight.close(who, "initiative", title, PLACE_NAMES[place], place=place)


def _go_to(fight: CombatBuilder, turn: Turn | None) -> None:
    """End the present turn, and begin this one or, given none, the next round."""
    combat = fight.combat
    is_first_time = combat.turn not in combat.ended
    for who in combat.fighters:
        if fight[who].state.about("offer"):
            fight.builder(who).clear("offer:")
        if is_first_time and combat.turn_of(who) == combat.turn:
            upkeep.count_down(fight, who, "turns")
        if is_first_time and combat.turn == "enemies":
            upkeep.count_down(fight, who, "rounds")
    fight.change(ended=combat.ended | {combat.turn})
    _let_landed_hits_lapse(fight)
    if turn is None:
        fight.change(round=combat.round + 1)
        _open_round(fight)
        _each(fight, combat.fighters, upkeep.begin_round, "A new round")
        return
    acting = [who for who in combat.fighters if combat.turn_of(who) == turn]
    fight.change(turn=turn, begun=combat.begun | {*acting})
    for who in acting if is_first_time and turn == "rearguard" else ():
        if combat.place_of(who) == "waiting":
            upkeep.gain_momentum(fight, who)
    beginning = [who for who in acting if who not in combat.begun]
    _each(fight, beginning, upkeep.begin_turn, "A turn begins")


def _open_round(fight: CombatBuilder) -> None:
    absent = {who: place for who, place in fight.combat.places.items() if place == "absent"}
    fight.change(turn="initiative", places=absent, begun=frozenset(), ended=frozenset())
    _let_landed_hits_lapse(fight)


def _let_landed_hits_lapse(fight: CombatBuilder) -> None:
    for hit in [hit for hit, blow in fight.combat.hits.items() if blow.landed is not None]:
        del fight.combat.hits[hit]


def _each(
    fight: CombatBuilder,
    fighters: Iterable[str],
    step: Callable[[CombatBuilder, str], None],
    title: str,
) -> None:
    for who in list(fighters):
        fight.actor = who
        step(fight, who)
    fight.actor = ""
    fight.close_all(title, "fight")
