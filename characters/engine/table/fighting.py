"""This module reads a table as a combat, and turns a command played on it into a GM's action."""

from dataclasses import replace

from characters.engine.combat import commands
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import TURNS, Combat
from characters.engine.combat.commands import Command
from characters.engine.combat.playing import Played, play
from characters.engine.play.moves import D100, PLACES, IllegalMove, Move
from characters.engine.state import SOLO
from characters.engine.table import requests
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.scene import FIGHT, Enemy, Fight, Piece

# How many fights can wait for their XP. The oldest gives way.
_MOST_ENDED = 5


def combat_of(table: Table, player: str = "") -> Combat:
    """Return the combat as the GM has it or, given a character's id, as their player may know it.

    With no fight of the GM's, that is the fight which the character keeps alone, if any.
    """
    fight = table.scene.fight
    enemies = [e for e in table.scene.all(Enemy) if not (player and table.scene.hides(e))]
    characters = (Combatant.of_character(record, who) for who, record in table.records.items())
    combat = replace(
        Combat.of(table.book, [*characters, *(_combatant_of(table, each) for each in enemies)]),
        hits={e.id: e.blow for e in table.course.open_hits if not (player and e.secret)},
        last_hit=table.last_line,
    )
    if not fight:
        return _solo(combat, player) if player else combat
    places = {who: table.course.placement(who).place for who in combat.combatants}
    return replace(
        combat,
        round=fight.round,
        turn=fight.turn,
        places={who: place for who, place in places.items() if place != "unrolled"},
        begun=frozenset(fight.begun),
        ended=frozenset(fight.ended),
        landing=fight.landing,
        enemies_react=fight.enemies_react,
    )


def _combatant_of(table: Table, enemy: Enemy) -> Combatant:
    negative = table.switches.negative_defense
    made = Combatant.of_creature(table.book, enemy.creature, "", negative_defense=negative)
    return Combatant(
        str(enemy.id), enemy.name, made.stats, enemy.state, enemy.side, enemy.secret, enemy.master
    )


def act(table: Table, command: Command, d100: D100 | None, player: str = "") -> GmAction:
    """Play a command of the GM's or, given a character's id, of their player's."""
    before = combat_of(table, player)
    if player:
        _check_player_may(before, command, player)
    command = replace(command, called=str(table.scene.made + 1))
    if isinstance(command, commands.Roll) and command.request:
        command = requests.as_asked(table, command)
    played = play(before, command, d100)
    action = _action(table, before, played)
    if isinstance(command, commands.Roll) and command.request:
        filled = requests.clocks_filled(table, command.request, played.report)
        return replace(action, pieces={**action.pieces, **filled})
    return action


def _check_player_may(combat: Combat, command: Command, player: str) -> None:
    """A player acts for their character and their companions, and moves no GM's fight on."""
    if isinstance(command, commands.FlowCommand) and combat.solo:
        return
    if not isinstance(command, commands.OwnCommand):
        raise IllegalMove("Only the GM can do that.")
    who = combat[command.who]
    if isinstance(command, commands.AdjustByHand) and any(
        command.what == f"dropped:{aura.key}" for aura in combat[player].profile.influences.auras
    ):
        return
    if player not in (who.id, who.master):
        raise IllegalMove(f"Only the GM can act for {who.name}.")
    if isinstance(command, commands.Aimed) and (command.reaction or command.guards):
        power = who.profile.power(command.with_)
        if not (power and power.activity.intercept):
            raise IllegalMove("How a hit is met is for its target to say.")
    blow = combat.hits.get(command.hit or 0) if isinstance(command, commands.TakeHit) else None
    if blow and blow.target != who.id:
        raise IllegalMove("That hit is on someone else.")


def _action(table: Table, before: Combat, played: Played) -> GmAction:
    after, command = played.settled, played.command
    moves = [(who, _with_enemy(after[who], move)) for who, move in played.moves]
    pieces = _creatures(table, before, after)
    if not after.combatants.keys() - before.combatants:
        command = replace(command, called="")
    if before.solo:
        moves = _with_solo_counters(played, moves, before.solo)
    else:
        pieces |= _fight(table, before, played)
    if actor := played.actor or (before.solo if moves else ""):
        own = moves.pop()[1]
        name = after[actor].name
        return GmAction(own.report, pieces, tuple(moves), name, own.secret, actor, own, command)
    # Where a character has a line of their own for it, that is the one for the players.
    is_secret = isinstance(command, commands.Discard) or (
        isinstance(command, commands.PutInPlace) and bool(moves or after[command.who].secret)
    )
    if isinstance(command, commands.GroupAttack):
        is_secret = command.secret or any(after[who].secret for who in command.who)
    return GmAction(played.report, pieces, tuple(moves), secret=is_secret, command=command)


