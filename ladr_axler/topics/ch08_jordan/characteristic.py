"""8B: the characteristic polynomial."""

from math import prod
from typing import Self

from ...answers import POLYNOMIAL_IN_Z, latex
from ...exact import Matrix, Polynomial
from ...givens.given import Given
from ...givens.maps import LinearMap
from ...givens.polynomials import in_operator
from ...givens.spaces import Field
from ...planting.complex_draws import (
    dimension_over,
    draw_complex_polynomial,
    draw_distinct,
    draw_field,
)
from ...planting.draws import Level, Rng
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...planting.normal_forms import draw_jordan_form, irreducible_quadratic
from ...planting.similarity import disguise
from ...planting.traces import has_rivals
from ...theory.polynomials import ONE, companion
from ...working import maps, powers
from ...working.notation import identity
from ...working.steps import Work
from ...working.terms import combined
from ..base import Topic, mistake


class FromCharacteristicPolynomial(Given, tag="PolynomialInAnOperator"):
    """T = f(S), where only the characteristic polynomial of S is known."""

    split_by = "f", "characteristic"

    f: Polynomial
    characteristic: Polynomial

    @property
    def matrix(self) -> Matrix:
        """For one such S. The eigenvalues of T are the f(λ) for all of them."""
        return self.f(companion(self.characteristic))

    def define(self) -> str:
        field = "real" if self.characteristic.is_real() else "complex"
        return (
            f"Let $S$ be an operator on a {field} vector space of dimension "
            f"{self.characteristic.degree}, with characteristic polynomial "
            f"{latex.display(latex.polynomial(self.characteristic, 'z'))} "
            f"Let $T = {in_operator(self.f, 'S')}$."
        )


class CharacteristicPolynomial(Topic[Polynomial]):
    """The characteristic polynomial of an operator."""

    name, section, kind = "characteristic_polynomial", "8B", POLYNOMIAL_IN_Z
    split_by = ("T",)
    theorem = "From level 6, T may be a polynomial in an operator known only by its invariants."

    T: LinearMap | FromCharacteristicPolynomial

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        n = dimension_over(field := draw_field(rng, level, 6), level.dimension)
        if level >= 6 and rng.chance():
            return cls.plant_by_invariants(rng, level, n, field)
        if field == "R" and (
            N := perhaps_natural(rng, level, n, lambda N: has_rivals(N.eigenvalues))
        ):
            return cls(N.T), Polynomial.from_zeros(N.eigenvalues)
        # Two traces would all but tell four small integer eigenvalues.
        count = rng.integer(n == 4, (n - 1) // 2) if level >= 3 and field == "R" else 0
        factors = [irreducible_quadratic(rng, 5, real_zeros=rng.chance()) for _ in range(count)]
        rest = n - 2 * count
        distinct = rng.integer(min(2 if count else 3, rest), rest)
        form = draw_jordan_form(rng, rest, draw_distinct(rng, distinct, 6, field))
        T, _ = disguise(rng, Matrix.block_diagonal(form.matrix, *map(companion, factors)))
        return cls(present(rng, level, T)), prod(factors, start=form.characteristic.value)

    @classmethod
    def plant_by_invariants(
        cls, rng: Rng, level: Level, n: int, field: Field
    ) -> tuple[Self, Polynomial]:
        f = rng.polynomial(level.pick(2, 2, 2, 2, 2, 2, 2, 2, 3), 2, monic=True)
        of_S, of_T = ONE, ONE
        for _ in range((n + (field == "R")) // 2):
            # On the two zeros of q, whose sum and product are known, f agrees with az + b.
            draw, bound = (Rng.polynomial, 4) if field == "R" else (draw_complex_polynomial, 2)
            q = draw(rng, 2, bound, monic=True)
            total, product = -q.numerators[1], q.numerators[0]
            b, a = (f % q).coordinates(2).numerators
            of_S *= q
            of_T *= Polynomial([a * a * product + a * b * total + b * b, -a * total - 2 * b, 1])
        return cls(FromCharacteristicPolynomial(f, of_S)), of_T

    def question(self) -> str:
        request = self.worded(
            r"Find the characteristic polynomial of $T$, which is the monic polynomial "
            r"$\det(zI - T)$.",
            r"Determine $\det(zI - T)$, the characteristic polynomial of $T$.",
            "Which monic polynomial in $z$ has as its zeros the complex eigenvalues of a matrix of "
            "$T$, each as often as the dimension of its generalized eigenspace?",
        )
        return f"{self.T.define()} {request}"

    def work(self, w: Work) -> Polynomial:
        if isinstance(self.T, LinearMap):
            return powers.characteristic(w, maps.matrix_of(w, self.T))
        f, p = self.T.f, self.T.characteristic
        w.say(
            "The eigenvalues of $T$ depend only on those of $S$. So any matrix $C$ with the given "
            "characteristic polynomial will do for $S$, such as the companion matrix:"
        )
        C = w.let("C", companion(p))
        terms = [identity(p.degree), *[powers.power(w, C, k) for k in range(1, f.degree + 1)]]
        w.say("The matrix of $T$ is then")
        x = combined(f.coefficients[::-1], terms[::-1])
        return powers.characteristic(w, w.let("M", x, x.value))

    @mistake
    def diagonal_entries_as_zeros(self) -> Polynomial:
        return Polynomial.from_zeros(self.T.matrix.main_diagonal())
