"""Chapter 5 against SymPy."""

from functools import cache
from itertools import combinations, pairwise, product

import pytest
import sympy
from sympy.polys.matrices import DomainMatrix

from ladr_axler.exact import I, Matrix, Polynomial, Vector, combination, minimal_polynomial
from ladr_axler.givens.maps import ByFormula, ByMatrix, LinearMap, Sandwich
from ladr_axler.givens.polynomials import ProductOfPowers
from ladr_axler.givens.spaces import MatrixSpace
from ladr_axler.planting.normal_forms import PrimaryForm
from ladr_axler.theory.eigenspaces import is_eigenvector
from ladr_axler.theory.polynomials import is_polynomial_in, linear_factor
from ladr_axler.topics.ch05_eigenvalues.commuting_operators import (
    CommonEigenvector,
    CommutingOperator,
    SimultaneousEigenbasis,
)
from ladr_axler.topics.ch05_eigenvalues.diagonalizable_operators import (
    ComplexEigenbasis,
    Diagonalizability,
    Eigenbasis,
)
from ladr_axler.topics.ch05_eigenvalues.eigenvalues import Eigenvalues
from ladr_axler.topics.ch05_eigenvalues.invariant_subspaces import (
    InvariantSubspace,
    InvariantSubspaceBasis,
)
from ladr_axler.topics.ch05_eigenvalues.minimal_polynomials import MinimalPolynomial
from ladr_axler.topics.ch05_eigenvalues.polynomials_of_operators import (
    InverseAsPolynomial,
    PrescribedPolynomials,
)
from ladr_axler.topics.ch05_eigenvalues.powers import ByRecurrence, OperatorPower
from ladr_axler.topics.ch05_eigenvalues.triangular_matrices import TriangularizingBasis
from tests import oracle
from tests.oracle import sym, x
from tests.topics.support import paid, planted


def dm(A):
    return sym(A).to_DM().to_field().to_dense()


def columns(vectors):
    return dm(Matrix.from_columns(vectors))


def kernel(A):
    return oracle.vectors(A.nullspace().to_Matrix().tolist())


def poly(p):
    return sympy.Poly(sym(p), x, domain="QQ" if p.is_real() else "QQ_I")


def characteristic(A):
    return sympy.Poly(A.charpoly(), x, domain=A.domain)


def at(p, A):
    field = A.domain.unify(p.domain)
    return A.convert_to(field).eval_poly(p.set_domain(field).rep.to_list())


def factors(p):
    """Over ℂ, only the linear ones."""
    if p.domain == sympy.QQ_I:
        return [sympy.Poly(x - z, x, domain="QQ_I") for z in oracle.gaussian_zeros(p, 7)]
    return [q.monic() for q, _ in p.factor_list()[1]]


def is_minimal(p, A):
    """It kills A, and no proper divisor kills even one vector that is in general position."""
    v = columns([Vector([101**k for k in range(A.shape[0])])]).convert_to(A.domain)
    divisors = [p.quo(q).rep.to_list() for q in factors(p)]
    return at(p, A).is_zero_matrix and not any(
        A.eval_poly_mul(d, v).is_zero_matrix for d in divisors
    )


@cache
def shifts(T):
    """T − λI, for each rational eigenvalue λ."""
    return [at(q, dm(T)) for q in factors(characteristic(dm(T))) if q.degree() == 1]


def common_eigenvectors(S, T):
    return tuple(v for A in shifts(S) for B in shifts(T) for v in kernel(A.vstack(B)))


def rescaled(vectors):
    return tuple(v * (-k) / 3 for k, v in enumerate(vectors, 1))


def not_bases(vectors):
    """With a zero, with a repeat, too few and too many."""
    first, *rest = vectors
    return [(first * 0, *rest), (*vectors, first), *([(rest[0], *rest), rest] if rest else [])]


def test_eigenvalues_are_the_zeros_of_the_characteristic_polynomial():
    problems = planted(Eigenvalues, each=6)
    for problem, answer in problems:
        p = characteristic(dm(problem.T.matrix))
        assert oracle.polynomial(p.as_expr()) == Polynomial.from_zeros(answer)
        assert paid(problem, answer)
    assert {p.T.matrix.is_real() for p, _ in problems if p.is_complex} == {True, False}
    assert any(λ.denominator > 1 for _, answer in problems for λ in answer)
    assert any(isinstance(problem.T, Sandwich) for problem, _ in problems)


