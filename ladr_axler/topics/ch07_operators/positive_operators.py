"""7C: positive operators."""

from itertools import combinations
from typing import Self

from ...answers import BOOL, MATRIX, VECTOR, latex
from ...exact import Matrix, Vector, eigenvalues
from ...givens.inner_products import POSITIVE, InnerProduct, dot_product
from ...givens.maps import LinearMap, Sandwich
from ...givens.spaces import Euclidean, MatrixSpace
from ...planting.draws import Level, Rng
from ...planting.frames import draw_frame
from ...planting.lattices import unimodular
from ...planting.maps import present
from ...planting.orthogonality import annihilated
from ...planting.similarity import largest_entry
from ...planting.spectral import draw_positive, draw_setting, integral_multiple
from ...theory.conditions import Conditions
from ...theory.eigenspaces import function_of
from ...theory.inner_products import exact_root, is_positive
from ..base import Topic, Witness, mistake


class PositiveOperator(Topic[bool]):
    """Whether an operator is positive under a given inner product."""

    name, section, kind = "positive_operator", "7C", BOOL
    split_by = "inner", "T"
    counterpart = "negative_direction"

    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        inner, yes = draw_setting(rng, level), rng.chance()
        n, bound = inner.space.dim, level.pick(4, 3, 3, 2)
        lopsided = not yes and rng.chance(1, 6)
        sound = yes or lopsided
        # MG is positive just if M is: a sum of squares of independent forms, with no sign negative.
        # The doubtful signs come last and are small. Two of them hide from the determinant.
        head = max(1, n - 2)
        while True:
            forms = [(0,) * k + rng.dense_vector(n - k, bound).numerators for k in range(head)]
            L, D = Matrix.over(forms), Matrix.diagonal([rng.integer(3, 5) for _ in forms])
            sizes = [rng.integer(int(n > 2 or not sound), 2), rng.integer(0, 2)][: n - head]
            firm, doubtful = L.transpose() @ D @ L, Matrix.diagonal([0] * head + sizes)
            # Asked of a "yes" too, so that the demand says nothing about the answer.
            if level < 4 or _small_minors_are_positive(firm - doubtful):
                break
        M = list(map(list, (firm + doubtful if sound else firm - doubtful).numerators))
        if lopsided:
            j, k = rng.sample(range(n), 2)
            M[j][k] += rng.nonzero(2)
        order = rng.shuffled(range(n))
        T = Matrix.over(M).submatrix(order, order) @ integral_multiple(inner.gram)
        return cls(inner, present(rng, level, T, inner.space)), yes

    def question(self) -> str:
        return f"{POSITIVE} {self.inner.define()} {self.T.define_on('T')} Is $T$ positive?"

    def solve(self) -> bool:
        return is_positive(self.T.matrix, self.inner.gram)

    @mistake
    def standard_vectors_only(self) -> bool:
        return min((self.inner.gram @ self.T.matrix).main_diagonal()) >= 0

    @mistake
    def sign_of_the_determinant(self) -> bool | None:
        return self.T.matrix.determinant() >= 0 if self.inner.space.dim > 2 else None

    @mistake
    def dot_product_instead(self) -> bool | None:
        plain = Matrix.identity(self.inner.space.dim)
        return None if self.inner.is_standard else is_positive(self.T.matrix, plain)


class NegativeDirection(Witness[Vector]):
    """A vector, out of a narrow cone, that shows a self-adjoint operator not to be positive."""

    name, section, kind = "negative_direction", "7C", VECTOR
    split_by = "inner", "T"

    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.dimension
        v, Φ = _draw_line(rng, n)
        _, j = min((abs(a), j) for j, a in enumerate(v.numerators) if a)
        e, limit = Vector.unit(n, j), level.pick(50, 80)
        while True:
            # ⟨Tx, x⟩ = Σ dφ(x)² − xⱼ², over integer forms φ whose common zeros are the line of v.
            # No vector of integers from −2 to 2 makes it negative if d ≥ 4, or in the plane d ≥ 2.
            D = Matrix.diagonal([rng.integer(4 if n > 2 else 2, 7) for _ in range(n - 1)])
            inner = draw_setting(rng, level, n)
            T = integral_multiple(inner.gram.solve(Φ.transpose() @ D @ Φ - Matrix.outer(e, e)))
            if level > 2 or largest_entry(T) <= limit:
                return cls(inner, present(rng, level, T, inner.space)), v
            limit += limit // 4

    def question(self) -> str:
        return (
            f"{self.inner.define()} {self.T.define_on('T')} This operator is self-adjoint, and "
            r"$\langle Tv, v \rangle < 0$ for some vectors $v \in V$. Find one such vector with "
            f"rational coordinates. {self.inner.space.convention}"
        )

    def conditions(self, v: Vector) -> Conditions:
        yield "⟨Tv, v⟩ < 0", self.inner(self.T.matrix @ v, v) < 0

    @mistake
    def signs_against_the_first_row(self) -> Vector:
        first, *rest = self.T.matrix.rows()[0]
        return Vector([1, *[-1 if a * first > 0 else 1 for a in rest]])


