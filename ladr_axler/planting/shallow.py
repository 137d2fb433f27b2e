"""Disguises in which the orbit of one standard basis vector does not tell the minimal polynomial.

Almost every vector has the operator's own minimal polynomial. One that a dual at the top of the
longest chains kills does not, so these duals are given zeros.
"""

from functools import cache, partial

from ..exact import Matrix
from .draws import Rng
from .lattices import Rows
from .normal_forms import PrimaryForm
from .similarity import disguise, disguise_among

Supports = dict[int, range]
"""For some slots of the basis, the coordinates outside which that slot's dual is 0."""


def disguise_factors(rng: Rng, form: PrimaryForm) -> Matrix:
    """The first coordinates fall short in one factor, and the last ones in another."""
    F = form.matrix
    n, degree = F.order, sum([q.degree * k for q, k in form.minimal.powers])
    # A standard basis vector must not be an eigenvector, which would show.
    tops = [top for q, top in form.tops.items() if degree - q.degree > 1]
    if len(tops) < 2 or degree == n:
        return disguise(rng, F)[0]
    first, second, *_ = sorted(rng.shuffled(tops), key=len)
    cut = max(len(first) + 1, n // 2)
    supports = dict.fromkeys(first, range(cut))
    supports |= dict.fromkeys(second, range(min(cut, n - len(second) - 1), n))
    return _disguise(rng, F, supports)


def disguise_nilpotent(rng: Rng, form: PrimaryForm) -> Matrix:
    """The orbits of the standard basis have all lengths, and those at its two ends are short."""
    heights = [j for _, k in form.blocks for j in range(k)]
    high = sorted([j for j, h in enumerate(heights) if h > 1], key=lambda j: -heights[j])
    supports = {j: range(1, k + 3) for k, j in enumerate(high)}
    return _disguise(rng, form.matrix, supports if len(heights) > 4 else {})


def _disguise(rng: Rng, F: Matrix, supports: Supports) -> Matrix:
    (T,), _ = disguise_among(rng, [F], partial(_draw_rows, rng, F.order, supports), supports)
    return T


def _draw_rows(rng: Rng, n: int, supports: Supports, bound: int) -> tuple[Rows, Rows]:
    """One of a stock of bases, with new signs, and with the inner coordinates in a new order."""
    free = rng.shuffled([j for j in range(n) if j not in supports])
    slots = [*supports, *free]
    mixed = _mixed(n, tuple(supports.values()), bound + 1, rng.integer(1, 100 if n <= 6 else 8))
    order = [0, *rng.shuffled(range(1, n - 1)), n - 1][:: rng.nonzero(1)]
    places = [(k, rng.nonzero(1)) for k in order]
    members = [(slots.index(j), rng.nonzero(1)) for j in range(n)]
    vectors, duals = ([[s * t * A[j][k] for k, t in places] for j, s in members] for A in mixed)
    return vectors, duals


@cache
def _mixed(n: int, supports: tuple[range, ...], bound: int, index: int) -> tuple[Rows, Rows]:
    """A random walk by shears, in which a dual keeps within its support."""
    rng, allowed = Rng(f"shallow/{n}/{index}"), [*supports, *[range(n)] * (n - len(supports))]
    pivots: list[int] = []
    for support in allowed:
        pivots.append(next(k for k in support if k not in pivots))
    vectors = [[int(k == pivot) for k in range(n)] for pivot in pivots]
    duals = vectors.copy()

    def shear(j: int, k: int, c: int) -> None:
        v = [a + c * b for a, b in zip(vectors[j], vectors[k])]
        φ = [a - c * b for a, b in zip(duals[k], duals[j])]
        # Were it to lose the end of its support, the operator would be block triangular.
        kept = k >= len(supports) or (φ[allowed[k][-1]] and not any(φ[i] for i in outside[k]))
        if kept and max(map(abs, v + φ)) <= bound:
            vectors[j], duals[k] = v, φ

    outside = [[i for i in range(n) if i not in support] for support in allowed]
    for k, support in enumerate(supports):
        if pivots[k] != support[-1]:
            shear(pivots.index(support[-1]), k, 1)
    # A dual can gain only from those within its support, so the narrowest are mixed first.
    for support in sorted(dict.fromkeys(allowed), key=len):
        beyond = outside[allowed.index(support)]
        inside = [j for j, φ in enumerate(duals) if not any(φ[i] for i in beyond)]
        for _ in range((2 if beyond else 6) * len(inside) * (len(inside) - 1)):
            j, k = rng.sample(inside, 2)
            shear(j, k, rng.nonzero(1))
    return vectors, duals
