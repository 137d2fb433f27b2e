"""Vectors, matrices, subspaces and polynomials over ℚ(i). Everything is immutable and exact."""

from .gaussian import Gaussian, I, squared_modulus
from .matrix import Matrix
from .polynomial import Polynomial
from .scalars import Multiset, Scalar, ShapeError, is_real
from .spectrum import (
    characteristic_polynomial,
    eigenvalues,
    minimal_polynomial,
    rational_eigenvalues,
)
from .subspace import Subspace, independent, null_space, range_of, span
from .vector import Vector, combination

__all__ = [
    "Gaussian",
    "I",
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
    "is_real",
    "minimal_polynomial",
    "null_space",
    "range_of",
    "rational_eigenvalues",
    "span",
    "squared_modulus",
]
