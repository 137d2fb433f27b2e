"""Forgetting a conjugate: the methods of real inner product spaces, misused over ℂ."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar

from ..exact import Matrix, Vector
from .base import mistake

A = TypeVar("A")


def complex_mistake(method: Callable[[Any], A | None]) -> Callable[[Any], A | None]:
    """A `mistake` over ℂ only. It may give nothing, as a nonzero v may have Σ vₖ² = 0."""

    @wraps(method)
    def tried(problem: Any) -> A | None:
        try:
            return method(problem) if problem.is_complex else None
        except ArithmeticError:
            return None

    return mistake(tried)


def bilinear_projection(spanning: Sequence[Vector], G: Matrix) -> Matrix:
    B = Matrix.from_columns(spanning)
    products = B.transpose() @ G
    return B @ (products @ B).solve(products)


def bilinear_gram_schmidt(vectors: Sequence[Vector], G: Matrix) -> tuple[Vector, ...]:
    return tuple(
        [v - bilinear_projection(vectors[:k], G) @ v if k else v for k, v in enumerate(vectors)]
    )
