"""The lists of pieces are complete, the bounds hold, and real examples attain them."""

import re
from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import combinations, pairwise, product
from math import floor, prod
from operator import matmul

import mpmath
import pytest

from ladr_axler.exact import (
    Matrix,
    Polynomial,
    Subspace,
    Vector,
    characteristic_polynomial,
    null_space,
    range_of,
    span,
)
from ladr_axler.givens.configurations import (
    CycleOfMaps,
    FormWithFlag,
    PathOfMaps,
    Subspaces,
    open_quantities,
    row,
)
from ladr_axler.planting.draws import Rng
from ladr_axler.planting.pieces import whole_point
from ladr_axler.tasks.catalogue import topic_named
from ladr_axler.theory.programs import Program
from ladr_axler.topics.ch07_operators.extremes import EigenvalueExtremes, interlacing

from ..givens.reader import equations, formulas
from ..topics.support import planted

READ = [Subspaces(1, 2), Subspaces(3, 2), PathOfMaps(3), CycleOfMaps(1, 4), CycleOfMaps(2, 3)]
READ += [FormWithFlag(1), FormWithFlag(3)]


def test_the_simplex_method_finds_the_best_vertex():
    rng = Rng("programs")
    for _ in range(150):
        A, b, c = (
            [[1] * 5, rng.integers(5, 2), rng.integers(5, 1)],
            [7, *rng.integers(2, 4)],
            rng.integers(5, 3),
        )
        values = []
        for support in combinations(range(5), 3):
            try:
                x = Matrix(A).submatrix(range(3), support).solve(Vector(b))
            except ArithmeticError:
                continue
            values += [x.dot(Vector(c[k] for k in support))] * (min(x) >= 0)
        program = Program(A, b, c)
        best = program.optimum()
        found = [program.value(best.point), program.bound(best.multipliers)] if best else []
        assert found == sorted(values)[-1:] * 2


def test_a_false_certificate_is_refused():
    program = Program([[1, 2]], [5], [1, 3])
    for check, claim in (program.value, [0, 3]), (program.value, [-1, 3]), (program.bound, [1]):
        with pytest.raises(ArithmeticError):
            check(Vector(claim))
    assert Program([[1, -1]], [1], [1, 0]).optimum() is None


def axes(n, chosen):
    return span([Vector.unit(n, k) for k in chosen], n)


def built(C, counts):
    """Real subspaces and matrices, by their names in the prompt, with so many of each piece."""
    pieces = [piece for piece, count in zip(C.pieces(), counts) for _ in range(int(count))]
    if isinstance(C, Subspaces):
        n, vectors = 0, [[] for _ in pieces[0]]
        total = sum(1 if piece[0] == 1 else 2 for piece in pieces)
        for piece in pieces:
            e, f = Vector.unit(total, n), Vector.unit(total, n + 1)
            for found, U in zip(vectors, piece):
                found += {0: [], 1: [e], 2: [f], 4: [e + f], 7: [e, f]}[U]
            n += 1 if piece[0] == 1 else 2
        return {f"U_{k}" if k else "V": span(found, n) for k, found in enumerate(vectors)}
    if isinstance(C, FormWithFlag):
        blocks = [Matrix([[0, 1], [1, 0]] if sign == 2 else [[sign]]) for sign, *_ in pieces]
        return with_flag(C, Matrix.block_diagonal(*blocks), [j for p in pieces for j in p[1:]])
    places = [(j, (i, k)) for i, piece in enumerate(pieces) for k, j in enumerate(piece)]
    n = len(places)
    step = Matrix([[b == (i, k + 1) for _, (i, k) in places] for _, b in places])
    return with_spaces(C, step, [j for j, _ in places]) if n else {}


def with_flag(C, gram, levels):
    n = gram.order
    flag = {f"U_{j}": axes(n, [k for k in range(n) if levels[k] <= j]) for j in range(1, 4)}
    return {"V": axes(n, range(n)), "U": flag["U_1"], "gram": gram, **flag}


