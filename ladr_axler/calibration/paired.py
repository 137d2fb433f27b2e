"""The difference between two runs on the same tasks. The task is the unit of evidence."""

from collections.abc import Mapping, Sequence
from math import erfc, expm1, log1p, sqrt
from statistics import fmean
from typing import NamedTuple

from .statistics import Group, Z


class Pair(NamedTuple):
    """One task's replies in each run."""

    a: Group
    b: Group

    @property
    def change(self) -> float:
        return (self.b.right * self.a.size - self.a.right * self.b.size) / self.a.size / self.b.size

    @property
    def noise(self) -> float:
        """The variance of the change, were these replies dealt between the runs at random."""
        right, size = self.a.right + self.b.right, self.a.size + self.b.size
        return right * (size - right) / ((size - 1) * self.a.size * self.b.size)


class Difference(NamedTuple):
    difference: float
    interval: tuple[float, float]
    p_value: float


def difference(pairs: Sequence[Pair]) -> Difference:
    """The mean change, with Student's 95% interval.

    Its p-value is the larger of two: against the spread among the tasks, which allows for rollouts
    that agree, and against the noise in the replies, which a few like tasks would understate.
    """
    n, mean = len(pairs), fmean(pair.change for pair in pairs)
    if n == 1:
        return Difference(mean, (-1.0, 1.0), 1.0)
    # Few tasks can look alike by luck, so half a task is imagined to flip each way.
    error = sqrt((sum((pair.change - mean) ** 2 for pair in pairs) + 1) / (n - 1) / n)
    noise = sqrt(sum(pair.noise for pair in pairs)) / n
    radius = error * student(Z, n - 1)
    z = min(normal(abs(mean) / error, n - 1), abs(mean) / noise) if noise else 0
    return Difference(mean, (max(-1.0, mean - radius), min(1.0, mean + radius)), erfc(z / sqrt(2)))


def normal(t: float, freedom: int) -> float:
    """The normal deviate with the tail of Student's t, by Wallace's approximation."""
    return (8 * freedom + 1) / (8 * freedom + 3) * sqrt(freedom * log1p(t * t / freedom))


def student(z: float, freedom: int) -> float:
    """The inverse of `normal`.

    >>> round(student(1.96, 9), 1)
    2.3
    """
    return sqrt(freedom * expm1((z * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom))


def holm(p_values: Mapping[str, float], risk: float) -> set[str]:
    """The names to mark, so that the chance of marking any in error is at most `risk`.

    >>> sorted(holm({"a": 0.01, "b": 0.02, "c": 0.06}, 0.05))
    ['a', 'b']
    """
    marked: set[str] = set()
    for name in sorted(p_values, key=p_values.__getitem__):
        if p_values[name] > risk / (len(p_values) - len(marked)):
            break
        marked.add(name)
    return marked
