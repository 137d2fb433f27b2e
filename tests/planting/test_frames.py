import pytest

from ladr_axler.exact import Matrix, span
from ladr_axler.givens.spaces import PolynomialSpace
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.planting.frames import axes, draw_frame, draw_gram, draw_isometry
from ladr_axler.planting.inner_products import draw_integral, draw_weighted
from ladr_axler.planting.orthogonality import draw_matrix
from ladr_axler.planting.polarization import draw_probes, values_at
from ladr_axler.planting.turns import draw_orthonormal
from ladr_axler.theory.inner_products import gram_schmidt, is_isometry, polarized

fields = pytest.mark.parametrize("field", "RC")


def inner_products(rng, field):
    for n in 2, 3, 5:
        yield draw_weighted(rng, PolynomialSpace(n, field=field))
        yield draw_gram(rng, n, field=field)
    yield draw_integral(rng, Level(8), 3, field)


@fields
def test_the_axes_are_what_gram_schmidt_makes(field):
    for inner in inner_products(Rng("axes"), field):
        made = gram_schmidt(Matrix.identity(inner.space.dim).rows(), inner.gram)
        assert all(span([e]) == span([f]) for e, f in zip(axes(inner).vectors, made, strict=True))


@fields
def test_a_frame_diagonalizes_its_operators_and_gives_isometries(field):
    rng = Rng("operators")
    for inner in inner_products(rng, field):
        frame = draw_frame(rng, inner)
        for spectrum in rng.integers(inner.space.dim, 2), [3] * inner.space.dim:
            assert frame.operator(spectrum).in_basis(frame.vectors) == Matrix.diagonal(spectrum)
        assert frame.reciprocal.conjugate_transpose() @ inner.gram == frame.matrix.inverse()
        assert is_isometry(draw_isometry(rng, frame), inner.gram)


@pytest.mark.parametrize("n", [2, 3, 6, 9])
def test_real_orthonormal_columns_are_off_the_axes(n):
    for rounds in 1, 2, 3:
        Q = draw_orthonormal(Rng(f"{n} {rounds}"), n, n - 1, rounds, "R")
        assert Q.is_real() and Q.transpose() @ Q == Matrix.identity(n - 1)
        assert all(q.denominator > 1 for q in Q.columns())


@pytest.mark.parametrize("level", [1, 3, 6])
def test_the_values_at_the_probes_give_the_form_back(level):
    rng = Rng(f"probes {level}")
    F, probes = draw_matrix(rng, 3, 3, 5, "C") / 2, draw_probes(rng, Level(level), 3)
    values = values_at(F, probes)
    assert list(values) == [v.conjugate().dot(F @ v) for v in probes]
    assert polarized(probes, values) == F
