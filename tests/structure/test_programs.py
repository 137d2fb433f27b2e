"""The simplex method finds the optimum, and its certificates are checked."""

from itertools import combinations

import pytest

from ladr_axler.exact import Matrix, Vector
from ladr_axler.planting.draws import Rng
from ladr_axler.theory.programs import Program


def test_the_simplex_method_finds_the_best_vertex():
    rng = Rng("programs")
    for _ in range(150):
        A, b, c = (
            [[1] * 5, rng.integers(5, 2), rng.integers(5, 1)],
            [7, *rng.integers(2, 4)],
            rng.integers(5, 3),
        )
        values = []
        for support in combinations(range(5), 3):
            try:
                x = Matrix(A).submatrix(range(3), support).solve(Vector(b))
            except ArithmeticError:
                continue
            values += [x.dot(Vector(c[k] for k in support))] * (min(x) >= 0)
        program = Program(A, b, c)
        best = program.optimum()
        found = [program.value(best.point), program.bound(best.multipliers)] if best else []
        assert found == sorted(values)[-1:] * 2


def test_a_false_certificate_is_refused():
    program = Program([[1, 2]], [5], [1, 3])
    for check, claim in (program.value, [0, 3]), (program.value, [-1, 3]), (program.bound, [1]):
        with pytest.raises(ArithmeticError):
            check(Vector(claim))
    assert Program([[1, -1]], [1], [1, 0]).optimum() is None
