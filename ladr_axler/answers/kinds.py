"""The kinds of answer: how each is written, and how a prompt asks for it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, TypeVar

from ..exact import Matrix, Multiset, Polynomial, Vector
from . import latex

A = TypeVar("A")

Vectors = tuple[Vector, ...]
Matrices = tuple[Matrix, ...]
Polynomials = tuple[Polynomial, ...]


@dataclass(frozen=True, eq=False)
class Kind(Generic[A]):
    """A type of answer whose values are of type A."""

    name: str
    form: str
    write: Callable[[A], str]

    @property
    def instruction(self) -> str:
        """The sentence with which every prompt of this kind ends."""
        return rf"Put the whole final answer in one \boxed{{}}, as {self.form}."


@dataclass(frozen=True, eq=False)
class ListKind(Kind[tuple[A, ...]]):
    item: Kind[A]

    def named(self, *labels: str) -> "ListKind[A]":
        """The list whose parts the prompt names."""

        def write(values: tuple[A, ...]) -> str:
            return ", ".join(f"{n} = {self.item.write(v)}" for n, v in zip(labels, values))

        return replace(self, write=write)


def _list_of(name: str, item: Kind[A]) -> ListKind[A]:
    return ListKind(name, f"a list of {name}", lambda xs: ", ".join(map(item.write, xs)), item)


BOOL = Kind[bool]("bool", "Yes or No", lambda b: r"\text{Yes}" if b else r"\text{No}")
INT = Kind[int]("int", "an integer", str)
BARE_INT = Kind[int]("int", "an integer", str)
RATIONAL = Kind[Fraction]("rational", "an integer or a fraction", latex.number)
MULTISET = Kind[Multiset]("multiset", "a list of numbers", latex.numbers)
VECTOR = Kind[Vector]("vector", "a tuple", latex.vector)
MATRIX = Kind[Matrix]("matrix", "a matrix", latex.matrix)
POLYNOMIAL = Kind[Polynomial]("polynomial", "a polynomial", latex.polynomial)
POLYNOMIAL_IN_Z = Kind[Polynomial]("polynomial", "a polynomial", lambda p: latex.polynomial(p, "z"))
VECTORS = _list_of("vectors", VECTOR)
MATRICES = _list_of("matrices", MATRIX)
POLYNOMIALS = _list_of("polynomials", POLYNOMIAL)
