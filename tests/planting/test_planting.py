"""Planted structure survives disguise and presentation."""

from collections import Counter
from math import gcd

import pytest
import sympy
from sympy.polys.matrices import DomainMatrix

from ladr_axler.exact import Matrix, minimal_polynomial
from ladr_axler.givens.inner_products import Integral
from ladr_axler.planting.draws import LEVELS, Level, Rng
from ladr_axler.planting.inner_products import draw_inner_product
from ladr_axler.planting.lattices import unimodular
from ladr_axler.planting.maps import present
from ladr_axler.planting.normal_forms import draw_jordan_form, jordan
from ladr_axler.planting.similarity import disguise
from ladr_axler.planting.spaces import draw_space
from tests.oracle import sym, x

levels = pytest.mark.parametrize("level", list(map(Level, LEVELS)))


def test_draws_are_even_and_within_bounds():
    rng = Rng("even")
    counts = Counter(rng.nonzero(3) for _ in range(6000))
    assert set(counts) == {-3, -2, -1, 1, 2, 3} and min(counts.values()) > 900
    assert set(rng.integers(500, 2)) == {-2, -1, 0, 1, 2}


@levels
def test_a_disguise_is_a_similarity_with_no_triangular_corner(level):
    rng, n = Rng(f"disguise {level}"), level.dimension
    for form in draw_jordan_form(rng, n, rng.distinct(2, 5)), jordan(0, [2] + [1] * (n - 2)):
        T, basis = disguise(rng, form.matrix)
        assert T.in_basis(basis.vectors) == form.matrix
        assert basis.inverse == basis.matrix.inverse()
        assert minimal_polynomial(T) == form.minimal.value
        assert len(sym(T).strongly_connected_components()) == 1


def test_a_multiple_of_the_identity_cannot_be_disguised():
    with pytest.raises(ValueError, match="identity"):
        disguise(Rng("scalar"), 3 * Matrix.identity(3))


@levels
def test_every_presentation_gives_back_the_matrix(level):
    rng, n = Rng(f"present {level}"), level.dimension
    for _ in range(30):
        A = rng.matrix(n + rng.integer(-1, 1), n, 9)
        assert present(rng, level, A).matrix == A


@levels
def test_inner_products_are_positive_and_integrals_agree_with_sympy(level):
    rng = Rng(f"inner {level}")
    for n in 2, 3, 4, 5:
        inner = draw_inner_product(rng, level, draw_space(rng, level, n))
        assert inner.gram.is_symmetric() and sym(inner.gram).is_positive_definite
        if isinstance(inner, Integral):
            p, q = rng.polynomial(n - 1, 5), rng.polynomial(n - 1, 5)
            F = sympy.Poly(sym(p * q * inner.weight), x).integrate()
            assert sym(inner(p.coordinates(n), q.coordinates(n))) == F(inner.b) - F(inner.a)


def test_a_disguise_hides_the_gap_between_two_eigenvalues_and_ranks_modulo_2():
    rng = Rng("lattice")
    for n in 3, 5, 8:
        T, basis = disguise(rng, Matrix.diagonal([9] + [2] * (n - 1)))
        assert T.denominator == basis.matrix.denominator == 1
        assert gcd(*T.minus(2).flatten().numerators) < 7
        N, _ = disguise(rng, jordan(0, [n]).matrix)
        assert DomainMatrix.from_Matrix(sym(N)).convert_to(sympy.GF(2)).rank() < N.rank()


@pytest.mark.parametrize("n", range(2, 13))
def test_a_unimodular_basis_and_its_dual_are_dense_and_small(n):
    basis = unimodular(Rng("dense"), n)
    assert basis.matrix @ basis.inverse == Matrix.identity(n)
    for v in basis.vectors + basis.duals:
        assert v.denominator == 1 and 2 * v.numerators.count(0) < n and max(map(abs, v)) <= 4
