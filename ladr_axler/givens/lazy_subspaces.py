"""Subspaces that put off elimination, since most are asked only for their dimension."""

from collections.abc import Iterable
from functools import cached_property

from ..exact import Matrix, Vector, null_space, span
from ..exact.elimination import eliminate
from ..exact.kernels import product
from ..exact.scalars import Integers


class LazySubspace:
    """The span of some rows of n integers or, if they are `equations`, their solutions.

    A sum joins spanning lists, an intersection joins equations, and an annihilator swaps the two.

    >>> U, W = LazySubspace(3, [(1, 0, 0), (0, 1, 1)]), LazySubspace(3, [(1, 1, 1)]).annihilator()
    >>> (U + W).dim, (U & W).basis
    (3, (Vector([-2, 1, 1]),))
    """

    def __init__(self, n: int, rows: Iterable[Integers], equations: bool = False) -> None:
        self.n, self.rows, self.equations = n, tuple(filter(any, rows)), equations

    @cached_property
    def dim(self) -> int:
        rank = len(eliminate(self.rows).pivots)
        return self.n - rank if self.equations else rank

    @cached_property
    def _solutions(self) -> tuple[Integers, ...]:
        found = null_space(Matrix.over(self.rows or [(0,) * self.n]))
        return tuple([v.numerators for v in found.basis])

    @property
    def spanning(self) -> tuple[Integers, ...]:
        return self._solutions if self.equations else self.rows

    @property
    def vanishing(self) -> tuple[Integers, ...]:
        """A list that spans the annihilator."""
        return self.rows if self.equations else self._solutions

    @cached_property
    def basis(self) -> tuple[Vector, ...]:
        return span(map(Vector.over, self.spanning), self.n).basis

    def __add__(self, other: "LazySubspace") -> "LazySubspace":
        return LazySubspace(self.n, self.spanning + other.spanning)

    def __and__(self, other: "LazySubspace") -> "LazySubspace":
        return LazySubspace(self.n, self.vanishing + other.vanishing, True)

    def annihilator(self) -> "LazySubspace":
        return LazySubspace(self.n, self.rows, not self.equations)

    def image(self, T: Matrix) -> "LazySubspace":
        return self._mapped(T.numerators)

    def _mapped(self, rows: tuple[Integers, ...]) -> "LazySubspace":
        images = product(self.spanning, list(zip(*rows))) if self.spanning and rows else []
        return LazySubspace(len(rows), map(tuple, images))

    def __le__(self, other: "LazySubspace") -> bool:
        return not self._mapped(other.vanishing).rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LazySubspace) and self.dim == other.dim and self <= other
