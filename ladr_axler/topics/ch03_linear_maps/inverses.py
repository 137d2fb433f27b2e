"""3D: invertibility, inverses and isomorphisms."""

from typing import Literal, Self

from ...answers import BOOL, MATRIX, VECTOR, latex
from ...exact import Matrix, Polynomial, Vector, combination
from ...givens.given import Given
from ...givens.maps import LinearMap
from ...givens.polynomials import in_operator
from ...givens.spaces import Space, matrix_convention
from ...planting.draws import Level, Rng
from ...planting.lattices import sheared, unimodular
from ...planting.maps import present
from ...planting.normal_forms import draw_jordan_form, irreducible_quadratic
from ...planting.ranks import adapted_basis, injective_matrix, of_rank
from ...planting.similarity import disguise
from ...planting.spaces import draw_codomain, draw_space
from ...theory.conditions import Conditions, of_shape
from ...theory.polynomials import companion, inverse_modulo
from ..base import Topic, Witness, mistake


class Invertibility(Topic[bool]):
    """Whether a linear map between spaces of one dimension is invertible."""

    name, section, kind = "invertibility", "3D", BOOL
    split_by = ("T",)
    counterpart = "inverse_image"

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        n, invertible = max(level.dimension, 3), rng.chance()
        A = of_rank(rng, n, n, n if invertible else n - 1).matrix
        W = draw_codomain(rng, level, n) if level >= 3 and rng.chance(1, 3) else None
        return cls(present(rng, level, A, None, W)), invertible

    def question(self) -> str:
        return f"{self.T.define()} Is $T$ invertible?"

    def solve(self) -> bool:
        return self.T.matrix.is_invertible()

    @mistake
    def looking_for_a_zero_on_the_diagonal(self) -> bool:
        return all(self.T.matrix.main_diagonal())


class Equation(Given):
    """An equation for a vector v, with exactly one solution."""

    def state(self) -> str:
        raise NotImplementedError

    def solve(self) -> Vector:
        raise NotImplementedError

    def image(self) -> Vector:
        """What comes of applying the map to the right-hand side, instead of its inverse."""
        raise NotImplementedError


class EquationInAMap(Equation, tag="EquationInAMap"):
    """Tv = w."""

    split_by = "T", "w"

    T: LinearMap
    w: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.dimension
        A, v = injective_matrix(rng, n, n), rng.dense_vector(n, level.between(6, 12))
        W = draw_codomain(rng, level, n) if level >= 3 and rng.chance(1, 3) else None
        return cls(present(rng, level, A, None, W), A @ v), v

    def state(self) -> str:
        w = latex.display(f"w = {self.T.codomain.write(self.w)}")
        return (
            f"{self.T.define()} This map is invertible. Find $T^{{-1}}w$, where {w} "
            f"{self.T.domain.convention}"
        )

    def solve(self) -> Vector:
        return self.T.matrix.solve(self.w)

    def image(self) -> Vector:
        return self.T.matrix @ self.w


class EquationInARelation(Equation, tag="EquationInARelation"):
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
        return (
            f"{V.introduce()} Suppose that $T$ is an operator on $V$ such that "
            f"${in_operator(self.q, 'T')} = 0$, and that {latex.display(*values)} "
            f"Find the one $v \\in V$ with ${f'({s})' if ' ' in s else s}v = w$. {V.convention}"
        )

    def solve(self) -> Vector:
        return combination(inverse_modulo(self.s, self.q).coordinates(self.q.degree), self.orbit)

    def image(self) -> Vector:
        return combination((self.s % self.q).coordinates(self.q.degree), self.orbit)


class InverseImage(Topic[Vector]):
    """The vector that an invertible map takes to a given one."""

    name, section, kind = "inverse_image", "3D", VECTOR
    split_by = ("equation",)
    theorem = (
        "From level 6, half the tasks give T only by a polynomial relation and a few values, so "
        "the inverse must be found as a polynomial in T."
    )

    equation: Equation

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        by_relation = level >= 6 and rng.chance()
        equation, v = (EquationInARelation if by_relation else EquationInAMap).plant(rng, level)
        return cls(equation), v

    def question(self) -> str:
        return self.equation.state()

    def solve(self) -> Vector:
        return self.equation.solve()

    @mistake
    def image_for_inverse_image(self) -> Vector:
        return self.equation.image()


