"""The arithmetic agrees with SymPy, and obeys the book's theorems."""

from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from ladr_axler.exact import (
    Matrix,
    Multiset,
    Polynomial,
    ShapeError,
    Vector,
    characteristic_polynomial,
    combination,
    independent,
    minimal_polynomial,
    null_space,
    range_of,
)
from tests import oracle
from tests.oracle import sym, x

# Few values, so that singular matrices and repeated zeros are common.
numbers = st.sampled_from([0, 0, 0, 1, 1, -1, 2, -3, Fraction(1, 2), Fraction(-2, 3)])
sizes = st.integers(1, 5)
polynomials = st.lists(numbers, max_size=7).map(Polynomial)


def shaped(height, width):
    row = st.lists(numbers, min_size=width, max_size=width)
    return st.lists(row, min_size=height, max_size=height).map(Matrix)


matrices = st.tuples(sizes, sizes).flatmap(lambda shape: shaped(*shape))
operators = sizes.flatmap(lambda n: shaped(n, n))


@given(matrices)
def test_fundamental_theorem_of_linear_maps(A):
    kernel = null_space(A)
    assert A.rank() == range_of(A).dim == sym(A).rank() == A.width - kernel.dim
    assert independent(kernel.basis) and not any(A @ v for v in kernel.basis)


@given(shaped(4, 3), shaped(4, 2))
def test_dimension_of_a_sum(A, B):
    U, W = range_of(A), range_of(B)
    assert (U + W).dim == U.dim + W.dim - (U & W).dim
    assert U & W <= U <= U + W and U.annihilator().annihilator() == U


@given(shaped(3, 4), shaped(4, 2))
def test_products_and_solutions(A, X):
    assert sym(A @ X) == sym(A) * sym(X)
    assert A @ A.solve(A @ X) == A @ X
    v = X.columns()[0]
    assert combination(v, A.columns()) == A @ v == A @ A.solve(A @ v)


@given(operators)
def test_determinant_and_inverse(A):
    assert sym(A.determinant()) == sym(A).det()
    if A.is_invertible():
        assert A**-2 @ A**3 == A
    else:
        with pytest.raises(ArithmeticError):
            A.inverse()


@given(operators)
def test_cayley_hamilton_and_minimality(T):
    q, p = characteristic_polynomial(T), minimal_polynomial(T)
    assert q == oracle.polynomial(sym(T).charpoly(x).as_expr())
    assert not p(T) and not q % p and p == p.monic()
    assert independent([(T**k).flatten() for k in range(p.degree)])
    v = T.columns()[0]
    local = minimal_polynomial(T, v)
    assert not local(T) @ v and not p % local
    assert independent([T**k @ v for k in range(local.degree)])


@given(polynomials, polynomials.filter(bool))
def test_division_algorithm(p, s):
    q, r = divmod(p, s)
    assert p == s * q + r and r.degree < s.degree
    assert p.gcd(s) == oracle.polynomial(sympy.gcd(sym(p), sym(s))).monic()


@given(polynomials, polynomials, numbers)
def test_calculus_and_composition(p, q, a):
    assert p(q)(a) == p(q(a))
    assert p.derivative().integral(a, 2) == p(2) - p(a)


@given(polynomials.filter(bool))
def test_zeros_agree_with_sympy(p):
    P = sympy.Poly(sym(p), x, domain="QQ")
    assert p.count_real_zeros() == len(set(P.real_roots()))
    rational = oracle.multiset(P.ground_roots())
    if len(rational) == p.degree:
        assert p.rational_zeros() == p.zeros() == rational
    else:
        with pytest.raises(ArithmeticError):
            p.rational_zeros()


@given(st.lists(st.fractions(-50, 50, max_denominator=6), max_size=8))
def test_zeros_are_recovered(zeros):
    assert (Polynomial.from_zeros(zeros) * -3).zeros() == Multiset(zeros)


@pytest.mark.parametrize(
    "mismatch",
    [
        lambda: Vector([1, 2]) + Vector([1]),
        lambda: Vector([1, 2]).dot(Vector([1])),
        lambda: Matrix([[1, 2], [3]]),
        lambda: Matrix([[1, 2]]) @ Vector([1]),
        lambda: Matrix([[1, 2]]).determinant(),
        lambda: Vector([1]) in range_of(Matrix.identity(2)),
    ],
)
def test_shapes_are_never_silently_cut(mismatch):
    with pytest.raises(ShapeError):
        mismatch()
