"""This module lists what a character can roll, switch and spend on the Play tab."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from characters.engine.combat.checks import RollOptions
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Edges
from characters.engine.combat.rollables import INITIATIVE, Rollable, rollables
from characters.engine.dice import net_edge
from characters.engine.play.attempts import attempt
from characters.engine.play.moves import Report
from characters.engine.play.tending import Gauge, gauges, lasting_rules
from characters.engine.possessions import Possession
from characters.engine.record import Record
from characters.engine.sheet import LimitedUse
from characters.engine.state import Subject, counter
from rules.actions import ActionEffect, Afflict
from rules.book import Disease, Injury, Rule
from rules.values import Edge


@dataclass(frozen=True)
class RollButton:
    """A roll button offers one rollable, under the key that its address uses."""

    key: str
    rollable: Rollable

    @property
    def edge(self) -> Edge | None:
        """Return the advantage or disadvantage that applies without being chosen."""
        return net_edge(*(r.edge for r in self.rollable.number.all_remarks if r.always))


@dataclass(frozen=True)
class Toggle:
    """A toggle is a condition or a lasting effect that can be switched on and off."""

    # Its counter.
    name: str
    rule: Rule
    level: int
    levels: int = 1


@dataclass(frozen=True)
class PlaySheet:
    """A play sheet is a character's sheet, arranged for the Play tab."""

    record: Record
    # What companions give to initiative.
    lent: Edges = ()

    @cached_property
    def buttons(self) -> dict[str, list[RollButton]]:
        """Return them by the first word of their keys, with trained skills and styles apart."""
        found: dict[str, list[RollButton]] = {}
        for key, rollable in rollables(self.record.sheet).items():
            kind, _, slug = key.partition(":")
            if kind == "skill" and self.record.build.is_trained(slug):
                kind = "trained"
            elif kind == "skill" and slug in self.record.sheet.styles:
                kind = "style"
            found.setdefault(kind, []).append(RollButton(key, rollable))
        found.get("attack", []).sort(key=lambda button: -button.rollable.number.value)
        return found

    @property
    def initiative_chance(self) -> int:
        (button,) = self.buttons[INITIATIVE]
        return attempt(self.record, button.rollable, RollOptions(lent=self.lent)).chance.success

    def weapon(self, recent: Iterable[Report]) -> RollButton | None:
        """Return the attack or spell that was used last, or else the likeliest attack."""
        means = [*self.buttons.get("attack", ()), *self.buttons.get("spell", ())]
        used = (button for report in recent for button in means if button.key == report.roll_key)
        return next(used, means[0] if means else None)

    @cached_property
    def gauges(self) -> list[Gauge]:
        return [gauge for gauge in gauges(self.record.sheet).values() if gauge.most is not None]

    @cached_property
    def conditions(self) -> list[Toggle]:
        conditions = sorted(self.record.build.book.conditions.values(), key=lambda rule: rule.name)
        toggles = [self._toggle("condition", c.slug, c, len(c.levels) or 1) for c in conditions]
        return [toggle for toggle in toggles if toggle.level or not toggle.rule.retired]

    @cached_property
    def injuries(self) -> list[Injury]:
        return [rule for rule in self.record.build.book.injuries.values() if not rule.retired]

    @cached_property
    def diseases(self) -> list[Disease]:
        return [rule for rule in self.record.build.book.diseases.values() if not rule.retired]

    @cached_property
    def curses(self) -> list[tuple[str, Rule]]:
        """Return each ritual that lays a curse, after the counter that holds it."""
        return [
            (counter("curse", outcome.condition), ritual)
            for ritual in self.record.build.book.rituals.values()
            for effect in ritual.effects
            if isinstance(effect, ActionEffect) and not ritual.retired
            for outcome in effect.then
            if isinstance(outcome, Afflict) and outcome.curse
        ]

    @cached_property
    def lasting(self) -> list[Toggle]:
        rules = lasting_rules(self.record)
        return [self._toggle("lasting", slug, rule) for slug, rule in rules.items()]

    @cached_property
    def consumables(self) -> list[Possession]:
        return [owned for owned in self.record.sheet.gear if owned.item.consumable]

    @cached_property
    def with_actions(self) -> dict[str, str]:
        """Return the key of the action that uses each talent or item, if it does anything."""
        powers = Combatant.of_character(self.record).profile.powers.values()
        actions = (p for p in reversed(powers) if isinstance(p.activity, ActionEffect))
        return {p.feature.key: f"use:{p.key}" for p in actions if p.activity.then}

    @property
    def uses(self) -> list[tuple[LimitedUse, str]]:
        """Return each limited use, with the key of its action or ""."""
        return [
            (use, self.with_actions.get(use.slug, "")) for use in self.record.sheet.limited_uses
        ]

    @property
    def supplies(self) -> list[tuple[Possession, str]]:
        """Return each consumable, with the key of its action or ""."""
        return [(owned, self.with_actions.get(owned.id, "")) for owned in self.consumables]

    @cached_property
    def has_short_rests(self) -> bool:
        return any(use.uses.per == "short-rest" for use in self.record.sheet.limited_uses)

    def _toggle(self, subject: Subject, slug: str, rule: Rule, levels: int = 1) -> Toggle:
        name = counter(subject, slug)
        return Toggle(name, rule, max(min(self.record.state[name], levels), 0), levels)


# These names were released, and programs may use them.
Board = PlaySheet
Button = RollButton
