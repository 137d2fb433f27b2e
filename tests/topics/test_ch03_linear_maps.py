"""Chapter 3 against SymPy, with other right answers and near misses."""

from ladr_axler.exact import Vector
from ladr_axler.topics.ch03_linear_maps.null_spaces import NullSpaceBasis
from tests import oracle
from tests.oracle import sym
from tests.topics.support import paid, planted


def test_any_basis_of_the_null_space_is_paid_and_nothing_else():
    for problem, basis in planted(NullSpaceBasis):
        first, *rest = basis
        assert paid(problem, oracle.vectors(sym(problem.T.matrix).nullspace()))
        assert paid(problem, (*rest, first / -3))
        assert not paid(problem, (*basis, first))
        assert not paid(problem, (first + Vector.unit(len(first), 0), *rest))
        if rest:
            assert not paid(problem, tuple(rest))
            assert not paid(problem, (2 * rest[0], *rest))
