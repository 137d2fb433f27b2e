"""Matrices of a planted rank."""

from itertools import combinations
from statistics import fmean

import pytest

from ladr_axler.exact import Matrix, independent, null_space, span
from ladr_axler.planting.draws import Rng
from ladr_axler.planting.ranks import of_rank


@pytest.mark.parametrize("height, width", [(1, 2), (3, 3), (4, 7), (8, 5), (12, 11)])
def test_the_rank_and_the_null_space_are_as_planted(height, width):
    rng = Rng("ranks")
    for rank in list(range(1, min(height, width) + 1)) * 5:
        A = of_rank(rng, height, width, rank)
        assert A.matrix.shape == (height, width) and A.matrix.rank() == rank
        assert rank == width or (
            independent(A.null_basis) and null_space(A.matrix) == span(A.null_basis)
        )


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
