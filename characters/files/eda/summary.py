"""This module writes a sheet as JSON values, for other programs."""

from typing import Any

from characters.engine.attacks import Attack
from characters.engine.sheet import Sheet


def summary_of(sheet: Sheet) -> dict[str, Any]:
    vitals = sheet.vitals
    return {
        "name": sheet.persona.name,
        "npc": sheet.is_npc,
        "attributes": {slug: line.score.value for slug, line in sheet.attributes.items()},
        "max_hp": vitals.max_hp.value,
        "max_ip": vitals.max_ip.value,
        "hp": vitals.hp,
        "ip": vitals.ip,
        "reactions": vitals.reactions.value,
        "speed": vitals.speed.value,
        "initiative": vitals.initiative.value,
        "defense": sheet.defense.total.value,
        "rest": {"hp": vitals.rest_hp.value, "ip": vitals.rest_ip.value},
        "skills": {slug: line.score.value for slug, line in sheet.skills.items()},
        "styles": {slug: line.score.value for slug, line in sheet.styles.items()},
        "trained": [line.skill.slug for line in sheet.trained],
        "talents": [line.talent.slug for line in sheet.talents],
        "pyramid": list(sheet.pyramid),
        "xp": {"earned": sheet.xp_earned, "spent": sheet.xp_spent},
        "copper": sheet.copper,
        "attacks": [_attack(attack) for attack in sheet.attacks],
        "gear": [
            {"item": p.id, "name": p.item.name, "units": p.units, "equipped": p.equipped}
            for p in sheet.gear
        ],
        "warnings": sheet.warnings,
    }


def _attack(attack: Attack) -> dict[str, Any]:
    return {
        "weapon": attack.weapon.slug,
        "style": attack.style.slug,
        "target": attack.target.value,
        "second_target": attack.second_target,
        "damage": attack.damage and attack.damage.value,
        "critical_damage": attack.critical_damage and attack.critical_damage.value,
    }
