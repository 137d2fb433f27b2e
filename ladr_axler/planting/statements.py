"""Statements about operators, in twins: a true one with its proof, and a false one.

The true claim is a deep consequence of the hypotheses. The false claim has the letters of one
word in another order, and fails for the matrices from which the hypotheses came. So the twins
look alike, and operators that commute refute neither.
"""

from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from ..exact.words import Expression
from .draws import Level, Rng
from .hypotheses import Model, Recipe, Supply
from .inquiry import Demands, Inquiry, Twins
from .small_models import Small

DEMANDS = (
    Demands(1, 6, 130, 2_000),
    Demands(4, 7, 150, 2_000),
    Demands(5, 11, 200, 2_000, slack=0),
    Demands(8, 15, 250, 2_500, slack=0),
    Demands(11, 22, 350, 3_000),
    Demands(17, 36, 600, 5_000),
    Demands(29, 60, 1_000, 13_000),
    Demands(46, 100, 1_600, 22_000),
    Demands(106, 220, 3_000, 30_000),
    Demands(270, 480, 7_000, 40_000),
)

RULED_OUT: tuple[list[Small | None], ...] = (
    [None, "monomial", "monomial"],
    [None, "monomial", "all", "all"],
    ["all"],
)
"""If any small matrices would do, a few favourite pairs would refute too many claims."""


def twins(
    rng: Rng, level: Level, recipe: Recipe, wanted: Callable[[Sequence[Expression]], bool]
) -> Twins:
    """Only hypotheses that are `wanted` are searched."""
    demands = level.pick(*DEMANDS)
    supply = Supply(rng, recipe, wanted, rng.choice(level.pick(*RULED_OUT)))
    waiting: list[Inquiry] = []
    for model in supply:
        for inquiry in _explored(model, demands):
            least = demands.depth * min(1, (4 - supply.work / demands.patience) / 3)
            insort(waiting, inquiry, key=_depth)
            while waiting and waiting[-1].depth >= max(least, 1):
                best = waiting.pop()
                if best.reaches(best.depth) and (found := best.twins()):
                    return found
                insort(waiting, best, key=_depth)
    raise AssertionError("the supply never ends")


def _depth(inquiry: Inquiry) -> int:
    return inquiry.depth


def _explored(model: Model, demands: Demands) -> Iterator[Inquiry]:
    """Settings at random, and from each that has a fairly deep claim, a climb.

    With one relation changed, it gives a deeper claim several times as often as any other would.
    """
    for start in model.settings():
        record, nearby = 28 + demands.depth // 10, iter([start])
        while setting := next(nearby, None):
            yield (inquiry := Inquiry(setting, demands))
            if inquiry.reaches(record):
                record = inquiry.depth + 1
                nearby = islice(model.near(setting.choice), record // 6)
