"""5B: the minimal polynomial."""

from collections import Counter
from functools import reduce
from itertools import product
from typing import Self

from ...answers import POLYNOMIAL_IN_Z, latex
from ...exact import (
    Matrix,
    Polynomial,
    Vector,
    characteristic_polynomial,
    independent,
    minimal_polynomial,
)
from ...givens.given import Given
from ...givens.maps import LinearMap, Sandwich
from ...givens.polynomials import ByMinimalPolynomial, ProductOfPowers, in_operator
from ...givens.spaces import PolynomialSpace
from ...planting.complex_draws import dimension_over, draw_field
from ...planting.draws import Level, Rng
from ...planting.maps import present
from ...planting.natural import NaturalOperator, perhaps_natural
from ...planting.normal_forms import PrimaryForm, draw_cyclic_form, draw_quadratics
from ...planting.shallow import disguise_factors
from ...planting.spaces import large_matrix_space
from ...theory.polynomials import ONE, Power, companion, linear_factor
from ...working import factors, maps, spectra
from ...working.steps import Work
from ...working.terms import Name, Value, call
from ..base import Topic, mistake


class FromMinimalPolynomial(Given, tag="PolynomialInOperator"):
    """The operator q(S)."""

    split_by = "S", "q"

    S: ByMinimalPolynomial
    q: Polynomial

    def define(self) -> str:
        return f"{self.S.define('S')} Let $T = {in_operator(self.q, 'S')}$."


