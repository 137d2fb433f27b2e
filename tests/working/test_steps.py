"""A step that is false raises, whichever of its operands is at fault."""

import pytest

from ladr_axler.exact import I, Matrix, Vector, null_space, span
from ladr_axler.planting.draws import LEVELS, Level, Rng
from ladr_axler.planting.maps import present
from ladr_axler.planting.natural import natural_operator
from ladr_axler.working import rows
from ladr_axler.working.maps import matrix_of
from ladr_axler.working.steps import Work, WorkingError
from ladr_axler.working.terms import Name


@pytest.mark.parametrize("n", range(2, 11))
@pytest.mark.parametrize("scalar", [1, I], ids=["real", "complex"])
def test_row_reduction_agrees_with_the_kernels(n, scalar):
    rng, w = Rng(f"rows {n}"), Work()
    A = rng.matrix(n, n, 9) + rng.matrix(n, n, 2) * scalar / 2
    B = rng.matrix(n, n - 1, 3) @ Matrix(A.rows()[1:])
    assert rows.determinant(w, A) == A.determinant() and rows.determinant(w, B) == 0
    assert rows.inverse(w, A) == A.inverse() and rows.rank(w, B) == B.rank()
    assert span(rows.null_basis(w, B)) == null_space(B)
    assert B @ rows.solve(w, B, b := B @ rng.vector(n, 5)) == b


@pytest.mark.parametrize("level", list(map(Level, LEVELS)))
def test_each_way_of_giving_a_map_derives_its_matrix(level):
    rng, n = Rng(f"maps {level}"), level.dimension
    for _ in range(10):
        natural = natural_operator(rng, level, n)
        for T in present(rng, level, rng.matrix(n + 1, n, 9)), *([natural.T] if natural else []):
            assert matrix_of(Work(), T).value == T.matrix


def test_a_product_is_spelled_out():
    w = Work()
    w.compute(Name("A", Matrix([[1, -2]])) * Name("v", Vector([3, 4])))
    assert r"1 \cdot 3 + (-2) \cdot 4" in w.write() and "3 + (-8)" in w.write()


def test_words_hold_no_equation_and_a_name_has_one_value():
    w = Work()
    with pytest.raises(WorkingError):
        w.say("Clearly $1 = 2$.")
    w.let("a", 1)
    with pytest.raises(WorkingError):
        w.let("a", 2)
