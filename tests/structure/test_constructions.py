"""Both routes through each construction, against the matrices that its words describe."""

import re
from functools import reduce
from itertools import pairwise, product

import pytest
import sympy
from sympy import Matrix as M

from ladr_axler.exact import Matrix, Polynomial, characteristic_polynomial
from ladr_axler.givens import constructions as made
from ladr_axler.givens import known_operators as known
from ladr_axler.givens.chains import Chain, Intertwiners
from ladr_axler.planting.draws import Rng
from ladr_axler.planting.nullities import after, nullities_of, together
from ladr_axler.planting.realizations import constructed, idempotents, jordan_matrix, realized
from ladr_axler.theory import jordan_types
from ladr_axler.theory.polynomials import companion

from ..givens.reader import equations, formulas, read, x
from ..oracle import matrix, sym

z = Polynomial([0, 1])
S = known.JordanType.of({(-1, 2): 1, (2, 1): 1})
SINGULAR, NILPOTENT = {(0, 3): 1, (1, 2): 1}, {(0, 3): 1, (0, 1): 2}
STEPS = [
    (made.PolynomialOf(z * z * (z - 1) + 2), {(0, 5): 1, (1, 2): 2}),
    (made.PolynomialOf((z - 2) ** 3), {(2, 7): 1, (2, 2): 1}),
    (made.Inverse(6), {(2, 3): 1, (-3, 2): 1}),
    *[(made.Dual(adjoint), SINGULAR) for adjoint in (False, True)],
    *[
        (made.Part(subspace, quotient, 1, 2), {(1, 5): 1, (1, 1): 1, (0, 2): 1})
        for subspace, quotient in product(("null", "range"), (False, True))
    ],
    (made.DirectSum(S), SINGULAR),
    (made.Product(S, (0, 1, -1), "maps"), SINGULAR),
    (made.Product(S, (1, 0, 1), "tensors"), SINGULAR),
    (made.Product(S, (1, -1, -2), "maps"), SINGULAR),
    (made.Product(None, (1, 0, 0), "tensors"), NILPOTENT),
    *[
        (made.OnForms(forms, coefficients), T)
        for forms in ("symmetric", "alternating")
        for coefficients, T in [((0, 1), NILPOTENT), ((1, 0), SINGULAR), ((1, -2), {(1, 4): 1})]
    ],
    (made.OnForms("all", (1, -1)), {(1, 2): 1, (0, 2): 1}),
    (made.Binomial(known.JordanType.of({(0, 4): 1}), (1, 0), (1, 2), "maps"), {(0, 5): 1}),
    (made.Binomial(None, (0, 1), (2, 1), "maps"), {(0, 4): 1, (0, 1): 1}),
    (made.Binomial(None, (1, 1), (1, 1), "symmetric"), {(0, 5): 1}),
    (made.Binomial(None, (1, 1), (2, 2), "alternating"), {(0, 6): 1}),
    (made.Coupling(z - 1), SINGULAR),
    (made.OnCommutant(), {(0, 3): 1, (0, 1): 1, (2, 1): 1}),
    *[(made.Twist(on), {(0, 3): 1, (0, 2): 1}) for on in ("tensors", "forms")],
]
OPERATORS = [
    *[known.JordanType.of({(-2, 3): 2, (0, 1): 1}, told) for told in ("blocks", "nullities")],
    known.JordanType.of({(-2, 3): 1, (0, 1): 1}, "minimal"),
    known.ByCharacteristicPolynomial(z**3 - 2 * z + 5),
    known.OfTwoIdempotents(z * z + z + 3, (1, 2, 0, 1), (1, 2, -1, 3, -2, 1)),
    known.DifferenceOperator(2, 1, ((2, 0, 1), (1, 0, -2), (-3, 0, 0))),
    known.DegreeBounded((("I", 2), ("D", -1), ("H", 3), ("K", 4), ("E", -5), ("S", -2))),
]
CHAIN = Chain(S, (made.Dual(False), made.Coupling(z + 1), made.PolynomialOf(z * z)))
READ = [*[step for step, _ in STEPS], *OPERATORS, CHAIN, Intertwiners(S, (2, 3), 1)]


