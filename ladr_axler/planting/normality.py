"""Operators that are self-adjoint or normal, and `spoiled` ones that only just are not."""

from collections.abc import Sequence
from itertools import permutations

from ..exact import I, Matrix, Polynomial
from ..givens.inner_products import InnerProduct, Integral
from ..givens.maps import ByTerms
from ..givens.polynomial_operators import SubstitutionTerm
from ..givens.spaces import PolynomialSpace
from ..theory.polynomials import ONE
from .complex_draws import draw_nonreal
from .draws import Rng
from .frames import draw_frame
from .inner_products import draw_entries
from .spectral import integral_multiple, integral_spectrum

# Each pair agrees modulo 2 or modulo 3.
_UNEQUAL = [(a, b) for a, b in permutations(range(1, 7), 2) if abs(a - b) in (2, 3, 4)]


def draw_self_adjoint(rng: Rng, inner: InnerProduct, *, spoiled: bool = False) -> Matrix:
    """MG, which is self-adjoint just if M = M*.

    A spoiled M has a pair of unequal real parts of one sign. Over ℂ a pair may lack its conjugate
    instead, but seldom, as a count of signs shows that.
    """
    n, field = inner.space.dim, inner.space.field
    lower = [draw_entries(rng, j + 1, 6 if n <= 3 else 4, field) for j in range(n)]
    M = [[lower[j][k] if k < j else lower[k][j].conjugate() for k in range(n)] for j in range(n)]
    for k in range(n):
        M[k][k] = M[k][k].real
    if spoiled and field == "C" and rng.chance(1, 3):
        j, k = rng.sample(range(n), 2)
        M[j][k] = M[k][j] = draw_nonreal(rng, 3)
    elif spoiled:
        (j, k), sign = rng.sample(range(n), 2), rng.nonzero(1)
        for (r, s), a in zip([(j, k), (k, j)], rng.choice(_UNEQUAL)):
            M[r][s] += sign * a - M[r][s].real
    return Matrix(M) @ inner.gram


def draw_normal(rng: Rng, inner: InnerProduct, *, spoiled: bool = False) -> Matrix:
    """A self-adjoint operator plus a nonzero skew one.

    The skew part turns planes inside eigenspaces of the other, so the two commute. If `spoiled`,
    one of the planes lies across two eigenspaces, and the sum is not normal.
    """
    if inner.space.is_complex:
        return _complex_normal(rng, inner, spoiled)
    if (n := inner.space.dim) == 2:
        (a, b), sign = rng.choice(_UNEQUAL), rng.nonzero(1)
        M = [[0, a], [-a, 0]]
        if spoiled:
            M = rng.choice([[[0, a], [-b, 0]], [[rng.nonzero(2), a], [-a, 0]]])
        return (Matrix.over(M) @ inner.gram * sign).minus(rng.integer(-9, 9))
    frame, planes = draw_frame(rng, inner), rng.integer(max(1, n // 3), n // 2)
    spectrum = integral_spectrum(rng, frame, [2] * planes + [1] * (n - 2 * planes))
    T, vectors = frame.operator(spectrum), frame.vectors
    for k in [int(spoiled), *range(2, 2 * planes, 2)]:
        u, v = vectors[k : k + 2]
        skew = Matrix.outer(u, inner.form(v)) - Matrix.outer(v, inner.form(u))
        T += integral_multiple(skew) * rng.nonzero(3 if n == 3 else 2)
    return T


def _complex_normal(rng: Rng, inner: InnerProduct, spoiled: bool) -> Matrix:
    """A + iB, for self-adjoint A and B, is normal just if they commute."""
    n = inner.space.dim
    while True:
        E = draw_frame(rng, inner)
        A, B = (
            F.operator(integral_spectrum(rng, F, [n - 1, 1] if k else [1] * n))
            for k, F in enumerate([E, draw_frame(rng, inner) if spoiled else E])
        )
        if (A @ B != B @ A) == spoiled:
            return A + B * I


def interleaved(blocks: Sequence[Matrix], order: Sequence[int]) -> Matrix:
    """The direct sum, with its coordinates in this order."""
    return Matrix.block_diagonal(*blocks).submatrix(order, order)


def draw_jacobi(rng: Rng, n: int, *, spoiled: bool) -> tuple[Integral, ByTerms]:
    """p ↦ c(wqp′)′/w + dp, where q is 0 at both ends, is self-adjoint under the weight w.

    Its eigenvalues are distinct, so under another weight it is not even normal, if n ≥ 3.
    """
    a, b = sorted(rng.sample(range(-2, 4), 2))
    left, right = Polynomial([-a, 1]), Polynomial([b, -1])
    (α, β), other = rng.sample([(0, 0), (0, 1), (1, 0), (1, 1)], 2)
    c, d = rng.nonzero(3), rng.nonzero(15)
    multipliers = ONE * d, (right * (α + 1) - left * (β + 1)) * c, left * right * c
    terms = [SubstitutionTerm(q, k, 1, 0) for k, q in enumerate(multipliers)]
    α, β = other if spoiled else (α, β)
    V = PolynomialSpace(n)
    return Integral(V, a, b, left**α * right**β), ByTerms(V, V, tuple(terms[::-1]))
