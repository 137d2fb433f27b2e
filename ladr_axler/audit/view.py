"""A problem's objects, sorted by type: all that a general recipe knows of its topic."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..exact import Gaussian, Matrix, Polynomial, Scalar, Vector, is_real
from ..givens.given import Given
from ..givens.inner_products import InnerProduct
from ..givens.maps import LinearMap
from ..givens.polynomials import ProductOfPowers
from ..givens.spaces import Space

LARGEST = 16
"""No one writes out the matrix of a map on a larger space."""


@dataclass
class View:
    """Each object is under the path of its field. A map is held as its standard matrix."""

    matrices: dict[str, Matrix] = field(default_factory=dict)
    grams: dict[str, Matrix] = field(default_factory=dict)
    lists: dict[str, tuple[Vector, ...]] = field(default_factory=dict)
    vectors: dict[str, Vector] = field(default_factory=dict)
    polynomials: dict[str, Polynomial] = field(default_factory=dict)
    numbers: dict[str, Scalar] = field(default_factory=dict)

    @staticmethod
    def of(problem: Given) -> "View":
        view = View()
        view._add("", problem)
        return view

    def _add(self, name: str, item: Any) -> None:
        match item:
            case Space() | bool():
                pass
            case LinearMap() if has_small_matrix(item):
                self.matrices[name] = item.matrix
            case InnerProduct():
                self.grams[name] = item.gram
            case ProductOfPowers():
                self.polynomials[name] = item.value
            case Given():
                for key, value in item.shown().items():
                    self._add(f"{name}.{key}" if name else key, value)
            case tuple() if rows := _as_rows(item):
                self.lists[name] = rows
            case tuple():
                for k, value in enumerate(item):
                    self._add(f"{name}[{k}]", value)
            case Matrix():
                self.matrices[name] = item
            case Vector():
                self.vectors[name] = item
            case Polynomial():
                self.polynomials[name] = item
            case int() | Fraction() | Gaussian():
                self.numbers[name] = item

    def in_real_parts(self) -> "View":
        """With each object that is not real replaced by its two parts, and by their sum."""
        view = View()
        for objects in self.matrices, self.lists, self.vectors, self.polynomials, self.numbers:
            for name, item in objects.items():
                for label, part in [("", item)] if is_real(item) else _real_parts(item):
                    view._add(label + name, part)
        return view

    @property
    def operators(self) -> list[Matrix]:
        """The square matrices of the largest order."""
        square = [A for A in self.matrices.values() if A.height == A.width]
        n = max([A.order for A in square], default=0)
        return [A for A in square if A.order == n]

    def gram(self, n: int) -> Matrix:
        return next((G for G in self.grams.values() if G.order == n), Matrix.identity(n))

    def vectors_in(self, n: int) -> list[Vector]:
        return [v for v in self.vectors.values() if len(v) == n]

    @property
    def rows(self) -> list[Vector]:
        """Of every list and matrix, and then each lone vector."""
        tables = [*self.lists.values(), *[A.rows() for A in self.matrices.values()]]
        return [*[v for table in tables for v in table], *self.vectors.values()]


def _real_parts(item: Any) -> list[tuple[str, Any]]:
    if isinstance(item, tuple):
        return [(label, part.rows()) for label, part in _real_parts(Matrix(item))]
    return [("Re ", item.real), ("Im ", item.imag), ("Re + Im ", item.real + item.imag)]


def has_small_matrix(T: LinearMap) -> bool:
    return max(T.domain.dim, T.codomain.dim) <= LARGEST


def _as_rows(items: tuple[Any, ...]) -> tuple[Vector, ...]:
    """A list of vectors or of polynomials, as vectors of one length. Otherwise empty."""
    if all(isinstance(v, Vector) and len(v) == len(items[0]) for v in items):
        return items
    polynomials = []
    for item in items:
        match item:
            case Polynomial():
                polynomials.append(item)
            case (Polynomial() as q, int(centre)):
                polynomials.append(q(Polynomial([-centre, 1])) if centre else q)
            case _:
                return ()
    n = 1 + max([0, *[p.degree for p in polynomials]])
    return tuple([p.coordinates(n) for p in polynomials])
