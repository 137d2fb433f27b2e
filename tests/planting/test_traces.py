from itertools import combinations_with_replacement

import pytest

from ladr_axler.exact import Matrix, Vector, minimal_polynomial
from ladr_axler.planting.draws import Rng
from ladr_axler.planting.normal_forms import draw_cyclic_form, jordan
from ladr_axler.planting.orthogonality import any_proportional
from ladr_axler.planting.shallow import disguise_factors, disguise_nilpotent
from ladr_axler.planting.traces import invertible_blocks, rivals


@pytest.mark.parametrize("spectrum", [(-5, 0, 1, 6), (-4, -4, -1, 2), (1, 2, 3, 4)])
def test_rivals_are_all_the_spectra_with_the_same_two_traces(spectrum):
    def traces(λs):
        return sum(λs), sum(λ * λ for λ in λs)

    spectra = map(list, combinations_with_replacement(range(-8, 9), 4))
    expected = [λs for λs in spectra if traces(λs) == traces(spectrum) and len(set(λs)) > 2]
    assert rivals(spectrum) == expected


@pytest.mark.parametrize("n", range(1, 10))
def test_invertible_blocks_have_the_order_asked_for(n):
    rng = Rng(f"blocks/{n}")
    for _ in range(10):
        A = Matrix.block_diagonal(*invertible_blocks(rng, n))
        assert A.order == A.rank() == n


@pytest.mark.parametrize("n", range(5, 10))
def test_the_outer_columns_of_a_shallow_disguise_fall_short_of_the_minimal_polynomial(n):
    rng = Rng(f"shallow/{n}")
    for _ in range(10):
        form = draw_cyclic_form(rng, n - 1, 6).padded(rng, 1)
        T, m = disguise_factors(rng, form), form.minimal.value
        assert T.denominator == 1 and minimal_polynomial(T) == m
        assert all(minimal_polynomial(T, Vector.unit(n, k)) != m for k in (0, n - 1))


@pytest.mark.parametrize("sizes", [(2, 2, 2), (3, 2, 1), (4, 1, 1), (5, 1), (6,)])
def test_a_disguised_nilpotent_operator_has_no_parallel_rows_or_columns(sizes):
    T = disguise_nilpotent(Rng("nilpotent"), jordan(0, sizes))
    assert T ** (sizes[0] - 1) and not (T ** sizes[0])
    assert not any_proportional(T.rows()) and not any_proportional(T.columns())
