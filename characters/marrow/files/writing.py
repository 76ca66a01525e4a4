"""This module writes a Marrow character as a file, as JSON values and as terminal text."""

from dataclasses import asdict
from typing import Any

from characters.files.portraits import data_url
from characters.files.terminal import tabulated
from characters.files.writing import laid_out
from characters.marrow.engine.sheet import Pool, Sheet
from characters.marrow.files.dossier import CharacterBundle
from characters.marrow.files.layout import CHARACTER_FORMAT


def write_character(dossier: CharacterBundle) -> bytes:
    sheet = dossier.sheet
    heading = {
        "format": CHARACTER_FORMAT.format,
        "version": CHARACTER_FORMAT.version,
        "name": sheet.name,
    }
    # An empty list stays, as a place to type. For `carried` it also differs from none.
    choices = asdict(sheet.build.choices) | {"stats": _stats(sheet)}
    rest = {
        "player": sheet.player,
        "story": sheet.story,
        "draft": dossier.is_draft,
        "retired": dossier.retired,
        "state": dict(sorted(sheet.counters.items())),
        "portrait": dossier.portrait and data_url(dossier.portrait),
        "portrait_crop": dossier.chosen_crop,
    }
    said = {key: value for key, value in choices.items() if value is not None}
    return laid_out(heading | said | {key: value for key, value in rest.items() if value}).encode()


def summary_of(sheet: Sheet) -> dict[str, Any]:
    build, gauges = sheet.build, sheet.gauges
    return {
        "name": sheet.name,
        "level": sheet.level.slug,
        "stats": _stats(sheet),
        "max_hp": gauges["hp"].most.value,
        "armor": gauges["armor"].most.value,
        "action_points": gauges["ap"].most.value,
        "luck": gauges["luck"].most.value,
        "left": {slug: gauge.left for slug, gauge in gauges.items()},
        "profession": sheet.profession,
        "talents": build.known("talents"),
        "abilities": build.known("abilities"),
        "reactions": [reaction.slug for reaction in sheet.reactions],
        "attacks": [{"weapon": pool.rule.slug} | _figures(pool) for pool in sheet.attacks],
        "carried": build.known("carried"),
        "castings": [{"incantation": pool.rule.slug} | _figures(pool) for pool in sheet.castings],
    }


def as_text(sheet: Sheet) -> str:
    lists = {
        "Stats": [f"{pool.rule.name} {pool.dice}" for pool in sheet.stats],
        "Counters": [f"{gauge.name} {gauge.left}/{gauge.most}" for gauge in sheet.gauges.values()],
        "Talents": [name for name, _ in sheet.talents],
        "Abilities": [ability.name for ability in sheet.build.abilities],
        "Reactions": [reaction.name for reaction in sheet.reactions],
    }
    rows = {label: [", ".join(items)] for label, items in lists.items()}
    rows["Attacks"] = [_line(pool) for pool in sheet.attacks]
    rows["Castings"] = [_line(pool) for pool in sheet.castings]
    return tabulated(sheet.name, f"{sheet.profession}, Marrow, {sheet.level.name.lower()}", rows)


def _stats(sheet: Sheet) -> dict[str, int]:
    return {pool.rule.slug: pool.dice.value for pool in sheet.stats}


def _figures(pool: Pool) -> dict[str, Any]:
    return {"dice": pool.dice.value, "dc": pool.dc, "ap": pool.ap}


def _line(pool: Pool) -> str:
    traits = "".join(f", {trait}" for trait in pool.traits)
    name = pool.rule.name if pool.is_carried else f"{pool.rule.name} (not carried)"
    return f"{name} {pool.dice}d20 at DC {pool.dc}, {pool.ap} AP{traits}"
