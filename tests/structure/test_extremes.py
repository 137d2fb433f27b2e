"""The lists of pieces are complete, the bounds hold, and real examples attain them."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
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
from ladr_axler.givens.configurations import FormWithFlag, Subspaces, open_quantities, row
from ladr_axler.givens.map_configurations import CycleOfMaps, PathOfMaps, Pencil
from ladr_axler.planting.draws import Rng
from ladr_axler.tasks.catalogue import topic_named
from ladr_axler.theory.interlacing import interlacing
from ladr_axler.theory.programs import Program, whole_point
from ladr_axler.topics.ch07_operators.extremes import (
    EigenvalueExtremes,
    SingularValueExtremes,
)
from ladr_axler.topics.interlaced import form_of

from ..givens.reader import equations, formulas
from ..topics.support import planted

READ = [Subspaces(1, 2), Subspaces(3, 2), PathOfMaps(3), CycleOfMaps(1, 4), CycleOfMaps(2, 3)]
READ += [FormWithFlag(1), FormWithFlag(3), Pencil(3), Pencil(5)]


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
    if isinstance(C, Pencil):
        ((v, w, j),) = pieces
        if v != w:
            return with_pencil(v, w, lambda j, k: j == k, lambda j, k: j - k == w - v)
        s, t = [(3, 1), (0, 1), (1, 0), (1, -1), (1, 1), (2, -1)][j]
        return with_pencil(1, 1, lambda j, k: s, lambda j, k: t)
    if isinstance(C, FormWithFlag):
        blocks = [Matrix([[0, 1], [1, 0]] if sign == 2 else [[sign]]) for sign, *_ in pieces]
        return with_flag(C, Matrix.block_diagonal(*blocks), [j for p in pieces for j in p[1:]])
    places = [(j, (i, k)) for i, piece in enumerate(pieces) for k, j in enumerate(piece)]
    n = len(places)
    step = Matrix([[b == (i, k + 1) for _, (i, k) in places] for _, b in places])
    return with_spaces(C, step, [j for j, _ in places]) if n else {}


def with_pencil(v, w, *entries):
    """V and W are summands of one space, in that order."""
    V, W = axes(v + w, range(v)), axes(v + w, range(v, v + w))
    S, T = (
        Matrix([[int(j >= v > k and entry(j - v, k)) for k in range(v + w)] for j in range(v + w)])
        for entry in entries
    )
    sums = {"(S + T)": S + T, "(S - T)": S - T, "(S + 2T)": S + 2 * T}
    return {"V": V, "W": W} | {name: (A, V) for name, A in ({"S": S, "T": T} | sums).items()}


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
        factors = [world[name] for name in re.findall(r"\(S . 2?T\)|T_\d|[ST]", word)]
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
        r"\\operatorname\{(\w+)\} (\(S . 2?T\)|(?:\([ST]+\)\^\d|T[_^]\d ?|[ST])+)",
        subspace_of_word,
        text,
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
    if isinstance(C, Pencil):
        entries = [lambda j, k: rng.nonzero(1) * rng.chance(1, 3)] * 2
        return with_pencil(rng.integer(4, 7), rng.integer(4, 7), *entries)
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
    table, rng = [row(C, q) for q in quantities], Rng(str(C))
    for _ in range(4):
        world = at_random(C, rng)
        program = Program(
            table, [evaluate(C.write(q), world) for q in quantities], [0] * len(table[0])
        )
        assert whole_point(program, program.optimum().point, 0) is not None


@pytest.mark.parametrize("name", ["subspace", "rank", "nullity", "signature"])
def test_a_real_example_meets_the_prompt_and_attains_each_bound(name):
    for problem, answer in planted(topic_named(f"{name}_extremes"), (2, 7), 1):
        text = problem.question().replace(r", \quad ", "$, $")
        facts = [(q, n) for q, n in equations(text) if q.startswith((r"\dim", "n_"))]
        assert len(facts) == len(problem.dimensions) + len(problem.facts)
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


def spectrum(A):
    return sorted(mpmath.eigsy(A, eigvals_only=True), reverse=True)


def value_of(form, λ):
    return sum(c * λ[k][j - 1] for (k, j), c in form.items())


@pytest.mark.parametrize("move", list(product(["add", "subtract", "compress"], [1, 2])))
def test_eigenvalues_interlace(move):
    (kind, r), rng = move, Rng(str(move))
    for _ in range(3):
        A, B = rng.matrix(5, 5, 4), rng.matrix(5, r, 3)
        T, P = A + A.transpose(), B @ B.transpose()
        moved = {"add": T + P, "subtract": T - P, "compress": T.submatrix(range(r, 5), range(r, 5))}
        λ = [spectrum(mpmath.matrix(X.numerators)) for X in (T, moved[kind])]
        assert all(value_of(form, λ) < 1e-9 for form in interlacing(0, move, 5))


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


@cache
def horn(r, n):
    """The triples of r places each that give Horn's inequalities in dimension n."""
    return [
        (I, J, K)
        for I, J, K in product(combinations(range(1, n + 1), r), repeat=3)
        if sum(I) + sum(J) == sum(K) + r * (r + 1) // 2
        and all(
            total(I, F) + total(J, G) <= total(K, H) + p * (p + 1) // 2
            for p in range(1, r)
            for F, G, H in horn(p, r)
        )
    ]


