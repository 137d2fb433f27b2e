"""Linear programs over ℚ, each solved with a proof: a point, and a bound that meets it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from operator import mul
from typing import NamedTuple

from ..exact import Vector

Row = Sequence[int]


class Optimum(NamedTuple):
    point: Vector
    multipliers: Vector


@dataclass(frozen=True)
class Program:
    """To make c·x greatest, among the x ≥ 0 with Ax = b.

    >>> Program([[1, 2]], [5], [1, 3]).optimum()
    Optimum(point=Vector([0, 5/2]), multipliers=Vector([3/2]))
    """

    A: Sequence[Row]
    b: Row
    c: Row

    def value(self, point: Vector) -> Fraction:
        """A value that is attained. Raises ArithmeticError unless the point is feasible."""
        x, d = point.numerators, point.denominator
        if min(x) < 0 or any(_dot(row, x) != b * d for row, b in zip(self.A, self.b)):
            raise ArithmeticError("the point does not meet the constraints")
        return Fraction(_dot(self.c, x), d)

    def bound(self, multipliers: Vector) -> Fraction:
        """What this combination of the equations proves. Raises ArithmeticError if nothing."""
        y, d = multipliers.numerators, multipliers.denominator
        if any(_dot(column, y) < c * d for column, c in zip(zip(*self.A), self.c)):
            raise ArithmeticError("the combination does not dominate the objective")
        return Fraction(_dot(self.b, y), d)

    def optimum(self) -> Optimum | None:
        """By the simplex method. None if no point is feasible, or there is no greatest value."""
        m, n = len(self.A), len(self.c)
        signs = [-1 if b < 0 else 1 for b in self.b]
        rows = [
            [*[s * a for a in row], *[0] * j, 1, *[0] * (m - j - 1), s * b]
            for j, (row, b, s) in enumerate(zip(self.A, self.b, signs))
        ]
        # Beneath the equations: the objective, and then the sum of the artificial variables.
        artificial = [-sum(column) for column in zip(*rows)]
        rows += [[*[-c for c in self.c], *[0] * (m + 1)], artificial]
        tableau = _Tableau(rows, list(range(n, n + m)), n)
        tableau.improve()
        if rows.pop()[-1]:
            return None
        tableau.expel_artificial_variables()
        if not tableau.improve():
            return None
        values = {k: row[-1] for k, row in zip(tableau.basis, rows)}
        return Optimum(
            Vector.over([values.get(k, 0) for k in range(n)], tableau.denominator),
            Vector.over(map(mul, signs, rows[-1][n:]), tableau.denominator),
        )


def whole_point(program: Program, point: Vector, value: int, tries: int = 2) -> Vector | None:
    """Whole numbers of pieces that attain the value, found by rounding up from an optimal point."""
    if point.denominator == 1:
        return point
    fractional = [k for k, x in enumerate(point) if x.denominator > 1]
    for k in fractional[:tries]:
        least = ceil(point[k])
        rest = replace(program, b=[b - least * row[k] for row, b in zip(program.A, program.b)])
        needed = value - least * program.c[k]
        if (best := rest.optimum()) and rest.value(best.point) >= needed:
            found = whole_point(rest, best.point, needed, tries - 1)
            if found is not None:
                return found + least * Vector.unit(len(point), k)
    return None


@dataclass
class _Tableau:
    """Integers over one denominator, so that each pivot divides exactly, as in Bareiss's method."""

    rows: list[list[int]]
    basis: list[int]
    width: int
    denominator: int = 1

    def improve(self) -> bool:
        """Pivot until the last row is optimal, and say whether it ever is."""
        rows, stalls = self.rows, 0
        while (steepest := min(costs := rows[-1][: self.width])) < 0:
            # The steepest column is quickest. The first one, Bland's rule, cannot cycle.
            k = costs.index(steepest) if stalls < 20 else [c < 0 for c in costs].index(True)
            best = None
            for j, variable in enumerate(self.basis):
                if rows[j][k] > 0 and (
                    best is None
                    or (rows[j][-1] * rows[best][k], variable)
                    < (rows[best][-1] * rows[j][k], self.basis[best])
                ):
                    best = j
            if best is None:
                return False
            stalls += not rows[best][-1]
            self.pivot(best, k)
        return True

    def expel_artificial_variables(self) -> None:
        """Any that are left are 0. One stays only in an equation that the others imply."""
        for j, variable in enumerate(self.basis):
            if variable >= self.width and any(row := self.rows[j][: self.width]):
                k = next(k for k, a in enumerate(row) if a)
                if row[k] < 0:
                    self.rows[j] = [-a for a in self.rows[j]]
                self.pivot(j, k)

    def pivot(self, j: int, k: int) -> None:
        top, d = self.rows[j], self.denominator
        p = top[k]
        for i, row in enumerate(self.rows):
            if i != j and ((c := row[k]) or p != d):
                self.rows[i] = [(p * a - c * b) // d for a, b in zip(row, top)]
        self.basis[j], self.denominator = k, p


def _dot(u: Row, v: Row) -> int:
    return sum(map(mul, u, v))
