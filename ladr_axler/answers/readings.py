"""How each kind interprets what the grammar has read."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import TypeVar

from ..exact import Matrix, Multiset, Polynomial, Scalar, Vector
from . import labels, limits
from .labels import Part
from .values import (
    ARRAYS,
    NUMBER,
    POLYNOMIAL,
    Annotated,
    Array,
    Item,
    Label,
    Listing,
    Value,
    as_array,
    as_matrix,
    as_number,
    as_polynomial,
    bare,
    bound,
    common_denominator,
    flattened,
    in_bounds,
    is_tuple,
    size,
)
from .verdict import Refusal

A = TypeVar("A")


def rational(value: Value) -> Fraction:
    return Fraction(_number(value))


def integer(value: Value) -> int:
    x = _number(value)
    if x.denominator != 1:
        raise Refusal("wrong")
    return x.numerator


def _number(value: Value) -> Scalar:
    x = _only(map(as_number, _candidates(value)))
    bound((x.numerator,), x.denominator)
    return x


def polynomial(value: Value) -> Polynomial:
    found = _candidates(value)
    if found[1:]:
        found = [part.value for part in _without_coordinates([*map(Part, found)])]
    p = _only(map(as_polynomial, found))
    bound(p.numerators, p.denominator)
    return p


def multiset(value: Value) -> Multiset:
    numbers = _with_multiplicity(value)
    in_bounds(numbers)
    return Multiset(numbers)


def _with_multiplicity(value: Value) -> list[Scalar]:
    if isinstance(value, Array) and value.scale is not None:
        raise Refusal("unfinished")
    items = _members(value)
    numbers: list[Scalar] = []
    named: set[int] = set()
    # The values from here on have had no multiplicity, so "each twice" applies to them.
    uncounted = 0
    for item, following in zip(items, [*items[1:], None]):
        if type(item) is int or type(item) is Fraction:
            numbers.append(item)
            continue
        said = item if isinstance(item, Annotated) else Annotated(item, [])
        inner = said.value
        values = _with_multiplicity(inner) if isinstance(inner, ARRAYS) else [as_number(inner)]
        indices = labels.indices(said.labels)
        if named & indices or (values[1:] and items[1:] and said.multiplicity is None):
            raise Refusal("hedged")
        named |= indices
        values += [-x for x in values] if said.both_signs else []
        # λ_{1,2} = 3, 4 names two values, where λ_{1,2} = 3 names one value twice.
        shared = len(said.labels) == 1 and isinstance(following, NUMBER)
        repeats = 1 if shared or values[1:] else len(indices) or 1
        count = repeats if said.multiplicity is None else said.multiplicity
        if repeats not in (1, count):
            raise Refusal("malformed")
        if said.each or said.earlier:
            values, numbers = numbers[uncounted:] + values, numbers[:uncounted]
        counts = [*said.earlier, count] if said.earlier else [count] * len(values)
        if len(counts) != len(values) or not all(counts) or (said.earlier and said.both_signs):
            raise Refusal("malformed")
        if len(numbers) + sum(counts) > limits.LENGTH:
            raise Refusal("too_large")
        numbers += [x for x, times in zip(values, counts) for _ in range(times)]
        uncounted = uncounted if said.multiplicity is None else len(numbers)
    if len(numbers) > limits.LENGTH:
        raise Refusal("too_large")
    return numbers


def vector(value: Value) -> Vector:
    if not isinstance(value, Listing):
        return flattened(_line(as_array(value)))
    if len(_members(value)) == 1:
        return vector(bare(value.items[0]))
    found = labels.without_eigenvalues(labels.parts(value.items))
    entries = [part.value for part in labels.in_order(found)]
    if all(isinstance(entry, Array) and len(_members(entry)) > 1 for entry in entries):
        return _only(map(vector, entries))
    return in_bounds([as_number(entry) for entry in entries])


def matrix(value: Value) -> Matrix:
    value = _unwrapped(value)
    if isinstance(value, Listing) and not _lists_rows(value):
        arrays = [as_array(candidate) for candidate in _candidates(value)]
        if all(A.rows[1:] and A.rows[0][1:] for A in arrays):
            return _only(map(as_matrix, arrays))
    return as_matrix(value)


def vectors(value: Value, names: Sequence[str]) -> tuple[Vector, ...]:
    """A matrix is no list of vectors: it could mean its rows or its columns."""
    found = _parts(value, "vectors", names)
    if found[1:] and any(type(part.value) in NUMBER for part in found):
        raise Refusal("malformed")
    result = tuple([vector(part.value) for part in found])
    _bound_together([(v.numerators, v.denominator) for v in result])
    return result


def matrices(value: Value, names: Sequence[str]) -> tuple[Matrix, ...]:
    found = [(matrix(part.value), part.transposed) for part in _parts(value, "matrices", names)]
    _bound_together([(tuple(chain(*A.numerators)), A.denominator) for A, _ in found])
    return tuple([A.transpose() if transposed else A for A, transposed in found])


def polynomials(value: Value, names: Sequence[str]) -> tuple[Polynomial, ...]:
    found = _parts(value, "polynomials", names)
    if any(part.transposed for part in found):
        raise Refusal("malformed")
    result = tuple([polynomial(part.value) for part in found])
    _bound_together([(p.numerators, p.denominator) for p in result])
    return result


def written_parts(value: Value, of: str) -> list[Part]:
    """The members of a list of vectors, matrices or polynomials, in the order written."""
    outer: list[Label] = []
    while isinstance(value, Listing) and len(value.items) == 1:
        outer += labels.labels_of(value.items[0])
        value = bare(value.items[0])
    items: Sequence[Item]
    if isinstance(value, Listing) and not (of == "matrices" and _lists_rows(value)):
        items = value.items
    elif isinstance(value, Array) and of == "polynomials":
        items = _members(value)
    elif isinstance(value, Array) and of == "vectors" and value.listed:
        items = [Array([row], True, value.factor) for row in value.rows]
    else:
        items = [value]
    return labels.parts(items if items[1:] else [Annotated(value, outer)], outer)


def _parts(value: Value, of: str, names: Sequence[str]) -> list[Part]:
    found = written_parts(value, of)
    nested = any(isinstance(part.value, ARRAYS) for part in found)
    if nested and of == "polynomials":
        found = _without_coordinates(found)
    if names:
        return labels.by_name(found, names)
    found = labels.in_order(labels.without_eigenvalues(found))
    if not nested or not any(_is_group(part.value, of) for part in found):
        return found
    members: list[Part] = []
    for part in found:
        members += _parts(part.value, of, ()) if _is_group(part.value, of) else [part]
    if len(members) > limits.LENGTH:
        raise Refusal("too_large")
    return labels.in_order(members)


def _is_group(value: Value, of: str) -> bool:
    """Whether this is a list within the list, as a Jordan chain is within a basis."""
    if isinstance(value, Array):
        return of == "vectors" and value.listed and len(value.rows) > 1 < len(value.rows[0])
    if not isinstance(value, Listing) or of == "matrices":
        return False
    return of == "polynomials" or value.span or any(size(item) > 1 for item in value.items)


def _without_coordinates(found: list[Part]) -> list[Part]:
    """Just the polynomials, if each is given with its coordinates."""
    others = [part for part in found if not is_tuple(part.value)]
    paired = 2 * len(others) == len(found)
    return others if paired and any(isinstance(p.value, POLYNOMIAL) for p in others) else found


def _bound_together(parts: list[tuple[tuple[int, ...], int]]) -> None:
    """A predicate may put the parts side by side, so they are bounded over one denominator."""
    if sum(len(numerators) for numerators, _ in parts) > limits.ENTRIES:
        raise Refusal("too_large")
    d = common_denominator({q for _, q in parts})
    bound([a * (d // q) for numerators, q in parts for a in numerators], d)


def _lists_rows(listing: Listing) -> bool:
    return all(isinstance(item, Array) and item.listed for item in listing.items)


def _line(A: Array) -> Array:
    """The array, which must be a row or a column."""
    if len(A.rows) > 1 and len(A.rows[0]) > 1:
        raise Refusal("malformed")
    return A


def _members(value: Value) -> Sequence[Item]:
    if isinstance(value, Listing):
        if value.span:
            raise Refusal("malformed")
        return value.items
    if not isinstance(value, Array):
        return [value]
    entries = list(chain.from_iterable(_line(value).rows))
    return entries if value.factor == 1 else [x * value.factor for x in entries]


def _unwrapped(value: Value) -> Value:
    """Without the labels that apply to the whole."""
    while isinstance(value, Listing) and len(_members(value)) == 1:
        value = bare(value.items[0])
    return value


def _candidates(value: Value) -> list[Value]:
    """The values offered where one was asked for."""
    if not isinstance(value, ARRAYS):
        return [value]
    value = _unwrapped(value)
    members = _members(value)
    if isinstance(value, Array) and members[1:]:
        raise Refusal("hedged")
    return [_unwrapped(bare(item)) for item in members]


def _only(candidates: Iterable[A]) -> A:
    """The one value, however many times it is stated."""
    first, *others = candidates
    if others.count(first) < len(others):
        raise Refusal("hedged")
    return first
