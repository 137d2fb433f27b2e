"""3D: invertibility, inverses and isomorphisms."""

from itertools import combinations
from math import prod
from typing import Literal, Self

from ...answers import BOOL, MATRIX, VECTOR, latex
from ...exact import Matrix, Polynomial, Vector, combination
from ...givens.maps import ByEntries, LinearMap
from ...givens.polynomials import in_operator
from ...givens.spaces import PolynomialSpace, Space, matrix_convention
from ...planting.dependence import draw_list
from ...planting.draws import Level, Rng
from ...planting.lattices import small_basis
from ...planting.maps import present
from ...planting.natural import NaturalOperator, natural_map, natural_operator
from ...planting.ranks import injective_matrix
from ...planting.spaces import draw_codomain, draw_space, matrix_spaces
from ...theory.conditions import Conditions, of_shape
from ...theory.polynomials import inverse_modulo
from ...working import calculus, maps, rows
from ...working.notation import det, identity
from ...working.steps import Work
from ...working.terms import Name, combined
from ..base import Topic, Witness, mistake
from ..cases import ByCases, Case


class Invertibility(Topic[bool]):
    """Whether a linear map between spaces of one dimension is invertible."""

    name, section, kind = "invertibility", "3D", BOOL
    split_by = ("T",)
    counterpart = "inverse_image"

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        n, invertible = max(level.dimension, 3), rng.chance()

        def wanted(N: NaturalOperator) -> bool:
            # Either way, 0 is amid the eigenvalues, and is one of them modulo 2 and 3.
            amid = min(N.spectrum) < 0 < max(N.spectrum) and prod(N.spectrum) % 6 == 0
            return amid and N.multiplicity(0) == (not invertible)

        if rng.chance(1, 3):
            # The space is drawn first, as one label may come more easily in one of them.
            shapes = [V for V in matrix_spaces(n) if V.pattern != "upper-triangular"]
            V, λ = rng.choice([PolynomialSpace(n), *shapes]), rng.nonzero(3) * invertible
            if N := natural_operator(rng, level, n, wanted, eigenvalue=λ, mixed=True, space=V):
                return cls(N.T), invertible
        A = Matrix(draw_list(rng, level, n, n, dependent=not invertible))
        W = draw_codomain(rng, level, n) if level >= 3 and rng.chance(1, 3) else None
        return cls(present(rng, level, rng.choice([A, A.transpose()]), None, W)), invertible

    def question(self) -> str:
        request = self.worded(
            "Is $T$ invertible?",
            "Determine whether $T$ is an isomorphism.",
            "Is $T$ both injective and surjective?",
        )
        return f"{self.T.define()} {request}"

    def work(self, w: Work) -> bool:
        M = maps.matrix_of(w, self.T)
        w.say(
            "The matrix is square, so $T$ is invertible if and only if its columns are independent."
        )
        found = rows.is_injective(w, M.value)
        w.say("So $T$ is invertible." if found else "So $T$ is not invertible.")
        return found

    @mistake
    def looking_for_a_zero_on_the_diagonal(self) -> bool:
        return all(self.T.matrix.main_diagonal())


class EquationInAMap(Case, tag="EquationInAMap"):
    """Tv = w."""

    split_by = "T", "w"

    T: LinearMap
    w: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.dimension
        v = rng.dense_vector(n, level.pick(4, 4, 5, 5, 7, 9))
        if rng.chance(2, 5) and (
            N := natural_operator(rng, level, n, lambda N: all(N.spectrum), fewest=3)
        ):
            return cls(N.T, N.T.matrix @ v), v
        A = injective_matrix(rng, n, n)
        W = draw_codomain(rng, level, n) if level >= 3 and rng.chance(1, 3) else None
        return cls(present(rng, level, A, None, W), A @ v), v

    def state(self) -> str:
        w = latex.display(f"w = {self.T.codomain.write(self.w)}")
        request = self.worded(
            f"This map is invertible. Find $T^{{-1}}w$, where {w}",
            f"Find the one vector in $V$ that $T$ takes to {w}",
            f"Let {w} Solve the equation $Tv = w$, which has exactly one solution $v$ in $V$.",
        )
        return f"{self.T.define()} {request} {self.T.domain.convention}"

    def work(self, w: Work) -> Vector:
        T, c = self.T, latex.abridged(latex.names("c", self.T.domain.dim))
        if len(self.w) > 2 or not isinstance(T, ByEntries):
            maps.matrix_of(w, T)
        maps.coordinates(w, T.codomain, [self.w], "w")
        w.say(f"The vector with coordinates $({c})$ must have the image $w$:")
        return rows.unknowns(w, T.matrix, self.w)

    def solve(self) -> Vector:
        return self.T.matrix.solve(self.w)

    def misread(self) -> Vector:
        return self.T.matrix @ self.w


