"""Guesses at one task: stock values in the answer's shape, and the prompt's own objects."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

from ..constructions.draws import Rng
from ..constructions.given import Given
from ..constructions.inner_products import InnerProduct
from ..constructions.maps import ByEntries, LinearMap, Sandwich
from ..constructions.spaces import Space
from ..exact import Matrix, Multiset, Polynomial, Vector

Guesses = Iterator[tuple[str, Any]]


def stock_guesses(shape: Any, rng: Rng) -> Guesses:
    """Values of the same type and size as `shape`, which is more than a blind policy knows."""
    yield "zero", _filled(shape, lambda j, k, n: 0)
    yield "ones", _filled(shape, lambda j, k, n: 1)
    yield "identity or standard basis", _filled(shape, lambda j, k, n: int(j == k))
    yield "standard basis from the end", _filled(shape, lambda j, k, n: int(j + k == n - 1))
    yield "small random numbers", _filled(shape, lambda j, k, n: rng.integer(-2, 2))


def copied_guesses(problem: Given, shape: Any) -> Guesses:
    """Each object of the prompt, in each form that gives it the answer's type.

    Where the answer is one vector or matrix, also the sums and differences of the first few.
    """
    objects = list(_objects(problem))
    for name, item in objects:
        for form, value in _forms(item, shape):
            yield f"copy {name}{form}", value
    listed = type(shape) is tuple and len(shape) == 1
    if isinstance(model := shape[0] if listed else shape, Vector | Matrix):
        rows = [row for _, item in objects if isinstance(item, Matrix) for row in item.rows()]
        alike = [item for item in [*(item for _, item in objects), *rows] if _alike(item, model)]
        for (j, a), (k, b) in combinations(enumerate(alike[:3], 1), 2):
            for sign, value in ("+", a + b), ("−", a - b):
                yield f"object {j} {sign} object {k}", (value,) if listed else value


def _filled(shape: Any, entry: Callable[[int, int, int], int], j: int = 0) -> Any:
    """`entry(j, k, n)` gives slot k of n in the jth row or list item."""
    match shape:
        case bool():
            return entry(0, 0, 1) > 0
        case int() | Fraction():
            return entry(0, 0, 1)
        case Matrix(height=height, width=n):
            return Matrix.over([[entry(i, k, n) for k in range(n)] for i in range(height)])
        case Polynomial(degree=degree):
            return Polynomial.over([entry(j, k, degree + 1) for k in range(degree + 1)])
        case Multiset():
            return Multiset(entry(j, k, len(shape)) for k in range(len(shape)))
        case Vector():
            return Vector.over([entry(j, k, len(shape)) for k in range(len(shape))])
    return tuple(_filled(item, entry, j) for j, item in enumerate(shape))


def _objects(item: Any, name: str = "") -> Guesses:
    if isinstance(item, Space):
        yield f"dim {name}", item.dim
    elif isinstance(item, Given):
        if isinstance(item, LinearMap) and not isinstance(item, ByEntries | Sandwich):
            yield f"{name}.matrix", item.matrix
        if isinstance(item, InnerProduct):
            yield f"{name}.gram", item.gram
        for field, value in item.shown().items():
            yield from _objects(value, f"{name}.{field}" if name else field)
    elif isinstance(item, tuple) and item:
        yield name, item
        for k, value in enumerate(item):
            yield from _objects(value, f"{name}[{k}]")
    elif not isinstance(item, str | bool | tuple | None):
        yield name, item


def _forms(item: Any, shape: Any) -> Guesses:
    match shape, item:
        case bool(), _:
            return
        case (int(), int()) | (Fraction(), int() | Fraction()) | (Polynomial(), Polynomial()):
            yield "", item
        case Vector() | Matrix(), _ if _alike(item, shape):
            yield "", item
        case (Multiset(), Vector()) | (Multiset(), (int() | Fraction(), *_)):
            yield "", Multiset(x for x in item if isinstance(x, int | Fraction))
        case Vector(), Matrix():
            yield from ((" column", v) for _, v in _forms(item.columns()[0], shape))
            yield from ((" row", v) for _, v in _forms(item.rows()[0], shape))
        case (Vector(), *_), Matrix():
            yield from ((" columns", v) for _, v in _forms(item.columns(), shape))
            yield from ((" rows", v) for _, v in _forms(item.rows(), shape))
        case (first, *_), tuple() if all(_alike(x, first) for x in item):
            if len(item) >= len(shape):
                yield "", item[: len(shape)]
        case (Matrix(), *_), Matrix():
            for k, part in enumerate(shape):
                if part.shape == item.shape:
                    I = _filled(shape, lambda j, k, n: int(j == k))
                    yield f" as part {k + 1}, with identities", (*I[:k], item, *I[k + 1 :])
        case (only,), _ if _alike(item, only):
            yield "", (item,)


def _alike(item: Any, model: Any) -> bool:
    match item, model:
        case Vector(), Vector():
            return len(item) == len(model)
        case Matrix(), Matrix():
            return item.shape == model.shape
    return type(item) is type(model)
