"""Natural operators on Pₘ(ℝ), triangular in the powers of y = x − c, taken upwards or downwards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from ...exact import Matrix, Polynomial, Vector, combination
from ...givens.maps import ByTerms
from ...givens.polynomial_operators import IntegralTerm, OperatorTerm, SubstitutionTerm
from ...givens.spaces import PolynomialSpace
from ...theory.calculus import taylor_matrix
from ...theory.polynomials import ONE
from ..draws import Level, Rng
from ..lattices import Basis
from .structure import NaturalOperator, diagonal

Terms = tuple[OperatorTerm, ...]


@dataclass(frozen=True)
class Piece:
    """An operator of a term or two, with the entries of its triangular matrix, row by row."""

    terms: Terms
    entries: Vector


@dataclass(frozen=True)
class Flag:
    """A basis, and the pieces that are upper triangular in it."""

    basis: Matrix
    scaling: list[Piece]
    """Those that set the eigenvalues."""
    nilpotent: list[Piece]
    readings: list[Piece]
    """Those of rank 1, which move one eigenvalue or join two blocks."""
    nilpotent_readings: list[Piece]


def on_polynomials(
    rng: Rng, level: Level, n: int, eigenvalue: int | None, *, single: bool, mixed: bool
) -> NaturalOperator | None:
    """With a `single` eigenvalue if so asked. If `mixed`, it is likely to raise some degree."""
    centres = (0, 1, -1, 0, 1, -1, 2, -2)[: 8 if n <= 5 else 6]
    c = rng.choice([c for c in centres if c or not mixed])
    flag = _flag(n, c, mixed or rng.chance())
    if single:
        pools = [flag.nilpotent] * rng.integer(1, 2) + [flag.nilpotent_readings] * rng.integer(0, 2)
    else:
        extras = [flag.scaling, flag.nilpotent, flag.nilpotent, flag.readings, flag.readings]
        pools = [flag.scaling, *rng.sample(extras, rng.integer(1, level.pick(2, 2, 2, 3)))]
    pieces = [rng.choice(pool) for pool in pools]
    weights = [rng.choice((1, -1, 1, -1, 2, -2, 3, -3)) for _ in pieces]
    if rng.chance(2, 3):
        _resonate(rng, n, pieces, weights)
    U = Matrix.unflatten(combination(weights, [piece.entries for piece in pieces]), n)
    values = diagonal(U)
    λ = rng.choice(values)
    centred = rng.integer(-3, 3) - (min(values) + max(values)) // 2
    shift = centred if eigenvalue is None else eigenvalue - λ
    return combine(U, λ, shift, zip(weights, [piece.terms for piece in pieces]), flag.basis)


def combine(
    U: Matrix, λ: int, shift: int, parts: Iterable[tuple[int, Terms]], basis: Matrix
) -> NaturalOperator:
    """The weighted sum of the parts, whose matrix in the basis is U, plus a multiple of I."""

    def realize() -> tuple[ByTerms, Matrix]:
        V, weighted = PolynomialSpace(U.height), [*parts, (shift, (_p(ONE),))]
        return ByTerms(V, V, collected(times(c, t) for c, ts in weighted for t in ts)), basis

    return NaturalOperator(U.minus(-shift), λ + shift, realize)


def times(q: Polynomial | int, term: OperatorTerm) -> OperatorTerm:
    return replace(term, multiplier=term.multiplier * q)


def collected(terms: Iterable[OperatorTerm]) -> Terms:
    """With like terms joined: derivatives at x from the highest down, and then the others."""
    like: dict[str, OperatorTerm] = {}
    for t in terms:
        first = like.get(factor := t.write())
        like[factor] = replace(t, multiplier=first.multiplier + t.multiplier) if first else t

    def place(t: OperatorTerm) -> tuple[int, ...]:
        return (not t.a, (t.a, t.b) != (1, 0), -t.k) if isinstance(t, SubstitutionTerm) else (2,)

    return tuple(sorted([t for t in like.values() if t.multiplier], key=place))


def _resonate(rng: Rng, n: int, pieces: list[Piece], weights: list[int]) -> None:
    """Tunes one weight, so that two eigenvalues merge or a link above the diagonal breaks."""
    for _ in range(3):
        (j, k), i = rng.sample(range(n), 2), rng.integer(0, len(pieces) - 1)
        rows = [piece.entries.numerators for piece in pieces]
        sizes = [row[j * n + j] - row[k * n + k] for row in rows]
        if not any(sizes):
            j = min(j, k)
            sizes = [row[j * n + j + 1] for row in rows]
        rest = sum([w * size for w, size in zip(weights, sizes)]) - weights[i] * sizes[i]
        if sizes[i] and rest and not rest % sizes[i] and abs(rest // sizes[i]) <= n + 2:
            weights[i] = -rest // sizes[i]
            return


@cache
def _flag(n: int, c: int, downwards: bool) -> Flag:
    """Upwards, no piece raises the degree. Downwards, none lowers the order of a zero at c."""
    order = range(n)[:: -1 if downwards else 1]
    P, inverse = (taylor_matrix(tuple([(k, a) for k in range(n)]), n) for a in (-c, c))
    basis = Basis(P.submatrix(range(n), order), inverse.submatrix(order, range(n)))
    flag = Flag(basis.matrix, [], [], [], [])
    for terms in (_raising if downwards else _lowering)(n - 1, c):
        if U := matrix_in(basis, terms):
            piece, scales = Piece(terms, U.flatten()), any(diagonal(U))
            if any(isinstance(t, SubstitutionTerm | IntegralTerm) and t.a for t in terms):
                (flag.scaling if scales else flag.nilpotent).append(piece)
            else:
                flag.readings.append(piece)
                flag.nilpotent_readings.extend([] if scales else [piece])
    return flag


def matrix_in(basis: Basis, terms: Terms) -> Matrix:
    V = PolynomialSpace(basis.matrix.height)
    return basis.inverse @ ByTerms(V, V, terms).matrix @ basis.matrix


def _p(multiplier: Polynomial, k: int = 0, a: int = 1, b: int = 0) -> OperatorTerm:
    return SubstitutionTerm(multiplier, k, a, b)


def _scaling(m: int, c: int) -> Iterator[Terms]:
    """Each power of y is an eigenvector of these. The commoner ones are listed twice."""
    y = Polynomial.from_zeros([c])
    yield from [(_p(y, 1),), (_p(ONE, 0, -1, 2 * c),)] * 2
    yield (_p(y * y, 2),)
    yield (_p(y * y, 2), _p(y * (2 - m), 1))
    yield (_p(y, 1, -1, 2 * c),)
    yield (_p(y, 1), _p(y, 1, -1, 2 * c))
    if m <= 3:
        yield (_p(ONE, 0, 2, -c),)


def _lowering(m: int, c: int) -> Iterator[Terms]:
    y, mirrored = Polynomial.from_zeros([c]), partial(_p, a=-1, b=2 * c)
    yield from _scaling(m, c)
    yield (_p(y * y - 1, 2),)
    yield (_p(ONE, 0, -1, 2 * c - 1),)
    for h in 1, -1:
        yield (_p(y, 0, 1, h), _p(-y))
        yield (_p(ONE, 0, 1, h), _p(-ONE))
        yield (_p(ONE, 1), mirrored(h * ONE, 1))
    yield (_p(ONE, 0, 1, 1), _p(-ONE, 0, 1, -1))
    yield (_p(ONE, 0, 1, 1), _p(-2 * ONE), _p(ONE, 0, 1, -1))
    yield (IntegralTerm(ONE, 1, -1, 1), _p(-2 * ONE))
    yield (mirrored(ONE, 1),)
    for k in range(1, m // 2 + 2):
        yield (_p(ONE, k),)
        yield (_p(y, k + 1),)
    for r in range(1, m):
        yield (_p(y, 2), _p(-r * ONE, 1))
    for k in range(min(m, 3) + 1):
        for i in range(max(k - 2, 0), k + 1):
            yield (_p(y**i, k, 0, c),)
    for a in c - 1, c + 1:
        yield (_p(ONE, 0, 0, a),)
        yield (_p(ONE, 1, 0, a),)
        yield (_p(ONE, 0, 0, a), _p(-ONE, 0, 0, c))
    yield (IntegralTerm(ONE, 0, 0, 1),)
    yield (IntegralTerm(ONE, 0, -1, 1),)


def _raising(m: int, c: int) -> Iterator[Terms]:
    """Where a term raises the degree, another cancels it on xᵐ."""
    y, mirrored, sign = Polynomial.from_zeros([c]), partial(_p, a=-1, b=2 * c), (-1) ** m
    yield from _scaling(m, c)
    for gap in 1, -1, 2, -2:
        yield (_p(y * (y - gap), 1), _p(-m * y))
    yield from [(_p(y * y, 1), _p(-m * y)), (_p(y), mirrored(-sign * y))] * 2
    yield (mirrored(y * y, 1), mirrored(m * y))
    yield (_p(y * y, 1), mirrored(-sign * m * y))
    for r in range(m):
        # It takes yʲ to (j − r)(j − m)yʲ⁺¹.
        yield (_p(y**3, 2), _p(y * y * (1 - r - m), 1), _p(y * (r * m)))
    for k in range(3):
        for i in range(k, min(m, 3) + 1):
            yield (_p(y**i, k, 0, c),)


def legendre(rng: Rng, n: int, a: int, b: int) -> NaturalOperator:
    """A combination of operators that are diagonal in the Legendre polynomials of [a, b]."""
    basis, pieces = _legendre(n, a, b)
    weights = [rng.nonzero(1), rng.integer(-2 * n, 2 * n), rng.integer(-6, 6)]
    if n <= 4:
        weights[0] *= rng.integer(1, 3)
    values = combination(weights, [piece.entries for piece in pieces]).numerators
    shift = rng.integer(-6, 6) - (min(values) + max(values)) // 2
    parts = zip(weights, [piece.terms for piece in pieces])
    return combine(Matrix.diagonal(values), rng.choice(values), shift, parts, basis)


@cache
def _legendre(n: int, a: int, b: int) -> tuple[Matrix, list[Piece]]:
    """The basis, by Rodrigues's formula, and pieces with just their diagonals for entries."""
    q = Polynomial.from_zeros([a, b])
    basis = Matrix.from_columns([(q**k).derivative(k).coordinates(n).primitive() for k in range(n)])
    return basis, [
        Piece((_p(q, 2), _p(q.derivative(), 1)), Vector([k * (k + 1) for k in range(n)])),
        Piece((_p(ONE, 0, -1, a + b),), Vector([(-1) ** k for k in range(n)])),
        Piece((IntegralTerm(ONE, 0, a, b),), Vector.unit(n, 0) * (b - a)),
    ]
