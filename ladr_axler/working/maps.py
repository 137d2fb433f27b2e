"""From each way of giving a map, a subspace or a vector to its coordinates."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector, independent
from ..givens.formulas import derivative, write_taylor
from ..givens.maps import (
    ByAction,
    ByFormula,
    ByMatrix,
    ByProducts,
    ByTerms,
    Differential,
    LinearMap,
    MatrixTerm,
    Sandwich,
)
from ..givens.spaces import Euclidean, MatrixSpace, Space
from ..givens.subspaces import NullSpaceOfMap, RangeOfMap, SpanOfList, StatedSubspace, ZerosOfList
from . import rows
from .notation import trace, transpose
from .steps import Remark, Values, Work
from .terms import Name, Product, Style, Term, Value, call, combined, sum_of_products, total


def coordinates(w: Work, V: Space, vectors: Sequence[Vector], names: Sequence[str] = ()) -> None:
    """Outside 𝐅ⁿ, show each vector's coordinates."""
    if not isinstance(V, Euclidean) and not w.silent:
        notation = Remark(f"Write $[v]$ for the coordinates of $v$ in {V.standard_basis}:")
        w.add(Remark("In coordinates,") if notation in w.steps else notation)
        brackets = r"\left[#1\right]" if isinstance(V, MatrixSpace) and not names else "[#1]"
        for k, v in enumerate(vectors):
            given = Name(names[k], v) if names else Value(v, V.write)
            w.equate(call(brackets, lambda u: u, given), v)


def combine(w: Work, coefficients: Vector, vectors: Sequence[Any]) -> Any:
    """A linear combination. Of many vectors, only the result is shown beside it."""
    x = combined(coefficients, vectors)
    return w.compute(x) if sum(map(bool, coefficients)) <= 4 else w.compute(x, x.value)


def matrix_of(w: Work, T: LinearMap, name: str = "T") -> Name:
    """The matrix of the map in the standard bases, under a name of its own."""
    letter = w.unused("M N K L")
    if not w.silent:
        lead = f"Let ${letter}$ be the matrix of ${name}$"
        if not isinstance(T, ByMatrix) and T.domain.standard_basis == T.codomain.standard_basis:
            lead += f" with respect to {T.domain.standard_basis}"
        elif not isinstance(T, ByMatrix):
            lead += f" with respect to {T.domain.standard_basis} and {T.codomain.standard_basis}"
        return w.let(letter, _derived(T, w, name, lead))
    return w.name(letter, T.matrix)


def spanning(w: Work, U: StatedSubspace, name: str = "U") -> tuple[Vector, ...]:
    """Vectors that span the subspace, in coordinates, where they need not be independent."""
    if isinstance(U, SpanOfList):
        coordinates(w, U.space, U.vectors)
        return U.vectors
    return matrix_of(w, U.T).value.columns() if isinstance(U, RangeOfMap) else basis_of(w, U, name)


def basis_of(w: Work, U: StatedSubspace, name: str = "U") -> tuple[Vector, ...]:
    """A basis of the subspace, in coordinates."""
    if w.silent:
        return U.subspace.basis
    match U:
        case ZerosOfList():
            w.say(f"To solve the equations of ${name}$, row reduce their coefficients:")
            return rows.null_basis(w, Matrix(U.vectors))
        case NullSpaceOfMap():
            M = matrix_of(w, U.T)
            w.say(f"To find the null space, row reduce ${M.text}$:")
            return rows.null_basis(w, M.value)
        case RangeOfMap():
            vectors = matrix_of(w, U.T).value.columns()
            w.say("Its columns span the range. Row reduce it to see which of them are needed:")
        case _:
            assert isinstance(U, SpanOfList)
            coordinates(w, U.space, vectors := U.vectors)
            if len(vectors) <= 2 and independent(vectors):
                reason = "neither is a multiple of the other" if vectors[1:] else "it is not $0$"
                w.say(f"The list that spans ${name}$ is a basis of it, as {reason}.")
                return vectors
            w.say(f"Row reduce the matrix whose columns are the vectors that span ${name}$:")
    basis = tuple([vectors[k] for k in rows.pivots(w, Matrix.from_columns(vectors))])
    w.say(f"So the vectors that stood in those columns are a basis of ${name}$.")
    return basis


def dimension(w: Work, U: StatedSubspace, name: str = "U") -> int:
    """From a rank, with no basis."""
    if w.silent:
        return U.subspace.dim
    if isinstance(U, SpanOfList | RangeOfMap):
        A = Matrix.from_columns(spanning(w, U))
        w.say(f"The dimension of ${name}$ is the rank of these columns, which span it:")
        return rows.rank(w, A)
    if isinstance(U, NullSpaceOfMap):
        A = matrix_of(w, U.T).value
    else:
        assert isinstance(U, ZerosOfList)
        A = Matrix(U.vectors)
    w.say(f"Row reduce the coefficients of the equations of ${name}$:")
    rank = rows.rank(w, A)
    w.say(f"By the fundamental theorem of linear maps, ${name}$ has dimension")
    return int(w.compute(Value(A.width) - rank))


