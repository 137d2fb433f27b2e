"""Chapter 4 against SymPy."""

import sympy

from ladr_axler.topics.ch04_polynomials.division import BezoutPair, PolynomialDivision
from ladr_axler.topics.ch04_polynomials.values import HermiteInterpolation, PolynomialZeros
from tests import oracle
from tests.oracle import rank, sym, x
from tests.topics.subspace_oracle import reading
from tests.topics.support import paid, planted


def poly(p):
    return sympy.Poly(sym(p), x, domain="QQ")


def test_quotient_and_remainder():
    for problem, answer in planted(PolynomialDivision, each=3):
        q, r = poly(problem.p).div(sympy.prod(map(poly, problem.factors)))
        assert poly(answer) == (q if problem.asked == "quotient" else r) and paid(problem, answer)


def test_only_the_bezout_pair_of_least_degree_is_paid():
    for problem, (r, s) in planted(BezoutPair):
        assert poly(problem.p).gcdex(poly(problem.q))[:2] == (poly(r), poly(s))
        assert (poly(problem.p).gcd(poly(problem.q)) == 1) == (problem.pair == "coprime")
        assert paid(problem, (r, s))
        assert not paid(problem, (s, r)) and not paid(problem, (r + problem.q, s - problem.p))


def test_the_rational_zeros_and_the_conjugate_pairs_are_all_the_zeros():
    for problem, zeros in planted(PolynomialZeros, each=3):
        p = poly(problem.p)
        assert oracle.multiset(p.ground_roots()) == zeros and paid(problem, zeros)
        assert len(zeros) + 2 * len(problem.nonreal) == p.degree()
        for a, b in problem.nonreal:
            assert p.rem(sympy.Poly((x - a) ** 2 + b**2, x)).is_zero


def test_the_readings_determine_the_polynomial():
    for problem, p in planted(HermiteInterpolation, each=3):
        n = len(problem.readings)
        A = sympy.Matrix([reading(r, n) for r in problem.readings])
        assert rank(A) == n and A * sym(p.coordinates(n)) == sym(problem.values)
        assert paid(problem, p)
