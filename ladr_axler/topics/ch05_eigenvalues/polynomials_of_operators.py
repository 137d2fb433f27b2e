"""5B: what the minimal polynomial tells of an operator, and which operators have it."""

from dataclasses import dataclass
from typing import Self

from ...answers import MATRIX, POLYNOMIAL_IN_Z, latex
from ...constructions.draws import Level, Rng
from ...constructions.maps import LinearMap, present
from ...constructions.normal_forms import companion
from ...constructions.primary_forms import (
    ONE,
    ByMinimalPolynomial,
    PrimaryForm,
    ProductOfPowers,
    draw_cyclic_form,
    in_operator,
)
from ...constructions.similarity import disguise
from ...exact import Matrix, Polynomial, Vector, characteristic_polynomial, minimal_polynomial
from ..base import Topic, Witness, mistake

Z = Polynomial.monomial(1)


@dataclass(frozen=True)
class InverseAsPolynomial(Topic[Polynomial]):
    """The inverse of T, or of a polynomial in T, as a polynomial in T of least degree."""

    name, section, kind = "inverse_as_polynomial", "5B", POLYNOMIAL_IN_Z
    theorem = (
        "From level 6, half of the tasks ask for the inverse of s(T), and give only the minimal "
        "polynomial of T."
    )

    T: LinearMap | ByMinimalPolynomial
    s: Polynomial

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        if level >= 6 and rng.chance():
            m, s, inverse = _coprime_pair(rng, steps=level - 3)
            return cls(ByMinimalPolynomial(ProductOfPowers.of(m)), s), inverse
        n = level.dimension
        extra = rng.integer(1, (n - 1) // 2) if n > 2 and rng.chance(5, 6) else 0
        while True:
            if extra:
                form = draw_cyclic_form(rng, n - extra, 6, quadratics=1, repeated=rng.chance(1, 3))
            else:
                form = PrimaryForm(((rng.polynomial(n, 9, monic=True), 1),))
            m = form.minimal.value
            if m(0):
                A, _ = disguise(rng, form.padded(rng, extra).matrix)
                return cls(present(rng, level, A), Z), _inverse_of_z(m)

    def question(self) -> str:
        operator = in_operator(self.s, "T")
        base = "T" if self.s == Z else f"({operator})"
        return (
            f"{self.T.define()} The operator ${operator}$ is invertible. Find the polynomial "
            f"$q(z)$ of least degree such that $q(T) = {base}^{{-1}}$."
        )

    def solve(self) -> Polynomial:
        """Solve s·q = 1 among the remainders on division by the minimal polynomial."""
        T = self.T
        C = companion(minimal_polynomial(T.matrix)) if isinstance(T, LinearMap) else T.matrix
        return Polynomial.from_coordinates(self.s(C).solve(Vector.unit(C.order, 0)))

    @mistake
    def from_the_characteristic_polynomial(self) -> Polynomial | None:
        p = characteristic_polynomial(self.T.matrix)
        return _inverse_of_z(p) if self.s == Z and p.degree > 2 else None

    @mistake
    def wrong_sign(self) -> Polynomial:
        return -self.solution


def _inverse_of_z(p: Polynomial) -> Polynomial:
    """Modulo p."""
    return (1 - p / p(0)) // Z


def _coprime_pair(rng: Rng, steps: int) -> tuple[Polynomial, Polynomial, Polynomial]:
    """Monic m and s, and the inverse of s modulo m, from Euclid's algorithm run backwards."""
    m, s, a, b = ONE, 0 * ONE, ONE, 0 * ONE
    for degree in [1] * (steps - 1) + [rng.integer(1, 2)]:
        quotient, c = rng.polynomial(degree, 2, monic=True), rng.nonzero(3)
        # This keeps am + bs = 1.
        m, s, a, b = quotient * m + c * s, m, b / c, a - b * quotient / c
    return m, s, b


@dataclass(frozen=True)
class PrescribedPolynomials(Witness[Matrix]):
    """A matrix with given minimal and characteristic polynomials."""

    name, section, kind = "prescribed_polynomials", "5B", MATRIX

    minimal: ProductOfPowers
    characteristic: ProductOfPowers
    eigenspace: tuple[int, int] | None
    """An eigenvalue, and the dimension that its eigenspace must have."""
    action: tuple[Vector, Vector] | None
    """A vector, and the image that it must have."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(4, 4, 5, 6, 6, 7, 8, 8, 9, 10)
        extra = rng.integer(1, n // 2 - 1)
        quadratics = rng.integer(level >= 3, level.pick(0, 1, 1, 1, 1, 1, 1, 2))
        # While the polynomials are factored, large zeros cost no arithmetic.
        bound = level.pick(99, 99, 30, 30, 12, 9)
        form = draw_cyclic_form(rng, n - extra, bound, quadratics=quadratics).padded(rng, extra)
        A, polynomials = form.matrix, [form.minimal, form.characteristic]
        if level >= 5:
            polynomials = [ProductOfPowers.of(p.value) for p in polynomials]
        eigenspace = action = None
        if level >= 4 and rng.chance():
            q, sizes = max(form.exponents.items(), key=lambda f: (-f[0].degree, sum(f[1])))
            eigenspace = -q.numerators[0], len(sizes)
        if level >= 8:
            A, v = disguise(rng, A)[0], rng.dense_vector(n, 2)
            action = v, A @ v
        return cls(polynomials[0], polynomials[1], eigenspace, action), A

    def question(self) -> str:
        n, conditions = self.characteristic.value.degree, []
        if self.eigenspace:
            λ, dim = self.eigenspace
            shifted = in_operator(Z - λ, "A")
            conditions.append(rf"$\dim \operatorname{{null}}({shifted}) = {dim}$")
        if self.action:
            v, w = map(latex.vector, self.action)
            conditions.append(f"$Av = w$ for the column vectors $v = {v}$ and $w = {w}$")
        further = f"It must also satisfy {', and '.join(conditions)}." if conditions else ""
        return (
            rf"Find a rational ${n} \times {n}$ matrix $A$ whose minimal polynomial is "
            f"{latex.display(self.minimal.write(), end='')} and whose characteristic polynomial "
            rf"$\det(zI - A)$ is {latex.display(self.characteristic.write())} {further}"
        )

    def accepts(self, answer: Matrix) -> bool:
        p = self.characteristic.value
        return (
            answer.order == p.degree
            and (not self.action or answer @ self.action[0] == self.action[1])
            and characteristic_polynomial(answer) == p
            and minimal_polynomial(answer) == self.minimal.value
            and (
                not self.eigenspace
                or answer.minus(self.eigenspace[0]).nullity() == self.eigenspace[1]
            )
        )

    @mistake
    def companion_of_the_characteristic_polynomial(self) -> Matrix:
        return companion(self.characteristic.value)
