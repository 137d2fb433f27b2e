"""Short integer vectors that are orthogonal by construction."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul

from ..exact import Matrix, Polynomial, Vector, combination
from ..givens.inner_products import InnerProduct, Integral, Sampled
from .draws import Rng


def independent_list(rng: Rng, n: int, count: int, bound: int) -> tuple[Vector, ...]:
    """Random vectors with entries up to the bound."""
    while (A := rng.matrix(count, n, bound)).rank() < count:
        pass
    return A.rows()


def any_proportional(vectors: Sequence[Vector]) -> bool:
    """Whether one of them is 0, or a multiple of another."""
    directions = [v.primitive() for v in vectors if v]
    return len({*directions, *[-v for v in directions]}) < 2 * len(vectors)


def annihilated(rows: Iterable[Vector], lattice: Sequence[Vector]) -> list[Vector]:
    """A short basis of the integer combinations of `lattice` that every row sends to 0.

    >>> annihilated([Vector([2, 3, 5])], Matrix.identity(3).rows())
    [Vector([-3, 2, 0]), Vector([1, 1, -1])]
    """
    basis: list[Sequence[int]] = [v.numerators for v in lattice]
    for row in rows:
        # Euclid's algorithm on the row's values, which ends with at most one that is not 0.
        valued = [(sum(map(mul, row.numerators, v)), v) for v in basis]
        basis = [v for value, v in valued if not value]
        valued = [(value, v) for value, v in valued if value]
        while len(valued) > 1:
            valued.sort(key=lambda pair: abs(pair[0]))
            (a, u), (b, v) = valued.pop(), valued[-1]
            q = _nearest(a, b)
            u = [x - q * y for x, y in zip(u, v)]
            if a == q * b:
                basis.append(u)
            else:
                valued.append((a - q * b, u))
        _shorten(basis)
    return [Vector.over(v) for v in basis]


def complement(inner: InnerProduct, vectors: Iterable[Vector]) -> list[Vector]:
    """A short basis of the orthogonal complement."""
    return annihilated([inner.gram @ v for v in vectors], Matrix.identity(inner.space.dim).rows())


def orthogonal_list(
    rng: Rng, inner: InnerProduct, count: int, lattice: Sequence[Vector] = (), bound: int = 1
) -> list[Vector]:
    """Nonzero orthogonal vectors in the span of `lattice`, or in the whole space.

    The first has coefficients up to the bound. The rest are as short as they can well be.
    """
    lattice = lattice or Matrix.identity(inner.space.dim).rows()
    vectors = [combination(rng.vector(len(lattice), bound).numerators, lattice)]
    while len(vectors) < count:
        lattice = annihilated([inner.gram @ vectors[-1]], lattice)
        vectors.append(combination(rng.vector(len(lattice), 1).numerators, lattice))
    return vectors


@lru_cache(maxsize=512)
def orthogonal_polynomials(inner: Integral | Sampled) -> tuple[tuple[Polynomial, Fraction], ...]:
    """The monic ones, by their three-term recurrence, each with its squared norm."""
    x, p = Polynomial.monomial(1), Polynomial.monomial(0)
    found = [(p, inner.total(p))]
    while len(found) < inner.space.dim:
        p = shifted = x * p
        for q, norm in found[-2:]:
            p -= q * (inner.total(shifted * q) / norm)
        found.append((p, inner.total(p * p)))
    return tuple(found)


def representing_polynomial(
    inner: Integral | Sampled, φ: Callable[[Polynomial], Fraction]
) -> Polynomial:
    """Σ φ(pₖ)pₖ/‖pₖ‖² over the orthogonal polynomials."""
    terms = [p * (φ(p) / norm) for p, norm in orthogonal_polynomials(inner)]
    return sum(terms, Polynomial.over([]))


def _shorten(basis: list[Sequence[int]]) -> None:
    """Take from each vector the nearest multiple of each shorter one."""
    basis.sort(key=lambda v: sum(map(mul, v, v)))
    norms: list[int] = []
    for k, v in enumerate(basis):
        for u, norm in zip(basis, norms):
            if q := _nearest(sum(map(mul, v, u)), norm):
                v = [a - q * b for a, b in zip(v, u)]
        basis[k] = v
        norms.append(sum(map(mul, v, v)))


def _nearest(a: int, b: int) -> int:
    """The integer nearest to a/b."""
    return (2 * a + b) // (2 * b)
