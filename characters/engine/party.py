"""Several sheets side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from characters.engine.lines import SkillLine
from characters.engine.sheet import Sheet
from characters.engine.words import with_minus


class Cell(NamedTuple):
    # Empty for a character who does not know of another's homebrew skill.
    score: str = ""
    trained: bool = False
    is_best: bool = False


class SkillRow(NamedTuple):
    name: str
    cells: tuple[Cell, ...]

    @property
    def nobody_trained(self) -> bool:
        return not any(cell.trained for cell in self.cells)


def skill_grid(sheets: Sequence[Sheet]) -> dict[str, tuple[SkillRow, ...]]:
    """A row for each skill and style, with a cell for each sheet."""
    return {
        "Skills": _rows([sheet.skills for sheet in sheets]),
        "Combat styles": _rows([sheet.styles for sheet in sheets]),
    }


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
