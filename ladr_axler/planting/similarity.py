"""Changes of basis that hide a planted operator. None of them eliminates."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property, partial
from itertools import chain, compress, count
from math import lcm
from operator import add, sub

from ..exact import Matrix, is_real, squared_modulus
from ..exact.gaussian import gaussian_gcd
from ..exact.kernels import times
from ..exact.scalars import lowest_terms
from ..givens.spaces import Field
from .draws import Level, Rng
from .lattices import Basis, Rows, dense_rows, largest, sheared

Arrows = set[tuple[int, int]]
"""The places off the diagonal where some form is not 0."""
Glue = dict[int, tuple[int, int]]
"""k: (j, d) adds vector j over d to vector k."""


def disguise(rng: Rng, form: Matrix, field: Field = "R") -> tuple[Matrix, Basis]:
    """An operator off whose matrix nothing can be read, and the basis in which it is `form`.

    The vectors of the basis are integers, and so is the operator if the form is. They seldom span
    ℤⁿ: then the gaps between eigenvalues would show as gcds, and ranks could be taken modulo 2.
    Over ℂ, which a form that is not real implies, the integers are Gaussian, and not all real.
    """
    (T,), basis = disguise_together(rng, form, field=field)
    return T, basis


def disguise_at(rng: Rng, level: Level, form: Matrix) -> tuple[Matrix, Basis]:
    """`disguise`, but at level 1 only a round of shears that leaves the entries small."""
    if level > 1:
        return disguise(rng, form)
    for tries in count():
        basis = sheared(rng, form.order)
        if largest_entry(T := basis.operator(form)) <= 9 + tries // 4:
            break
    return T, basis


def disguise_together(
    rng: Rng, *forms: Matrix, field: Field = "R", wanted: Callable[[Basis], bool] = bool
) -> tuple[list[Matrix], Basis]:
    """`disguise` for several operators in one basis, of a sort that is `wanted`."""
    n, field = forms[0].order, field if is_real(forms) else "C"
    draw_rows = partial(dense_rows, rng, n, field=field)
    return disguise_among(rng, forms, draw_rows, field=field, wanted=wanted)


def disguise_among(
    rng: Rng,
    forms: Sequence[Matrix],
    draw_rows: Callable[[int], tuple[Rows, Rows]],
    kept: Container[int] = (),
    field: Field = "R",
    wanted: Callable[[Basis], bool] = bool,
) -> tuple[list[Matrix], Basis]:
    """From a draw of vectors and duals within a bound. The `kept` duals change only in scale."""
    n, arrows = forms[0].order, set[tuple[int, int]]()
    for F in forms:
        rows = enumerate(F.numerators)
        own = [(j, k) for j, row in rows for k in compress(range(n), row) if j != k]
        if not own and len(set(F.main_diagonal().numerators)) == 1:
            raise ValueError("a multiple of the identity looks the same in every basis")
        arrows.update(own)
    stretches, glue = _stretches(rng, arrows), _glue(rng, forms, arrows, kept)
    scales = _scales(n, arrows, stretches, glue)
    coarse = [_coarsened(F, stretches, glue) for F in forms]
    # Both demands give way slowly, so that the planted structure is never redrawn.
    too_sparse = too_large = 0
    while True:
        drawn = draw_rows(2 + (n <= 3) + too_sparse // 6)
        if not wanted(basis := _Sublattice(*drawn, scales, glue)):
            continue
        operators = [*map(Basis.from_rows(*drawn).operator, coarse)]
        growth = (2 * n + 2) * (4 + too_large) // 4
        if not all(map(_is_mixed, operators)) or (field == "C" and is_real(operators)):
            too_sparse += 1
        elif any(_exceeds(T, F, growth) for T, F in zip(operators, forms)):
            too_large += 1
        else:
            return operators, basis


def _stretches(rng: Rng, arrows: Arrows) -> dict[int, int]:
    """For some k, a factor for the entry (k − 1, k), where that alone links a Jordan chain."""
    crossed = _spanned([(a, b) for a, b in arrows if b != a + 1])
    if not (links := {b for a, b in arrows if b == a + 1} - crossed):
        return {}
    factors = [*rng.choice(((2, 3), (3, 2))), rng.integer(1, 2), rng.integer(1, 3)]
    return dict(zip(rng.shuffled(sorted(links)), factors))


def _spanned(arrows: Iterable[tuple[int, int]]) -> set[int]:
    """Each k for which an arrow passes between k − 1 and k."""
    return {k for a, b in arrows for k in (range(a + 1, b + 1) if a < b else range(b + 1, a + 1))}


def _glue(rng: Rng, forms: Sequence[Matrix], arrows: Arrows, kept: Container[int]) -> Glue:
    """Disjoint pairs, where adding eigenvector j over d to vector k keeps the integers.

    So d divides the gap between their eigenvalues. Only the first is that large.
    """
    slots, lower, upper = range(forms[0].order), {a for a, _ in arrows}, {b for _, b in arrows}
    feet = rng.shuffled([j for j in slots if j not in upper and j not in kept])
    tops = rng.shuffled([k for k in slots if k not in lower]) if feet else []
    glue: Glue = {}
    while tops:
        k = tops.pop()
        for j in feet:
            gap = gaussian_gcd(*[F.numerators[j][j] - F.numerators[k][k] for F in forms])
            d = gaussian_gcd(gap, rng.integer(2, 3)) if gap and glue else gap
            if squared_modulus(d) > 1:
                glue[k] = j, rng.nonzero(1) * d
                feet, tops = [i for i in feet if i != j and i != k], [i for i in tops if i != j]
                break
    return glue


def _coarsened(F: Matrix, stretches: dict[int, int], glue: Glue) -> Matrix:
    """The operator's matrix in the basis that is drawn, if it is F in the `_Sublattice`."""
    rows = [*map(list, F.numerators)]
    for k, factor in stretches.items():
        rows[k - 1][k] *= factor
    for k, (j, d) in glue.items():
        rows[j][k] += (rows[k][k] - rows[j][j]) // d
    return Matrix.over(rows, F.denominator)


