"""Chapter 1 against SymPy, with other right answers and near misses."""

import sympy

from ladr_axler.exact import Vector, combination
from ladr_axler.planting.draws import Rng
from ladr_axler.topics.ch01_vector_spaces.axioms import QuadraticAddition, UnusualOperations
from ladr_axler.topics.ch01_vector_spaces.closure import (
    RELATIONS,
    ClosureCounterexample,
    NonlinearLocus,
    SubspaceTest,
    UnionOfSpans,
)
from ladr_axler.topics.ch01_vector_spaces.complex_numbers import ComplexEquation
from ladr_axler.topics.ch01_vector_spaces.direct_sums import DirectSumPart, NontrivialZeroSum
from tests import oracle
from tests.oracle import rank, sym, x
from tests.topics.subspace_oracle import basis_of, kernel, reading
from tests.topics.support import paid, planted


def test_the_solution_satisfies_the_complex_equations():
    for problem, answer in planted(ComplexEquation):
        A, B, c = (sym(re) + sympy.I * sym(im) for re, im in (problem.A, problem.B, problem.c))
        z = sym(answer)
        barred = (B * z).conjugate() if problem.bar == "over a sum" else B * z.conjugate()
        assert (A * z + barred - c).expand().is_zero_matrix
        assert paid(problem, answer)


def test_unusual_additions_are_commutative_and_associative():
    rng = Rng("axioms")
    for problem, _ in planted(UnusualOperations):
        add = problem.add
        u, v, w = (rng.vector(add.dim, 9) / 2 for _ in range(3))
        assert add(u, v) == add(v, u) and add(add(u, v), w) == add(u, add(v, w))
        assert add(u, problem.zero) == u


def logarithm(add, v):
    """An isomorphism onto ℝⁿ with its usual operations."""
    if isinstance(add, QuadraticAddition):
        L, B, c, v = sym([add.L, add.B, add.c, v])
        # With 0 ⊕ e = 0, the zero e solves Le + c = 0.
        s = v + L.solve(c)
        return s - B * s.applyfunc(lambda a: a**2) / 2
    n = add.dim
    g, p = (sympy.Poly([*sym(u)[::-1], 1], x, domain="QQ") for u in (add.g, v))
    h, power, total = g * p - 1, g.one, g.zero
    for k in range(1, n + 1):
        power = (power * h).rem(sympy.Poly(x ** (n + 1)))
        total += power * sympy.Rational((-1) ** (k + 1), k)
    return sympy.Matrix([total.nth(k) for k in range(1, n + 1)])


def test_the_logarithm_turns_unusual_combinations_into_usual_ones():
    for problem, answer in planted(UnusualOperations, each=3):
        difference = logarithm(problem.add, answer)
        for λ, v in zip(problem.scalars, problem.vectors):
            difference -= sym(λ) * logarithm(problem.add, v)
        assert difference.is_zero_matrix and paid(problem, answer)


def functionals(S):
    if not S.readings:
        return sym(S.rows)
    return sym(S.rows) * sympy.Matrix([reading(r, S.space.dim) for r in S.readings])


def is_subspace(S):
    """For a locus: whether the values of α and β that it allows are closed under addition."""
    if isinstance(S, NonlinearLocus):
        F, holds = functionals(S), RELATIONS[S.relation][1]
        image = oracle.vectors((F[-2:, :] * kernel(F[:-2, :])).columnspace())
        points = [Vector([a, b]) for a in (-1, 0, 1) for b in (-1, 0, 1)]
        points = points if len(image) == 2 else [k * image[0] for k in range(-2, 3)]
        members = [p for p in points if holds(*p)]
        return all(holds(*(p + q)) for p in members for q in members)
    U = basis_of(S.U)
    if isinstance(S, UnionOfSpans):
        W = basis_of(S.W)
        return rank(U.row_join(W)) == max(U.cols, W.cols)
    return rank(U.row_join(sym(S.v))) == U.cols


def test_subspaces_are_the_sets_that_are_closed():
    cases = planted(SubspaceTest, each=8)
    for problem, label in cases:
        assert is_subspace(problem.S) == label and paid(problem, label)
    forms = {(getattr(p.S, "relation", type(p.S)), label) for p, label in cases}
    assert len({form for form, _ in forms}) == len(RELATIONS) + 2
    assert {label for _, label in forms} == {True, False}


def test_any_counterexample_to_closure_is_paid_and_nothing_else():
    for problem, (u, w) in planted(ClosureCounterexample, each=3):
        F = functionals(problem.S)
        assert (F[:-2, :] * oracle.columns([u, w])).is_zero_matrix
        assert not is_subspace(problem.S)
        assert paid(problem, (w, u))
        for free in oracle.vectors(kernel(F).columnspace()):
            assert paid(problem, (u + free / 3, w - free / 3))
        assert paid(problem, (u / -2, w / -2)) == (problem.total is None)
        outside = oracle.vector(F[0, :])
        for wrong in [(u, u), (u, -u), (u + w, 0 * u), (u + outside, w - outside)]:
            assert not paid(problem, wrong)


def test_members_taken_at_random_are_no_counterexample():
    rng = Rng("members")
    for problem, (u, w) in planted(ClosureCounterexample, each=3):
        # A union's members lie along u or along w; the other sets fill almost all of their plane.
        mixed = problem.total is None
        a, b, c, d = rng.dense_vector(4, 1000)
        members = a * u + mixed * b * w, mixed * c * u + d * w
        assert all(v in problem.S for v in members) and not paid(problem, members)


def test_the_part_is_in_its_summand_and_the_rest_in_the_others():
    for problem, part in planted(DirectSumPart):
        first, *others = map(basis_of, problem.summands)
        rest = sympy.Matrix.hstack(*others)
        assert rank(first.row_join(rest)) == first.cols + rest.cols == problem.space.dim
        assert rank(first.row_join(sym(part))) == first.cols
        assert rank(rest.row_join(sym(problem.v - part))) == rest.cols
        assert paid(problem, part)


def test_any_nontrivial_way_to_write_zero_is_paid_and_nothing_else():
    for problem, (u, v, w) in planted(NontrivialZeroSum):
        bases = [*map(basis_of, problem.summands)]
        for U, W in zip(bases, bases[1:] + bases):
            assert rank(U.row_join(W)) == U.cols + W.cols
        c = iter(oracle.vector(kernel(sympy.Matrix.hstack(*bases))[:, 0]))
        found = [
            combination([next(c) for _ in range(U.cols)], oracle.matrix(U).columns()) for U in bases
        ]
        assert paid(problem, tuple(found)) and paid(problem, (u / -7, v / -7, w / -7))
        for wrong in [(v, u, w), (u, v, -w), (u, -u, 0 * u), (0 * u,) * 3]:
            assert not paid(problem, wrong)
