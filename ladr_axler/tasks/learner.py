"""The model of a learner, behind both the curriculum and calibration's mix.

The log-odds of solving a task are the sum of two curves over the levels: one that all topics
share, and the topic's own. Each curve has a normal belief, which a Kalman filter keeps.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, log, pi, sqrt, tanh
from operator import mul

from ..planting.draws import LEVELS
from .blind_rates import blind_rate

CORRELATION = 0.15
"""Assumed between the rollouts of one task, which makes each worth less than a new task."""
MEMORY = 8000
"""In about this many groups, a learner may change as much as one learner differs from another."""
FLOOR = 0.1
"""The part of training that is spread evenly, so that nothing drops out."""
SHARPNESS = 4
"""The power that moves training from where rewards seldom vary to where they often do."""

Covariance = list[list[float]]
STEPS = [level - 5.5 for level in LEVELS]
NODES = [k / 3 for k in range(-12, 13)]
"""Standard deviations from the mean, at which a belief is weighed against a group."""


def _spread(height: float, slope: float, bump: float) -> Covariance:
    """Of a line with a bump at each level, given the standard deviations of the three."""
    return [[height**2 + slope**2 * x * y + bump**2 * (x == y) for y in STEPS] for x in STEPS]


AMONG_LEARNERS = _spread(2.5, 0.25, 0.2)
AMONG_TOPICS = _spread(1.3, 0.15, 0.25)


@dataclass
class Curve:
    """A belief about the log-odds at each level, as it stood at some time."""

    mean: list[float]
    covariance: Covariance
    time: int = 0

    def age(self, time: int, prior: Covariance) -> None:
        """The learner has trained since, so certainty fades."""
        kept, self.time = exp((self.time - time) / MEMORY), time
        self.covariance = [
            [p + kept * (c - p) for c, p in zip(*rows)] for rows in zip(self.covariance, prior)
        ]

    def update(self, k: int, shift: float, gain: float) -> None:
        """Pass what was learnt of the k-th level to all, in proportion to their covariance."""
        column = self.covariance[k]
        self.mean = [m + shift * c for m, c in zip(self.mean, column)]
        self.covariance = [
            [c - gain * (a * b) for c, b in zip(row, column)]
            for row, a in zip(self.covariance, column)
        ]


class Learner:
    """What the groups so far say of a model. `time` counts the groups that it has trained on."""

    def __init__(self, topics: Iterable[str]) -> None:
        self.time = 0
        self.shared = Curve([-0.9 * x for x in STEPS], AMONG_LEARNERS)
        self.own = {topic: Curve([0.0] * len(LEVELS), AMONG_TOPICS) for topic in topics}
        # A curve cannot tell tasks solved half the time from tasks of which half are always solved.
        # The groups can: this is how much they disagreed, and how much the curves expected.
        self.disagreement = dict.fromkeys(self.own, (0.0, 0.0))
        self.luck = {t: [min(blind_rate(t, k) or 0, 0.5) for k in LEVELS] for t in self.own}

    def observe(self, topic: str, level: int, right: int, size: int) -> None:
        """Of `size` rollouts of one task, `right` were paid: by solving, or else by luck."""
        k, own = level - 1, self.own[topic]
        self.shared.age(self.time, AMONG_LEARNERS)
        own.age(self.time, AMONG_TOPICS)
        mean = self.shared.mean[k] + own.mean[k]
        variance = self.shared.covariance[k][k] + own.covariance[k][k]
        deviation, luck = sqrt(variance), self.luck[topic][k]
        chances = [luck + (1 - luck) * _logistic(mean + deviation * z) for z in NODES]
        posterior = _posterior(chances, right, size)
        centre = sum(map(mul, posterior, NODES))
        left = sum(w * (z - centre) ** 2 for w, z in zip(posterior, NODES))
        for curve in self.shared, own:
            curve.update(k, centre / deviation, max(0, 1 - left) / variance)
        if size > 1:
            seen, expected = self.disagreement[topic]
            self.disagreement[topic] = (
                0.98 * seen + 2 * right * (size - right) / (size**2 - size),
                0.98 * expected + sum(w * 2 * p * (1 - p) for w, p in zip(posterior, chances)),
            )

    def signals(self, topic: str, levels: Iterable[int] = LEVELS) -> list[float]:
        """At each level, the chance that one rollout solves a task and another fails at it."""
        shared, own, luck = self.shared, self.own[topic], self.luck[topic]
        seen, expected = self.disagreement[topic]
        ratio = (seen + 3) / (expected + 3)  # near 1 until several tasks have had their say
        signals = []
        for level in levels:
            k = level - 1
            # Doubt about the log-odds flattens the logistic curve by about this factor.
            flat = 1 / sqrt(1 + pi / 8 * (shared.covariance[k][k] + own.covariance[k][k]))
            p = _logistic(flat * (shared.mean[k] + own.mean[k]))
            signals.append(ratio * flat * 2 * p * (1 - p) * (1 - luck[k]))
        return signals


def shares(signals: Sequence[float], sharpness: float = SHARPNESS) -> list[float]:
    """How to divide training among things with these signals."""
    values = [signal**sharpness for signal in signals]
    total = sum(values)
    return [FLOOR / len(values) + (1 - FLOOR) * value / total for value in values]


def _posterior(chances: Sequence[float], right: int, size: int) -> list[float]:
    """The weight of each node, where a rollout has these chances."""
    worth = 1 / (1 + CORRELATION * (size - 1))
    paid, unpaid = worth * right, worth * (size - right)
    weights = [exp(paid * log(p) + unpaid * log(1 - p) - z * z / 2) for z, p in zip(NODES, chances)]
    total = sum(weights)
    return [w / total for w in weights]


def _logistic(x: float) -> float:
    """Never quite 0 or 1, so that no outcome is impossible."""
    return 0.5 + 0.499999 * tanh(x / 2)
