"""This module puts an encounter's groups on the table, to fight them or to simulate that."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from characters.engine.combat.combats import Combat
from characters.engine.encounters.groups import FoundGroup
from characters.engine.play.moves import IllegalMove
from characters.engine.record import Record
from characters.engine.table import enemies, rounds
from characters.engine.table.calls import GmAction, Table, secret_action
from characters.engine.table.fighting import combat_of
from characters.engine.table.scene import FIGHT, Enemy, Fight, Pieces, Scene, StatBlock

# The bestiary's fair counts, an encounter's odds and its fight all rest on this.
ENEMIES_REACT = True


def _pieces_of(table: Table, groups: Iterable[FoundGroup]) -> Pieces:
    """Return the enemies that these groups would add to the table."""
    pieces: Pieces = {}
    for found in groups:
        if found.creature:
            block, group = StatBlock.of(found.creature), found.group
            so_far = replace(table, scene=table.scene.after(pieces))
            pieces = {
                **pieces,
                **enemies.add(so_far, block, group.count, secret=group.secret).pieces,
            }
    return pieces


def living(table: Table) -> dict[str, Record]:
    return {who: record for who, record in table.records.items() if not record.is_dead}


def combat_against(table: Table, groups: Iterable[FoundGroup], absent: Collection[str]) -> Combat:
    """Return the party as it stands, with its companions, against these groups and no others."""
    companions = {each.id: each for each in table.scene.all(Enemy) if each.side == "party"}
    records = {who: record for who, record in living(table).items() if who not in absent}
    apart = Table(table.book, table.switches, Scene().after(companions), records=records)
    combat = combat_of(replace(apart, scene=apart.scene.after(_pieces_of(apart, groups))))
    return replace(combat, enemies_react=ENEMIES_REACT)


def start(
    table: Table, groups: Sequence[FoundGroup], name: str, absent: Collection[str] = ()
) -> GmAction:
    """Begin a fight of this name, which the `absent` sit out, or join the one that is under way."""
    if not (pieces := _pieces_of(table, groups)):
        raise IllegalMove("This encounter has no enemies. Add some first.")
    if table.scene.fight:
        names = [found.name for found in groups if found.creature]
        return secret_action(", ".join(dict.fromkeys(names)), "Added to the fight", pieces)
    ready = replace(table, scene=table.scene.after(pieces))
    action = rounds.start(ready, name, "at-once", enemies_react=ENEMIES_REACT)
    fight = ready.scene.after(action.pieces).find(Fight, FIGHT)
    fight = replace(fight, absent=tuple(sorted(table.records.keys() & absent)))
    return replace(action, pieces={**pieces, **action.pieces, FIGHT: fight})
