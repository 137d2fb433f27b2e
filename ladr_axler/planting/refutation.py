"""A counterexample from the statement alone, by a search that covers every sort of operator.

All the candidates for the second operator are tried at once, modulo 3, with a bit for each. That
only sifts them: what is left is decided exactly.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, islice, permutations, product

from ..exact import Matrix, Scalar
from ..exact.words import Expression
from ..theory.proofs import Counterexample, Statement

ORDERS = range(2, 7)

Rows = tuple[tuple[int, ...], ...]
"""Twice a matrix, since a projection may hold halves. Modulo 3, that is minus the matrix."""
Lanes = tuple[int, int]
"""A number modulo 3 for each candidate: the bits where it is 1, and those where it is −1."""
Grid = list[list[Lanes]]


def counterexample_to(statement: Statement, *, thorough: bool = False) -> Counterexample | None:
    """One of the least order. Unless `thorough`, the claim must fail even modulo 3."""
    for n in ORDERS:
        for X, grids, left in _sifted(statement, n):
            if not thorough:
                left &= ~_satisfying(statement.claim, grids, left)
            for found in _exactly(statement, X, left):
                if statement.claim.at(found):
                    return Counterexample(found)
    return None


def some_models(statement: Statement) -> Iterator[dict[str, Matrix]]:
    """Varied pairs that satisfy the hypotheses and do not commute."""
    x, y = statement.letters
    for n in ORDERS[:3]:
        for X, grids, left in _sifted(statement, n):
            left &= ~_satisfying(Expression({x + y: 1, y + x: -1}), grids, left)
            for start in {left.bit_length() * k // 4 for k in range(4)}:
                yield from islice(_exactly(statement, X, left >> start << start), 1)


def _sifted(statement: Statement, n: int) -> Iterator[tuple[Rows, dict[str, Grid], int]]:
    """Each first operator, with the second ones that satisfy the hypotheses modulo 3."""
    x, y = statement.letters
    hypotheses = sorted(statement.hypotheses, key=lambda E: (y in E.letters, sum(map(len, E))))
    everything, Y = (1 << len(candidates(n))) - 1, _all_at_once(n)
    for X in _up_to_a_change_of_basis(n):
        grids = {x: [[_everywhere(-a, everything) for a in row] for row in X], y: Y}
        grids |= {z.lower(): [*map(list, zip(*grid))] for z, grid in grids.items()}
        left = everything
        for E in hypotheses:
            left = _satisfying(E, grids, left)
        if left:
            yield X, grids, left


def _exactly(statement: Statement, X: Rows, left: int) -> Iterator[dict[str, Matrix]]:
    (x, y), pool = statement.letters, candidates(len(X))
    while left:
        Y, left = pool[(left & -left).bit_length() - 1], left & (left - 1)
        found = {x: Matrix.over(X, 2), y: Matrix.over(Y, 2)}
        if not any(E.at(found) for E in statement.hypotheses):
            yield found


@cache
def candidates(n: int) -> list[Rows]:
    """Plainest first. The larger the order, the fewer sorts are drawn in it."""
    if n <= 3:
        found = [*_sparse(n, n + 2)]
        halves = [X for X in _symmetric(n) if all(map(any, X))]
        found += [
            _rows(n, {(j, k): X[j][k] // 2 + (j == k) for j, k in _places(n)}) for X in halves
        ]
    else:
        # Permutations, and then those in which one basis vector goes elsewhere or to 0.
        σs = [*permutations(range(n))]
        moved = [(*σ[:k], j, *σ[k + 1 :]) for σ in σs for k in range(n) for j in range(n + 1)]
        images = dict.fromkeys(σs + moved)
        found = [_rows(n, {(j, k): 2 for k, j in enumerate(image)}) for image in images]
        found += _symmetric(n) if n == 4 else []
    return list(dict.fromkeys(found))


def _places(n: int) -> list[tuple[int, int]]:
    return [*product(range(n), range(n))]


def _rows(n: int, entries: dict[tuple[int, int], int]) -> Rows:
    return tuple([tuple([entries.get((j, k), 0) for k in range(n)]) for j in range(n)])


def _sparse(n: int, most: int) -> Iterator[Rows]:
    for count in range(most + 1):
        for places in combinations(_places(n), count):
            for values in product((2, -2), repeat=count):
                yield _rows(n, dict(zip(places, values)))


def _symmetric(n: int) -> Iterator[Rows]:
    """Those with at most one entry, ±1, in each row."""
    for σ in permutations(range(n)):
        if all(σ[σ[j]] == j for j in range(n)):
            for values in product((0, 2, -2), repeat=n):
                yield _rows(n, {(j, k): values[min(j, k)] for j, k in enumerate(σ)})


@cache
def _up_to_a_change_of_basis(n: int) -> list[Rows]:
    """One of each class under those reorderings and signs that keep the candidates."""
    signs = [(1, *rest) for rest in product((1, -1) if n <= 3 else (1,), repeat=n - 1)]
    seen, found = set[Rows](), []
    for X in candidates(n):
        if X not in seen:
            found.append(X)
            for σ, s in product(permutations(range(n)), signs):
                seen.add(tuple([tuple([s[j] * s[k] * X[j][k] for k in σ]) for j in σ]))
    return found


def _everywhere(c: Scalar, bits: int) -> Lanes:
    return bits * (c % 3 == 1), bits * (c % 3 == 2)


@cache
def _all_at_once(n: int) -> Grid:
    def bits(j: int, k: int, residue: int) -> int:
        return int("".join(["01"[X[j][k] % 3 == residue] for X in reversed(candidates(n))]), 2)

    return [[(bits(j, k, 2), bits(j, k, 1)) for k in range(n)] for j in range(n)]


def _satisfying(E: Expression, grids: dict[str, Grid], left: int) -> int:
    """Those of the candidates `left` for which E is 0 modulo 3, a column at a time."""
    n, terms = len(next(iter(grids.values()))), E.primitive().items()
    for k in range(n):
        if not left:
            break
        images = []
        for word, _ in terms:
            v = [(left * (j == k), 0) for j in range(n)]
            for letter in reversed(word):
                v = [_dot(row, v) for row in grids[letter]]
            images.append(v)
        coefficients = [_everywhere(c, left) for _, c in terms]
        for entries in zip(*images):
            plus, minus = _dot(coefficients, entries)
            left &= ~(plus | minus)
    return left


def _dot(u: Sequence[Lanes], v: Sequence[Lanes]) -> Lanes:
    plus = minus = 0
    for (a, b), (c, d) in zip(u, v):
        if (a or b) and (c or d):
            p, m = a & c | b & d, a & d | b & c
            t = (plus | m) ^ (minus | p)
            plus, minus = (minus | m) ^ t, (plus | p) ^ t
    return plus, minus
