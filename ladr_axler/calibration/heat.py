"""A row of the heat map, with neighbouring levels pooled until each cell means something."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .results import Result, grouped
from .statistics import Group, accuracy, interval

FEWEST_TASKS = 5


@dataclass
class Cell:
    levels: list[int] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.groups)

    @property
    def interval(self) -> tuple[float, float] | None:
        return interval(self.groups)


def heat_row(results: Sequence[Result], levels: Sequence[int]) -> list[Cell]:
    """Cells that cover the levels in order. One with no groups is a level that was not measured."""
    by_level = grouped((result for result in results if result.reasons), lambda task: task.level)
    left = sum(map(len, by_level.values()))
    cells: list[Cell] = []
    for level in levels:
        if not (cells and left and _is_open(cells[-1], left)):
            cells.append(Cell())
        cells[-1].levels.append(level)
        cells[-1].groups += [result.group for result in by_level.get(level, [])]
        left -= len(by_level.get(level, []))
    return cells


def _is_open(cell: Cell, left: int) -> bool:
    """A cell goes on while it has too few tasks, or would leave too few for the next."""
    return bool(cell.groups) and min(len(cell.groups), left) < FEWEST_TASKS
