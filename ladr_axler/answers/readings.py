"""How each kind interprets the value of a box."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from ..exact import Matrix, Multiset, Polynomial, Scalar, Vector
from ..exact.scalars import ratio
from . import labels, limits
from .labels import Part
from .values import (
    ARRAYS,
    LISTS,
    POLYNOMIALS,
    Value,
    as_array,
    as_matrix,
    as_number,
    as_polynomial,
    bound,
    common_denominator,
    entries,
    in_bounds,
    single,
)
from .verdict import Refusal

A = TypeVar("A")


def number(value: Value) -> Fraction:
    x = _scalar(value)
    return x if type(x) is Fraction else ratio(x.numerator, x.denominator)


def integer(value: Value) -> int:
    if (x := _scalar(value)).denominator != 1 or x.imag:
        raise Refusal("wrong", "That is not an integer.")
    return x.numerator


def _scalar(value: Value) -> Scalar:
    x: Scalar = value.x if value.form == "number" else _only(map(as_number, _candidates(value)))
    bound((x.numerator,), x.denominator)
    return x


def polynomial(value: Value) -> Polynomial:
    found = _without_coordinates([*map(Part, _candidates(value))])
    p = _only([as_polynomial(part.value) for part in found])
    bound(p.numerators, p.denominator)
    return p


def multiset(value: Value) -> Multiset:
    if value.form == "tuple" and value.scale is None and not value.labels:
        return Multiset(entries(_line(value)))
    numbers = _with_multiplicity([value])
    in_bounds(numbers)
    return Multiset(numbers)


def _with_multiplicity(items: Sequence[Value]) -> list[Scalar]:
    numbers: list[Scalar] = []
    named: set[int] = set()
    # The values from here on have had no multiplicity, so "each twice" applies to them.
    uncounted = 0
    for item, following in zip(items, [*items[1:], None]):
        (counts, each), both_signs = item.remark, item.form == "±"
        if item.form in ARRAYS and item.scale is not None:
            raise Refusal("unfinished", "A factor is left outside the list.")
        if item.form in ARRAYS:
            values = list(entries(_line(item)))
        elif both_signs:
            values = [x for choice in item.x for x in _with_multiplicity([choice])]
        else:
            values = _with_multiplicity(_members(item)) if item.form in LISTS else [as_number(item)]
        indices = labels.indices(item.labels)
        if named & indices or (values[1:] and items[1:] and not (counts or both_signs)):
            raise Refusal("hedged", "It holds several lists, or two values of one name.")
        named |= indices
        # λ_{1,2} = 3, 4 names two values, where λ_{1,2} = 3 names one value twice.
        shared = following and following.form == "number" and following.is_bare
        repeats = 1 if (shared and len(item.labels) == 1) or values[1:] else len(indices) or 1
        if each or counts[1:]:
            values, numbers = numbers[uncounted:] + values, numbers[:uncounted]
        times = counts if counts[1:] else (counts or (repeats,)) * len(values)
        fits = repeats in (1, times[-1]) and len(times) == len(values) and all(times)
        if not fits or (counts[1:] and both_signs):
            raise Refusal("malformed", "The multiplicities do not fit the values.")
        limits.within(len(numbers) + sum(times), limits.LENGTH, "length")
        numbers += [x for x, k in zip(values, times) for _ in range(k)]
        uncounted = len(numbers) if counts else uncounted
    return numbers


def vector(value: Value) -> Vector:
    if value.form not in LISTS:
        return _line(as_array(value))
    found = labels.without_eigenvalues(labels.parts(_members(value)))
    values = [part.value for part in labels.in_order(found)]
    if len(value.x) == 1 or all(entry.is_tuple for entry in values):
        return _only(map(vector, values))
    return in_bounds([as_number(entry) for entry in values])


def matrix(value: Value) -> Matrix:
    if value.form in LISTS and (len(_members(value)) == 1 or not _lists_rows(value)):
        arrays = [as_array(candidate) for candidate in _candidates(value)]
        if len(arrays) == 1 or not any(A.is_line for A in arrays):
            return _only(map(as_matrix, arrays))
    return as_matrix(value)


def vectors(value: Value, names: Sequence[str] = ()) -> tuple[Vector, ...]:
    """A matrix is no list of vectors: it could mean its rows or its columns."""
    items = value.x if value.form == "list" else [value]
    plain = all(v.form == "tuple" and v.n == len(v.x) and v.is_bare for v in items)
    if names or value.labels or not plain:
        items = [part.value for part in _parts(value, "vectors", names)]
        if items[1:] and any(item.form == "number" for item in items):
            raise Refusal("malformed", "A number stands where a vector is due.")
    result = tuple(map(vector, items))
    _bound_together(result)
    return result


def matrices(value: Value, names: Sequence[str] = ()) -> tuple[Matrix, ...]:
    found = [(matrix(part.value), part.transposed) for part in _parts(value, "matrices", names)]
    _bound_together([A.flatten() for A, _ in found])
    undo = {"": lambda A: A, "transpose": Matrix.transpose, "adjoint": Matrix.conjugate_transpose}
    return tuple([undo[transposed](A) for A, transposed in found])


def polynomials(value: Value, names: Sequence[str] = ()) -> tuple[Polynomial, ...]:
    found = _parts(value, "polynomials", names)
    if any(part.transposed for part in found):
        raise Refusal("malformed", "A polynomial has no transpose.")
    result = tuple([polynomial(part.value) for part in found])
    _bound_together(result)
    return result


def written_parts(value: Value, of: str) -> list[Part]:
    """The members of a list of vectors, matrices or polynomials, in the order written."""
    outer = value.labels
    while value.form in LISTS and len(value.x) == 1:
        value = single(value.x[0])
        outer += value.labels
    items: Sequence[Value] = ()
    if value.form == "list" and not (of == "matrices" and _lists_rows(value)):
        items = value.x
    elif value.form in ARRAYS and of == "polynomials":
        items = _members(value)
    elif value.form == "tuple" and of == "vectors" and value.n < value.size:
        items = [Value(row, "tuple", value.n) for row in as_matrix(value).rows()]
    return labels.parts(items if items[1:] else [replace(value, labels=outer)], outer)


def _parts(value: Value, of: str, names: Sequence[str]) -> list[Part]:
    found = written_parts(value, of)
    found = _without_coordinates(found) if of == "polynomials" else found
    if names:
        return labels.by_name(found, names)
    found = labels.in_order(labels.without_eigenvalues(found))
    if not any(_is_group(part.value, of) for part in found):
        return found
    members: list[Part] = []
    for part in found:
        group = replace(part.value, labels=())
        members += _parts(group, of, ()) if _is_group(group, of) else [part]
    limits.within(len(members), limits.LENGTH, "length")
    return labels.in_order(members)


def _is_group(value: Value, of: str) -> bool:
    """Whether this is a list within the list, as a Jordan chain is within a basis."""
    if value.form not in LISTS or of == "matrices":
        return of == "vectors" and value.form == "tuple" and not value.is_line
    return of == "polynomials" or value.form == "span" or any(item.size > 1 for item in value.x)


def _without_coordinates(found: list[Part]) -> list[Part]:
    """Just the polynomials, if each is given with its coordinates."""
    others = [part for part in found if not part.value.is_tuple]
    paired = 2 * len(others) == len(found)
    return others if paired and any(p.value.form in POLYNOMIALS for p in others) else found


def _bound_together(parts: Sequence[Vector | Polynomial]) -> None:
    """A predicate may put the parts side by side, so they are bounded over one denominator."""
    limits.within(sum([len(part.numerators) for part in parts]), limits.ENTRIES, "entries")
    d = common_denominator({part.denominator for part in parts})
    bound([a * (d // part.denominator) for part in parts for a in part.numerators], d)


def _lists_rows(value: Value) -> bool:
    return all(item.form == "tuple" and item.is_bare for item in value.x)


def _line(value: Value) -> Vector:
    if not value.is_line:
        raise Refusal("malformed", "A matrix stands where a row or a column is due.")
    v: Vector = value.x
    return v


def _members(value: Value) -> Sequence[Value]:
    if value.form == "span":
        raise Refusal("malformed", "A span can only stand for a list of vectors.")
    return value.x if value.form == "list" else [Value(x) for x in entries(_line(value))]


def _candidates(value: Value) -> list[Value]:
    """The values offered where one was asked for."""
    if value.form not in ARRAYS + LISTS:
        return [value]
    members = _members(value)
    if value.form in ARRAYS and members[1:]:
        raise Refusal("hedged", "It holds several values where one is asked for.")
    return [part.value for part in labels.parts(members)]


def _only(candidates: Iterable[A]) -> A:
    """The one value, however many times it is stated."""
    first, *others = candidates
    if others.count(first) < len(others):
        raise Refusal("hedged", "It holds several values where one is asked for.")
    return first
