"""Maps between inner product spaces, planted by their spectral or singular value decompositions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from ..exact import Matrix
from ..givens.inner_products import ByGram, InnerProduct
from .draws import Level, Rng
from .frames import Frame, draw_frame, draw_geometry
from .spaces import draw_codomain, draw_space


def spectral_dimension(level: Level) -> int:
    """A little under the usual one, as an inner product adds to the work."""
    return level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 10)


def draw_setting(rng: Rng, level: Level, dim: int | None = None) -> InnerProduct:
    """A space with an inner product."""
    return draw_geometry(rng, level, draw_space(rng, level, dim or spectral_dimension(level)))


def draw_target(rng: Rng, level: Level, source: InnerProduct) -> InnerProduct:
    """The codomain of a map: the domain itself, or a space of about its dimension."""
    if rng.chance(1, 3):
        return source
    dim = max(2, source.space.dim + rng.integer(-1, level.pick(0, 1)))
    target = draw_geometry(rng, level, draw_codomain(rng, level, dim))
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
        λ = step * rng.nonzero(max(1, 12 // step))
        while λ in values:
            λ += step
        values += [λ] * m
    shift = rng.integer(-9, 9) if least is None else least - min(values)
    return [λ + shift for λ in values]


def draw_multiplicities(rng: Rng, n: int) -> list[int]:
    """At least two, the largest first. From dimension 3 on, that one is more than 1."""
    return rng.partition(n, rng.integer(min(2, n - 1), (n + 1) // 2))


def draw_positive(rng: Rng, frame: Frame, least: int) -> Matrix:
    """A positive operator with these eigenvectors, and no multiple of the identity."""
    n = frame.matrix.order
    multiplicities = rng.partition(n, rng.integer(1, (n + 1) // 2))
    return frame.operator(Matrix.diagonal(integral_spectrum(rng, frame, multiplicities, least)))


def draw_normal(rng: Rng, inner: InnerProduct, *, spoiled: bool = False) -> Matrix:
    """A self-adjoint operator plus a nonzero skew one, in dimension at least 3.

    The skew part turns planes inside eigenspaces of the other, so the two commute. If `spoiled`,
    one of the planes lies across two eigenspaces, and the sum is not normal.
    """
    frame, n = draw_frame(rng, inner), inner.space.dim
    planes = rng.integer(max(1, n // 3), n // 2)
    spectrum = integral_spectrum(rng, frame, [2] * planes + [1] * (n - 2 * planes))
    T, vectors = frame.operator(Matrix.diagonal(spectrum)), frame.vectors
    for k in [int(spoiled), *range(2, 2 * planes, 2)]:
        u, v = vectors[k : k + 2]
        skew = Matrix.outer(u, inner.gram @ v) - Matrix.outer(v, inner.gram @ u)
        T += integral_multiple(skew) * rng.nonzero(3 if n == 3 else 2)
    return T


def draw_symmetric(rng: Rng, n: int, bound: int) -> Matrix:
    """With no zero entry."""
    lower = [rng.dense_vector(j + 1, bound).numerators for j in range(n)]
    return Matrix.over([[lower[max(j, k)][min(j, k)] for k in range(n)] for j in range(n)])


def integral_multiple(A: Matrix) -> Matrix:
    """The positive multiple whose entries are coprime integers."""
    return Matrix.unflatten(A.flatten().primitive(), A.width)


@dataclass(frozen=True)
class SingularTerm:
    """One term v ↦ s⟨v, e⟩f of a singular value decomposition."""

    s_squared: Fraction
    matrix: Matrix


def draw_singular_terms(
    rng: Rng, source: InnerProduct, target: InnerProduct, rank: int
) -> list[SingularTerm]:
    """Terms with integer matrices, the largest first."""
    E, F, terms = draw_frame(rng, source), draw_frame(rng, target), []
    bound = 3 if source.space.dim == 2 else 2
    for φ, f, ee, ff in list(zip(E.duals, F.vectors, E.squared_norms, F.squared_norms))[:rank]:
        c = φ.denominator * rng.nonzero(bound)
        terms.append(SingularTerm(c * c * ff / ee, Matrix.outer(f, φ * c)))
    return sorted(terms, key=lambda term: term.s_squared, reverse=True)


def total(terms: Sequence[SingularTerm]) -> Matrix:
    return sum([term.matrix for term in terms[1:]], terms[0].matrix)
