"""How much exact arithmetic a problem takes, in schoolbook bit operations."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from operator import mul
from statistics import geometric_mean
from typing import Any

from ..exact import Matrix, Polynomial, Vector
from ..tasks.codec import decode
from .sample import Sample

BANDS = (range(1, 3), range(3, 6), range(6, 9), range(9, 11))
COSTS: dict[str, Callable[[int, int], int]] = {"add": max, "sub": max, "mul": mul, "floordiv": mul}


def work(samples: Sequence[Sample]) -> float:
    """The geometric mean of what the reference route spends, from the prompt's data to a yes."""
    spent = 0

    class Metered(int):
        """An integer that passes itself on to results, and charges for each operation."""

        @property
        def numerator(self) -> int:
            return self

        def __neg__(self) -> int:
            return Metered(-int(self))

    def meter(name: str, cost: Callable[[int, int], int]) -> None:
        plain = getattr(int, name)

        def operation(a: int, b: Any) -> Any:
            nonlocal spent
            if not isinstance(b, int):
                return NotImplemented
            spent += cost(a.bit_length(), b.bit_length())
            return Metered(plain(a, b))

        setattr(Metered, name, operation)

    for name, cost in COSTS.items():
        meter(f"__{name}__", cost)
        meter(f"__r{name}__", cost)

    costs = []
    for sample in samples:
        problem, spent = decode(sample.task.problem, Metered), 0
        problem.accepts(_with_integers(sample.value, Metered))
        costs.append(1 + spent)
    return geometric_mean(costs)


def _with_integers(value: Any, integer: type[int]) -> Any:
    if isinstance(value, Matrix):
        return Matrix.over([map(integer, row) for row in value.numerators], value.denominator)
    if isinstance(value, Vector | Polynomial):
        return value.over(map(integer, value.numerators), value.denominator)
    return tuple(_with_integers(x, integer) for x in value) if type(value) is tuple else value


def by_band(work_at: Mapping[int, float]) -> list[float]:
    """The work in levels 1–2, 3–5, 6–8 and 9–10, for those that were measured."""
    bands = [[work_at[level] for level in band if level in work_at] for band in BANDS]
    return [geometric_mean(band) for band in bands if band]


def grows(work_at: Mapping[int, float]) -> bool:
    return all(a < b for a, b in pairwise(by_band(work_at)))
