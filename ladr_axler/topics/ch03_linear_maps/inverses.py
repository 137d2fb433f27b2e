"""3D: invertibility, inverses and isomorphisms."""

from dataclasses import dataclass
from typing import Literal, Self

from ...answers import BOOL, MATRIX, VECTOR, latex
from ...constructions.draws import Level, Rng
from ...constructions.given import Given
from ...constructions.maps import LinearMap, draw_codomain, present
from ...constructions.normal_forms import companion, draw_jordan_form, irreducible_quadratic
from ...constructions.ranks import adapted_basis, injective_matrix, of_rank
from ...constructions.similarity import disguise, unimodular
from ...constructions.spaces import Space, draw_space, matrix_convention
from ...exact import Matrix, Polynomial, Vector, combination
from ..base import Topic, Witness, mistake


@dataclass(frozen=True)
class Invertibility(Topic[bool]):
    """Whether a linear map between spaces of one dimension is invertible."""

    name, section, kind = "invertibility", "3D", BOOL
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


@dataclass(frozen=True)
class Equation(Given):
    """An equation for a vector v, with exactly one solution."""

    def state(self) -> str:
        raise NotImplementedError

    def solve(self) -> Vector:
        raise NotImplementedError

    def image(self) -> Vector:
        """What comes of applying the map to the right-hand side, instead of its inverse."""
        raise NotImplementedError


@dataclass(frozen=True)
class EquationInAMap(Equation):
    """Tv = w."""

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


@dataclass(frozen=True)
class EquationInARelation(Equation):
    """s(T)v = w, where all that is known of T is that q(T) = 0, and the `orbit` w, Tw, …."""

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
        V, s = self.space, _of_the_operator(self.s)
        values = [f"{latex.power('T', j)}w = {V.write(u)}" for j, u in enumerate(self.orbit)]
        return (
            f"{V.introduce()} Suppose that $T$ is an operator on $V$ such that "
            f"${_of_the_operator(self.q)} = 0$, and that {latex.display(*values)} "
            f"Find the one $v \\in V$ with ${f'({s})' if ' ' in s else s}v = w$. {V.convention}"
        )

    def solve(self) -> Vector:
        # Multiplication by s is invertible modulo q, and takes the inverse of s to 1.
        inverse = self.s(companion(self.q)).solve(Vector.unit(self.q.degree, 0))
        return combination(inverse, self.orbit)

    def image(self) -> Vector:
        return combination((self.s % self.q).coordinates(self.q.degree), self.orbit)


def _of_the_operator(p: Polynomial) -> str:
    powers = [latex.power("T", k) or "I" for k in range(p.degree, -1, -1)]
    return latex.linear(p.coefficients[::-1], powers)


@dataclass(frozen=True)
class InverseImage(Topic[Vector]):
    """The vector that an invertible map takes to a given one."""

    name, section, kind = "inverse_image", "3D", VECTOR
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


@dataclass(frozen=True)
class OneSidedInverse(Witness[Matrix]):
    """A left inverse of an injective map, or a right inverse of a surjective one."""

    name, section, kind = "one_sided_inverse", "3D", MATRIX

    T: LinearMap
    side: Literal["left", "right"]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        k = level.pick(2, 2, 3, 3, 4, 5, 6, 7, 8, 9)
        n = k + rng.integer(1, level.pick(1, 2, 1, 2))
        outer = adapted_basis(rng, n, k, 2)
        inner = unimodular(rng, k, rounds=level.pick(1, 1, 1, 2, 2, 2, 3))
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

    def accepts(self, answer: Matrix) -> bool:
        A = self.T.matrix
        if answer.shape != (A.width, A.height):
            return False
        product = answer @ A if self.side == "left" else A @ answer
        return product == Matrix.identity(product.order)

    @mistake
    def transpose_for_inverse(self) -> Matrix:
        return self.T.matrix.transpose()


@dataclass(frozen=True)
class Similarity(Witness[Matrix]):
    """An isomorphism that carries one operator to another."""

    name, section, kind = "similarity", "3D", MATRIX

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

    def accepts(self, answer: Matrix) -> bool:
        A, B = self.T.matrix, self.R.matrix
        return answer.shape == A.shape and answer @ A == B @ answer and answer.is_invertible()

    @mistake
    def quotient_of_the_operators(self) -> Matrix | None:
        A, B = self.T.matrix, self.R.matrix
        return B @ A.inverse() if A.is_invertible() else None
