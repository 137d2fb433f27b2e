"""Eval tasks that are train tasks in a thin disguise."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import permutations, product

from ..exact import Matrix, Vector, squared_modulus
from ..exact.gaussian import UNITS
from .ceilings import TELLING, TWINS, Score
from .fitted import wording
from .sample import Pool, Sample

EXHAUSTIVE = 4
"""In a larger dimension, twins are known by their invariants, with no search."""


def twin_scores(train: Pool, scouts: int) -> list[Score]:
    """Eval tasks are dear to mint, so none is, unless so many train tasks hold a pair of twins."""
    groups = _by_look(train.first(scouts)).values()
    if not any(_twins(first, s) for first, *rest in groups for s in rest):
        return []
    known = _by_look(train.first(train.limit))
    evals = Pool(train.start._replace(split="eval"), max(train.limit // 8, 1))
    scores = _scores(evals.first(TELLING), known)
    return _scores(evals.first(evals.limit), known) if any(s.paid for s in scores) else scores


def _scores(tests: Sequence[Sample], known: dict[Hashable, list[Sample]]) -> list[Score]:
    alike = [(s, known.get(_look(s), [])) for s in tests]
    counts = {"a twin in train": sum(any(_twins(s, t) for t in group) for s, group in alike)}
    # Few answers are possible on a guessable topic, so there a likeness proves nothing.
    if not tests[0].problem.guessable():
        paid = sum(s.pays(group[0].value) for s, group in alike if group)
        counts["the answer of a train task that looks the same"] = paid
    return [Score(name, count, len(tests), TWINS) for name, count in counts.items()]


def _by_look(samples: Sequence[Sample]) -> dict[Hashable, list[Sample]]:
    groups = defaultdict(list)
    for s in samples:
        groups[_look(s)].append(s)
    return groups


def _look(sample: Sample) -> Hashable:
    """The sizes of each object's entries, in order of size and with no common factor."""
    view = sample.view
    if not (view.rows or view.polynomials):
        return sample.task.id
    flat = [A.flatten() for A in (view.matrices | view.grams).values()] + [*view.vectors.values()]
    return (
        wording(sample),
        *[(name, A.shape) for name, A in view.matrices.items()],
        *view.lists,
        *view.numbers.items(),
        *[p.monic() for p in view.polynomials.values()],
        *map(_sizes, flat),
        *[tuple(sorted(map(_sizes, vectors))) for vectors in view.lists.values()],
    )


def _sizes(v: Vector) -> tuple[int, ...]:
    shortest = v.primitive() if v.is_real() else v.shortest()
    return tuple(sorted(map(squared_modulus, shortest.numerators)))


def _twins(a: Sample, b: Sample) -> bool:
    """For two that look the same: whether a signed permutation of coordinates makes them equal.

    Each vector and matrix is taken up to a scalar, and each list up to its order. Over ℂ a sign
    may be ±i, and everything may be conjugated.
    """
    n = max([*map(len, a.view.rows), *[G.order for G in a.view.grams.values()]], default=0)
    if n > EXHAUSTIVE:
        return _angles(a) == _angles(b)
    units, mirrors = (UNITS, (False, True)) if a.problem.is_complex else ((1, -1), (False,))
    targets = [list(_moved(b, range(n), [1] * n, mirrored)) for mirrored in mirrors]
    return any(
        all(x == y for x, y in zip(_moved(a, order, (1, *signs)), target))
        for target in targets
        for order in permutations(range(n))
        for signs in product(units, repeat=max(n - 1, 0))
    )


def _angles(sample: Sample) -> object:
    """The sizes of the dot products of the longest rows, and of the columns that they make."""
    if not (rows := sample.view.rows):
        return None
    n = max(map(len, rows))
    A = Matrix([Vector.over(_line(v)) for v in rows if len(v) == n])
    products = A @ A.conjugate_transpose(), A.conjugate_transpose() @ A
    return [sorted(sorted(map(squared_modulus, row)) for row in P.numerators) for P in products]


def _moved(
    sample: Sample, order: Sequence[int], signs: Sequence[int], mirrored: bool = False
) -> Iterator[Hashable]:
    view, n = sample.view, len(order)

    def moved(v: Vector) -> Vector:
        if len(v) != n:
            return v
        return Vector.over([sign * v.numerators[k] for k, sign in zip(order, signs)], v.denominator)

    def line(v: Vector) -> tuple[int, ...]:
        return _line(v.conjugate() if mirrored else v)

    for A in (view.matrices | view.grams).values():
        rows = Matrix(map(moved, A.conjugate().rows())).conjugate()
        if A.height == n:
            yield line(Matrix(map(moved, rows.columns())).flatten())
        else:
            yield frozenset(map(line, rows.rows()))
    yield from (line(moved(v)) for v in view.vectors.values())
    yield from (frozenset(line(moved(v)) for v in vectors) for vectors in view.lists.values())


def _line(v: Vector) -> tuple[int, ...]:
    if not v.is_real():
        return v.shortest().numerators
    v = v.primitive()
    return max(v.numerators, (-v).numerators)
