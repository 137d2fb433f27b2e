"""The topics of structure without coordinates, against real matrices on small cases."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import combinations, product
from operator import matmul

import pytest
import sympy

from ladr_axler import generate, grade
from ladr_axler.exact import (
    Matrix,
    Multiset,
    Polynomial,
    Vector,
    combination,
    eigenvalues,
    minimal_polynomial,
    null_space,
    range_of,
    span,
)
from ladr_axler.givens.constructions import Chain, OfTwo, by_theorem
from ladr_axler.givens.known_operators import JordanType
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.planting.nullities import block_sizes
from ladr_axler.planting.realizations import constructed, jordan_matrix, realized
from ladr_axler.tasks.catalogue import topic_named
from ladr_axler.tasks.split import split_of
from ladr_axler.theory.jordan_types import dimension, largest, polynomial_of
from ladr_axler.topics.ch05_eigenvalues.structure import SPACES, CommutantDimension, minimal
from ladr_axler.topics.ch07_operators import singular_chains
from ladr_axler.topics.ch08_jordan import roots

from ..givens.reader import equations, read
from ..oracle import matrix, sym
from ..topics.support import paid, planted
from .test_constructions import on_polynomials, rises, units
from .test_extremes import built, evaluate


def small(name, levels, each, limit):
    """The problems whose chains stay within this dimension."""
    for problem, answer in planted(topic_named(name), levels, each):
        T, steps = problem.T.start.blocks, problem.T.steps
        if all(dimension(reduce(by_theorem, steps[:k], T)) <= limit for k in range(len(steps) + 1)):
            yield problem, answer


def test_jordan_blocks_and_minimal_polynomials_are_those_of_the_matrices():
    blocks = list(small("derived_jordan_blocks", range(1, 11), 6, 32))
    polynomials = list(small("derived_minimal_polynomial", range(1, 11), 6, 24))
    assert len(blocks) >= 8 and len(polynomials) >= 8
    for problem, answer in blocks:
        found = rises(realized(problem.T), largest(problem.T.blocks))[problem.eigenvalue]
        assert paid(problem, tuple(map(Vector, block_sizes(found).items())))
        assert not paid(problem, (*answer, answer[0])) and not paid(problem, answer[1:])
    assert all(minimal_polynomial(realized(p.T)) == answer for p, answer in polynomials)


def test_smaller_blocks_never_change_a_derived_minimal_polynomial():
    def padded(T):
        return JordanType.of({(λ, k): 2 for λ, m in T.blocks for k in range(1, m + 1)})

    for problem, answer in planted(topic_named("derived_minimal_polynomial"), range(1, 11), 5):
        steps = [
            replace(step, other=padded(step.other))
            if isinstance(step, OfTwo) and step.other
            else step
            for step in problem.T.steps
        ]
        assert minimal(Chain(padded(problem.T.start), tuple(steps)).blocks) == answer


@pytest.mark.parametrize("space", SPACES)
def test_each_space_is_cut_out_by_its_equation(space):
    blocks = {(0, 3): 1, (0, 1): 1} if "skew" in space else {(1, 3): 1, (-1, 2): 1}
    problem, T = (
        CommutantDimension(Chain(JordanType.of(blocks), ()), space),
        sym(jordan_matrix(blocks)),
    )
    text, basis = problem.question(), units(T.rows, T.rows)
    left, right = equations(text)[-1]
    if "bilinear" in text:
        sign = 1 if "symmetric bilinear" in text else -1
        basis = [E + sign * E.T for E in basis]
        for old, new in (
            (r"\beta(T u", r"(T^{\mathsf T} X"),
            (r"\beta(u", "(X"),
            (", T v", " T"),
            (", v", ""),
        ):
            left, right = left.replace(old, new), right.replace(old, new)
    images = [read(left, T=T, X=X) - read(right, T=T, X=X) for X in basis]
    whole, rank = (span(matrix(X).flatten() for X in Xs).dim for Xs in (basis, images))
    assert problem.solve() == whole - rank > 0


def test_constrained_maps_are_the_solutions_of_their_equations():
    for problem, _ in planted(topic_named("constrained_maps"), range(1, 11), 1):
        # One of each piece is enough to test the count, and keeps the matrices small.
        C, present = problem.subspaces, dict(problem.counts)
        world = built(C, [piece in present for piece in C.pieces()])
        facts = equations(problem.question().replace(r", \quad ", "$, $"))
        problem = replace(problem, dimensions=tuple(evaluate(q, world) for q, _ in facts))
        sides = [
            [eval(C.write_subspace(U).replace(r"\cap", "&"), world) for U in inclusion]
            for inclusion in problem.inclusions
        ]
        rows = [
            Matrix.outer(φ, a).flatten()
            for A, B in sides
            for a, φ in product(A.basis, B.annihilator().basis)
        ]
        n = world["V"].dim
        assert problem.solve() == n * n - span(rows, n * n).dim


def singular_steps(T, c):
    """For each construction: a basis of its domain, the map, and the dimension of its target."""
    (w, v), A = T.shape, T.transpose()
    V, W = (Matrix.identity(n).rows() for n in (v, w))

    def maps(X, Y):
        return [Matrix.outer(y, x) for x in X for y in Y]

    def both(X, Y):
        return [(x, 0 * Y[0]) for x in X] + [(0 * X[0], y) for y in Y]

    B = Matrix.from_columns(range_of(A).basis)
    pseudoinverse = B @ (B.transpose() @ A @ T @ B).inverse() @ B.transpose() @ A
    skew = [Matrix.outer(a, b) - Matrix.outer(b, a) for a, b in combinations(V, 2)]
    return {
        "adjoint": (W, lambda y: A @ y, v),
        "pseudoinverse": (W, lambda y: pseudoinverse @ y, v),
        "restriction": (B.columns(), lambda x: T @ x, w),
        "cubic": (V, lambda x: (T @ A @ T - c * T) @ x, w),
        "stack": (V, lambda x: (T @ x, c * x), w + v),
        "graph": ([(x, T @ x) for x in V], lambda p: p[1], w),
        "rotation": (both(V, W), lambda p: (c * p[0] - A @ p[1], T @ p[0] + c * p[1]), v + w),
        "sandwich": (maps(W, V), lambda X: T @ X @ T, v * w),
        "skew": (skew, lambda X: T @ X @ A, w * (w - 1) // 2),
        "commutator": (maps(V, W), lambda X: T @ A @ X - X @ A @ T, v * w),
        "pair": (both(maps(V, V), maps(W, W)), lambda p: T @ p[0] - p[1] @ T, v * w),
        "symmetrized": (maps(V, W), lambda X: A @ X + X.transpose() @ T, v * v),
    }


@pytest.mark.parametrize("kind", singular_chains.WORDS)
def test_singular_values_are_those_of_the_real_map(kind):
    def entries(item):
        if isinstance(item, tuple):
            return [a for part in item for a in entries(part)]
        return list(item.flatten() if isinstance(item, Matrix) else item)

    def gram(items):
        A = Matrix(map(entries, items))
        return A @ A.transpose()

    T = Matrix([[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 2], [0, 0, 0, 0], [0, 0, 0, 0]])
    basis, R, target = singular_steps(T, 2)[kind]
    squares = Counter(eigenvalues(gram(basis).solve(gram(map(R, basis)))))
    problem = topic_named("derived_singular_values")((4, 5), ((4, 1), (5, 1)), ((kind, 2),))
    assert paid(problem, tuple(map(Vector, squares.items())))
    assert problem.certify(Level(1)) == problem.solve() and problem.result.w == target


def test_closed_forms_for_dimensions_hold_far_beyond_the_values_that_gave_them():
    for problem, answer in planted(topic_named("dimension_in_n"), range(1, 11), 4):
        assert all(answer(n) == problem.measure(problem.T.at(n)) for n in (41, 42, 43, 100))


def test_dimensions_in_n_are_those_of_the_matrices():
    for problem, _ in planted(topic_named("dimension_in_n"), range(1, 5), 2):
        T = replace(problem.T, slope=1, offset=4)
        A = on_polynomials(equations(T.define("T", "V"))[-1][1], 5)
        if dimension(reduce(by_theorem, problem.steps, T.at(1))):
            A = reduce(constructed, problem.steps, A)
            assert problem.measure(T.at(1)) == (A**problem.power).rank()


def test_traces_in_n_are_those_of_the_operators_as_written():
    for problem, answer in planted(topic_named("trace_in_n"), range(1, 11), 1):
        formulas = equations(problem.question())
        named = {left[1]: on_polynomials(right, 11, n=11) for left, right in formulas}
        assert reduce(matmul, [named[name] for name in problem.word]).trace() == answer(11)


def nilpotent_forms(n):
    return [{(0, m): k for m, k in Counter(sizes).items()} for sizes in roots.partitions(n, n)]


@pytest.mark.parametrize("k", [2, 3, 4])
def test_the_roots_are_all_the_forms_with_that_power(k):
    forms = nilpotent_forms(11)
    powers = [polynomial_of(Polynomial.monomial(k), S) for S in forms]
    for T in forms:
        found = sorted(sorted(S.items()) for S in roots.roots(T, k))
        assert found == sorted(sorted(S.items()) for S, P in zip(forms, powers) if P == T)


@pytest.mark.parametrize(("condition", "sign"), [("alternating", -1), ("symmetric", 1)])
def test_which_operators_are_skew_for_a_nondegenerate_form(condition, sign):
    for S in nilpotent_forms(6):
        N, I, rng = jordan_matrix(S), Matrix.identity(6), Rng("skew")
        skew = null_space(N.transpose().kronecker(I) + I.kronecker(N.transpose())).basis
        B = Matrix.unflatten(combination(rng.integers(len(skew), 1000), skew), 6)
        exists = (B + sign * B.transpose()).is_invertible()
        assert roots.holds_of_blocks(condition, S) == exists
        assert roots.holds_of_rises(condition, rises(N, [0])[0]) == exists


def test_every_jordan_form_that_fits_is_paid_and_no_other():
    Hidden = topic_named("hidden_jordan_blocks")
    (problem, _), *_ = planted(Hidden, (3,), 1)
    step = problem.steps[0]
    results = [(S, rises(constructed(jordan_matrix(S), step), [0])[0]) for S in nilpotent_forms(5)]
    for _, target in results:
        problem = Hidden(5, (step,), tuple(block_sizes(target).items()))
        for S, found in results:
            sizes = Multiset(m for (_, m), n in S.items() for _ in range(n))
            assert paid(problem, sizes) == (found == target)
    assert not paid(problem, Multiset([1, 1, 1, 1, 1, 0])) and not paid(problem, Multiset([10**9]))


def test_the_split_ignores_the_order_of_facts_and_how_an_operator_is_told():
    for problem, _ in planted(topic_named("subspace_extremes"), (7,), 20):
        assert split_of(replace(problem, facts=problem.facts[::-1])) == split_of(problem)
    for problem, _ in planted(topic_named("commutant_dimension"), (2,), 20):
        retold = JordanType(problem.T.start.triples[::-1], "nullities")
        assert split_of(replace(problem, T=Chain(retold, ()))) == split_of(problem)


def test_a_closed_form_may_be_given_factored():
    Trace = topic_named("trace_in_n")
    task = next(iter(generate(topics=Trace.name, levels=3, count=1)))
    n = read("n")
    factored = read(task.answer).factor(n)
    assert (
        factored.is_Mul and grade(task.problem, rf"\boxed{{{sympy.latex(factored)}}}").reward == 1
    )
