"""Other values like a given one: its near misses, and stock values of its shape."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..exact import I, Matrix, Multiset, Polynomial, Vector

A = TypeVar("A")

Entry = Callable[[int, int, int], int]
"""`entry(j, k, n)` gives slot k of n in the jth row or list item."""


@dataclass(frozen=True)
class Variations(Generic[A]):
    near_misses: Callable[[A], Iterator[A]]
    """First with one entry changed, and last with another size."""
    filled: Callable[[A, Entry, int], A]


def _vector_misses(v: Vector) -> Iterator[Vector]:
    yield from (v + Vector.unit(len(v), k) for k in reversed(range(len(v))))
    yield from (-v, 2 * v, 0 * v) if v else ()
    yield Vector([*v, 1])


def _matrix_misses(A: Matrix) -> Iterator[Matrix]:
    *same_size, _ = _vector_misses(A.flatten())
    yield from (Matrix.unflatten(v, A.width) for v in same_size)
    yield Matrix([*A.rows(), A.rows()[0]])
    yield Matrix.from_columns([*A.columns(), A.columns()[0]])
    yield Matrix.block_diagonal(A, Matrix.identity(1))


def _polynomial_misses(p: Polynomial) -> Iterator[Polynomial]:
    yield from (p + Polynomial.monomial(k) for k in range(p.degree + 1))
    yield from (-p, 0 * p) if p else ()
    yield p + Polynomial.monomial(p.degree + 7)


def _multiset_misses(values: Multiset) -> Iterator[Multiset]:
    yield from (Multiset([*values[:k], x + 1, *values[k + 1 :]]) for k, x in enumerate(values))
    yield Multiset([*values, values[0] if values else 0])


def _slots(entry: Entry, j: int, n: int) -> list[int]:
    return [entry(j, k, n) for k in range(n)]


def of_list(item: Variations[Any], *, named: bool) -> Variations[tuple[Any, ...]]:
    def near_misses(values: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        for k in reversed(range(len(values))):
            yield from ((*values[:k], x, *values[k + 1 :]) for x in item.near_misses(values[k]))
        if len(values) > 1:
            yield from (values[::-1], (*values[:-1], values[0]))
        yield tuple([0 * x for x in values])
        if not named:
            yield (*values, values[0])

    return Variations(
        near_misses,
        lambda values, entry, _: tuple([item.filled(x, entry, j) for j, x in enumerate(values)]),
    )


def over_complex(real: Variations[A]) -> Variations[A]:
    """The same, after the slips that only ℂ allows: a conjugate, and a factor of i."""

    def near_misses(value: A) -> Iterator[A]:
        slips = _each(lambda x: x.conjugate(), value), _each(lambda x: x * I, value)
        yield from (slip for slip in slips if slip != value)
        yield from real.near_misses(value)

    return Variations(near_misses, real.filled)


def _each(f: Callable[[Any], Any], value: Any) -> Any:
    return type(value)(map(f, value)) if isinstance(value, tuple) else f(value)


BOOL = Variations[bool](lambda yes: iter([not yes]), lambda _, entry, j: entry(0, 0, 1) > 0)
NUMBER = Variations[Any](lambda x: iter([x + 1, x - 1]), lambda _, entry, j: entry(0, 0, 1))
MULTISET = Variations[Multiset](
    _multiset_misses, lambda values, entry, j: Multiset(_slots(entry, j, len(values)))
)
VECTOR = Variations[Vector](
    _vector_misses, lambda v, entry, j: Vector.over(_slots(entry, j, len(v)))
)
MATRIX = Variations[Matrix](
    _matrix_misses,
    lambda A, entry, _: Matrix.over([_slots(entry, j, A.width) for j in range(A.height)]),
)
POLYNOMIAL = Variations[Polynomial](
    _polynomial_misses, lambda p, entry, j: Polynomial.over(_slots(entry, j, p.degree + 1))
)
