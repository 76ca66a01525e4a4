"""This module lays a table out as its page shows it: lanes of rows, and enemies in groups."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from characters.engine.combat import current_values, options, turns
from characters.engine.combat.combatants import AP_A_TURN, Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import as_json
from characters.engine.numbers import Number
from characters.engine.state import COVER, MOUNTED, PREPARED
from characters.engine.table import requests
from characters.engine.table.calls import Table
from characters.engine.table.clocks import LinkedClock, visible_clocks
from characters.engine.table.course import Event, Placement
from characters.engine.table.fighting import combat_of
from characters.engine.table.scene import NUMBERED, Enemy, Fight

# A larger group is shown as tiles, and so is every group on a table with more enemies.
_MOST_ROWS_IN_A_GROUP = 4
_MOST_ROWS = 12
COVERS = ("No cover", "Half cover", "Full cover")


def key_of(option: options.ActionOption) -> str:
    """Return what names an option among one combatant's, in an address or a form."""
    keys = as_json(option.command)
    del keys["who"]
    return ":".join(",".join(v) if isinstance(v, list) else str(v) for v in keys.values())


@dataclass(frozen=True)
class Row:
    """A row is one combatant on the tracker. It works out only what the page asks of it."""

    tracker: "Tracker"
    who: Combatant
    enemy: Enemy | None = None

    @property
    def number(self) -> str:
        """Return what tells it from the others of its group."""
        return numbered[2] if (numbered := NUMBERED.fullmatch(self.who.name)) else "1"

    @property
    def percent_of_hp(self) -> int:
        return 100 * self.who.hp // max(self.who.max_hp, 1)

    @cached_property
    def defense(self) -> Number:
        return current_values.defense_of(self.tracker.combat, self.who)

    @cached_property
    def effects(self) -> list[current_values.ActiveEffect]:
        return current_values.effects_on(self.tracker.combat, self.who)

    @property
    def stances(self) -> list[str]:
        """Return the names of what is set on them that is no effect, such as cover."""
        cover = min(self.who.count(COVER), 2)
        held = {COVERS[cover]: cover, "Mounted": self.who.count(MOUNTED)}
        held["Prepared"] = self.who.count(PREPARED)
        return [name for name, count in held.items() if count]

    @property
    def has_acted(self) -> bool:
        return bool(self.tracker.fight) and current_values.has_acted(self.who)

    @property
    def pips(self) -> list[bool]:
        """Return, for each of a turn's AP, whether it is left."""
        left = 0 if current_values.is_done(self.who) else self.who.ap
        return [n < left for n in range(max(AP_A_TURN, left))]

    @cached_property
    def placement(self) -> Placement | None:
        is_placed = self.tracker.fight and self.who.side == "party"
        return self.tracker.table.course.placement(self.who.id) if is_placed else None

    @cached_property
    def offers(self) -> dict[str, options.ActionOption]:
        return {key_of(each): each for each in options.offers(self.tracker.combat, self.who.id)}

    @cached_property
    def hits(self) -> list[Event]:
        """Return the hits that wait for them, and those they could react to, the worst last."""
        may_react = self.who.reactions > 0
        own = self.tracker.hits_by_target.get(self.who.id, [])
        hits = sorted(own, key=lambda hit: options.severity(hit.blow))
        return [hit for hit in hits if may_react or hit.report.leaves_a_hit_waiting]


@dataclass(frozen=True)
class AttackingGroup:
    """A group is the standing enemies of one kind, who can attack in one action."""

    members: list[Row]
    is_crowded: bool

    @property
    def first(self) -> Enemy:
        assert self.members[0].enemy
        return self.members[0].enemy

    @property
    def has_acted(self) -> bool:
        return all(row.has_acted for row in self.members)

    @cached_property
    def tiles(self) -> list[Row]:
        """Return those who are shown small. One with an offer keeps a row, to show it on."""
        is_small = len(self.members) <= (1 if self.is_crowded else _MOST_ROWS_IN_A_GROUP)
        return [] if is_small else [row for row in self.members if not row.offers]

    @property
    def rows(self) -> list[Row]:
        return [row for row in self.members if row.offers] if self.tiles else self.members

    @property
    def effects_on_tiles(self) -> list[tuple[str, int | None, list[str]]]:
        """Return each effect's name and rounds left, with the numbers of those who have it."""
        found: dict[tuple[str, int | None], list[str]] = defaultdict(list)
        for row in self.tiles:
            for effect in row.effects:
                found[effect.name, effect.left].append(row.number)
            for stance in row.stances:
                found[stance, None].append(row.number)
        return [(name, left, numbers) for (name, left), numbers in found.items()]


