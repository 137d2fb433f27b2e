"""7C: positive operators."""

from itertools import combinations
from math import isqrt
from typing import Self

from ...answers import BOOL, MATRIX, VECTOR, latex
from ...exact import Matrix, Vector, eigenvalues, squared_modulus
from ...givens.inner_products import POSITIVE, InnerProduct, dot_product
from ...givens.maps import LinearMap, Sandwich
from ...givens.requests import rational
from ...givens.spaces import Euclidean, Field
from ...planting.draws import Level, Rng
from ...planting.frames import draw_frame
from ...planting.inner_products import draw_entries, draw_scalars, draw_weighted
from ...planting.maps import present
from ...planting.normality import interleaved
from ...planting.orthogonality import annihilated, draw_matrix
from ...planting.similarity import largest_entry
from ...planting.spectral import (
    draw_matrices,
    draw_positive,
    draw_setting,
    draw_sum_of_sides,
    integral_multiple,
    sides,
)
from ...planting.turns import SIGNS
from ...theory.conditions import Conditions
from ...theory.eigenspaces import function_of
from ...theory.inner_products import exact_root, is_positive
from ...working import maps, positivity
from ...working.orthogonal import Geometry, is_hermitian, multiplied, times
from ...working.steps import Work
from ..base import Topic, Witness, mistake
from ..conjugates import complex_mistake


