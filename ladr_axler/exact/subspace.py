"""Subspaces of ℚ(i)ⁿ: spans, null spaces, ranges, sums and intersections."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .elimination import eliminate
from .matrix import Matrix
from .scalars import ShapeError
from .vector import Vector, same_length


@dataclass(frozen=True, eq=False)
class Subspace:
    """The subspace of ℚ(i)ⁿ with this basis. Equality is that of sets.

    >>> U, W = span([Vector([1, 0, 0]), Vector([0, 1, 1])]), null_space(Matrix([[1, 1, 1]]))
    >>> (U + W).dim, (U & W).basis
    (3, (Vector([-2, 1, 1]),))
    """

    n: int
    basis: tuple[Vector, ...]

    @property
    def dim(self) -> int:
        return len(self.basis)

    def contains_all(self, vectors: Iterable[Vector]) -> bool:
        return span([*self.basis, *vectors], self.n).dim == self.dim

    def __contains__(self, v: Vector) -> bool:
        return self.contains_all([v])

    def __le__(self, other: "Subspace") -> bool:
        return other.contains_all(self.basis)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Subspace)
            and (self.n, self.dim) == (other.n, other.dim)
            and self <= other
        )

    def __add__(self, other: "Subspace") -> "Subspace":
        return span(self.basis + other.basis, self.n)

    def __and__(self, other: "Subspace") -> "Subspace":
        return (self.annihilator() + other.annihilator()).annihilator()

    def annihilator(self) -> "Subspace":
        """The functionals that vanish here, in the dual of the standard basis."""
        return null_space(Matrix(self.basis or [Vector.zero(self.n)]))

    def conjugate(self) -> "Subspace":
        return Subspace(self.n, tuple([v.conjugate() for v in self.basis]))

    def is_invariant_under(self, T: Matrix) -> bool:
        return self.contains_all(T @ u for u in self.basis)


def span(vectors: Iterable[Vector], n: int | None = None) -> Subspace:
    """Its basis is those of the vectors that are not in the span of earlier ones.

    The length n is needed only if the list may be empty.
    """
    vectors = tuple(vectors)
    n = len(vectors[0]) if n is None else n
    same_length(*vectors)
    if vectors and len(vectors[0]) != n:
        raise ShapeError(f"the vectors do not have length {n}")
    echelon = eliminate(zip(*[v.numerators for v in vectors]))
    return Subspace(n, tuple([vectors[k] for k in echelon.pivots]))


def independent(vectors: Sequence[Vector]) -> bool:
    return not vectors or (len(vectors) <= len(vectors[0]) and span(vectors).dim == len(vectors))


def range_of(A: Matrix) -> Subspace:
    return span(A.columns())


def null_space(A: Matrix) -> Subspace:
    """Its basis has one primitive integer vector for each free variable."""
    n, echelon = A.width, eliminate(A.numerators)
    basis = []
    for free in range(n):
        if free not in echelon.pivots:
            v = [0] * n
            v[free] = echelon.minor
            for pivot, x in zip(echelon.pivots, echelon.solve(free)):
                v[pivot] = -x
            basis.append(Vector.over(v, echelon.minor).primitive())
    return Subspace(n, tuple(basis))
