"""This module writes a sheet as plain text for a terminal, or as Markdown for a chat."""

import re
from collections.abc import Iterable

from characters.engine.attacks import Attack
from characters.engine.choices import UNNAMED
from characters.engine.lines import SkillLine
from characters.engine.money import format_coin
from characters.engine.possessions import Possession
from characters.engine.sheet import Sheet, TalentLine
from characters.files.terminal import printable, tabulated

# These two rows hold sentences, which commas could not keep apart.
_ATTACKS, _WARNINGS = "Attacks", "Warnings"


def as_text(sheet: Sheet) -> str:
    """Write a sheet for a terminal, which has the room for untrained skills too."""
    untrained = _scores(line for line in sheet.trainable.values() if not line.trained)
    rows = {
        label: items if label in (_ATTACKS, _WARNINGS) else [", ".join(items)]
        for label, items in (_rows(sheet) | {"Untrained": untrained}).items()
    }
    return tabulated(_name(sheet), _subtitle(sheet), rows)


def as_markdown(sheet: Sheet) -> str:
    """Write a sheet as Markdown without tables, which chats do not draw."""
    rows = (
        f"- **{label}:** {_escaped(('; ' if label == _ATTACKS else ', ').join(items))}"
        for label, items in _rows(sheet).items()
        if items and label != _WARNINGS
    )
    return "\n".join((f"## {_escaped(_name(sheet))}", _escaped(_subtitle(sheet)), "", *rows, ""))


def _escaped(text: str) -> str:
    # The space of no width keeps a name such as "@everyone" from calling the whole chat.
    return re.sub(r"([\\`*_\[\]<>|~#&])", r"\\\1", printable(text)).replace("@", "@\u200b")


def _name(sheet: Sheet) -> str:
    return sheet.persona.name or UNNAMED


def _subtitle(sheet: Sheet) -> str:
    origins = [rule.name for rule in (sheet.heritage, sheet.lineage) if rule]
    player = [f"played by {sheet.persona.player}"] if sheet.persona.player else []
    return ", ".join(["NPC, outside the rules"] * sheet.is_npc + origins + player)


def _rows(sheet: Sheet) -> dict[str, list[str]]:
    vitals = sheet.vitals
    return {
        "Attributes": [f"{a.attribute.abbreviation} {a.score}" for a in sheet.attributes.values()],
        "Vitals": [
            f"HP {vitals.hp}/{vitals.max_hp}",
            f"IP {vitals.ip}/{vitals.max_ip}",
            f"Reactions {vitals.reactions}",
            f"Speed {vitals.speed} m",
            f"Initiative {vitals.initiative}",
        ],
        "Defense": [str(sheet.defense.total), *_active_defenses(sheet)],
        "Conditions": [ailment.name for ailment in sheet.ailments],
        _ATTACKS: [_attack(attack) for attack in sheet.attacks],
        "Skills": _scores(line for line in sheet.skills.values() if line.trained),
        "Styles": _scores(line for line in sheet.styles.values() if line.trained),
        "Trait": [sheet.heritage.trait.name] if sheet.heritage else [],
        "Talents": [_talent(line) for line in sheet.talents],
        "Spells": [spell.name for spell in sheet.spells],
        "Gear": [_possession(possession) for possession in sheet.gear],
        "Purse": [format_coin(sheet.copper).replace("\u202f", " ")],
        "XP": [f"{sheet.xp} unspent of {sheet.xp_earned} earned"],
        "House rules": sheet.house_rules,
        _WARNINGS: sheet.warnings,
    }


def _active_defenses(sheet: Sheet) -> list[str]:
    return [
        f"{defense.name} {defense.target}" + (f" ({defense.using})" if defense.using else "")
        for defense in sheet.active_defenses
        if not defense.lacking
    ]


def _scores(lines: Iterable[SkillLine]) -> list[str]:
    return [f"{line.skill.name} {line.score}" for line in lines]


def _attack(attack: Attack) -> str:
    line = f"{attack.weapon.name} ({attack.style.name}) {attack.target}/{attack.second_target}"
    if not attack.damage:
        return line
    return f"{line}, damage {attack.damage} + DoS, critical {attack.critical_damage}"


def _talent(line: TalentLine) -> str:
    return f"{line.talent.name} ({line.choice})" if line.choice else line.talent.name


def _possession(possession: Possession) -> str:
    count = f" ×{possession.units}" if possession.units > 1 else ""
    return f"{possession.item.piece}{count}{' (equipped)' if possession.equipped else ''}"
