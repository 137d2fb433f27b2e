"""Chapter 3 against SymPy, with other right answers and near misses."""

import pytest
import sympy

from ladr_axler.exact import Matrix, Polynomial, Vector
from ladr_axler.givens.functionals import ListOfFunctionals
from ladr_axler.givens.polynomial_operators import IntegralTerm, ProductTerm
from ladr_axler.givens.subspaces import NullSpaceOfMap, SpanOfList
from ladr_axler.topics.ch03_linear_maps.annihilators import AnnihilatorBasis, AnnihilatorDimension
from ladr_axler.topics.ch03_linear_maps.duality import DualBasis, DualMap, PullbackAtAPoint
from ladr_axler.topics.ch03_linear_maps.extension import LinearExtension
from ladr_axler.topics.ch03_linear_maps.inverses import (
    EquationInARelation,
    InverseImage,
    Invertibility,
    OneSidedInverse,
)
from ladr_axler.topics.ch03_linear_maps.matrices import ColumnRowFactorization, OperatorMatrix
from ladr_axler.topics.ch03_linear_maps.null_spaces import (
    NullSpaceBasis,
    PowerRankNullity,
    PrescribedNullSpaceAndRange,
)
from ladr_axler.topics.ch03_linear_maps.quotients import (
    CommonPointOfTranslates,
    QuotientDimension,
    QuotientOperator,
)
from ladr_axler.topics.ch03_linear_maps.similarity import Similarity
from tests import oracle
from tests.oracle import columns, rank, sym, x
from tests.topics.support import paid, planted

hstack, vstack = sympy.Matrix.hstack, sympy.Matrix.vstack


def kernel(A):
    """A matrix whose columns are a basis of the null space."""
    return A.to_DM().to_field().nullspace().to_Matrix().T


def inverse(A):
    return A.to_DM().to_field().inv().to_Matrix()


def solution(A, b):
    """Some x with Ax = b."""
    null = kernel(hstack(A, -b))
    return next(null[:-1, k] / null[-1, k] for k in range(null.cols) if null[-1, k])


def spanning(U):
    """A matrix whose columns span the stated subspace."""
    if isinstance(U, SpanOfList):
        return columns(U.vectors)
    return kernel(sym(U.T.matrix)) if isinstance(U, NullSpaceOfMap) else sym(U.T.matrix)


def poly(p):
    return sympy.Poly(sym(p), x, domain="QQ")


def assert_only_bases_are_paid(problem, basis):
    first, *rest = oracle.matrix(basis).columns()
    outside = oracle.vector(kernel(basis.T)[:, 0])
    assert paid(problem, (first, *rest))
    assert paid(problem, (*[v + first for v in rest], first / -3))
    assert not paid(problem, (first, *rest, first))
    assert not paid(problem, (first + outside, *rest))
    assert not paid(problem, (first * 0, *rest))
    if rest:
        assert not paid(problem, tuple(rest))
        assert not paid(problem, (2 * rest[0], *rest))


def test_a_linear_map_is_determined_on_the_span_of_its_inputs():
    for problem, answer in planted(LinearExtension):
        inputs = columns(problem.T.basis)
        assert rank(inputs) == inputs.cols
        assert sym(answer) == columns(problem.T.images) * solution(inputs, sym(problem.v))


def test_the_rank_and_nullity_of_a_power_add_up_to_the_dimension():
    for problem, answer in planted(PowerRankNullity):
        A = sym(problem.T.matrix) ** problem.k
        null, range_ = kernel(A).cols, rank(A)
        assert null + range_ == problem.T.domain.dim
        assert answer == (null if problem.asked == "null" else range_)


def test_the_last_factor_mostly_matters_and_the_operator_is_not_of_rank_1():
    powers = [(p.T.matrix, p.k) for p, _ in planted(PowerRankNullity, range(2, 11), 4)]
    assert all(A.rank() > 1 for A, _ in powers)
    assert sum((A**k).rank() < (A ** (k - 1)).rank() for A, k in powers) > 2 * len(powers) / 3


def test_no_translate_is_a_subspace():
    for problem, _ in planted(CommonPointOfTranslates):
        assert not any(v in U.subspace for v, U in zip(problem.offsets, problem.subspaces))


def test_any_basis_of_the_null_space_is_paid_and_nothing_else():
    for problem, _ in planted(NullSpaceBasis):
        A = sym(problem.T.matrix)
        assert_only_bases_are_paid(problem, kernel(A**problem.k if problem.k > 1 else A))


