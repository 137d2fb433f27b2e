"""Natural operators have the structure that they claim, by SymPy, and formulas that stay short."""

import re
from collections import Counter

import pytest
import sympy

from ladr_axler.exact import Polynomial, ShapeError
from ladr_axler.givens.maps import ByMatrix, ByTerms
from ladr_axler.givens.polynomial_operators import SubstitutionTerm
from ladr_axler.givens.spaces import Euclidean, PolynomialSpace
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.planting.maps import present
from ladr_axler.planting.natural import (
    natural_map,
    natural_nilpotent,
    natural_operator,
    natural_self_adjoint,
)
from ladr_axler.planting.natural.matrices import on_matrices
from ladr_axler.planting.natural.structure import Request
from ladr_axler.planting.spaces import draw_space, matrix_spaces
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.tasks.codec import decode, encode
from ladr_axler.tasks.split import split_of

from ..oracle import columns, rank, sym
from .test_read_back import read_map

dimensions = pytest.mark.parametrize("n", range(3, 12))
LEVEL = Level(5)


def draws(n, count, *wanted, **options):
    rng = Rng(f"natural {n}")
    return [natural_operator(rng, LEVEL, n, *wanted, **options) for _ in range(count)]


def shape(N):
    return tuple(sorted(tuple(N.blocks(λ)) for λ in N.spectrum))


@dimensions
def test_the_basis_exhibits_the_form(n):
    for N in draws(n, 25):
        T, P = sym(N.T.matrix), columns(N.vectors)
        J = sympy.diag(*[sympy.Matrix.jordan_block(k, λ) for λ in N.spectrum for k in N.blocks(λ)])
        assert rank(P) == n and T * P == P * J and J == sym(N.form.matrix)
        assert sorted(N.eigenvalues) == sorted(J.diagonal()) and N.diagonalizable == J.is_diagonal()
        square = (T - N.λ * sympy.eye(n)) ** 2
        null = columns(N.null_basis(2, N.λ))
        assert (square * null).is_zero_matrix and rank(null) == N.nullity(2, N.λ) == n - rank(
            square
        )


@pytest.mark.parametrize("n", [3, 4, 6, 9])
def test_the_formula_is_short_and_means_the_matrix(n):
    for N in draws(n, 10):
        assert read_map(N.T, N.T.define()) == sym(N.T.matrix)
    for N in draws(n, 150, space=PolynomialSpace(n)):
        assert len(re.findall(r"(?<![\^\d])\d+", N.T.rule("T"))) <= 20


@dimensions
def test_every_index_of_nilpotency_can_be_asked_for(n):
    rng = Rng(f"nilpotent {n}")
    for index in range(2, n + 1):
        T = sym(natural_nilpotent(rng, LEVEL, n, index).T.matrix)
        assert (T**index).is_zero_matrix and not (T ** (index - 1)).is_zero_matrix


@dimensions
@pytest.mark.parametrize("label", [True, False])
def test_a_repeated_eigenvalue_comes_with_either_label(n, label):
    def wanted(N):
        return N.multiplicity(2) > 1 and N.distinct > 1 and N.diagonalizable == label

    for N in draws(n, 3, wanted, eigenvalue=2):
        T = sym(N.T.matrix)
        eigenvectors = sum(n - rank(T - λ * sympy.eye(n)) for λ in N.spectrum)
        assert (eigenvectors == n) == label and N.form.diagonal[:2] == [2, 2]


@pytest.mark.parametrize("n", [5, 6, 9])
def test_the_spectrum_is_as_requested(n):
    for N in draws(n, 10, eigenvalue=-1, multiplicity=2, fewest=3, repeats=2):
        counts = sympy.roots(sym(N.T.matrix).charpoly())
        assert counts[-1] >= 2 and 3 <= len(counts) <= n - 2
    assert draws(n, 1, fewest=3, repeats=n - 2) == [None]


@pytest.mark.parametrize("V", [V for n in (3, 4, 6, 9) for V in matrix_spaces(n)], ids=str)
def test_every_formula_on_matrices_is_triangular_with_the_eigenvalues_drawn_for_it(V):
    rng, anything = Rng("formulas"), Request(None, 1, range(1, V.dim + 1), False)
    for N in filter(None, [on_matrices(rng, V, anything) for _ in range(150)]):
        U = N.T.matrix.in_basis(N.flag.columns())
        assert U.is_upper_triangular() and [*U.main_diagonal()] == N.eigenvalues
        assert (U - N.links).is_diagonal()


def test_terms_that_raise_the_degree_have_no_matrix():
    V = PolynomialSpace(3)
    with pytest.raises(ShapeError):
        _ = ByTerms(V, V, (SubstitutionTerm(Polynomial([0, 1]), 0, 1, 0),)).matrix


@dimensions
def test_a_mixed_operator_is_triangular_in_no_order(n):
    for N in draws(n, 5, mixed=True):
        assert len(sym(N.T.matrix).strongly_connected_components()) < n


@pytest.mark.parametrize("n", [4, 7, 10])
def test_the_structure_varies(n):
    found = draws(n, 200)
    shapes = Counter(map(shape, found))
    assert len(shapes) >= 10 and max(shapes.values()) < 100
    assert len({N.T.matrix for N in found}) > 190


@pytest.mark.parametrize(("n", "m"), [(4, 4), (4, 6), (6, 4), (5, 6), (7, 5), (9, 9), (8, 6)])
def test_a_map_has_the_rank_that_is_asked_for(n, m):
    rng = Rng(f"map {n} {m}")
    for r in [*range(2, min(n, m) + 1)] * 3:
        M = natural_map(rng, LEVEL, n, m, r)
        T, image = sym(M.T.matrix), columns(M.range_basis)
        assert T.shape == (m, n) and image.cols == rank(image) == rank(T) == r
        assert rank(T.row_join(image)) == r and len(M.null_basis) == n - r
        if r < n:
            assert rank(null := columns(M.null_basis)) == n - r and (T * null).is_zero_matrix


@pytest.mark.parametrize("n", range(3, 11))
def test_a_self_adjoint_operator_has_orthogonal_eigenvectors(n):
    rng = Rng(f"self-adjoint {n}")
    for _ in range(6):
        inner, N = natural_self_adjoint(rng, LEVEL, n)
        G, T, P = sym(inner.gram), sym(N.T.matrix), columns(N.vectors)
        assert (G * T).is_symmetric() and (P.T * G * P).is_diagonal() and rank(P) == n
        assert T * P == P * sympy.diag(*sym(N.form.diagonal))


def test_there_is_none_at_level_1_or_where_none_can_be():
    rng = Rng("none")
    assert natural_operator(rng, Level(1), 3) is natural_map(rng, Level(1), 3, 4, 2) is None
    assert natural_nilpotent(rng, LEVEL, 3, 4) is natural_map(rng, LEVEL, 3, 4, 4) is None


def test_it_is_stored_whole_and_is_on_the_side_of_its_matrix():
    topic, V = all_topics()["eigenvalues"], Euclidean(4)
    for N in draws(4, 40):
        assert decode(encode(topic(N.T))).T == N.T
        assert split_of(topic(N.T)) == split_of(topic(ByMatrix(V, V, N.T.matrix)))


def test_a_dense_operator_is_shown_as_a_matrix_and_level_1_is_euclidean():
    rng = Rng("dense")
    for _ in range(30):
        assert isinstance(present(rng, LEVEL, rng.matrix(4, 4, 9)), ByMatrix)
        assert draw_space(rng, Level(1), 4) == Euclidean(4)
