"""Orthogonal bases with small integer entries, and the isometries that they give.

Over ℂ the integers are Gaussian, and no basis stays orthogonal if the conjugate is forgotten.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import gcd, lcm
from operator import mul
from typing import Any, NamedTuple

from ..exact import I, Matrix, Scalar, Vector
from ..exact.gaussian import UNITS, gaussian_gcd
from ..givens.inner_products import ByGram, InnerProduct, Weighted, dot_product
from ..givens.spaces import Euclidean, Field, PolynomialSpace, Space
from .complex_draws import draw_complex_vector, draw_gaussian, draw_nonreal, draw_unit
from .draws import Level, Rng
from .inner_products import draw_inner_product, draw_weighted
from .lattices import Basis

_SLOPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)]
_STEEP = [(1, 4), (4, 1), (3, 4), (4, 3), (1, 5), (5, 1), (2, 5), (5, 2)]
_PYTHAGOREAN = [(1, 2), (1, 2), (2, 3), (1, 4)]
_SMALL: tuple[Scalar, ...] = (1, 1 + I, 2, 2 + I)


@dataclass(frozen=True)
class Frame(Basis):
    """An orthogonal basis of primitive integer vectors."""

    squared_norms: Vector

    @staticmethod
    def of(vectors: Sequence[Sequence[int]], gram: Matrix) -> "Frame":
        """The dual of v is ⟨·, v⟩/⟨v, v⟩, so nothing is inverted."""
        vectors = list(map(_primitive, vectors))
        forms = [_form(v, gram) for v in vectors]
        norms = [sum(map(mul, φ, v)) for φ, v in zip(forms, vectors)]
        d = lcm(*norms)
        duals = Matrix.over([[a * (d // norm) for a in φ] for φ, norm in zip(forms, norms)], d)
        return Frame(Matrix.over(zip(*vectors)), duals, Vector.over(norms, gram.denominator))

    def symmetry(self, rng: Rng, field: Field) -> Matrix:
        """An isometry that changes signs or phases, and permutes the vectors of each length."""
        norms = self.squared_norms.numerators
        slots = range(len(norms))
        source = sorted(slots, key=norms.__getitem__)
        target = dict(zip(source, sorted(rng.shuffled(slots), key=norms.__getitem__)))
        vectors = self.vectors
        images = [vectors[target[k]] * draw_sign(rng, field) for k in slots]
        return Matrix.from_columns(images) @ self.inverse


def draw_sign(rng: Rng, field: Field) -> Scalar:
    """±1, or over ℂ also ±i."""
    return rng.nonzero(1) if field == "R" else draw_unit(rng)


def draw_geometry(rng: Rng, level: Level, space: Space) -> InnerProduct:
    """An inner product, at times the standard one, in which short orthogonal bases abound."""
    n = space.dim
    if level == 1:
        return dot_product(space)
    if isinstance(space, PolynomialSpace) and n <= 3 and rng.chance(1, 3):
        return draw_inner_product(rng, level, space)
    if isinstance(space, Euclidean) and rng.chance(level.pick(1, 1, 2, 2, 3), 6):
        return draw_gram(rng, n, field=space.field)
    if rng.chance(1, 4):
        return dot_product(space)
    return draw_weighted(rng, space, max(3, 7 - n))


def draw_gram(rng: Rng, n: int, bound: int = 1, field: Field = "R") -> ByGram:
    """R*DR on 𝐅ⁿ, for a triangular R with entries up to the bound and ones on its diagonal."""
    rows: list[list[Any]]
    if field == "R":
        rows = [[1, *rng.dense_vector(n - 1, bound).numerators]]
        rows += [[0] * k + [1, *rng.integers(n - k - 1, bound)] for k in range(1, n)]
    else:
        rows = [[0] * k + [1, *[draw_gaussian(rng, 1) for _ in range(k + 1, n)]] for k in range(n)]
        rows[0][1] = draw_nonreal(rng, bound)
    R, D = Matrix(rows), Matrix.diagonal([rng.integer(1, 3) for _ in range(n)])
    return ByGram(Euclidean(n, field=field), R.conjugate_transpose() @ D @ R)


@lru_cache(maxsize=1024)
def axes(gram: Matrix) -> Frame:
    """What Gram–Schmidt makes of the standard basis."""
    pending = [list(e) for e in Matrix.identity(gram.order).numerators]
    for k, u in enumerate(pending):
        φ = _form(u, gram)
        norm = sum(map(mul, φ, u))
        for j in range(k + 1, len(pending)):
            if c := sum(map(mul, φ, pending[j])):
                pending[j] = _primitive([norm * a - c * b for a, b in zip(pending[j], u)])
    return Frame.of(pending, gram)


def draw_frame(rng: Rng, inner: InnerProduct, *, steep: bool = False) -> Frame:
    """A frame in random order, no part of which spans the same subspace as some of the axes.

    A plane has few short frames, so where the frame is the answer it may be `steep`.
    """
    if inner.space.is_complex:
        return _complex_frame(rng, inner.gram, steep)
    start = axes(inner.gram)
    slopes = _SLOPES[:3] if inner.space.dim > 2 else _SLOPES + _STEEP * steep
    norms, rows = _primitive(start.squared_norms.numerators), start.matrix.numerators
    # Long vectors would force large eigenvalues. The demand gives way, so that the loop ends.
    arms, limit = _mix(rng, norms, slopes), 15 * len(norms) * max(norms)
    while max(arm.norm for arm in arms) > limit:
        arms, limit = _mix(rng, norms, slopes), 2 * limit
    vectors = [[sum(map(mul, row, arm.coefficients)) for row in rows] for arm in arms]
    return Frame.of(vectors, inner.gram)


def draw_isometry(rng: Rng, inner: InnerProduct, frame: Frame) -> Matrix:
    """An isometry that is not diagonal, and keeps the entries of this frame's vectors small."""
    field = inner.space.field
    while (S := axes(inner.gram).symmetry(rng, field) @ frame.symmetry(rng, field)).is_diagonal():
        pass
    return S


