"""Which split a problem is in. Both hashes are frozen, so that no problem changes sides."""

from collections.abc import Callable
from hashlib import blake2b
from itertools import chain
from math import gcd, isqrt
from typing import Any, Literal

from ..exact import Matrix, squared_modulus
from ..givens.given import Array, Datum, Given
from ..givens.maps import ByProducts, ByTerms, LinearMap
from ..topics.base import Topic

Split = Literal["eval", "train"]

FEW = 18
"""A problem with more nonzero numbers than this is too rare to meet its twin by chance."""


def split_of(problem: Given) -> Split:
    """One problem in eight is in eval. Only the numbers count: not topic, wording or setting."""
    return "train" if problem.fingerprint[0] % 8 else "eval"


def sieve(split: Split) -> Callable[[Topic[Any]], bool]:
    """Of each draw for one task: whether it is in this split, with no twin minted for the other.

    Twins differ by the order, signs, conjugates or factors i of entries, or by the scale of an
    object. A family of twins is given to one side, and those of its members that `split_of` puts
    on the other are dropped.
    """
    thinning = False

    def may_mint(problem: Topic[Any]) -> bool:
        nonlocal thinning
        # Once a draw could have a twin, eval thins all alike, or such problems would be rare there.
        thinning = split == "eval" and (thinning or _has_twins(problem))
        if split_of(problem) != split:
            return False
        thinned = thinning if split == "eval" else _has_twins(problem)
        return not thinned or _side_of_family(problem) == split

    return may_mint


def _side_of_family(problem: Given) -> Split:
    family = sorted(map(_sizes, problem.data()))
    return "train" if blake2b(str(family).encode()).digest()[0] % 4 else "eval"


def _has_twins(problem: Topic[Any]) -> bool:
    """The data of a `reasoning` topic are the same for all twins, so `split_of` parts none."""
    if problem.reasoning:
        return False
    return sum([len(_nonzero(x)) for x in problem.data()]) <= FEW or _is_natural(problem)


def _is_natural(item: object) -> bool:
    """Whether it holds a map given by a handful of terms, however large its matrix."""
    if isinstance(item, LinearMap):
        return isinstance(item, ByTerms | ByProducts)
    return isinstance(item, Given) and any(map(_is_natural, item.shown().values()))


def _nonzero(x: Datum) -> list[int]:
    if isinstance(x, Matrix):
        return list(filter(None, chain(*x.numerators)))
    return list(filter(None, x.numerators if isinstance(x, Array) else [x.numerator]))


def _sizes(x: Datum) -> list[int]:
    squares = sorted(map(squared_modulus, _nonzero(x)))
    g = gcd(*squares) if isinstance(x, Array) else 1
    return [_root(square // g) for square in squares]


def _root(square: int) -> int:
    """An irrational root stands as minus its square."""
    return root if (root := isqrt(square)) ** 2 == square else -square