def test_the_minimal_polynomial_is_least_and_divides_the_characteristic_one():
    problems = planted(MinimalPolynomial, each=3)
    for problem, answer in problems:
        T, m = problem.T, poly(answer)
        A = dm(T.matrix) if isinstance(T, LinearMap) else at(poly(T.q), dm(T.S.matrix))
        assert m.is_monic and is_minimal(m, A) and characteristic(A).rem(m).is_zero
        assert paid(problem, answer) and not paid(problem, 2 * answer)
    kinds = {type(problem.T).__name__ for problem, _ in problems}
    assert kinds > {"Sandwich", "FromMinimalPolynomial"}


def test_the_characteristic_polynomial_is_sometimes_minimal_but_seldom():
    problems = planted(MinimalPolynomial, (1, 2, 3, 4, 5), 60)
    assert 0.05 < sum(m.degree == p.T.domain.dim for p, m in problems) / len(problems) < 0.25


def test_diagonalizable_means_that_the_eigenspaces_fill_the_space():
    fields_differ = []
    for problem, answer in planted(Diagonalizability, each=5):
        A = dm(problem.T.matrix)
        qs = factors(characteristic(A))
        over_c = sum(len(kernel(at(q, A))) for q in qs) == A.shape[0]
        over_r = over_c and all(q.count_roots() == q.degree() for q in qs)
        assert answer == problem.solve() == (over_r if problem.field == "real" else over_c)
        fields_differ.append(over_r != over_c)
    assert sum(fields_differ) > len(fields_differ) / 5


def test_a_subspace_is_invariant_when_its_image_adds_nothing():
    for problem, answer in planted(InvariantSubspace, each=4):
        given = problem.vectors
        U = columns(given if problem.given == "span" else kernel(dm(Matrix(given))))
        assert 1 < U.rank() == U.shape[1] < U.shape[0]
        assert answer == problem.solve() == (U.hstack(dm(problem.T.matrix) * U).rank() == U.rank())


def test_from_level_3_a_subspace_that_is_not_invariant_seems_so_modulo_2_and_3():
    for problem, _ in planted(InvariantSubspace, (3, 4), 10):
        if isinstance(problem.T, ByMatrix):
            U = sym(Matrix.from_columns(problem.vectors))
            both = U.row_join(sym(problem.T.matrix) * U).to_DM()
            assert all(both.convert_to(sympy.GF(p)).rank() <= U.cols for p in (2, 3))


def test_the_orbit_of_the_first_or_last_basis_vector_seldom_gives_the_minimal_polynomial():
    problems = [(p.T.matrix, m) for p, m in planted(MinimalPolynomial, (3, 5), 30)]
    for end in 0, -1:
        found = [minimal_polynomial(A, (A**0).rows()[end]) == m for A, m in problems]
        assert sum(found) < len(found) / 2


def test_agreeing_with_a_polynomial_on_one_vector_does_not_make_an_operator_one():
    T = Matrix.diagonal([2, 2, 5])
    assert is_polynomial_in(T, T @ T - T) and is_polynomial_in(T, T * 0)
    for a, b in product(range(-4, 5), repeat=2):
        assert is_polynomial_in(T, Matrix([[a, b, 0], [0, 0, 0], [0, 0, 0]])) == (a == b == 0)


def test_an_invariant_subspace_is_paid_just_if_it_meets_each_condition():
    refused_for_its_member = 0
    for problem, answer in planted(InvariantSubspaceBasis, each=3):
        A = dm(problem.T.matrix)
        blocks = [kernel(at(q, A)) for q in factors(characteristic(A))]
        sums = [sum(chosen, ()) for chosen in sympy.subsets(blocks) if chosen]
        for basis in [s for s in sums if abs(len(s) - problem.dim) <= 1][:8]:
            inside = not problem.member or columns([*basis, problem.member]).rank() == len(basis)
            assert paid(problem, basis) == (inside and len(basis) == problem.dim)
            refused_for_its_member += not inside and len(basis) == problem.dim
        assert paid(problem, rescaled(answer)[::-1])
        astray = (*answer[:-1], combination([1] * len(blocks), [b[0] for b in blocks]))
        if columns([*astray, *[problem.T.matrix @ v for v in astray]]).rank() > problem.dim:
            assert not paid(problem, astray)
        assert not any(paid(problem, wrong) for wrong in not_bases(answer))
    assert refused_for_its_member