def total(values, places):
    return sum(values[j - 1] for j in places)


@pytest.mark.parametrize("topic", [EigenvalueExtremes, SingularValueExtremes])
def test_real_operators_attain_the_extremes(topic):
    for problem, answer in planted(topic, range(1, 11), 2):
        for end, extreme in zip(answer, problem.extremes(), strict=True):
            sizes = enumerate(problem.sizes)
            λ = [[extreme.values[k, j + 1] for j in range(n)] for k, n in sizes]
            assert all(list(values) == sorted(values, reverse=True) for values in λ)
            for reading, value in [*problem.facts, (problem.asked, end)]:
                assert value_of(form_of(reading), λ) == value
            if problem.summand:
                # Horn's conjecture, proved by Klyachko, Knutson and Tao, gives the matrices.
                n, α, β, γ = len(λ[0]), λ[0], [*problem.summand, 0, 0], λ[-1]
                triples = [triple for r in range(1, n) for triple in horn(r, n)]
                assert all(total(γ, K) <= total(α, I) + total(β, J) for I, J, K in triples)
                assert sum(γ) == sum(α) + sum(β)
            for (kind, r), (a, b) in zip(problem.moves, pairwise(λ)):
                between = {
                    "add": list(map(max, a, [*b[1:], a[-1]])),
                    "subtract": list(map(min, a, [a[0], *b])),
                    "compress": list(map(max, a[1:], [*b, a[-1]])),
                }
                for before, after in pairwise([a, between[kind], b] if r == 2 else [a, b]):
                    assert_attained(kind, before, after)


def rotation(rng, n):
    return mpmath.qr(mpmath.matrix([rng.integers(n, 1000) for _ in range(n)]))[0]


def logs_of_singular_values(A):
    return [mpmath.log(s, 2) / 2 for s in spectrum(A.T * A)]


def test_no_real_sum_or_product_passes_the_bounds():
    rng = Rng("sums")
    for problem, _ in planted(EigenvalueExtremes, (7, 8, 9), 1):
        n = len(problem.spectrum)
        for aligned in False, True:
            Q = mpmath.matrix(rng.shuffled(mpmath.eye(n).tolist())) if aligned else rotation(rng, n)
            α, β = problem.spectrum, [*problem.summand, 0, 0][:n]
            T, S = (mpmath.diag([2.0 ** (a / 4) for a in λ]) for λ in (α, β))
            of_sum = spectrum(mpmath.diag(α) + Q * mpmath.diag(β) * Q.T)
            of_product = [4 * s for s in logs_of_singular_values(T * Q * S)]
            for places in [(1,), (2,), (n,), (1, 3), (1, -n)]:
                least, greatest = replace(
                    problem, facts=(), asked=(len(problem.summand), places)
                ).solve()
                for λ in of_sum, of_product:
                    value = value_of(form_of((0, places)), [λ])
                    assert float(least) - 1e-6 < value < float(greatest) + 1e-6


def test_each_derived_singular_value_is_the_product_that_it_stands_for():
    # In its singular bases R is diagonal, and each map scales the matrices Eⱼₖ or Eⱼₖ − Eₖⱼ.
    logs, I = [5, 2, 1, -3], Matrix.identity(4)
    R, E = Matrix.diagonal(Fraction(2) ** a for a in logs), list(product(I.rows(), repeat=2))
    skew = [Matrix.outer(u, v) - Matrix.outer(v, u) for u, v in combinations(I.rows(), 2)]
    scalings = {
        "T_1": R.main_diagonal(),
        r"T_1^\dagger": R.inverse().main_diagonal(),
        r"\Lambda(T_1)": [max((R @ X @ R.transpose()).flatten()) for X in skew],
        r"\Gamma(T_1)": [max((R @ Matrix.outer(u, v) @ R.inverse()).flatten()) for u, v in E],
    }
    problem = SingularValueExtremes(tuple(logs), (), (("add", 1),), (), (1, (1,)))
    for places in problem.readings(4, 10):
        j, name = re.fullmatch(r"s_(\d)\((.*)\)", problem.write((1, places))).groups()
        value = sorted(scalings[name], reverse=True)[int(j) - 1]
        assert value == Fraction(2) ** value_of(form_of((0, places)), [logs])