class MinimalPolynomial(Topic[Polynomial]):
    """The minimal polynomial of an operator."""

    name, section, kind = "minimal_polynomial", "5B", POLYNOMIAL_IN_Z
    split_by = ("T",)
    theorem = (
        "From level 6, half of the operators are q(S), where only the minimal polynomial of S is "
        "known, or X ↦ AX + XB on a space of matrices whose dimension reaches 36."
    )

    T: LinearMap | FromMinimalPolynomial

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        if level >= 6 and rng.chance():
            T, p = (_polynomial_in_operator if rng.chance() else _sum_of_sides)(rng, level)
            return cls(T), p
        field = draw_field(rng, level, 6)
        n = dimension_over(field, level.pick(3, 3, 5, 5, 6, 6, 7, 8, 9, 10))

        def wanted(N: NaturalOperator) -> bool:
            return N.degree < n and (n == 3 or (not N.diagonalizable and N.shallow(rng)))

        V = PolynomialSpace(n) if n > 3 else None
        # In dimension 5, one row or column tells the answer for most natural operators.
        natural = field == "R" and (n != 5 or rng.chance(2, 3))
        if natural and (N := perhaps_natural(rng, level, n, wanted, V, repeats=1 + (n > 3))):
            return cls(N.T), N.form.minimal.value
        # Now and then the characteristic polynomial is right, or the one with no repeated factor.
        repeated = rng.chance(*level.pick((1, 2), (1, 2), (5, 6)))
        extra = rng.integer(1, max(1, min(n // 2, n - 3 - repeated))) if rng.chance(5, 6) else 0
        quadratics = rng.integer(0, level.pick(0, 0, 1, 1, 1, 1, 1, 2))
        bound = level.pick(5, 9, 6)
        form = draw_cyclic_form(
            rng, n - extra, bound, quadratics=quadratics, repeated=repeated, field=field
        )
        A = disguise_factors(rng, form.padded(rng, extra))
        return cls(present(rng, level, A)), form.minimal.value

    def question(self) -> str:
        request = self.worded(
            "Find the minimal polynomial of $T$, the monic polynomial $m(z)$ of least degree with "
            "$m(T) = 0$.",
            "Among the monic polynomials $m(z)$ with $m(T) = 0$, which has the smallest degree?",
            "The polynomials $p(z)$ with $p(T) = 0$ are the multiples of one monic polynomial, the "
            "minimal polynomial of $T$. Determine it.",
        )
        return f"{self.T.define()} {request}"

    def work(self, w: Work) -> Polynomial:
        match self.T:
            case FromMinimalPolynomial(S, q):
                return _of_polynomial_in_operator(w, S.polynomial, q)
            case Sandwich(terms=((Matrix() as A, None), (None, Matrix() as B))):
                return _of_sum_of_sides(w, w.name("A", A), w.name("B", B))
            case T:
                return spectra.minimal(w, maps.matrix_of(w, T))

    def solve(self) -> Polynomial:
        """Where T has no matrix to hand, it multiplies in an algebra; follow the powers from 1."""
        match self.T:
            case FromMinimalPolynomial(S, q):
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


def _of_polynomial_in_operator(w: Work, m: ProductOfPowers, q: Polynomial) -> Polynomial:
    w.say(
        "A polynomial $p$ is $0$ at $T$ exactly when the minimal polynomial of $S$ divides "
        f"$p({latex.polynomial(q, 'z')})$. Treat its coprime factors one at a time."
    )
    expanded, found = len(m.powers) == 1, []
    for g, k in factors.irreducible_factors(w, m.value).items() if expanded else m.powers:
        w.say("\nFind the remainders of the powers of the inner polynomial, on division by")
        modulus = w.compute(Value(g) ** k)
        remainders = [ONE, factors.remainder(w, Value(q), modulus, brief=True)]
        while independent(vectors := [r.coordinates(modulus.degree) for r in remainders]):
            x = Value(remainders[1]) * remainders[-1]
            remainders.append(factors.remainder(w, x, modulus, brief=True))
        w.say("Take the coefficients of $1$ and of each remainder.")
        found.append(spectra.dependence(w, vectors, "that works for this factor"))
    w.say("\nThe minimal polynomial of $T$ is the least common multiple of these:")
    shown = ", ".join(f"#{k + 1}" for k in range(len(found)))
    lcm: Polynomial = w.compute(call(rf"\operatorname{{lcm}}\left({shown}\right)", _lcm, *found))
    return lcm


def _lcm(*polynomials: Polynomial) -> Polynomial:
    return reduce(lambda p, q: p * q // p.gcd(q), polynomials)


def _of_sum_of_sides(w: Work, A: Name, B: Name) -> Polynomial:
    sides = []
    for M in A, B:
        w.say(f"\nFind the minimal polynomial of ${M.text}$.")
        sides.append(factors.irreducible_factors(w, spectra.minimal(w, M)))
    w.say(
        "Multiplying by $A$ on the left commutes with that by $B$ on the right. By the binomial "
        r"theorem, factors $(z - \lambda)^j$ and $(z - \mu)^k$ of the two give $T$ the factor "
        r"$(z - \lambda - \mu)^{j + k - 1}$. For each sum, keep the highest power:"
    )
    sums = Counter[Polynomial]()
    for (p, j), (q, k) in product(sides[0].items(), sides[1].items()):
        sums |= Counter({p + q.coefficient(0): j + k - 1})
    x = factors.powers_of(sums)
    found: Polynomial = w.compute(x, x.value)
    return found


def _polynomial_in_operator(rng: Rng, level: Level) -> tuple[FromMinimalPolynomial, Polynomial]:
    """q = (z − c)²h + b lowers the exponent at the zero c of S, and gives two factors one image."""
    c, *zeros = rng.distinct(4, 4)
    critical, (first, *lines) = linear_factor(c), map(linear_factor, zeros)
    *planes, last = draw_quadratics(rng, 3 if level == 10 else 2, 3)
    if level == 6:
        h, merging = ONE, [first, linear_factor(2 * c - zeros[0])]
    else:
        h = first if level <= 8 else last
        merging = [h]
    exponents = dict.fromkeys([*merging, *planes, *lines[: 2 if 6 < level < 10 else 1]], 1)
    exponents[critical] = 2
    while room := level + 3 - sum([g.degree * k for g, k in exponents.items()]):
        exponents[rng.choice([critical, *[g for g in exponents if g.degree <= room]])] += 1
    q = critical**2 * h + rng.integer(-9, 9)
    m = ProductOfPowers(tuple(rng.shuffled(list(exponents.items()))))
    images = PrimaryForm(tuple([_image(g, k, q) for g, k in m.powers]))
    S = ByMinimalPolynomial(m if level <= 7 else ProductOfPowers.of(m.value))
    return FromMinimalPolynomial(S, q), images.minimal.value


def _image(g: Polynomial, k: int, q: Polynomial) -> Power:
    """The minimal polynomial of q(S), where that of S is gᵏ, for g irreducible of degree ≤ 2."""
    r = q % g
    β, α = r.coefficient(0), r.coefficient(1)
    # At a zero λ of g, q takes the value αλ + β, whose minimal polynomial is f.
    f = g(Polynomial([-β, 1]) / α).monic() if α else Polynomial([-β, 1])
    composite, order = f(q), 1
    while not composite % g ** (order + 1):
        order += 1
    return f, -(-k // order)


def _sum_of_sides(rng: Rng, level: Level) -> tuple[Sandwich, Polynomial]:
    """Jordan blocks (λ, j) of A and (μ, k) of B give X ↦ AX + XB the factor (z − λ − μ)ʲ⁺ᵏ⁻¹."""
    V = large_matrix_space(level)
    left, right = (
        draw_cyclic_form(rng, degree, 4).padded(rng, n - degree)
        for n, degree in zip((V.height, V.width), (3 + (level >= 9), 3))
    )
    A, B = disguise_factors(rng, left), disguise_factors(rng, right).transpose()
    sums = [(p + q.coefficient(0), j + k - 1) for p, j in left.blocks for q, k in right.blocks]
    return Sandwich(V, V, ((A, None), (None, B))), PrimaryForm(tuple(sums)).minimal.value
