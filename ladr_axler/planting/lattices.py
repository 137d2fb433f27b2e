"""Bases of ℤⁿ or ℤ[i]ⁿ, each with its dual basis. None of them eliminates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ..exact import Matrix, Vector
from ..exact.gaussian import UNITS
from ..exact.scalars import Integers
from ..givens.spaces import Field
from .draws import Level, Rng

Rows = list[list[int]]

_UNITS = {"R": (-1, 1), "C": UNITS}
# A small space has few short vectors, so it takes longer steps for variety.
_STEPS = {2: (1, -1, 1, -1, 2, -2, 3, -3), 3: (1, -1, 1, -1, 1, -1, 2, -2)}


@dataclass(frozen=True)
class Basis:
    """A basis as the columns of a matrix P, with P⁻¹."""

    matrix: Matrix
    inverse: Matrix

    @property
    def vectors(self) -> tuple[Vector, ...]:
        return self.matrix.columns()

    @property
    def duals(self) -> tuple[Vector, ...]:
        return self.inverse.rows()

    def operator(self, form: Matrix) -> Matrix:
        """The standard matrix of the operator whose matrix in this basis is `form`."""
        return self.matrix @ form @ self.inverse


def sheared(rng: Rng, n: int) -> Basis:
    """A sparse basis, for mixing a list: each vector gains a multiple of one other."""
    vectors = [list(e) for e in rng.shuffled(Matrix.identity(n).numerators)]
    duals, cycle = vectors.copy(), rng.shuffled(range(n))
    for j, k in zip(cycle, cycle[-1:] + cycle) if n > 1 else ():
        vectors[j], duals[k] = shear(vectors, duals, j, k, rng.choice(_STEPS.get(n, (1, -1))))
    return Basis(Matrix.over(zip(*vectors)), Matrix.over(duals))


def unimodular(rng: Rng, n: int, bound: int = 0, field: Field = "R") -> Basis:
    """A dense basis, with a dense dual and small entries in both.

    It keeps every rank modulo every prime, so it must not be all that hides a rank.
    """
    vectors, duals = dense_rows(rng, n, bound, field)
    return Basis(Matrix.over(zip(*vectors)), Matrix.over(duals))


def small_basis(rng: Rng, level: Level, n: int) -> Basis:
    """A `unimodular` one for an answer. From level 3, few of its vectors are just 0s and ±1s."""
    return unimodular(rng, n, 0 if level < 3 or n > 6 else 4 if n <= 4 else 3)


def dense_rows(rng: Rng, n: int, bound: int = 0, field: Field = "R") -> tuple[Rows, Rows]:
    """The vectors and the duals of `unimodular`.

    Mixing well is slow, so each walk starts where one of a few long ones ended.
    """
    bound, units = bound or (3 if n <= 3 else 2), _UNITS[field]
    A, B = _mixed(n, bound, units, rng.integer(1, 48 if n <= 5 else 8))
    slots, members = ([(k, rng.choice(units)) for k in rng.shuffled(range(n))] for _ in range(2))
    vectors = [[A[j][k] * (s * t) for k, t in slots] for j, s in members]
    duals = [[B[j][k] // (s * t) for k, t in slots] for j, s in members]
    for _ in range(3 * n if n > 1 else 0):
        _step(rng, vectors, duals, bound + (n > 3), units, dense=True)
    return vectors, duals


@cache
def _mixed(n: int, bound: int, units: Integers, index: int) -> tuple[Rows, Rows]:
    """The end of a long random walk from the standard basis."""
    rng = Rng(f"basis/{n}/{bound}/{index}")
    vectors = [list(e) for e in Matrix.identity(n).numerators]
    duals, steps = vectors.copy(), 4 * n * n if n > 1 else 0
    while (steps := steps - 1) >= 0 or not all(map(_is_dense, vectors + duals)):
        _step(rng, vectors, duals, bound, units, dense=False)
    return vectors, duals


def _step(
    rng: Rng, vectors: Rows, duals: Rows, bound: int, units: Integers, *, dense: bool
) -> None:
    """Make a random shear, if it keeps the entries within the bound."""
    n = len(vectors)
    j, gap = divmod(rng.integer(0, n * (n - 1) - 1), n - 1)
    k = (j + 1 + gap) % n
    v, φ = shear(vectors, duals, j, k, rng.choice(units))
    if largest(v + φ) <= bound and (not dense or (_is_dense(v) and _is_dense(φ))):
        vectors[j], duals[k] = v, φ


def largest(integers: Sequence[int]) -> int:
    """The largest size among them, where that of a + bi is |a| + |b|."""
    try:
        return max(map(abs, integers))
    except TypeError:
        return max([abs(a.real) + abs(a.imag) for a in integers])


def _is_dense(v: list[int]) -> bool:
    """A sparse vector or dual would show as near-twin rows or columns of an operator."""
    return 2 * v.count(0) < len(v)


def shear(vectors: Rows, duals: Rows, j: int, k: int, c: int) -> tuple[list[int], list[int]]:
    """Vector j plus c times vector k, and what that makes of dual k."""
    v = [a + c * b for a, b in zip(vectors[j], vectors[k])]
    return v, [a - c * b for a, b in zip(duals[k], duals[j])]