def _with_enemy(who: Combatant, move: Move) -> Move:
    return (
        move if who.is_character else replace(move, report=replace(move.report, enemy=int(who.id)))
    )


def _creatures(table: Table, before: Combat, after: Combat) -> dict[int, Piece | None]:
    pieces: dict[int, Piece | None] = {}
    for who in after.combatants.values():
        was = before.combatants.get(who.id)
        if creature := who.creature:
            piece = table.scene.find(Enemy, int(who.id)) if was else Enemy.of(creature)
            if not was or was.state != who.state:
                piece = replace(piece, id=int(who.id), side=who.side, master=who.master)
                pieces[piece.id] = piece.with_state(who.state)
    return pieces


def _fight(table: Table, before: Combat, played: Played) -> dict[int, Piece | None]:
    after, had, now = played.settled, table.scene.fight, table.last_line
    if not after.round:
        return _ended(table, had, after) if had else {}
    fight = had or Fight(since=now, previous=now, turn_since=now)
    if after.round != fight.round and not isinstance(played.command, commands.SetFight):
        fight = replace(fight, since=now, previous=fight.since)
    # A player's combat lacks the secret enemies, and they stay as they were.
    absent = {who for who in fight.absent if who not in after.combatants}
    absent |= {who for who, place in after.places.items() if place == "absent"}
    fight = replace(
        fight,
        round=after.round,
        turn=after.turn,
        turn_since=fight.turn_since if after.moment == before.moment else now,
        begun=(
            *(w for w in fight.begun if w in after.begun),
            *sorted(after.begun - {*fight.begun}),
        ),
        ended=tuple(turn for turn in TURNS if turn in after.ended),
        absent=fight.absent if absent == {*fight.absent} else tuple(sorted(absent)),
        landing=after.landing,
        enemies_react=after.enemies_react,
    )
    return {} if fight == had else {FIGHT: fight} | ({} if had else _set_aside(table))


def _ended(table: Table, fight: Fight, after: Combat) -> dict[int, Piece | None]:
    """Enemies leave with the fight, but for those that are still secret. Companions stay."""
    gone = [
        enemy.id
        for enemy in table.scene.all(Enemy)
        if after[str(enemy.id)].is_down or (enemy.side == "enemies" and not enemy.secret)
    ]
    over = replace(fight, is_over=True, present=tuple(table.records))
    return {FIGHT: over, **dict.fromkeys(gone)}


def _set_aside(table: Table) -> dict[int, Piece | None]:
    """Keep the last fight's offer of XP under another id, as a new fight takes its place."""
    if not isinstance(last := table.scene.get(FIGHT), Fight):
        return {}
    older = [fight.id for fight in table.scene.all(Fight) if fight.id != FIGHT]
    return {**table.scene.numbered([last]), **dict.fromkeys(older[: -(_MOST_ENDED - 1)])}


def _solo(combat: Combat, who: str) -> Combat:
    round, turn, place, begun = (combat[who].count(name) for name in SOLO)
    return replace(
        combat,
        solo=who,
        round=round,
        turn=list(TURNS)[turn % len(TURNS)],
        places={who: PLACES[place % len(PLACES)]},
        begun=frozenset([who] * begun),
    )


def _with_solo_counters(
    played: Played, moves: list[tuple[str, Move]], who: str
) -> list[tuple[str, Move]]:
    """Write the round, turn and place on the character, in the last of these moves."""
    after = played.settled
    turn, place = list(TURNS).index(after.turn), PLACES.index(after.place_of(who))
    values = dict(zip(SOLO, (after.round, turn, place, int(who in after.begun)), strict=True))
    differences = after[who].state.differences_to(values)
    if not played.actor:
        moves = [*moves, (who, Move(played.report, {}))]
    if not differences:
        return moves
    *earlier, (_, own) = moves
    report = replace(own.report, assigned=(*own.report.assigned, *values.items()))
    return [*earlier, (who, replace(own, report=report, differences=own.differences | differences))]
