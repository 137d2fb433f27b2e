"""Changes of basis that hide a planted operator. None of them eliminates."""

from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain, count, pairwise
from math import lcm
from operator import mul

from ..exact import Matrix, is_real, squared_modulus
from ..exact.gaussian import gaussian_gcd
from ..exact.scalars import ratio
from ..givens.spaces import Field
from .draws import Level, Rng
from .lattices import Basis, Rows, dense_rows, largest, sheared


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


def disguise_together(rng: Rng, *forms: Matrix, field: Field = "R") -> tuple[list[Matrix], Basis]:
    """`disguise` for several operators in one basis."""
    n, field = forms[0].order, field if is_real(forms) else "C"
    return disguise_among(rng, forms, partial(dense_rows, rng, n, field=field), field=field)


def disguise_among(
    rng: Rng,
    forms: Sequence[Matrix],
    draw_rows: Callable[[int], tuple[Rows, Rows]],
    kept: Container[int] = (),
    field: Field = "R",
) -> tuple[list[Matrix], Basis]:
    """From a draw of vectors and duals within a bound. The `kept` duals change only in scale."""
    n = forms[0].order
    if not all(form.minus(form[0, 0]) for form in forms):
        raise ValueError("a multiple of the identity looks the same in every basis")
    arrows = {
        (j, k) for F in forms for j, row in enumerate(F.numerators) for k, a in enumerate(row) if a
    }
    arrows -= {(k, k) for k in range(n)}
    # Both demands give way slowly, so that the planted structure is never redrawn.
    too_sparse = too_large = 0
    while True:
        vectors, duals = draw_rows(2 + (n <= 3) + too_sparse // 6)
        basis = _sublattice(
            vectors, duals, arrows, _stretches(rng, n, arrows), _glue(rng, forms, arrows, kept)
        )
        operators = [basis.operator(form) for form in forms]
        growth = (2 * n + 2) * (4 + too_large) // 4
        if not all(map(_is_mixed, operators)) or (field == "C" and is_real(operators)):
            too_sparse += 1
        elif any(
            largest_entry(T) > growth * max(largest_entry(F), 4) for T, F in zip(operators, forms)
        ):
            too_large += 1
        else:
            return operators, basis


def _stretches(rng: Rng, n: int, arrows: set[tuple[int, int]]) -> list[int]:
    """For each k, a factor for the entry (k − 1, k), where that alone links a Jordan chain."""
    crossing = {k for a, b in arrows if b != a + 1 for k in range(min(a, b) + 1, max(a, b) + 1)}
    links = rng.shuffled([k for k in range(1, n) if (k - 1, k) in arrows and k not in crossing])
    factors = dict(zip(links, [*rng.shuffled((2, 3)), rng.integer(1, 2), rng.integer(1, 3)]))
    return [factors.get(k, 1) for k in range(n)]


def _glue(
    rng: Rng, forms: Sequence[Matrix], arrows: set[tuple[int, int]], kept: Container[int]
) -> dict[int, tuple[int, Fraction]]:
    """Disjoint pairs k: (j, t), where adding t times eigenvector j to vector k keeps the integers.

    The denominator of t divides the gap between their eigenvalues. Only the first is that large.
    """
    n = forms[0].order
    feet = [j for j in rng.shuffled(range(n)) if j not in kept and all(j != b for _, b in arrows)]
    glue: dict[int, tuple[int, Fraction]] = {}
    for k in [k for k in rng.shuffled(range(n)) if all(k != a for a, _ in arrows)]:
        for j in feet if all(k != j for j, _ in glue.values()) else ():
            gap = gaussian_gcd(*[F.numerators[j][j] - F.numerators[k][k] for F in forms])
            d = gaussian_gcd(gap, rng.choice((2, 3))) if gap and glue else gap
            if squared_modulus(d) > 1:
                glue[k] = j, ratio(rng.nonzero(1), d)
                feet = [i for i in feet if i not in (j, k)]
                break
    return glue


def _sublattice(
    vectors: Rows,
    duals: Rows,
    arrows: set[tuple[int, int]],
    stretches: list[int],
    glue: dict[int, tuple[int, Fraction]],
) -> Basis:
    """The basis after gluing and stretching, with each block scaled to integers on its own."""
    n = len(vectors)
    inside = {k for a, b in arrows for k in range(min(a, b) + 1, max(a, b) + 1)}
    scales: list[int] = []
    for start, end in pairwise([k for k in range(n + 1) if k not in inside]):
        d = lcm(*[glue[k][1].denominator for k in range(start, end) if k in glue])
        scales += [*accumulate(stretches[end - 1 : start : -1], mul, initial=d)][::-1]
    columns = [[s * a for a in v] for s, v in zip(scales, vectors)]
    one = lcm(*scales) * lcm(*[t.denominator for _, t in glue.values()])
    rows = [[one // s * a for a in φ] for s, φ in zip(scales, duals)]
    for k, (j, t) in glue.items():
        up, down = (t * scales[k]).numerator, (t * one / scales[j]).numerator
        columns[k] = [a + up * b for a, b in zip(columns[k], vectors[j])]
        rows[j] = [a - down * b for a, b in zip(rows[j], duals[k])]
    return Basis(Matrix.over(zip(*columns)), Matrix.over(rows, one))


def largest_entry(A: Matrix) -> int:
    """The largest numerator, in size."""
    return largest([*chain(*A.numerators)])


def _is_mixed(A: Matrix) -> bool:
    """Too few zeros to be block triangular in any order of the basis, which takes n − 1."""
    zeros = sum([row.count(0) - (not row[k]) for k, row in enumerate(A.numerators)])
    return zeros < A.height - 1