class _Sublattice(Basis):
    """A basis after gluing and stretching. Few topics need all of it, so it is found on demand."""

    def __init__(self, vectors: Rows, duals: Rows, scales: list[int], glue: Glue) -> None:
        self._vectors, self._duals = [*map(tuple, vectors)], [*map(tuple, duals)]
        self._scales, self._glue = scales, glue

    @cached_property
    def matrix(self) -> Matrix:
        columns: list[Iterable[int]] = [*map(times, self._scales, self._vectors)]
        for k, (j, d) in self._glue.items():
            columns[k] = map(add, columns[k], times(self._scales[k] // d, self._vectors[j]))
        return Matrix.over(zip(*columns))

    @cached_property
    def inverse(self) -> Matrix:
        scales, glue = self._scales, self._glue
        one = lcm(*scales, *[scales[j] * _denominator(d) for j, d in glue.values()])
        rows: list[Iterable[int]] = [times(one // s, φ) for s, φ in zip(scales, self._duals)]
        for k, (j, d) in glue.items():
            rows[j] = map(sub, rows[j], times(one // scales[j] // d, self._duals[k]))
        return Matrix.over(rows, one)


def _scales(n: int, arrows: Arrows, stretches: dict[int, int], glue: Glue) -> list[int]:
    """For each vector, after gluing. Each block is scaled to integers on its own."""
    inside, scales = _spanned(arrows), [1] * n
    start = 0
    for end in range(1, n + 1):
        if end not in inside:
            s = lcm(*[_denominator(glue[k][1]) for k in range(start, end) if k in glue])
            for k in reversed(range(start, end)):
                scales[k], s = s, s * stretches.get(k, 1)
            start = end
    return scales


def _denominator(d: int) -> int:
    """That of 1/d."""
    return lowest_terms([1], d)[1]


def _exceeds(T: Matrix, F: Matrix, growth: int) -> bool:
    size = largest_entry(T)
    return size > 4 * growth and size > growth * largest_entry(F)


def largest_entry(A: Matrix) -> int:
    """The largest numerator, in size."""
    return largest([*chain(*A.numerators)])


def _is_mixed(A: Matrix) -> bool:
    """Too few zeros to be block triangular in any order of the basis, which takes n − 1."""
    zeros = sum([row.count(0) - (not row[k]) for k, row in enumerate(A.numerators)])
    return zeros < A.height - 1