class OneSidedInverse(Witness[Matrix]):
    """A left inverse of an injective map, or a right inverse of a surjective one."""

    name, section, kind = "one_sided_inverse", "3D", MATRIX
    split_by = ("T",)

    T: LinearMap
    side: Literal["left", "right"]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        k = level.pick(2, 2, 3, 3, 4, 5, 6, 7, 8, 9)
        n = k + rng.integer(1, level.pick(1, 2, 1, 2))
        outer = adapted_basis(rng, n, k, 2)
        inner = (sheared if level < 4 else unimodular)(rng, k)
        scales = rng.dense_vector(k, level.pick(3, 3, 2))
        A = Matrix.from_columns(outer.vectors[:k]) @ inner.matrix @ Matrix.diagonal(scales)
        S = Matrix(φ / c for φ, c in zip(inner.duals, scales)) @ Matrix(outer.duals[:k])
        if rng.chance():
            return cls(present(rng, level, A), "left"), S
        return cls(present(rng, level, A.transpose()), "right"), S.transpose()

    def question(self) -> str:
        product, space = ("ST", "V") if self.side == "left" else ("TS", "W")
        return (
            rf"{self.T.define()} Find a linear map $S \colon W \to V$ such that ${product}$ is the "
            f"identity operator on ${space}$, and give its matrix, which must have rational "
            f"entries. {matrix_convention('S', W=self.T.codomain, V=self.T.domain)}"
        )

    def conditions(self, S: Matrix) -> Conditions:
        T = self.T.matrix
        yield of_shape("S", S, T.width, T.height)
        name, product = ("ST", S @ T) if self.side == "left" else ("TS", T @ S)
        yield f"{name} is the identity", product == Matrix.identity(product.order)

    @mistake
    def transpose_for_inverse(self) -> Matrix:
        return self.T.matrix.transpose()


class Similarity(Witness[Matrix]):
    """An isomorphism that carries one operator to another."""

    name, section, kind = "similarity", "3D", MATRIX
    split_by = "T", "R"

    T: LinearMap
    R: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 3, 3, 3, 4, 4, 5, 6, 7, 8)
        blocks = []
        if level in (2, 4) or (level >= 6 and rng.chance()):
            blocks.append(companion(irreducible_quadratic(rng, 4, real_zeros=rng.chance())))
        if rest := n - 2 * len(blocks):
            # With few eigenvalues, matching eigenvectors is not enough.
            spectrum = rng.distinct(rng.integer(min(rest, 2), min(rest, 3)), 4)
            blocks.append(draw_jordan_form(rng, rest, spectrum).matrix)
        form = Matrix.block_diagonal(*blocks)
        # Were the squares of the two operators equal, their sum would be an answer.
        if not (square := form @ form).minus(square[0, 0]):
            form = form.minus(rng.nonzero(2))
        A, first = disguise(rng, form)
        B, second = A, first
        while B @ B == A @ A:
            B, second = disguise(rng, form)
        T, R = present(rng, level, A), present(rng, level, B, draw_codomain(rng, level, n))
        return cls(T, R), second.matrix @ first.inverse

    def question(self) -> str:
        V, W = self.T.domain, self.R.domain
        return (
            f"{V.introduce()} {W.introduce('W')} {self.T.define_on('T')} "
            f"{self.R.define_on('R', 'W', 'W')} Find an invertible linear map "
            r"$S \colon V \to W$ such that $ST = RS$, and give its matrix, which must have "
            f"rational entries. {matrix_convention('S', V=V, W=W)}"
        )

    def conditions(self, S: Matrix) -> Conditions:
        yield "ST = RS", S @ self.T.matrix == self.R.matrix @ S
        yield "S is invertible", S.is_invertible()

    @mistake
    def quotient_of_the_operators(self) -> Matrix | None:
        A, B = self.T.matrix, self.R.matrix
        return B @ A.inverse() if A.is_invertible() else None
