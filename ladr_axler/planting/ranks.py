"""Lists and linear maps whose rank is chosen first, and shows neither in sizes nor in residues."""

from collections.abc import Iterable, Sequence
from math import gcd, isqrt
from typing import NamedTuple

from ..exact import Matrix, Vector
from ..exact.elimination import eliminate
from ..exact.kernels import image
from .draws import Level, Rng

DROP = 4
"""The most by which a drawn rank falls short of the full one."""


def moduli_at(level: Level) -> tuple[int, int]:
    """Those that should spoil a rank, where the rank is the whole answer."""
    return (2, 3) if level < 3 else (5, 6)


class Factorization(NamedTuple):
    """A product CR of an injective C and a surjective R."""

    C: Matrix
    R: Matrix

    @property
    def matrix(self) -> Matrix:
        return self.C @ self.R


def draw_rank(rng: Rng, full: int) -> int:
    """Sometimes full, and else a little less, but never 1, which is plain to see."""
    return full if rng.chance(1, 5) else rng.integer(max(full - DROP, 2), full - 1)


def of_rank(
    rng: Rng, height: int, width: int, rank: int, moduli: Sequence[int] = (2, 3)
) -> Factorization:
    """A matrix of this rank, whose entries are about as large at every rank.

    Modulo the two `moduli` it has at most the least rank that `draw_rank` gives, whatever its own.
    """
    full = min(height, width)
    least, variance = max(full - DROP, 2), isqrt(240**2 * full // rank)

    def factor(length: int, p: int) -> Matrix:
        while True:
            each = [rng.choice((1, 5, 7)) if k < least else p for k in range(1, rank)]
            if A := _injective(rng, length, each, variance):
                return A

    p, q = rng.shuffled(moduli)
    return Factorization(factor(height, p), factor(width, q).transpose())


def injective_matrix(rng: Rng, height: int, width: int, moduli: Sequence[int] = (2, 3)) -> Matrix:
    """Its columns are independent, but seldom so modulo the `moduli`. No row lies along an axis.

    A narrow one has larger entries, so that the size of a product does not betray its rank.
    """
    if width == 1:
        return Matrix.over([[rng.nonzero(1) * a] for a in rng.shuffled(range(1, height + 1))])
    while True:
        each = rng.shuffled(moduli) + [rng.choice((1, 2, 3, 5)) for _ in range(width - 3)]
        if min(moduli) > 3:  # On few columns, dependence modulo these is often true dependence.
            each.reverse()
        if A := _injective(rng, height, each[: width - 1], max(800 // width, 130)):
            return A


def spanning_rows(
    rng: Rng, basis: Sequence[Vector], count: int = 0, moduli: Sequence[int] = (2, 3)
) -> Matrix:
    """Other vectors with the span of this independent list: as many, or `count`."""
    return injective_matrix(rng, count or len(basis), len(basis), moduli) @ Matrix(basis)


def line(row: Sequence[int]) -> tuple[int, ...]:
    """What a nonzero row shares with all its multiples."""
    g = gcd(*row) if next(filter(None, row)) > 0 else -gcd(*row)
    return tuple(row if g == 1 else [a // g for a in row])


def directions(rows: Iterable[Sequence[int]]) -> list[Sequence[int]]:
    """One row on each line through 0 that holds any, apart from the axes."""
    return list({line(row): row for row in rows if row.count(0) < len(row) - 1}.values())


def _injective(rng: Rng, height: int, moduli: Sequence[int], variance: int) -> Matrix | None:
    """One try. Modulo its modulus, each column after the first depends on those before it.

    The variance of the entries is in hundredths. No two rows are parallel, if the width allows.
    Some spare rows are drawn, to stand in for those that are, or that would lower the rank.
    """
    width = len(moduli) + 1
    count = height + (height if width < 4 else 3)
    rows: list[list[int]] = [[] for _ in range(count)]
    for k, m in enumerate([1, *moduli]):
        reach = isqrt(max(3 * variance - 25 * m * m, 25))
        for _ in range(3):
            # An entry is the member of its residue class nearest to a random number of tenths.
            residues = image(rows, rng.integers(k, m // 2)) if m > 1 else [0] * count
            pairs = zip(residues, rng.integers(count, reach))
            steps = [(tenths - 10 * r + 5 * m) // (10 * m) for r, tenths in pairs]
            if any(steps):  # Otherwise the dependence is a true one.
                break
        else:
            return None
        for row, r, step in zip(rows, residues, steps):
            row.append(r + m * step)
    kept = directions(rows) if moduli else list(filter(any, rows))
    if len(kept) < height or len(needed := eliminate(zip(*kept)).pivots) < width:
        return None
    spare = [j for j in range(len(kept)) if j not in needed][height - width :]
    return Matrix.over([row for j, row in enumerate(kept) if j not in spare])
