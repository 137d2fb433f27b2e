"""Over ℚ(i) the same arithmetic agrees with SymPy, and what is real is plainly so."""

import pickle
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy.polys.matrices import DomainMatrix

from ladr_axler.answers import latex
from ladr_axler.exact import (
    Gaussian,
    I,
    Matrix,
    Multiset,
    Polynomial,
    Vector,
    characteristic_polynomial,
    combination,
    eigenvalues,
    independent,
    is_real,
    minimal_polynomial,
    null_space,
    range_of,
    rational_eigenvalues,
    squared_modulus,
)
from tests import oracle
from tests.oracle import sym, x

# Few values, so that singular matrices and repeated zeros are common.
numbers = st.sampled_from([0, 0, 0, 1, -1, Fraction(1, 2), I, I, -I, 1 + I, 2 - I, (1 - 2 * I) / 3])
parts = st.fractions(-30, 30, max_denominator=4)
gaussians = st.builds(Gaussian, parts, parts)
polynomials = st.lists(numbers, max_size=6).map(Polynomial)
sizes = st.integers(1, 4)


def shaped(height, width):
    row = st.lists(numbers, min_size=width, max_size=width)
    return st.lists(row, min_size=height, max_size=height).map(Matrix)


matrices = st.tuples(sizes, sizes).flatmap(lambda shape: shaped(*shape))
operators = sizes.flatmap(lambda n: shaped(n, n))


def element(z):
    return sympy.QQ_I(z.real, z.imag)


def domain(A):
    return DomainMatrix([list(map(element, row)) for row in A.rows()], A.shape, sympy.QQ_I)


def poly(p):
    return sympy.Poly(list(map(element, reversed(p.coefficients))), x, domain=sympy.QQ_I)


@given(gaussians, gaussians.filter(bool) | st.sampled_from([2, -3]), st.integers(-3, 5))
def test_the_field_operations(z, w, k):
    a, b = element(z), element(w)
    ours = z + w, w + z, z - w, w - z, z * w, w * z, z / w, (w + Fraction(0)) ** k
    assert list(map(element, ours)) == [a + b, a + b, a - b, b - a, a * b, a * b, a / b, b**k]
    assert {type(value) for value in ours} <= {Fraction, Gaussian}
    assert z * z.conjugate() == squared_modulus(z) and z.numerator == z * z.denominator
    assert pickle.loads(pickle.dumps(z)) == z == oracle.number(sym(z))


def test_what_is_real_is_the_plain_object():
    for value in I * I, (2 + I) * (2 - I), I - I, Gaussian(3, 0), I**0, Vector([I, 1])[1]:
        assert type(value) is Fraction
    for ours, plain in [
        (Vector([I, I / 2]) * I, Vector([-1, Fraction(-1, 2)])),
        (Matrix([[1 + I, 0], [0, 2 + 2 * I]]) / (1 + I), Matrix([[1, 0], [0, 2]])),
        (Polynomial.from_zeros([2 + I, 2 - I]), Polynomial([5, -4, 1])),
    ]:
        assert ours.is_real() and ours == plain and hash(ours) == hash(plain)
    assert is_real((1, [Vector([1])])) and not is_real((1, [Vector([I])]))


@pytest.mark.parametrize("misuse", [abs, int, float, Fraction, lambda z: z < 0, lambda z: z * 0.5])
def test_a_complex_number_never_passes_for_a_real_one(misuse):
    with pytest.raises(TypeError):
        misuse(1 + I)


@given(matrices, polynomials, gaussians.filter(bool))
def test_equal_values_have_one_form(A, p, c):
    for value in A, A.flatten(), p:
        assert {value * c / c, value.real + I * value.imag} == {value}
        assert value.conjugate() == value.real - I * value.imag
        assert type((value / c).denominator) is int and (value / c).denominator > 0
    assert A.flatten().shortest() == (A.flatten() * c).shortest()
    assert A.flatten().shortest().denominator == 1


@given(matrices)
def test_fundamental_theorem_of_linear_maps(A):
    kernel = null_space(A)
    assert A.rank() == range_of(A).dim == domain(A).rank() == A.width - kernel.dim
    assert independent(kernel.basis) and not any(A @ v for v in kernel.basis)
    assert kernel.conjugate() == null_space(A.conjugate())


