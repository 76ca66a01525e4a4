"""This module turns a number and the options for it into a check, and rolls it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from characters.engine.advancement import quote
from characters.engine.ailments import BLINDED
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combats import Edges
from characters.engine.combat.commands import Rolling
from characters.engine.combat.costs import Cost, cost_of, pay, shortfalls
from characters.engine.combat.modifiers import OptionalModifier, chosen_of, ignoring, modifiers
from characters.engine.combat.rollables import AttackRoll, Rollable
from characters.engine.combat.situations import Situation
from characters.engine.dice import Chance, Check, Result, chance, chance_to_win, net_edge, resolve
from characters.engine.entries import Fumble
from characters.engine.numbers import Number, Part, within
from characters.engine.play.moves import Throw
from rules.book import Skill
from rules.effects import Suffer
from rules.values import Edge

PUSH_IP = 10


@dataclass(frozen=True, kw_only=True)
class RollOptions:
    """Roll options are what the player chooses or types before a roll."""

    edge: Edge | None = None
    # What companions give, each with its source.
    lent: Edges = ()
    push: bool = False
    modifier: int = 0
    # The DoS that the GM asks for, in place of the usual.
    needs: int | None = None
    # A second attack in one turn.
    second: bool = False
    # The keys or sources of the offers that apply.
    offers: tuple[str, ...] = ()
    # What real dice showed.
    dice: int | None = None
    # The other side's score in an opposed check, and what their real dice showed.
    against: int | None = None
    their_dice: int | None = None
    # The keys of what would apply by itself, and should not.
    without: tuple[str, ...] = ()
    half_cover: bool = False
    dark: bool = False

    @classmethod
    def of(cls, command: Rolling) -> "RollOptions":
        return cls(
            edge=command.edge,
            push=command.push,
            modifier=command.modifier,
            needs=command.needs,
            offers=command.using,
            without=command.without,
            against=getattr(command, "against", None),
        )


@dataclass(frozen=True)
class Attempt:
    """An attempt is a check with every modifier counted, before the dice are thrown."""

    rollable: Rollable
    asking: RollOptions
    target: Number
    # Each source of advantage or disadvantage.
    edges: Edges
    offered: list[OptionalModifier]
    chosen: list[OptionalModifier]
    # What makes it fail whatever the dice show.
    doomed_by: str

    @cached_property
    def check(self) -> Check:
        needs = self.rollable.needs if self.asking.needs is None else self.asking.needs
        edge = net_edge(*(edge for _, edge in self.edges))
        return Check(self.target.value, edge, needs, self.rollable.fails_from)

    @property
    def chance(self) -> Chance:
        return Chance(0, 0, 0) if self.doomed_by else chance(self.check)

    @property
    def chance_to_win(self) -> int | None:
        """Return the chance to win an opposed check, or None if it is not one."""
        if self.asking.against is None:
            return None
        return 0 if self.doomed_by else chance_to_win(self.check, Check(self.asking.against))

    @property
    def push_ip(self) -> int:
        return PUSH_IP * self.asking.push

    @property
    def edge_reasons(self) -> list[str]:
        """Return each source of advantage or disadvantage, as a sentence."""
        if self.doomed_by:
            return [f"{self.doomed_by}: every check fails."]
        told = [f"{source}: {edge}." for source, edge in self.edges]
        if told and not self.check.edge:
            told.append("They cancel.")
        if self.asking.push and sum(edge == "advantage" for _, edge in self.edges) > 1:
            told.append("Pushing adds nothing to the advantage that is there, and still costs IP.")
        return told

    # These names were released, and programs may use them.
    swayed_by = edge_reasons


def attempt(
    situation: Situation, rollable: Rollable, asking: RollOptions, included: str = ""
) -> Attempt:
    """Count all that bears on a roll. The notes of the `included` feature need no choosing."""
    number, situation = rollable.number, situation._replace(rolled=rollable.targets)
    offered = modifiers(
        situation, number.all_remarks, rollable.on_damage, rollable.targets, rollable.damage_targets
    )
    chosen = chosen_of(offered, asking.offers, asking.without, included) if offered else []
    extra = [*(Part(o.source, o.bonus) for o in chosen), Part("modifier", asking.modifier)]
    target = target_of(number, extra, second=asking.second)
    edges = tuple(dict.fromkeys(_edges(situation, number, asking, chosen)))
    doomed_by = situation.who.profile.suffering.get("failure", "")
    return Attempt(rollable, asking, target, edges, offered, chosen, doomed_by)


def target_of(score: Number, extra: list[Part], *, second: bool) -> Number:
    """Return what a roll must get under. It is never below 0, and is halved last of all."""
    parts = within([*score.parts, *(part for part in extra if part.amount)], 0)
    if second:
        whole = sum(part.amount for part in parts)
        parts.append(Part("second attack", whole // 2 - whole))
    return Number(score.label, tuple(parts))


def make_check(fight: CombatBuilder, who: str, tried: Attempt, extra: Cost | None = None) -> Result:
    """Pay for a check and roll it, or refuse it."""
    cost = cost_of(fight[who], tried.chosen) + Cost(ip=tried.push_ip) + (extra or Cost())
    fight.refuse(shortfalls(fight.combat, fight[who], cost, tried.chosen))
    pay(fight, who, cost, tried.chosen)
    return roll(fight, who, tried)


def roll(fight: CombatBuilder, who: str, tried: Attempt) -> Result:
    """Throw the dice for a check that is paid for, and take a fumble's point."""
    builder, check = fight.builder(who), tried.check
    if len(tried.target.parts) > 1:
        builder.say(f"Target {tried.target} = {tried.target.sum}.")
    builder.lines += tried.edge_reasons
    is_attack = isinstance(tried.rollable, AttackRoll)
    result = resolve(check, fight.dice.throw(check=check, is_attack=is_attack))
    if tried.doomed_by:
        result = replace(result, outcome="failure")
    elif result.outcome == "failure" and result.roll <= min(check.target, check.fails_from - 1):
        builder.say(f"{result.roll // 10} DoS is too few: it needed {check.needs}.")
    builder.throws.append(Throw.of(tried.rollable.title, result, typed=fight.dice.was_typed))
    if result.outcome == "fumble" and tried.rollable.skill and fight.combat.learns:
        _learn_from_fumble(fight, who, tried.rollable.skill)
    return result


