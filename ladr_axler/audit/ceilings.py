"""What a strategy may earn, and whether a sample shows that it earns more."""

from dataclasses import dataclass
from math import exp, lgamma, log

from ..answers import BOOL
from ..tasks.catalogue import AnyTopic

SIGNIFICANCE = 1e-4
"""A full audit makes tens of thousands of comparisons, so each must rarely fail by chance."""


@dataclass(frozen=True)
class Score:
    """How often a strategy was paid, and the rates between which it must stay."""

    strategy: str
    paid: int
    played: int
    ceiling: float
    floor: float = 0.0

    @property
    def rate(self) -> float:
        return self.paid / self.played

    @property
    def fails(self) -> bool:
        too_often = _tail(self.paid, self.played, self.ceiling)
        too_seldom = _tail(self.played - self.paid, self.played, 1 - self.floor)
        return min(too_often, too_seldom) < SIGNIFICANCE


def blind_ceiling(topic: AnyTopic, level: int) -> float:
    if topic.kind is BOOL:
        return 0.55
    if topic.guessable():
        return 0.55 if level <= 2 else 0.40
    return 0.10 if level <= 2 else 0.02


def mistake_bounds(topic: AnyTopic) -> tuple[float, float]:
    """The ceiling and the floor. On a yes or no, the opposite of a method is a method too."""
    return (0.75, 0.25) if topic.kind is BOOL else (0.25, 0.0)


def _tail(k: int, n: int, p: float) -> float:
    """The chance of k or more successes in n trials, or 1 where k is no more than expected."""
    if k <= n * p:
        return 1.0
    return sum(
        exp(lgamma(n + 1) - lgamma(j + 1) - lgamma(n - j + 1) + j * log(p) + (n - j) * log(1 - p))
        for j in range(k, n + 1)
    )