@given(shaped(3, 4), shaped(4, 2))
def test_products_solutions_and_sums(A, X):
    assert domain(A @ X) == domain(A) * domain(X)
    assert A @ A.solve(A @ X) == A @ X
    assert combination(v := X.columns()[0], A.columns()) == A @ v
    U, W = range_of(A.transpose()), range_of(X)
    assert (U + W).dim == U.dim + W.dim - (U & W).dim and U & W <= W


@given(operators)
def test_determinant_and_the_polynomials_of_an_operator(T):
    assert element(T.determinant()) == domain(T).det()
    assert not T.is_invertible() or domain(T.inverse()) == domain(T).inv()
    q, p = characteristic_polynomial(T), minimal_polynomial(T)
    assert list(map(element, reversed(q.coefficients))) == domain(T).charpoly()
    assert not p(T) and not q % p and p.coefficients[-1] == 1
    assert independent([(T**k).flatten() for k in range(p.degree)])


@given(polynomials, polynomials.filter(bool), numbers)
def test_division_and_calculus(p, s, a):
    q, r = divmod(p, s)
    assert p == s * q + r and r.degree < s.degree
    assert poly(p.gcd(s)) == poly(p).gcd(poly(s)).monic()
    assert p(s)(a) == p(s(a)) and p.derivative().integral(a, I) == p(I) - p(a)


@given(st.lists(gaussians | numbers, max_size=10), gaussians.filter(bool))
def test_zeros_are_recovered(zeros, c):
    p = Polynomial.from_zeros(zeros) * c
    assert p.zeros() == Multiset(reversed(zeros))
    assert p.count_real_zeros() == len(set(filter(is_real, zeros)))
    for irreducible in [-2, 0, 1], [1, 1, 1], [I, 0, 1], [-2, 0, 0, 1]:
        with pytest.raises(ArithmeticError):
            (p * Polynomial(irreducible)).zeros()


@settings(max_examples=25)
@given(st.lists(numbers, min_size=2, max_size=3))
def test_a_polynomial_splits_when_sympy_says_so(lower):
    p = Polynomial([*lower, 1])
    if all(factor.degree() == 1 for factor, _ in poly(p).factor_list()[1]):
        assert Polynomial.from_zeros(p.zeros()) == p
    else:
        with pytest.raises(ArithmeticError):
            p.zeros()


def test_zeros_that_agree_modulo_many_primes():
    zeros = [I, I + 73 * 89 * 97 * 101 * 109 * 113, I / (73 * 89), 10**30 * I]
    assert Polynomial.from_zeros(zeros).zeros() == Multiset(zeros)


def test_a_rotation_has_eigenvalues_only_over_the_complex_numbers():
    T = Matrix([[2, -3], [3, 2]])
    assert eigenvalues(T) == Multiset([2 + 3 * I, 2 - 3 * I]) == eigenvalues(T).conjugate()
    for operator in T, Matrix([[I]]):
        with pytest.raises(ArithmeticError):
            rational_eigenvalues(operator)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (latex.numbers([I, -I, 2 * I, -2 - I, -I / 2]), r"i, -i, 2i, -2 - i, -\frac{1}{2}i"),
        (latex.number((2 + 3 * I) / 2), r"1 + \frac{3}{2}i"),
        (latex.vector(Vector([1 - I, -I, 0, 3 * I, -2 + 4 * I])), "(1 - i, -i, 0, 3i, -2 + 4i)"),
        (latex.vector(Vector([1 - I, I / 2])), r"\left(1 - i, \frac{1}{2}i\right)"),
        (latex.matrix(Matrix([[I, 1 + I]])), r"\begin{pmatrix} i & 1 + i \end{pmatrix}"),
        (latex.polynomial(Polynomial([-1 + I, -2 - I, 1]), "z"), "z^2 - (2 + i)z - 1 + i"),
        (latex.linear([-I, 2 * I, -1 + I, I], "abcd"), "-ia + 2ib - (1 - i)c + id"),
        (latex.linear([1 + I / 2, I, 1], "abc"), r"\left(1 + \frac{1}{2}i\right)a + ib + c"),
    ],
)
def test_latex(written, expected):
    assert written == expected
