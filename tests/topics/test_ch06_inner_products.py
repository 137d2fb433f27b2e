"""Chapter 6 against SymPy, with its theorems, other right answers and near misses."""

from dataclasses import replace

import sympy

from ladr_axler.exact import Vector
from ladr_axler.givens.functionals import Functional
from ladr_axler.theory.inner_products import gram_schmidt
from ladr_axler.topics.ch06_inner_products.complements import (
    OrthogonalComplementBasis,
    OrthogonalComplementDimension,
    OrthogonalProjection,
)
from ladr_axler.topics.ch06_inner_products.minimization import (
    BestPolynomialApproximation,
    Pseudoinverse,
)
from ladr_axler.topics.ch06_inner_products.norms import InnerProductValue
from ladr_axler.topics.ch06_inner_products.orthogonal_bases import (
    GramSchmidt,
    OrthogonalBasis,
    RieszRepresentation,
)
from ladr_axler.topics.ch06_inner_products.polarization import ComplexPolarization, Polarization
from tests import oracle
from tests.oracle import columns, rank, sym, x
from tests.topics.integrals import dagger, dm, gram, integral, row
from tests.topics.support import paid, planted


def kernel(A):
    return A.to_DM().to_field().nullspace().to_Matrix().T


def products(inner, A, B):
    """The inner product of column k of A with column j of B, in row j and column k."""
    return (dagger(dm(B)) * dm(gram(inner)) * dm(A)).to_Matrix()


def test_inner_products_agree_with_sympy_and_obey_cauchy_schwarz():
    for problem, answer in planted(InnerProductValue):
        inner, u, v = problem.inner, problem.u, problem.v
        assert paid(problem, answer) and sym(answer) == products(inner, u, v)[0]
        assert answer * answer.conjugate() <= inner(u, u) * inner(v, v)


def test_every_symmetric_form_with_the_given_norms_has_the_same_answer():
    underdetermined = 0
    for problem, answer in planted(Polarization):
        n, facts = len(problem.u), zip(problem.vectors, sym(problem.squared_norms))
        equations = [[*(sym(v) * sym(v).T).vech(), c] for v, c in facts]
        product = sym(problem.u) * sym(problem.w).T
        claim = [*((product + product.T) / 2).vech(), sym(answer)]
        known = rank(sympy.Matrix(equations))
        assert known == rank(sympy.Matrix(equations)[:, :-1]), "the equations are consistent"
        assert known == rank(sympy.Matrix([*equations, claim])) and paid(problem, answer)
        underdetermined += known < n * (n + 1) // 2
    assert underdetermined


def test_the_norms_fix_a_complex_inner_product_that_has_the_answer():
    for problem, answer in planted(ComplexPolarization):
        n, vectors = len(problem.u), list(map(dm, problem.vectors))
        equations = dm(sympy.Matrix([[*(v * dagger(v)).transpose().to_Matrix()] for v in vectors]))
        G = (equations.inv() * dm(problem.squared_norms)).to_Matrix().reshape(n, n)
        assert G.is_hermitian and all(dm(G[:k, :k]).det().x > 0 for k in range(1, n + 1))
        assert (dagger(dm(problem.w)) * dm(G) * dm(problem.u)).to_Matrix()[0] == sym(answer)
        assert paid(problem, answer) and not paid(problem, answer.conjugate())


def test_gram_schmidt_is_orthogonal_and_changes_each_vector_by_earlier_ones():
    for problem, answer in planted(GramSchmidt):
        F, V = columns(answer), columns(problem.vectors)
        assert products(problem.inner, F, F).is_diagonal() and answer[0] == problem.vectors[0]
        for k in range(1, V.cols):
            assert rank(V[:, :k].row_join(F[:, k] - V[:, k])) == k
        assert paid(problem, answer)
        assert not paid(problem, (*answer[:-1], answer[-1] * 2))
        assert not paid(problem, answer[::-1])


