"""This module lists a sheet's scores as tiles, in the order in which they are most used."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from characters.engine.attacks import Attack
from characters.engine.combat.features import of_spell
from characters.engine.combat.rollables import reactions
from characters.engine.defenses import ActiveDefense
from characters.engine.dice import net_edge
from characters.engine.lines import SkillLine
from characters.engine.numbers import Number
from characters.engine.record import Record
from characters.engine.turn.summaries import summary_of
from rules.book import Ritual, Rulebook, Spell

_ATTACKS_SHOWN = 5


class Tile(NamedTuple):
    """A tile is one score that can be rolled. It holds plain values, so it can key a fragment."""

    # Its key in `rollables`.
    key: str
    name: str
    score: str
    # The advantage or disadvantage that applies without being chosen.
    edge: str
    note: str = ""
    is_homebrew: bool = False


@dataclass(frozen=True)
class SheetTiles:
    """These are a character's tiles, by kind."""

    record: Record

    @property
    def attributes(self) -> list[Tile]:
        lines = self.record.sheet.attributes.items()
        return [_tile(f"attribute:{slug}", line.attribute.name, line.check) for slug, line in lines]

    @property
    def best_attacks(self) -> list[Attack]:
        return self._ranked_attacks[:_ATTACKS_SHOWN]

    @property
    def weaker_attacks(self) -> list[Attack]:
        return self._ranked_attacks[_ATTACKS_SHOWN:]

    @cached_property
    def defenses(self) -> list[tuple[str, int, ActiveDefense]]:
        """Return the Reactions with their keys and places on the sheet, each kind's best first."""
        listed = self.record.sheet.active_defenses
        kinds = [active.kind for active in listed]
        keyed = reactions(self.record.sheet).items()
        ranked = sorted(
            keyed, key=lambda pair: (pair[1].target.value, pair[1].takes_off), reverse=True
        )
        ranked.sort(key=lambda pair: kinds.index(pair[1].kind))
        return [(key, listed.index(active), active) for key, active in ranked]

    @property
    def trained(self) -> list[Tile]:
        best_first = sorted(self.record.sheet.trained, key=lambda line: -line.score.value)
        return [_skill_tile(line) for line in best_first]

    @property
    def untrained_skills(self) -> list[Tile]:
        return [_skill_tile(line) for line in self.record.sheet.skills.values() if not line.trained]

    @property
    def untrained_styles(self) -> list[Tile]:
        return [_skill_tile(line) for line in self.record.sheet.styles.values() if not line.trained]

    @cached_property
    def noted_skills(self) -> list[SkillLine]:
        return [line for line in self.record.sheet.trainable.values() if line.score.remarks]

    @property
    def spells(self) -> list[Tile]:
        return self._casting_tiles("spell", self.record.sheet.spells)

    @property
    def rituals(self) -> list[Tile]:
        return self._casting_tiles("ritual", self.record.sheet.rituals)

    @cached_property
    def _ranked_attacks(self) -> list[Attack]:
        """Return the attacks, the likeliest first, and of those the one with most damage."""
        return sorted(self.record.sheet.attacks, key=lambda attack: attack.strength, reverse=True)

    def _casting_tiles(self, kind: str, spells: Iterable[Spell]) -> list[Tile]:
        edge, book = _edge(self.record.sheet.vitals.casting), self.record.build.book
        # Every spell is cast with one score, so a tile shows its cost in that place.
        return [
            Tile(f"{kind}:{s.slug}", s.name, f"{s.ip} IP", edge, effect_of(s, book), s.is_homebrew)
            for s in spells
        ]


def effect_of(spell: Spell, book: Rulebook) -> str:
    """Say in a few words what a spell does. One that cannot be summed up gives its own text."""
    summary = summary_of(of_spell(spell).powers[0].activity, book)
    return spell.text if isinstance(spell, Ritual) else summary or spell.text


def _edge(number: Number) -> str:
    return net_edge(*(remark.edge for remark in number.all_remarks if remark.always)) or ""


def _tile(key: str, name: str, number: Number) -> Tile:
    return Tile(key, name, str(number), _edge(number))


def _skill_tile(line: SkillLine) -> Tile:
    skill, score = line.skill, line.score
    return Tile(f"skill:{skill.slug}", skill.name, str(score), _edge(score), "", skill.is_homebrew)
