"""These actions add and edit enemies, make their attacks, and deal hits to them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from characters.engine.ailments import BLEEDING
from characters.engine.dice import Check, digits, net_edge, resolve
from characters.engine.numbers import Number, Part, within
from characters.engine.play.hits import damage_through, injury_at
from characters.engine.play.moves import D100, IllegalMove, Report, Throw, throw
from characters.engine.play.tally import cause_of
from characters.engine.record import Record
from characters.engine.table.calls import GmAction, Table, secret_action
from characters.engine.table.scene import Enemy, EnemyTemplate, Piece, Scene, StatBlock
from characters.engine.words import listed
from rules.book import Injury
from rules.effects import Add, Edge, Suffer, Worsen

_NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")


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

    def check(self, enemy: Enemy, victim: Record | None) -> Check:
        target = max(enemy.attack + self.modifier, 0)
        given: Edge | None = (
            "advantage" if advantage_source(victim) and not self.no_opening else None
        )
        return Check(target // 2 if self.second else target, net_edge(self.edge, given))


@dataclass(frozen=True, kw_only=True)
class EnemyHit:
    """An enemy hit is damage dealt to an enemy, before its Defense."""

    damage: int
    critical: bool = False
    resisted: bool = False
    # A fall or a fire, which ignores Defense and opens no wound.
    direct: bool = False
    injury_dice: int | None = None


def add(
    table: Table, figures: StatBlock, count: int, *, secret: bool, keep: bool = False
) -> GmAction:
    names = _names(table.scene, figures.name, count)
    new: list[Piece] = [Enemy(**_stats(figures, name), secret=secret) for name in names]
    template = _template(table.scene, figures, figures.name) if keep else None
    pieces = dict(table.scene.numbered([*new, template] if template and not template.id else new))
    if template and template.id:
        pieces[template.id] = template
    return secret_action(
        listed(names) or figures.name, "Added" if names else "Saved as a template", pieces
    )


def save_template(table: Table, enemy_id: int) -> GmAction:
    enemy = table.scene.find(Enemy, enemy_id)
    numbered = _NUMBERED.fullmatch(enemy.name)
    stats = replace(enemy, name=numbered[1] if numbered else enemy.name)
    return add(table, stats, 0, secret=False, keep=True)


def edit(table: Table, piece_id: int, changes: Mapping[str, Any], hp: int = 0) -> GmAction:
    """`hp` is a difference, so that a hit made since the GM looked still counts."""
    before = table.scene.find(Enemy, piece_id)
    after = replace(before, **changes)
    if hp:
        after = replace(after, hp_lost=max(after.max_hp - before.hp - hp, 0))
    if after == before:
        raise IllegalMove("Nothing was changed.")
    return secret_action(after.name, "Set by hand", {piece_id: after})


def injuries_of(table: Table, enemy: Enemy) -> list[Injury]:
    return [table.book.injuries[slug] for slug in enemy.injuries]


def defense_of(table: Table, enemy: Enemy) -> Number:
    parts = [Part(enemy.name, enemy.defense)]
    if enemy.is_bleeding:
        bleeding = table.book.conditions[BLEEDING]
        adds = [effect for effect in bleeding.effects if isinstance(effect, Add)]
        parts += [Part(bleeding.name, add.amount) for add in adds if "defense" in add.targets]
        parts += [
            Part(injury.name, effect.amount)
            for injury in injuries_of(table, enemy)
            for effect in injury.effects
            if isinstance(effect, Worsen) and effect.condition == BLEEDING
        ]
    return Number("Defense", tuple(within(parts, None if table.switches.negative_defense else 0)))


def wound(
    table: Table, enemy_id: int, hit: EnemyHit, d100: D100, answers: int | None = None
) -> GmAction:
    enemy = table.scene.find(Enemy, enemy_id)
    through, lines = _get_through(table, enemy, hit)
    hurt, throws = replace(enemy, hp_lost=enemy.hp_lost + through), []
    if through and not hit.direct:
        hurt = replace(hurt, cuts=hurt.cuts + 1)
        lines += [] if enemy.is_bleeding else ["Now Bleeding."]
        if hit.critical:
            thrown = throw(hit.injury_dice, d100)
            injury = injury_at(table.book, thrown)
            throws.append(Throw("Injury", thrown, thrown, typed=hit.injury_dice is not None))
            lines.append(f"The injury roll is {digits(thrown)}: {injury.name}. {injury.text}")
            hurt = _injured(hurt, injury)
    left = "defeated" if hurt.is_defeated else f"{hurt.hp} HP left"
    title = f"{'Critical hit' if hit.critical else 'Hit'} for {hit.damage}"
    upshot = f"{through} damage, {left}" if through else "No damage"
    report = Report(
        "hit", title, upshot, tuple(throws), tuple(lines), answers=answers, enemy=enemy_id
    )
    return GmAction(report, {enemy_id: hurt} if through else {}, who=enemy.name)


def deal_hit(table: Table, line: int, enemy_id: int | None, d100: D100) -> GmAction:
    """Deal a character's hit to an enemy. With no enemy, discard any hit."""
    hit = table.course.hit(line)
    if enemy_id is None:
        return GmAction(Report("hit", f"{hit.who}: {hit.report.title}", "Discarded", answers=line))
    blow = EnemyHit(damage=hit.report.damage, critical=hit.is_critical)
    return wound(table, enemy_id, blow, d100, answers=line)


