"""This module derives the sheet that a character's page, PDF, party row and command line show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from characters.engine import entries as history
from characters.engine.ailments import Ailment
from characters.engine.attacks import Attack, attack_lines
from characters.engine.build import Build
from characters.engine.choices import Persona
from characters.engine.countdowns import Countdown, countdowns
from characters.engine.defenses import ActiveDefense, Defense, active_defenses, defense
from characters.engine.faults import Fault
from characters.engine.influences import Influences
from characters.engine.learning import chosen_weapon_name
from characters.engine.lines import AttributeLine, SkillLine, attribute_lines, skill_lines
from characters.engine.numbers import Remark
from characters.engine.possessions import Possession, full_hands, possessions
from characters.engine.standing import standing_faults
from characters.engine.state import State, counter
from characters.engine.talents import abilities, why_idle
from characters.engine.telling import tell
from characters.engine.vitals import Vitals, vitals
from characters.engine.words import listed
from rules.book import Condition, Heritage, Lineage, Ritual, Spell, Talent, Uses
from rules.effects import GiveAttack, Prevent, Suffer


@dataclass(frozen=True)
class TalentLine:
    """A talent line is an owned talent as the sheet lists it."""

    talent: Talent
    # The names of its lists.
    lists: tuple[str, ...]
    choice: str
    granted: bool
    # Why it does nothing, if so.
    idle: str


@dataclass(frozen=True)
class LimitedUse:
    """A limited use is a trait, talent or item with only so many uses, and how many are spent."""

    slug: str
    name: str
    uses: Uses
    used: int

    @property
    def left(self) -> int:
        return max(self.uses.count - self.used, 0)


@dataclass(frozen=True)
class PartialSheet:
    """This is the part of a sheet that a changed choice can break. It is far quicker to derive."""

    attributes: Mapping[str, AttributeLine]
    talents: list[TalentLine]
    gear: list[Possession]
    # Broken rules.
    faults: list[Fault]


@dataclass(frozen=True)
class Sheet(PartialSheet):
    """A sheet is all that follows from a character's build and state. It is never stored."""

    persona: Persona
    lineage: Lineage | None
    heritage: Heritage | None
    vitals: Vitals
    defense: Defense
    skills: Mapping[str, SkillLine]
    styles: Mapping[str, SkillLine]
    attacks: list[Attack]
    active_defenses: list[ActiveDefense]
    # Remarks on every attack, on all damage, and on every check of some kind, by what they are on.
    general_remarks: Mapping[str, tuple[Remark, ...]]
    pyramid: tuple[int, ...]
    spells: list[Spell]
    rituals: list[Ritual]
    limited_uses: list[LimitedUse]
    ailments: list[Ailment]
    # What the character cannot do now, and what prevents it.
    prevented: Mapping[str, str]
    copper: int
    xp_earned: int
    xp_spent: int
    house_rules: list[str]
    # The GM's grants and adjustments, with their reasons.
    exceptions: list[str]
    # Things that are allowed but worth a look.
    warnings: list[str]
    is_npc: bool = False
    status: Literal["standing", "dying", "stable", "dead"] = "standing"
    countdowns: tuple[Countdown, ...] = ()
    # The conditions that a curse gives each night.
    curses: tuple[Condition, ...] = ()

    @property
    def is_dead(self) -> bool:
        return self.status == "dead"

    @property
    def xp(self) -> int:
        return self.xp_earned - self.xp_spent

    @property
    def trainable(self) -> Mapping[str, SkillLine]:
        return {**self.skills, **self.styles}

    @property
    def trained(self) -> list[SkillLine]:
        return [line for line in self.trainable.values() if line.trained]

    @property
    def best_attack(self) -> Attack | None:
        """Return the attack that is likeliest to hit, and of those the one with most damage."""
        return max(
            self.attacks,
            key=lambda attack: (attack.target.value, attack.damage.value if attack.damage else 0),
            default=None,
        )


def partial_sheet(build: Build, state: State) -> PartialSheet:
    gear = possessions(build, state)
    attributes = attribute_lines(build, Influences(build, state, gear))
    return PartialSheet(attributes, _talent_lines(build), gear, standing_faults(build))


