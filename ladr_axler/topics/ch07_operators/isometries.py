"""7D: isometries, and the QR and Cholesky factorizations."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import isqrt
from typing import Self

from ...answers import MATRICES, MATRIX, latex
from ...constructions.draws import Level, Rng
from ...constructions.frames import draw_frame, draw_isometry, draw_orthonormal
from ...constructions.inner_products import InnerProduct
from ...constructions.orthogonality import any_proportional
from ...constructions.spaces import Space, draw_space
from ...constructions.spectral import draw_setting, is_isometry
from ...exact import Matrix, Vector, independent
from ..base import Topic, Witness, mistake


@dataclass(frozen=True)
class IsometryBetween(Witness[Matrix]):
    """An isometry that takes given vectors to given vectors."""

    name, section, kind = "isometry_between", "7D", MATRIX

    inner: InnerProduct
    vectors: tuple[Vector, ...]
    images: tuple[Vector, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n, count = (
            level.pick(2, 3, 4, 4, 5, 5, 6, 7, 8, 9),
            level.pick(1, 1, 1, 2, 2, 3, 3, 4, 4, 5),
        )
        while True:
            inner = draw_setting(rng, level, n)
            frame = draw_frame(rng, inner)
            S = draw_isometry(rng, inner, frame)
            # No coordinate may merely move, or change its sign.
            if any(row.count(0) == n - 1 for row in S.numerators):
                continue
            vectors = [frame.matrix @ rng.vector(n, level.pick(5, 3, 2)) for _ in range(count)]
            vectors = [u * (S @ u).denominator for u in vectors]
            images = [S @ u for u in vectors]
            if independent(vectors) and _sizes(vectors[0]) != _sizes(images[0]):
                return cls(inner, tuple(vectors), tuple(images)), S

    def question(self) -> str:
        V = self.inner.space
        pairs = zip(self.vectors, self.images)
        equations = [rf"{V.write(u)} \mapsto {V.write(w)}" for u, w in pairs]
        return (
            rf"{self.inner.define()} Find an operator $S$ on $V$, with $\|Sv\| = \|v\|$ for all "
            rf"$v \in V$, that maps {latex.display(*equations)} Give the matrix of $S$, whose "
            f"entries must be rational, {V.matrix_convention}"
        )

    def accepts(self, S: Matrix) -> bool:
        return tuple([S @ u for u in self.vectors]) == self.images and is_isometry(S, self.inner)

    @mistake
    def reflection_under_the_dot_product(self) -> Matrix | None:
        if self.inner.is_standard and len(self.vectors) == 1:
            return None
        r = self.vectors[0] - self.images[0]
        return Matrix.identity(len(r)) - Matrix.outer(r, r) * (2 / r.dot(r))


@dataclass(frozen=True)
class QRFactorization(Topic[tuple[Matrix, ...]]):
    """A matrix as one with orthonormal columns times an upper-triangular one."""

    name, section, kind = "qr_factorization", "7D", MATRICES.named("Q", "R")

    A: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, tuple[Matrix, ...]]:
        n = level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 8)
        height = n + rng.integer(0, level.pick(1, 0, 1))
        while True:
            Q = draw_orthonormal(rng, height, n, level.pick(1, 1, 1, 1, 2, 2, 2, 3))
            # Rows of Q that start alike would give rows of A that start alike.
            if n < 6 or not any_proportional(Q.submatrix(range(height), range(n // 2)).rows()):
                break
        scales = Matrix.diagonal([q.denominator for q in Q.columns()])
        R = scales @ _draw_triangular(rng, n, level.pick(5, 3, 3, 3, 3, 4, 5, 6, 7, 9))
        return cls(Q @ R), (Q, R)

    def question(self) -> str:
        m, n = self.A.shape
        return (
            f"Let {latex.display(f'A = {latex.matrix(self.A)}')} Write $A = QR$, where the real "
            rf"${m} \times {n}$ matrix $Q$ has orthonormal columns (under the dot product) and the "
            rf"${n} \times {n}$ matrix $R$ is upper triangular with positive diagonal entries. "
            "The entries of both are rational."
        )

    def accepts(self, factors: tuple[Matrix, ...]) -> bool:
        n = self.A.width
        if [M.shape for M in factors] != [self.A.shape, (n, n)]:
            return False
        Q, R = factors
        return _is_triangular(R) and Q @ R == self.A and Q.transpose() @ Q == Matrix.identity(n)

    @mistake
    def columns_only_scaled(self) -> tuple[Matrix, ...]:
        R = Matrix.diagonal([isqrt(int(a.dot(a))) for a in self.A.columns()])
        return self.A @ R.inverse(), R


@dataclass(frozen=True)
class CholeskyFactorization(Topic[Matrix]):
    """The upper-triangular factor of a positive definite matrix, or of an inner product."""

    name, section, kind = "cholesky_factorization", "7D", MATRIX

    B: Matrix
    space: Space | None
    """If given, B is shown through the norm of which it is the Gram matrix."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(3, 3, 4, 4, 5, 6, 8, 10, 12, 14)
        R = _draw_triangular(rng, n, level.pick(4, 6, 5, 8, 9, 12, 15, 20, 30, 40))
        space = draw_space(rng, level, n) if level > 1 and rng.chance(2, 3) else None
        return cls(R.transpose() @ R, space), R

    def question(self) -> str:
        V, B = self.space, self.B.numerators
        if V is None:
            given = f"Let {latex.display(f'B = {latex.matrix(self.B)}')}"
        else:
            a, pairs = V.variables, list(combinations_with_replacement(range(V.dim), 2))
            value = latex.linear(
                [B[j][k] * (1 + (j < k)) for j, k in pairs],
                [f"{a[j]} {a[k]}" if j < k else f"{a[j]}^2" for j, k in pairs],
            )
            norm = latex.display(rf"\left\| {V.generic} \right\|^2 = {value}")
            given = (
                f"{V.introduce()} The norm induced by an inner product on $V$ satisfies {norm} Let "
                f"${latex.abridged(latex.names('v', V.dim))}$ denote {V.standard_basis}, and let "
                r"$B$ be the matrix with $\langle v_j, v_k \rangle$ in row $j$, column $k$."
            )
        return (
            f"{given} Find the upper-triangular matrix $R$ with positive diagonal entries such "
            r"that $B = R^{\mathsf T} R$."
        )

    def accepts(self, R: Matrix) -> bool:
        return R.shape == self.B.shape and _is_triangular(R) and R.transpose() @ R == self.B

    @mistake
    def earlier_rows_not_subtracted(self) -> Matrix:
        rows = enumerate(self.B.numerators)
        return Matrix(Vector.over((0,) * k + row[k:], isqrt(row[k])) for k, row in rows)


def _draw_triangular(rng: Rng, n: int, bound: int) -> Matrix:
    above = [rng.dense_vector(n - k - 1, bound).numerators for k in range(n)]
    return Matrix.over([(0,) * k + (rng.integer(1, bound), *above[k]) for k in range(n)])


def _is_triangular(R: Matrix) -> bool:
    """Whether it is upper triangular with a positive diagonal."""
    return R.is_upper_triangular() and min(R.main_diagonal().numerators) > 0


def _sizes(v: Vector) -> list[int]:
    return sorted(map(abs, v.numerators))