def with_spaces(C, step, spaces):
    """The spaces are summands of one, on which `step` is the sum of the maps."""
    n, world = len(spaces), {}
    for j in C.spaces():
        V = world[C.space(j)] = axes(n, [k for k in range(n) if spaces[k] == j])
        world[C.product(j, 1)] = step @ Matrix.diagonal([int(space == j) for space in spaces]), V
    return world


def evaluate(quantity, world):
    """The value of a quantity as the prompt writes it."""
    measure, text = re.fullmatch(r"(\\dim|n_\+|n_-) ?(.*)", quantity).groups()

    def subspace_of_word(match):
        word = re.sub(r"(\(\w+\)|T)\^(\d)", lambda m: m[1].strip("()") * int(m[2]), match[2])
        factors = [world[name] for name in re.findall(r"T_\d|[ST]", word)]
        A = reduce(matmul, [A for A, _ in factors])
        return held(range_of(A) if match[1] == "range" else null_space(A) & factors[-1][1])

    def orthogonal(match):
        U = world[match[1]]
        return held(span([world["gram"] @ u for u in U.basis], U.n).annihilator())

    def held(U):
        names[f"X{len(names)}"] = U
        return f"X{len(names) - 1} "

    names = dict(world)
    text = re.sub(
        r"\\operatorname\{(\w+)\} ((?:\([ST]+\)\^\d|T[_^]\d ?|[ST])+)", subspace_of_word, text
    )
    text = re.sub(r"([UV](?:_\d)?)\^\\perp", orthogonal, text)
    U: Subspace = eval(text.replace(r"\cap", "&"), names)
    if measure == r"\dim" or not U.dim:
        return U.dim
    B = Matrix(U.basis)
    gram = B @ world["gram"] @ B.transpose() * (1 if measure == "n_+" else -1)
    # All the zeros are real, so Descartes's rule counts the positive ones.
    signs = [a > 0 for a in characteristic_polynomial(gram).numerators if a]
    return sum(a != b for a, b in pairwise(signs))


def at_random(C, rng):
    """A configuration that knows nothing of the pieces, sparse enough to be degenerate."""

    def sparse(n):
        return Vector([rng.integer(-1, 1) * rng.chance(2, 3) for _ in range(n)])

    if isinstance(C, Subspaces):
        chain = [sparse(5) for _ in range(4)]
        cuts = sorted(rng.integer(1, 4) for _ in range(C.nested))
        lists = [chain[:cut] for cut in cuts] + [
            [sparse(5) for _ in range(2)] for _ in range(C.free)
        ]
        return {"V": axes(5, range(5))} | {f"U_{k}": span(U, 5) for k, U in enumerate(lists, 1)}
    if isinstance(C, FormWithFlag):
        A = Matrix([sparse(5) for _ in range(5)])
        gram = Matrix([[A[min(j, k), max(j, k)] for k in range(5)] for j in range(5)])
        return with_flag(C, gram, [rng.integer(1, C.nested + 1) for _ in range(5)])
    # A map that only ever climbs through grades is nilpotent.
    first, cycle = C.spaces()[0], len(C.spaces())
    grades = [rng.integer(0, len(max(C.pieces(), key=len)) - 1 - (cycle == 2)) for _ in range(9)]
    step = Matrix(
        [
            [rng.integer(-1, 1) * (g > h and (g - h) % cycle == 1 % cycle) for h in grades]
            for g in grades
        ]
    )
    return with_spaces(C, step, [first + g % cycle for g in grades])


@pytest.mark.parametrize("C", READ, ids=str)
def test_every_configuration_is_a_sum_of_the_pieces(C):
    quantities = [*C.basics(), *[group[-1] for group in open_quantities(C)]]
    table, rng = Matrix([row(C, q) for q in quantities]), Rng(str(C))
    assert table.nullity() == 0
    for _ in range(4):
        world = at_random(C, rng)
        counts = table.solve(Vector(evaluate(C.write(q), world) for q in quantities))
        assert counts.denominator == 1 and min(counts) >= 0


