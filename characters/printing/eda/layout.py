"""This module arranges a Sheet for paper: what goes in which row, and the room left to write."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from characters.engine.ailments import Ailment
from characters.engine.attacks import Attack
from characters.engine.choices import UNNAMED
from characters.engine.lines import AttributeLine
from characters.engine.money import format_coin
from characters.engine.numbers import Number, Remark
from characters.engine.possessions import Possession
from characters.engine.record import Record
from characters.engine.sheet import Sheet, TalentLine
from characters.engine.words import with_minus
from characters.printing.eda.in_effect import (
    changed_numbers,
    names_in_effect,
    numbers_of,
    usual_sheet,
)
from rules.book import TIERS, Condition

ATTACK_ROWS = 5
GEAR_ROWS = 6
BLANK_REACTIONS = 10
MOST_REACTION_BOXES = 20
CONDITION_COLUMNS = 6
WOUND_ROWS = 2
# The fight column holds this many lines at its usual spacing on Letter, the shorter paper.
ROOMY_LINES = 22
CROWDED_LINES = 34
# The book's skills and styles fill their column. More lines than each of these are set closer.
ROOMY_SKILLS = 39
_SKILL_SPACINGS = {51: "closest", 43: "closer", ROOMY_SKILLS: "close"}
# A skill's name takes a second line past this many letters, of which a homebrew mark takes some.
_SKILL_LETTERS, _HOMEBREW_LETTERS = 24, 9
EVERY_CHECK = "All attribute checks, All skill and style checks"
HINDRANCES = {
    "actions": "No actions",
    "reactions": "No Reactions",
    "casting": "No casting",
    "rest-hp": "Rest gives no HP",
    "rest-exhaustion": "Rest lifts no Exhaustion",
}


@dataclass(frozen=True)
class Boxes:
    """Boxes are a labelled row of tick boxes."""

    label: str
    total: int
    ticked: int
    note: str = ""


@dataclass(frozen=True)
class Layout:
    """A Layout gives the templates of one character's sheet their rows and their spacing."""

    record: Record
    # This is a data: URL.
    portrait: str = ""
    faults: tuple[str, ...] = ()
    is_draft: bool = False
    blank: bool = False

    @property
    def sheet(self) -> Sheet:
        """This is the sheet as on the screen, with all that is in effect."""
        return self.record.sheet

    @cached_property
    def usual(self) -> Sheet:
        return usual_sheet(self.record)

    @cached_property
    def in_effect(self) -> list[str]:
        return names_in_effect(self.record)

    @cached_property
    def changed(self) -> dict[Number, Number]:
        return changed_numbers(self.usual, self.sheet)

    @property
    def name(self) -> str:
        return "" if self.blank else self.sheet.persona.name.strip() or UNNAMED

    @property
    def name_size(self) -> str:
        """A name is set small enough that the head of the page never pushes a style off it."""
        sizes = {64: "longest", 32: "long", 11 if self.portrait else 14: "medium"}
        return next((size for most, size in sizes.items() if len(self.name) > most), "short")

    @property
    def subtitle(self) -> str:
        words = [rule.name for rule in (self.sheet.heritage, self.sheet.lineage) if rule]
        if self.sheet.is_npc:
            words.insert(0, "NPC, outside the rules")
        if player := self.sheet.persona.player:
            words.append(f"played by {player}")
        return " · ".join(words)

    @property
    def has_room_for_rolling(self) -> bool:
        """Say whether the head of the page can spare a corner to say how to roll."""
        return len(self.name) <= 24 and len(self.subtitle) <= (50 if self.portrait else 60)

    @property
    def is_crowded(self) -> bool:
        """Say whether the fight must be set closer, to stay on the first page."""
        return self._fight_lines > ROOMY_LINES

    @property
    def is_packed(self) -> bool:
        """Say whether it must be set closer still, with one line for a new injury."""
        return self._fight_lines > CROWDED_LINES

    @property
    def has_many_skills(self) -> bool:
        return bool(self.skill_spacing)

    @property
    def skill_spacing(self) -> str:
        skills = (line.skill for line in self.sheet.trainable.values())
        letters = (len(skill.name) + _HOMEBREW_LETTERS * skill.is_homebrew for skill in skills)
        lines = sum(ceil(count / _SKILL_LETTERS) for count in letters)
        return next((name for most, name in _SKILL_SPACINGS.items() if lines > most), "")

    @cached_property
    def _fight_lines(self) -> float:
        sheet = self.sheet
        rows = max(len(sheet.attacks), ATTACK_ROWS - 1) + len(sheet.active_defenses)
        remarks = sum(map(len, self.modifiers.values())) + len(self.hindrances)
        lists = (len(self.active_talents) + len(sheet.spells) + len(self.uses)) / 3
        notice = 2 * (self.is_draft or bool(self.faults)) + 2 * bool(self.in_effect)
        return 1.4 * rows + 2 * len(sheet.ailments) + remarks + lists + notice

    @property
    def hp_now(self) -> int | str:
        """The box is left for the pencil while it would only repeat the maximum."""
        hp = self.sheet.vitals.hp
        return hp if hp != self.usual.vitals.max_hp.value else ""

    @property
    def ip_now(self) -> int | str:
        ip = self.sheet.vitals.ip
        return ip if ip != self.usual.vitals.max_ip.value else ""

    @property
    def attributes(self) -> list[tuple[AttributeLine, str]]:
        """Each attribute comes with a note of its check, where that differs from its score."""
        found = []
        for slug, usual in self.usual.attributes.items():
            now = self.sheet.attributes[slug]
            if usual.check.value != usual.score.value:
                later = f" ({now.check})" * (now.check.value != usual.check.value)
                found.append((usual, f"· checks at {usual.check}{later}"))
            else:
                differs = now.check.value != now.score.value
                found.append((usual, f"(checks at {now.check})" * differs))
        return found

    @property
    def attacks(self) -> list[Attack]:
        """The usual attacks are followed by any that only what is in effect gives."""
        usual = {attack.id for attack in self.usual.attacks}
        return [*self.usual.attacks, *(a for a in self.sheet.attacks if a.id not in usual)]

    @property
    def reactions(self) -> Boxes:
        vitals = self.sheet.vitals
        if self.blank:
            return Boxes("Reaction spent", BLANK_REACTIONS, 0)
        most = max(self.usual.vitals.reactions.value, vitals.reactions.value, vitals.reactions_left)
        total = min(most, MOST_REACTION_BOXES)
        return Boxes("Reaction spent", total, max(total - vitals.reactions_left, 0))

    @property
    def spare_attacks(self) -> range:
        return range(
            ATTACK_ROWS + 1 if self.blank else max(ATTACK_ROWS - len(self.sheet.attacks), 1)
        )

    @property
    def defense_parts(self) -> list[tuple[str, str]]:
        defense = self.usual.defense
        parts = {
            "Armor": defense.armor,
            "Helmet": defense.helmet,
            "Shield": defense.shield,
            "Other": defense.other,
        }
        return [(name, with_minus(amount)) for name, amount in parts.items()]

    @property
    def uses(self) -> list[Boxes]:
        return [
            Boxes(use.name, use.uses.count, use.used, use.uses.label.lower())
            for use in self.sheet.limited_uses
        ]

    @property
    def active_talents(self) -> list[TalentLine]:
        lines = self.sheet.talents
        return [line for line in lines if not (line.talent.is_passive or line.idle)]

    @cached_property
    def conditions(self) -> list[Boxes]:
        had = self.sheet.ailments
        levels = {a.rule.slug: a.level for a in had if isinstance(a.rule, Condition)}
        boxes = (
            Boxes(condition.name, len(condition.levels) or 1, levels.get(slug, 0))
            for slug, condition in self.record.build.book.conditions.items()
            if not condition.retired or slug in levels
        )
        return sorted(boxes, key=lambda row: (row.total, row.label))

    @property
    def condition_columns(self) -> list[list[Boxes]]:
        boxes = self.conditions
        rows = -(-len(boxes) // CONDITION_COLUMNS)
        return [boxes[start : start + rows] for start in range(0, len(boxes), rows or 1)]

    @property
    def afflictions(self) -> list[Ailment]:
        return [a for a in self.sheet.ailments if isinstance(a.rule, Condition)]

    @property
    def wounds(self) -> list[Ailment]:
        return [a for a in self.sheet.ailments if not isinstance(a.rule, Condition)]

    @property
    def spare_wounds(self) -> range:
        if self.is_packed:
            return range(1)
        return range(2 * WOUND_ROWS if self.blank else max(WOUND_ROWS - len(self.wounds), 1))

    @property
    def hindrances(self) -> list[tuple[str, str]]:
        return [(HINDRANCES[what], source) for what, source in self.sheet.prevented.items()]

    @property
    def usual_hindrances(self) -> list[tuple[str, str]]:
        return [(HINDRANCES[what], source) for what, source in self.usual.prevented.items()]

    @property
    def passing_hindrances(self) -> list[tuple[str, str]]:
        return [pair for pair in self.hindrances if pair not in self.usual_hindrances]

    @cached_property
    def modifiers(self) -> dict[str, list[Remark]]:
        return self._grouped(_remarks(self.sheet))

    @cached_property
    def usual_modifiers(self) -> dict[str, list[Remark]]:
        return self._grouped(_remarks(self.usual))

    @cached_property
    def passing_modifiers(self) -> dict[str, list[Remark]]:
        usual = _remarks(self.usual)
        return self._grouped({r: on for r, on in _remarks(self.sheet).items() if r not in usual})

    def _grouped(self, targets: dict[Remark, dict[str, None]]) -> dict[str, list[Remark]]:
        """Group remarks by what they bear on. One that bears on several numbers is said once."""
        grouped = defaultdict(list)
        for remark, labels in targets.items():
            heading = ", ".join(labels).replace(EVERY_CHECK, "All checks")
            grouped[heading].append(self._with_choice(remark))
        return dict(grouped)

    def _with_choice(self, remark: Remark) -> Remark:
        """Name a talent's choice, so that "your chosen type" needs no turning of the page."""
        for line in self.sheet.talents:
            if line.choice and line.talent.name == remark.source:
                return replace(remark, source=f"{remark.source}: {line.choice}")
        return remark

    @property
    def pyramid(self) -> list[tuple[int, int, str]]:
        """List the tiers from the top, with a count and marks for talents owned and to come."""
        counts = zip(TIERS, self.sheet.pyramid, strict=True)
        return [
            (tier, count, "◆" * min(count, 9) + "◇" * (2 * (len(TIERS) - tier) + 1 - count))
            for tier, count in reversed(list(counts))
        ]

    @property
    def spare_talents(self) -> range:
        return range(12 if self.blank else max(min(8 - len(self.sheet.talents), 3), 0))

    @property
    def purse(self) -> str:
        return format_coin(self.sheet.copper)

    @property
    def gear_columns(self) -> list[list[Possession | None]]:
        """What is equipped comes first, and each column ends in empty rows."""
        gear = sorted(self.sheet.gear, key=lambda possession: not possession.equipped)
        half = -(-len(gear) // 2)
        rows = 9 if self.blank else max(half + 1, GEAR_ROWS)
        return [[*part, *[None] * (rows - len(part))] for part in (gear[:half], gear[half:])]


def _remarks(sheet: Sheet) -> dict[Remark, dict[str, None]]:
    """Map each remark to the labels of what it bears on, in order."""
    targets: dict[Remark, dict[str, None]] = defaultdict(dict)
    for label, remarks in sheet.general_remarks.items():
        for remark in remarks:
            targets[remark][label[:1].upper() + label[1:]] = None
    for _, number in numbers_of(sheet):
        for remark in number.remarks:
            targets[remark][number.label] = None
    return dict(targets)
