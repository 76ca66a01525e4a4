"""This module compares a party's characters: their names and their skills."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from characters.engine.lines import SkillLine
from characters.engine.sheet import Sheet
from characters.engine.words import with_minus


class Cell(NamedTuple):
    """A cell is one character's score in one row of the skill grid."""

    # Empty for a character who does not know of another's homebrew skill.
    score: str = ""
    trained: bool = False
    is_best: bool = False


class SkillRow(NamedTuple):
    """A row of the skill grid holds one skill, with a cell for each character."""

    name: str
    cells: tuple[Cell, ...]

    @property
    def nobody_trained(self) -> bool:
        return not any(cell.trained for cell in self.cells)


def tell_apart(characters: Mapping[str, tuple[str, str]]) -> dict[str, str]:
    """Turn each character's name and player into a name that no other of them has.

    A shared name gains its player's, as "Bjorn (Olaf)", and a number if that is shared too.
    """
    names = Counter(name.casefold() for name, _ in characters.values())
    used = {name for name, count in names.items() if count == 1}
    distinct = {}
    for key, (name, player) in characters.items():
        label, number = name, 1
        if names[name.casefold()] > 1:
            label = f"{name} ({player})"
            while label.casefold() in used:
                number += 1
                label = f"{name} ({player}, {number})"
            used.add(label.casefold())
        distinct[key] = label
    return distinct


def skill_grid(sheets: Sequence[Sheet]) -> dict[str, tuple[SkillRow, ...]]:
    """Return a row for each skill and style, with a cell for each sheet."""
    return {
        "Skills": _rows([sheet.skills for sheet in sheets]),
        "Combat styles": _rows([sheet.styles for sheet in sheets]),
    }


def who_is_trained(
    sheets: Sequence[Sheet], names: Sequence[str]
) -> dict[str, list[tuple[str, int]]]:
    """Return the names and scores of those who are trained in each skill, the best first."""
    found = defaultdict(list)
    for name, sheet in zip(names, sheets, strict=True):
        for line in sheet.trained:
            found[line.skill.name].append((name, line.score.value))
    return {skill: sorted(found[skill], key=lambda each: -each[1]) for skill in sorted(found)}


def untrained_skills(sheets: Sequence[Sheet]) -> list[str]:
    """Return the names of the skills in which nobody is trained."""
    lines = [(slug, line) for sheet in sheets for slug, line in sheet.skills.items()]
    names = {slug: line.skill.name for slug, line in lines}
    trained = {slug for slug, line in lines if line.trained}
    return [name for slug, name in names.items() if slug not in trained]


def _rows(columns: list[Mapping[str, SkillLine]]) -> tuple[SkillRow, ...]:
    names = {slug: line.skill.name for column in columns for slug, line in column.items()}
    return tuple(
        _row(name, [column.get(slug) for column in columns]) for slug, name in names.items()
    )


def _row(name: str, lines: list[SkillLine | None]) -> SkillRow:
    scores = [line.score.value if line else 0 for line in lines]
    best = max(score for line, score in zip(lines, scores, strict=True) if line)
    cells = [
        Cell(with_minus(score), line.trained, score == best) if line else Cell()
        for line, score in zip(lines, scores, strict=True)
    ]
    return SkillRow(name, tuple(cells))
