"""The table as one kind of person may see it. A player's is made without the secrets."""

from dataclasses import dataclass

from characters.engine.numbers import Number
from characters.engine.sheet import Sheet
from characters.engine.table import enemies, rounds
from characters.engine.table.calls import Table
from characters.engine.table.clocks import Dial, dials
from characters.engine.table.course import Event, Standing
from characters.engine.table.scene import Enemy, Fight, Kept, Scene
from rules.book import Injury


@dataclass(frozen=True)
class Fighter:
    id: str
    sheet: Sheet
    # None outside a fight.
    standing: Standing | None
    # Enemies' hits that they have yet to take.
    hits: list[Event]

    @property
    def name(self) -> str:
        return self.sheet.persona.name

    @property
    def turn(self) -> str:
        """The one in which they act, or else "unrolled" or "absent"."""
        place = self.standing.place if self.standing else "unrolled"
        return rounds.ACTS_IN.get(place, place)


@dataclass(frozen=True)
class Glimpse:
    """All that players learn of an enemy."""

    name: str
    is_bleeding: bool
    is_defeated: bool


@dataclass(frozen=True)
class Foe:
    enemy: Enemy
    defense: Number
    injuries: list[Injury]


@dataclass(frozen=True)
class Sight:
    fight: Fight | None
    fighters: dict[str, Fighter]
    glimpses: list[Glimpse]
    dials: list[Dial]

    @property
    def lanes(self) -> dict[str, list[Fighter]]:
        lanes: dict[str, list[Fighter]] = {}
        for fighter in self.fighters.values():
            lanes.setdefault(fighter.turn, []).append(fighter)
        return lanes


@dataclass(frozen=True)
class GmSight(Sight):
    foes: list[Foe]
    kept: list[Kept]
    # Characters' hits that have yet to be dealt to an enemy.
    strikes: list[Event]
    # What the button that moves the fight on will do.
    onward: str
    ended: Fight | None

    @property
    def targets(self) -> list[Enemy]:
        return [foe.enemy for foe in self.foes if not foe.enemy.is_defeated]


def glimpses(scene: Scene) -> list[Glimpse]:
    """Enemies are only seen in a fight, so that the GM can set them out beforehand."""
    shown = [enemy for enemy in scene.all(Enemy) if scene.fight and not enemy.secret]
    return [Glimpse(enemy.name, enemy.is_bleeding, enemy.is_defeated) for enemy in shown]


def players_sight(table: Table) -> Sight:
    scene = table.scene
    return Sight(
        scene.fight,
        _fighters(table, [hit for hit in table.course.unsettled if not hit.secret]),
        glimpses(scene),
        dials(scene, with_secrets=False),
    )


def gms_sight(table: Table) -> GmSight:
    scene, hits = table.scene, table.course.unsettled
    foes = [
        Foe(enemy, enemies.defense_of(table, enemy), enemies.injuries_of(table, enemy))
        for enemy in scene.all(Enemy)
    ]
    return GmSight(
        scene.fight,
        _fighters(table, hits),
        glimpses=[],
        dials=dials(scene, with_secrets=True),
        foes=foes,
        kept=sorted(scene.all(Kept), key=lambda kept: kept.name.casefold()),
        strikes=[hit for hit in hits if hit.character],
        onward=_onward(table, scene.fight) if scene.fight else "",
        ended=scene.ended,
    )


def _fighters(table: Table, hits: list[Event]) -> dict[str, Fighter]:
    return {
        character: Fighter(
            character,
            record.sheet,
            table.course.standing(character) if table.course.fight else None,
            [hit for hit in hits if hit.report.aimed_at == character],
        )
        for character, record in table.records.items()
    }


def _onward(table: Table, fight: Fight) -> str:
    if fight.turn == "initiative" and (unrolled := rounds.yet_to_roll(table)):
        return "Roll for all" if len(unrolled) == len(table.records) else "Roll for the rest"
    turn = rounds.next_turn(fight, rounds.places(table))
    return rounds.turn_of(turn) if turn else "Next round"
