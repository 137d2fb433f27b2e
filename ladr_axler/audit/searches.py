"""Recipes that search among small things: vectors of 0s and ±1s, and shears by ±1.

Where the numbers are not real, ±i counts as ±1 does.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, permutations, product
from operator import add, sub

from ..exact import Gaussian, Matrix, Multiset, Polynomial, Vector, is_real, span
from ..exact.gaussian import UNITS
from .sample import Guesses, Sample

LONGEST, LONGEST_COMPLEX, MOST = 12, 8, 200

_i = UNITS[1]
# A multiplier c, with a + cb and a − cb.
_STEPS: list[tuple[int, Callable[[int, int], int], Callable[[int, int], int]]] = [
    (1, add, sub),
    (-1, sub, add),
    (_i, lambda a, b: a + _i * b, lambda a, b: a - _i * b),
    (-_i, lambda a, b: a - _i * b, lambda a, b: a + _i * b),
]


def small_kernel(rows: Sequence[Vector], reach: int = 1) -> list[Vector]:
    """Nonzero integer vectors within reach of 0 that every row kills, by meeting in the middle.

    >>> small_kernel([Vector([2, 3, 5]), Vector([1, 0, 1])])
    [Vector([-1, -1, 1]), Vector([1, 1, -1])]
    """
    n, real = len(rows[0]), is_real(rows)
    weights = range(-reach, reach + 1) if real else (0, *UNITS)
    if n > (LONGEST if real else LONGEST_COMPLEX) or any(len(row) != n for row in rows):
        return []
    # A column is packed into one integer, in a base so large that no sum carries.
    base = 2 * reach * max(sum(map(_taxicab, row.numerators)) for row in rows) + 1
    columns = [sum(row.numerators[k] * base**j for j, row in enumerate(rows)) for k in range(n)]
    heads = defaultdict(list)
    for head, total in _signed_sums(columns[: n // 2], weights):
        heads[total].append(head)
    tails = _signed_sums(columns[n // 2 :], weights)
    found = (head + tail for tail, total in tails for head in heads.get(-total, ()))
    return list(map(Vector.over, islice(filter(any, found), MOST)))


def _signed_sums(
    terms: Sequence[int], weights: Sequence[int]
) -> Iterator[tuple[tuple[int, ...], int]]:
    sums = [0]
    for a in terms:
        sums = [total + c * a for total in sums for c in weights]
    return zip(product(weights, repeat=len(terms)), sums)


def small_functional(sample: Sample) -> Guesses:
    """For the t that puts u + tw in a span: a small φ that kills the rest has φ(u) + tφ(w) = 0."""
    view = sample.view
    if not (isinstance(sample.value, Fraction | Gaussian) and view.lists and view.vectors):
        return
    *others, w = view.rows
    reach = 2 if len(w) <= 4 else 1
    for k in -1, 0:
        u = (rest := others.copy()).pop(k)
        for φ in small_kernel(rest, reach) if rest and len(u) == len(w) == len(rest[0]) else ():
            if φ.dot(w):
                yield "try small functionals", -φ.dot(u) / φ.dot(w)
                return


def small_vectors(sample: Sample) -> Guesses:
    """The search succeeds if the answer is small, so the answer tells us without the search."""
    match sample.value:
        case Vector() as v:
            yield "try vectors of 0s and ±1s", _signs(v)
        case (Vector() as v, *_) as vectors if all(len(u) == len(v) for u in vectors):
            guess = tuple(map(_signs, vectors))
            if not sample.pays(guess) and (equations := span(vectors).annihilator().basis):
                guess = span(small_kernel(equations), len(v)).basis
            if len(guess) == len(vectors):
                yield "try vectors of 0s and ±1s", guess


def _signs(v: Vector) -> Vector:
    def sign(a: int) -> int:
        return (a > 0) - (a < 0)

    return Vector.over([sign(a.real) or sign(a.imag) * _i for a in v.numerators])


def near_twin_rows(sample: Sample) -> Guesses:
    """Shear while that shrinks the matrix. Once it falls into tiny blocks, the rest is reading."""
    view = sample.view
    readable = isinstance(sample.value, Polynomial | Multiset | Fraction | Gaussian)
    readable |= sample.problem.kind.name == "vectors"
    if not readable or view.grams or len(view.operators) != 1 or view.operators[0].order < 6:
        return
    A = view.operators[0]
    if _largest_block(A) > 2 and _largest_block(_unscrambled(A)) <= 2:
        yield "unscramble by near-twin rows", sample.value


def _unscrambled(A: Matrix) -> Matrix:
    n = A.order
    while shears := [shear for shear in _shears(A) if shear[0] > 0]:
        _, j, k, c = max(shears, key=lambda shear: shear[:3])
        N = Matrix.outer(Vector.unit(n, j), Vector.unit(n, k)) * c
        A = N.minus(-1) @ A @ (-N).minus(-1)
    return A


def _shears(A: Matrix) -> Iterator[tuple[int, int, int, int]]:
    """Those I + cEⱼₖ that a pair of near twins suggests, with the size lost off the diagonal.

    Conjugating by one adds c times row k to row j, and takes c times column j from column k. The
    eye sees it only if that leaves at most a third of the row, or of the column.
    """
    rows, columns = A.numerators, A.transpose().numerators
    size: Callable[[int], int] = abs if A.is_real() else _taxicab
    across, down = (
        [sum(map(size, v)) - size(v[k]) for k, v in enumerate(lines)] for lines in (rows, columns)
    )
    for j, k in permutations(range(len(rows)), 2):
        shared = size(rows[j][k])
        for c, do, undo in _STEPS[: 2 if size is abs else 4]:
            row, column = list(map(do, rows[j], rows[k])), list(map(undo, columns[k], columns[j]))
            corner = size(row[k] - c * row[j])
            row[j] = row[k] = column[j] = column[k] = 0
            a, b = sum(map(size, row)), sum(map(size, column))
            if 3 * a <= across[j] - shared or 3 * b <= down[k] - shared:
                yield across[j] + down[k] - shared - (a + b + corner), j, k, c


def _taxicab(a: int) -> int:
    return abs(a.real) + abs(a.imag)


def _largest_block(A: Matrix) -> int:
    """On the diagonal, when the basis is put in the best order."""
    n, rows = A.order, A.numerators
    links = Matrix.over(
        [[j == k or a != 0 for k, a in enumerate(row)] for j, row in enumerate(rows)]
    )
    paths = (links**n).numerators
    return max(sum(bool(paths[j][k] and paths[k][j]) for k in range(n)) for j in range(n))
