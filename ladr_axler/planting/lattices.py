"""Bases of ℤⁿ, each with its dual basis. None of them eliminates."""

from dataclasses import dataclass
from functools import cache

from ..exact import Matrix, Vector
from .draws import Rng

Rows = list[list[int]]

# A small space has few short vectors, so it takes longer steps for variety.
_STEPS = {2: (1, -1, 1, -1, 2, -2, 3, -3), 3: (1, -1, 1, -1, 1, -1, 2, -2)}


@dataclass(frozen=True)
class Basis:
    """A basis of ℚⁿ as the columns of a matrix P, with P⁻¹."""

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
        vectors[j], duals[k] = _shear(vectors, duals, j, k, rng.choice(_STEPS.get(n, (1, -1))))
    return Basis(Matrix.over(zip(*vectors)), Matrix.over(duals))


def unimodular(rng: Rng, n: int, bound: int = 0) -> Basis:
    """A dense basis, with a dense dual and small entries in both.

    It keeps every rank modulo every prime, so it must not be all that hides a rank.
    """
    vectors, duals = dense_rows(rng, n, bound)
    return Basis(Matrix.over(zip(*vectors)), Matrix.over(duals))


def dense_rows(rng: Rng, n: int, bound: int = 0) -> tuple[Rows, Rows]:
    """The vectors and the duals of `unimodular`.

    Mixing well is slow, so each walk starts where one of a few long ones ended.
    """
    bound = bound or (3 if n <= 3 else 2)
    mixed = _mixed(n, bound, rng.integer(1, 48 if n <= 5 else 8))
    slots, members = ([(k, rng.nonzero(1)) for k in rng.shuffled(range(n))] for _ in range(2))
    vectors, duals = ([[s * t * A[j][k] for k, t in slots] for j, s in members] for A in mixed)
    for _ in range(3 * n if n > 1 else 0):
        _step(rng, vectors, duals, bound + (n > 3), dense=True)
    return vectors, duals


@cache
def _mixed(n: int, bound: int, index: int) -> tuple[Rows, Rows]:
    """The end of a long random walk from the standard basis."""
    rng = Rng(f"basis/{n}/{bound}/{index}")
    vectors = [list(e) for e in Matrix.identity(n).numerators]
    duals, steps = vectors.copy(), 4 * n * n if n > 1 else 0
    while (steps := steps - 1) >= 0 or not all(map(_is_dense, vectors + duals)):
        _step(rng, vectors, duals, bound, dense=False)
    return vectors, duals


def _step(rng: Rng, vectors: Rows, duals: Rows, bound: int, *, dense: bool) -> None:
    """Make a random shear, if it keeps the entries within the bound."""
    n = len(vectors)
    j, gap = divmod(rng.integer(0, n * (n - 1) - 1), n - 1)
    k = (j + 1 + gap) % n
    v, φ = _shear(vectors, duals, j, k, rng.nonzero(1))
    if max(map(abs, v + φ)) <= bound and (not dense or (_is_dense(v) and _is_dense(φ))):
        vectors[j], duals[k] = v, φ


def _is_dense(v: list[int]) -> bool:
    """A sparse vector or dual would show as near-twin rows or columns of an operator."""
    return 2 * v.count(0) < len(v)


def _shear(vectors: Rows, duals: Rows, j: int, k: int, c: int) -> tuple[list[int], list[int]]:
    """Vector j plus c times vector k, and what that makes of dual k."""
    v = [a + c * b for a, b in zip(vectors[j], vectors[k])]
    return v, [a - c * b for a, b in zip(duals[k], duals[j])]
