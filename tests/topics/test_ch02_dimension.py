"""Chapter 2 against SymPy, with other right answers and near misses."""

import sympy

from ladr_axler import grade
from ladr_axler.answers import latex
from ladr_axler.exact import Polynomial, Vector
from ladr_axler.givens.formulas import write_product
from ladr_axler.tasks.codec import encode
from ladr_axler.topics.ch02_dimension.bases import BasisCoordinates, SubspaceBasis
from ladr_axler.topics.ch02_dimension.independence import (
    DependenceRelation,
    LinearIndependence,
    SpanParameter,
)
from ladr_axler.topics.ch02_dimension.sums import IntersectionBasis, SumIntersectionDimension
from tests import oracle
from tests.oracle import columns, rank, sym, x
from tests.topics.subspace_oracle import basis_of, kernel, reading
from tests.topics.support import paid, planted


def test_independence_is_full_rank():
    for problem, label in planted(LinearIndependence, each=4):
        polynomials = [sympy.Poly(sym(q), x).shift(-a) for q, a in problem.expansions]
        A = sympy.Matrix([[p.nth(k) for k in range(problem.space.dim)] for p in polynomials])
        assert (rank(A) == len(polynomials)) == label and paid(problem, label)


def test_any_dependence_relation_is_paid_and_nothing_else():
    for problem, relation in planted(DependenceRelation):
        relations = kernel(columns(problem.vectors))
        assert relations.cols == 1 and min(map(abs, relation.primitive())) > 1
        assert paid(problem, oracle.vector(relations) / -3)
        assert not paid(problem, 0 * relation)
        assert not paid(problem, relation + Vector.unit(len(relation), 0))


def test_the_parameter_puts_the_vector_in_the_span_and_its_neighbours_do_not():
    for problem, answer in planted(SpanParameter, each=3):
        for t in (answer, answer + 1, -answer):
            (first, *rest), v = problem.vectors, problem.v
            if problem.moving == "span":
                first += t * problem.w
            else:
                v += t * problem.w
            inside = rank(columns([first, *rest, v])) == rank(columns([first, *rest]))
            assert inside == (t == answer) == paid(problem, t)


def conditions(problem):
    n = problem.space.dim
    rows = [reading((k, a), n) for a, m in problem.zeros for k in range(m)]
    for (c, first), (d, second) in problem.equations:
        rows.append([c * a + d * b for a, b in zip(reading(first, n), reading(second, n))])
    return sympy.Matrix(rows)


def test_any_basis_of_the_polynomials_is_paid_and_nothing_else():
    for problem, basis in planted(SubspaceBasis):
        found = oracle.matrix(kernel(conditions(problem))).columns()
        first, *rest = basis
        assert paid(problem, tuple(map(Polynomial.from_coordinates, found)))
        assert paid(problem, (*[p + first for p in rest], first / -3))
        assert not paid(problem, (*basis, first))
        assert not paid(problem, (first + 1, *rest))
        assert not paid(problem, (first * Polynomial.monomial(problem.space.dim), *rest))
        if rest:
            assert not paid(problem, tuple(rest))
            assert not paid(problem, (2 * rest[0], *rest))


def test_many_zeros_may_be_left_as_a_factor():
    cases = [case for case in planted(SubspaceBasis, range(6, 11), 4) if len(case[0].zeros) > 1]
    assert cases
    for problem, basis in cases:
        zeros = [a for a, m in problem.zeros for _ in range(m)]
        factor, Z = (
            write_product([Polynomial([-a, 1]) for a in zeros]),
            Polynomial.from_zeros(zeros),
        )
        answer = ", ".join(f"{factor}({latex.polynomial(p // Z)})" for p in basis)
        assert grade(encode(problem), rf"\boxed{{{answer}}}").reward == 1


def test_coordinates_rebuild_the_vector_from_a_basis():
    for problem, c in planted(BasisCoordinates, each=3):
        B = columns(problem.basis)
        assert rank(B) == problem.space.dim and B * sym(c) == sym(problem.v) and paid(problem, c)


def intersection(U, W):
    return U * kernel(U.row_join(W))[: U.cols, :]


def test_the_dimension_of_a_sum():
    for problem, answer in planted(SumIntersectionDimension, each=4):
        U, W = basis_of(problem.U), basis_of(problem.W)
        total, common = rank(U.row_join(W)), (problem.U.subspace & problem.W.subspace).dim
        assert total == U.cols + W.cols - common
        assert answer == (total if problem.asked == "sum" else common) and paid(problem, answer)


def test_any_basis_of_the_intersection_is_paid_and_nothing_else():
    for problem, basis in planted(IntersectionBasis):
        U, W = basis_of(problem.U), basis_of(problem.W)
        first, *rest = basis
        assert paid(problem, oracle.matrix(intersection(U, W)).columns())
        assert paid(problem, (*[v + first for v in rest], first / -3))
        assert not paid(problem, (*basis, first))
        for one, other in ((U, W), (W, U)):
            only = next(v for v in one.columnspace() if rank(other.row_join(v)) > other.cols)
            assert not paid(problem, (oracle.vector(only), *rest))
        if rest:
            assert not paid(problem, tuple(rest))
            assert not paid(problem, (2 * rest[0], *rest))
