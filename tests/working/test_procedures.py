"""The shared procedures find by hand what the kernels find, and every step of theirs holds."""

import pytest

from ladr_axler.exact import I, Polynomial, characteristic_polynomial, independent
from ladr_axler.planting.draws import LEVELS, Level, Rng
from ladr_axler.planting.inner_products import draw_inner_product
from ladr_axler.planting.normal_forms import draw_jordan_form
from ladr_axler.planting.similarity import disguise
from ladr_axler.planting.spaces import draw_space
from ladr_axler.working import calculus, chains, polynomials, powers, rows
from ladr_axler.working.gram import gram_of
from ladr_axler.working.steps import Work
from ladr_axler.working.terms import Name

SIZES = range(2, 9)


@pytest.mark.parametrize("n", SIZES)
def test_division_and_euclid(n):
    rng = Rng(f"euclid {n}")
    d = rng.polynomial(n // 3, 4)
    p, q = rng.polynomial(n, 5) * d, rng.polynomial(n - 1, 5) * d
    assert calculus.divide(Work(), p, q) == divmod(p, q)
    for f, g in (p, q), (q, p), (p, d), (p * q, q):
        a, b = calculus.bezout(Work(), Name("p", f), Name("q", g))
        assert a * f + b * g == calculus.gcd(Work(), f, g) == f.gcd(g)


@pytest.mark.parametrize("n", SIZES)
def test_values_derivatives_and_integrals(n):
    p, w = Name("p", Rng(f"calculus {n}").polynomial(n, 9)), Work()
    assert calculus.value(w, calculus.derivative(w, p, 2), -3) == p.value.derivative(2)(-3)
    assert calculus.integral(w, p, -1, 2) == p.value.integral(-1, 2)


@pytest.mark.parametrize("n", SIZES)
def test_zeros_are_found_and_an_irreducible_factor_is_left(n):
    rng = Rng(f"zeros {n}")
    p = Polynomial.from_zeros(a / rng.integer(1, 3) for a in rng.vector(n, 7)) * -2
    nonreal, cubic = p * Polynomial.from_zeros([1 + 2 * I, 1 - 2 * I]), Polynomial([-2, 0, 0, 1])
    assert polynomials.zeros(Work(), nonreal) == nonreal.zeros()
    assert polynomials.factor(Work(), nonreal, real=True) == (p.zeros(), Polynomial([5, -2, 1]))
    assert polynomials.factor(Work(), p * cubic) == (p.zeros(), cubic)


@pytest.mark.parametrize("n", SIZES)
def test_characteristic_polynomial_and_systems(n):
    rng = Rng(f"powers {n}")
    A, v = rng.matrix(n, n, 5), rng.vector(n, 5)
    assert powers.characteristic(Work(), Name("A", A)) == characteristic_polynomial(A)
    assert A @ rows.unknowns(Work(), A, A @ v) == A @ v


@pytest.mark.parametrize("n", SIZES)
def test_jordan_chains_are_a_basis_of_the_generalized_eigenspace(n):
    rng = Rng(f"chains {n}")
    A, _ = disguise(rng, draw_jordan_form(rng, n, [2, -1]).matrix)
    multiplicity = (A.minus(2) ** n).nullity()
    found = chains.jordan_chains(Work(), Name("M", A), 2, multiplicity, "N")
    basis = [v for chain in found for v in chain]
    assert len(basis) == multiplicity and independent(basis)
    for chain in found:
        assert [A.minus(2) @ v for v in chain] == [0 * chain[0], *chain[:-1]]


@pytest.mark.parametrize("level", list(map(Level, LEVELS)))
def test_each_way_of_giving_an_inner_product_derives_its_gram_matrix(level):
    rng = Rng(f"gram {level}")
    for _ in range(5):
        inner = draw_inner_product(rng, level, draw_space(rng, level, level.dimension))
        assert gram_of(w := Work(), inner).value == inner.gram and "pmatrix" in w.write()