def rises(A, spectrum):
    """Those of the nullities of a real matrix, which must have no other eigenvalue."""
    found = {}
    for λ in spectrum:
        power, nullities = A.minus(λ), [0]
        while (n := power.nullity()) > nullities[-1]:
            power, nullities = power @ A.minus(λ), [*nullities, n]
        found[λ] = [b - a for a, b in pairwise(nullities)]
    assert sum(map(sum, found.values())) == A.order
    return together(found.items())


def on_span(basis, image):
    """The matrix of a map of the span of these matrices into itself."""
    B, images = (
        matrix(M.hstack(*[X.reshape(len(X), 1) for X in Xs])) for Xs in (basis, map(image, basis))
    )
    return B.solve(images)


def units(height, width):
    cells = product(range(height), range(width))
    return [M(height, width, lambda *at, cell=cell: int(at == cell)) for cell in cells]


def described(text, T, other=S):
    """The operator that the sentence makes from the matrix T."""
    n, I, W = T.rows, sympy.eye(T.rows), sym(jordan_matrix(other.blocks))
    second = W if "Let $S$" in text else T
    names, (left, right) = {"T": T, "S": W, "I": I}, equations(text)[-1]
    if "dual map of $T$" in text or "adjoint of $T$" in text:
        return matrix(T.T)
    if found := re.search(r"(V / )?\\operatorname\{(null|range)\} (.*)\$", text):
        A = read(found[3], **names)
        U = A.nullspace() if found[2] == "null" else A.columnspace()
        if not found[1]:
            return on_span(U, lambda u: T * u)
        # The dual of the quotient is the annihilator.
        return on_span(M.hstack(*U).T.nullspace(), lambda φ: T.T * φ)
    if text.startswith("Let $T_1 = "):
        return matrix(read(equations(text)[0][1], **names))
    if left == "T_1(X)":
        basis = units(second.rows, n)
        if "commute with $T$" in text:
            commutator = sym(on_span(basis, lambda X: X * T - T * X))
            basis = [v.reshape(n, n) for v in commutator.nullspace()]
        return on_span(basis, lambda X: read(right, X=X, **names))
    if found := re.fullmatch(r"T_1\((.) \\otimes (.)\)", left):
        formula = re.sub(r"\\otimes ((?:T )?[uv])", r"(\1)^{\\mathsf T}", right)

        def on_simple_tensor(X):
            factors = X * sympy.ones(n, 1), X.T * sympy.ones(X.rows, 1)
            return read(formula, **dict(zip(found.groups(), factors)), **names)

        return on_span(units(second.rows, n), on_simple_tensor)
    if left == r"(T_1 \beta)(u, v)":
        sign = {"symmetric": 1, "alternating": -1, "all": 0}[re.search(r"(\w+) bilinear", text)[1]]
        cells = zip(product(range(n), repeat=2), units(n, n))
        basis = [E + sign * E.T for (j, k), E in cells if not sign or j < k + (sign > 0)]
        u, v = (M(sympy.symbols(f"{letter}:{n}")) for letter in "uv")
        formula = re.sub(r"\\beta\((.*?), (.*?)\)", r"(\1)^{\\mathsf T} B (\2)", right)
        return on_span(
            basis, lambda B: read(formula, B=B, u=u, v=v, **names).jacobian(u).T.jacobian(v)
        )
    letters, height = re.findall("[uvw]", left), n + second.rows
    return on_span(
        units(height, 1), lambda e: read(right, **dict(zip(letters, (e[:n, :], e[n:, :]))), **names)
    )


@pytest.mark.parametrize(("step", "T"), STEPS, ids=lambda item: getattr(item, "tag", ""))
def test_a_construction_does_what_its_words_say(step, T):
    A, text = jordan_matrix(T), step.words(made.Names.after(0), made.Names.after(1))
    by_blocks, by_nullities = nullities_of(step.blocks(T)), after(nullities_of(T), step)
    as_written = described(text, sym(A), getattr(step, "other", None) or S)
    assert by_blocks == by_nullities == rises(as_written, by_blocks)
    assert by_blocks == rises(constructed(A, step), by_blocks)


