"""Disguises in which the orbit of one standard basis vector does not tell the minimal polynomial.

Almost every vector has the operator's own minimal polynomial. One that a dual at the top of the
longest chains kills does not, so these duals are given zeros. Rows go likewise with the feet.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import compress, permutations
from operator import itemgetter

from ..exact import Matrix
from .draws import Rng
from .lattices import Basis, Rows, dense_rows, largest, shear
from .normal_forms import PrimaryForm
from .orthogonality import any_proportional
from .similarity import disguise, disguise_among

Supports = dict[int, range]
"""For some slots of the basis, the coordinates outside which that slot's dual is 0."""


def disguise_factors(rng: Rng, form: PrimaryForm) -> Matrix:
    """Nearly every column falls short in some factor, and most often so do the outer rows."""
    F, longest = form.matrix, dict(form.minimal.powers)
    if F.order <= 4 or not F.is_real():
        return _short_columns(rng, form)[0]
    feet = [[j - q.degree * (longest[q] - 1) for j in top] for q, top in form.tops.items()]
    tries = []
    for _ in range(5):
        T, basis = _short_columns(rng, form)
        sides = (basis.matrix, feet), (basis.inverse.transpose(), form.tops.values())
        telling = [
            sum([all(any(A.numerators[i][j] for j in js) for js in ends) for A, ends in sides])
            for i in range(F.order)
        ]
        first, last, *inner = sorted(range(F.order), key=telling.__getitem__)
        order = [first, *inner, last]
        tries.append((telling[first] + telling[last], T.submatrix(order, order)))
        if not telling[last]:
            break
    return min(tries, key=itemgetter(0))[1]


def _short_columns(rng: Rng, form: PrimaryForm) -> tuple[Matrix, Basis]:
    """The first coordinates fall short in one factor, and the last ones in another."""
    F = form.matrix
    n, degree = F.order, sum([q.degree * k for q, k in form.minimal.powers])
    # A standard basis vector must not be an eigenvector, which would show.
    tops = [top for q, top in form.tops.items() if degree - q.degree > 1]
    if len(tops) < 2 or degree == n:
        return disguise(rng, F)
    first, second, *_ = sorted(rng.shuffled(tops), key=len)
    cut = max(len(first) + 1, n // 2)
    supports = dict.fromkeys(first, range(cut))
    supports |= dict.fromkeys(second, range(min(cut, n - len(second) - 1), n))
    return _disguise(rng, F, supports)


def disguise_nilpotent(rng: Rng, form: PrimaryForm) -> Matrix:
    """The orbits of the first and last columns and rows have any lengths up to the index."""
    sizes, F = tuple([k for _, k in form.blocks]), form.matrix
    if (n := F.order) <= 4:
        return _disguise(rng, F, {})[0]
    # One link breaks modulo 5, as others will modulo 2 and 3.
    link = rng.choice([j for j, row in enumerate(F.numerators) if any(row)])
    F = Matrix.diagonal([5 if j == link else 1 for j in range(n)]) @ F

    def draw_rows(bound: int) -> tuple[Rows, Rows]:
        mixed = _short_ends(sizes, bound + 1, rng.integer(1, 60 if n <= 6 else 12))
        return _rearranged(rng, mixed, range(n))

    return disguise_among(rng, [F], draw_rows)[0][0]


@cache
def _short_ends(sizes: tuple[int, ...], bound: int, index: int) -> tuple[Rows, Rows]:
    """Two outer coordinates are sheared into a dense basis, and rise no higher in the chains.

    No two rows or columns of the operator are parallel, which takes a rank of 3 or more.
    """
    rng, n = Rng(f"ends/{sizes}/{index}"), sum(sizes)
    heights = [j for k in sizes for j in range(k)]
    depths = [k - 1 - j for k in sizes for j in range(k)]
    while True:
        slots = rng.shuffled(range(n))
        first, *inner, last = slots
        vectors, duals = (
            [[int(j == first), *rows.get(j, [0] * (n - 2)), int(j == last)] for j in range(n)]
            for rows in [dict(zip(inner, A)) for A in dense_rows(rng, n - 2)]
        )
        v_zeros, φ_zeros = (
            [[i for i in (0, -1) if level > max(levels[slots[i]], 1)] for level in levels]
            for levels in (depths, heights)
        )
        for j, k in rng.shuffled([p for p in permutations(range(n), 2) if first in p or last in p]):
            if any(vectors[k][i] for i in v_zeros[j]) or any(duals[j][i] for i in φ_zeros[k]):
                continue
            v, φ = shear(vectors, duals, j, k, rng.nonzero(1))
            if largest(v + φ) <= bound:
                vectors[j], duals[k] = v, φ
        sides = compress(vectors, depths), compress(duals, heights)
        if not any(any_proportional(Matrix.over(side).columns()) for side in sides):
            return vectors, duals


def _disguise(rng: Rng, F: Matrix, supports: Supports) -> tuple[Matrix, Basis]:
    (T,), basis = disguise_among(rng, [F], partial(_draw_rows, rng, F.order, supports), supports)
    return T, basis


def _draw_rows(rng: Rng, n: int, supports: Supports, bound: int) -> tuple[Rows, Rows]:
    """One of a stock of bases."""
    free = rng.shuffled([j for j in range(n) if j not in supports])
    slots = [*supports, *free]
    mixed = _mixed(n, tuple(supports.values()), bound + 1, rng.integer(1, 100 if n <= 6 else 8))
    return _rearranged(rng, mixed, slots)


def _rearranged(rng: Rng, mixed: tuple[Rows, Rows], slots: Sequence[int]) -> tuple[Rows, Rows]:
    """With new signs, and with the inner coordinates in a new order."""
    n = len(slots)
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

    def step(j: int, k: int, c: int) -> None:
        v, φ = shear(vectors, duals, j, k, c)
        # Were it to lose the end of its support, the operator would be block triangular.
        kept = k >= len(supports) or (φ[allowed[k][-1]] and not any(φ[i] for i in outside[k]))
        if kept and max(map(abs, v + φ)) <= bound:
            vectors[j], duals[k] = v, φ

    outside = [[i for i in range(n) if i not in support] for support in allowed]
    for k, support in enumerate(supports):
        if pivots[k] != support[-1]:
            step(pivots.index(support[-1]), k, 1)
    # A dual can gain only from those within its support, so the narrowest are mixed first.
    for support in sorted(dict.fromkeys(allowed), key=len):
        beyond = outside[allowed.index(support)]
        inside = [j for j, φ in enumerate(duals) if not any(φ[i] for i in beyond)]
        for _ in range((2 if beyond else 6) * len(inside) * (len(inside) - 1)):
            j, k = rng.sample(inside, 2)
            step(j, k, rng.nonzero(1))
    return vectors, duals