class PositiveSquareRoot(Topic[Matrix]):
    """The positive square root of a positive operator."""

    name, section, kind = "positive_square_root", "7C", MATRIX
    split_by = "inner", "T", "C"
    theorem = (
        "From level 6, the operator may be X ↦ AXB on a large space of matrices, and the "
        "uniqueness of the positive square root reduces it to A and B."
    )

    inner: InnerProduct
    T: LinearMap
    C: Matrix | None
    """Where to evaluate the root, if its matrix is too large to ask for."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        if level >= 6 and rng.chance():
            V = MatrixSpace.of(*rng.shuffled([level.between(0, 5), level.between(1, 5)]))
            frames = [draw_frame(rng, dot_product(Euclidean(n))) for n in (V.height, V.width)]
            A, B = (draw_positive(rng, frame, rng.integer(1, 4)) for frame in frames)
            # The factor c denies A and B rational square roots of their own.
            c, C = rng.choice([-3, -2, -1, 2, 3]), rng.matrix(V.height, V.width, 2)
            T = Sandwich(V, V, ((A @ A * c, B @ B * c),))
            return cls(dot_product(V), T, C), A @ C @ B * abs(c)
        while True:
            inner = draw_setting(rng, level)
            R = draw_positive(rng, draw_frame(rng, inner), rng.integer(0, level.pick(8, 3, 6)))
            if largest_entry(R) <= level.pick(12, 14, 40, 50, 70, 100, 200, 300, 500, 1000):
                return cls(inner, present(rng, level, R @ R, inner.space), None), R

    def question(self) -> str:
        if self.C is None:
            request = f"Find the matrix of $R$ {self.inner.space.matrix_convention}"
        else:
            request = f"Find $R(C)$, where {latex.display(f'C = {latex.matrix(self.C)}')}"
        return (
            f"{POSITIVE} {self.inner.define()} {self.T.define_on('T')} The operator $T$ is "
            "positive, and its eigenvalues are squares of integers. Let $R$ be the positive "
            f"operator with $R^2 = T$. {request}"
        )

    def solve(self) -> Matrix:
        if self.C is None:
            return function_of(self.T.matrix, exact_root)
        assert isinstance(self.T, Sandwich)
        ((A, B),) = self.T.terms
        assert A is not None and B is not None
        α, β = eigenvalues(A)[0], eigenvalues(B)[0]
        left, right = function_of(A / α, exact_root), function_of(B / β, exact_root)
        return left @ self.C @ right * exact_root(α * β)

    @mistake
    def roots_of_the_eigenvalues_on_the_diagonal(self) -> Matrix | None:
        if self.C is not None:
            return None
        return Matrix.diagonal(map(exact_root, eigenvalues(self.T.matrix)))


def _small_minors_are_positive(M: Matrix) -> bool:
    """Whether each 2 × 2 principal submatrix of the symmetric M has a positive determinant."""
    A = M.numerators
    return all(A[j][j] * A[k][k] > A[j][k] ** 2 for j, k in combinations(range(M.order), 2))


def _draw_line(rng: Rng, n: int) -> tuple[Vector, Matrix]:
    """A primitive vector with an entry beyond ±2, and integer rows whose null space it spans."""
    while n <= 3:
        # Here shears reach too few directions, and give rows that are long for work by hand.
        v = Vector.over(rng.shuffled([*rng.dense_vector(n - 1, 3).numerators, rng.integer(3, 8)]))
        if _size(v := v.primitive()) > n:
            return v, Matrix(annihilated([v], Matrix.identity(n).rows()))
    while True:
        basis = unimodular(rng, n, 3)
        if _size(v := max(basis.vectors, key=_size)) >= 3:
            return v, Matrix([φ for φ in basis.duals if not φ.dot(v)])


def _size(v: Vector) -> int:
    return max(map(abs, v.numerators))
