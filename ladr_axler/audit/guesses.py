"""Guesses at one task: stock values, and the prompt's own objects."""

from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any

from ..exact import Gaussian, Matrix, Multiset, Polynomial, Scalar, Vector, is_real
from ..givens.given import Given
from ..givens.inner_products import InnerProduct
from ..givens.maps import ByEntries, LinearMap, Sandwich
from ..givens.spaces import Space
from ..planting.draws import Rng
from .sample import Guesses, Sample


def stock_guesses(sample: Sample) -> Guesses:
    """Values of the answer's type and size, which is more than a blind policy knows."""
    small = partial(Rng(sample.task.id).integer, -2, 2)
    yield from sample.problem.kind.stock(sample.value, small).items()


def copied_guesses(sample: Sample) -> Guesses:
    """Each object of the prompt, in each form that gives it the answer's type.

    Where the answer is one vector or matrix, also the sums and differences of the first few.
    """
    if not sample.problem.kind.variations:
        return  # Its values are not made of numbers.
    objects, shape = list(_objects(sample.problem)), sample.value
    unreal = [(name, x) for name, x in objects if not (isinstance(x, tuple) or is_real(x))]
    for name, item in objects + [(f"the conjugate of {name}", x.conjugate()) for name, x in unreal]:
        for form, value in _forms(item, shape):
            yield f"copy {name}{form}", value
    listed = type(shape) is tuple and len(shape) == 1
    if isinstance(model := shape[0] if listed else shape, Vector | Matrix):
        rows = [row for _, item in objects if isinstance(item, Matrix) for row in item.rows()]
        alike = [item for item in [*(item for _, item in objects), *rows] if _alike(item, model)]
        for (j, a), (k, b) in combinations(enumerate(alike[:3], 1), 2):
            for sign, value in ("+", a + b), ("−", a - b):
                yield f"object {j} {sign} object {k}", (value,) if listed else value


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
        case (int(), int()) | (Polynomial(), Polynomial()):
            yield "", item
        case Fraction() | Gaussian(), int() | Fraction() | Gaussian():
            yield "", item
        case Vector() | Matrix(), _ if _alike(item, shape):
            yield "", item
        case (Multiset(), Vector()) | (Multiset(), (int() | Fraction() | Gaussian(), *_)):
            yield "", Multiset(x for x in item if isinstance(x, Scalar))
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
                    I = [
                        Matrix.identity(max(M.shape)).submatrix(*map(range, M.shape)) for M in shape
                    ]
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
