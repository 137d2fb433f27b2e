"""The topics of structure without coordinates, against real matrices on small cases."""

from dataclasses import replace
from functools import reduce
from operator import matmul

import pytest
import sympy
from sympy.utilities.iterables import partitions

from ladr_axler import generate, grade
from ladr_axler.exact import (
    Multiset,
    Vector,
    combination,
    minimal_polynomial,
    null_space,
    span,
)
from ladr_axler.givens.chains import Chain, Intertwiners, by_theorem
from ladr_axler.givens.constructions import OfTwo
from ladr_axler.givens.known_operators import JordanType
from ladr_axler.planting.draws import Rng
from ladr_axler.planting.nullities import block_sizes
from ladr_axler.planting.realizations import constructed, jordan_matrix, realized
from ladr_axler.tasks.catalogue import topic_named
from ladr_axler.tasks.split import split_of
from ladr_axler.theory.jordan_types import dimension, largest
from ladr_axler.topics.ch05_eigenvalues.structure import (
    SPACES,
    CommutantDimension,
    by_minimal_polynomial,
    minimal,
)

from ..givens.reader import equations, read, x
from ..oracle import matrix, sym
from ..topics.support import paid, planted
from .test_constructions import on_polynomials, rises, units


def small(name, levels, each, limit):
    """The problems whose chains stay within this dimension."""
    for problem, answer in planted(topic_named(name), levels, each):
        T, steps = problem.T.start.blocks, problem.T.steps
        if all(dimension(reduce(by_theorem, steps[:k], T)) <= limit for k in range(len(steps) + 1)):
            yield problem, answer


def test_jordan_blocks_and_minimal_polynomials_are_those_of_the_matrices():
    blocks = list(small("derived_jordan_blocks", range(1, 11), 6, 32))
    polynomials = list(small("derived_minimal_polynomial", range(1, 8), 6, 24))
    assert len(blocks) >= 8 and len(polynomials) >= 8
    for problem, answer in blocks:
        found = rises(realized(problem.T), largest(problem.T.blocks))[problem.eigenvalue]
        assert paid(problem, tuple(map(Vector, block_sizes(found).items())))
        assert not paid(problem, (*answer, answer[0])) and not paid(problem, answer[1:])
    assert all(minimal_polynomial(realized(p.T)) == answer for p, answer in polynomials)


def test_smaller_blocks_never_change_a_derived_minimal_polynomial():
    def padded(T):
        return JordanType.of({(λ, k): 2 for λ, m in T.blocks for k in range(1, m + 1)})

    for problem, answer in planted(topic_named("derived_minimal_polynomial"), range(1, 8), 5):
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


@pytest.mark.parametrize(("k", "l"), [(2, 2), (2, 3), (3, 3), (4, 2)])
def test_the_minimal_polynomial_on_intertwiners_is_that_of_the_matrix(k, l):
    Derived = topic_named("derived_minimal_polynomial")
    for c, m, λ in (-1, 6, 1), (1, 3, -1), (-2, 4, 1):
        S, T = {(0, m): 1, (0, 1): 1, (λ, 3): 1}, {(0, 6): 1, (1, 3): 1}
        last = Intertwiners(by_minimal_polynomial(S), (k, l), c)
        problem = Derived(Chain(by_minimal_polynomial(T), ()), last)
        # As matrices on the entries of X, products on its left and on its right commute.
        left, right = jordan_matrix(S), jordan_matrix(T).transpose()
        left, right = left.kronecker(right**0), (left**0).kronecker(right)
        names = {"S": x, "T": read("y"), "X": 1}
        (first, second), (_, image) = equations(problem.question())
        assert read(f"{first} - {second}", **names) == read(f"x^{k} - y^{l}")
        assert read(image, **names) == x + c * read("y")
        solutions = null_space(left**k - right**l).basis
        X = combination(Rng("generic").integers(len(solutions), 1000), solutions)
        assert minimal_polynomial(left + c * right, X) == problem.solve()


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
    return [{(0, m): k for m, k in counts.items()} for counts in partitions(n)]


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