class PositiveOperator(Topic[bool]):
    """Whether an operator is positive under a given inner product."""

    name, section, kind = "positive_operator", "7C", BOOL
    split_by = "inner", "T"
    counterpart = "negative_direction"

    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        field, level = draw_scalars(rng, level, start=6)
        yes = rng.chance()
        if V := draw_matrices(rng, level, field):
            least = rng.integer(0, 1) - 2 * (not yes)
            return cls(*draw_sum_of_sides(rng, level, V, least)[:2]), yes
        # From level 3 the dimension is 5 or more, as below that one small minor mostly settles it.
        n = level.pick(2, 3, 5, 5, 5, 6, 6, 7, 8, 10)
        inner = draw_setting(rng, level, field, n)
        if level in (3, 4):
            inner = draw_weighted(rng, inner.space, 2)
        lopsided = not yes and rng.chance(1, 6)
        # MG is positive just if M is.
        M = _barely(rng, n, field, positive=yes or lopsided)
        if lopsided:
            M += Matrix.outer(*rng.sample(Matrix.identity(n).rows(), 2)) * rng.nonzero(2)
        T = M @ integral_multiple(inner.gram)
        return cls(inner, present(rng, level, T, inner.space)), yes

    def question(self) -> str:
        request = self.worded(
            "Is $T$ positive?",
            "With respect to this inner product, is $T$ a positive operator?",
            "Does $T$ meet both conditions for being positive?",
        )
        return f"{POSITIVE} {self.inner.define()} {self.T.define_on('T')} {request}"

    def solve(self) -> bool:
        return is_positive(self.T.matrix, self.inner.gram)

    def work(self, w: Work) -> bool:
        M = maps.matrix_of(w, self.T)
        F = Geometry.of(w, self.inner).form(M)
        positive = is_hermitian(w, F) and not positivity.negative_vector(w, F.value, build=False)
        w.say("So $T$ is positive." if positive else "So $T$ is not positive.")
        return positive

    @complex_mistake
    def forgetting_the_conjugate(self) -> bool:
        return (self.inner.gram @ self.T.matrix).is_symmetric() and self.solution

    @mistake
    def standard_vectors_only(self) -> bool:
        return min((self.inner.gram @ self.T.matrix).main_diagonal().real) >= 0

    @mistake
    def sign_of_the_determinant(self) -> bool | None:
        return self.T.matrix.determinant().real >= 0 if self.inner.space.dim > 2 else None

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
        field, level = draw_scalars(rng, level)
        inner = draw_setting(rng, level, field, n := level.dimension)
        M, x = _narrow_cone(rng, n, field)
        # For T = MG, ⟨Tv, v⟩ is the value of the form M at Gv.
        T, v = integral_multiple(M @ inner.gram), inner.gram.solve(x).primitive()
        return cls(inner, present(rng, level, T, inner.space)), v

    def question(self) -> str:
        negative = r"$\langle Tv, v \rangle < 0$"
        request = self.worded(
            rf"and {negative} for some vectors $v \in V$. Find one such vector",
            f"but not positive. Show this by giving a vector $v$ such that {negative},",
            f"and has a negative eigenvalue. Give any $v$ that satisfies {negative},",
        )
        return (
            f"{self.inner.define()} {self.T.define_on('T')} This operator is self-adjoint, "
            f"{request} with {rational(self.inner.space)}. {self.inner.space.convention}"
        )

    def conditions(self, v: Vector) -> Conditions:
        yield "⟨Tv, v⟩ < 0", self.inner(self.T.matrix @ v, v) < 0

    def work(self, w: Work) -> Vector:
        M = maps.matrix_of(w, self.T)
        V = Geometry.of(w, self.inner)
        found = positivity.negative_vector(w, V.form(M).value, build=True)
        w.say("To check it:")
        v = w.let("v", found)
        image = w.name("Tv", times(w, M, v))
        w.equate(V.product(image, v), then=("<", 0))
        return Vector(v.value)

    @complex_mistake
    def forgetting_the_conjugate(self) -> Vector:
        return self.work(Work(silent=True)).conjugate()

    @mistake
    def signs_against_the_first_row(self) -> Vector:
        first, *rest = self.T.matrix.rows()[0]
        return Vector([1, *[-1 if (a * first).real > 0 else 1 for a in rest]])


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
        field, level = draw_scalars(rng, level)
        if V := draw_matrices(rng, level, field, large=True):
            frames = [draw_frame(rng, side) for side in sides(V)]
            A, B = (draw_positive(rng, level, frame, rng.integer(1, 4)) for frame in frames)
            # The factor c denies A and B rational square roots of their own.
            c, C = rng.choice([-3, -2, -1, 2, 3]), draw_matrix(rng, V.height, V.width, 2, field)
            T = Sandwich(V, V, ((A @ A * c, B @ B * c),))
            return cls(dot_product(V), T, C), A @ C @ B * abs(c)
        while True:
            inner = draw_setting(rng, level, field)
            if inner.is_standard and inner.space.dim == 4 and field == "R":
                continue  # Its few frames would give the same operators again and again.
            least = rng.integer(0, level.pick(5, 5, 9))
            R = draw_positive(rng, level, draw_frame(rng, inner), least)
            A = R @ R
            if largest_entry(A) > level.pick(7, 14, 30, 70, 80, 100, 200, 300, 500, 1000) ** 2:
                continue
            if level == 1 and rng.chance(3, 4):
                # The plane alone has too few small squares.
                R = interleaved([R, Matrix([[rng.integer(0, 7)]])], rng.shuffled(range(3)))
                inner, A = dot_product(Euclidean(3)), R @ R
            return cls(inner, present(rng, level, A, inner.space), None), R

    def question(self) -> str:
        if self.C is None:
            request = f"Find the matrix of $R$ {self.inner.space.matrix_convention}"
        else:
            request = f"Find $R(C)$, where {latex.display(f'C = {latex.matrix(self.C)}')}"
        root = self.worded(
            "Let $R$ be the positive operator with $R^2 = T$.",
            "Write $R$ for its positive square root.",
            "Exactly one positive operator $R$ has $T$ as its square.",
        )
        return (
            f"{POSITIVE} {self.inner.define()} {self.T.define_on('T')} The operator $T$ is "
            "positive, and its eigenvalues are squares of integers. "
            f"{root} {request}"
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

    def work(self, w: Work) -> Matrix:
        if self.C is None:
            M = maps.matrix_of(w, self.T)
            return positivity.square_root(w, M, positivity.eigenvalues(w, M))
        assert isinstance(self.T, Sandwich)
        Y, Z = positivity.roots_of_sides(w, *map(w.name, "AB", self.T.terms[0]))
        w.say("So $R(C)$ is $YCZ$:")
        found: Matrix = times(w, multiplied(w, "K", Y, w.name("C", self.C)), Z)
        return found

    @mistake
    def roots_of_the_eigenvalues_on_the_diagonal(self) -> Matrix | None:
        if self.C is not None:
            return None
        return Matrix.diagonal(map(exact_root, eigenvalues(self.T.matrix)))


def _small_minors_are_positive(M: Matrix) -> bool:
    """Whether each 2 × 2 principal submatrix of M = M* has a positive determinant."""
    A = M.numerators
    return all(
        A[j][j] * A[k][k] > squared_modulus(A[j][k]) for j, k in combinations(range(M.order), 2)
    )


def _barely(rng: Rng, n: int, field: Field, *, positive: bool) -> Matrix:
    """A matrix M = M* that is only just positive, or only just not."""
    if n == 2:
        a, c = rng.integer(1, 40), rng.integer(1, 40)
        b = rng.nonzero(1) * (isqrt(a * c) + rng.choice((-1, 0) if positive else (1, 2)))
        return Matrix([[a, b], [b, c]])
    # A sum of squares of independent forms is positive if no sign is negative. The doubtful signs
    # come last and are small. Two of them hide from the determinant.
    while True:
        L = Matrix.over(
            [(0,) * k + draw_entries(rng, n - k, 2, field).numerators for k in range(n - 2)]
        )
        firm = (
            L.conjugate_transpose() @ Matrix.diagonal([rng.integer(2, 4) for _ in range(n - 2)]) @ L
        )
        doubtful = Matrix.diagonal([0] * (n - 2) + [rng.integer(1, 2), rng.integer(0, 2)])
        # Asked of a "yes" too, so that the demand says nothing about the answer.
        if n == 3 or _small_minors_are_positive(firm - doubtful):
            order = rng.shuffled(range(n))
            return (firm + doubtful if positive else firm - doubtful).submatrix(order, order)


def _narrow_cone(rng: Rng, n: int, field: Field) -> tuple[Matrix, Vector]:
    """A symmetric form that few small vectors make negative, and a vector that does."""
    while n == 2:
        M = _barely(rng, 2, "R", positive=False)
        (a, b), (_, c) = M.numerators
        if b * b - a * c <= 9 and a + c >= 2 * abs(b) and min(a + 4 * c, 4 * a + c) >= 4 * abs(b):
            return M, Vector([b, -a])
    # The form is Σ dφ(x)² − 2x₁x₂, where the φ vanish just on span(u, w). The other coordinates of
    # u and w have opposite signs, so the form is negative at no column of its inverse.
    while True:
        p, q = rng.sample(range(2, 6), 2)
        u = Vector([p, 0, *[rng.integer(1, 4) for _ in range(n - 2)]])
        w = Vector([0, q, *[-rng.integer(1, 4) for _ in range(n - 2)]])
        if (u / p + w / q).denominator <= 2:
            continue  # The plane holds a very small vector.
        Φ = Matrix(annihilated([u, w], Matrix.identity(n).rows()))
        D = Matrix.diagonal([rng.integer(3 if n > 3 else 2, 7) for _ in range(n - 2)])
        crossed = Matrix.outer(Vector.unit(n, 0), Vector.unit(n, 1))
        M = Φ.transpose() @ D @ Φ - crossed - crossed.transpose()
        if largest_entry(M) <= 50 * (n - 1) and (n == 3 or _small_minors_are_positive(M)):
            P = Matrix(
                [e * rng.choice(SIGNS[field]) for e in rng.shuffled(Matrix.identity(n).rows())]
            )
            M = P @ M @ P.conjugate_transpose()
            if M.is_real() == (field == "R"):
                return M, P @ (u + w)
