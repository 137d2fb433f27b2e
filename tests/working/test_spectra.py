"""The steps find what the kernels find, over both fields."""

import pytest

from ladr_axler.exact import I, Matrix, Multiset, Polynomial, minimal_polynomial, null_space, span
from ladr_axler.planting.draws import Rng
from ladr_axler.planting.normal_forms import jordan
from ladr_axler.planting.similarity import disguise
from ladr_axler.working import polynomials, spectra
from ladr_axler.working.steps import Work


@pytest.mark.parametrize(
    "zeros",
    [
        [2 + I, 1 - 3 * I],
        [I, I, -2, 0],
        [1 + I, 1 - I, 2 * I, -2 * I, 3],
        [I / 2, (1 - I) / 3, 2 + I, 1],
    ],
)
def test_zeros_are_found_among_the_gaussian_rationals(zeros):
    assert polynomials.zeros(Work(), Polynomial.from_zeros(zeros)) == Multiset(zeros)


@pytest.mark.parametrize("λ", [2, 1 - I])
def test_eigenspaces_and_the_minimal_polynomial(λ):
    A, _ = disguise(Rng("spectra"), (jordan(λ, [2, 1]) + jordan(-1, [1])).matrix)
    w = Work()
    M = w.name("M", A)
    spaces = {μ: span(basis) for μ, basis in spectra.eigenspaces(w, M).items()}
    assert spaces == {μ: null_space(A.minus(μ)) for μ in (λ, -1)}
    assert spectra.minimal(w, M) == minimal_polynomial(A)


def test_a_vector_that_falls_short_is_followed_by_another():
    w = Work()
    M = w.name("M", Matrix.diagonal([1, 2, 2, 3]))
    assert spectra.minimal(w, M) == Polynomial.from_zeros([1, 2, 3])
