"""Chapter 8 against SymPy, with other right answers and near misses."""

from functools import reduce
from operator import mul

import sympy

from ladr_axler.exact import Matrix, minimal_polynomial
from ladr_axler.theory.eigenspaces import is_jordan_form
from ladr_axler.topics.ch08_jordan.characteristic import (
    CharacteristicPolynomial,
    FromCharacteristicPolynomial,
)
from ladr_axler.topics.ch08_jordan.consequences import JordanBasis, SquareRoot
from ladr_axler.topics.ch08_jordan.generalized_eigenspaces import (
    DiagonalizablePart,
    EigenspaceDimension,
    GeneralizedEigenspaceBasis,
)
from ladr_axler.topics.ch08_jordan.nilpotent import (
    LastNonzeroPower,
    NilpotencyIndex,
    StrictlyTriangularBasis,
)
from ladr_axler.topics.ch08_jordan.trace import (
    CommutatorEquation,
    EigenvaluesFromTraces,
    SandwichTrace,
    TraceDeterminant,
)
from tests import oracle
from tests.oracle import sym, x
from tests.topics.support import paid, planted


def power(A, k):
    """`Matrix.__pow__` leaves complex entries unexpanded."""
    return (A.to_DM() ** k).to_Matrix()


def nonzero_powers(N):
    powers = [power(N, k) for k in range(1, N.rows + 1)]
    assert powers[-1].is_zero_matrix
    return [P for P in powers if not P.is_zero_matrix]


def kernel(A):
    return oracle.vectors(A.to_DM().to_field().nullspace().to_Matrix().tolist())


def shifted(problem):
    T = sym(problem.T.matrix)
    return T - sym(problem.eigenvalue) * sympy.eye(T.rows)


def test_the_nilpotency_index_is_the_degree_of_the_minimal_polynomial():
    for problem, index in planted(NilpotencyIndex):
        assert index == len(nonzero_powers(sym(problem.T.matrix))) + 1
        assert index == minimal_polynomial(problem.T.matrix).degree


def test_the_last_nonzero_power():
    for problem, last in planted(LastNonzeroPower):
        assert sym(last) == nonzero_powers(sym(problem.T.matrix))[-1] and paid(problem, last)


def test_any_basis_through_the_null_spaces_of_the_powers_is_strictly_triangular():
    for problem, basis in planted(StrictlyTriangularBasis):
        T = sym(problem.T.matrix)
        flag = oracle.columns([v for k in range(1, T.rows + 1) for v in kernel(T**k)])
        found = oracle.vectors(flag.col(k) for k in flag.to_DM().to_field().rref()[1])
        assert paid(problem, found)
        assert paid(problem, (basis[0] / 7, basis[1] + basis[0], *basis[2:]))
        assert not paid(problem, basis[::-1])
        assert not paid(problem, basis[:-1])
        assert not paid(problem, (basis[0], basis[0], *basis[2:]))
        assert not paid(problem, (basis[0] + basis[1], *basis[1:]))


def test_both_multiplicities():
    for problem, dimension in planted(EigenspaceDimension, each=3):
        N = shifted(problem)
        k = 1 if problem.asked == "eigenspace" else N.rows
        assert dimension == N.rows - oracle.rank(power(N, k))


def test_any_basis_of_the_generalized_eigenspace_is_paid_and_nothing_else():
    for problem, basis in planted(GeneralizedEigenspaceBasis):
        N = shifted(problem)
        assert paid(problem, kernel(power(N, N.rows))) and paid(
            problem, (*basis[1:], basis[0] / -2)
        )
        outside = next(v for v in oracle.matrix(power(N, N.rows)).columns() if v)
        assert not paid(problem, kernel(N))
        assert not paid(problem, (basis[1] * 2, *basis[1:]))
        assert not paid(problem, (basis[0] + outside, *basis[1:]))
        assert not paid(problem, (*basis, outside))


def test_an_operator_is_diagonalizable_plus_nilpotent():
    for problem, answer in planted(DiagonalizablePart):
        D = sym(answer)
        N, I = sym(problem.T.matrix) - D, sympy.eye(D.rows)
        assert (D * N - N * D).expand().is_zero_matrix and nonzero_powers(N)
        p = sympy.Poly(D.charpoly(x).as_expr(), x)
        zeros = oracle.gaussian_zeros(p, 3) if problem.is_complex else p.ground_roots()
        assert reduce(mul, [(D - λ * I).to_DM() for λ in zeros]).is_zero_matrix


