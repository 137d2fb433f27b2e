"""Bases of ℤⁿ or ℤ[i]ⁿ, each with its dual basis. None of them eliminates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations, product
from typing import Any

from ..exact import Matrix, Vector
from ..exact.gaussian import from_parts
from ..givens.spaces import Field
from .draws import Level, Rng

Rows = list[list[Any]]

# A walk holds its Gaussian integers as `complex`, which is quicker, and exact for ones so small.
_UNITS: dict[Field, tuple[Any, ...]] = {"R": (1, -1), "C": (1, -1, 1j, -1j)}
# A small space has few short vectors, so it takes longer steps for variety.
_STEPS = {2: (1, -1, 1, -1, 2, -2, 3, -3), 3: (1, -1, 1, -1, 1, -1, 2, -2)}


@dataclass(frozen=True)
class Basis:
    """A basis as the columns of a matrix P, with P⁻¹."""

    matrix: Matrix
    inverse: Matrix

    @staticmethod
    def from_rows(vectors: Rows, duals: Rows) -> "Basis":
        return Basis(Matrix.over(zip(*vectors)), Matrix.over(duals))

    @cached_property
    def vectors(self) -> tuple[Vector, ...]:
        return self.matrix.columns()

    @cached_property
    def duals(self) -> tuple[Vector, ...]:
        return self.inverse.rows()

    def operator(self, form: Matrix) -> Matrix:
        """The standard matrix of the operator whose matrix in this basis is `form`."""
        return self.matrix @ (form @ self.inverse)


def sheared(rng: Rng, n: int) -> Basis:
    """A sparse basis, for mixing a list: each vector gains a multiple of one other."""
    vectors = [list(e) for e in rng.shuffled(Matrix.identity(n).numerators)]
    duals, cycle = vectors.copy(), rng.shuffled(range(n))
    for j, k in zip(cycle, cycle[-1:] + cycle) if n > 1 else ():
        vectors[j], duals[k] = shear(vectors, duals, j, k, rng.choice(_STEPS.get(n, (1, -1))))
    return Basis.from_rows(vectors, duals)


def unimodular(rng: Rng, n: int, bound: int = 0, field: Field = "R") -> Basis:
    """A dense basis, with a dense dual and small entries in both.

    It keeps every rank modulo every prime, so it must not be all that hides a rank.
    """
    return Basis.from_rows(*dense_rows(rng, n, bound, field))


def small_basis(rng: Rng, level: Level, n: int) -> Basis:
    """A `unimodular` one for an answer. From level 3, few of its vectors are just 0s and ±1s."""
    return unimodular(rng, n, 0 if level < 3 or n > 6 else 4 if n <= 4 else 3)


def dense_rows(rng: Rng, n: int, bound: int = 0, field: Field = "R") -> tuple[Rows, Rows]:
    """The vectors and the duals of `unimodular`.

    Mixing well is slow, so each walk starts where one of a few long ones ended.
    """
    bound, units = bound or (3 if n <= 3 else 2), _UNITS[field]
    A, B = map(list, _mixed(n, bound, field, rng.integer(0, 71 if n <= 5 else 17)))
    _walk(rng, A, B, 3 * n, bound + (n > 3), field)
    exact = _within(bound + (n > 3), field)
    slots, members = ([(k, rng.choice(units)) for k in rng.shuffled(range(n))] for _ in range(2))
    vectors = [[exact[A[j][k] * s * t] for k, t in slots] for j, s in members]
    duals = [[exact[B[j][k] * (s * t).conjugate()] for k, t in slots] for j, s in members]
    return vectors, duals


@cache
def _mixed(n: int, bound: int, field: Field, index: int) -> tuple[Rows, Rows]:
    """Several of these branch off each long walk, unless the space is too small for variety."""
    vectors, duals = map(list, _long_walk(n, bound, field, index // 6 if n > 3 else index))
    _walk(Rng(f"branch/{n}/{bound}/{index}"), vectors, duals, n * n, bound, field)
    return vectors, duals


@cache
def _long_walk(n: int, bound: int, field: Field, index: int) -> tuple[Rows, Rows]:
    """From the standard basis to a dense one."""
    rng = Rng(f"basis/{n}/{bound}/{index}")
    while True:
        vectors = [list(e) for e in Matrix.identity(n).numerators]
        _walk(rng, vectors, duals := vectors.copy(), 4 * n * n, bound, field)
        for _ in range(8):  # A walk that takes longer may be stuck.
            _walk(rng, vectors, duals, n * n, bound, field)
            if all(2 * v.count(0) < n for v in vectors + duals):
                return vectors, duals


def _walk(rng: Rng, vectors: Rows, duals: Rows, steps: int, bound: int, field: Field) -> None:
    """Try random shears. Keep those that leave the entries small, and add no excess of zeros.

    A sparse vector or dual would show as near-twin rows or columns of an operator.
    """
    shears, few = _shears(len(vectors), field), (len(vectors) - 1) // 2
    is_small = frozenset(_within(bound, field)).issuperset

    def excess(v: list[int], φ: list[int]) -> int:
        a, b = v.count(0) - few, φ.count(0) - few
        return a * (a > 0) + b * (b > 0)

    for _ in range(steps if shears else 0):
        j, k, c = rng.choice(shears)
        v, φ = shear(vectors, duals, j, k, c)
        if is_small(v + φ) and (not (e := excess(v, φ)) or e <= excess(vectors[j], duals[k])):
            vectors[j], duals[k] = v, φ


@cache
def _shears(n: int, field: Field) -> list[tuple[int, int, Any]]:
    return [(j, k, c) for j, k in permutations(range(n), 2) for c in _UNITS[field]]


@cache
def _within(bound: int, field: Field) -> dict[Any, int]:
    """The integers of at most this size, each under its name in a walk."""
    parts = range(-bound, bound + 1)
    pairs = product(parts, parts if field == "C" else [0])
    return {a + b * 1j if b else a: from_parts(a, b) for a, b in pairs if abs(a) + abs(b) <= bound}


def largest(integers: Sequence[int]) -> int:
    """The largest size among them, where that of a + bi is |a| + |b|."""
    try:
        return max(map(abs, integers))
    except TypeError:
        return max([abs(a.real) + abs(a.imag) for a in integers])


def shear(vectors: Rows, duals: Rows, j: int, k: int, c: int) -> tuple[list[int], list[int]]:
    """Vector j plus c times vector k, and what that makes of dual k."""
    v, φ = vectors[j].copy(), duals[k].copy()
    w, ψ = vectors[k], duals[j]
    for i in range(len(v)):
        v[i] += c * w[i]
        φ[i] -= c * ψ[i]
    return v, φ
