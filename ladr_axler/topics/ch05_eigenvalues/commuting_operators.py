"""5E: commuting operators."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product
from typing import Self

from ...answers import MATRIX, VECTOR, VECTORS, Vectors, latex
from ...exact import (
    Gaussian,
    Matrix,
    Vector,
    characteristic_polynomial,
    is_real,
    null_space,
)
from ...givens.maps import LinearMap, Sandwich
from ...givens.requests import rational
from ...givens.spaces import Field, PolynomialSpace, Space, complexified
from ...planting.complex_draws import dimension_over, draw_distinct, draw_field, draw_nonreal
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...planting.normal_forms import PrimaryForm, draw_cyclic_form, draw_quadratics
from ...planting.similarity import disguise, disguise_together
from ...planting.spaces import draw_space, full_matrix_space
from ...theory.conditions import Conditions, basis_of_space
from ...theory.eigenspaces import eigenvectors, is_eigenvector
from ...theory.polynomials import companion, is_polynomial_in
from ...working import chains, factors, maps, spectra
from ...working.notation import columns, transpose
from ...working.powers import characteristic
from ...working.steps import Work
from ...working.terms import Value, combined
from ..base import Witness, mistake


def _present_pair(rng: Rng, level: Level, A: Matrix, B: Matrix) -> tuple[LinearMap, LinearMap]:
    V = draw_space(rng, level, A.order)
    V = V if is_real((A, B)) else complexified(V)
    return present(rng, level, A, V), present(rng, level, B, V)


def _sides(rng: Rng, level: Level, field: Field) -> tuple[LinearMap, LinearMap, Vectors]:
    """Multiplication on the left and on the right, and the products of their eigenvectors."""
    V = replace(full_matrix_space(level), field=field)
    ((A,), P), ((B,), Q) = (
        conceal(rng, Matrix.diagonal(draw_distinct(rng, n, 5, field))) for n in (V.height, V.width)
    )
    S, T = rng.shuffled([Sandwich(V, V, ((A, None),)), Sandwich(V, V, ((None, B.transpose()),))])
    return S, T, P.matrix.kronecker(Q.matrix).columns()


def _define_pair(S: LinearMap, T: LinearMap) -> str:
    return f"{S.define('S')} {T.define_on('T')} The operators $S$ and $T$ commute."


def _common_eigenvectors(w: Work, S: LinearMap, T: LinearMap) -> Iterator[Vector]:
    """A basis of them if there is one, each worked out when it is asked for."""
    if not (isinstance(S, Sandwich) and isinstance(T, Sandwich)):
        M, N = maps.matrix_of(w, S, "S"), maps.matrix_of(w, T)
        yield from spectra.common_eigenvectors(w, M, N, real=not S.domain.is_complex)
        return
    (K,), (A,) = ([*filter(None, R.terms[0])] for R in (S, T))
    left, right = [w.name("K", K), w.name("A", A)][:: 1 if S.terms[0][0] else -1]
    w.say(
        f"If $u$ is an eigenvector of ${left.text}$, and $v$ one of the transpose of "
        rf"${right.text}$, then the matrix $uv^{{\mathsf T}}$ is an eigenvector of both operators."
    )
    M = w.let("M", transpose(right))
    us, vs = (
        [*chain(*spectra.eigenspaces(w, R, brief=S.domain.dim > 6).values())] for R in (left, M)
    )
    w.say("Multiply, and read the entries row by row:")
    for u, v in product(us, vs):
        x = Value(columns([u])) * Matrix([v])
        yield w.compute(x, x.value).flatten()


class CommonEigenvector(Witness[Vector]):
    """An eigenvector of both of two commuting operators."""

    name, section, kind = "common_eigenvector", "5E", VECTOR
    split_by = "S", "T"

    S: LinearMap
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        """Each operator has other eigenvectors. Those given by matrices share just one line."""
        field = draw_field(rng, level)
        if level > 1 and rng.chance(1, 3):
            left, right, vectors = _sides(rng, level, field)
            return cls(left, right), vectors[0]
        n = level.pick(3, 4, 5, 5, 6, 6, 7, 8, 9, 10)
        n = n if field == "R" else max(5, dimension_over(field, n))
        diagram = rng.choice(_diagrams(n))
        λ, μ = (rng.nonzero(7) if field == "R" else draw_nonreal(rng, 3) for _ in "ST")
        S, T = _lowering_operators(rng, diagram)
        pairs = [(S.minus(-λ), T.minus(-μ))]
        for k, q in enumerate(draw_quadratics(rng, (n - sum(diagram)) // 2, field=field)):
            # On such a plane every vector is an eigenvector of one operator, and none of the other.
            shared = (diagram == [1] and k < 2) or (k > 0 and rng.chance())
            scalar = Matrix.diagonal([(λ, μ)[k % 2] if shared else rng.nonzero(7)] * 2)
            pairs.append((companion(q), scalar) if k % 2 else (scalar, companion(q)))
        forms = [Matrix.block_diagonal(*blocks) for blocks in zip(*pairs)]
        (A, B), basis = conceal(rng, *rng.shuffled(forms))
        return cls(*_present_pair(rng, level, A, B)), basis.vectors[0]

    def question(self) -> str:
        exact = f"with {rational(self.T.domain)}"
        request = self.worded(
            f"Find an eigenvector of both, {exact}.",
            f"Give a nonzero vector $v$, {exact}, such that $Sv$ and $Tv$ are both multiples of "
            "$v$.",
            f"Find a vector {exact} that spans a line invariant under both.",
        )
        return f"{_define_pair(self.S, self.T)} {request} {self.T.domain.convention}"

    def work(self, w: Work) -> Vector:
        return next(_common_eigenvectors(w, self.S, self.T))

    def conditions(self, v: Vector) -> Conditions:
        yield "the vector is an eigenvector of S", is_eigenvector(self.S.matrix, v)
        yield "the vector is an eigenvector of T", is_eigenvector(self.T.matrix, v)

    @mistake
    def any_eigenvector_of_one(self) -> Vector:
        S = self.S.matrix
        p = characteristic_polynomial(S)
        tries = (Gaussian(a, b) for b in (0, 1, -1, 2, -2, 3, -3) for a in range(-7, 8))
        return next(v for λ in tries if not p(λ) for v in null_space(S.minus(λ)).basis)


def _diagrams(n: int) -> list[list[int]]:
    """The row lengths of Young diagrams that leave room for whole planes.

    A lone longest row or column would let one operator single out the answer, so they are
    rectangles. Without a plane, the trace would tell the eigenvalue. Below dimension 5 there is
    no room to avoid both.
    """
    sides = range(2, n // 2 + 1)
    rectangles = [[a] * b for a in sides for b in sides if a * b in range(n - 2, 0, -2)]
    return [[2, n - 2]] if n < 5 else rectangles + [[1]] * (n % 2)


def _lowering_operators(rng: Rng, diagram: list[int]) -> tuple[Matrix, Matrix]:
    """They move the cells of a Young diagram left and down. Both kill only the corner."""
    cells = [(j, k) for j, row in enumerate(diagram) for k in range(row)]
    left = Matrix.over([[int((j, k + 1) == cell) for cell in cells] for j, k in cells])
    down = Matrix.over([[int((j + 1, k) == cell) for cell in cells] for j, k in cells])
    return left * rng.nonzero(2), down * rng.nonzero(2)


class SimultaneousEigenbasis(Witness[Vectors]):
    """A basis that diagonalizes both of two commuting operators."""

    name, section, kind = "simultaneous_eigenbasis", "5E", VECTORS
    split_by = "S", "T"

    S: LinearMap
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        field = draw_field(rng, level)
        if level > 1 and rng.chance(1, 3):
            S, T, vectors = _sides(rng, level, field)
            return cls(S, T), vectors
        n = dimension_over(field, max(level.dimension, 3))
        count = level.pick(2, 2, 3, 3, 3, 3, 3, 4)
        λs, μs = (draw_distinct(rng, count, level.pick(3, 5), field) for _ in "ST")
        # The first three pairs make each operator split an eigenspace of the other.
        corner = [(λs[0], μs[0]), (λs[0], μs[1]), (λs[1], μs[0]), *zip(λs[2:], μs[2:])]
        others = [(λ, μ) for λ in λs for μ in μs if (λ, μ) not in corner]
        pairs = corner + rng.sample(others, n - len(corner))
        (A, B), basis = disguise_together(rng, *map(Matrix.diagonal, zip(*pairs)))
        return cls(*_present_pair(rng, level, A, B)), basis.vectors

    def question(self) -> str:
        basis = f"a basis of $V$, with {rational(self.T.domain)},"
        request = self.worded(
            f"Find {basis} in which every vector is an eigenvector of both.",
            f"Give {basis} with respect to which both have diagonal matrices.",
            f"Diagonalize them simultaneously: find {basis} made of their common eigenvectors.",
        )
        return f"{_define_pair(self.S, self.T)} {request} {self.T.domain.convention}"

    def work(self, w: Work) -> Vectors:
        found = tuple(_common_eigenvectors(w, self.S, self.T))
        w.say(f"These {len(found)} common eigenvectors are independent, so they are a basis.")
        return found

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        for name, A in ("S", self.S.matrix), ("T", self.T.matrix):
            yield (
                f"each vector is an eigenvector of {name}",
                all(is_eigenvector(A, v) for v in answer),
            )

    @mistake
    def an_eigenbasis_of_the_first(self) -> Vectors:
        return eigenvectors(self.S.matrix)

    @mistake
    def an_eigenbasis_of_the_second(self) -> Vectors:
        return eigenvectors(self.T.matrix)


class CommutingOperator(Witness[Matrix]):
    """An operator that commutes with T and is no polynomial in T."""

    name, section, kind = "commuting_operator", "5E", MATRIX
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        """A polynomial in T that is 0 on one block is 0 on its twin. A projection need not be."""
        n = dimension_over(field := draw_field(rng, level), max(level.dimension, 3))
        V: Space = full_matrix_space(level)
        # A factor on show often does on matrices, and a reflection on polynomials. So mix.
        if field == "R" and level >= 3 and rng.chance(2, 5):
            V = PolynomialSpace(n)
        if field == "R" and (
            N := perhaps_natural(
                rng, level, V.dim, lambda N: len(N.blocks(N.λ)) > 1, V, multiplicity=2
            )
        ):
            first = N.blocks(N.λ)[0]
            return cls(N.T), N.basis.operator(
                Matrix.diagonal([int(j < first) for j in range(V.dim)])
            )
        if field == "R" and level >= 6 and rng.chance():
            twin = draw_quadratics(rng, 1)[0], 1
            rest = draw_cyclic_form(rng, n - 4, 6, quadratics=2, repeated=False)
            form = PrimaryForm((twin, *rest.blocks, twin))
        else:
            repeated = n != 4 and rng.chance(1, 3)
            form = draw_cyclic_form(
                rng, n - 1, 6, quadratics=level // 4, repeated=repeated, field=field
            )
            form = form.padded(rng, 1)
        size = form.blocks[-1][0].degree
        A, basis = disguise(rng, form.matrix)
        projection = basis.operator(Matrix.diagonal([0] * (n - size) + [1] * size))
        return cls(present(rng, level, A)), projection

    def question(self) -> str:
        request = self.worded(
            "Find an operator $S$ on $V$ that commutes with $T$ but is not $q(T)$ for any "
            "polynomial $q$.",
            "Every polynomial in $T$ commutes with $T$. Find an operator $S$ on $V$ that "
            "commutes with $T$ and is not one of these.",
            r"Construct an operator $S$ on $V$ with $ST = TS$ that lies outside the span of "
            r"$I, T, T^2, \dots$.",
        )
        V = self.T.domain
        scalars = " Coefficients may be complex." * V.is_complex
        return (
            f"{self.T.define()} {request}{scalars} Give the matrix of $S$, with "
            f"{rational(V, 'entries')}, {V.matrix_convention}"
        )

    def work(self, w: Work) -> Matrix:
        M = maps.matrix_of(w, self.T)
        w.say("Start from the characteristic polynomial.")
        found = factors.irreducible_factors(w, characteristic(w, M), real=not self.is_complex)
        w.say("Look for a repeated factor whose null space has a dimension above its degree.")
        for q in [q for q, k in found.items() if k > 1]:
            x = spectra.evaluated(w, q, M)
            if len(basis := spectra.null_basis(w, x)) > q.degree:
                break
        w.say("This factor will do. Now find the rows whose product with that matrix is $0$.")
        φ = spectra.null_basis(w, transpose(x))[0]
        w.say(
            f"Take the row ${latex.vector(φ)}$, and a vector on which it is not $0$. A polynomial "
            "in $M$ keeps that vector within the span of its images."
        )
        k = next(k for k, a in enumerate(φ) if a)
        images = spectra.images(w, M, Vector.unit(len(φ), k))
        w.say("As columns, put those vectors and then the basis of the first null space.")
        u = chains.pivotal(w, [*images, *basis])[len(images) - 1]
        w.say(f"So ${latex.vector(u)}$ is outside that span. Multiply this column by the row:")
        y = Value(columns([u])) * Matrix([φ])
        S = w.let("S" if q.degree == 1 else "R", y, y.value)
        if q.degree == 2:
            w.say("For a quadratic factor, bring in its middle coefficient:")
            y = combined([1, 1, q.coefficient(1)], [M * S, S * M, S])
            S = w.let("S", y, y.value)
        w.say("This takes the chosen vector out of the span, so it is no polynomial in $M$. Also,")
        w.equate(S * M, (S * M).value, M * S)
        answer: Matrix = S.value
        return answer

    def conditions(self, S: Matrix) -> Conditions:
        yield "ST = TS", S @ self.T.matrix == self.T.matrix @ S
        yield "S is not a polynomial in T", not is_polynomial_in(self.T.matrix, S)

    @mistake
    def the_inverse(self) -> Matrix | None:
        return self.T.matrix.inverse() if self.T.matrix.is_invertible() else None

    @mistake
    def the_transpose(self) -> Matrix:
        return self.T.matrix.transpose()
