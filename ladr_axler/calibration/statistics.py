"""Estimates from groups of rollouts, where the rollouts of one task are not independent."""

from collections.abc import Sequence
from math import comb, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Group(NamedTuple):
    """The replies to one task: how many were right, of how many."""

    right: int
    size: int

    @property
    def mixed(self) -> bool:
        return 0 < self.right < self.size


def accuracy(groups: Sequence[Group]) -> float | None:
    return sum(g.right for g in groups) / sum(g.size for g in groups) if groups else None


def interval(groups: Sequence[Group]) -> tuple[float, float] | None:
    """Wilson's 95% interval, at the number of independent replies that the groups are worth."""
    if (p := accuracy(groups)) is None:
        return None
    n = sum(g.size for g in groups) / _design_effect(groups, p)
    centre = (n * p + Z**2 / 2) / (n + Z**2)
    radius = Z * sqrt(n * p * (1 - p) + Z**2 / 4) / (n + Z**2)
    return max(0.0, min(p, centre - radius)), min(1.0, max(p, centre + radius))


def pass_at(k: int, groups: Sequence[Group]) -> float | None:
    """The chance that one of k replies is right, over the tasks that have at least k.

    >>> pass_at(2, [Group(right=1, size=4)])
    0.5
    """
    chances = [1 - comb(g.size - g.right, k) / comb(g.size, k) for g in groups if g.size >= k]
    return fmean(chances) if chances else None


def mixed_share(groups: Sequence[Group]) -> float | None:
    """The share with both rewards, among the tasks that have at least two replies."""
    mixed = [g.mixed for g in groups if g.size > 1]
    return fmean(mixed) if mixed else None


def _design_effect(groups: Sequence[Group], p: float) -> float:
    """How many times larger the variance is than that of independent replies."""
    m, n = len(groups), sum(g.size for g in groups)
    worst = sum(g.size**2 for g in groups) / n
    if m == 1 or p in (0, 1):
        return worst
    seen = m / (m - 1) * sum((g.right - p * g.size) ** 2 for g in groups) / (n * p * (1 - p))
    # Few tasks can look alike by luck, so two more are imagined whose replies all agree.
    return max(1.0, ((m - 1) * min(seen, worst) + 2 * worst) / (m + 1))
