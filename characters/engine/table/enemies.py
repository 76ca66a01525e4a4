"""These actions add and edit enemies, make their attacks, and deal hits to them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any

from characters.engine.combat import current_values
from characters.engine.combat.checks import target_of
from characters.engine.combat.combatants import Combatant, Side
from characters.engine.combat.commands import Discard, MakeAttack, TakeHit
from characters.engine.dice import Check, net_edge
from characters.engine.numbers import Number, Part
from characters.engine.play.moves import D100, IllegalMove
from characters.engine.record import Record
from characters.engine.table.calls import GmAction, Table, secret_action
from characters.engine.table.fighting import act, combat_of
from characters.engine.table.scene import NUMBERED, Enemy, EnemyTemplate, Piece, Scene, StatBlock
from characters.engine.words import listed
from rules.book import Injury
from rules.effects import Note, Suffer
from rules.facts import DamageKind
from rules.values import Edge

# The log names no more than this many of a group.
_MOST_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class AttackOptions:
    """Attack options are what the GM chooses or types before an enemy's attack."""

    at: str = ""
    edge: Edge | None = None
    # Leave out the advantage that the victim gives, as for a shot at someone Prone.
    no_opening: bool = False
    second: bool = False
    modifier: int = 0
    dice: int | None = None
    secret: bool = False

    def command(self, enemy_id: int, victim: Record | None) -> MakeAttack:
        """Return it as a command whose hit waits, and which nothing but a missing target stops."""
        return MakeAttack(
            who=str(enemy_id),
            at=(self.at,) if self.at else (),
            edge=self.edge,
            modifier=self.modifier,
            second=self.second or None,
            without=tuple(_openings(victim)) if self.no_opening else (),
            dice=(self.dice,),
            secret=self.secret,
            waits=True,
            anyway=True,
        )

    def check(self, enemy: Enemy, victim: Record | None) -> Check:
        """Return the check that these options alone make. `options.attempt_of` counts all."""
        score = Number("Attack", (Part("Attack", enemy.attack),))
        target = target_of(score, [Part("modifier", self.modifier)], second=self.second)
        is_open = _openings(victim) and not self.no_opening
        return Check(target.value, net_edge(self.edge, "advantage" if is_open else None))


@dataclass(frozen=True, kw_only=True)
class EnemyHit:
    """An enemy hit is damage dealt to an enemy, before its Defense."""

    damage: int
    critical: bool = False
    resisted: bool = False
    # A fall or a fire, which ignores Defense and opens no wound.
    direct: bool = False
    injury_dice: int | None = None
    kind: DamageKind | None = None


def add(
    table: Table,
    figures: StatBlock,
    count: int,
    *,
    secret: bool,
    keep: bool = False,
    side: Side = "enemies",
) -> GmAction:
    names = _names(table.scene, figures.name, count)
    new: list[Piece] = [Enemy(**_stats(figures, name), secret=secret, side=side) for name in names]
    template = _template(table.scene, figures, figures.name) if keep else None
    pieces = dict(table.scene.numbered([*new, template] if template and not template.id else new))
    if template and template.id:
        pieces[template.id] = template
    title = f"{figures.name} × {count}" if count > _MOST_NAMED else listed(names) or figures.name
    return secret_action(title, "Added" if names else "Saved as a template", pieces)


def save_template(table: Table, enemy_id: int) -> GmAction:
    enemy = table.scene.find(Enemy, enemy_id)
    return add(table, replace(enemy, name=enemy.group), 0, secret=False, keep=True)


def edit(table: Table, piece_id: int, changes: Mapping[str, Any], hp: int = 0) -> GmAction:
    """`hp` is a difference, so that a hit made since the GM looked still counts.

    A new maximum leaves the HP that it has, as far as there is room for it.
    """
    before = table.scene.find(Enemy, piece_id)
    after = replace(before, **changes)
    if hp or after.max_hp != before.max_hp:
        after = replace(after, hp_lost=max(after.max_hp - before.hp - hp, 0))
    if after == before:
        raise IllegalMove("Nothing was changed.")
    return secret_action(after.name, "Set by hand", {piece_id: after})


