"""The training mix: weight where two rollouts of one task are likely to earn different rewards.

A run has a task or two for each topic and level, or none. So each topic gets a curve of success
against level, and what its own tasks leave open is filled in from the other topics.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import exp, log
from operator import mul
from statistics import fmean

from ..planting.draws import LEVELS
from ..tasks.blind_rates import blind_rate
from ..tasks.mix import Mix
from .statistics import Group

FLOOR = 0.1
"""The share of the mix that is spread evenly, so that no topic or level drops out."""
CORRELATION = 0.2
"""Assumed between the rollouts of one task, which makes each worth less than a new task."""
SHARPNESS = 4
"""The power that moves weight from the many cells that seldom vary to the few that often do."""
ROUNDS = 8

Evidence = Mapping[int, Sequence[Group]]
"""One topic's groups, by level."""

# A curve is the chance of solving each level: logistic, and passing ½ at some level or beyond.
CURVES = [
    [1 / (1 + exp(slope * level - height)) for level in LEVELS]
    for slope in (0.0, 0.3, 0.6, 1.0, 1.5)
    for height in (slope * 5.5 + k / 2 for k in range(-22, 23))
]


def training_mix(observed: Iterable[tuple[str, int, Group]]) -> Mix:
    """Weights of mean 1 for every level of the observed topics."""
    evidence: dict[str, dict[int, list[Group]]] = defaultdict(lambda: {k: [] for k in LEVELS})
    for topic, level, group in observed:
        evidence[topic][level].append(group)
    likelihoods = [_likelihood(topic, groups) for topic, groups in evidence.items()]
    prior = _shared_prior(likelihoods)
    values = {
        (topic, level): signal**SHARPNESS
        for (topic, groups), likelihood in zip(evidence.items(), likelihoods)
        for level, signal in zip(LEVELS, _signals(topic, groups, _posterior(prior, likelihood)))
    }
    mean = fmean(values.values())
    return {cell: FLOOR + (1 - FLOOR) * value / mean for cell, value in values.items()}


def _chances(topic: str, level: int, guessing: bool = True) -> list[float]:
    """On each curve, the chance of a reward: by solving, or failing that by a blind guess."""
    luck = min(blind_rate(topic, level) or 0, 0.5) if guessing else 0
    return [luck + (1 - luck) * curve[level - 1] for curve in CURVES]


def _likelihood(topic: str, evidence: Evidence) -> list[float]:
    logs = [0.0] * len(CURVES)
    for level, groups in evidence.items():
        worth = [1 / (1 + CORRELATION * (g.size - 1)) for g in groups]
        right = sum(w * g.right for w, g in zip(worth, groups))
        wrong = sum(w * g.size for w, g in zip(worth, groups)) - right
        if groups:
            chances = _chances(topic, level)
            logs = [x + right * log(p) + wrong * log(1 - p) for x, p in zip(logs, chances)]
    best = max(logs)
    return [exp(x - best) for x in logs]


def _posterior(prior: Sequence[float], likelihood: Sequence[float]) -> list[float]:
    joint = list(map(mul, prior, likelihood))
    total = sum(joint)
    return [x / total for x in joint]


def _shared_prior(likelihoods: Sequence[Sequence[float]]) -> list[float]:
    """How common each curve is among the topics, by expectation-maximization."""
    prior = even = [1 / len(CURVES)] * len(CURVES)
    for _ in range(ROUNDS):
        posteriors = [_posterior(prior, likelihood) for likelihood in likelihoods]
        prior = [fmean(column) for column in zip(even, *posteriors)]
    return prior


def _signals(topic: str, evidence: Evidence, posterior: Sequence[float]) -> list[float]:
    """At each level, the chance that one rollout solves a task and another does not."""

    def disagreement(level: int, guessing: bool) -> float:
        chances = _chances(topic, level, guessing)
        return sum(w * 2 * p * (1 - p) for w, p in zip(posterior, chances))

    # A curve cannot tell tasks solved half the time from tasks of which half are always solved.
    # The groups can: they correct it for the whole topic, and then for each level.
    seen, expected = {}, {}
    for level, groups in evidence.items():
        pairs = [g for g in groups if g.size > 1]
        seen[level] = sum(2 * g.right * (g.size - g.right) / (g.size**2 - g.size) for g in pairs)
        expected[level] = len(pairs) * disagreement(level, guessing=True) if pairs else 0
    ratio = _smoothed(sum(seen.values()), sum(expected.values()))
    return [
        disagreement(level, guessing=False)
        * ratio
        * _smoothed(seen[level], ratio * expected[level])
        for level in LEVELS
    ]


def _smoothed(seen: float, expected: float) -> float:
    """Their ratio, which stays near 1 until several tasks have had their say."""
    return (seen + 3) / (expected + 3)
