"""Short integer vectors that are orthogonal by construction."""

from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil, isqrt
from operator import itemgetter

from ..exact import Matrix, Polynomial, Vector, combination, squared_modulus
from ..exact.gaussian import nearest
from ..exact.kernels import image
from ..givens.inner_products import InnerProduct, Integral, Sampled
from ..givens.spaces import Field
from .complex_draws import draw_complex_vector
from .draws import Rng

_SIZE = itemgetter(0)


def draw_small(rng: Rng, n: int, bound: int, field: Field) -> Vector:
    """A nonzero vector. Over ℂ, the two parts of an entry share the bound."""
    return rng.vector(n, bound) if field == "R" else draw_complex_vector(rng, n, (bound + 1) // 2)


def draw_matrix(rng: Rng, height: int, width: int, bound: int, field: Field) -> Matrix:
    if field == "R":
        return rng.matrix(height, width, bound)
    return Matrix([draw_small(rng, width, bound, field) for _ in range(height)])


def independent_list(
    rng: Rng, n: int, count: int, bound: int, field: Field = "R"
) -> tuple[Vector, ...]:
    """Random vectors with entries up to the bound."""
    while (A := draw_matrix(rng, count, n, bound, field)).rank() < count:
        pass
    return A.rows()


def any_proportional(vectors: Sequence[Vector]) -> bool:
    """Whether one of them is 0, or a multiple of another."""
    directions = [Vector.over(v.numerators, next(filter(None, v.numerators))) for v in vectors if v]
    return len(set(directions)) < len(vectors)


def annihilated(rows: Iterable[Vector], lattice: Sequence[Vector]) -> list[Vector]:
    """A short basis of the integer combinations of `lattice` that every row sends to 0.

    >>> annihilated([Vector([2, 3, 5])], Matrix.identity(3).rows())
    [Vector([-3, 2, 0]), Vector([1, 1, -1])]
    """
    basis: list[Sequence[int]] = [v.numerators for v in lattice]
    for row in rows:
        # Euclid's algorithm on the row's values, which ends with at most one that is not 0.
        valued = list(zip(image(basis, row.numerators), basis))
        basis = [v for value, v in valued if not value]
        pending = sorted([(squared_modulus(a), a, v) for a, v in valued if a], key=_SIZE)
        while len(pending) > 1:
            (_, a, u), (_, b, v) = pending.pop(), pending[-1]
            q = nearest(a, b)
            a, u = a - q * b, _less(u, q, v)
            if a:
                insort(pending, (squared_modulus(a), a, u), key=_SIZE)
            else:
                basis.append(u)
        _shorten(basis)
    return [Vector.over(v) for v in basis]


def complement(inner: InnerProduct, vectors: Iterable[Vector]) -> list[Vector]:
    """A short basis of the orthogonal complement."""
    rows = map(inner.form, vectors)
    return annihilated(rows, Matrix.identity(inner.space.dim).rows())


def lengthened(normal: Vector, basis: Sequence[Vector], part: Vector) -> Vector:
    """A multiple so long that the dot product does not round its sum with `part` to `part`."""
    B = Matrix(basis)
    error = max(map(abs, (B @ B.transpose()).inverse() @ (B @ normal)))
    ratio = isqrt(int(part.dot(part) / normal.dot(normal)))
    return normal * max(ratio, min(ceil(1 / error) if error else 1, 2 * ratio + 5))


def orthogonal_list(
    rng: Rng, inner: InnerProduct, count: int, lattice: Sequence[Vector] = (), bound: int = 1
) -> list[Vector]:
    """Nonzero orthogonal vectors in the span of `lattice`, or in the whole space.

    The first has coefficients up to the bound. The rest are as short as they can well be.
    """
    lattice = lattice or Matrix.identity(inner.space.dim).rows()
    first = draw_small(rng, len(lattice), bound, inner.space.field)
    vectors = [combination(first.numerators, lattice)]
    while len(vectors) < count:
        lattice = annihilated([inner.form(vectors[-1])], lattice)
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
    """Σ φ(pₖ)pₖ/‖pₖ‖² over the orthogonal polynomials, with each φ(pₖ) conjugated."""
    terms = [p * (φ(p).conjugate() / norm) for p, norm in orthogonal_polynomials(inner)]
    return sum(terms, Polynomial.over([]))


def _shorten(basis: list[Sequence[int]]) -> None:
    """Take from each vector the nearest multiple of each shorter one."""
    basis.sort(key=_squared_length)
    for k in range(len(basis) - 1):
        u = basis[k]
        norm, products = _squared_length(u), image(basis[k + 1 :], [a.conjugate() for a in u])
        for j, product in enumerate(products, k + 1):
            if product and (q := nearest(product, norm)):
                basis[j] = _less(basis[j], q, u)


def _squared_length(v: Sequence[int]) -> int:
    return sum([a.real * a.real + a.imag * a.imag for a in v])


def _less(u: Sequence[int], q: int, v: Sequence[int]) -> list[int]:
    return [a - q * b if b else a for a, b in zip(u, v)]