def test_a_map_is_paid_only_if_both_its_null_space_and_its_range_are_right():
    for problem, answer in planted(PrescribedNullSpaceAndRange):
        N, R = spanning(problem.N), spanning(problem.R)
        outside = kernel(R.T)[:, 0]
        images, equations = kernel(kernel(R.T).T), kernel(N.T).T
        assert images.cols == equations.rows == rank(sym(answer))
        assert paid(problem, oracle.matrix(images * equations)) and paid(problem, answer / -2)
        wrong_null_space = images * vstack(equations[0, :] + N[:, 0].T, equations[1:, :])
        wrong_range = hstack(images[:, 0] + outside, images[:, 1:]) * equations
        too_small = images[:, 1:] * equations[1:, :]
        for wrong in (wrong_null_space, wrong_range, too_small):
            assert not paid(problem, oracle.matrix(wrong))


def apply_term(term, p):
    if isinstance(term, ProductTerm):
        return (poly(term.q) * p).diff((x, term.k))
    if isinstance(term, IntegralTerm):
        low, high = (poly(Polynomial([b, term.a])) for b in (term.low, term.high))
        return p.integrate().compose(high) - p.integrate().compose(low)
    return p.diff((x, term.k)).compose(poly(Polynomial([term.b, term.a])))


def test_column_k_of_the_matrix_holds_the_coordinates_of_the_kth_image():
    for problem, answer in planted(OperatorMatrix):
        basis = [poly(Polynomial.from_coordinates(v)) for v in problem.basis.columns()]
        for p, column in zip(basis, answer.columns(), strict=True):
            image = sum(poly(t.multiplier) * apply_term(t, p) for t in problem.terms)
            assert image == sum(q * sym(c) for c, q in zip(column, basis))


def test_a_factorization_is_paid_only_if_it_passes_through_the_rank():
    for problem, (C, R) in planted(ColumnRowFactorization):
        A = sym(problem.T.matrix)
        reduced, pivots = A.to_DM().to_field().rref()
        r = len(pivots)
        assert r == C.width < min(A.shape)
        by_echelon_form = A[:, list(pivots)], reduced.to_Matrix()[:r, :]
        assert paid(problem, tuple(map(oracle.matrix, by_echelon_form)))
        assert paid(problem, (C * 3, R / 3))
        padded_C = Matrix.from_columns([*C.columns(), Vector.zero(C.height)])
        assert not paid(problem, (padded_C, Matrix([*R.rows(), R.rows()[0]])))
        assert not paid(problem, (problem.T.matrix, Matrix.identity(A.cols)))
        assert not paid(problem, (C, R * 2)) and not paid(problem, (R, C))


def test_a_map_is_invertible_exactly_if_it_is_injective():
    problems = planted(Invertibility, each=4)
    assert {answer for _, answer in problems} == {True, False}
    for problem, answer in problems:
        assert kernel(sym(problem.T.matrix)).cols == (0 if answer else 1)


def test_an_inverse_image_solves_its_equation():
    equations = [(problem.equation, v) for problem, v in planted(InverseImage, each=3)]
    assert len({type(equation) for equation, _ in equations}) == 2
    for equation, v in equations:
        if isinstance(equation, EquationInARelation):
            # Independence makes the stated values consistent with the relation.
            assert rank(columns(equation.orbit)) == equation.q.degree
            r = oracle.polynomial(poly(equation.s).invert(poly(equation.q)).as_expr())
            assert sym(v) == columns(equation.orbit) * sym(r.coordinates(equation.q.degree))
        else:
            assert sym(v) == inverse(sym(equation.T.matrix)) * sym(equation.w)


def test_any_inverse_on_the_right_side_is_paid():
    for problem, answer in planted(OneSidedInverse):
        flip = (lambda M: M) if problem.side == "left" else (lambda M: M.T)
        A = flip(sym(problem.T.matrix))
        S = inverse(A.T * A) * A.T
        ones = sympy.ones(A.cols, 1)
        assert paid(problem, oracle.matrix(flip(S)))
        assert paid(problem, oracle.matrix(flip(S + ones * kernel(A.T)[:, 0].T)))
        assert not paid(problem, oracle.matrix(flip(S + ones * A[:, 0].T)))
        for wrong in (answer * 2, answer * 0, answer.transpose()):
            assert not paid(problem, wrong)


