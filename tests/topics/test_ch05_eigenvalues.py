"""Chapter 5 against SymPy."""

from ladr_axler.topics.ch05_eigenvalues.eigenvalues import Eigenvalues
from tests import oracle
from tests.oracle import sym
from tests.topics.support import paid, planted


def test_eigenvalues_are_the_zeros_of_the_characteristic_polynomial():
    for problem, answer in planted(Eigenvalues):
        zeros = oracle.multiset(sym(problem.T.matrix).charpoly().ground_roots())
        assert answer == zeros and paid(problem, zeros)
