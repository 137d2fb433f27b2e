"""The topic's own `solve`, run on a cheaper problem than the one that was set."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..exact import Matrix, Polynomial, Vector
from ..givens.given import Given
from ..givens.inner_products import ByGram, InnerProduct
from ..givens.maps import ByMatrix, LinearMap
from ..givens.spaces import Euclidean, Space
from .integers import OPERATIONS, integers_with, with_integers
from .sample import Guesses, Sample
from .view import has_small_matrix

BUDGET = 100_000
"""Operations. A method need not end on a problem that breaks its hypotheses."""


def modulo(p: int, sample: Sample) -> Guesses:
    """Elimination that divides only by pivots is valid in every field."""
    residue = _integers(p)

    def change(item: Any) -> Any:
        # Modulo 3 the Gaussian integers are a field. Modulo 2 they are one only if i is 1.
        if p == 2 and isinstance(item, Matrix | Vector | Polynomial) and not item.is_real():
            item = (item.real + item.imag) * item.denominator  # type: ignore[operator]
        return with_integers(item, residue, cleared=True)

    yield from _solved(f"work modulo {p}", sample, change)


def corners(sample: Sample) -> Guesses:
    n, integer = max(map(len, sample.view.rows), default=0), _integers()
    for k in range(2, min(n, 4)):
        for end, kept in ("first", slice(k)), ("last", slice(-k, None)):
            change = partial(_corner, kept, integer)
            yield from _solved(f"solve on the {end} {k} coordinates", sample, change)


def _solved(name: str, sample: Sample, change: Callable[[Any], Any]) -> Guesses:
    # The changed problem may break any hypothesis, and then the recipe has no answer.
    with suppress(Exception):
        answer = _changed(sample.problem, change).solve()
        yield name, answer if isinstance(answer, bool) else int(answer)


def _changed(item: Any, change: Callable[[Any], Any]) -> Any:
    match item:
        case LinearMap() if has_small_matrix(item):
            return ByMatrix(change(item.domain), change(item.codomain), change(item.matrix))
        case InnerProduct():
            return ByGram(change(item.space), change(item.gram))
        case Given() if not isinstance(item, Space):
            return type(item)(*[_changed(x, change) for x in item.shown().values()])
        case tuple():
            return tuple(_changed(x, change) for x in item)
    return change(item)


def _corner(kept: slice, integer: Callable[[int], int], item: Any) -> Any:
    match item:
        case Space():
            return Euclidean(len(range(item.dim)[kept]), field=item.field)
        case Matrix():
            item = item.submatrix(range(item.height)[kept], range(item.width)[kept])
        case Vector() | Polynomial():
            item = item.over(item.numerators[kept], item.denominator)
    return with_integers(item, integer)


def _integers(p: int = 0) -> Callable[[int], int]:
    """Integers on a budget; with p, their residues of least size."""
    left, shift = BUDGET, max(p - 1, 0) // 2

    def reduced(a: int) -> int:
        return (a + shift) % p - shift if p else a

    def operate(name: str, a: int, b: int) -> int:
        nonlocal left
        if (left := left - 1 - (a.bit_length() >> 6)) < 0:
            raise OverflowError("the method does not end")
        if p and name == "floordiv":
            return reduced(a * pow(b, -1, p))
        return reduced(OPERATIONS[name](a, b))

    Integer = integers_with(operate)
    return lambda a: Integer(reduced(a))
