"""The suites: how many tasks of each topic, and at which levels."""

from typing import NamedTuple

from ..planting.draws import LEVELS
from .catalogue import all_topics

SUITES = ("core", "exact-determinant", "book", "strict", "reasoning")
TASKS_PER_TOPIC = len(LEVELS)

CORE = {
    "subspace_test": 4,
    "linear_independence": 4,
    "sum_intersection_dimension": 8,
    "power_rank_nullity": 8,
    "operator_matrix": 10,
    "invertibility": 4,
    "quotient_dimension": 4,
    "annihilator_dimension": 4,
    "polynomial_division": 4,
    "eigenvalues": 16,
    "invariant_subspace": 4,
    "minimal_polynomial": 18,
    "diagonalizability": 8,
    "inner_product": 4,
    "gram_schmidt": 10,
    "riesz_representation": 4,
    "orthogonal_projection": 12,
    "orthogonal_complement_dimension": 8,
    "self_adjoint_normal": 4,
    "positive_operator": 4,
    "squared_singular_values": 12,
    "nilpotency_index": 8,
    "eigenspace_dimension": 8,
    "characteristic_polynomial": 12,
    "trace_determinant": 4,
}


class Quota(NamedTuple):
    """A topic's share of a set, which goes to these levels in turn."""

    topic: str
    levels: tuple[int, ...]
    weight: float


def suite_quotas(suite: str) -> dict[str, Quota]:
    """By topic. Each weight is the topic's number of tasks at scale 1."""
    if suite == "core":
        return {t: Quota(t, (2, 3, 4, 5), n) for t, n in CORE.items()}
    if suite == "exact-determinant":
        return {"exact_determinant": Quota("exact_determinant", (4, 5, 6, 7, 8), 40)}
    return {
        name: Quota(name, tuple(LEVELS), TASKS_PER_TOPIC)
        for name, topic in all_topics().items()
        if {"book": True, "strict": not topic.guessable(), "reasoning": topic.reasoning}[suite]
    }


def home_quota(topic: str) -> Quota:
    """The quota of a topic that is asked for by name outside the suite."""
    return next(quotas[topic] for quotas in map(suite_quotas, SUITES) if topic in quotas)
