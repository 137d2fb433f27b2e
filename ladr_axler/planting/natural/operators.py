"""Natural operators with the structure that a topic asks for."""

from collections.abc import Callable, Iterable
from math import gcd

from ...exact import Vector
from ...givens.inner_products import InnerProduct, Integral, dot_product
from ...givens.maps import ByProducts, ByTerms, LinearMap
from ...givens.spaces import MatrixSpace, PolynomialSpace, Space
from ...theory.polynomials import ONE
from ..draws import Level, Rng
from ..eigenvectors import fewest_eigenvalues
from ..similarity import largest_entry
from ..spaces import matrix_spaces
from .matrices import on_matrices, sum_of_sides
from .polynomials import legendre, on_polynomials
from .structure import NaturalOperator, Request, is_mixed

Wanted = Callable[[NaturalOperator], object]

TRIES = 300


def natural_operator(
    rng: Rng,
    level: Level,
    n: int,
    wanted: Wanted = lambda N: True,
    *,
    eigenvalue: int | None = None,
    multiplicity: int = 1,
    fewest: int = 1,
    repeats: int = 0,
    mixed: bool = False,
    space: Space | None = None,
) -> NaturalOperator | None:
    """A `wanted` operator on polynomials or matrices, of dimension n, with small numbers.

    `eigenvalue` prescribes its λ, which has at least the `multiplicity`. There are at least the
    `fewest` different eigenvalues, and `repeats` more with multiplicity. If `mixed`, its standard
    matrix is triangular in no order of the basis, so that its diagonal tells nothing. These guide
    the draw, while `wanted` only rejects.
    """
    distinct = range(fewest, n + 1 - max(repeats, multiplicity - 1))
    if level == 1 or n < 2 or not distinct:
        return None
    request = Request(eigenvalue, multiplicity, distinct, mixed)
    single = Request(eigenvalue, n, distinct[:1], mixed) if fewest == 1 else request
    for attempt in range(TRIES):
        if attempt % 10 == 0:  # Were it drawn each time, the easier space would crowd out the rest.
            V = space or _draw_space(rng, n)
        asked = single if rng.chance(1, 12) else request
        if isinstance(V, MatrixSpace):
            N = on_matrices(rng, V, asked)
        else:
            N = on_polynomials(rng, level, n, asked)
        if (
            N
            and wanted(N)
            and (N.distinct > 1 or N.degree > 1)
            and is_short(N.T)
            and (not mixed or is_mixed(N.T.matrix))
            and _has_small_vectors(N)
        ):
            return N
    return None


def perhaps_natural(
    rng: Rng,
    level: Level,
    n: int,
    wanted: Wanted = lambda N: True,
    space: Space | None = None,
    *,
    multiplicity: int = 1,
    repeats: int = 0,
) -> NaturalOperator | None:
    """Three times in eight, a `wanted` operator whose eigenvalues have to be looked for."""
    if not rng.chance(3, 8):
        return None
    least = {"fewest": fewest_eigenvalues(level), "multiplicity": multiplicity, "repeats": repeats}
    return natural_operator(rng, level, n, wanted, mixed=True, space=space, **least)


def natural_nilpotent(
    rng: Rng, level: Level, n: int, index: int, wanted: Wanted = lambda N: True, mixed: bool = False
) -> NaturalOperator | None:
    """One whose least power that is 0 is the `index`."""

    def fits(N: NaturalOperator) -> object:
        return N.blocks(0)[0] == index and wanted(N)

    # A chain of matrices moves from one diagonal to the next, and there are height + width − 1.
    long = all(index >= V.height + V.width for V in matrix_spaces(n))
    V = PolynomialSpace(n) if long else None
    return natural_operator(rng, level, n, fits, eigenvalue=0, multiplicity=n, mixed=mixed, space=V)


def natural_self_adjoint(
    rng: Rng, level: Level, n: int, wanted: Wanted = lambda N: True
) -> tuple[InnerProduct, NaturalOperator] | None:
    """An inner product, and an operator whose `vectors` are orthogonal eigenvectors for it."""
    full = [V for V in matrix_spaces(n) if V.pattern == "all"]
    for _ in range(TRIES if level > 1 else 0):
        inner: InnerProduct
        if full and rng.chance():
            V = rng.choice(full)
            inner, N = dot_product(V), sum_of_sides(rng, V)
        else:
            a, b = rng.choice([(-1, 1), (0, 1), (-1, 0), (0, 2), (-2, 0), (-2, 2)])
            inner, N = Integral(PolynomialSpace(n), a, b, ONE), legendre(rng, n, a, b)
        if N.distinct > 1 and wanted(N) and is_short(N.T) and _has_small_vectors(N):
            return inner, N
    return None


def _draw_space(rng: Rng, n: int) -> Space:
    spaces = matrix_spaces(n)
    return rng.choice(spaces) if spaces and rng.chance() else PolynomialSpace(n)


def is_short(T: LinearMap) -> bool:
    """Whether its formula has few numbers, and small ones."""
    if isinstance(T, ByTerms):
        numbers = [a for t in T.terms for a in t.multiplier.numerators if a]
        small = max(map(abs, numbers)) <= 4 * T.domain.dim + 8
        return small and len(T.terms) <= 5 and len(numbers) + len(T.terms) <= 16
    assert isinstance(T, ByProducts)
    return all(largest_entry(M) <= 9 for t in T.terms for M in (t.A, t.B) if M is not None)


def _has_small_vectors(N: NaturalOperator) -> bool:
    # The vectors at the end of the flag are the likeliest to be large.
    return all(are_small(c) for λ in dict.fromkeys(N.eigenvalues[::-1]) for c in N.chains(λ))


def are_small(vectors: Iterable[Vector]) -> bool:
    """Up to scale. The bound doubles with the dimension, as binomial coefficients do."""
    return all(max(map(abs, v.numerators)) <= gcd(*v.numerators) * 3 << len(v) for v in vectors)