def draw_orthonormal(rng: Rng, n: int, count: int, rounds: int, field: Field) -> Matrix:
    """Columns that are orthonormal in the standard 𝐅ⁿ, from reflections in short vectors."""
    if field == "C":
        return _unitary(rng, n, count, rounds)
    while True:
        Q = Matrix.identity(n).submatrix(range(n), range(count))
        for k in range(1, rounds + 1):
            for sizes in _mirrors(rng, n, last=k == rounds):
                u = Vector.over([a * rng.nonzero(1) for a in sizes])
                Q -= Matrix.outer(u * (2 / u.dot(u)), Q.transpose() @ u)
            Q = Matrix([row * rng.nonzero(1) for row in rng.shuffled(Q.rows())])
        columns = Q.columns()
        if all(q.denominator > 1 for q in columns):
            return Matrix.from_columns(q * rng.nonzero(1) for q in columns)


def _unitary(rng: Rng, n: int, count: int, rounds: int) -> Matrix:
    """Orthonormal columns in ℂⁿ, for n ≥ 2, from a complex reflection for each round."""
    while True:
        Q = Matrix.identity(n).submatrix(range(n), range(count))
        for _ in range(rounds):
            sizes = [1] * (n - 2) + [rng.choice(_SMALL[:2]), rng.choice(_SMALL)]
            u = Vector([a * draw_unit(rng) for a in rng.shuffled(sizes)])
            # It multiplies u by −1, i or −i, and fixes what is orthogonal to u.
            φ = u.conjugate() * (1 - rng.choice(UNITS[1:])) / u.conjugate().dot(u)
            Q -= Matrix.outer(u, Q.transpose() @ φ)
            Q = Matrix([row * draw_unit(rng) for row in rng.shuffled(Q.rows())])
        columns = [q * draw_unit(rng) for q in Q.columns()]
        small = all(1 < q.denominator <= (n + 3) ** rounds for q in columns)
        if small and any(q.dot(q) not in (1, -1) for q in columns):
            return Matrix.from_columns(columns)


def _complex_frame(rng: Rng, G: Matrix, steep: bool) -> Frame:
    start = axes(G)
    weights = Weighted(Euclidean(G.order), start.squared_norms.primitive())
    while True:
        arms = _complex_arms(rng, weights, steep)
        frame = Frame.of([(start.matrix @ arm * draw_unit(rng)).numerators for arm in arms], G)
        if not (frame.matrix.transpose() @ G @ frame.matrix).is_diagonal():
            return frame