def test_characteristic_polynomials_are_those_of_the_matrices():
    p, other = z**3 - z + 2, known.ByCharacteristicPolynomial(z * z + z + 3)
    for step in [
        *[made.PolynomialOf(z * z - 3 * z), made.Inverse(3), made.Dual(True)],
        *[made.DirectSum(other), made.Product(other, (2, 1, -3), "maps")],
        *[made.OnForms(forms, (1, -2)) for forms in ("symmetric", "alternating", "all")],
    ]:
        assert step.characteristic(p) == characteristic_polynomial(constructed(companion(p), step))


def test_the_words_of_a_chain_hand_on_each_operator():
    _, *sentences = filter(None, CHAIN.define().split("\n"))
    A = jordan_matrix(S.blocks)
    for k, text in enumerate(sentences):
        renamed = text.replace(f"_{k}", "").replace(f"_{k + 1}", "_1") if k else text
        A = described(renamed, sym(A))
    assert rises(A, [1, 4]) == rises(realized(CHAIN), [1, 4]) == nullities_of(CHAIN.blocks)


def test_a_jordan_type_is_told_in_three_ways():
    blocks, nullities, minimal = (T.define("T", "V") for T in OPERATORS[:3])
    assert (
        "2 blocks of size 3 with eigenvalue $-2$, and 1 block of size 1 with eigenvalue $0$"
        in blocks
    )
    assert "dimension 7" in nullities and "(T + 2I)^k$ is $2, 4, 6$ for $k = 1, 2, 3$" in nullities
    assert formulas(nullities)[-1] == r"\dim \operatorname{null} T = 1"
    assert read(formulas(minimal)[-1], z=x) == ((x + 2) ** 3 * x).expand()
    assert read(formulas(OPERATORS[3].define("T", "V"))[-1], z=x) == x**3 - 2 * x + 5


def test_any_two_idempotents_with_the_stated_invariants_give_the_polynomial():
    T = OPERATORS[4]
    text, (P, Q) = T.define("T", "V"), map(sym, idempotents(T))
    n, rng = P.rows, Rng("idempotents")
    # Q is moved to one that is no direct sum of lines and planes, but has the same diagonal blocks.
    shear = M(n, n, lambda j, k: rng.integer(-2, 2) if k > max(j, 3) else int(j == k))
    for other in Q, shear * Q * shear.inv():
        assert (P * P, other * other) == (P, other)
        assert f"dimensions {P.rank()} and {other.rank()}" in text
        assert read(formulas(text)[-2], z=x) == (P * other).charpoly(x).as_expr()
        A = read(equations(text)[-1][1], P=P, Q=other, I=sympy.eye(n))
        assert characteristic_polynomial(matrix(A)) == T.characteristic


def on_polynomials(formula, degree, **names):
    images = [read(formula, p=x**k, **names) for k in range(degree + 1)]
    assert all(sympy.degree(image, x) <= degree for image in images)
    return matrix(M(degree + 1, degree + 1, lambda j, k: images[k].coeff(x, j)))


def test_operators_on_polynomials_are_as_written():
    difference, bounded = OPERATORS[5:]
    text = difference.define("T", "V")
    A = on_polynomials(equations(text)[-1][1], int(read(formulas(text)[1], n=3)))
    assert difference.order == 2 and rises(A, [0]) == nullities_of(difference.at(3))
    assert on_polynomials(bounded.write("T").split(" = ")[1], 4, n=4) == bounded.matrix(4)


@pytest.mark.parametrize("powers", [(1,), (2, 3), (2, 5), (3, 4)])
def test_the_commutant_of_powers_is_a_null_space(powers):
    T = {(0, 6): 1, (0, 3): 1}
    commutators = [made.Product(None, (0, 1, -1), "maps")] * len(powers)
    maps = map(constructed, [jordan_matrix(T) ** p for p in powers], commutators)
    stacked = Matrix(reduce(tuple.__add__, [A.rows() for A in maps]))
    assert jordan_types.commutant_of_powers(T, powers) == stacked.nullity()
    assert (stacked.nullity() == jordan_types.commutant(T)) == (powers == (1,))
