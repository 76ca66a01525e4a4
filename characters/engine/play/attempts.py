"""This module turns a number on the sheet and the player's options into a check, and rolls it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from characters.engine.advancement import quote
from characters.engine.dice import Chance, Check, Result, chance, chance_to_win, net_edge, resolve
from characters.engine.entries import Fumble
from characters.engine.numbers import Number, Part, Remark, within
from characters.engine.play.moves import D100, Throw, throw
from characters.engine.play.offers import OptionalModifier, offers, pay_for, taken
from characters.engine.play.tally import MoveBuilder, cause_of
from characters.engine.record import Record
from rules.book import Skill
from rules.effects import Edge

PUSH_IP = 10

Edges = tuple[tuple[str, Edge], ...]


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
    # The sources of the offers that apply.
    offers: tuple[str, ...] = ()
    # What real dice showed.
    dice: int | None = None
    # The other side's score in an opposed check, and what their real dice showed.
    against: int | None = None
    their_dice: int | None = None


@dataclass(frozen=True, kw_only=True)
class Rollable:
    """A rollable is a number on the sheet that a check can be made against."""

    title: str
    number: Number
    # What a fumble improves.
    skill: Skill | None = None
    on_damage: tuple[Remark, ...] = ()
    needs: int = 0
    fails_from: int = 100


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

    @property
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
        return [*told, "They cancel."] if told and not self.check.edge else told

    # These names were released, and programs may use them.
    swayed_by = edge_reasons


def attempt(record: Record, rollable: Rollable, asking: RollOptions) -> Attempt:
    number = rollable.number
    offered = offers(record.sheet, number.all_remarks, rollable.on_damage)
    chosen = taken(offered, asking.offers)
    extra = [*(Part(o.source, o.bonus) for o in chosen), Part("modifier", asking.modifier)]
    parts = within([*number.parts, *(part for part in extra if part.amount)], 0)
    if asking.second:
        whole = sum(part.amount for part in parts)
        parts.append(Part("second attack", whole // 2 - whole))
    edges = tuple(dict.fromkeys(_edges(number, asking, chosen)))
    target = Number(number.label, tuple(parts))
    return Attempt(rollable, asking, target, edges, offered, chosen, cause_of(record, "failure"))


def roll(
    builder: MoveBuilder, tried: Attempt, d100: D100, *, ip: int = 0, reactions: int = 0
) -> Result:
    """Pay for the check, throw the dice, and take a fumble's point."""
    if len(tried.target.parts) > 1:
        builder.say(f"Target {tried.target} = {tried.target.sum}.")
    builder.lines += tried.edge_reasons
    pay_for(builder, tried.chosen, ip=ip + tried.push_ip, reactions=reactions)
    check, typed = tried.check, tried.asking.dice
    result = resolve(check, throw(typed, d100))
    if tried.doomed_by:
        result = replace(result, outcome="failure")
    elif result.outcome == "failure" and result.roll <= min(check.target, check.fails_from - 1):
        builder.say(f"{result.roll // 10} DoS is too few: it needed {check.needs}.")
    builder.throws.append(Throw.of(tried.rollable.title, result, typed=typed is not None))
    if result.outcome == "fumble" and tried.rollable.skill:
        _learn_from_fumble(builder, tried.rollable.skill)
    return result


def _edges(
    number: Number, asking: RollOptions, chosen: list[OptionalModifier]
) -> Iterator[tuple[str, Edge]]:
    yield from ((r.source, r.edge) for r in number.all_remarks if r.always and r.edge)
    yield from ((offer.source, edge) for offer in chosen for edge in offer.edges)
    yield from asking.lent
    if asking.push:
        yield "Pushing", "advantage"
    if asking.edge:
        yield "The GM's call", asking.edge


def _learn_from_fumble(builder: MoveBuilder, skill: Skill) -> None:
    entry = Fumble(skill=skill.slug)
    builder.entries.append(entry)
    at_cap = quote(builder.record.build, entry).warnings
    builder.lines += at_cap or [f"A lesson learned: {skill.name} gains a point."]


# These names were released, and programs may use them.
Asking = RollOptions
