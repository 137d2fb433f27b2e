"""Seeded draws, and the levels of difficulty."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

from ..exact import Matrix, Polynomial, Vector

X = TypeVar("X")

LEVELS = range(1, 11)


class Level(int):
    """From 1, a minute's work by hand, to 10."""

    @property
    def dimension(self) -> int:
        """The usual dimension of the space at this level."""
        return self.pick(2, 3, 4, 4, 5, 6, 7, 8, 9, 10)

    def pick(self, *values: X) -> X:
        """This level's value in a table; the last one serves all later levels."""
        return values[min(self, len(values)) - 1]

    def between(self, first: int, last: int) -> int:
        """An integer that moves evenly from `first` at level 1 to `last` at level 10."""
        return first + ((last - first) * (self - 1) + 4) // 9


class Rng:
    """Draws built on `Random.random` alone, the one stream that Python promises not to change."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def integer(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self._random() * (high - low + 1))

    def integers(self, count: int, bound: int) -> list[int]:
        """Each in [−bound, bound]."""
        random, width = self._random, 2 * bound + 1
        return [int(random() * width) - bound for _ in range(count)]

    def nonzero(self, bound: int) -> int:
        k = int(self._random() * 2 * bound) - bound
        return k if k < 0 else k + 1

    def distinct(self, count: int, bound: int) -> list[int]:
        """Different integers in [−bound, bound]."""
        return self.sample(range(-bound, bound + 1), count)

    def chance(self, k: int = 1, n: int = 2) -> bool:
        """True k times in n."""
        return int(self._random() * n) < k

    def choice(self, items: Sequence[X]) -> X:
        return items[int(self._random() * len(items))]

    def sample(self, items: Iterable[X], count: int) -> list[X]:
        pool, random = list(items), self._random
        return [pool.pop(int(random() * len(pool))) for _ in range(count)]

    def shuffled(self, items: Sequence[X]) -> list[X]:
        return self.sample(items, len(items))

    def composition(self, n: int, parts: int) -> list[int]:
        """That many positive integers with sum n."""
        cuts = sorted(self.sample(range(1, n), parts - 1))
        return [b - a for a, b in pairwise([0, *cuts, n])]

    def partition(self, n: int, largest: int) -> list[int]:
        """Positive integers with sum n, decreasing from `largest`."""
        parts = [largest]
        while rest := n - sum(parts):
            parts.append(self.integer(1, min(largest, rest)))
        return sorted(parts, reverse=True)

    def vector(self, n: int, bound: int) -> Vector:
        """A nonzero vector of integers in [−bound, bound]."""
        while not any(entries := self.integers(n, bound)):
            pass
        return Vector.over(entries)

    def dense_vector(self, n: int, bound: int) -> Vector:
        """One with no zero entry."""
        return Vector.over([self.nonzero(bound) for _ in range(n)])

    def matrix(self, height: int, width: int, bound: int) -> Matrix:
        return Matrix.over([self.integers(width, bound) for _ in range(height)])

    def polynomial(self, degree: int, bound: int, *, monic: bool = False) -> Polynomial:
        """Of exactly this degree."""
        return Polynomial.over([*self.integers(degree, bound), 1 if monic else self.nonzero(bound)])
