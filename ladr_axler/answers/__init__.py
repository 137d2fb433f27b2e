"""From a reply to a value of a kind, and from a value to LaTeX."""

from . import latex
from .grading import check, explanation, judge
from .kinds import (
    BARE_INT,
    BOOL,
    COMPLEX,
    INT,
    MATRICES,
    MATRIX,
    MULTISET,
    POLYNOMIAL,
    POLYNOMIAL_IN_Z,
    POLYNOMIALS,
    RATIONAL,
    VECTOR,
    VECTORS,
    Kind,
    Matrices,
    Polynomials,
    Vectors,
)
from .verdict import REASONS, Reason, Verdict

__all__ = [
    "BARE_INT",
    "BOOL",
    "COMPLEX",
    "INT",
    "MATRICES",
    "MATRIX",
    "MULTISET",
    "POLYNOMIAL",
    "POLYNOMIALS",
    "POLYNOMIAL_IN_Z",
    "RATIONAL",
    "REASONS",
    "VECTOR",
    "VECTORS",
    "Kind",
    "Matrices",
    "Polynomials",
    "Reason",
    "Vectors",
    "Verdict",
    "check",
    "explanation",
    "judge",
    "latex",
]
