"""Orthogonal bases with small integer entries, and the isometries that they give.

Over ℂ the integers are Gaussian, and no basis stays orthogonal if the conjugate is forgotten.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations
from math import lcm

from ..exact import Matrix, Scalar, Vector
from ..exact.gaussian import gaussian_gcd
from ..exact.kernels import image, product
from ..givens.inner_products import ByGram, InnerProduct, Weighted, dot_product
from ..givens.spaces import Euclidean, Field, PolynomialSpace, Space
from .complex_draws import draw_complex_vector, draw_gaussian, draw_nonreal
from .draws import Level, Rng
from .inner_products import draw_inner_product, draw_weighted
from .turns import SIGNS, draw_arms, draw_complex_arms


@dataclass(frozen=True)
class Frame:
    """Orthogonal vectors with integer entries: a basis, unless only a subspace is of use."""

    inner: InnerProduct
    vectors: tuple[Vector, ...]

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix.from_columns(self.vectors)

    @cached_property
    def forms(self) -> list[Vector]:
        return list(map(self.inner.form, self.vectors))

    @cached_property
    def squared_norms(self) -> Vector:
        d = lcm(*[φ.denominator for φ in self.forms])
        pairs = zip(self.forms, self.vectors)
        return Vector.over([_pairing(φ, v) * (d // φ.denominator) for φ, v in pairs], d)

    @cached_property
    def duals(self) -> list[Vector]:
        """That of v is ⟨·, v⟩/⟨v, v⟩, so nothing is inverted."""
        return list(map(_dual, self.forms, self.vectors))

    @property
    def reciprocal(self) -> Matrix:
        """Its columns are the v/⟨v, v⟩, which represent the duals."""
        return Matrix.from_columns(v / norm for v, norm in zip(self.vectors, self.squared_norms))

    def operator(self, spectrum: Sequence[Scalar]) -> Matrix:
        """With these eigenvalues. It is the first times I, plus a term for each other one."""
        first = spectrum[0]
        moved = [k for k, λ in enumerate(spectrum) if λ != first] or [0]
        images = Matrix.from_columns([self.vectors[k] * (spectrum[k] - first) for k in moved])
        return (images @ Matrix([self.duals[k] for k in moved])).minus(-first)

    def symmetry(self, rng: Rng) -> Matrix:
        """An isometry that changes signs or phases, and permutes the vectors of each length."""
        norms, signs = self.squared_norms.numerators, SIGNS[self.inner.space.field]
        slots = range(len(norms))
        source = sorted(slots, key=norms.__getitem__)
        target = dict(zip(source, sorted(rng.shuffled(slots), key=norms.__getitem__)))
        images = [self.vectors[target[k]] * rng.choice(signs) for k in slots]
        return Matrix.from_columns(images) @ Matrix(self.duals)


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
    if field == "R":
        rows = [[1, *rng.dense_vector(n - 1, bound).numerators]]
        rows += [[0] * k + [1, *rng.integers(n - k - 1, bound)] for k in range(1, n)]
    else:
        above = [[draw_gaussian(rng, 1) for _ in range(k + 1, n)] for k in range(n)]
        rows = [[0] * k + [1, *entries] for k, entries in enumerate(above)]
        rows[0][1] = draw_nonreal(rng, bound).numerator
    R, D = Matrix.over(rows), Matrix.diagonal([rng.integer(1, 3) for _ in range(n)])
    return ByGram(Euclidean(n, field=field), R.conjugate_transpose() @ D @ R)


@lru_cache(maxsize=256)
def axes(inner: InnerProduct) -> Frame:
    """What Gram–Schmidt makes of the standard basis."""
    units = Matrix.identity(inner.space.dim).rows()
    if isinstance(inner, Weighted):
        return Frame(inner, units)
    vectors: list[Vector] = []
    duals: list[Vector] = []
    for k, e in enumerate(units):
        d = lcm(*[φ.denominator for φ in duals])
        weights = [d, *[φ.numerators[k] * (-d // φ.denominator) for φ in duals]]
        (v,) = product([weights], [u.numerators for u in (e, *vectors)])
        vectors.append(_primitive(v))
        duals.append(_dual(inner.form(vectors[-1]), vectors[-1]))
    return Frame(inner, tuple(vectors))


def draw_frame(rng: Rng, inner: InnerProduct, *, steep: bool = False) -> Frame:
    """A frame in random order, no part of which spans the same subspace as some of the axes.

    A plane has few short frames, so where the frame is the answer it may be `steep`.
    """
    lengths = inner.weights if isinstance(inner, Weighted) else axes(inner).squared_norms
    norms = lengths.primitive().numerators
    while True:
        if not inner.space.is_complex:
            arms = [v for v, _ in draw_arms(rng, norms, steep=steep)]
        elif steep and len(norms) == 2:
            u = draw_complex_vector(rng, 2, 2).numerators
            a, b = (c * z.conjugate() for c, z in zip(norms, u))
            arms = [list(u), [-b, a]]
        else:
            arms = draw_complex_arms(rng, norms)
        if not isinstance(inner, Weighted):
            arms = product(arms, [e.numerators for e in axes(inner).vectors])
        vectors = tuple(map(_primitive, arms))
        pairs = permutations(vectors, 2)
        if not inner.space.is_complex or any(inner(u, v.conjugate()) for u, v in pairs):
            return Frame(inner, vectors)


def draw_isometry(rng: Rng, frame: Frame) -> Matrix:
    """An isometry that is not diagonal, and keeps the entries of this frame's vectors small."""
    while (S := axes(frame.inner).symmetry(rng) @ frame.symmetry(rng)).is_diagonal():
        pass
    return S


def _pairing(form: Vector, v: Vector) -> int:
    """The form's value at v, times its denominator."""
    return image([form.numerators], v.numerators)[0]


def _dual(form: Vector, v: Vector) -> Vector:
    return Vector.over(form.numerators, _pairing(form, v))


def _primitive(entries: Sequence[int]) -> Vector:
    g = gaussian_gcd(*entries)
    return Vector.over(entries if g == 1 else [a // g for a in entries])