def injuries_of(table: Table, enemy: Enemy) -> list[Injury]:
    return [table.book.injuries[slug] for slug in enemy.injuries]


def defense_of(table: Table, enemy: Enemy) -> Number:
    combat = combat_of(replace(table, scene=table.scene.after({enemy.id: enemy})))
    return current_values.defense_of(combat, combat[str(enemy.id)])


def wound(
    table: Table, enemy_id: int, hit: EnemyHit, d100: D100, answers: int | None = None
) -> GmAction:
    command = TakeHit(
        who=str(table.scene.find(Enemy, enemy_id).id),
        hit=answers,
        damage=hit.damage,
        kind=hit.kind,
        critical=hit.critical,
        resisted=hit.resisted,
        direct=hit.direct,
        dice=(hit.injury_dice,),
    )
    return act(table, command, d100)


def deal_hit(table: Table, line: int, enemy_id: int | None, d100: D100) -> GmAction:
    """Deal a character's hit to an enemy. With no enemy, discard any hit."""
    table.course.hit(line)
    if enemy_id is None:
        return act(table, Discard(hit=line), d100)
    return act(table, TakeHit(who=str(table.scene.find(Enemy, enemy_id).id), hit=line), d100)


def advantage_source(victim: Record | None) -> str:
    """Return the name of whatever gives attackers advantage on this character, or ""."""
    return next(iter(_openings(victim).values()), "")


def attack(table: Table, enemy_id: int, said: AttackOptions, d100: D100) -> GmAction:
    table.scene.find(Enemy, enemy_id)
    return act(table, said.command(enemy_id, table.record(said.at) if said.at else None), d100)


def group_of(table: Table, enemy_id: int) -> list[Enemy]:
    """Return the enemy together with those of its kind and side that are as secret as it is."""
    one = table.scene.find(Enemy, enemy_id)
    kind = attrgetter("group", "side", "secret")
    return [enemy for enemy in table.scene.all(Enemy) if kind(enemy) == kind(one)]


def _openings(victim: Record | None) -> dict[str, str]:
    return openings_of(Combatant.of_character(victim)) if victim else {}


def openings_of(victim: Combatant) -> dict[str, str]:
    """Return the names of all that can give attackers advantage on this combatant, by key."""
    influences = victim.profile.influences
    return {
        **{
            i.key: i.source
            for i in influences.of_kind(Suffer)
            if i.effect.what == "attackers-advantage"
        },
        **{
            i.key: i.source
            for i in influences.of_kind(Note)
            if (i.effect.whom, i.effect.edge) == ("attackers", "advantage")
        },
    }


def _names(scene: Scene, name: str, count: int) -> list[str]:
    """Number several enemies of one name, on from those already there."""
    present = [enemy.name for enemy in scene.all(Enemy)]
    numbered = filter(None, map(NUMBERED.fullmatch, present))
    last = max([int(name in present), *(int(found[2]) for found in numbered if found[1] == name)])
    return [name] if count == 1 and not last else [f"{name} {last + n + 1}" for n in range(count)]


def _template(scene: Scene, figures: StatBlock, name: str) -> EnemyTemplate:
    """A template replaces one of the same name."""
    same = (
        template.id
        for template in scene.all(EnemyTemplate)
        if template.name.casefold() == name.casefold()
    )
    return replace(EnemyTemplate(**_stats(figures, name)), id=next(same, 0))


def _stats(figures: StatBlock, name: str) -> dict[str, Any]:
    return {each.name: getattr(figures, each.name) for each in fields(StatBlock)} | {"name": name}


# These names were released, and programs may use them.
Onslaught = AttackOptions
Wound = EnemyHit
keep = save_template
land = deal_hit
opening = advantage_source