def test_an_intertwining_map_is_paid_only_if_it_is_invertible():
    singular = 0
    for problem, S in planted(Similarity):
        A, B = sym(problem.T.matrix), sym(problem.R.matrix)
        assert A != B and A.charpoly() == B.charpoly()
        assert sym(S) * A == B * sym(S) and rank(sym(S)) == A.rows
        assert paid(problem, S @ problem.T.matrix.minus(100) / 7)
        assert not paid(problem, S * 0) and not paid(problem, Matrix.identity(A.rows))
        for λ in A.charpoly().ground_roots():
            singular += 1
            assert not paid(problem, S @ problem.T.matrix.minus(oracle.number(λ)))
    assert singular


def test_the_dimension_of_a_quotient_is_the_difference_of_the_dimensions():
    problems = planted(QuotientDimension, each=4)
    assert len({problem.asked for problem, _ in problems}) == 2
    for problem, answer in problems:
        U = spanning(problem.U)
        above = rank(hstack(U, columns(problem.vectors))) if problem.vectors else U.rows
        assert answer == above - rank(U)


def test_the_quotient_map_intertwines_an_operator_with_its_quotient():
    for problem, answer in planted(QuotientOperator):
        A, U = sym(problem.T.matrix), spanning(problem.U)
        equations = kernel(U.T).T
        π = inverse(equations * columns(problem.vectors)) * equations
        assert π * A == sym(answer) * π


def test_any_common_point_is_paid_and_a_point_of_one_translate_is_not():
    for problem, point in planted(CommonPointOfTranslates):
        equations = [kernel(spanning(U).T).T for U in problem.subspaces]
        A = vstack(*equations)
        b = vstack(*[E * sym(v) for E, v in zip(equations, problem.offsets)])
        assert paid(problem, oracle.vector(solution(A, b)))
        for line in oracle.vectors(A.nullspace()):
            assert paid(problem, point + line / 2)
        assert not any(paid(problem, v) for v in problem.offsets)
        for k, E in enumerate(equations):
            others = kernel(vstack(*equations[:k], *equations[k + 1 :]))
            step = next(others[:, j] for j in range(others.cols) if any(E * others[:, j]))
            assert not paid(problem, point + oracle.vector(step))


def functionals(given):
    """The values on the standard basis, with each jet found by differentiating."""
    if not given.jets:
        return sym(given.coefficients)
    monomials = [sympy.Poly(x**j, x) for j in range(given.space.dim)]
    jets = [[p.diff((x, k))(a) / sympy.factorial(k) for p in monomials] for k, a in given.jets]
    return sym(given.coefficients) * sympy.Matrix(jets)


def test_a_basis_and_its_dual_basis_pair_to_the_identity_in_order():
    for problem, answer in planted(DualBasis):
        given = problem.given
        rows = functionals(given) if isinstance(given, ListOfFunctionals) else columns(given).T
        assert rows * columns(answer) == sympy.eye(len(answer))
        assert not paid(problem, answer[::-1]) and not paid(problem, (2 * answer[0], *answer[1:]))


def at_point(weights, p, a):
    return sum(sym(c) * p.diff((x, j))(a) for j, c in enumerate(weights))


def test_the_dual_map_composes_a_functional_with_the_map():
    pullbacks = [(problem.pullback, answer) for problem, answer in planted(DualMap, each=3)]
    assert len({type(pullback) for pullback, _ in pullbacks}) == 2
    for pullback, answer in pullbacks:
        if isinstance(pullback, PullbackAtAPoint):
            p = image = sympy.Poly(range(1, pullback.space.dim + 1), x)
            for _ in range(pullback.k):
                image = sum(poly(c) * image.diff((x, i)) for i, c in enumerate(pullback.c))
            assert at_point(pullback.b, image, pullback.a) == at_point(answer, p, pullback.a)
        else:
            A = sym(pullback.T.matrix)
            power = A**pullback.k if pullback.k > 1 else A
            assert sym(answer) == power.T * functionals(pullback.functional).T


def test_an_annihilator_has_the_complementary_dimension():
    for problem, answer in planted(AnnihilatorDimension, each=4):
        U = spanning(problem.U)
        assert answer == U.rows - rank(U)
        if problem.asked == "dual map":
            dual = sym(problem.U.T.matrix).T
            about_range = r"\operatorname{range} T'" in problem.question()
            assert answer == (rank(dual) if about_range else kernel(dual).cols)


@pytest.mark.parametrize("intersection", [False, True])
def test_any_basis_of_the_annihilator_is_paid_and_nothing_else(intersection):
    problems = [p for p, _ in planted(AnnihilatorBasis, each=3) if bool(p.second) == intersection]
    assert problems
    for problem in problems:
        U = spanning(problem.U)
        if intersection:
            U = U * kernel(hstack(U, spanning(problem.second)))[: U.cols, :]
        assert_only_bases_are_paid(problem, kernel(U.T))
