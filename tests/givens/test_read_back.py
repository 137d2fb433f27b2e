"""What a prompt displays is the data that judges: each given's LaTeX is read back and compared."""

import re
from fractions import Fraction

import pytest
import sympy
from sympy import Matrix as M

from ladr_axler.answers import latex
from ladr_axler.exact import I, Matrix, Polynomial, Vector
from ladr_axler.givens import bilinear_forms as forms
from ladr_axler.givens import functionals, inner_products, maps, polynomials, spaces, subspaces
from ladr_axler.givens.given import Given
from ladr_axler.givens.maps import ByProducts, MatrixTerm
from ladr_axler.givens.polynomial_operators import IntegralTerm, ProductTerm, SubstitutionTerm
from ladr_axler.givens.spaces import (
    AbstractSpace,
    Euclidean,
    MatrixSpace,
    PolynomialSpace,
    complexified,
)
from ladr_axler.planting.complex_draws import draw_complex_matrix
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.theory.calculus import INTEGRAL
from ladr_axler.topics.base import Topic

from ..oracle import columns, sym, vector
from ..structure import test_constructions, test_extremes
from . import test_properties
from .reader import COLUMNS, ReadSpace, bar, equations, flat, formulas, jacobian, read, x

all_topics()
TAGGED = Given.tagged
CASES = []


def reads(*examples):
    """Registers the function as the reading of these givens."""

    def register(check):
        CASES.extend((check, example) for example in examples)
        return check

    return register


rng = Rng("read back")
R3, P2, P3, P5 = Euclidean(3), PolynomialSpace(3), PolynomialSpace(4), PolynomialSpace(6)
SQUARE, WIDE, E3 = MatrixSpace.of(2, 2), MatrixSpace.of(2, 3), AbstractSpace(3)
SYMMETRIC, UPPER = MatrixSpace(3, 2, 2, "symmetric"), MatrixSpace(3, 2, 2, "upper-triangular")
SPACES = [R3, P2, SQUARE, SYMMETRIC, E3]
PAIRS = [(V, V) for V in SPACES] + [(P2, SQUARE), (UPPER, P3), (E3, Euclidean(2)), (P5, WIDE)]
BASIS = Matrix([[1, 2, 0], [0, -1, 3], [1, 1, -2]]).rows()
COMPLEX = complexified(tuple(SPACES))
C3, CP2, CSQUARE = COMPLEX[:3]
COMPLEX_BASIS = Matrix([[1 + I, 2, 0], [2 - I, -I, 3], [1, I, -1 + 2 * I]]).rows()


def poly(*coefficients):
    return Polynomial(coefficients)


def dense(height, width):
    """With zeros, ones, negatives and fractions among its entries."""
    return rng.matrix(height, width, 4) / 2


def complex_dense(height, width):
    return draw_complex_matrix(rng, height, width, 2) / 2


def rows(count, V):
    return tuple(rng.dense_vector(V.dim, 4) / 2 for _ in range(count))


def shown(text):
    """The right-hand sides of the equations, by their left-hand sides."""
    return dict(equations(text))


def displayed(text):
    return [formula.rstrip(".,") for formula in re.findall(r"\$\$([^$]+)\$\$", text)]


def same_span(A, B):
    return A.rank() == B.rank() == A.row_join(B).rank()


# Spaces