def test_the_polynomial_inverts_and_none_of_lower_degree_could():
    for problem, answer in planted(InverseAsPolynomial, each=3):
        A = dm(problem.T.matrix)
        assert at(poly(answer) * poly(problem.s) - 1, A).is_zero_matrix
        powers = [(A**k).to_list_flat() for k in range(answer.degree + 1)]
        assert DomainMatrix.from_list(powers, sympy.QQ).rank() == len(powers)
        assert paid(problem, answer)
        assert not paid(problem, answer + oracle.polynomial(characteristic(A).as_expr()))


def test_a_matrix_with_the_prescribed_polynomials_is_paid_in_any_basis():
    for problem, answer in planted(PrescribedPolynomials):
        A, n = dm(answer), answer.order
        assert characteristic(A) == poly(problem.characteristic.value)
        assert is_minimal(poly(problem.minimal.value), A)
        if problem.nullity:
            s, dim = problem.nullity
            assert len(kernel(at(poly(s), A))) == dim
        P = Matrix.identity(n) + Matrix.outer(Vector(range(n)), Vector([1] * n))
        assert paid(problem, P @ answer @ P.inverse()) and paid(problem, answer.transpose())


def test_from_level_4_no_stock_matrix_has_the_prescribed_invariants():
    problems = [problem for problem, _ in planted(PrescribedPolynomials, range(4, 11), 6)]
    for problem in problems:
        stock = [method(problem) for method in PrescribedPolynomials.mistakes().values()]
        assert not any(problem.accepts(A) for A in stock if A)
    divides = [not p.minimal.value**2 % p.characteristic.value for p in problems]
    assert sum(divides) < len(problems) / 4


@pytest.mark.parametrize(
    ("blocks", "right"),
    [
        ([(1, 2), (1, 2), (3, 1)], True),
        ([(1, 2), (1, 1), (1, 1), (3, 1)], False),
        ([(1, 3), (1, 1), (3, 1)], False),
        ([(1, 2), (1, 1), (3, 1), (3, 1)], False),
    ],
    ids=["right", "eigenspace", "minimal", "characteristic"],
)
def test_each_prescribed_condition_binds_alone(blocks, right):
    m, p = (ProductOfPowers.of(Polynomial.from_zeros([1] * k + [3])) for k in (2, 4))
    problem = PrescribedPolynomials(m, p, (Polynomial([-1, 1]), 2))
    assert (
        paid(problem, PrimaryForm(tuple((linear_factor(λ), k) for λ, k in blocks)).matrix) == right
    )


def test_a_triangularizing_basis_is_any_basis_of_an_invariant_flag():
    for problem, answer in planted(TriangularizingBasis):
        T, P = problem.T.matrix, columns(answer)
        assert (P.inv() * dm(T) * P).is_upper
        sums = tuple(combination(range(1, k + 2), answer[: k + 1]) for k in range(len(answer)))
        assert paid(problem, rescaled(sums))
        assert not any(paid(problem, wrong) for wrong in [sums[::-1], *not_bases(answer)])
        # Another flag: through the generalized eigenspaces, one after the other.
        flag = [v for N in shifts(T) for k in range(T.order) for v in kernel(N ** (k + 1))]
        other = tuple(flag[k] for k in columns(flag).rref()[1])
        diagonal = oracle.vector(
            (columns(other).inv() * dm(T) * columns(other)).to_Matrix().diagonal()
        )
        assert paid(problem, other) == (problem.diagonal in (None, diagonal))


def test_any_eigenbasis_is_paid():
    for problem, answer in planted(Eigenbasis):
        spaces = [kernel(N) for N in shifts(problem.T.matrix)]
        basis = sum(spaces, ())
        assert paid(problem, basis) and paid(problem, rescaled(answer)[::-1])
        mixed = (basis[0] + basis[-1], *basis[1:])
        assert not any(paid(problem, wrong) for wrong in [mixed, *not_bases(basis)])


