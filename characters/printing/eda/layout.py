"""A Sheet arranged for paper: what goes in which row, and how much room is left to write."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from characters.engine.ailments import Ailment
from characters.engine.choices import UNNAMED
from characters.engine.money import format_coin
from characters.engine.numbers import Number, Remark
from characters.engine.possessions import Possession
from characters.engine.record import Record
from characters.engine.sheet import Sheet, TalentLine
from characters.engine.words import with_minus
from rules.book import TIERS, Condition

ATTACK_ROWS = 5
GEAR_ROWS = 6
BLANK_REACTIONS = 10
MOST_REACTION_BOXES = 20
CONDITION_COLUMNS = 6
WOUND_ROWS = 2
# What the fight can list at its ease on Letter, the shorter paper.
ROOMY_LINES = 22
CROWDED_LINES = 34
# The book's skills and styles, which fill their column.
ROOMY_SKILLS = 39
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
    label: str
    total: int
    ticked: int
    note: str = ""


@dataclass(frozen=True)
class Layout:
    record: Record
    # A data: URL.
    portrait: str = ""
    faults: tuple[str, ...] = ()
    is_draft: bool = False
    blank: bool = False

    @property
    def sheet(self) -> Sheet:
        return self.record.sheet

    @property
    def name(self) -> str:
        return "" if self.blank else self.sheet.persona.name.strip() or UNNAMED

    @property
    def name_size(self) -> str:
        """A second line of the largest would push the last style off the first page."""
        short = 11 if self.portrait else 14
        return "long" if len(self.name) > 48 else "medium" if len(self.name) > short else "short"

    @property
    def subtitle(self) -> str:
        words = [rule.name for rule in (self.sheet.heritage, self.sheet.lineage) if rule]
        if player := self.sheet.persona.player:
            words.append(f"played by {player}")
        return " · ".join(words)

    @property
    def has_room_for_rolling(self) -> bool:
        """Whether the head of the page can spare a corner to say how to roll."""
        return len(self.name) <= 32 and len(self.subtitle) <= (50 if self.portrait else 60)

    @property
    def is_crowded(self) -> bool:
        """Whether the fight must be set closer, to stay on the first page."""
        return self._fight_lines > ROOMY_LINES

    @property
    def is_packed(self) -> bool:
        """Whether it must be set closer still, with one line for a new injury."""
        return self._fight_lines > CROWDED_LINES

    @property
    def has_many_skills(self) -> bool:
        return len(self.sheet.trainable) > ROOMY_SKILLS

    @cached_property
    def _fight_lines(self) -> float:
        sheet = self.sheet
        rows = max(len(sheet.attacks), ATTACK_ROWS - 1) + len(sheet.active_defenses)
        remarks = sum(map(len, self.modifiers.values())) + len(self.hindrances)
        lists = (len(self.active_talents) + len(sheet.spells) + len(self.uses)) / 3
        notice = 2 * (self.is_draft or bool(self.faults))
        return 1.4 * rows + 2 * len(sheet.ailments) + remarks + lists + notice

    @property
    def hp_now(self) -> int | str:
        """Left for the pencil unless some are lost."""
        vitals = self.sheet.vitals
        return vitals.hp if vitals.hp != vitals.max_hp.value else ""

    @property
    def ip_now(self) -> int | str:
        vitals = self.sheet.vitals
        return vitals.ip if vitals.ip != vitals.max_ip.value else ""

    @property
    def reactions(self) -> Boxes:
        vitals = self.sheet.vitals
        if self.blank:
            return Boxes("Reaction spent", BLANK_REACTIONS, 0)
        total = min(max(vitals.reactions.value, vitals.reactions_left), MOST_REACTION_BOXES)
        return Boxes("Reaction spent", total, max(total - vitals.reactions_left, 0))

    @property
    def spare_attacks(self) -> range:
        return range(
            ATTACK_ROWS + 1 if self.blank else max(ATTACK_ROWS - len(self.sheet.attacks), 1)
        )

    @property
    def defense_parts(self) -> list[tuple[str, str]]:
        defense = self.sheet.defense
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
        return [line for line in lines if line.talent.cost != "Passive" and not line.idle]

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

    @cached_property
    def modifiers(self) -> dict[str, list[Remark]]:
        """Remarks by what they bear on. One that bears on several numbers is said once."""
        targets: dict[Remark, dict[str, None]] = defaultdict(dict)
        for label, remarks in self.sheet.general_remarks.items():
            for remark in remarks:
                targets[remark][label[:1].upper() + label[1:]] = None
        for number in self._numbers():
            for remark in number.remarks:
                targets[remark][number.label] = None
        grouped = defaultdict(list)
        for remark, labels in targets.items():
            heading = ", ".join(labels).replace(EVERY_CHECK, "All checks")
            grouped[heading].append(self._with_choice(remark))
        return dict(grouped)

    def _with_choice(self, remark: Remark) -> Remark:
        """So that "your chosen type" needs no turning of the page."""
        for line in self.sheet.talents:
            if line.choice and line.talent.name == remark.source:
                return replace(remark, source=f"{remark.source}: {line.choice}")
        return remark

    def _numbers(self) -> Iterator[Number]:
        sheet, vitals = self.sheet, self.sheet.vitals
        yield from (line.score for line in sheet.attributes.values())
        yield from (vitals.max_hp, vitals.max_ip, vitals.reactions, vitals.speed)
        yield from (vitals.initiative, vitals.casting, sheet.defense.total)
        for attack in sheet.attacks:
            yield from filter(None, (attack.target, attack.damage, attack.critical_damage))
        yield from (defense.target for defense in sheet.active_defenses)
        yield from (line.score for line in sheet.trainable.values())

    @property
    def pyramid(self) -> list[tuple[int, int, str]]:
        """Each tier from the top, with its count, and stones for talents owned and to come."""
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
        """What is at hand comes first, and each column ends in empty rows."""
        gear = sorted(self.sheet.gear, key=lambda possession: not possession.equipped)
        half = -(-len(gear) // 2)
        rows = 9 if self.blank else max(half + 1, GEAR_ROWS)
        return [[*part, *[None] * (rows - len(part))] for part in (gear[:half], gear[half:])]
