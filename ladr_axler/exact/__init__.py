"""Vectors, matrices, subspaces and polynomials over ℚ. Everything is immutable and exact."""

from .matrix import Matrix
from .polynomial import Polynomial
from .scalars import Multiset, Scalar, ShapeError
from .spectrum import characteristic_polynomial, eigenvalues, minimal_polynomial
from .subspace import Subspace, independent, null_space, range_of, span
from .vector import Vector, combination

__all__ = [
    "Matrix",
    "Multiset",
    "Polynomial",
    "Scalar",
    "ShapeError",
    "Subspace",
    "Vector",
    "characteristic_polynomial",
    "combination",
    "eigenvalues",
    "independent",
    "minimal_polynomial",
    "null_space",
    "range_of",
    "span",
]