class Tracker:
    """A tracker is a table laid out for its page. A player's is given none of the secrets."""

    def __init__(self, table: Table, *, with_secrets: bool) -> None:
        self.table = table if with_secrets else _in_the_open(table)
        self.with_secrets = with_secrets
        self.fight: Fight | None = table.scene.fight
        self.ended = table.scene.ended if with_secrets else None
        self.combat = combat_of(self.table)

    @cached_property
    def rows(self) -> dict[str, Row]:
        pieces = {str(enemy.id): enemy for enemy in self.table.scene.all(Enemy)}
        everyone = self.combat.combatants.values()
        return {who.id: Row(self, who, pieces.get(who.id)) for who in everyone}

    @cached_property
    def lanes(self) -> dict[str, list[Row]]:
        """Return the party's side by the turn in which each acts, "unrolled" or "absent"."""
        lanes: dict[str, list[Row]] = defaultdict(list)
        for who, row in self.rows.items():
            if row.who.side == "party" and row.who.status != "defeated":
                turn = self.combat.turn_of(who) if self.fight else None
                lanes[turn or self.combat.place_of(who)].append(row)
        return dict(lanes)

    @cached_property
    def groups(self) -> list[AttackingGroup]:
        """Return the enemies who stand. Their figures are the GM's alone, so a player gets none."""
        kinds: dict[tuple[str, bool], list[Row]] = defaultdict(list)
        for row in self.rows.values() if self.with_secrets else ():
            if row.enemy and row.who.side == "enemies" and not row.enemy.is_defeated:
                kinds[row.enemy.group, row.enemy.secret].append(row)
        is_crowded = sum(map(len, kinds.values())) > _MOST_ROWS
        return [AttackingGroup(members, is_crowded) for members in kinds.values()]

    @property
    def seen_enemies(self) -> list[tuple[str, list[str]]]:
        """Return the name and conditions of each enemy who stands, as players know them."""
        conditions = self.table.book.conditions
        return [
            (e.name, [conditions[s].name for s in e.state.about("condition") if s in conditions])
            for e in self.table.scene.all(Enemy)
            if e.side == "enemies" and not e.is_defeated
        ]

    @property
    def defeated(self) -> list[Enemy]:
        return [enemy for enemy in self.table.scene.all(Enemy) if enemy.is_defeated]

    @cached_property
    def hits_by_target(self) -> dict[str, list[Event]]:
        found: dict[str, list[Event]] = defaultdict(list)
        for hit in self.table.course.open_hits:
            found[hit.blow.target].append(hit)
        return found

    @cached_property
    def waiting(self) -> list[tuple[Event, Combatant | None]]:
        """Return each hit that waits, with its target if it has one at the table."""
        everyone = self.combat.combatants
        return [(hit, everyone.get(hit.blow.target)) for hit in self.table.course.unsettled]

    @property
    def aimed_hits(self) -> list[int]:
        return [hit.id for hit, target in self.waiting if target]

    @property
    def targets(self) -> list[Combatant]:
        return [row.who for group in self.groups for row in group.members]

    @property
    def clocks(self) -> list[LinkedClock]:
        return visible_clocks(self.table.scene, with_secrets=self.with_secrets)

    @property
    def requests(self) -> list[tuple[requests.OpenRequest, list[tuple[Combatant, Event | None]]]]:
        return [
            (each, [(self.combat[who], answer) for who, answer in each.answers.items()])
            for each in requests.open_requests(self.table)
        ]

    @property
    def advance_label(self) -> str:
        return advance_label(self.combat)


def advance_label(combat: Combat) -> str:
    """Return what the button that moves the fight on will do."""
    if combat.turn == "initiative" and (unrolled := turns.yet_to_roll(combat)):
        characters = sum(who.is_character for who in combat.combatants.values())
        return "Roll for all" if len(unrolled) == characters else "Roll for the rest"
    turn = turns.turn_after(combat.turn, [combat.turn_of(who) for who in combat.fighters])
    return turns.turn_name(turn) if turn else "Next round"


def _in_the_open(table: Table) -> Table:
    hidden = [enemy.id for enemy in table.scene.all(Enemy) if table.scene.hides(enemy)]
    # A creature's line that holds only its place tells nothing of it.
    events = tuple(e for e in table.course.events if not e.secret or e.report.kind == "initiative")
    return replace(
        table,
        scene=table.scene.after(dict.fromkeys(hidden)),
        course=replace(table.course, events=events),
    )