@reads(*SPACES, WIDE, UPPER, Euclidean(11), PolynomialSpace(12), AbstractSpace(10, "f"))
@reads(MatrixSpace(6, 3, 3, "symmetric"), MatrixSpace(6, 3, 3, "upper-triangular"))
@reads(*COMPLEX)
def space(V):
    S, text = ReadSpace(V), V.introduce()
    assert S.is_complex == V.is_complex
    assert len(S.basis) == V.dim and S.basis_named(V.standard_basis) == S.basis
    if found := re.search(r"\\mathcal\{P\}_\{(\d+)\}.* degree at most \1\.", text):
        assert S.basis == [x**k for k in range(int(found[1]) + 1)]
    elif found := re.search(r"(?:real|complex) ?(\S*) \$(\d+) \\times (\d+)\$ matrices", text):
        X, h, w = S.generic, int(found[2]), int(found[3])
        assert X.shape == (h, w) and V.dim == (h * (h + 1) // 2 if found[1] else h * w)
        assert {"": True, "symmetric": X == X.T, "upper-triangular": X.is_upper}[found[1]]
        assert [a for a in dict.fromkeys(X) if a] == flat(S.variables)
    elif found := re.search(r"vector space with (.*)\.", text):
        assert S.basis_named(found[1]) == S.basis
    else:
        assert isinstance(V, Euclidean)
    vectors = (
        *(complex_dense if V.is_complex else dense)(2, V.dim).rows(),
        -Vector.unit(V.dim, 0),
        Vector.zero(V.dim),
    )
    listed = shown(V.listing("v", vectors))
    assert S.columns(listed[f"v_{k}"] for k in (1, 2, 3, 4)) == columns(vectors)
    assert V.matrix_convention == f"with respect to {V.standard_basis}. {COLUMNS}."

    generic, value, coefficients = map(read, formulas(functionals.dual_convention(V)))
    assert jacobian(value, S.coordinates(generic)).T == coefficients


@pytest.mark.parametrize(("V", "W"), PAIRS)
def test_the_convention_for_a_matrix_gives_each_space_its_own_basis(V, W):
    text = spaces.matrix_convention("T", V=V, W=W)
    for letter, S in ("V", ReadSpace(V)), ("W", ReadSpace(W)):
        phrase = re.search(rf"For [^,]*\${letter}\$[^,]*, use (.*?)\. (For|Each)", text)[1]
        assert S.basis_named(phrase) == S.basis
    assert text.endswith(f"{COLUMNS} of $V$ under $T$.")


# Maps


def read_map(T, text):
    """The standard matrix of the map T that the text defines."""
    V, W = ReadSpace(T.domain), ReadSpace(T.codomain)
    assert text.startswith(V.text)
    if T.domain != T.codomain:
        assert T.codomain.introduce("W") in text and r"$T \colon V \to W$" in text
    text = text[text.index("Let $T") :]
    sides = shown(text)
    if "multiplies each column vector on the left by" in text:
        return read(displayed(text)[0])
    if found := re.search(r"whose matrix, with respect to (.*), is", text):
        both = re.fullmatch("(.*) for its domain and (.*) for its codomain", found[1])
        first, second = both.groups() if both else (found[1], found[1])
        assert (V.basis_named(first), W.basis_named(second)) == (V.basis, W.basis)
        assert COLUMNS in text
        return read(displayed(text)[0])
    if "(Tp)(x)" in sides:
        return M.hstack(*[W.coordinates(read(sides["(Tp)(x)"], p=p)) for p in V.basis])
    values = {left[1:]: right for left, right in sides.items() if left[0] == "T"}
    names = {left: read(right) for left, right in sides.items() if left[0] not in "TU"}
    if "such that" in text:
        return W.columns(values.values()) * V.columns(values).inv().expand()
    ((argument, image),) = values.items()
    if argument == "(X)":
        names |= {"X": V.generic, "I": sympy.eye(V.generic.rows)}
    names = {re.sub("[{}]", "", name): value for name, value in names.items()}
    return jacobian(W.coordinates(read(image, **names)), V.coordinates(read(argument, **names)))


A, B, C = Matrix([[1, -2], [3, 0]]), Matrix([[2, 1], [-1, 4]]), rng.matrix(3, 3, 3)
TERMS = [
    SubstitutionTerm(poly(-2), 0, -1, 2),
    SubstitutionTerm(poly(1, -1), 1, 2, -1),
    SubstitutionTerm(poly(0, 0, 3), 4, 1, 0),
    SubstitutionTerm(poly(-1, 0, 1), 2, 0, -2),
    ProductTerm(poly(1), 1, poly(2, -1)),
    ProductTerm(poly(3), 2, poly(-1, 0, 2)),
    IntegralTerm(poly(2), 1, -1, 1),
    IntegralTerm(poly(0, -1), 0, -1, 2),
]
PRODUCTS = [
    (WIDE, WIDE, [MatrixTerm(1, A), MatrixTerm(-1, None, C), MatrixTerm(2, B, C), MatrixTerm(-3)]),
    (SQUARE, SQUARE, [MatrixTerm(-1, A, B, "transpose"), MatrixTerm(2, B, None, "trace")]),
    (SQUARE, SQUARE, [MatrixTerm(1, of="transpose"), MatrixTerm(-1, of="trace")]),
    (SYMMETRIC, SYMMETRIC, [MatrixTerm(1, A), MatrixTerm(1, None, A.transpose())]),
    (UPPER, UPPER, [MatrixTerm(1, Matrix([[1, 2], [0, 3]]), Matrix([[2, -1], [0, 1]]))]),
    (WIDE, MatrixSpace.of(3, 2), [MatrixTerm(1, C, A, "transpose")]),
]


@reads(*[by(V, W, dense(W.dim, V.dim)) for by in (maps.ByMatrix, maps.ByFormula) for V, W in PAIRS])
@reads(*[maps.ByAction(V, W, BASIS, rows(3, W)) for V, W in PAIRS if V.dim == 3])
@reads(maps.Differential(P3, P3, (poly(2), poly(1, -1)), ((0, 1), (3, -1)), (poly(0, 1), poly(-2))))
@reads(maps.Sandwich(WIDE, WIDE, ((A, C), (B, None), (None, C.transpose()))))
@reads(maps.ByTerms(P5, P5, tuple(TERMS)))
@reads(*[ByProducts(V, W, tuple(terms)) for V, W, terms in PRODUCTS])
@reads(
    *[
        by(V, V, complex_dense(V.dim, V.dim))
        for by in (maps.ByMatrix, maps.ByFormula)
        for V in COMPLEX
    ]
)
@reads(
    *[maps.ByAction(V, V, COMPLEX_BASIS, complex_dense(3, 3).rows()) for V in COMPLEX if V.dim == 3]
)
@reads(maps.Differential(CP2, CP2, (poly(-I), poly(1, -2 + I)), ((0, 1),), (poly(I, 2 * I),)))
@reads(ByProducts(CSQUARE, CSQUARE, (MatrixTerm(1 - I, A * I), MatrixTerm(-I, None, B))))
def linear_map(T):
    assert read_map(T, T.define()).expand() == sym(T.matrix)


@reads(MatrixTerm(-2, A, B), MatrixTerm(3, A, B, "transpose"), MatrixTerm(1, A, None, "trace"))
def matrix_term(term):
    T = ByProducts(SQUARE, SQUARE, (term,))
    assert read_map(T, T.define()) == sym(term.on_entries(2, 2))


@reads(*TERMS)
def operator_term(term):
    for j in range(6):
        image = read(term.write(), p=x**j)
        assert image == sym(term.image(j)) and image.subs(x, 3) == sym(term.value(j, 3))


@reads(TAGGED["ByRecurrence"](P2, P2, poly(2, -1, 3, 1), BASIS))
def recurrence(T):
    text, matrix = T.define(), sym(T.matrix)
    v = ReadSpace(T.domain).columns(shown(text)[f"v_{j}"] for j in (1, 2, 3))
    assert r"$Tv_j = v_{j+1}$ for $1 \le j \le 2$" in text and matrix * v[:, :2] == v[:, 1:]
    relation, zero = equations(text)[-1]
    assert zero == "0" and read(relation, T=matrix, I=sympy.eye(3)).is_zero_matrix


# Subspaces and subsets


def read_span(V, text):
    return ReadSpace(V).columns(formula.split(" = ")[-1] for formula in displayed(text))


@reads(*[subspaces.SpanOfList(V, rows(2, V)) for V in SPACES])
def spanned(U):
    for text in U.define(), U.define_as("U"):
        assert "spanned by" in text and read_span(U.space, text) == columns(U.vectors)
        assert same_span(read_span(U.space, text), columns(U.subspace.basis))


@reads(*[subspaces.ZerosOfList(V, rows(2, V)) for V in SPACES])
def zeros(U):
    text = U.define()
    generic = ReadSpace(U.space).read(re.search(r"set of all \$(.*?)\$", text)[1])
    sides = [map(read, formula.split(" = ")) for formula in displayed(text)]
    system = jacobian(M([left - right for left, right in sides]), generic)
    assert same_span(M.hstack(*system.nullspace()), columns(U.subspace.basis))


SINGULAR = maps.ByFormula(P2, SQUARE, rng.matrix(4, 2, 3) @ rng.matrix(2, 3, 3))


@reads(subspaces.NullSpaceOfMap(SINGULAR), subspaces.RangeOfMap(SINGULAR))
def of_a_map(U):
    text, word = re.fullmatch(
        r"(?s)(.*) Let \$U = \\operatorname\{(\w+)\} T\$\.", U.define()
    ).groups()
    T = read_map(U.T, text)
    basis, name = {"null": (T.nullspace(), "V"), "range": (T.columnspace(), "W")}[word]
    assert same_span(M.hstack(*basis), columns(U.subspace.basis)) and U.ambient_name == name


FIRST, SECOND = subspaces.SpanOfList(P3, rows(2, P3)), subspaces.SpanOfList(P3, rows(1, P3))


@reads(TAGGED["UnionOfSpans"](P3, FIRST, SECOND))
def union(S):
    U, W = S.define().split("Let $W$")
    assert (read_span(P3, U), read_span(P3, W)) == (columns(S.U.vectors), columns(S.W.vectors))
    assert formulas(W)[-1] == r"S = U \cup W"


@reads(TAGGED["TranslateOfSpan"](P3, Vector([1, -2, 0, 3]), FIRST))
def translate(S):
    assert read_span(P3, S.define()) == columns([*S.U.vectors, S.v])
    assert r"$S = \{v + u : u \in U\}$" in S.define()


@reads(TAGGED["NonlinearLocus"](P2, ((0, 1), (1, 1), (INTEGRAL, -1)), Matrix(BASIS), "product"))
@reads(
    *[
        TAGGED["NonlinearLocus"](SYMMETRIC, (), Matrix(BASIS), relation)
        for relation in ("sign", "squares", "cone", "implication")
    ]
)
def locus(S):
    V = ReadSpace(S.space)

    def holds(condition, v):
        if found := re.fullmatch(r"\\text\{if \}(.*)\\text\{ then \}(.*)", condition):
            return not holds(found[1], v) or holds(found[2], v)
        left, sign, right = re.split(r"(=|\\geq|\\leq)", condition)
        names = {"p": V.vector(v)} | dict(zip(map(str, V.variables), v))
        sides = [re.sub(r"\\[lr]vert", "", side) for side in (left, right)]
        a, b = (read(side, **names) for side in sides)
        a, b = (abs(a), abs(b)) if "vert" in condition else (a, b)
        return {"=": a == b, r"\geq": a >= b, r"\leq": a <= b}[sign]

    for values in (0, 0, 1), (0, 1, 0), (0, 1, -1), (0, 2, 1), (0, -1, -2), (0, 0, 0), (1, 0, 0):
        v = S.functionals.solve(Vector(values))
        assert all(holds(c, flat(sym(v))) for c in displayed(S.define())) == (v in S)


# Functionals, inner products and bilinear forms


def read_functional(space, argument, formula):
    V = ReadSpace(space)
    if argument == "p":
        return jacobian(read(formula, p=V.generic), V.variables)
    return jacobian(read(formula), V.read(argument))


@reads(*[functionals.Functional(V, *rows(1, V)) for V in SPACES])
@reads(
    functionals.PolynomialFunctional(P5, Vector([2, -1]), ((1, -1), (4, 2)), poly(-1, 3)),
    functionals.PolynomialFunctional(P3, Vector([-1, 3]), ((0, 2), (INTEGRAL, -2)), poly()),
)
def functional(φ):
    text = functionals.define_subspace((φ,))
    ((formula, zero),) = equations(text)
    argument = re.search(r"of all \$(.*?)\$", text)[1]
    assert zero == "0" and read_functional(φ.space, argument, formula) == sym(φ.row).T


@reads(*[functionals.ListOfFunctionals(V, Matrix(rows(2, V))) for V in SPACES])
@reads(functionals.ListOfFunctionals(P3, dense(2, 3), ((0, 1), (2, 0), (3, -1))))
def list_of_functionals(φs):
    sides, v = shown(φs.write(["f", "g"])), φs.space.letter
    found = [read_functional(φs.space, sides.get(v, v), sides[f"{f}({v})"]) for f in "fg"]
    assert M.vstack(*found) == sym(φs.matrix)


def read_form(space, text):
    """Entry (j, k) is the value on the jth and kth basis vectors."""
    V = ReadSpace(space)
    if text.endswith("Give $V$ the dot product."):
        return sympy.eye(len(V.basis_named("the standard basis")))
    if found := re.search("in which (.*) is orthonormal", text):
        assert V.basis_named(found[1]) == V.basis
        return sympy.eye(space.dim)
    sides = shown(re.sub(r"\\mathbf\{(.)\}", r"\1", text))
    if r"$\beta(u_j, u_k)$ is the entry in row $j$, column $k$" in text:
        inverse = V.columns(sides[f"u_{k + 1}"] for k in range(space.dim)).inv()
        return inverse.T * read(displayed(text)[0]) * inverse
    pair, value = next(item for item in sides.items() if re.search("langle|beta", item[0]))
    if letters := re.search(r"[ (]([a-zA-Z]), ([a-zA-Z])[ )]", pair):
        a, b = V.variables, M(sympy.symbols(f"b:{space.dim}"))
        names = {letters[1]: V.generic, letters[2]: V.vector(b)}
        value = read(value, **names, G=read(sides.get("G", "0")))
    else:
        inside = re.fullmatch(r"\\(?:beta\\left\(|left\\langle)(.*),\\ (.*)\\right\S+", pair)
        a, b, value = V.read(inside[1]), V.read(inside[2]), read(value)
    return jacobian(jacobian(value, a), b.applyfunc(bar) if V.is_complex else b)


@reads(*[inner_products.dot_product(V) for V in (*SPACES, UPPER, WIDE)])
@reads(*[inner_products.Weighted(V, Vector(range(1, V.dim + 1))) for V in SPACES])
@reads(inner_products.ByGram(R3, Matrix(BASIS) @ Matrix(BASIS).transpose()))
@reads(*[inner_products.Integral(P2, -1, 2, w) for w in (poly(1), poly(1, 1), poly(2, 1, -1))])
@reads(inner_products.Sampled(P2, (-1, 0, 2, 3)))
@reads(*[inner_products.dot_product(V) for V in COMPLEX])
@reads(*[inner_products.Weighted(V, Vector(range(1, V.dim + 1))) for V in COMPLEX])
@reads(
    inner_products.ByGram(C3, Matrix(COMPLEX_BASIS) @ Matrix(COMPLEX_BASIS).conjugate_transpose())
)
@reads(inner_products.Integral(CP2, -1, 2, poly(1, 1)), inner_products.Sampled(CP2, (-1, 0, 2)))
def inner_product(inner):
    text, basis = inner.define(), Matrix.identity(inner.space.dim).rows()
    assert read_form(inner.space, text) == sym(Matrix([inner(u, v) for v in basis] for u in basis))
    assert ("linear in its first slot" in text) == inner.space.is_complex


@reads(*[forms.FormByFormula(V, dense(V.dim, V.dim)) for V in SPACES])
@reads(*[forms.FormByMatrix(V, BASIS, dense(3, 3)) for V in (R3, P2, UPPER)])
@reads(forms.FormByDerivatives(P3, Vector([2, -1]), ((0, 1), (2, -1)), ((1, 2), (0, 0))))
def bilinear_form(β):
    assert read_form(β.space, β.rule()) == sym(β.matrix)


# Polynomials, and operators known by one

POWERS = polynomials.ProductOfPowers(((poly(0, 1), 2), (poly(-3, 1), 1), (poly(2, -1, 1), 2)))
KNOWN = polynomials.ByMinimalPolynomial(polynomials.ProductOfPowers.of(poly(3, -2, 0, 1)))


@reads(POWERS, KNOWN.polynomial)
def product_of_powers(p):
    assert read(p.write(), z=x) == sym(p.value)


@reads(KNOWN)
def by_minimal_polynomial(T):
    assert read(displayed(T.define())[0], z=x) == sym(T.matrix).charpoly(x).as_expr()


@reads(TAGGED["PolynomialInOperator"](KNOWN, poly(-2, 1, 3)))
def from_minimal_polynomial(T):
    assert T.define().startswith(T.S.define("S"))
    assert read(shown(T.define())["T"], S=x, I=1) == sym(T.q)


@reads(TAGGED["PolynomialInAnOperator"](poly(-2, 1, 3), poly(3, -2, 0, 1)))
def from_characteristic_polynomial(T):
    text = T.define()
    assert "dimension 3" in text and read(displayed(text)[0], z=x) == sym(T.characteristic)
    assert read(shown(text)["T"], S=x, I=1) == sym(T.f)


# Givens of a single topic


@reads(TAGGED["EquationInAMap"](maps.ByFormula(P2, UPPER, Matrix(BASIS)), Vector([1, -2, 5])))
def equation_in_a_map(equation):
    definition = equation.T.define()
    question = equation.state().removeprefix(definition)
    w = ReadSpace(equation.T.codomain).read(shown(question)["w"])
    assert read_map(equation.T, definition) * sym(equation.solve()) == w
    assert question.endswith(equation.T.domain.convention)


@reads(TAGGED["EquationInARelation"](P2, poly(2, -1, 3, 1), poly(-2, 1), BASIS))
def equation_in_a_relation(equation):
    _, (q, zero), *values, (left, w) = equations(equation.state())
    assert [name for name, _ in values] == ["w", "Tw", "T^2w"] and (zero, w) == ("0", "w")
    orbit = ReadSpace(P2).columns(value for _, value in values)
    T = orbit * M.companion(sympy.Poly(read(q, T=x, I=1), x)) * orbit.inv()
    assert read(left, T=T, I=sympy.eye(3), v=sym(equation.solve())) == orbit[:, 0]


ON_P2 = functionals.ListOfFunctionals(P2, Matrix([[2, -1, 3]]))


@reads(*[TAGGED["PullbackInCoordinates"](maps.ByMatrix(P2, P2, C), ON_P2, k) for k in (1, 3)])
def pullback_in_coordinates(pullback):
    definition, rest = pullback.state().split(r"Let $\varphi$")
    φ = read_functional(P2, shown(rest)["p"], shown(rest)[r"\varphi(p)"])
    power = re.search(r"\$\(?T'\)?(?:\^(\d))?\(\\varphi\)\$", rest)[1] or 1
    assert φ * read_map(pullback.T, definition) ** int(power) == sym(pullback.solve()).T
    assert rest.endswith(functionals.dual_convention(P2))


@reads(
    TAGGED["PullbackAtAPoint"](P5, (poly(2), poly(1, -1), poly(0, 1, 3)), Vector([2, -3]), -2, 1)
)
def pullback_at_a_point(pullback):
    text, p = pullback.state(), ReadSpace(P5).generic
    value = read(shown(text)[r"\varphi(p)"], p=read(shown(text)["(Tp)(x)"], p=p))
    c, expansion = (next(f for f in formulas(text) if f.startswith(s)) for s in ("(c_0", "c_0"))
    names = dict(zip(map(str, read(c)), sym(pullback.solve()), strict=True))
    assert read(expansion.replace(r"\dots", "c_2 p''(-2)"), p=p, **names) == value


@reads(TAGGED["TensorSum"](rows(2, P2), rows(2, SQUARE)))
def tensor_sum(tensor):
    factor = r"(\\left\(.*?\\right\)|\(.*?\))"
    pairs = re.findall(rf"{factor} \\otimes (.*?\\end\{{pmatrix\}})", tensor.write(P2, SQUARE))
    V, W = ReadSpace(P2), ReadSpace(SQUARE)
    assert sum((V.read(v) * W.read(w).T for v, w in pairs), M.zeros(3, 4)) == sym(
        tensor.coordinates
    )


U, W = Vector([2, -3, 5, Fraction(1, 2)]), Vector([-1, 4, 7, 3])


@reads(TAGGED["QuadraticAddition"].plant(rng, Level(4), 4)[0])
def quadratic_addition(add):
    sides = shown(add.define())
    pair, total = next(item for item in sides.items() if "oplus" in item[0])
    variables = [str(a) for side in pair.split(r"\oplus") for a in read(side)]
    names = dict(zip(variables, [*sym(U), *sym(W)], strict=True))
    assert vector(read(sides[str(c)], **names) for c in read(total)) == add(U, W)


@reads(TAGGED["TruncatedProduct"](Vector([2, -1, 0, 3])))
def truncated_product(add):
    text, (generic, coordinates) = add.define(), formulas(add.convention)
    assert generic == r"1 + a_1 x + \dots + a_4 x^4" and coordinates == "(a_1, a_2, a_3, a_4)"
    p, q = read(add.write(U)), read(add.write(W))
    assert p == 1 + (x * sym(Polynomial(U))).expand() and "degree above 4" in text
    assert sympy.rem(read(displayed(text)[0], p=p, q=q), x**5) == read(add.write(add(U, W)))


@reads(TAGGED["SelfAdjointOrbit"](-2, BASIS[1:]))
def self_adjoint_orbit(T):
    text = TAGGED["spectral_projection"](inner_products.dot_product(P2), T, BASIS[0]).question()
    assert ReadSpace(P2).columns(shown(text)[v] for v in ("v", "Tv", "T^2v")) == columns(BASIS)
    assert shown(text)[r"\lambda"] == "-2"


@pytest.mark.parametrize(("check", "given"), CASES, ids=lambda item: getattr(item, "tag", ""))
def test_what_is_displayed_is_the_data(check, given):
    check(given)


def test_every_given_is_read_back():
    own = [cls for cls in TAGGED.values() if cls.__module__.startswith("ladr_axler")]
    examples = [*[g for _, g in CASES], *test_constructions.READ, *test_extremes.READ]
    examples += test_properties.READ
    unread = {cls for cls in own if not issubclass(cls, Topic)} - set(map(type, examples))
    assert not unread, "give each an example, with @reads"


def transposed(write):
    return lambda A: write(A.transpose())


def swapped(write):
    return lambda coefficients, symbols: write(coefficients, list(symbols)[::-1])


def unsigned(write):
    return lambda *arguments: write(*arguments).replace("-", "+", 1).lstrip("+")


@pytest.mark.parametrize(
    ("writer", "slip", "check"),
    [
        ("matrix", transposed, linear_map),
        ("matrix", transposed, bilinear_form),
        ("linear", swapped, linear_map),
        ("linear", swapped, functional),
        ("linear", swapped, inner_product),
        ("linear", unsigned, zeros),
        ("linear", unsigned, operator_term),
        ("polynomial", unsigned, spanned),
    ],
)
def test_a_slip_in_the_writing_is_caught(monkeypatch, writer, slip, check):
    monkeypatch.setattr(latex, writer, slip(getattr(latex, writer)))
    with pytest.raises(AssertionError):
        for given in [given for reading, given in CASES if reading is check]:
            check(given)