def _complex_arms(rng: Rng, inner: Weighted, steep: bool) -> list[Vector]:
    """A real frame, with a phase on each axis, and then complex turns that keep it short."""
    if steep and inner.space.dim == 2:
        u = draw_complex_vector(rng, 2, 2)
        a, b = (inner.gram @ u).conjugate()
        return [u, Vector([-b, a])]
    frame = draw_frame(rng, inner)
    phases = [rng.choice(UNITS) for _ in frame.vectors]
    arms = [(Vector.over(map(mul, phases, v.numerators)), inner(v, v)) for v in frame.vectors]
    limit = 2 * max(frame.squared_norms)
    for _ in range(len(arms)):
        j, k = rng.sample(range(len(arms)), 2)
        (u, a), (v, b), c = arms[j], arms[k], rng.choice(_SMALL[:2]) * draw_unit(rng)
        pair = (u + v * c).shortest(), (u * (c.conjugate() * b) - v * a).shortest()
        turned = [(w, inner(w, w)) for w in pair]
        if all(norm <= limit and sum(map(bool, w.numerators)) > 1 for w, norm in turned):
            arms[j], arms[k] = turned
    return [v for v, _ in arms]


def _mirrors(rng: Rng, n: int, *, last: bool) -> list[Sequence[int]]:
    """The sizes of the entries of the vectors to reflect in, for one round."""
    if n == 2:
        # In the plane, the reflections in most short vectors only permute the axes.
        return [rng.shuffled(rng.choice(_PYTHAGOREAN))]
    if last or n < 6:
        # An even squared length halves a reflection's denominator.
        ends = rng.choice([[1, 1], [1, 2], [2, 3]] if n % 2 else [[1, 3], [2, 2]])
        return [rng.shuffled([1] * (n - 2) + ends)]
    # A few reflections fix most of a large space, so there is one for each 3 or 4 coordinates.
    groups = rng.shuffled([k % (n // 3) for k in range(n)])
    return [[int(group == j) for group in groups] for j in range(n // 3)]


class _Arm(NamedTuple):
    """A vector, by its coefficients on the axes, with its squared norm."""

    coefficients: list[int]
    norm: int


def _mix(rng: Rng, norms: Sequence[int], slopes: Sequence[tuple[int, int]]) -> list[_Arm]:
    """Turn pairs of orthogonal vectors within their planes, until all the axes are involved."""
    n = len(norms)
    units = [[0] * k + [rng.nonzero(1)] + [0] * (n - k - 1) for k in range(n)]
    groups = [[arm] for arm in rng.shuffled(list(map(_Arm, units, norms)))]
    while len(groups) > 1:
        first, second, *groups = groups
        u, v = min(product(first, second), key=_growth)
        others = [arm for arm in first + second if arm is not u and arm is not v]
        # Only the last turn takes a chosen slope, since each one lengthens the vectors.
        slope = (1, 1) if groups else rng.choice(slopes)
        groups.append([*others, *_turn(u, v, *slope)])
    arms = groups[0]
    # Further turns fill in zeros, where that costs little. Filling never parts the axes again.
    limit = 2 * max(arm.norm for arm in arms)
    for _ in range(2 * (n - 2)):
        j = rng.integer(0, n - 1)
        k = (j + rng.integer(1, n - 1)) % n
        if _zeros(pair := (arms[j], arms[k])) and _growth(pair) <= limit:
            turned = _turn(*pair, 1, 1)
            if _zeros(turned) < _zeros(pair):
                arms[j], arms[k] = turned
    return rng.shuffled(arms)


def _turn(u: _Arm, v: _Arm, p: int, q: int) -> tuple[_Arm, _Arm]:
    """The direction of pu + qv, and the one orthogonal to it in the same plane."""

    def along(a: int, b: int) -> _Arm:
        w = [a * x + b * y for x, y in zip(u.coefficients, v.coefficients)]
        g = gcd(*w)
        return _Arm([x // g for x in w] if g > 1 else w, (a * a * u.norm + b * b * v.norm) // g**2)

    return along(p, q), along(q * v.norm, -p * u.norm)


def _growth(pair: tuple[_Arm, _Arm]) -> int:
    """A bound on the squared norms after a turn with p = q = 1."""
    a, b = pair[0].norm, pair[1].norm
    return lcm(a, b) * (a + b) // gcd(a, b)


def _zeros(pair: tuple[_Arm, _Arm]) -> int:
    return pair[0].coefficients.count(0) + pair[1].coefficients.count(0)


def _form(v: Sequence[int], gram: Matrix) -> list[int]:
    """A multiple of the functional ⟨·, v⟩."""
    return [sum(map(mul, row, v)).conjugate() for row in gram.numerators]


def _primitive(entries: Sequence[int]) -> list[int]:
    g = gaussian_gcd(*entries)
    return [a // g for a in entries]
