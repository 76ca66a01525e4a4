"""This module derives a combatant's profile from a build or a stat block, and caches it.

This is the only place in which play tells a character from a creature by its numbers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from characters.engine.attacks import Attack, attack_line
from characters.engine.combat import features
from characters.engine.combat.features import Feature
from characters.engine.combat.profiles import Profile
from characters.engine.defenses import ActiveDefense, Defense, rolled_on
from characters.engine.entries import Entry
from characters.engine.influences import TRAIT, Influence, Influences
from characters.engine.lines import AttributeLine, SkillLine
from characters.engine.numbers import Number, Part, number, total, within
from characters.engine.record import Record
from characters.engine.state import State
from characters.engine.vitals import vitals
from rules.book import SHIELDS, USUAL_ATTRIBUTE, Attribute, Creature, CreatureAttack, Item, Rulebook
from rules.effects import Effect
from rules.names import slug_of

_MOST_PROFILES = 256
# The counters that a profile follows from. No pool, AP or offer is among them.
_SHAPING = ("equipped:", "condition:", "injury:", "treated:", "felt:", "disease:", "lasting:")
# Each wound adds to Bleeding's counter, and one is as bad as several.
_COUNTED = "condition:bleeding"

_Shape = frozenset[tuple[str, int]]


class Stats:
    """Stats are the part of a combatant that no blow changes."""

    def __init__(self, book: Rulebook, *, negative_defense: bool) -> None:
        self.book = book
        self.least_defense = None if negative_defense else 0
        self._profiles: dict[_Shape, Profile] = {}

    def profile(self, state: State) -> Profile:
        shape = _shape_of(state)
        if (found := self._profiles.get(shape)) is None:
            if len(self._profiles) >= _MOST_PROFILES:
                self._profiles.clear()
            found = self._profiles[shape] = self._derive(shape)
        return found

    def after(self, entries: Iterable[Entry]) -> "Stats":
        return self

    def _derive(self, shape: _Shape) -> Profile:
        raise NotImplementedError


class CharacterStats(Stats):
    """A character's stats are their build, and their profile comes from their sheet."""

    def __init__(self, record: Record) -> None:
        build = record.build
        super().__init__(build.book, negative_defense=build.switches.negative_defense)
        self.record = record
        # Each run of a simulation uses up the same items, and would derive the same sheets again.
        self._later: dict[tuple[Entry, ...], Stats] = {}

    def after(self, entries: Iterable[Entry]) -> "Stats":
        if (added := tuple(entries)) not in self._later:
            build = self.record.build.after(*added)
            self._later[added] = CharacterStats(replace(self.record, build=build))
        return self._later[added]

    @cached_property
    def _innate(self) -> list[Feature]:
        build = self.record.build
        trait = [features.of_trait(TRAIT, build.heritage.trait, "trait")] if build.heritage else []
        return trait + [features.of_talent(o.talent, o.choice) for o in build.talents.values()]

    def _derive(self, shape: _Shape) -> Profile:
        record = self.record
        if shape != _shape_of(record.state):
            record = replace(record, state=State(dict(sorted(shape))))
        sheet = record.sheet
        return Profile(
            attributes=sheet.attributes,
            trainable=sheet.trainable,
            vitals=sheet.vitals,
            defense=sheet.defense,
            attacks=sheet.attacks,
            active_defenses=sheet.active_defenses,
            influences=Influences(record.build, record.state, sheet.gear),
            own_features=[
                *self._innate,
                *(_feature_of_spell(spell) for spell in (*sheet.spells, *sheet.rituals)),
                *(features.of_possession(owned) for owned in sheet.gear if owned.applies),
            ],
            in_effect=frozenset(record.state.about("lasting")),
            spells=sheet.spells,
            rituals=sheet.rituals,
            gear=sheet.gear,
        )