def annihilator(
    w: Work, U: StatedSubspace, name: str = "U", *, brief: bool = False
) -> tuple[Vector, ...]:
    """A basis of the functionals that are 0 on the subspace, as their coefficients."""
    vectors = spanning(w, U, name)
    w.say(
        f"A functional is $0$ on ${name}$ when it is $0$ on vectors that span ${name}$. With "
        "those as rows, solve for its coefficients:"
    )
    return rows.null_basis(w, Matrix(vectors), brief=brief)


@singledispatch
def _derived(T: LinearMap, w: Work, name: str, lead: str) -> Matrix:
    raise NotImplementedError(f"no step finds the matrix of {type(T).__name__}")


@_derived.register
def _(T: ByMatrix, w: Work, name: str, lead: str) -> Matrix:
    w.say(f"{lead}:")
    return T.entries


@_derived.register
def _(T: ByFormula, w: Work, name: str, lead: str) -> Matrix:
    w.say(f"{lead}. Each row holds the coefficients in one coordinate of the formula:")
    return T.entries


@_derived.register
def _(T: ByAction, w: Work, name: str, lead: str) -> Matrix:
    if Matrix(T.basis) == Matrix.identity(T.domain.dim):
        w.say(f"{lead}. Its columns hold the coordinates of the given images:")
        return Matrix.from_columns(T.images)
    w.say(
        f"{lead}. Put the coordinates of each given vector in a row, beside those of its image. "
        f"As ${name}$ is linear, row operations keep each vector beside its image:"
    )
    images: Matrix = rows.solve(w, Matrix(T.basis), Matrix(T.images))
    w.say("These rows are the images of the standard basis, so they are the columns:")
    return images.transpose()


@_derived.register
def _(T: ByTerms | Differential, w: Work, name: str, lead: str) -> Matrix:
    w.say(f"{lead}. Apply ${name}$ to each basis vector.\n")
    variable, w.variable, images = w.variable, "x", []
    for j in range(T.domain.dim):
        multipliers, factors = zip(*_factors(T, j))
        if T.domain.dim <= rows.SPELLED:
            w.say(f"When $p$ is ${latex.power('x', j) or 1}$,")
            distinct = tuple({x.write(Style()): x for x in factors}.values())
            w.add(Values(distinct, tuple([x.value for x in distinct]), "x"))
        image = sum_of_products(multipliers, [factor.value for factor in factors])
        applied = call(rf"{name}\left(#1\right)", lambda p: _image(T, p), Polynomial.monomial(j))
        products = total(Value(c * x.value) for c, x in zip(multipliers, factors))
        w.equate(applied, image, *[products] * (T.domain.dim <= 4), image.value)
        images.append(image.value.coordinates(T.codomain.dim))
    w.variable = variable
    w.say("The coefficients of these images, from the constant term up, are the columns:")
    return Matrix.from_columns(images)


@_derived.register
def _(T: ByProducts | Sandwich, w: Work, name: str, lead: str) -> Matrix:
    V, W = T.domain, T.codomain
    assert isinstance(V, MatrixSpace) and isinstance(W, MatrixSpace)
    terms = T.terms if isinstance(T, ByProducts) else [MatrixTerm(1, A, B) for A, B in T.terms]
    w.say(f"{lead}. Apply ${name}$ to each basis vector:")
    for e in Matrix.identity(V.dim).rows():
        X = _entries(V, e)
        applied = call(f"{name}#1", lambda X: _entries(W, T.matrix @ _coordinates(V, X)), X)
        formula = combined([t.c for t in terms], [_product(t, X) for t in terms])
        products = combined([t.c for t in terms], [_product(t, X).value for t in terms])
        w.equate(applied, *[formula, products] * (V.dim <= rows.SPELLED), formula.value)
    w.say("The coordinates of these images are the columns:")
    return T.matrix


def _factors(T: ByTerms | Differential, j: int) -> list[tuple[Polynomial, Term]]:
    """For p = xʲ, each multiplier with the expression in p that it multiplies."""
    p = Polynomial.monomial(j)
    if isinstance(T, ByTerms):
        return [(t.multiplier, call(t.write(), t.image, j)) for t in T.terms]
    found = [(c, call(derivative(k), p.derivative, k)) for k, c in enumerate(T.coefficients) if c]
    for (k, a), q in zip(T.jets, T.multipliers):
        taylor = p(Polynomial([a, 1])).coefficient
        found.append((q, call(write_taylor((k, a)), taylor, k)))
    return found


def _image(T: LinearMap, p: Polynomial) -> Polynomial:
    return Polynomial.from_coordinates(T.matrix @ p.coordinates(T.domain.dim))


def _product(t: MatrixTerm, X: Matrix) -> Term:
    if t.of == "trace":
        return trace(X) * (t.A or Matrix.identity(X.order))
    middle = transpose(X) if t.of == "transpose" else Value(X)
    return Product(
        tuple([x if x is middle else Value(x) for x in (t.A, middle, t.B) if x is not None])
    )


def _entries(V: MatrixSpace, v: Vector) -> Matrix:
    entry = dict(zip(V.positions, v))
    if V.pattern == "symmetric":
        entry |= {(k, j): a for (j, k), a in entry.items()}
    return Matrix([[entry.get((j, k), 0) for k in range(V.width)] for j in range(V.height)])


def _coordinates(V: MatrixSpace, X: Matrix) -> Vector:
    return Vector([X[position] for position in V.positions])
