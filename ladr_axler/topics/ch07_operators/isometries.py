"""7D: isometries, and the QR and Cholesky factorizations."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations_with_replacement
from math import isqrt
from operator import mul
from typing import Self

from ...answers import MATRICES, MATRIX, Matrices, latex
from ...exact import Matrix, Vector, independent, null_space, squared_modulus
from ...givens.inner_products import InnerProduct, standard_words
from ...givens.spaces import Field, Space
from ...planting.draws import Level, Rng
from ...planting.frames import draw_frame, draw_isometry
from ...planting.inner_products import draw_entries, draw_scalars
from ...planting.orthogonality import any_proportional, draw_small
from ...planting.similarity import largest_entry
from ...planting.spaces import draw_space
from ...planting.spectral import draw_setting
from ...planting.turns import draw_orthonormal
from ...theory.conditions import Conditions, of_shape
from ...theory.inner_products import has_orthonormal_columns, has_positive_diagonal, is_isometry
from ...working import maps
from ...working.notation import columns, identity, star
from ...working.orthogonal import Geometry, is_long, multiplied
from ...working.positivity import remainder, root, unit_vector
from ...working.steps import Work
from ...working.terms import Value
from ..base import Topic, Witness, mistake
from ..conjugates import complex_mistake


class IsometryBetween(Witness[Matrix]):
    """An isometry that takes given vectors to given vectors."""

    name, section, kind = "isometry_between", "7D", MATRIX
    split_by = "inner", "vectors", "images"

    inner: InnerProduct
    vectors: tuple[Vector, ...]
    images: tuple[Vector, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        field, level = draw_scalars(rng, level)
        n, count = (
            level.pick(2, 3, 4, 4, 5, 5, 6, 7, 8, 9),
            level.pick(1, 1, 1, 2, 2, 3, 3, 4, 4, 5),
        )
        while True:
            inner = draw_setting(rng, level, field, n)
            frame = draw_frame(rng, inner)
            S = draw_isometry(rng, frame)
            # No coordinate may merely move, or change its sign.
            if any(row.count(0) == n - 1 for row in S.numerators):
                continue
            vectors = [
                frame.matrix @ draw_small(rng, n, level.pick(5, 3, 2), field) for _ in range(count)
            ]
            vectors = [u * (S @ u).denominator for u in vectors]
            images = [S @ u for u in vectors]
            if level == 1 and largest_entry(Matrix(vectors + images)) > 30:
                continue
            if independent(vectors) and _sizes(vectors[0]) != _sizes(images[0]):
                return cls(inner, tuple(vectors), tuple(images)), S

    def question(self) -> str:
        V = self.inner.space
        pairs = zip(self.vectors, self.images)
        equations = [rf"{V.write(u)} \mapsto {V.write(w)}" for u, w in pairs]
        isometry = self.worded(
            r"Find an operator $S$ on $V$, with $\|Sv\| = \|v\|$ for all $v \in V$, that maps",
            "Construct an operator $S$ on $V$ that preserves inner products and maps",
            "Give an example of an operator $S$ on $V$ such that $S^*S = I$ and $S$ maps",
        )
        rational = "have rational real and imaginary parts" if V.is_complex else "be rational"
        return (
            f"{self.inner.define()} {isometry} {latex.display(*equations)} Give the matrix of $S$, "
            f"whose entries must {rational}, {V.matrix_convention}"
        )

    def conditions(self, S: Matrix) -> Conditions:
        yield (
            "S maps each vector to its given image",
            tuple([S @ u for u in self.vectors]) == self.images,
        )
        yield "S preserves norms", is_isometry(S, self.inner.gram)

    def work(self, w: Work) -> Matrix:
        V, count = Geometry.of(w, self.inner), len(self.vectors)
        maps.coordinates(w, self.inner.space, self.vectors + self.images)
        w.say("Name the given vectors and their images:")
        us, ws = V.named("u", self.vectors), V.named("w", self.images)
        w.say(
            r"If $x$ and $y$ have one norm and $r$ is $x - y$, then the reflection $v \mapsto v - "
            r"\frac{\langle v, r \rangle}{\langle x, r \rangle} r$ is an isometry that takes $x$ "
            "to $y$."
        )
        if count > 1:
            w.say(
                "It fixes what is orthogonal to $r$, so each one keeps what the earlier ones did."
            )
        V.recall_conjugates(*us, *ws)
        S = I = identity(self.inner.space.dim)
        for k, (x, y) in enumerate(zip(us, ws), 1):
            x = x if S is I else multiplied(w, f"x_{k}", S, x)
            if not (r := w.let(f"r_{k}", x - y)).value:
                continue
            c = V.product(x, r)
            w.say(
                rf"The row that gives $\langle v, {r.text} \rangle$"
                + " after the earlier reflections" * (S is not I)
                + " is"
            )
            R = columns([r])
            row = reduce(mul, [star(R), *[V.G] * (not self.inner.is_standard), *[S] * (S is not I)])
            step = S - Value(1) / c * R * w.compute(row, row.value)
            S = w.let(f"S_{k}", step, *[step.value] * is_long(step.value))
        w.say("This is an isometry that maps each vector as required.")
        found: Matrix = S.value
        return found

    def near_misses(self, S: Matrix) -> Iterator[Matrix]:
        yield from super().near_misses(S)
        yield S + Matrix.outer(self.images[0], null_space(Matrix(self.vectors)).basis[0])

    @mistake
    def reflection_under_the_dot_product(self) -> Matrix | None:
        if self.inner.is_standard and len(self.vectors) == 1:
            return None
        r = self.vectors[0] - self.images[0]
        return Matrix.identity(len(r)) - Matrix.outer(r, r.conjugate()) * (2 / r.dot(r.conjugate()))


class QRFactorization(Topic[Matrices]):
    """A matrix as one with orthonormal columns times an upper-triangular one."""

    name, section, kind = "qr_factorization", "7D", MATRICES.named("Q", "R")
    split_by = ("A",)

    A: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrices]:
        field, level = draw_scalars(rng, level)
        n = level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 8)
        height = n + rng.integer(0, level.pick(1, 0, 1))
        Q = _draw_columns(rng, height, n, level.pick(1, 1, 1, 1, 2, 2, 2, 3), field)
        scales = Matrix.diagonal([q.denominator for q in Q.columns()])
        R = scales @ _draw_triangular(rng, n, level.pick(3, 3, 3, 3, 3, 4, 5, 6, 7, 9), field)
        A = Q @ R
        return (cls(A), (Q, R)) if level > 1 or largest_entry(A) <= 30 else cls.plant(rng, level)

    def question(self) -> str:
        m, n = self.A.shape
        request = self.worded(
            "Write $A = QR$,",
            "Find the QR factorization $A = QR$,",
            "Determine matrices $Q$ and $R$ whose product $QR$ is $A$,",
        )
        field, product, entries = standard_words(self.is_complex)
        return (
            f"Let {latex.display(f'A = {latex.matrix(self.A)}')} {request} where the {field} "
            rf"${m} \times {n}$ matrix $Q$ has orthonormal columns (under {product}) and the "
            rf"${n} \times {n}$ matrix $R$ is upper triangular with positive diagonal entries. "
            f"The entries of both {entries}."
        )

    def conditions(self, factors: Matrices) -> Conditions:
        n, shapes = self.A.width, [M.shape for M in factors]
        yield "Q and R have the stated sizes", shapes == [self.A.shape, (n, n)]
        Q, R = factors
        yield from _triangular(R)
        yield "QR = A", Q @ R == self.A
        yield "Q has orthonormal columns", has_orthonormal_columns(Q)

    def work(self, w: Work) -> Matrices:
        V, A = Geometry.standard(w, self.A.height), w.name("A", self.A)
        w.say("Start from the columns of $A$:")
        orthogonal = V.orthogonalize(V.named("a", self.A.columns()), rescale=True)
        w.say("Divide each by its norm, to get the columns of $Q$:")
        Q = w.let("Q", columns([unit_vector(V, f) for f in orthogonal]))
        w.say("As they are orthonormal,")
        return Q.value, multiplied(w, "R", star(Q), A).value

    @complex_mistake
    def forgetting_the_conjugate(self) -> Matrices:
        Q = self.work(Work(silent=True))[0]
        return Q, Q.transpose() @ self.A

    @mistake
    def columns_only_scaled(self) -> Matrices:
        R = Matrix.diagonal([isqrt(int(a.dot(a.conjugate()))) for a in self.A.columns()])
        return self.A @ R.inverse(), R


class CholeskyFactorization(Topic[Matrix]):
    """The upper-triangular factor of a positive definite matrix, or of an inner product."""

    name, section, kind = "cholesky_factorization", "7D", MATRIX
    split_by = "B", "space"

    B: Matrix
    space: Space | None
    """If given, B is shown through the norm of which it is the Gram matrix."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        field, level = draw_scalars(rng, level)
        n = level.pick(3, 3, 4, 4, 5, 6, 8, 10, 12, 14)
        R = _draw_triangular(rng, n, level.pick(3, 6, 5, 8, 9, 12, 15, 20, 30, 40), field)
        space = (
            draw_space(rng, level, n) if field == "R" and level > 1 and rng.chance(2, 3) else None
        )
        return cls(R.conjugate_transpose() @ R, space), R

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
        R, equation = "upper-triangular matrix $R$", r"$B = R^{\mathsf T} R$"
        if self.is_complex:
            given, equation = f"{given} A star denotes the conjugate transpose.", "$B = R^* R$"
        request = self.worded(
            f"Find the {R} with positive diagonal entries such that {equation}.",
            f"Just one {R} with a positive diagonal has {equation}. What is it?",
            f"Compute the Cholesky factorization {equation}, and give the {R}, whose diagonal "
            "entries are positive.",
        )
        return f"{given} {request}"

    def conditions(self, R: Matrix) -> Conditions:
        yield of_shape("R", R, *self.B.shape)
        yield from _triangular(R)
        yield "R*R = B" if self.is_complex else "RᵀR = B", R.conjugate_transpose() @ R == self.B

    def work(self, w: Work) -> Matrix:
        if self.space:
            w.say(
                "The coefficients of the squares are on the diagonal of $B$, and each other one is "
                "split evenly between two entries:"
            )
            w.let("B", self.B)
        w.say(
            "The first row of $R$ is that of $B$, divided by the root of its first entry. The "
            "other rows come in the same way from what is left when that row's share is taken away."
        )
        B, found = self.B, list[Vector]()
        for k in range(self.B.order):
            w.say(f"From the diagonal on, row {k + 1} of $R$ is")
            row = w.compute(Value(B.rows()[0]) / root(B[0, 0]) if B.order > 1 else root(B[0, 0]))
            found.append(Vector([0] * k + ([*row] if B.order > 1 else [row])))
            if B.order > 1:
                w.say("What is left is")
                B = remainder(w, B)
        return Matrix(found)

    @complex_mistake
    def factoring_the_conjugate(self) -> Matrix:
        return self.work(Work(silent=True)).conjugate()

    @mistake
    def earlier_rows_not_subtracted(self) -> Matrix:
        rows = enumerate(self.B.numerators)
        return Matrix(Vector.over((0,) * k + row[k:], isqrt(row[k])) for k, row in rows)


def _draw_columns(rng: Rng, height: int, n: int, rounds: int, field: Field) -> Matrix:
    """Orthonormal ones. Rows of Q that start alike would give rows of QR that start alike."""
    while True:
        Q = draw_orthonormal(rng, height, n, rounds, field)
        for _ in range(4):
            if n < 6 or not any_proportional(Q.submatrix(range(height), range(n // 2)).rows()):
                return Q
            Q = Q.submatrix(range(height), rng.shuffled(range(n)))


def _draw_triangular(rng: Rng, n: int, bound: int, field: Field) -> Matrix:
    above = [draw_entries(rng, n - k, bound, field).numerators for k in range(1, n)] + [()]
    return Matrix.over([(0,) * k + (rng.integer(1, bound), *above[k]) for k in range(n)])


def _triangular(R: Matrix) -> Conditions:
    yield "R is upper triangular", R.is_upper_triangular()
    yield "the diagonal entries of R are positive", has_positive_diagonal(R)


def _sizes(v: Vector) -> list[int]:
    return sorted(map(squared_modulus, v.numerators))
