"""Which split a problem is in. Both hashes are frozen, so that no problem changes sides."""

from hashlib import blake2b
from math import gcd
from typing import Any, Literal

from ..exact import Matrix, Polynomial, Vector
from ..givens.given import Datum, Given
from ..topics.base import Topic

Split = Literal["eval", "train"]

FEW = 13
"""A problem with more nonzero numbers than this is too rare to meet its twin by chance."""


def split_of(problem: Given) -> Split:
    """One problem in eight is in eval. Only the numbers count: not topic, wording or setting."""
    return "train" if problem.fingerprint[0] % 8 else "eval"


def may_mint(split: Split, problem: Topic[Any]) -> bool:
    """Whether the problem is in this split, and none of its twins is minted for the other.

    Twins differ by the order and signs of entries, or by the scale of an object. A family of twins
    is given to one side, and those of its members that `split_of` puts on the other are dropped.
    A `reasoning` topic needs none of this, as its data are the same for all its twins.
    """
    if split_of(problem) != split:
        return False
    family = sorted(map(_sizes, problem.data()))
    if problem.reasoning or sum(map(len, family)) > FEW:
        return True
    return split == ("train" if blake2b(str(family).encode()).digest()[0] % 4 else "eval")


def _sizes(x: Datum) -> list[int]:
    if not isinstance(x, Vector | Matrix | Polynomial):
        return [abs(x.numerator)] if x else []
    entries = sum(x.numerators, ()) if isinstance(x, Matrix) else x.numerators
    g = gcd(*entries)
    return sorted([abs(a) // g for a in entries if a])