def test_a_real_matrix_with_nonreal_eigenvalues_needs_complex_eigenvectors():
    for problem, answer in planted(ComplexEigenbasis):
        A = dm(problem.A).convert_to(sympy.QQ_I)
        qs = factors(characteristic(A)) if problem.A.order > 2 else None
        qs = qs or [sympy.Poly(x - λ, x, domain="QQ_I") for λ in sym(problem.A).eigenvals()]
        basis = sum([kernel(at(q, A)) for q in qs], ())
        assert problem.A.is_real() and not all(q.TC().is_real for q in qs)
        assert paid(problem, basis) and paid(problem, tuple(v.conjugate() * I for v in answer))
        mixed = (basis[0] + basis[-1], *basis[1:])
        assert not any(paid(problem, wrong) for wrong in [mixed, *not_bases(basis)])
        assert not any(problem.accepts(wrong(problem)) for wrong in problem.mistakes().values())


def test_powers_agree_with_repeated_multiplication():
    problems = planted(OperatorPower, each=3)
    for problem, answer in problems:
        T, A = problem.T, dm(problem.T.matrix)
        assert A**problem.k * columns([problem.v]) == columns([answer]) and paid(problem, answer)
        if isinstance(T, ByRecurrence):
            assert at(poly(T.relation), A).is_zero_matrix
            assert A * columns(T.orbit[:-1]) == columns(T.orbit[1:])
    assert any(isinstance(problem.T, ByRecurrence) for problem, _ in problems)


def test_commuting_operators_share_an_eigenvector_and_each_has_more():
    for problem, answer in planted(CommonEigenvector):
        S, T = problem.S.matrix, problem.T.matrix
        assert dm(S) * dm(T) == dm(T) * dm(S)
        v, *others = common_eigenvectors(S, T)
        assert isinstance(problem.T, Sandwich) or not others
        assert paid(problem, v / -7) and paid(problem, answer) and not paid(problem, v * 0)
        for A in S, T:
            assert not all(paid(problem, u) for N in shifts(A) for u in kernel(N))


def test_from_level_2_neither_operator_alone_singles_out_an_eigenvector():
    for problem, _ in planted(CommonEigenvector, range(2, 11), 3):
        for N in shifts(problem.S.matrix) + shifts(problem.T.matrix):
            # Each drop in rank is the dimension of null N ∩ range Nᵏ.
            ranks = [(N**k).rank() for k in range(N.shape[0] + 1)]
            assert all(a - b != 1 for a, b in pairwise(ranks))


def test_a_wide_formula_has_a_line_for_each_entry():
    V = MatrixSpace.of(2, 4)
    rule = ByFormula(V, V, Matrix.diagonal(range(2, 10))).rule("T")
    assert r"y_1 & y_2 & y_3 & y_4 \\ y_5" in rule
    assert all(f"$$y_{k} = {k + 1}a_{k}" in rule for k in range(1, 9))


def test_the_minimal_polynomial_is_found_whichever_vector_is_an_eigenvector():
    for k in range(-20, 21):
        T = Matrix([[2, 0], [-k, 3]])
        assert T @ Vector([1, k]) == Vector([2, 2 * k])
        assert minimal_polynomial(T / 5) == Polynomial([6, -25, 25]).monic()


def test_a_simultaneous_eigenbasis_needs_both_operators():
    for problem, answer in planted(SimultaneousEigenbasis):
        S, T = problem.S.matrix, problem.T.matrix
        assert dm(S) * dm(T) == dm(T) * dm(S)
        assert paid(problem, common_eigenvectors(S, T)) and paid(problem, rescaled(answer)[::-1])
        for A in S, T:
            u, v = next(p for p in combinations(answer, 2) if is_eigenvector(A, p[0] + p[1]))
            assert not paid(problem, tuple(u + v if w == u else w for w in answer))
        assert not any(paid(problem, wrong) for wrong in not_bases(answer))


def test_a_commuting_operator_is_paid_unless_it_is_a_polynomial():
    for problem, answer in planted(CommutingOperator):
        T = problem.T.matrix
        A, q = dm(T), Polynomial([3, -1, 0, 2])(T)
        assert dm(answer) * A == A * dm(answer)
        assert paid(problem, answer / 5 + q)
        assert not any(paid(problem, S) for S in [q, T * 0, T**0, T, T**T.order])
        assert not paid(problem, answer.transpose())
        for N in shifts(T):
            # A polynomial in T acts on an eigenspace as a number, and so not with rank 1.
            if len(right := kernel(N)) > 1:
                assert paid(problem, Matrix.outer(right[0], kernel(N.transpose())[0]))