class EquationInARelation(Case, tag="EquationInARelation"):
    """s(T)v = w, where all that is known of T is that q(T) = 0, and the `orbit` w, Tw, …."""

    split_by = "space", "q", "s", "orbit"

    space: Space
    q: Polynomial
    s: Polynomial
    orbit: tuple[Vector, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n, d = level.dimension, level.between(1, 6)
        s = Polynomial.from_zeros(zeros := rng.integers(level.between(-1, 3), 2))
        while True:
            # With a real zero of q, such a T exists in every dimension from d up.
            q = Polynomial.from_zeros([rng.nonzero(2)]) * rng.polynomial(d - 1, 2, monic=True)
            if all(map(q, zeros)):
                break
        powers = list(injective_matrix(rng, n, d).columns())
        for _ in zeros:
            powers.append(-combination(q.numerators[:-1], powers[-d:]))
        orbit = [combination(s.numerators, powers[j : j + s.degree + 1]) for j in range(d)]
        return cls(draw_space(rng, level, n), q, s, tuple(orbit)), powers[0]

    def state(self) -> str:
        V, s = self.space, in_operator(self.s, "T")
        values = [f"{latex.power('T', j)}w = {V.write(u)}" for j, u in enumerate(self.orbit)]
        equation = f"${f'({s})' if ' ' in s else s}v = w$"
        request = self.worded(
            rf"Find the one $v \in V$ with {equation}.",
            f"Solve {equation} for $v$.",
            f"Which vector $v$ satisfies {equation}?",
        )
        return (
            f"{V.introduce()} Suppose that $T$ is an operator on $V$ such that "
            f"${in_operator(self.q, 'T')} = 0$, and that {latex.display(*values)} "
            f"{request} {V.convention}"
        )

    def work(self, w: Work) -> Vector:
        w.say("Let $q(T)$ be the operator that is $0$, and $s(T)$ the one that is applied to $v$:")
        q, s = w.let("q", self.q), w.let("s", self.s)
        _, inverse = calculus.bezout(w, q, s)
        w.say("As $q(T)$ is $0$, the multiplier of $s$, applied to $T$, is the inverse of $s(T)$.")
        names = [f"{latex.power('T', j)}w" for j in range(len(self.orbit))]
        maps.coordinates(w, self.space, self.orbit, names)
        w.say("Apply it to $w$:")
        orbit = map(Name, names, self.orbit)
        v: Vector = w.compute(combined(inverse.coordinates(len(names)), orbit))
        return v

    def solve(self) -> Vector:
        return combination(inverse_modulo(self.s, self.q).coordinates(self.q.degree), self.orbit)

    def misread(self) -> Vector:
        return combination((self.s % self.q).coordinates(self.q.degree), self.orbit)


class InverseImage(ByCases):
    """The vector that an invertible map takes to a given one."""

    name, section, kind = "inverse_image", "3D", VECTOR
    split_by = ("equation",)
    theorem = (
        "From level 6, half the tasks give T only by a polynomial relation and a few values, so "
        "the inverse must be found as a polynomial in T."
    )

    equation: Case

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        by_relation = level >= 6 and rng.chance()
        equation, v = (EquationInARelation if by_relation else EquationInAMap).plant(rng, level)
        return cls(equation), v

    @mistake
    def image_for_inverse_image(self) -> Vector | None:
        return self.equation.misread()


class OneSidedInverse(Witness[Matrix]):
    """A left inverse of an injective map, or a right inverse of a surjective one."""

    name, section, kind = "one_sided_inverse", "3D", MATRIX
    split_by = ("T",)

    T: LinearMap
    side: Literal["left", "right"]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        k = level.pick(2, 2, 3, 3, 4, 5, 6, 7, 8, 9)
        n, left = k + rng.integer(1, level.pick(1, 2, 1, 2)), rng.chance()
        if rng.chance(2, 5) and (M := natural_map(rng, level, *((k, n) if left else (n, k)), k)):
            A, I = M.T.matrix, Matrix.identity(k)
            if left:
                return cls(M.T, "left"), A.transpose().solve(I).transpose()
            return cls(M.T, "right"), A.solve(I)
        basis, scales = small_basis(rng, level, n), rng.dense_vector(k, level.pick(3, 3, 2))
        A = Matrix.from_columns([v * c for v, c in zip(basis.vectors, scales.numerators)])
        S = Matrix([φ / c for φ, c in zip(basis.duals, scales.numerators)])
        if left:
            return cls(present(rng, level, A), "left"), S
        return cls(present(rng, level, A.transpose()), "right"), S.transpose()

    def question(self) -> str:
        product, space = ("ST", "V") if self.side == "left" else ("TS", "W")
        S, quality = r"$S \colon W \to V$", "injective" if self.side == "left" else "surjective"
        request = self.worded(
            f"Find a linear map {S} such that ${product}$ is the identity operator on ${space}$.",
            f"Show that $T$ is {quality}, by finding a linear map {S} with ${product} = I$.",
            f"Construct a {self.side} inverse of $T$: a linear map {S} for which ${product}$ "
            f"fixes every vector of ${space}$.",
        )
        return (
            f"{self.T.define()} {request} Give the matrix of $S$, which must have rational "
            f"entries. {matrix_convention('S', W=self.T.codomain, V=self.T.domain)}"
        )

    def work(self, w: Work) -> Matrix:
        M, left = maps.matrix_of(w, self.T), self.side == "left"
        A = M.value.transpose() if left else M.value
        if A.height == 2:
            S = self._from_a_block(w, A)
        elif left:
            w.say(
                "The transpose of a left inverse is a right inverse of the transpose. So row "
                f"reduce the transpose of ${M.text}$ beside the identity:"
            )
            S = rows.solve(w, A, Matrix.identity(A.height)).transpose()
            w.say("Transpose this:")
        else:
            w.say(
                f"The columns of $S$ must go to the standard basis. Row reduce ${M.text}$ beside "
                "it:"
            )
            S = rows.solve(w, A, Matrix.identity(A.height))
            w.say("This is the matrix of $S$:")
        named = w.let("S", S)
        w.equate(named * M if left else M * named, identity(A.height))
        return S

    def _from_a_block(self, w: Work, A: Matrix) -> Matrix:
        """Invert the first two independent columns of A, which is T or else its transpose."""
        left = self.side == "left"
        lines, others = ("rows", "columns") if left else ("columns", "rows")
        for j, k in combinations(range(A.width), 2):
            block = A.submatrix([0, 1], [j, k])
            block = block.transpose() if left else block
            w.say(f"Take {lines} {j + 1} and {k + 1}:")
            if block.determinant():
                break
            w.compute(det(block))
        inverse = rows.inverse(w, Name("Q", block))
        w.say(f"Put this in {others} {j + 1} and {k + 1} of $S$, and $0$ elsewhere:")
        placed = Matrix.from_columns([Vector.unit(A.width, i) for i in (j, k)])
        return inverse @ placed.transpose() if left else placed @ inverse

    def conditions(self, S: Matrix) -> Conditions:
        T = self.T.matrix
        yield of_shape("S", S, T.width, T.height)
        name, product = ("ST", S @ T) if self.side == "left" else ("TS", T @ S)
        yield f"{name} is the identity", product == Matrix.identity(product.order)

    @mistake
    def transpose_for_inverse(self) -> Matrix:
        return self.T.matrix.transpose()
