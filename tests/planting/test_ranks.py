"""Matrices of a planted rank, and lists with a planted relation."""

from itertools import combinations
from statistics import fmean

import pytest
from sympy import GF

from ladr_axler.exact import Matrix, independent, span
from ladr_axler.planting.dependence import draw_list
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.planting.ranks import of_rank, spanning_rows
from tests.oracle import sym


def rank_modulo(p, A):
    return sym(A).to_DM().convert_to(GF(p)).rank()


@pytest.mark.parametrize("height, width", [(1, 2), (3, 3), (4, 7), (8, 5), (12, 11)])
def test_the_rank_is_as_planted(height, width):
    rng = Rng("ranks")
    for rank in list(range(1, min(height, width) + 1)) * 3:
        A = of_rank(rng, height, width, rank).matrix
        assert A.shape == (height, width) and A.rank() == rank


def test_no_two_rows_or_columns_are_proportional_from_rank_2():
    rng = Rng("proportional")
    for rank in (2, 3, 4) * 10:
        A = of_rank(rng, 6, 5, rank).matrix
        for pair in (*combinations(A.rows(), 2), *combinations(A.columns(), 2)):
            assert Matrix(pair).rank() == 2


def test_entries_are_about_as_large_at_every_rank():
    rng, sizes = Rng("sizes"), []
    for rank in range(2, 6):
        matrices = [of_rank(rng, 5, 5, rank).matrix for _ in range(200)]
        sizes.append(fmean(abs(a) for A in matrices for row in A.numerators for a in row))
    assert max(sizes) < 1.1 * min(sizes)


def test_modulo_2_and_3_every_rank_looks_like_the_least():
    rng = Rng("residues")
    for rank in range(3, 8):
        A = of_rank(rng, 7, 8, rank).matrix
        assert rank_modulo(2, A) <= 3 and rank_modulo(3, A) <= 3


def test_spanning_rows_have_the_span_of_the_basis():
    rng = Rng("spans")
    for k in range(1, 7):
        basis = of_rank(rng, k, 7, k).R.rows()
        for count in k, k + 2:
            rows = spanning_rows(rng, basis, count).rows()
            assert len(rows) == count and span(rows) == span(basis)


@pytest.mark.parametrize("dependent", [False, True])
def test_a_list_is_dependent_modulo_small_primes_whatever_it_is_over_the_rationals(dependent):
    rng = Rng("lists")
    for length in range(4, 12):
        vectors = draw_list(rng, Level(3), length + length % 2, length, dependent)
        assert independent(vectors) != dependent and independent(vectors[1:])
        short = {p for p in (2, 3, 5, 7) if rank_modulo(p, Matrix(vectors)) < length}
        assert short > {2, 3}
