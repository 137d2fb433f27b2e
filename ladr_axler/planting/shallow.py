"""Disguises in which the orbit of one standard basis vector does not tell the minimal polynomial.

Almost every vector has the operator's own minimal polynomial. One that a dual at the top of the
longest chains kills does not, so these duals are given zeros. Rows go likewise with the feet.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, permutations

from ..exact import Matrix
from .draws import Rng
from .lattices import Basis, Rows, dense_rows, shear
from .normal_forms import PrimaryForm
from .orthogonality import any_proportional
from .similarity import disguise, disguise_among, disguise_together

Slots = Sequence[int]
Zeros = Sequence[Sequence[int]]
"""For each slot of the basis, some coordinates that must stay 0."""

SMALL = frozenset(range(-3, 4))
ROUNDS = 4
"""A basis that will not do is sheared again, so many times, before another is drawn."""


def disguise_factors(rng: Rng, form: PrimaryForm) -> Matrix:
    """Nearly every column falls short in some factor, and most often so do the outer rows."""
    F, longest, tops = form.matrix, dict(form.minimal.powers), form.tops
    n, degree = F.order, sum([q.degree * k for q, k in longest.items()])
    feet = [[j - q.degree * (longest[q] - 1) for j in top] for q, top in tops.items()]
    order, tries = [*range(n)], count()

    def has_short_ends(basis: Basis) -> bool:
        """Put the least telling coordinates at the ends. The demand on them gives way slowly."""
        sides = zip(basis.matrix.numerators, zip(*basis.inverse.numerators))
        telling = [_tells(row, feet) + _tells(column, tops.values()) for row, column in sides]
        first, last, *inner = sorted(range(n), key=telling.__getitem__)
        order[:] = first, *inner, last
        return telling[first] + telling[last] <= next(tries) // patience

    wanted = has_short_ends if n > 4 and F.is_real() else bool
    # A standard basis vector must not be an eigenvector, which would show.
    usable = [top for q, top in tops.items() if degree - q.degree > 1]
    if len(usable) < 2 or degree == n:
        patience = 2
        (T,), _ = disguise_together(rng, F, wanted=wanted)
    else:
        patience = 16
        first, second = sorted(rng.shuffled(usable), key=len)[:2]
        bases = _in_two_parts(rng, n, first, second)
        (T,), _ = disguise_among(rng, [F], lambda _: next(bases), {*first, *second}, wanted=wanted)
    order = order[:: rng.nonzero(1)]
    return T.submatrix(order, order)


def _tells(coordinates: Sequence[int], ends: Iterable[Slots]) -> bool:
    """Whether a vector reaches the end of a longest chain, for every factor."""
    return all(any(map(coordinates.__getitem__, slots)) for slots in ends)


def _in_two_parts(rng: Rng, n: int, first: Slots, second: Slots) -> Iterator[tuple[Rows, Rows]]:
    """Bases whose `first` duals keep to the first coordinates, and `second` duals to the last."""
    cut = max(len(first) + 1, min(n // 2, n - len(second) - 1))
    while True:
        free = rng.shuffled([j for j in range(n) if j not in first and j not in second])
        slots = [*first, *free, *second]
        left, right = slots[:cut], slots[cut:]
        vectors, duals = _direct_sum(rng, left, right)
        # With no room to spare, the second duals would span all that vanish on the first part.
        for i in range(cut, n) if len(right) == len(second) else ():
            c = rng.nonzero(1)
            for v, φ in zip(vectors, duals):
                v[i] += c * v[cut - 1]
                φ[cut - 1] -= c * φ[i]
        pairs = [(j, k) for k in free for j in (right if k in left else left)]
        for _ in range(ROUNDS):
            _shear_across(rng, vectors, duals, pairs, [()] * n, [()] * n)
            yield vectors, duals


def disguise_nilpotent(rng: Rng, form: PrimaryForm) -> Matrix:
    """The orbits of the first and last columns and rows have any lengths up to the index."""
    F = form.matrix
    if (n := F.order) <= 4:
        return disguise(rng, F)[0]
    # One link breaks modulo 5, as others will modulo 2 and 3.
    link = rng.choice([j for j, row in enumerate(F.numerators) if any(row)])
    F = Matrix.diagonal([5 if j == link else 1 for j in range(n)]) @ F
    bases = _with_short_ends(rng, [k for _, k in form.blocks])
    return disguise_among(rng, [F], lambda _: next(bases))[0][0]


def _with_short_ends(rng: Rng, sizes: Sequence[int]) -> Iterator[tuple[Rows, Rows]]:
    """Two outer coordinates are sheared into a dense basis, and rise no higher in the chains.

    No two rows or columns of the operator are parallel, which takes a rank of 3 or more.
    """
    n = sum(sizes)
    heights = [j for k in sizes for j in range(k)]
    depths = [k - 1 - j for k in sizes for j in range(k)]
    while True:
        slots = rng.shuffled(range(n))
        first, *inner, last = slots
        # Were both ends that low in a lone chain, their images would be parallel.
        if heights.count(1) == 1 and any(x[first] <= 1 >= x[last] for x in (heights, depths)):
            continue
        vectors, duals = _direct_sum(rng, [first], inner, [last])
        v_zeros, φ_zeros = (
            [[i for i in (0, -1) if level > 1 and level > levels[slots[i]]] for level in levels]
            for levels in (depths, heights)
        )
        pairs = [p for p in permutations(range(n), 2) if first in p or last in p]
        for _ in range(ROUNDS):
            _shear_across(rng, vectors, duals, pairs, v_zeros, φ_zeros)
            sides = compress(vectors, depths), compress(duals, heights)
            if not any(any_proportional(Matrix.over(side).columns()) for side in sides):
                yield vectors, duals


def _direct_sum(rng: Rng, *parts: Slots) -> tuple[Rows, Rows]:
    """Each part holds a dense basis of coordinates of its own."""
    n, before = sum(map(len, parts)), 0
    vectors, duals = [[0] * n for _ in range(n)], [[0] * n for _ in range(n)]
    for part in parts:
        end = before + len(part)
        for j, v, φ in zip(part, *dense_rows(rng, len(part))):
            vectors[j][before:end], duals[j][before:end] = v, φ
        before = end
    return vectors, duals


def _shear_across(
    rng: Rng,
    vectors: Rows,
    duals: Rows,
    pairs: list[tuple[int, int]],
    v_zeros: Zeros,
    φ_zeros: Zeros,
) -> None:
    """Once for each pair, where that keeps the zeros, and keeps the entries small."""
    for j, k in rng.shuffled(pairs):
        if v_zeros[j] and any(vectors[k][i] for i in v_zeros[j]):
            continue
        if φ_zeros[k] and any(duals[j][i] for i in φ_zeros[k]):
            continue
        v, φ = shear(vectors, duals, j, k, rng.nonzero(1))
        if SMALL.issuperset(v + φ):
            vectors[j], duals[k] = v, φ
