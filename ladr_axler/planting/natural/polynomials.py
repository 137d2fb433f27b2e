"""Natural operators on Pₘ(ℝ), triangular in the powers of y = x − c, taken upwards or downwards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import combinations
from math import lcm
from operator import mul

from ...exact import Matrix, Polynomial
from ...exact.kernels import product
from ...givens.maps import ByTerms
from ...givens.polynomial_operators import (
    Factor,
    IntegralTerm,
    OperatorTerm,
    SubstitutionTerm,
    matrix_of_terms,
)
from ...givens.spaces import PolynomialSpace
from ...theory.calculus import taylor_matrix
from ...theory.polynomials import ONE
from ..draws import Level, Rng
from .structure import NaturalOperator, Request, draw_eigenvalue

Terms = tuple[OperatorTerm, ...]

y = Polynomial.monomial(1)
IDENTITY = SubstitutionTerm(ONE, 0, 1, 0)
WEIGHTS = 1, -1, 1, -1, 2, -2, 3, -3


@dataclass(frozen=True, eq=False)
class Piece:
    """An operator of a term or two in y, with its triangular matrix."""

    terms: Terms
    diagonal: list[int]
    links: dict[tuple[int, int], int] = field(default_factory=dict)
    """The nonzero entries above the diagonal, times the `denominator`."""
    denominator: int = 1


@dataclass(frozen=True)
class Pieces:
    """Those that are upper triangular in one order of the powers of y."""

    scaling: list[Piece] = field(default_factory=list)
    """Those that set the eigenvalues."""
    nilpotent: list[Piece] = field(default_factory=list)
    readings: list[Piece] = field(default_factory=list)
    """Those of rank 1, which move one eigenvalue or join two blocks."""
    nilpotent_readings: list[Piece] = field(default_factory=list)


class Combination(NaturalOperator):
    """A weighted sum of pieces in y = x − c, which are all triangular in the `flag`."""

    def __init__(
        self,
        spectrum: tuple[list[int], int, int],
        weights: list[int],
        pieces: list[Piece],
        c: int,
        flag: Matrix,
    ) -> None:
        super().__init__(*spectrum)
        self._weights, self._pieces, self._c, self.flag = weights, pieces, c, flag

    @cached_property
    def links(self) -> Matrix:
        n, d = len(self.eigenvalues), lcm(*[piece.denominator for piece in self._pieces])
        rows = [[0] * n for _ in range(n)]
        for weight, piece in zip(self._weights, self._pieces):
            c = weight * d // piece.denominator
            for (j, k), a in piece.links.items():
                rows[j][k] += c * a
        return Matrix.over(rows, d)

    @cached_property
    def T(self) -> ByTerms:
        V, pieces = PolynomialSpace(len(self.eigenvalues)), zip(self._weights, self._pieces)
        terms = [(w, t) for w, piece in pieces for t in _in_x(piece, self._c)]
        return ByTerms(V, V, collected([*terms, (self.shift, IDENTITY)]))


def on_polynomials(rng: Rng, level: Level, n: int, request: Request) -> NaturalOperator | None:
    """One try. If it is to be mixed, it is likely to raise some degree."""
    downwards = request.mixed or rng.chance()
    kinds = _pieces(n, downwards)
    if (most := request.distinct[-1]) == 1:
        pools = [kinds.nilpotent] * rng.integer(1, 2)
        pools += [kinds.nilpotent_readings] * rng.integer(0, 2)
    else:
        extras = [kinds.scaling, kinds.nilpotent, kinds.nilpotent, kinds.readings, kinds.readings]
        pools = [_leading(n, downwards, most, request.multiplicity)]
        pools += rng.sample(extras, rng.integer(1, 2 + (level > 3)))
    pieces = list(map(rng.choice, pools))
    weights = [rng.choice(WEIGHTS) for _ in pieces]
    if 1 < most < n or rng.chance(2, 3):
        _resonate(rng, n, pieces, weights)
    diagonal = _diagonal(weights, pieces)
    if (λ := draw_eigenvalue(rng, diagonal, request)) is None:
        return None
    shift = _centring(rng, diagonal, 3) if request.eigenvalue is None else request.eigenvalue - λ
    c = rng.choice((1, -1, 1, -1, 2, -2)[: 6 if n <= 5 else 4] + (0, 0) * (not request.mixed))
    return Combination((diagonal, λ, shift), weights, pieces, c, _powers(n, c, downwards))


def collected(terms: Iterable[tuple[Polynomial | int, OperatorTerm]]) -> Terms:
    """The sum of these multiples: derivatives at x from the highest down, and then the others."""
    like: dict[Factor, Polynomial] = {}
    for q, t in terms:
        multiplier = t.multiplier * q
        like[t.factor] = like[t.factor] + multiplier if t.factor in like else multiplier

    def place(t: OperatorTerm) -> tuple[int, ...]:
        return (not t.a, (t.a, t.b) != (1, 0), -t.k) if isinstance(t, SubstitutionTerm) else (2,)

    return tuple(sorted([kind(q, *rest) for (kind, rest), q in like.items() if q], key=place))


def _diagonal(weights: list[int], pieces: list[Piece]) -> list[int]:
    return product([weights], [piece.diagonal for piece in pieces])[0]


def _centring(rng: Rng, diagonal: Sequence[int], bound: int) -> int:
    return rng.integer(-bound, bound) - (min(diagonal) + max(diagonal)) // 2


def _resonate(rng: Rng, n: int, pieces: list[Piece], weights: list[int]) -> None:
    """Tunes one weight, so that two eigenvalues merge or a link above the diagonal breaks."""
    pairs = _pairs(n)
    for _ in range(3):
        (j, k), i = rng.choice(pairs), rng.integer(0, len(pieces) - 1)
        sizes = [piece.diagonal[j] - piece.diagonal[k] for piece in pieces]
        if not any(sizes):
            sizes = [piece.links.get((j, j + 1), 0) for piece in pieces]
        rest = sum(map(mul, weights, sizes)) - weights[i] * sizes[i]
        if sizes[i] and rest and not rest % sizes[i] and abs(rest // sizes[i]) <= n + 2:
            weights[i] = -rest // sizes[i]
            return


@cache
def _pieces(n: int, downwards: bool) -> Pieces:
    """Upwards, no piece raises the degree. Downwards, none lowers the order of a zero at c."""
    kinds = Pieces()
    for terms in (_raising if downwards else _lowering)(n - 1):
        if U := matrix_of_terms(terms, n, n):
            rows = [row[::-1] for row in U.numerators[::-1]] if downwards else U.numerators
            links = {(j, k): rows[j][k] for j, k in _pairs(n) if rows[j][k]}
            diagonal = [rows[j][j] // U.denominator for j in range(n)]
            piece = Piece(terms, diagonal, links, U.denominator)
            scales = any(piece.diagonal)
            if any(isinstance(t, SubstitutionTerm | IntegralTerm) and t.a for t in terms):
                (kinds.scaling if scales else kinds.nilpotent).append(piece)
            else:
                kinds.readings.append(piece)
                kinds.nilpotent_readings.extend([] if scales else [piece])
    return kinds


@cache
def _pairs(n: int) -> list[tuple[int, int]]:
    return list(combinations(range(n), 2))


@cache
def _leading(n: int, downwards: bool, distinct: int, multiplicity: int) -> list[Piece]:
    """The scaling pieces that need at most one more merger of eigenvalues."""
    scaling = _pieces(n, downwards).scaling
    near = [
        p
        for p in scaling
        if len(set(p.diagonal)) <= distinct + 1
        and max(map(p.diagonal.count, p.diagonal)) >= multiplicity - 1
    ]
    return near or scaling


@cache
def _powers(n: int, c: int, downwards: bool) -> Matrix:
    P = taylor_matrix(tuple([(k, -c) for k in range(n)]), n)
    return P.submatrix(range(n), range(n)[::-1]) if downwards else P


@cache
def _in_x(piece: Piece, c: int) -> Terms:
    return tuple([_moved(t, c) for t in piece.terms])


@cache
def _moved(t: OperatorTerm, c: int) -> OperatorTerm:
    """The same term in x, where y = x − c. The point ay + b is then ax + b + (1 − a)c."""
    q = t.multiplier(y - c)
    if isinstance(t, IntegralTerm):
        return IntegralTerm(q, t.a, t.low + (1 - t.a) * c, t.high + (1 - t.a) * c)
    assert isinstance(t, SubstitutionTerm)
    return _p(q, t.k, t.a, t.b + (1 - t.a) * c)


def _p(multiplier: Polynomial, k: int = 0, a: int = 1, b: int = 0) -> OperatorTerm:
    return SubstitutionTerm(multiplier, k, a, b)


_mirrored = partial(_p, a=-1)


def _scaling(m: int) -> Iterator[Terms]:
    """Each power of y is an eigenvector of these. The commoner ones are listed twice."""
    yield from [(_p(y, 1),), (_mirrored(ONE),)] * 2
    yield (_p(y * y, 2),)
    yield (_p(y * y, 2), _p(y * (2 - m), 1))
    yield (_mirrored(y, 1),)
    yield (_p(y, 1), _mirrored(y, 1))
    if m <= 3:
        yield (_p(ONE, 0, 2),)


def _lowering(m: int) -> Iterator[Terms]:
    yield from _scaling(m)
    yield (_p(y * y - 1, 2),)
    yield (_p(ONE, 0, -1, -1),)
    for h in 1, -1:
        yield (_p(y, 0, 1, h), _p(-y))
        yield (_p(ONE, 0, 1, h), _p(-ONE))
        yield (_p(ONE, 1), _mirrored(h * ONE, 1))
    yield (_p(ONE, 0, 1, 1), _p(-ONE, 0, 1, -1))
    yield (_p(ONE, 0, 1, 1), _p(-2 * ONE), _p(ONE, 0, 1, -1))
    yield (IntegralTerm(ONE, 1, -1, 1), _p(-2 * ONE))
    yield (_mirrored(ONE, 1),)
    for k in range(1, m // 2 + 2):
        yield (_p(ONE, k),)
        yield (_p(y, k + 1),)
    for r in range(1, m):
        yield (_p(y, 2), _p(-r * ONE, 1))
    for k in range(min(m, 3) + 1):
        for i in range(max(k - 2, 0), k + 1):
            yield (_p(y**i, k, 0),)
    for a in -1, 1:
        yield (_p(ONE, 0, 0, a),)
        yield (_p(ONE, 1, 0, a),)
        yield (_p(ONE, 0, 0, a), _p(-ONE, 0, 0))
    yield (IntegralTerm(ONE, 0, 0, 1),)
    yield (IntegralTerm(ONE, 0, -1, 1),)


def _raising(m: int) -> Iterator[Terms]:
    """Where a term raises the degree, another cancels it on xᵐ."""
    sign = (-1) ** m
    yield from _scaling(m)
    for gap in 1, -1, 2, -2:
        yield (_p(y * (y - gap), 1), _p(-m * y))
    yield from [(_p(y * y, 1), _p(-m * y)), (_p(y), _mirrored(-sign * y))] * 2
    yield (_mirrored(y * y, 1), _mirrored(m * y))
    yield (_p(y * y, 1), _mirrored(-sign * m * y))
    for r in range(m):
        # It takes yʲ to (j − r)(j − m)yʲ⁺¹.
        yield (_p(y**3, 2), _p(y * y * (1 - r - m), 1), _p(y * (r * m)))
    for k in range(3):
        for i in range(k, min(m, 3) + 1):
            yield (_p(y**i, k, 0),)


def legendre(rng: Rng, n: int, a: int, b: int) -> NaturalOperator:
    """A combination of operators that are diagonal in the Legendre polynomials of [a, b]."""
    basis, pieces = _legendre(n, a, b)
    weights = [rng.nonzero(1), rng.integer(-2 * n, 2 * n), rng.integer(-6, 6)]
    if n <= 4:
        weights[0] *= rng.integer(1, 3)
    values = _diagonal(weights, pieces)
    spectrum = values, rng.choice(values), _centring(rng, values, 6)
    return Combination(spectrum, weights, pieces, 0, basis)


@cache
def _legendre(n: int, a: int, b: int) -> tuple[Matrix, list[Piece]]:
    """The basis, by Rodrigues's formula, and the pieces."""
    q = Polynomial.from_zeros([a, b])
    basis = Matrix.from_columns([(q**k).derivative(k).coordinates(n).primitive() for k in range(n)])
    return basis, [
        Piece((_p(q, 2), _p(q.derivative(), 1)), [k * (k + 1) for k in range(n)]),
        Piece((_p(ONE, 0, -1, a + b),), [(-1) ** k for k in range(n)]),
        Piece((IntegralTerm(ONE, 0, a, b),), [b - a] + [0] * (n - 1)),
    ]
