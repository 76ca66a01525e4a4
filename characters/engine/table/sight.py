"""This module builds the table as players see it, without its secrets, and as GMs do."""

from dataclasses import dataclass
from operator import attrgetter

from characters.engine.combat import current_values
from characters.engine.numbers import Number
from characters.engine.sheet import Sheet
from characters.engine.table import enemies, rounds
from characters.engine.table.calls import Table
from characters.engine.table.clocks import LinkedClock, visible_clocks
from characters.engine.table.course import Event, Placement
from characters.engine.table.fighting import combat_of
from characters.engine.table.scene import Enemy, EnemyTemplate, Fight, Scene
from characters.engine.table.tracker import advance_label
from rules.book import Injury


@dataclass(frozen=True)
class Fighter:
    """A fighter is a character as the table shows them."""

    id: str
    sheet: Sheet
    # None outside a fight.
    placement: Placement | None
    # Enemies' hits that they have yet to take.
    hits: list[Event]

    @property
    def name(self) -> str:
        return self.sheet.persona.name

    @property
    def turn(self) -> str:
        """Return the turn in which they act, or else "unrolled" or "absent"."""
        place = self.placement.place if self.placement else "unrolled"
        return rounds.ACTS_IN.get(place, place)

    # These names were released, and programs may use them.
    standing = property(attrgetter("placement"))


@dataclass(frozen=True)
class PublicEnemy:
    """A public enemy is all that players may know of an enemy."""

    name: str
    is_bleeding: bool
    is_defeated: bool
    id: int = 0
    # The slugs of its conditions, which show.
    conditions: tuple[str, ...] = ()
    is_ally: bool = False


@dataclass(frozen=True)
class EnemyDetails:
    """These details are what a GM sees of an enemy: it, its Defense and its injuries."""

    enemy: Enemy
    defense: Number
    injuries: list[Injury]


@dataclass(frozen=True)
class TableView:
    """A table view is what any member of the party may see of the table."""

    fight: Fight | None
    fighters: dict[str, Fighter]
    public_enemies: list[PublicEnemy]
    clocks: list[LinkedClock]

    @property
    def opponents(self) -> list[PublicEnemy]:
        return [enemy for enemy in self.public_enemies if not enemy.is_ally]

    @property
    def lanes(self) -> dict[str, list[Fighter]]:
        lanes: dict[str, list[Fighter]] = {}
        for fighter in self.fighters.values():
            lanes.setdefault(fighter.turn, []).append(fighter)
        return lanes

    # These names were released, and programs may use them.
    glimpses = property(attrgetter("public_enemies"))
    dials = property(attrgetter("clocks"))


@dataclass(frozen=True)
class GmTableView(TableView):
    """A GM's table view adds the secrets, and what the GM can do next."""

    enemy_details: list[EnemyDetails]
    templates: list[EnemyTemplate]
    # Characters' hits that have yet to be dealt to an enemy.
    character_hits: list[Event]
    # What the button that moves the fight on will do.
    advance_label: str
    ended: Fight | None

    @property
    def targets(self) -> list[Enemy]:
        return [details.enemy for details in self.enemy_details if not details.enemy.is_defeated]

    # These names were released, and programs may use them.
    foes = property(attrgetter("enemy_details"))
    kept = property(attrgetter("templates"))
    strikes = property(attrgetter("character_hits"))
    onward = property(attrgetter("advance_label"))


def public_enemies(scene: Scene) -> list[PublicEnemy]:
    shown = [enemy for enemy in scene.all(Enemy) if scene.fight and not scene.hides(enemy)]
    return [
        PublicEnemy(
            e.name,
            e.is_bleeding,
            e.is_defeated,
            e.id,
            tuple(sorted(e.state.about("condition"))),
            e.side == "party",
        )
        for e in shown
    ]


def player_view(table: Table) -> TableView:
    scene = table.scene
    return TableView(
        scene.fight,
        _fighters(table, [hit for hit in table.course.unsettled if not hit.secret]),
        public_enemies(scene),
        visible_clocks(scene, with_secrets=False),
    )


def gm_view(table: Table) -> GmTableView:
    scene, hits, combat = table.scene, table.course.unsettled, combat_of(table)
    enemy_details = [
        EnemyDetails(
            enemy,
            current_values.defense_of(combat, combat[str(enemy.id)]),
            enemies.injuries_of(table, enemy),
        )
        for enemy in scene.all(Enemy)
    ]
    return GmTableView(
        scene.fight,
        _fighters(table, hits),
        public_enemies=[],
        clocks=visible_clocks(scene, with_secrets=True),
        enemy_details=enemy_details,
        templates=sorted(scene.all(EnemyTemplate), key=lambda each: each.name.casefold()),
        character_hits=[hit for hit in hits if hit.character],
        advance_label=advance_label(combat) if scene.fight else "",
        ended=scene.ended,
    )


def _fighters(table: Table, hits: list[Event]) -> dict[str, Fighter]:
    return {
        character: Fighter(
            character,
            record.sheet,
            table.course.placement(character) if table.course.fight else None,
            [hit for hit in hits if hit.report.aimed_at == character],
        )
        for character, record in table.records.items()
    }


# These names were released, and programs may use them.
Foe = EnemyDetails
Glimpse = PublicEnemy
GmSight = GmTableView
Sight = TableView
glimpses = public_enemies
gms_sight = gm_view
players_sight = player_view
