"""Matrices over ℚ(i)."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import lcm
from operator import add, sub
from typing import Self, overload

from .elimination import eliminate
from .kernels import image, product, times
from .scalars import Entrywise, Integers, Scalar, ShapeError, lowest_terms, ratio
from .vector import Vector, same_length


class Matrix(Entrywise):
    """A matrix with at least one row and one column, held as numerators over one denominator.

    >>> A = Matrix([[1, 2], [3, 4]])
    >>> A.inverse()
    Matrix([[-2, 1], [3/2, -1/2]])
    >>> A @ Vector([1, 1])
    Vector([3, 7])
    """

    __slots__ = ()

    numerators: tuple[Integers, ...]

    def __init__(self, rows: Iterable[Iterable[Scalar]]) -> None:
        vectors = [row if isinstance(row, Vector) else Vector(row) for row in rows]
        same_length(*vectors)
        if not vectors or not len(vectors[0]):
            raise ShapeError("a matrix needs a row and a column")
        d = self.denominator = lcm(*[v.denominator for v in vectors])
        self.numerators = tuple([times(d // v.denominator, v.numerators) for v in vectors])

    @classmethod
    def over(cls, numerators: Iterable[Iterable[int]], denominator: int = 1) -> Self:
        """The matrix with these integer rows, trusted to be of one length, over a denominator."""
        rows = tuple(map(tuple, numerators))
        if denominator != 1:
            entries, least = lowest_terms(chain(*rows), denominator)
            if least != denominator:
                rows, denominator = tuple(zip(*[iter(entries)] * len(rows[0]))), least
        A = cls.__new__(cls)
        A.numerators, A.denominator = rows, denominator
        return A

    @staticmethod
    def from_columns(columns: Iterable[Iterable[Scalar]]) -> "Matrix":
        return Matrix(columns).transpose()

    @staticmethod
    def zero(height: int, width: int) -> "Matrix":
        return Matrix.over([(0,) * width] * height)

    @staticmethod
    @lru_cache(maxsize=32)
    def identity(n: int) -> "Matrix":
        return Matrix.over([(0,) * k + (1,) + (0,) * (n - k - 1) for k in range(n)])

    @staticmethod
    def diagonal(entries: Iterable[Scalar]) -> "Matrix":
        v = Vector(entries)
        n = len(v)
        rows = [(0,) * k + (a,) + (0,) * (n - k - 1) for k, a in enumerate(v.numerators)]
        return Matrix.over(rows, v.denominator)

    @staticmethod
    def block_diagonal(*blocks: "Matrix") -> "Matrix":
        d = lcm(*[B.denominator for B in blocks])
        left, right = 0, sum(B.width for B in blocks)
        rows: list[Integers] = []
        for B in blocks:
            right -= B.width
            rows += [(0,) * left + row + (0,) * right for row in B._rows_over(d)]
            left += B.width
        return Matrix.over(rows, d)

    @staticmethod
    def outer(u: Vector, v: Vector) -> "Matrix":
        """The column u times the row v."""
        rows = [times(a, v.numerators) for a in u.numerators]
        return Matrix.over(rows, u.denominator * v.denominator)

    @staticmethod
    def unflatten(v: Vector, width: int) -> "Matrix":
        """The matrix whose entries, row by row, are those of v."""
        if not len(v) or len(v) % width:
            raise ShapeError(f"{len(v)} entries do not fill rows of {width}")
        rows = [v.numerators[k : k + width] for k in range(0, len(v), width)]
        return Matrix.over(rows, v.denominator)

    def _all_numerators(self) -> Iterable[int]:
        return chain(*self.numerators)

    def _with_each_numerator(self, f: Callable[[int], int]) -> Self:
        return self.over([map(f, row) for row in self.numerators], self.denominator)

    @property
    def height(self) -> int:
        return len(self.numerators)

    @property
    def width(self) -> int:
        return len(self.numerators[0])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.numerators), len(self.numerators[0])

    @property
    def order(self) -> int:
        """The n of an n-by-n matrix."""
        height, width = len(self.numerators), len(self.numerators[0])
        if height != width:
            raise ShapeError(f"a {height}-by-{width} matrix is not square")
        return height

    def __getitem__(self, position: tuple[int, int]) -> Fraction:
        j, k = position
        return ratio(self.numerators[j][k], self.denominator)

    def rows(self) -> tuple[Vector, ...]:
        return tuple([Vector.over(row, self.denominator) for row in self.numerators])

    def columns(self) -> tuple[Vector, ...]:
        return tuple([Vector.over(column, self.denominator) for column in zip(*self.numerators)])

    def main_diagonal(self) -> Vector:
        entries = [self.numerators[k][k] for k in range(min(self.shape))]
        return Vector.over(entries, self.denominator)

    def flatten(self) -> Vector:
        """The entries, row by row."""
        return Vector.over(chain(*self.numerators), self.denominator)

    def submatrix(self, rows: Iterable[int], columns: Sequence[int]) -> "Matrix":
        entries = [map(self.numerators[j].__getitem__, columns) for j in rows]
        return Matrix.over(entries, self.denominator)

    def __bool__(self) -> bool:
        """Whether this is not the zero matrix."""
        return any(map(any, self.numerators))

    def __repr__(self) -> str:
        rows = (f"[{', '.join(map(str, row))}]" for row in self.rows())
        return f"Matrix([{', '.join(rows)}])"

    def __add__(self, other: "Matrix") -> "Matrix":
        return self._entrywise(add, other)

    def _entrywise(self, f: Callable[[int, int], int], other: "Matrix") -> "Matrix":
        if self.shape != other.shape:
            raise ShapeError(f"cannot add shapes {self.shape} and {other.shape}")
        d = lcm(self.denominator, other.denominator)
        pairs = zip(self._rows_over(d), other._rows_over(d))
        return Matrix.over([map(f, r, s) for r, s in pairs], d)

    def _rows_over(self, d: int) -> Sequence[Integers]:
        c = d // self.denominator
        return self.numerators if c == 1 else [times(c, row) for row in self.numerators]

    def __neg__(self) -> "Matrix":
        return self * -1

    def __sub__(self, other: "Matrix") -> "Matrix":
        return self._entrywise(sub, other)

    def __mul__(self, c: Scalar) -> "Matrix":
        if c == 1:
            return self
        p = c.numerator
        rows = [times(p, row) for row in self.numerators]
        return Matrix.over(rows, self.denominator * c.denominator)

    __rmul__ = __mul__

    def __truediv__(self, c: Scalar) -> "Matrix":
        return self * ratio(c.denominator, c.numerator)

    @overload
    def __matmul__(self, other: "Matrix") -> "Matrix": ...
    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    def __matmul__(self, other: "Matrix | Vector") -> "Matrix | Vector":
        rows, d = self.numerators, self.denominator * other.denominator
        if len(rows[0]) != len(other.numerators):
            raise ShapeError(f"{self.width} columns cannot multiply {len(other.numerators)} rows")
        if isinstance(other, Vector):
            return Vector.over(image(rows, other.numerators), d)
        return Matrix.over(product(rows, other.numerators), d)

    def __pow__(self, k: int) -> "Matrix":
        if k < 0:
            return self.inverse() ** -k
        if k < 2:
            return self if k else Matrix.identity(self.order)
        root = self ** (k // 2)
        return root @ root @ self if k % 2 else root @ root

    def orbit(self, v: Vector, length: int) -> list[Vector]:
        """v, Av, A²v, …

        >>> Matrix.diagonal([2, 3]).orbit(Vector([1, 1]), 3)
        [Vector([1, 1]), Vector([2, 3]), Vector([4, 9])]
        """
        vectors = [v]
        while len(vectors) < length:
            vectors.append(self @ vectors[-1])
        return vectors

    def minus(self, λ: Scalar) -> "Matrix":
        """A − λI."""
        q, shift = λ.denominator, λ.numerator * self.denominator
        rows = [list(row) for row in self._rows_over(self.denominator * q)]
        for k in range(self.order):
            rows[k][k] -= shift
        return Matrix.over(rows, self.denominator * q)

    def transpose(self) -> "Matrix":
        return Matrix.over(zip(*self.numerators), self.denominator)

    def conjugate_transpose(self) -> "Matrix":
        return self.transpose().conjugate()

    def kronecker(self, other: "Matrix") -> "Matrix":
        """The matrix of A ⊗ B, with the basis eⱼ ⊗ fₖ in dictionary order."""
        rows = [[a * b for a in r for b in s] for r in self.numerators for s in other.numerators]
        return Matrix.over(rows, self.denominator * other.denominator)

    def trace(self) -> Fraction:
        return ratio(sum([self.numerators[k][k] for k in range(self.order)]), self.denominator)

    def rank(self) -> int:
        return len(eliminate(self.numerators).pivots)

    def nullity(self) -> int:
        return self.width - self.rank()

    def determinant(self) -> Fraction:
        n, echelon = self.order, eliminate(self.numerators)
        if len(echelon.pivots) < n:
            return Fraction(0)
        return ratio(echelon.sign * echelon.minor, self.denominator**n)

    def is_invertible(self) -> bool:
        return self.height == self.width == self.rank()

    def is_symmetric(self) -> bool:
        return self == self.transpose()

    def is_hermitian(self) -> bool:
        return self == self.conjugate_transpose()

    def is_upper_triangular(self) -> bool:
        return not any(any(row[:j]) for j, row in enumerate(self.numerators))

    def is_diagonal(self) -> bool:
        return self.is_upper_triangular() and self.transpose().is_upper_triangular()

    @overload
    def solve(self, B: "Matrix") -> "Matrix": ...
    @overload
    def solve(self, B: Vector) -> Vector: ...
    def solve(self, B: "Matrix | Vector") -> "Matrix | Vector":
        """An X with AX = B, its free variables 0. Raises ArithmeticError if there is none."""
        if isinstance(B, Vector):
            return self.solve(Matrix.over(zip(B.numerators), B.denominator)).flatten()
        if B.height != self.height:
            raise ShapeError(f"{self.height} equations cannot have {B.height} right-hand sides")
        n = self.width
        echelon = eliminate([r + s for r, s in zip(self.numerators, B.numerators)])
        if echelon.pivots and echelon.pivots[-1] >= n:
            raise ArithmeticError("the equations have no solution")
        solved = dict(zip(echelon.pivots, zip(*[echelon.solve(n + k) for k in range(B.width)])))
        rows = [solved.get(j, (0,) * B.width) for j in range(n)]
        return Matrix.over(rows, echelon.minor * B.denominator) * self.denominator

    def inverse(self) -> "Matrix":
        """Raises ArithmeticError if there is none."""
        return self.solve(Matrix.identity(self.order))

    def in_basis(self, basis: Sequence[Vector]) -> "Matrix":
        """This operator's matrix with respect to the basis."""
        P = Matrix.from_columns(basis)
        return P.solve(self @ P)
