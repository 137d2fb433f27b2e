"""The one elimination: Bareiss's, in which every division is exact and no fraction appears."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .kernels import clear


class Echelon(NamedTuple):
    """The nonzero rows of an echelon form, and the column of each one's pivot."""

    rows: list[list[int]]
    pivots: list[int]
    minor: int
    """The last pivot. Up to `sign`, it is the determinant of the pivots' rows and columns."""
    sign: int

    def solve(self, column: int) -> list[int]:
        """`minor` times the coefficients that make this column from the pivot columns."""
        x = [0] * len(self.pivots)
        for i in reversed(range(len(x))):
            row = self.rows[i]
            rest = self.minor * row[column]
            for j in range(i + 1, len(x)):
                rest -= row[self.pivots[j]] * x[j]
            x[i] = rest // row[self.pivots[i]]
        return x


def eliminate(matrix: Iterable[Sequence[int]]) -> Echelon:
    """Bring rows of integers, or of Gaussian integers, to echelon form.

    >>> eliminate([[2, 1], [4, 5]])
    Echelon(rows=[[2, 1], [0, 6]], pivots=[0, 1], minor=6, sign=1)
    """
    rows = list(map(list, matrix))
    pivots: list[int] = []
    previous = sign = 1
    height = len(rows)
    for column in range(len(rows[0]) if rows else 0):
        r = len(pivots)
        for i in range(r, height):
            if rows[i][column]:
                break
        else:
            continue
        if i != r:
            rows[i], rows[r], sign = rows[r], rows[i], -sign
        clear(rows[r + 1 :], rows[r], column, previous)
        pivots.append(column)
        previous = rows[r][column]
    return Echelon(rows[: len(pivots)], pivots, previous, sign)