def advantage_source(victim: Record | None) -> str:
    """Return the name of whatever gives attackers advantage on this character, or ""."""
    return cause_of(victim, "attackers-advantage") if victim else ""


def attack(table: Table, enemy_id: int, said: AttackOptions, d100: D100) -> GmAction:
    enemy = table.scene.find(Enemy, enemy_id)
    victim = table.record(said.at) if said.at else None
    title = f"Attack on {victim.persona.name}" if victim else "Attack"
    result = resolve(check := said.check(enemy, victim), throw(said.dice, d100))
    lines = ["A second attack: half the chance."] * said.second
    if (cause := advantage_source(victim)) and not said.no_opening:
        lines.append(f"{cause} gives advantage{'' if check.edge else ', which is cancelled'}.")
    lines += [f"With {check.edge}."] if check.edge else []
    if victim and result.succeeded and (helpless := cause_of(victim, "critical-hits")):
        result = replace(result, outcome="critical")
        lines.append(f"{helpless}: every hit is critical.")
    damage = Number("Damage", ())
    if result.succeeded:
        critical = Part("critical", enemy.attack // 10)
        extra = critical if result.outcome == "critical" else Part("DoS", result.dos)
        damage = Number("Damage", (Part("base", enemy.damage), extra))
        lines.append(f"Damage {damage} = {damage.sum}, before Defense.")
    upshot = f"{damage} damage" if result.succeeded else "Miss"
    throws = (Throw.of(title, result, typed=said.dice is not None),)
    report = Report(
        "attack", title, upshot, throws, tuple(lines), damage.value, said.at, enemy=enemy_id
    )
    return GmAction(report, who=enemy.name, secret=said.secret or enemy.secret)


def _get_through(table: Table, enemy: Enemy, hit: EnemyHit) -> tuple[int, list[str]]:
    damage = hit.damage // 2 if hit.resisted else hit.damage
    lines = [f"Resistance halves it: {hit.damage} → {damage}."] * hit.resisted
    if hit.direct or not damage:
        return damage, lines
    defense = defense_of(table, enemy)
    through = damage_through(damage, defense.value)
    return through, [*lines, f"Defense {defense} ({defense.sum}): {damage} → {through}."]


def _injured(enemy: Enemy, injury: Injury) -> Enemy:
    felled = Suffer(what="zero-hp") in injury.effects
    lost = max(enemy.hp_lost, enemy.max_hp) if felled else enemy.hp_lost
    return replace(enemy, hp_lost=lost, injuries=tuple(sorted({*enemy.injuries, injury.slug})))


def _names(scene: Scene, name: str, count: int) -> list[str]:
    """Number several enemies of one name, on from those already there."""
    present = [enemy.name for enemy in scene.all(Enemy)]
    numbered = filter(None, map(_NUMBERED.fullmatch, present))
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