def derive(build: Build, state: State | None = None, persona: Persona | None = None) -> Sheet:
    book, state = build.book, state or State()
    gear = possessions(build, state)
    influences = Influences(build, state, gear)
    attributes = attribute_lines(build, influences)
    lines = skill_lines(build, influences, attributes)
    in_form = _attacks_in_form(build, state, gear)
    usual = attack_lines(build, influences, gear, attributes, lines)
    attacks = [in_form.get(attack.id, attack) for attack in usual]
    shown = {slug: line for slug, line in lines.items() if line.is_listed}
    talents = _talent_lines(build)
    able, pools = abilities(build), vitals(influences, attributes, state)
    is_killed = any(i.effect.what == "death" for i in influences.of_kind(Suffer))
    return Sheet(
        persona=persona or Persona(),
        lineage=build.lineage,
        heritage=build.heritage,
        attributes=attributes,
        vitals=pools,
        defense=defense(build, influences, gear),
        skills={slug: line for slug, line in shown.items() if slug in book.skills},
        styles={slug: line for slug, line in shown.items() if slug in book.styles},
        attacks=attacks,
        active_defenses=active_defenses(build, influences, gear, attributes, lines, attacks),
        general_remarks=_general_remarks(build, influences),
        talents=talents,
        pyramid=build.pyramid,
        spells=[s for s in book.spells.values() if "spells" in able and not s.retired],
        rituals=[r for r in book.rituals.values() if "rituals" in able and not r.retired],
        gear=gear,
        limited_uses=list(_limited_uses(build, state, gear)),
        ailments=influences.ailments,
        prevented={i.effect.what: i.source for i in influences.of_kind(Prevent)},
        copper=build.copper,
        xp_earned=build.xp_earned,
        xp_spent=build.xp_spent,
        house_rules=build.switches.house_rules(),
        exceptions=list(_exceptions(build)),
        faults=standing_faults(build),
        warnings=list(_warnings(gear, talents)),
        is_npc=build.is_npc,
        status="standing" if pools.hp else state.at_zero_hp(is_killed=is_killed),
        countdowns=tuple(countdowns(build, state)),
        curses=tuple(filter(None, map(build.book.conditions.get, state.about("curse")))),
    )


def _attacks_in_form(build: Build, state: State, gear: list[Possession]) -> dict[str, Attack]:
    """A talent's own attack is only made while its lasting effects apply, so it shows with them."""
    found: dict[str, Attack] = {}
    for slug, owned in build.talents.items():
        own = {effect.name for effect in owned.talent.effects if isinstance(effect, GiveAttack)}
        if own and owned.talent.lasting:
            influences = Influences(build, state.after({counter("lasting", slug): 1}), gear)
            attributes = attribute_lines(build, influences)
            lines = skill_lines(build, influences, attributes)
            attacks = attack_lines(build, influences, gear, attributes, lines)
            found |= {a.id: a for a in attacks if a.weapon.name in own and not a.is_held}
    return found


def _general_remarks(build: Build, influences: Influences) -> dict[str, tuple[Remark, ...]]:
    """Group the remarks by the rolls that they bear on, so that each shows once."""
    bears_on: dict[Remark, list[str]] = defaultdict(list)
    for target in ("attack", "damage", "critical-damage", "checks", "skills"):
        for remark in dict.fromkeys(influences.remarks(target)):
            bears_on[remark].append(target)
    grouped: dict[str, tuple[Remark, ...]] = defaultdict(tuple)
    for remark, targets in bears_on.items():
        names = (build.book.targets[target] for target in targets)
        heading = "All checks" if targets == ["checks", "skills"] else listed(names)
        grouped[heading.capitalize()] += (remark,)
    return dict(grouped)


def _talent_lines(build: Build) -> list[TalentLine]:
    lines = []
    for owned in build.talents.values():
        talent, choice = owned.talent, owned.choice
        if talent.choice and talent.choice.kind == "weapon":
            choice = chosen_weapon_name(build, choice)
        lists = tuple(build.book.tags[tag] for tag in talent.tags)
        idle = why_idle(build, talent)
        lines.append(TalentLine(talent, lists, choice, owned.granted, idle))
    return sorted(lines, key=lambda line: (line.talent.tier, line.talent.name))


def _limited_uses(build: Build, state: State, gear: list[Possession]) -> Iterator[LimitedUse]:
    trait = build.heritage.trait if build.heritage else None
    sources = [
        *([("trait", trait.name, trait.uses)] if trait else []),
        *((slug, owned.talent.name, owned.talent.uses) for slug, owned in build.talents.items()),
        *((p.id, p.item.name, p.item.uses) for p in gear),
    ]
    for slug, name, uses in sources:
        if uses:
            yield LimitedUse(slug, name, uses, state[counter("used", slug)])


def _exceptions(build: Build) -> Iterator[str]:
    """All of an NPC is an exception, so only those that came later are listed."""
    first = build.start.from_paper if build.start and build.is_npc else 0
    for place, mark in build.marks.items():
        if place >= first and isinstance(mark, history.Grant | history.Adjust):
            yield f"{tell(build, mark)}: {mark.note}" if mark.note else tell(build, mark)


def _warnings(gear: list[Possession], talents: list[TalentLine]) -> Iterator[str]:
    equipped = [p for p in gear if p.equipped]
    yield from (f"Your {p.item.name} needs {p.unmet}." for p in equipped if p.unmet)
    yield from full_hands(gear)
    for line in talents:
        if line.talent.choice and not line.choice:
            yield f"{line.talent.name} still needs its choice: {line.talent.choice.label.lower()}."


# These names were released, and programs may use them.
Footing = PartialSheet
footing = partial_sheet
