"""5B: what the minimal polynomial tells of an operator, and which operators have it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from typing import Self

from ...answers import MATRIX, POLYNOMIAL_IN_Z, latex
from ...exact import (
    Matrix,
    Polynomial,
    characteristic_polynomial,
    minimal_polynomial,
)
from ...givens.maps import LinearMap
from ...givens.polynomials import ByMinimalPolynomial, ProductOfPowers, in_operator
from ...planting.coprime import euclid_backwards
from ...planting.draws import Level, Rng
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...planting.normal_forms import PrimaryForm, draw_cyclic_form
from ...planting.shallow import disguise_factors
from ...theory.conditions import Conditions, of_shape
from ...theory.polynomials import companion, inverse_modulo, linear_factor
from ...working import calculus, factors, maps, spectra
from ...working.steps import Work
from ...working.terms import Term, Value, total
from ..base import Topic, Witness, mistake

Z = Polynomial.monomial(1)


class InverseAsPolynomial(Topic[Polynomial]):
    """The inverse of T, or of a polynomial in T, as a polynomial in T of least degree."""

    name, section, kind = "inverse_as_polynomial", "5B", POLYNOMIAL_IN_Z
    split_by = "T", "s"
    theorem = (
        "From level 6, half of the tasks ask for the inverse of s(T), and give only the minimal "
        "polynomial of T."
    )

    T: LinearMap | ByMinimalPolynomial
    s: Polynomial

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        if level >= 6 and rng.chance():
            degrees = [1] * (level - 2) + [rng.integer(1, 2)]
            steps = [(rng.polynomial(d, 2, monic=True), rng.nonzero(3)) for d in degrees]
            m, s, _, inverse = euclid_backwards(steps)
            return cls(ByMinimalPolynomial(ProductOfPowers.of(m)), s), inverse
        n = level.dimension
        if N := perhaps_natural(
            rng,
            level,
            n,
            lambda N: 0 not in N.spectrum and N.degree < n and (n < 4 or N.shallow(rng)),
            repeats=1,
        ):
            return cls(N.T, Z), _inverse_of_z(N.form.minimal.value)
        extra = rng.integer(1, (n - 1) // 2) if n > 2 and rng.chance(5, 6) else 0
        while True:
            if extra:
                repeated = n - extra != 3 and rng.chance(1, 3)
                form = draw_cyclic_form(rng, n - extra, 6, quadratics=int(n > 4), repeated=repeated)
            else:
                form = PrimaryForm(((rng.polynomial(n, level.pick(6, 9), monic=True), 1),))
            m = form.minimal.value
            if m.numerators[0]:
                A = disguise_factors(rng, form.padded(rng, extra))
                return cls(present(rng, level, A), Z), _inverse_of_z(m)

    def question(self) -> str:
        operator = in_operator(self.s, "T")
        base = "T" if self.s == Z else f"({operator})"
        request = self.worded(
            f"Find the polynomial $q(z)$ of least degree such that $q(T) = {base}^{{-1}}$.",
            "Its inverse is $q(T)$ for some polynomial $q(z)$. Which such $q$ has least degree?",
            f"Determine the polynomial $q(z)$ of smallest degree for which ${base}\\,q(T) = I$.",
        )
        return f"{self.T.define()} The operator ${operator}$ is invertible. {request}"

    def work(self, w: Work) -> Polynomial:
        if isinstance(self.T, LinearMap):
            found = spectra.minimal(w, maps.matrix_of(w, self.T))
        else:
            found = self.T.polynomial.value
        w.say("Call the minimal polynomial $m$:")
        m = w.let("m", found)
        if self.s == Z:
            w.say("Move its constant term to one side, take out $z$, and divide by that term:")
            constant = found.coefficient(0)
            q: Polynomial = w.compute(Value((found - constant) // Z) / -constant)
            w.equate(Value(Z) * q, Value(1) - m / constant)
        else:
            w.say("Look for a combination of $m$ and the following $s$ that is $1$:")
            _, q = calculus.bezout(w, m, w.let("s", self.s))
        w.say(
            f"As $m(T)$ is $0$, the multiplier of ${'z' if self.s == Z else 's'}$ gives the "
            "inverse. Any other polynomial that does differs from it by a multiple of $m$, and so "
            "has higher degree."
        )
        return q

    def solve(self) -> Polynomial:
        return inverse_modulo(self.s, minimal_polynomial(self.T.matrix))

    @mistake
    def from_the_characteristic_polynomial(self) -> Polynomial | None:
        p = characteristic_polynomial(self.T.matrix)
        return _inverse_of_z(p) if self.s == Z and p.degree > 2 else None

    @mistake
    def wrong_sign(self) -> Polynomial:
        return -self.solution


def _inverse_of_z(p: Polynomial) -> Polynomial:
    """Modulo p."""
    return Polynomial.over(p.numerators[1:], -p.numerators[0])


class PrescribedPolynomials(Witness[Matrix]):
    """A matrix with given minimal and characteristic polynomials, and perhaps a nullity."""

    name, section, kind = "prescribed_polynomials", "5B", MATRIX
    split_by = "minimal", "characteristic", "nullity"

    minimal: ProductOfPowers
    characteristic: ProductOfPowers
    nullity: tuple[Polynomial, int] | None
    """A polynomial s, and the dimension that the null space of s(A) must have."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n, nullity = level.pick(4, 4, 7, 7, 8, 9, 10, 10, 11, 12), None
        # While the polynomials are factored, large zeros cost no arithmetic.
        bound = level.pick(12, 99, 99, 99, 30, 9)
        if level <= 2:
            form = draw_cyclic_form(rng, n - 1, bound, repeated=rng.chance(3, 4)).padded(rng, 1)
        elif level >= 4 and rng.chance(level.between(3, 10), 10):
            form, nullity = _draw_with_nullity(rng, level, n, bound)
        else:
            # A factor whose exponent more than doubles needs three blocks.
            sizes = rng.choice([(1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (2, 2, 2)][: n - 4])
            # With no other factor to spare, a scalar block would complete the companion of m.
            form = _draw_around(rng, sizes, n, bound, extra=1)
        m, p = form.minimal, form.characteristic
        if level >= 6:
            m, p = ProductOfPowers.of(m.value), ProductOfPowers.of(p.value)
        return cls(m, p, nullity), form.matrix

    def question(self) -> str:
        n, further = self.characteristic.value.degree, ""
        if self.nullity:
            s, dim = self.nullity
            condition = rf"\dim \operatorname{{null}}({in_operator(s, 'A')}) = {dim}"
            further = f"The matrix must also satisfy {latex.display(condition)}"
        m, p = self.minimal.write(), self.characteristic.write()
        A = rf"a rational ${n} \times {n}$ matrix $A$"
        request = self.worded(
            f"Find {A} whose minimal polynomial is {latex.display(m, end='')} and whose "
            rf"characteristic polynomial $\det(zI - A)$ is {latex.display(p)}",
            f"Let {latex.display(f'm(z) = {m}', f'p(z) = {p}')} Construct {A} with minimal "
            r"polynomial $m$ and with $\det(zI - A) = p(z)$.",
            rf"Give an example of {A} with characteristic polynomial {latex.display(p, end=',')} "
            f"such that the monic polynomial of least degree that is $0$ at $A$ is "
            f"{latex.display(m)}",
        )
        return f"{request} {further}"

    def work(self, w: Work) -> Matrix:
        m, p = self.minimal, self.characteristic
        longest, whole = dict(m.powers), dict(p.powers)
        if len(longest) == 1:
            w.say("Factor the minimal polynomial.")
            longest = dict(factors.irreducible_factors(w, m.value))
            w.say("The characteristic polynomial has the same factors.")
            whole = factors.exponents(w, p.value, longest)
        w.say(
            "Build a block-diagonal matrix. A Jordan block, or a companion matrix, has a power of "
            "one irreducible factor as both its minimal and its characteristic polynomial. The "
            "exponents of a factor's blocks must add up to its exponent in the characteristic "
            "polynomial, and the largest must be its exponent in the minimal polynomial."
        )
        choices: Iterator[tuple[tuple[int, ...], ...]] = product(
            *[_partitions(whole[q], k) for q, k in longest.items()]
        )
        if self.nullity:
            s, dim = self.nullity
            w.say("Now take the polynomial in the condition on the null space.")
            reach = factors.exponents(w, s, [q for q in longest if not s % q])
            w.say(
                "To the nullity, each block adds the degree of its factor times the smaller of its "
                "own exponent and that factor's exponent here."
            )
            choices = (c for c in choices if _shares(dict(zip(longest, c)), reach).value == dim)
        sizes = dict(zip(longest, next(choices)))
        for q, exponents in sizes.items():
            noun = "exponents" if exponents[1:] else "exponent"
            listed = latex.inline(map(str, exponents))
            w.say(f"For ${latex.polynomial(q, 'z')}$, take the {noun} {listed}.")
        if self.nullity:
            w.say("Then the nullity is as required:")
            w.equate(_shares(sizes, reach), dim)
        return Matrix.block_diagonal(*[_block(w, q, k) for q in sizes for k in sizes[q]])

    def conditions(self, A: Matrix) -> Conditions:
        p = self.characteristic.value
        yield of_shape("A", A, p.degree, p.degree)
        yield "A has the given characteristic polynomial", characteristic_polynomial(A) == p
        yield "A has the given minimal polynomial", minimal_polynomial(A) == self.minimal.value
        if self.nullity:
            s, dim = self.nullity
            yield "the null space has the given dimension", s(A).nullity() == dim

    @mistake
    def companion_of_the_characteristic_polynomial(self) -> Matrix:
        return companion(self.characteristic.value)

    @mistake
    def companions_of_the_minimal_polynomial_and_the_quotient(self) -> Matrix | None:
        m = self.minimal.value
        quotient = self.characteristic.value // m
        # A linear quotient is sure to divide m.
        return (
            Matrix.block_diagonal(companion(m), companion(quotient))
            if quotient.degree > 1
            else None
        )

    @mistake
    def largest_blocks_whatever_the_nullity(self) -> Matrix | None:
        rest, blocks = self.characteristic.value, []
        while rest.degree:
            factor = rest.gcd(self.minimal.value)
            blocks.append(companion(factor))
            rest //= factor
        return Matrix.block_diagonal(*blocks) if self.nullity else None


def _partitions(total: int, largest: int) -> list[tuple[int, ...]]:
    """Those with the fewest parts come first."""
    return [
        (largest, *sizes)
        for count in range(total - largest + 1)
        for sizes in combinations_with_replacement(range(largest, 0, -1), count)
        if sum(sizes) == total - largest
    ]


def _shares(sizes: dict[Polynomial, tuple[int, ...]], reach: dict[Polynomial, int]) -> Term:
    """Block by block, the nullity of a product of powers of the factors."""
    return total(q.degree * min(k, j) for q, j in reach.items() for k in sizes[q])


def _block(w: Work, q: Polynomial, k: int) -> Matrix:
    if q.degree == 1:
        shift = companion(Z**k).transpose()
        return shift.minus(q.coefficient(0))
    w.say("One block is the companion matrix of")
    return companion(w.compute(Value(q) ** k))


def _draw_around(
    rng: Rng, sizes: tuple[int, ...], n: int, bound: int, extra: int = 0
) -> PrimaryForm:
    """Jordan blocks of these sizes for one eigenvalue, after the blocks of the other factors."""
    room = n - sum(sizes) - extra
    repeated = room > 1 and (sizes[0] == 1 or rng.chance(1, 3))
    rest = draw_cyclic_form(
        rng, room, bound, quadratics=rng.integer(room > 2, 2), repeated=repeated
    ).padded(rng, extra)
    while (q := linear_factor(rng.nonzero(bound))) in rest.exponents:
        pass
    return PrimaryForm((*rest.blocks, *[(q, k) for k in sizes]))


def _draw_with_nullity(
    rng: Rng, level: Level, n: int, bound: int
) -> tuple[PrimaryForm, tuple[Polynomial, int]]:
    """The nullity of (A − λI)ʲ, from level 8 multiplied by another factor that hides λ."""
    total = rng.integer(6, level.pick(6, 6, 6, 6, 6, 7, 7, 8, 9))
    j = rng.integer(1, 2) if total > 7 else 1
    choices = _unusual_partitions(total, j)
    if rng.chance(3, 4):
        choices = [sizes for sizes in choices if total > 2 * sizes[0]] or choices
    sizes = rng.choice(choices)
    form = _draw_around(rng, sizes, n, bound)
    s, dim = form.blocks[-1][0] ** j, _nullity(sizes, j)
    if level >= 8:
        other, _ = rng.choice(form.blocks[: -len(sizes)])
        s, dim = s * other, dim + other.degree
    return form, (s, dim)


def _nullity(sizes: Iterable[int], j: int) -> int:
    """Of Nʲ, for a nilpotent N with Jordan blocks of these sizes."""
    return sum([min(size, j) for size in sizes])


@cache
def _unusual_partitions(total: int, j: int) -> list[tuple[int, ...]]:
    """Block sizes that give Nʲ neither the least nor the greatest nullity that the first allows."""
    found = []
    for k in range(2, total):
        partitions = _partitions(total, k)
        nullities = [_nullity(sizes, j) for sizes in partitions]
        found += [p for p, d in zip(partitions, nullities) if min(nullities) < d < max(nullities)]
    return found