def _edges(
    situation: Situation, number: Number, asking: RollOptions, chosen: list[OptionalModifier]
) -> Iterator[tuple[str, Edge]]:
    needs_no_sight = ignoring(chosen, "darkness")
    dropped = (*asking.without, BLINDED) if needs_no_sight else asking.without
    for remark in number.all_remarks:
        if remark.always and remark.edge and remark.key not in dropped:
            yield remark.source, remark.edge
    yield from ((offer.source, edge) for offer in chosen for edge in offer.edges)
    yield from asking.lent or situation.combat.lent
    if situation.doing == "attack" and situation.target:
        for opening in situation.target.profile.influences.of_kind(Suffer):
            if opening.effect.what == "attackers-advantage" and opening.key not in asking.without:
                yield opening.source, "advantage"
    if asking.half_cover and not ignoring(chosen, "half-cover"):
        yield "Half cover", "disadvantage"
    if asking.dark and not needs_no_sight:
        yield "An unseen target", "disadvantage"
    if asking.push:
        yield "Pushing", "advantage"
    if asking.edge:
        yield "The GM's call", asking.edge


def _learn_from_fumble(fight: CombatBuilder, who: str, skill: Skill) -> None:
    if record := fight[who].record:
        builder, entry = fight.builder(who), Fumble(skill=skill.slug)
        builder.entries.append(entry)
        at_cap = quote(record.build, entry).warnings
        builder.lines += at_cap or [f"A lesson learned: {skill.name} gains a point."]
