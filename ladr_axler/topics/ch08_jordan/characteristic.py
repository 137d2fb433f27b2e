"""8B: the characteristic polynomial."""

from dataclasses import dataclass
from math import prod
from typing import Self

from ...answers import POLYNOMIAL_IN_Z, latex
from ...constructions.draws import Level, Rng
from ...constructions.given import Given
from ...constructions.maps import LinearMap, present
from ...constructions.normal_forms import companion, draw_jordan_form, irreducible_quadratic
from ...constructions.similarity import disguise
from ...exact import Matrix, Polynomial, characteristic_polynomial
from ..base import Topic, mistake

ONE = Polynomial([1])


@dataclass(frozen=True)
class PolynomialInAnOperator(Given):
    """T = f(S), where only the characteristic polynomial of S is known."""

    f: Polynomial
    characteristic: Polynomial

    @property
    def matrix(self) -> Matrix:
        """For one such S. The eigenvalues of T are the f(λ) for all of them."""
        return self.f(companion(self.characteristic))

    def define(self) -> str:
        powers = [latex.power("S", k) or "I" for k in range(self.f.degree, -1, -1)]
        return (
            f"Let $S$ be an operator on a real vector space of dimension "
            f"{self.characteristic.degree}, with characteristic polynomial "
            f"{latex.display(latex.polynomial(self.characteristic, 'z'))} "
            f"Let $T = {latex.linear(self.f.coefficients[::-1], powers)}$."
        )


@dataclass(frozen=True)
class CharacteristicPolynomial(Topic[Polynomial]):
    """The characteristic polynomial of an operator."""

    name, section, kind = "characteristic_polynomial", "8B", POLYNOMIAL_IN_Z
    theorem = "From level 6, T may be a polynomial in an operator known only by its invariants."

    T: LinearMap | PolynomialInAnOperator

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        n = level.dimension
        if level >= 6 and rng.chance():
            return cls.plant_by_invariants(rng, level)
        count = rng.integer(0, (n - 1) // 2) if level >= 3 else 0
        factors = [irreducible_quadratic(rng, 5, real_zeros=rng.chance()) for _ in range(count)]
        rest = n - 2 * count
        form = draw_jordan_form(rng, rest, rng.distinct(rng.integer(min(2, rest), rest), 6))
        T, _ = disguise(rng, Matrix.block_diagonal(form.matrix, *map(companion, factors)))
        return cls(present(rng, level, T)), prod(factors, start=form.characteristic_polynomial)

    @classmethod
    def plant_by_invariants(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        f = rng.polynomial(level.pick(2, 2, 2, 2, 2, 2, 2, 2, 3), 2, monic=True)
        of_S, of_T = ONE, ONE
        for _ in range((level.dimension + 1) // 2):
            # On the two zeros of q, whose sum and product are known, f agrees with az + b.
            q = rng.polynomial(2, 4, monic=True)
            total, product = -q.coefficient(1), q.coefficient(0)
            b, a = (f % q).coordinates(2)
            of_S *= q
            of_T *= Polynomial([a * a * product + a * b * total + b * b, -a * total - 2 * b, 1])
        return cls(PolynomialInAnOperator(f, of_S)), of_T

    def question(self) -> str:
        return (
            f"{self.T.define()} Find the characteristic polynomial of $T$, "
            r"which is the monic polynomial $\det(zI - T)$."
        )

    def solve(self) -> Polynomial:
        return characteristic_polynomial(self.T.matrix)

    @mistake
    def diagonal_entries_as_zeros(self) -> Polynomial:
        return Polynomial.from_zeros(self.T.matrix.main_diagonal())
