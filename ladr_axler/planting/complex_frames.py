"""Complex inner products, orthogonal bases and unitary matrices, all with small entries.

None of these bases stays orthogonal if the conjugate is forgotten.
"""

from functools import lru_cache
from operator import mul

from ..exact import I, Matrix, Scalar, Vector
from ..exact.gaussian import UNITS
from ..givens.inner_products import ByGram, InnerProduct, Weighted
from ..givens.spaces import Euclidean, Space, complexified
from ..theory.inner_products import gram_matrix, gram_schmidt
from .complex_draws import draw_gaussian, draw_nonreal, draw_unit
from .draws import Level, Rng
from .frames import Frame, draw_frame, draw_geometry

_SMALL: tuple[Scalar, ...] = (1, 1 + I, 2, 2 + I)


def draw_complex_geometry(rng: Rng, level: Level, space: Space) -> InnerProduct:
    """`draw_geometry` on this space taken over ℂ."""
    inner = draw_geometry(rng, level, space)
    return draw_hermitian(rng, space.dim) if isinstance(inner, ByGram) else complexified(inner)


def draw_hermitian(rng: Rng, n: int, bound: int = 1) -> ByGram:
    """R*DR on ℂⁿ, not real, for a triangular R with ones on its diagonal."""
    rows = [[0] * k + [1] + [draw_gaussian(rng, bound) for _ in range(n - k - 1)] for k in range(n)]
    rows[0][1] = draw_nonreal(rng, bound)
    D = Matrix.diagonal([rng.integer(1, 3) for _ in range(n)])
    return ByGram(Euclidean(n, field="C"), gram_matrix(Matrix(rows).columns(), D))


def draw_complex_frame(rng: Rng, inner: InnerProduct) -> Frame:
    """An orthogonal basis of short Gaussian integer vectors, in dimension 2 or more."""
    G = inner.gram
    axes, weights = _axes(G)
    while True:
        vectors = [(axes @ arm).shortest() * draw_unit(rng) for arm in _arms(rng, weights)]
        P = Matrix.from_columns(vectors)
        if not (P.transpose() @ G @ P).is_diagonal():
            break
    norms = Vector([inner(v, v) for v in vectors])
    duals = Matrix([(G @ v).conjugate() / norm for v, norm in zip(vectors, norms)])
    return Frame(P, duals, norms)


def draw_unitary(rng: Rng, n: int, count: int, rounds: int = 1) -> Matrix:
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


@lru_cache(maxsize=1024)
def _axes(G: Matrix) -> tuple[Matrix, Weighted]:
    """An orthogonal basis as columns, and a multiple of the inner product in its coordinates."""
    vectors = [v.shortest() for v in gram_schmidt(Matrix.identity(G.order).rows(), G)]
    norms = gram_matrix(vectors, G).main_diagonal().primitive()
    return Matrix.from_columns(vectors), Weighted(Euclidean(G.order), norms)


def _arms(rng: Rng, inner: Weighted) -> list[Vector]:
    """A real frame, with a phase on each axis, and then complex turns that keep it short."""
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
