"""A counterexample from the statement alone, by a search that covers every sort of operator.

All the candidates for the second operator are tried at once, modulo 3, with a bit for each. That
only sifts them: what is left is decided exactly.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, permutations, product
from math import isqrt
from operator import itemgetter
from typing import TypeVar

from ..exact import Matrix, Scalar
from ..exact.words import Expression
from ..theory.proofs import Counterexample, Statement

Entries = tuple[int, ...]
"""Twice a matrix, row after row, since a projection may hold halves. Modulo 3, twice is minus."""
Lanes = tuple[int, int]
"""A number modulo 3 for each candidate: the bits where it is 1, and those where it is −1."""
Grid = Sequence[Sequence[Lanes]]
Operators = dict[str, Matrix]
T = TypeVar("T")


def counterexample_to(
    statement: Statement, orders: Iterable[int], *, thorough: bool = False
) -> Counterexample | None:
    """One of the first order that has any. Unless `thorough`, the claim must fail even modulo 3."""
    for n in orders:
        for X, grids, left in _sifted(statement, n):
            if not thorough:
                left &= ~_satisfying(statement.claim, grids, left)
            for found in _exactly(statement, X, _lanes(left)):
                if statement.claim.at(found):
                    return Counterexample(found)
    return None


def some_models(statement: Statement, orders: Iterable[int], each: int) -> Iterator[Operators]:
    """Pairs that satisfy the hypotheses and do not commute: at most `each` for a first one."""
    x, y = statement.letters
    for n in orders:
        for X, grids, left in _sifted(statement, n):
            left &= ~_satisfying(Expression({x + y: 1, y + x: -1}), grids, left)
            lanes = [*_lanes(left)]
            yield from _exactly(statement, X, lanes[:: 1 + len(lanes) // each])


def _first_and_second(statement: Statement) -> list[str]:
    """The first operator is tried a candidate at a time, so it is the better known one."""
    alone = [x for E in statement.hypotheses if len(E.letters) == 1 for x in E.letters]
    return sorted(statement.letters, key=alone.count, reverse=True)


def _sifted(statement: Statement, n: int) -> Iterator[tuple[Entries, dict[str, Grid], int]]:
    """Each first operator, with the second ones that satisfy the hypotheses modulo 3."""
    x, y = _first_and_second(statement)
    hypotheses = sorted(statement.hypotheses, key=lambda E: sum(map(len, E)))
    everything = (1 << len(candidates(n))) - 1
    fitting = {x: everything, y: everything}
    for z, E in product(fitting, hypotheses):
        if E.letters == {z}:
            fitting[z] = _satisfying(E, _with_adjoint(z, _all_at_once(n)), fitting[z])
    mixed, Y = [E for E in hypotheses if len(E.letters) != 1], _with_adjoint(y, _all_at_once(n))
    for lane in _up_to_a_change_of_basis(n):
        if fitting[x] >> lane & 1:
            X, left = candidates(n)[lane], fitting[y]
            grids = Y | _with_adjoint(x, _square([_everywhere(-a, left) for a in X]))
            for E in mixed:
                left = _satisfying(E, grids, left)
            if left:
                yield X, grids, left


def _with_adjoint(letter: str, grid: Grid) -> dict[str, Grid]:
    return {letter: grid, letter.lower(): [*zip(*grid)]}


def _square(entries: Sequence[T]) -> list[Sequence[T]]:
    n = isqrt(len(entries))
    return [entries[j * n : j * n + n] for j in range(n)]


def _lanes(bits: int) -> Iterator[int]:
    return (one.start() for one in re.finditer("1", f"{bits:b}"[::-1]))


def _exactly(statement: Statement, X: Entries, lanes: Iterable[int]) -> Iterator[Operators]:
    letters, pool = _first_and_second(statement), candidates(isqrt(len(X)))
    for Y in map(pool.__getitem__, lanes):
        found = {x: Matrix.over(_square(M), 2) for x, M in sorted(zip(letters, (X, Y)))}
        if not any(E.at(found) for E in statement.hypotheses):
            yield found


@cache
def candidates(n: int) -> list[Entries]:
    """Plainest first. The larger the order, the fewer sorts are drawn in it."""
    if n <= 3:
        found = [*_sparse(n, n + 2)]
        I = _entries(n, [(j * n + j, 1) for j in range(n)])
        involutions = [X for X in _symmetric(n) if all(map(any, _square(X)))]
        found += [tuple([a // 2 + b for a, b in zip(X, I)]) for X in involutions]
    else:
        # Permutations, and then those in which one basis vector goes elsewhere or to 0.
        σs = [*permutations(range(n))]
        moved = [(*σ[:k], j, *σ[k + 1 :]) for σ in σs for k in range(n) for j in range(n + 1)]
        images = dict.fromkeys(σs + moved)
        found = [_entries(n, [(j * n + k, 2) for k, j in enumerate(f) if j < n]) for f in images]
        found += _symmetric(n) if n == 4 else []
    return list(dict.fromkeys(found))


def _entries(n: int, nonzero: Iterable[tuple[int, int]]) -> Entries:
    entries = [0] * n * n
    for place, a in nonzero:
        entries[place] = a
    return tuple(entries)


def _sparse(n: int, most: int) -> Iterator[Entries]:
    for count in range(most + 1):
        for places in combinations(range(n * n), count):
            for values in product((2, -2), repeat=count):
                yield _entries(n, zip(places, values))


def _symmetric(n: int) -> Iterator[Entries]:
    """Those with at most one entry, ±1, in each row."""
    for σ in permutations(range(n)):
        if all(σ[σ[j]] == j for j in range(n)):
            for values in product((0, 2, -2), repeat=n):
                yield _entries(n, [(j * n + k, values[min(j, k)]) for j, k in enumerate(σ)])


@cache
def _up_to_a_change_of_basis(n: int) -> list[int]:
    """The lane of one from each class, under reorderings and signs that keep the candidates."""
    signs = [(1, *rest) for rest in product((1, -1) if n <= 3 else (1,), repeat=n - 1)]
    reorderings = [itemgetter(*[j * n + k for j in σ for k in σ]) for σ in permutations(range(n))]
    seen, found = set[Entries](), []
    for lane, X in enumerate(candidates(n)):
        if X not in seen:
            found.append(lane)
            for s in signs:
                signed = [a * b * c for (a, b), c in zip(product(s, s), X)]
                seen.update([reordered(signed) for reordered in reorderings])
    return found


def _everywhere(c: Scalar, bits: int) -> Lanes:
    return bits * (c % 3 == 1), bits * (c % 3 == 2)


@cache
def _all_at_once(n: int) -> Grid:
    def bits(entries: Entries, residue: int) -> int:
        digits = {a: "01"[a % 3 == residue] for a in range(-2, 3)}
        return int("".join(itemgetter(*entries)(digits)), 2)

    return _square([(bits(place, 2), bits(place, 1)) for place in zip(*candidates(n)[::-1])])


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
                v = _image(grids[letter], v)
            images.append(v)
        coefficients = [_everywhere(c, left) for _, c in terms]
        for plus, minus in _image(zip(*images), coefficients):
            left &= ~(plus | minus)
    return left


def _image(rows: Iterable[Sequence[Lanes]], v: Sequence[Lanes]) -> list[Lanes]:
    image, nonzero = [], [(k, c, d) for k, (c, d) in enumerate(v) if c or d]
    for row in rows:
        plus = minus = 0
        for k, c, d in nonzero:
            a, b = row[k]
            if a or b:
                p, m = (a & c | b & d, a & d | b & c) if b or d else (a & c, 0)
                if plus or minus:
                    t = (plus | m) ^ (minus | p)
                    p, m = (minus | m) ^ t, (plus | p) ^ t
                plus, minus = p, m
        image.append((plus, minus))
    return image