def test_any_orthogonal_basis_is_paid_and_each_condition_counts():
    for problem, answer in planted(OrthogonalBasis):
        A, inner = sympy.Matrix.vstack(*map(row, problem.equations)), problem.inner
        F, U = columns(answer), kernel(A)
        assert (dm(A) * dm(F)).is_zero_matrix and rank(F) == U.cols
        assert products(inner, F, F).is_diagonal()
        other = gram_schmidt(oracle.matrix(U).columns()[::-1], inner.gram)
        first, second, *rest = answer
        assert paid(problem, tuple(v.primitive() for v in other))
        assert paid(problem, (*rest, second * 5, first / -3))
        normal = inner.gram.solve(problem.equations[0].row.conjugate()).primitive()
        for wrong in (first + second, first * 0, second, normal):
            assert not paid(problem, (wrong, second, *rest))
        assert not paid(problem, (second, *rest))
        assert not paid(problem, (*answer, normal)) and not paid(problem, (*answer, first * 0))


def test_the_riesz_vector_represents_the_functional():
    for problem, u in planted(RieszRepresentation, each=3):
        found = products(problem.inner, sympy.eye(len(u)), u)
        if isinstance(problem.φ, Functional):
            assert found == row(problem.φ).expand()
        else:
            basis, values = problem.φ
            assert (found * columns(basis)).expand() == sym(values).T and rank(
                columns(basis)
            ) == len(u)
        assert paid(problem, u)


def test_projections_split_a_vector_orthogonally_and_are_idempotent():
    for problem, answer in planted(OrthogonalProjection):
        part = answer if problem.onto == "subspace" else problem.v - answer
        U = columns(problem.spanning)
        assert rank(U.row_join(sym(part))) == rank(U)
        assert products(problem.inner, problem.v - part, U).is_zero_matrix
        assert paid(problem, answer) and replace(problem, v=answer).solve() == answer


def test_the_dimensions_of_a_subspace_and_its_complement_add_up():
    for problem, answer in planted(OrthogonalComplementDimension, each=3):
        U = columns(problem.spanning)
        if problem.within == "V":
            assert answer + rank(U) == U.rows
        else:
            perp, W = kernel(U.T * gram(problem.inner)), columns(problem.others)
            assert answer == perp.cols + rank(W) - rank(perp.row_join(W))
        assert paid(problem, answer)


def test_any_basis_of_the_complement_is_paid_and_nothing_else():
    for problem, answer in planted(OrthogonalComplementBasis):
        first, *rest = answer
        perp = kernel(products(problem.inner, sympy.eye(len(first)), columns(problem.spanning)))
        assert paid(problem, oracle.matrix(perp).columns())
        assert paid(problem, (*rest, sum(rest, first / -3)))
        assert not paid(problem, (*answer, first))
        assert not paid(problem, (first + problem.spanning[0], *rest))
        assert not paid(problem, (Vector.zero(len(first)), *rest))
        if rest:
            assert not paid(problem, tuple(rest))
            assert not paid(problem, (2 * rest[0], *rest))


def test_the_error_of_the_best_approximation_is_orthogonal_to_every_allowed_change():
    for problem, p in planted(BestPolynomialApproximation, each=3):
        inner, n = problem.inner, problem.inner.space.dim
        changes = [x**k for k in range(n)]
        if problem.through:
            at, value = problem.through
            assert p(at) == value
            changes = [(x - at) * q for q in changes[:-1]]
        error, kink, w = sym(problem.g - p), sym(problem.h) * x, sym(inner.weight)
        for q in changes:
            left = integral((error - kink) * q * w, inner.a, 0)
            assert left + integral((error + kink) * q * w, 0, inner.b) == 0
        assert p.degree < n and paid(problem, p)


def test_the_pseudoinverse_meets_the_four_penrose_conditions():
    for problem, answer in planted(Pseudoinverse):
        T, S = dm(problem.T.matrix), dm(answer)
        assert T * S * T == T and S * T * S == S
        for form in dm(gram(problem.on_V)) * S * T, dm(gram(problem.on_W)) * T * S:
            assert dagger(form) == form
        assert paid(problem, answer) and not paid(problem, answer.transpose())
