"""How each kind interprets what the grammar has read."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from ..exact import Matrix, Multiset, Polynomial, Scalar, Vector
from . import labels, limits
from .values import (
    NUMBER,
    Annotated,
    Array,
    Item,
    Listing,
    Value,
    as_array,
    as_matrix,
    as_number,
    as_polynomial,
    bare,
    bound,
    flattened,
    in_bounds,
)
from .verdict import Refusal

A = TypeVar("A")


def _only(candidates: Iterable[A]) -> A:
    """The one value, however many times it is stated."""
    first, *others = candidates
    if any(other != first for other in others):
        raise Refusal("hedged")
    return first


def _unwrapped(value: Value) -> Value:
    """Without the labels that apply to the whole."""
    while isinstance(value, Listing) and len(value.items) == 1:
        value = bare(value.items[0])
    return value


def _members(value: Value) -> Sequence[Item]:
    if isinstance(value, Listing):
        return value.items
    if not isinstance(value, Array):
        return [value]
    entries = [x for row in value.rows for x in row]
    return entries if value.factor == 1 else [x * value.factor for x in entries]


def _candidates(value: Value) -> list[Value]:
    return [_unwrapped(bare(item)) for item in _members(_unwrapped(value))]


def rational(value: Value) -> Fraction:
    if type(value) not in NUMBER:
        if isinstance(value := _unwrapped(value), Array) and len(_members(value)) > 1:
            raise Refusal("hedged" if value.listed else "malformed")
        value = _only(map(as_number, _candidates(value)))
    return Fraction(as_number(value))


def integer(value: Value) -> int:
    x = rational(value)
    if x.denominator != 1:
        raise Refusal("wrong")
    return x.numerator


def polynomial(value: Value) -> Polynomial:
    p = _only(map(as_polynomial, _candidates(value)))
    bound(p.numerators, p.denominator)
    return p


def multiset(value: Value) -> Multiset:
    numbers = _with_multiplicity(value)
    in_bounds(numbers)
    return Multiset(numbers)


def _with_multiplicity(value: Value) -> list[Scalar]:
    if isinstance(value, Array) and len(value.rows) > 1 and len(value.rows[0]) > 1:
        raise Refusal("malformed")
    items = _members(value)
    numbers: list[Scalar] = []
    # The values from here on have had no multiplicity, so "each twice" applies to them.
    uncounted = 0
    for k, item in enumerate(items):
        if not isinstance(item, Annotated):
            numbers += (
                _with_multiplicity(item)
                if len(items) == 1 and isinstance(item, Listing)
                else [as_number(item)]
            )
            continue
        listed = isinstance(item.value, Array | Listing)
        if listed and len(items) > 1 and item.multiplicity is None:
            raise Refusal("hedged")
        values = _with_multiplicity(item.value) if listed else [as_number(item.value)]
        values += [-x for x in values] if item.both_signs else []
        # In λ_{1,2} = 3, 4 the label names two values; in λ_{1,2} = 3 it names one value twice.
        shared = k + 1 < len(items) and not isinstance(items[k + 1], Annotated)
        named = 1 if shared or len(values) > 1 else labels.repeats(item.labels)
        count = named if item.multiplicity is None else item.multiplicity
        if named not in (1, count) or not count:
            raise Refusal("malformed")
        if item.each:
            values, numbers = numbers[uncounted:] + values, numbers[:uncounted]
        if len(numbers) + count * len(values) > limits.LENGTH:
            raise Refusal("too_large")
        numbers += values * count
        uncounted = uncounted if item.multiplicity is None else len(numbers)
    return numbers


def vector(value: Value) -> Vector:
    value = _unwrapped(value)
    if isinstance(value, Listing):
        entries = labels.in_order(labels.parts(value))
        if all(isinstance(entry, Array) and len(_members(entry)) > 1 for entry in entries):
            return _only(map(vector, entries))
        return in_bounds([as_number(entry) for entry in entries])
    v = as_array(value)
    if len(v.rows) > 1 and len(v.rows[0]) > 1:
        raise Refusal("malformed")
    return flattened(v)


def matrix(value: Value) -> Matrix:
    value = _unwrapped(value)
    if isinstance(value, Listing):
        arrays = [as_array(candidate) for candidate in _candidates(value)]
        if all(len(A.rows) > 1 and len(A.rows[0]) > 1 for A in arrays):
            return _only(map(as_matrix, arrays))
    return as_matrix(value)


def vectors(value: Value, names: Sequence[str]) -> tuple[Vector, ...]:
    """A matrix is no list of vectors: it could mean its rows or its columns."""
    if isinstance(A := _unwrapped(value), Array) and A.listed and len(A.rows) > 1:
        value = Listing([Array([row], True, A.factor) for row in A.rows])
    return _list_of(vector, value, names)


def matrices(value: Value, names: Sequence[str]) -> tuple[Matrix, ...]:
    found = labels.parts(value)
    # A single matrix written as a list of its rows.
    if all(not own and isinstance(row, Array) and row.listed for own, row in found):
        value = as_array(_unwrapped(value)) if len(names) < 2 else value
    return _list_of(matrix, value, names)


def polynomials(value: Value, names: Sequence[str]) -> tuple[Polynomial, ...]:
    if isinstance(constants := _unwrapped(value), Array):
        listing = Listing(list(_members(constants)))
        outer = value.items[0] if isinstance(value, Listing) else None
        value = (
            Listing([Annotated(listing, outer.labels)]) if isinstance(outer, Annotated) else listing
        )
    return _list_of(polynomial, value, names)


Part = TypeVar("Part", Vector, Matrix, Polynomial)


def _list_of(read: Callable[[Value], Part], value: Value, names: Sequence[str]) -> tuple[Part, ...]:
    found = labels.parts(value)
    if read is not polynomial and len(found) > 1 and any(type(p) in NUMBER for _, p in found):
        raise Refusal("malformed")
    ordered = (
        labels.by_name(found, names) if names else [(p, False) for p in labels.in_order(found)]
    )
    result = []
    for written, transposed in ordered:
        part = read(written)
        if transposed and isinstance(part, Polynomial):
            raise Refusal("malformed")
        result.append(part.transpose() if transposed and isinstance(part, Matrix) else part)
    # A predicate may put the parts side by side, so they are bounded over one denominator.
    in_bounds(
        [Fraction(_largest(part), part.denominator) for part in result]
        + [Fraction(1, part.denominator) for part in result]
    )
    return tuple(result)


def _largest(part: Vector | Matrix | Polynomial) -> int:
    rows = part.numerators if isinstance(part, Matrix) else [part.numerators]
    return max(max(map(abs, row), default=0) for row in rows)