class CreatureStats(Stats):
    """A creature's stats are its stat block. It rolls any skill on the whole of its attribute."""

    def __init__(self, book: Rulebook, creature: Creature, *, negative_defense: bool) -> None:
        super().__init__(book, negative_defense=negative_defense)
        self.creature = creature
        self._features = [
            *(
                Feature(slug_of(a.name), a.name, "", "weapon", a.effects, damage_kind=a.kind)
                for a in creature.attacks
            ),
            *(
                features.of_trait(slug_of(ability.name), ability, "ability", ability.lasting)
                for ability in creature.abilities
            ),
        ]

    def _derive(self, shape: _Shape) -> Profile:
        state, creature = State(dict(sorted(shape))), self.creature
        in_effect = frozenset(state.about("lasting"))
        influences = Influences.of_creature(self.book, state, list(self._influences(in_effect)))
        attributes = {s: self._attribute(a, influences) for s, a in self.book.attributes.items()}

        def pool(label: str, target: str, amount: int) -> Number:
            return number(label, within([Part(label, amount), *influences.parts(target)], 0))

        attacks = [self._attack(attack, influences, attributes) for attack in creature.attacks]
        return Profile(
            attributes=attributes,
            trainable={},
            vitals=replace(
                vitals(influences, attributes, state),
                max_hp=number("HP", [Part("HP", creature.hp)]),
                max_ip=pool("IP", "ip", creature.ip),
                reactions=pool("Reactions", "reactions", creature.reactions),
            ),
            defense=self._defense(influences),
            attacks=attacks,
            active_defenses=list(self._active_defenses(influences, attributes, attacks)),
            influences=influences,
            own_features=self._features,
            in_effect=in_effect,
        )

    def _influences(self, in_effect: frozenset[str]) -> Iterator[Influence[Effect]]:
        for feature in self._features:
            wielded = feature.key if feature.kind == "weapon" else ""
            for effect in feature.effects + feature.lasting * (feature.key in in_effect):
                yield Influence(feature.name, effect, wielded=wielded, key=feature.key)

    def _attribute(self, attribute: Attribute, influences: Influences) -> AttributeLine:
        slug, name = attribute.slug, attribute.abbreviation
        own = self.creature.attributes.get(slug, USUAL_ATTRIBUTE)
        score = number(name, within([Part(name, own), *influences.parts(f"attribute:{slug}")], 0))
        check = rolled_on(f"{name} check", score, influences, f"check:{slug}")
        return AttributeLine(attribute, score, rolled_on(name, check, influences, "checks"), own)

    def _attack(
        self, attack: CreatureAttack, influences: Influences, attributes: dict[str, AttributeLine]
    ) -> Attack:
        slug, name = slug_of(attack.name), attack.name
        style = self.book.styles["marksmanship" if attack.ranged else "one-handed"]
        score = rolled_on(name, number(name, [Part(name, attack.score)]), influences, "skills")
        line = SkillLine(replace(style, name=name), score, True, 0, 0)
        weapon = Item(slug=slug, name=name, kind="weapon", damage=attack.damage)
        return attack_line(influences, slug, weapon, line, attributes, is_held=True)

    def _defense(self, influences: Influences) -> Defense:
        shield = min(self.creature.shield, self.creature.defense)
        armor = self.creature.defense - shield
        parts = [Part("Armor", armor), Part("shield", shield), *influences.parts("defense")]
        held = within(parts, self.least_defense)
        whole = number("Defense", held, influences.remarks("defense"))
        return Defense(whole, armor, 0, shield, floor=total(held) - total(parts))

    def _active_defenses(
        self, influences: Influences, attributes: dict[str, AttributeLine], attacks: list[Attack]
    ) -> Iterator[ActiveDefense]:
        yield ActiveDefense(
            "dodge", rolled_on("Dodge", attributes["agi"].check, influences, "dodge"), ""
        )
        for own, attack in zip(self.creature.attacks, attacks, strict=True):
            if not own.ranged:
                score = number(own.name, [Part(own.name, own.score)])
                score = rolled_on(own.name, score, influences, "skills")
                parry = rolled_on("Parry", score, influences, "parry")
                yield ActiveDefense("parry", parry, "", own.name, attack.style, own.damage)
        score = rolled_on("STR", attributes["str"].score, influences, "skills")
        yield ActiveDefense(
            "block",
            rolled_on("Block", score, influences, "block"),
            "",
            style=self.book.styles[SHIELDS],
            lacking="" if self.creature.shield else "Needs a shield in hand.",
        )


@lru_cache(maxsize=64)
def creature_stats(book: Rulebook, creature: Creature, *, negative_defense: bool) -> CreatureStats:
    """Return the stats that all creatures of one kind share, and with it their profiles."""
    return CreatureStats(book, creature, negative_defense=negative_defense)


_feature_of_spell = lru_cache(maxsize=512)(features.of_spell)


def _shape_of(state: State) -> _Shape:
    return frozenset(
        (name, 1 if name == _COUNTED else value)
        for name, value in state.counters.items()
        if value > 0 and name.startswith(_SHAPING)
    )
