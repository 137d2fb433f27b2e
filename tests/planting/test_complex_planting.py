"""What is planted over ℂ has the structure that it claims, by SymPy."""

import pytest
import sympy

from ladr_axler.exact import I, Matrix, independent, is_real
from ladr_axler.givens.spaces import Euclidean
from ladr_axler.planting.complex_draws import (
    draw_complex_matrix,
    draw_complex_polynomial,
    draw_complex_spectrum,
    draw_complex_vector,
)
from ladr_axler.planting.complex_pairs import disguise_pairs, draw_conjugate_free
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.planting.frames import draw_frame, draw_geometry, draw_gram
from ladr_axler.planting.inner_products import over
from ladr_axler.planting.maps import present
from ladr_axler.planting.normal_forms import draw_jordan_form
from ladr_axler.planting.similarity import disguise
from ladr_axler.planting.spaces import draw_space
from ladr_axler.planting.turns import draw_orthonormal
from tests.exact.test_complex import domain

dimensions = pytest.mark.parametrize("n", [2, 3, 4, 7])
LEVEL = Level(5)


def draws(n):
    return [Rng(f"complex {n} {k}") for k in range(12)]


def star(A):
    return A.transpose().applyfunc(lambda z: sympy.QQ_I(z.x, -z.y))


def exhibits(basis, T, form):
    P = domain(basis.matrix)
    return domain(T) * P == P * domain(form) and P.inv() == domain(basis.inverse)


@dimensions
def test_draws_are_not_real(n):
    for rng in draws(n):
        v, spectrum = draw_complex_vector(rng, n, 1), draw_complex_spectrum(rng, n, 1)
        assert independent([v, v.conjugate()])
        assert len(set(spectrum)) == n and spectrum[0].conjugate() not in spectrum
        for p in (draw_complex_polynomial(rng, n, 1, monic=m) for m in (False, True)):
            assert p.degree == n and not p.is_real()


@dimensions
def test_a_disguise_is_similar_to_its_form_and_has_gaussian_integers(n):
    for rng in draws(n):
        for spectrum in draw_complex_spectrum(rng, 2, 3), rng.distinct(2, 3):
            form = draw_jordan_form(rng, n, spectrum).matrix
            T, basis = disguise(rng, form, "C")
            assert exhibits(basis, T, form) and T.denominator == basis.matrix.denominator == 1
            assert not is_real(T)


@dimensions
def test_a_real_operator_hides_conjugate_pairs(n):
    for rng in draws(n):
        λs, real = draw_conjugate_free(rng, n // 2, 3), [5] * (n % 2)
        T, vectors = disguise_pairs(rng, λs, real)
        assert T.is_real() and T.denominator == 1
        assert T.in_basis(vectors) == Matrix.diagonal([*λs, *[λ.conjugate() for λ in λs], *real])


@dimensions
def test_a_frame_is_orthogonal_only_with_the_conjugate(n):
    for rng in draws(n):
        drawn = draw_geometry(rng, LEVEL, over("C", draw_space(rng, LEVEL, n)))
        for inner in drawn, draw_gram(rng, n, field="C"):
            frame = draw_frame(rng, inner)
            P, G = domain(frame.matrix), domain(inner.gram)
            assert inner.space.is_complex and star(G) == G and min(frame.squared_norms) > 0
            assert star(P) * G * P == domain(Matrix.diagonal(frame.squared_norms))
            assert (
                P.inv() == domain(Matrix(frame.duals)) and not (P.transpose() * G * P).is_diagonal
            )


@dimensions
def test_columns_are_orthonormal_only_with_the_conjugate(n):
    for rng in draws(n):
        count = rng.integer(1, n)
        Q = domain(draw_orthonormal(rng, n, count, rng.integer(1, 2), "C"))
        assert star(Q) * Q == domain(Matrix.identity(count)) != Q.transpose() * Q


def test_a_complex_matrix_is_presented_on_complex_spaces():
    for rng in draws(0):
        A = draw_complex_matrix(rng, 3, rng.integer(2, 4), 2)
        T = present(rng, LEVEL, A)
        assert T.matrix == A and T.domain.is_complex and T.codomain.is_complex
        assert present(rng, LEVEL, rng.matrix(3, 2, 2), Euclidean(2, field="C")).codomain.is_complex
    with pytest.raises(ValueError, match="complex spaces"):
        present(rng, LEVEL, Matrix([[I]]), Euclidean(1))