@pytest.mark.parametrize("name", ["subspace", "rank", "nullity", "signature"])
def test_a_real_example_meets_the_prompt_and_attains_each_bound(name):
    for problem, answer in planted(topic_named(f"{name}_extremes"), (2, 7), 1):
        text = problem.question().replace(r", \quad ", "$, $")
        facts = [(q, n) for q, n in equations(text) if q.startswith((r"\dim", "n_"))]
        assert len(facts) == problem.depth()
        for end, (_, program, best) in zip(answer, problem.optima, strict=True):
            counts = whole_point(program, best.point, floor(program.value(best.point)))
            # Dimensions add over a direct sum, so each piece is built once.
            worlds = [
                (n, built(problem.configuration, Vector.unit(len(counts), k)))
                for k, n in enumerate(counts)
                if n
            ]
            for quantity, value in [*facts, (formulas(text)[-1], end)]:
                assert sum(n * evaluate(quantity, world) for n, world in worlds) == int(value)


def test_the_bounds_are_those_of_a_search_through_all_jordan_forms():
    for problem, answer in planted(topic_named("nullity_extremes"), (1,), 12):
        (n,), program = problem.dimensions, problem.program(1)
        points = [Vector([n - 2 * j - 3 * k, j, k]) for j, k in product(range(26), range(17))]
        fits = [x for x in points if min(x) >= 0 and Matrix(program.A) @ x == Vector(program.b)]
        values = list(map(program.value, fits))
        assert answer == Vector([min(values), max(values)])


@pytest.mark.parametrize("move", list(product(["add", "subtract", "compress"], [1, 2])))
def test_eigenvalues_interlace(move):
    (kind, r), rng = move, Rng(str(move))
    for _ in range(3):
        A, B = rng.matrix(5, 5, 4), rng.matrix(5, r, 3)
        T, P = A + A.transpose(), B @ B.transpose()
        moved = {"add": T + P, "subtract": T - P, "compress": T.submatrix(range(r, 5), range(r, 5))}
        λ = [
            sorted(mpmath.eigsy(mpmath.matrix(X.numerators), eigvals_only=True), reverse=True)
            for X in (T, moved[kind])
        ]
        assert all(λ[a][i - 1] >= λ[b][j - 1] - 1e-9 for (a, i), (b, j) in interlacing(move, 5))


def assert_attained(kind, before, after):
    """A vector with these squared coordinates, in an eigenbasis, makes the step of rank 1."""
    shared = Counter(before) & Counter(after)
    a, b = (list((Counter(λ) - shared).elements()) for λ in (before, after))
    if not a:
        return
    weights = [prod(s - t for t in b) / Fraction(prod(s - t for t in a if t != s)) for s in a]
    D, ones = Matrix.diagonal(a), Vector([1] * len(a))
    outer = Matrix.outer(ones, Vector(weights))
    assert all(w * (-1 if kind == "add" else 1) >= 0 for w in weights)
    # Conjugation by the square roots of the weights makes these matrices symmetric.
    P = D**0 - outer
    T, zeros = (P @ D @ P, [*b, 0]) if kind == "compress" else (D - outer, b)
    assert characteristic_polynomial(T) == Polynomial.from_zeros(zeros)


def test_real_operators_attain_the_extreme_eigenvalues():
    for problem, answer in planted(EigenvalueExtremes, range(1, 11), 2):
        for end, (_, _, best) in zip(answer, problem.optima, strict=True):
            unknowns = iter(-best.multipliers)
            λ = [problem.spectrum] + [[next(unknowns) for _ in range(n)] for n in problem.sizes[1:]]
            assert all(list(spectrum) == sorted(spectrum, reverse=True) for spectrum in λ)
            for (k, j), value in [*problem.facts, (problem.asked, end)]:
                assert (λ[k][j - 1] if j else sum(λ[k])) == value
            for (kind, r), (a, b) in zip(problem.moves, pairwise(λ)):
                between = {
                    "add": list(map(max, a, [*b[1:], a[-1]])),
                    "subtract": list(map(min, a, [a[0], *b])),
                    "compress": list(map(max, a[1:], [*b, a[-1]])),
                }
                for before, after in pairwise([a, between[kind], b] if r == 2 else [a, b]):
                    assert_attained(kind, before, after)