def test_the_characteristic_polynomial_is_a_multiple_of_the_minimal_one():
    y = sympy.Symbol("y")
    for problem, q in planted(CharacteristicPolynomial, each=3):
        T = problem.T
        if isinstance(T, FromCharacteristicPolynomial):
            expected = sympy.resultant(sym(T.characteristic).subs(x, y), x - sym(T.f).subs(x, y), y)
        else:
            expected = sym(T.matrix).charpoly(x).as_expr()
        assert q == oracle.polynomial(expected).monic()
        assert not q % minimal_polynomial(T.matrix)


def test_jordan_forms_are_recognised():
    assert is_jordan_form(Matrix([[2, 1, 0], [0, 2, 0], [0, 0, 2]]))
    assert not is_jordan_form(Matrix([[2, 1], [0, 3]]))
    assert not is_jordan_form(Matrix([[2, 0], [1, 2]]))
    assert not is_jordan_form(Matrix([[4, 1], [0, 4]]) / 2)
    assert not is_jordan_form(Matrix([[2, 0, 1], [0, 2, 0], [0, 0, 2]]))


def test_any_jordan_basis_is_paid_and_nothing_else():
    for problem, basis in planted(JordanBasis, each=1):
        T = problem.T.matrix
        if problem.is_complex:  # There SymPy takes too long to find a basis of its own.
            P = oracle.columns(basis).to_DM().to_field()
            assert is_jordan_form(oracle.matrix((P.inv() * sym(T).to_DM() * P).to_Matrix()))
        else:
            assert paid(problem, oracle.matrix(sym(T).jordan_form()[0]).columns())
        # An invertible operator that commutes with T takes Jordan bases to Jordan bases.
        assert paid(problem, tuple(T.minus(100) @ v / 3 for v in basis))
        assert not paid(problem, basis[::-1])
        assert not paid(problem, basis[:-1])
        assert not paid(problem, (2 * basis[0], *basis[1:]))
        assert not paid(problem, tuple(0 * v for v in basis))


def test_any_square_root_is_paid_and_nothing_else():
    for problem, R in planted(SquareRoot):
        T = problem.T.matrix
        assert power(sym(R), 2) == sym(T) and paid(problem, R) and paid(problem, -R)
        for wrong in (R.transpose(), 2 * R, 0 * R, T, R.minus(1)):
            assert not paid(problem, wrong)


def test_trace_and_determinant():
    for problem, value in planted(TraceDeterminant, each=3):
        T = sym(problem.T.matrix)
        determinant = problem.asked == "determinant"
        assert sym(value) == (T.det() if determinant else (T**problem.power).trace())


def test_the_trace_of_a_sandwich_is_summed_over_the_matrix_units():
    for problem, trace in planted(SandwichTrace, each=1):
        h, w = problem.T.domain.height, problem.T.domain.width
        terms = [
            (sym(A or Matrix.identity(h)), sym(B or Matrix.identity(w))) for A, B in problem.T.terms
        ]
        total = 0
        for k in range(h * w):
            X = sympy.zeros(h, w)
            X[k] = 1
            for _ in range(problem.power):
                X = sum((A * X * B for A, B in terms), sympy.zeros(h, w))
            total += X[k]
        assert total == sym(trace)


def test_traces_are_power_sums_of_the_eigenvalues():
    for problem, zeros in planted(EigenvaluesFromTraces):
        T = sympy.diag(*sym(zeros))
        assert all(power(T, k).trace() == sym(t) for k, t in enumerate(problem.traces, 1))
        assert set(problem.known) <= set(zeros) and paid(problem, zeros)


def test_a_commutator_has_trace_zero_and_fixes_x_up_to_what_commutes():
    for problem, X in planted(CommutatorEquation):
        A, C = problem.A, problem.C
        assert sym(A) * sym(X) - sym(X) * sym(A) == sym(C) and not C.trace()
        assert paid(problem, X + (A @ A).minus(5) / 3)
        for wrong in (-X, 2 * X, 0 * X, A):
            assert not paid(problem, wrong)
