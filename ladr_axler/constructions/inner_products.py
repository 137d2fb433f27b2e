"""Inner products as prompts give them. Each recovers its Gram matrix from what the prompt shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from . import calculus
from .draws import Level, Rng
from .given import Datum, Given
from .similarity import unimodular
from .spaces import Euclidean, MatrixSpace, PolynomialSpace, Space, draw_space, second_variables


@dataclass(frozen=True)
class InnerProduct(Given):
    space: Space

    @cached_property
    def gram(self) -> Matrix:
        """The inner products of the standard basis vectors."""
        raise NotImplementedError

    def rule(self) -> str:
        """The words that follow "Give V"."""
        raise NotImplementedError

    def define(self, name: str = "V") -> str:
        """Sentences that introduce the space and its inner product."""
        return f"{self.space.introduce(name)} Give ${name}$ {self.rule()}"

    def __call__(self, u: Vector, v: Vector) -> Fraction:
        return u.dot(self.gram @ v)

    @property
    def is_standard(self) -> bool:
        """Whether the standard basis is orthonormal."""
        return self.gram == Matrix.identity(self.space.dim)

    def adjoint(self, T: Matrix) -> Matrix:
        """The standard matrix of T*, for an operator T."""
        return self.gram.solve(T.transpose() @ self.gram)

    def data(self) -> Iterable[Datum]:
        return (self.gram,)


@dataclass(frozen=True)
class Weighted(InnerProduct):
    """Σ wₖaₖbₖ in the standard coordinates."""

    weights: Vector

    @cached_property
    def gram(self) -> Matrix:
        return Matrix.diagonal(self.weights)

    def rule(self) -> str:
        V = self.space
        if isinstance(V, Euclidean) and self.is_standard:
            return "the dot product."
        if isinstance(V, MatrixSpace) and V.pattern != "symmetric" and self.is_standard:
            return r"the inner product $\langle X, Y \rangle = \operatorname{tr}(X^{\mathsf T} Y)$."
        if not isinstance(V, MatrixSpace) and self.is_standard:
            return f"the inner product in which {V.standard_basis} is orthonormal."
        first, second = V.variables, second_variables(V)
        value = latex.linear(self.weights, [f"{a} {b}" for a, b in zip(first, second)])
        pair = rf"\left\langle {V.compose(first)},\ {V.compose(second)} \right\rangle"
        return f"the inner product {latex.display(f'{pair} = {value}')}"


@dataclass(frozen=True)
class ByGram(InnerProduct):
    """xᵀGy on ℝⁿ."""

    entries: Matrix

    @cached_property
    def gram(self) -> Matrix:
        return self.entries

    def rule(self) -> str:
        return (
            r"the inner product $\langle \mathbf{x}, \mathbf{y} \rangle = "
            r"\mathbf{x}^{\mathsf T} G \mathbf{y}$, where vectors are written as columns and "
            f"{latex.display(f'G = {latex.matrix(self.entries)}')}"
        )


@dataclass(frozen=True)
class Integral(InnerProduct):
    """∫ₐᵇ pqw on Pₘ(ℝ), for a weight w that is positive inside the interval."""

    a: int
    b: int
    weight: Polynomial

    @cached_property
    def gram(self) -> Matrix:
        return moments(self.a, self.b, self.weight, self.space.dim, self.space.dim)

    def total(self, product: Polynomial) -> Fraction:
        """⟨p, q⟩ from pq, without the Gram matrix."""
        return (product * self.weight).integral(self.a, self.b)

    def write(self, integrand: str) -> str:
        """The weighted integral of a product."""
        weighted = calculus.write_terms([self.weight], [integrand])
        if weighted.startswith("-"):
            # In rising powers, a positive weight does not look negative.
            powers = [latex.power("x", k) for k in range(self.weight.degree + 1)]
            weight = latex.linear(self.weight.coefficients, powers)
            weighted = rf"({weight})\,{integrand}"
        return rf"\int_{{{self.a}}}^{{{self.b}}} {weighted}\,dx"

    def rule(self) -> str:
        return rf"the inner product $\langle p, q \rangle = {self.write('p(x)q(x)')}$."


@dataclass(frozen=True)
class Sampled(InnerProduct):
    """Σ p(xₖ)q(xₖ) on Pₘ(ℝ), over more than m points."""

    points: tuple[int, ...]

    @cached_property
    def gram(self) -> Matrix:
        values = calculus.jet_matrix(tuple([(0, a) for a in self.points]), self.space.dim)
        return values.transpose() @ values

    def total(self, product: Polynomial) -> Fraction:
        """⟨p, q⟩ from pq, without the Gram matrix."""
        return sum(map(product, self.points), Fraction(0))

    def rule(self) -> str:
        value = " + ".join(f"p({a})q({a})" for a in self.points)
        return rf"the inner product $\langle p, q \rangle = {value}$."


def dot_product(space: Space) -> Weighted:
    """The inner product in which the standard basis is orthonormal."""
    return Weighted(space, Vector.over([1] * space.dim))


def draw_weighted(rng: Rng, space: Space, bound: int = 4) -> Weighted:
    """With weights up to the bound, not all equal."""
    while len(set(weights := [rng.integer(1, bound) for _ in range(space.dim)])) < 2:
        pass
    return Weighted(space, Vector.over(weights))


def draw_inner_product(rng: Rng, level: Level, space: Space) -> InnerProduct:
    """An inner product that suits the space and the level, and is never the dot product.

    Integrals and sums over points have large Gram matrices, so they come up to dimension 5 only.
    """
    n = space.dim
    if isinstance(space, PolynomialSpace) and n <= 5:
        if level >= 3 and rng.chance(1, 4):
            return Sampled(space, tuple(range(-(n // 2), n - n // 2)))
        a, b = rng.choice(level.pick([(0, 1)], [(0, 1), (-1, 1)]))
        weights = [[1], [-a, 1], [b, -1]] if level >= 5 else [[1]]
        return Integral(space, a, b, Polynomial.over(rng.choice(weights)))
    if isinstance(space, Euclidean) and level >= 5 and rng.chance():
        P = unimodular(rng, n, rounds=1).matrix
        return ByGram(space, P.transpose() @ draw_weighted(rng, space, 3).gram @ P)
    return draw_weighted(rng, space)


def draw_integral(rng: Rng, level: Level, dim: int) -> Integral:
    """An integral in any dimension, over more intervals and weights than `draw_inner_product`."""
    intervals = [(0, 1), (-1, 1), (0, 1), (-1, 0), (0, 2), (-1, 2), (-2, 1)]
    a, b = rng.choice(intervals[: level.pick(2, 2, 2, 4, 5, 7)])
    weights = [[1], [-a, 1], [b, -1], [1, 0, 1], [-a * b, a + b, -1]]
    weight = rng.choice(weights[: level.pick(1, 1, 1, 1, 3, 3, 5)])
    return Integral(PolynomialSpace(dim), a, b, Polynomial.over(weight))


def draw_inner_product_space(rng: Rng, level: Level, dim: int) -> InnerProduct:
    return draw_inner_product(rng, level, draw_space(rng, level, dim))


@lru_cache(maxsize=1024)
def moments(a: int, b: int, weight: Polynomial, height: int, width: int) -> Matrix:
    """Entry (j, k) is ∫ₐᵇ xʲxᵏw."""
    values = [(Polynomial.monomial(k) * weight).integral(a, b) for k in range(height + width - 1)]
    return Matrix([values[j : j + width] for j in range(height)])
