"""Linear programs over ℚ, each solved with a proof: a point, and a bound that meets it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from math import ceil, gcd, lcm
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

    def excess(self, multipliers: Vector) -> Vector:
        """By how much this combination of the equations exceeds the objective, in each variable."""
        y, d = multipliers.numerators, multipliers.denominator
        total = [-d * c for c in self.c]
        for weight, row in compress(zip(y, self.A), y):
            total = [t + weight * a for t, a in zip(total, row)]
        return Vector.over(total, d)

    def bound(self, multipliers: Vector) -> Fraction:
        """What this combination of the equations proves. Raises ArithmeticError if nothing."""
        if min(self.excess(multipliers).numerators) < 0:
            raise ArithmeticError("the combination does not dominate the objective")
        return Fraction(_dot(self.b, multipliers.numerators), multipliers.denominator)

    def optimum(self) -> Optimum | None:
        """By the simplex method. None if no point is feasible, or there is no greatest value."""
        start = _feasible(tuple(map(tuple, self.A)), tuple(self.b))
        return start.optimum(self.c) if start else None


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
    """Equations, each solved for a variable of the basis, and scaled to integers.

    The columns are the `width` true variables, any artificial ones, the objective, and b.
    """

    rows: list[list[int]]
    basis: list[int]
    width: int
    units: list[tuple[int, int]]
    """For each equation, a variable that was at first in it alone, and the coefficient, ±1."""

    def optimum(self, c: Row) -> Optimum | None:
        c = [*c, *[0] * (len(self.rows[0]) - len(c) - 2)]
        best = _Tableau([row[:] for row in self.rows], self.basis[:], self.width, self.units)
        if not (costs := best.maximize(c)):
            return None
        x, d = [0] * len(c), lcm(*[row[k] for k, row in zip(best.basis, best.rows)])
        for k, row in zip(best.basis, best.rows):
            x[k] = row[-1] * d // row[k]
        y = [sign * (costs[k] + c[k] * costs[-2]) for k, sign in self.units]
        return Optimum(Vector.over(x[: self.width], d), Vector.over(y, costs[-2]))

    def maximize(self, c: Row) -> list[int] | None:
        """Pivot until c·x is greatest, if it ever is. The result is the objective's equation."""
        rows, basis, stalls = self.rows, self.basis, 0
        costs = [*[-a for a in c], 1, 0]
        for k, row in zip(basis, rows):
            if costs[k]:
                _clear([costs], row, k)
        while (steepest := min(costs[: self.width])) < 0:
            # The steepest column is quickest. The first one, Bland's rule, cannot cycle.
            k = costs.index(steepest) if stalls < 20 else [c < 0 for c in costs].index(True)
            best, p, b = -1, 0, 1
            for j, row in enumerate(rows):
                if (a := row[k]) > 0 and (row[-1] * p, basis[j]) < (b * a, basis[best]):
                    best, p, b = j, a, row[-1]
            if not p:
                return None
            stalls += not b
            self.pivot(best, k, costs)
        return costs

    def pivot(self, j: int, k: int, *costs: list[int]) -> None:
        top = self.rows[j]
        if top[k] != 1:
            g = gcd(*top) if top[k] > 0 else -gcd(*top)
            top[:] = [a // g for a in top]
        _clear([*self.rows, *costs], top, k)
        self.basis[j] = k


def _clear(rows: list[list[int]], top: list[int], k: int) -> None:
    """Make column k of the other rows 0. Most entries are 0 already, and most pivots are 1."""
    p, support = top[k], list(compress(enumerate(top), top))
    for row in rows:
        if row[k] and row is not top:
            if row[k] % p:
                row[:] = [p * a for a in row]
            c = row[k] // p
            for i, b in support:
                row[i] -= c * b


@lru_cache(maxsize=4)
def _feasible(A: tuple[Row, ...], b: Row) -> _Tableau | None:
    """A vertex, if there is one. Every objective on these constraints starts from it."""
    m, n, signs = len(A), len(A[0]), [-1 if a < 0 else 1 for a in b]
    rows = [list(row) if sign > 0 else [-a for a in row] for row, sign in zip(A, signs)]
    slack = {c.index(1): k for k, c in enumerate(zip(*rows)) if c.count(0) == m - 1 and 1 in c}
    artificial = {j: n + k for k, j in enumerate(sorted({*range(m)} - {*slack}))}
    basis = [k for _, k in sorted((slack | artificial).items())]
    for row, k, a in zip(rows, basis, b):
        row += [*[0] * len(artificial), 0, abs(a)]
        row[k] = 1
    tableau = _Tableau(rows, basis, n, list(zip(basis, signs)))
    costs = tableau.maximize([0] * n + [-1] * len(artificial))
    if not costs or costs[-1]:
        return None
    # The artificial variables that are left are 0. One stays only in an equation that others imply.
    for j, row in enumerate(rows):
        if basis[j] >= n and any(row[:n]):
            tableau.pivot(j, next(compress(range(n), row)))
    return tableau


def _dot(u: Row, v: Row) -> int:
    return sum(map(mul, u, v))
