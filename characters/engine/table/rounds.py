"""These actions run a fight from its start to its award, and rest the party."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from characters.engine.combat import turns
from characters.engine.combat.combats import ACTS_IN as ACTS_IN
from characters.engine.combat.combats import Edges, Landing, Turn
from characters.engine.combat.commands import Begin, End, NextTurn, PutInPlace, Roll
from characters.engine.combat.options import attempt_of
from characters.engine.combat.rollables import INITIATIVE
from characters.engine.play.moves import D100, PLACES, IllegalMove, Place, Report
from characters.engine.play.resting import night_of_rest
from characters.engine.play.tending import change_switch
from characters.engine.state import DEAD, STABLE
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.fighting import act, combat_of
from characters.engine.table.scene import FIGHT, Fight
from characters.engine.table.summons import with_days_passed
from characters.engine.words import listed

# What the book gives for a major encounter.
XP_AWARDS = (2, 3, 4, 5)


def start(
    table: Table, name: str = "", landing: Landing = "reaction", *, enemies_react: bool = False
) -> GmAction:
    action = act(table, Begin(), None)
    begun = table.scene.after(action.pieces).find(Fight, FIGHT)
    fight = replace(begun, name=name, landing=landing, enemies_react=enemies_react)
    return replace(action, pieces={**action.pieces, FIGHT: fight})


def places(table: Table) -> dict[str, Place]:
    return {character: table.course.placement(character).place for character in table.records}


def yet_to_roll(table: Table) -> list[str]:
    return turns.yet_to_roll(combat_of(table))


def initiative_edges_from_allies(table: Table, character: str) -> Edges:
    if character not in table.records:
        return ()
    tried = attempt_of(combat_of(table), Roll(who=character, with_=INITIATIVE))
    own = table.records[character].sheet.vitals.initiative.all_remarks
    sources = {remark.source for remark in own}
    return tuple(each for each in (tried.edges if tried else ()) if each[0] not in sources)


def next_turn(fight: Fight, placed: Mapping[str, Place]) -> Turn | None:
    """A turn with no character in it is skipped. None is the next round."""
    return turns.turn_after(fight.turn, [ACTS_IN.get(place) for place in placed.values()])


def advance(table: Table, seen: str, d100: D100) -> GmAction:
    """Go to the next turn or round. Leaving initiative rolls it for all who have not."""
    return act(table, NextTurn(seen=seen, skips_empty=True), d100)


def turn_of(turn: Turn) -> str:
    return turns.turn_name(turn)


def place(table: Table, character: str, where: str) -> GmAction:
    """Put a character or a companion in a place in the round by hand, with no roll."""
    table.course.running()
    if not character.isdecimal():
        table.record(character)
    if where not in PLACES:
        raise IllegalMove("That is no place in a fight.")
    if where == "waiting" != table.course.placement(character).place:
        table.course.wait(character)
    return act(table, PutInPlace(who=character, where=where), None)


def set_by_hand(table: Table, changes: Mapping[str, Any]) -> GmAction:
    """Change the fight's name, round, turn or settings, and no character."""
    fight = replace(table.course.running(), **changes)
    if fight == table.course.fight:
        raise IllegalMove("Nothing was changed.")
    report = Report("fight", "Set by hand", f"Round {fight.round}, {fight.turn_name}")
    return GmAction(report, {FIGHT: fight}, secret=False)


def end(table: Table) -> GmAction:
    """End the fight, and remove its enemies but for those that are still secret."""
    return act(table, End(), None)


def earners(table: Table) -> list[str]:
    if not (fight := table.scene.ended):
        raise IllegalMove("The XP for that fight has been settled already.")
    living = (who for who, record in table.records.items() if not record.sheet.is_dead)
    present = table.records if fight.present is None else fight.present
    return [who for who in living if who in present and who not in fight.absent]


def close(table: Table, xp: int) -> GmAction:
    """Take up or turn down the offer of XP."""
    names = listed(table.records[character].persona.name for character in earners(table))
    upshot, lines = (f"{xp} XP each", (f"For {names}.",)) if xp else ("No XP", ())
    assert table.scene.ended
    report = Report("fight", "After the fight", upshot, lines=lines)
    return GmAction(report, {table.scene.ended.id: None}, secret=not xp)


def dying(table: Table) -> list[str]:
    """Return the ids of those about whom the GM must be asked before a rest."""
    return [who.id for who in combat_of(table).combatants.values() if who.status == "dying"]


def rest(
    table: Table,
    sleepers: Collection[str],
    cared_for: Collection[str],
    stable: Collection[str] = (),
    dead: Collection[str] = (),
) -> GmAction:
    """`stable` and `dead` are the GM's word on the dying. Rest leaves the others dying."""
    said = dict.fromkeys(stable, STABLE) | dict.fromkeys(dead, DEAD)
    moves = []
    for who in dict.fromkeys([*sleepers, *said]):
        record = table.record(who)
        if who in said:
            moves.append((who, word := change_switch(record, said[who], 1)))
            record = replace(record, state=record.state.after(word.differences))
        if who in sleepers:
            moves.append((who, night_of_rest(record, cared_for=who in cared_for)))
    names = listed(table.records[character].persona.name for character in sleepers)
    night = GmAction(Report("rest", "A night's rest", names), moves=tuple(moves), secret=False)
    return with_days_passed(night, table.scene, 1)


# These names were released, and programs may use them.
lent_for_initiative = initiative_edges_from_allies
