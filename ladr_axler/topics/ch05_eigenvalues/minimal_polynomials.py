"""5B: the minimal polynomial."""

from dataclasses import dataclass
from typing import Self

from ...answers import POLYNOMIAL_IN_Z
from ...constructions.draws import Level, Rng
from ...constructions.eigenvectors import large_matrix_space
from ...constructions.given import Given
from ...constructions.maps import LinearMap, Sandwich, present
from ...constructions.normal_forms import companion
from ...constructions.primary_forms import (
    ByMinimalPolynomial,
    PrimaryForm,
    ProductOfPowers,
    draw_cyclic_form,
    in_operator,
    linear_factor,
)
from ...constructions.similarity import disguise
from ...exact import Matrix, Polynomial, Vector, characteristic_polynomial, minimal_polynomial
from ..base import Topic, mistake


@dataclass(frozen=True)
class PolynomialInOperator(Given):
    """The operator q(S)."""

    S: ByMinimalPolynomial
    q: Polynomial

    def define(self) -> str:
        return f"{self.S.define('S')} Let $T = {in_operator(self.q, 'S')}$."


@dataclass(frozen=True)
class MinimalPolynomial(Topic[Polynomial]):
    """The minimal polynomial of an operator."""

    name, section, kind = "minimal_polynomial", "5B", POLYNOMIAL_IN_Z
    theorem = (
        "From level 6, half of the operators are q(S), where only the minimal polynomial of S is "
        "known, or X ↦ AX + XB on a space of matrices whose dimension reaches 36."
    )

    T: LinearMap | PolynomialInOperator

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        if level >= 6 and rng.chance():
            T, p = (_polynomial_in_operator if rng.chance() else _sum_of_sides)(rng, level)
            return cls(T), p
        n = max(level.dimension, 3)
        # Now and then the characteristic polynomial is right, or the one with no repeated factor.
        repeated = rng.chance(*level.pick((1, 2), (1, 2), (5, 6)))
        extra = rng.integer(1, (n - repeated) // 2) if rng.chance(5, 6) else 0
        quadratics = rng.integer(0, level.pick(0, 0, 1, 1, 1, 1, 1, 2))
        bound = level.pick(9, 9, 8, 8, 6)
        form = draw_cyclic_form(rng, n - extra, bound, quadratics=quadratics, repeated=repeated)
        A, _ = disguise(rng, form.padded(rng, extra).matrix)
        return cls(present(rng, level, A)), form.minimal.value

    def question(self) -> str:
        return (
            f"{self.T.define()} Find the minimal polynomial of $T$, the monic polynomial $m(z)$ "
            "of least degree with $m(T) = 0$."
        )

    def solve(self) -> Polynomial:
        """Where T has no matrix to hand, it multiplies in an algebra; follow the powers from 1."""
        match self.T:
            case PolynomialInOperator(S, q):
                A = q(S.matrix)
            case Sandwich(terms=((Matrix() as left, None), (None, Matrix() as right))):
                L, R = companion(minimal_polynomial(left)), companion(minimal_polynomial(right))
                A = L.kronecker(Matrix.identity(R.order)) + Matrix.identity(L.order).kronecker(R)
            case T:
                return minimal_polynomial(T.matrix)
        return minimal_polynomial(A, Vector.unit(A.order, 0))

    @mistake
    def characteristic_polynomial(self) -> Polynomial:
        T = self.T
        return characteristic_polynomial(T.matrix if isinstance(T, LinearMap) else T.q(T.S.matrix))

    @mistake
    def each_factor_once(self) -> Polynomial | None:
        # In dimension 3, this and the last cannot both be rare unless the trace tells the answer.
        if isinstance(self.T, LinearMap) and self.T.domain.dim == 3:
            return None
        return self.solution // self.solution.gcd(self.solution.derivative())


def _polynomial_in_operator(rng: Rng, level: Level) -> tuple[PolynomialInOperator, Polynomial]:
    """For q = (z − c)² + b, the zeros c ± t of S merge, and the exponent at c is halved."""
    c, b = rng.nonzero(3), rng.integer(-9, 9)
    t, s, u = rng.sample(range(1, 6), 3)
    largest = level.between(1, 4)
    offsets = [t, -t, *[rng.choice([s, -s]), -u, u][: level.between(-3, 3)]]
    powers = [(linear_factor(c + x), rng.integer(1, largest)) for x in offsets]
    images = [(linear_factor(x * x + b), k) for x, (_, k) in zip(offsets, powers)]
    if rng.chance(3, 4):
        k = rng.integer(2, largest + 1)
        powers.append((linear_factor(c), k))
        images.append((linear_factor(b), (k + 1) // 2))
    square = linear_factor(c) ** 2
    if rng.chance(2, 3):
        d, k = rng.choice([-3, -2, 1, 2, 3, 4, 5]), rng.integer(1, 2)
        powers.append((square + d, k))
        images.append((linear_factor(b - d), k))
    S = ByMinimalPolynomial(ProductOfPowers(tuple(rng.shuffled(powers))))
    return PolynomialInOperator(S, square + b), PrimaryForm(tuple(images)).minimal.value


def _sum_of_sides(rng: Rng, level: Level) -> tuple[Sandwich, Polynomial]:
    """Jordan blocks (λ, j) of A and (μ, k) of B give X ↦ AX + XB the factor (z − λ − μ)ʲ⁺ᵏ⁻¹."""
    V = large_matrix_space(level)
    left, right = (
        draw_cyclic_form(rng, degree, 4).padded(rng, n - degree)
        for n, degree in zip((V.height, V.width), (3 + (level >= 9), 3))
    )
    (A, _), (B, _) = disguise(rng, left.matrix), disguise(rng, right.matrix)
    sums = [(p + q.coefficient(0), j + k - 1) for p, j in left.blocks for q, k in right.blocks]
    return Sandwich(V, V, ((A, None), (None, B))), PrimaryForm(tuple(sums)).minimal.value
