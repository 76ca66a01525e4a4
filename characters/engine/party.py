"""Several sheets side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from characters.engine.lines import SkillLine
from characters.engine.sheet import Sheet


class Cell(NamedTuple):
    # Empty for a character who does not know of another's homebrew skill.
    score: str = ""
    trained: bool = False
    is_best: bool = False


@dataclass(frozen=True)
class SkillRow:
    name: str
    cells: tuple[Cell, ...]

    @property
    def nobody_trained(self) -> bool:
        return not any(cell.trained for cell in self.cells)


def skill_grid(sheets: Sequence[Sheet]) -> dict[str, list[SkillRow]]:
    """A row for each skill and style, with a cell for each sheet."""
    return {
        "Skills": _rows([sheet.skills for sheet in sheets]),
        "Combat styles": _rows([sheet.styles for sheet in sheets]),
    }


def _rows(columns: list[Mapping[str, SkillLine]]) -> list[SkillRow]:
    names = {slug: line.skill.name for column in columns for slug, line in column.items()}
    rows = []
    for slug, name in names.items():
        lines = [column.get(slug) for column in columns]
        best = max(line.score.value for line in lines if line)
        rows.append(SkillRow(name, tuple(_cell(line, best) for line in lines)))
    return rows


def _cell(line: SkillLine | None, best: int) -> Cell:
    return Cell(str(line.score), line.trained, line.score.value == best) if line else Cell()
