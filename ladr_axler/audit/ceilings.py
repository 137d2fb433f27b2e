"""What a strategy may earn, and whether a sample shows that it earns more."""

from dataclasses import dataclass
from functools import cache
from math import exp, lgamma, log

from ..answers import BOOL, INT
from ..tasks.catalogue import AnyTopic

SIGNIFICANCE = 1e-4
"""A full audit makes tens of thousands of comparisons, so each must rarely fail by chance."""
CLEAR, DOUBTFUL = 0.05, 0.2
LARGE_NUMBERS, TWINS, RESIDUES = 0.05, 0.02, 0.55
FIRST_LEVEL_OF_RECIPES = 3
TELLING = 50
"""So many tasks tell the rate of a strategy that fails, or that one is never paid."""


@dataclass(frozen=True)
class Score:
    """How often a strategy was paid, and the rates between which it must stay."""

    strategy: str
    paid: int
    played: int
    ceiling: float
    floor: float = 0.0
    sat_out: int = 0
    """The tasks that it was offered and did not play."""

    @property
    def rate(self) -> float:
        return self.paid / self.played

    @property
    def share(self) -> float:
        """Of all the tasks offered."""
        return self.paid / (self.played + self.sat_out)

    @property
    def fails(self) -> bool:
        return self._chance_within_bounds < SIGNIFICANCE

    @property
    def doubtful(self) -> bool:
        """Whether it seems to be out of bounds, so that more tasks should decide."""
        return self._chance_within_bounds < DOUBTFUL and not self.fails

    @property
    def clear(self) -> bool:
        """Whether it is so far within bounds that more tasks would be wasted."""
        below = _tail(self.played - self.paid, self.played, 1 - self.ceiling)
        above = _tail(self.paid, self.played, self.floor) if self.floor else 0
        return max(below, above) < CLEAR

    @property
    def _chance_within_bounds(self) -> float:
        too_often = _tail(self.paid, self.played, self.ceiling)
        too_seldom = _tail(self.played - self.paid, self.played, 1 - self.floor)
        return min(too_often, too_seldom)


def blind_ceiling(topic: AnyTopic, level: int) -> float:
    if topic.kind is BOOL:
        return 0.55
    if topic.guessable():
        return 0.55 if level <= 2 else 0.40
    return 0.10 if level <= 2 else 0.02


def mistake_bounds(topic: AnyTopic) -> tuple[float, float]:
    """The ceiling and the floor. On a yes or no, the opposite of a method is a method too."""
    return (0.75, 0.25) if topic.kind is BOOL else (0.25, 0.0)


def recipe_bounds(topic: AnyTopic) -> tuple[float, float]:
    return (0.55, 0.0) if topic.kind is INT else mistake_bounds(topic)


@cache
def _tail(k: int, n: int, p: float) -> float:
    """The chance of k or more successes in n trials, or 1 where k is no more than expected."""
    if k <= n * p:
        return 1.0
    return sum(
        exp(lgamma(n + 1) - lgamma(j + 1) - lgamma(n - j + 1) + j * log(p) + (n - j) * log(1 - p))
        for j in range(k, n + 1)
    )
