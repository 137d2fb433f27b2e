"""How much exact arithmetic a problem takes, in schoolbook bit operations."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from operator import mul
from statistics import fmean, geometric_mean

from ..answers.proofs import PROOF
from ..tasks.codec import decode
from . import statements
from .integers import OPERATIONS, integers_with, with_integers
from .sample import Sample

BANDS = (range(1, 3), range(3, 6), range(6, 9), range(9, 11))
METERED_TASKS = 20
COSTS: dict[str, Callable[[int, int], int]] = {"add": max, "sub": max, "mul": mul, "floordiv": mul}


def work(samples: Sequence[Sample]) -> float:
    """The mean of what the reference route spends, from the prompt's data to a yes.

    For a `reasoning` topic, whose numbers stay small, it is the mean depth.
    """
    if samples[0].problem.kind is PROOF:
        return statements.depth(samples)
    if samples[0].problem.reasoning:
        return fmean(sample.problem.depth() for sample in samples)
    spent = 0

    def charge(name: str, a: int, b: int) -> int:
        nonlocal spent
        spent += COSTS[name](a.bit_length(), b.bit_length())
        return OPERATIONS[name](a, b)

    Metered, costs = integers_with(charge), []
    for sample in samples[:METERED_TASKS]:
        problem, spent = decode(sample.task.problem, Metered), 0
        problem.accepts(with_integers(sample.value, Metered))
        costs.append(1 + spent)
    return geometric_mean(costs)


def by_band(work_at: Mapping[int, float]) -> list[float]:
    """The work in levels 1–2, 3–5, 6–8 and 9–10, for those that were measured."""
    bands = [[work_at[level] for level in band if level in work_at] for band in BANDS]
    return [geometric_mean(band) for band in bands if band]


def grows(work_at: Mapping[int, float]) -> bool:
    return all(a < b for a, b in pairwise(by_band(work_at)))
