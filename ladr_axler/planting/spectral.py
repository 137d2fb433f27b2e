"""Maps between inner product spaces, planted by their spectral or singular value decompositions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm

from ..exact import Matrix, Vector
from ..exact.scalars import content
from ..givens.inner_products import ByGram, InnerProduct, Weighted, dot_product
from ..givens.maps import ByProducts, MatrixTerm
from ..givens.spaces import Euclidean, Field, MatrixSpace
from .complex_draws import draw_gaussian, draw_nonreal
from .draws import Level, Rng
from .frames import Frame, axes, draw_frame, draw_geometry
from .inner_products import draw_weighted, over
from .similarity import largest_entry
from .spaces import draw_codomain, draw_space


def spectral_dimension(level: Level) -> int:
    """A little under the usual one, as an inner product adds to the work."""
    return level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 10)


def draw_setting(rng: Rng, level: Level, field: Field, dim: int | None = None) -> InnerProduct:
    """A space with an inner product."""
    V = draw_space(rng, level, dim or spectral_dimension(level))
    return draw_geometry(rng, level, over(field, V))


def draw_target(rng: Rng, level: Level, source: InnerProduct) -> InnerProduct:
    """The codomain of a map: the domain itself, or a space of about its dimension."""
    if rng.chance(1, 3):
        return source
    dim = max(2, source.space.dim + rng.integer(-1, level.pick(0, 1)))
    target = draw_geometry(rng, level, over(source.space.field, draw_codomain(rng, level, dim)))
    # A prompt has room for only one matrix named G.
    return source if isinstance(source, ByGram) and isinstance(target, ByGram) else target


def integral_spectrum(
    rng: Rng, frame: Frame, multiplicities: Sequence[int], least: int | None = None
) -> list[int]:
    """An eigenvalue for each vector of the frame, so spaced that the operator's matrix is integral.

    Runs of these lengths share a value, and no two runs do. `least` fixes the smallest.
    """
    denominators = [φ.denominator for φ in frame.duals]
    values = [0] * multiplicities[0]
    for m in multiplicities[1:]:
        step = lcm(*denominators[len(values) : len(values) + m])
        λ = step * rng.nonzero(max(1 + (len(denominators) > 3), 12 // step))
        while λ in values:
            λ += step
        values += [λ] * m
    shift = rng.integer(-12, 12) if least is None else least - min(values)
    return [λ + shift for λ in values]


def normal_spectrum(rng: Rng, frame: Frame, multiplicities: Sequence[int]) -> list[int]:
    """Like `integral_spectrum`, in Gaussian integers. The first is not real."""
    denominators = [φ.denominator for φ in frame.duals]
    values = [draw_nonreal(rng, 5).numerator] * multiplicities[0]
    for m in multiplicities[1:]:
        step = lcm(*denominators[len(values) : len(values) + m])
        while (λ := values[0] + step * draw_gaussian(rng, max(1, 6 // step))) in values:
            pass
        values += [λ] * m
    return values


def draw_multiplicities(rng: Rng, level: Level, n: int) -> list[int]:
    """The largest first. From level 3 there are three or more, as two traces would give two."""
    distinct = 2 if level <= 2 else rng.integer(3, max(3, (n + 3) // 2))
    return sorted(rng.composition(n, min(distinct, n)), reverse=True)


def draw_positive(rng: Rng, level: Level, frame: Frame, least: int) -> Matrix:
    """An operator with these eigenvectors and this least eigenvalue, and no multiple of I."""
    multiplicities = draw_multiplicities(rng, level, len(frame.vectors))
    return frame.operator(integral_spectrum(rng, frame, multiplicities, least))


def draw_matrices(
    rng: Rng, level: Level, field: Field, *, large: bool = False
) -> MatrixSpace | None:
    """From level 2, at times, a space of matrices. If `large`, no one writes out a basis of it."""
    if not rng.chance(level.pick(0, 2, 2, 2, 2, 2 + large), 6):
        return None
    shapes = [(2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5)]
    if not large:
        shapes = [(2, 2), (2, 3), (2, 3), (2, 4), (3, 3), (3, 3)]
    height, width = rng.shuffled(level.pick(*[(2, 2)] * 4, *shapes))
    return MatrixSpace(height * width, height, width, field=field)


def sides(V: MatrixSpace) -> list[InnerProduct]:
    """The spaces of its columns and of its rows, whose tensor product it is."""
    return [dot_product(Euclidean(n, field=V.field)) for n in (V.height, V.width)]


def draw_sum_of_sides(
    rng: Rng, level: Level, V: MatrixSpace, least: int
) -> tuple[InnerProduct, ByProducts, tuple[Vector, ...]]:
    """A self-adjoint X ↦ AX + XB with this least eigenvalue, and its eigenvectors uvᵀ."""
    columns, rows = (
        draw_weighted(rng, U.space, 3) if level >= 3 and rng.chance(2, 3) else U for U in sides(V)
    )
    E, F, α = draw_frame(rng, columns), draw_frame(rng, rows), rng.integer(-6, 6)
    A, B = draw_positive(rng, level, E, α), draw_positive(rng, level, F, least - α)
    T = ByProducts(V, V, (MatrixTerm(1, A), MatrixTerm(1, None, B.transpose())))
    inner = Weighted(V, columns.gram.kronecker(rows.gram).main_diagonal())
    return inner, T, E.matrix.kronecker(F.matrix).columns()


def integral_multiple(A: Matrix) -> Matrix:
    """The positive multiple whose entries are coprime integers."""
    return Matrix.unflatten(A.flatten().primitive(), A.width)


@dataclass(frozen=True, order=True)
class SingularTerm:
    """One term v ↦ s⟨v, e⟩f of a singular value decomposition."""

    s_squared: Fraction
    image: Vector = field(compare=False)
    functional: Vector = field(compare=False)
    """Multiples of f and of ⟨·, e⟩, whose product is the term."""

    def __mul__(self, other: "SingularTerm") -> "SingularTerm":
        """A term of the tensor product of the two maps."""
        pairs = (self.image, other.image), (self.functional, other.functional)
        f, φ = (Matrix.outer(u, v).flatten() for u, v in pairs)
        return SingularTerm(self.s_squared * other.s_squared, f, φ)


def draw_decomposed(
    rng: Rng, source: InnerProduct, target: InnerProduct, rank: int, *, easy: bool = False
) -> tuple[Matrix, list[SingularTerm]]:
    """An integer matrix and its terms, the largest first. In a standard plane it is small.

    If `easy`, each term takes its values along one axis of the target.
    """
    plain = all(U.space.dim == 2 and U.is_standard for U in (source, target))
    # A small standard space has few frames, so the variety must come from the weights.
    bound = 5 if source.space.dim <= 3 and source.is_standard else 2
    while True:
        E, F = draw_frame(rng, source), axes(target) if easy else draw_frame(rng, target)
        weights = rng.dense_vector(rank, bound).primitive().numerators
        multiples = [c * φ.denominator for c, φ in zip(weights, E.duals)]
        functionals = [φ * c for c, φ in zip(multiples, E.duals)]
        A = Matrix.from_columns(F.vectors[:rank]) @ Matrix(functionals)
        g = content(A.flatten().numerators)
        if not plain or largest_entry(A) <= 15 * g:
            break
    ee, ff = E.squared_norms, F.squared_norms
    data = zip(multiples, ee.numerators, ff.numerators)
    squares = [Fraction(c * c * b * ee.denominator, g * g * a * ff.denominator) for c, a, b in data]
    terms = map(SingularTerm, squares, F.vectors, [φ / g for φ in functionals])
    return A / g, sorted(terms, reverse=True)


def total(terms: Sequence[SingularTerm]) -> Matrix:
    return Matrix.from_columns([t.image for t in terms]) @ Matrix([t.functional for t in terms])
